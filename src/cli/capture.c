#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/arguments.h"
#include "platform/file.h"
#include "platform/signals.h"

static const char *find_program(lm_arena *arena, lm_error *err)
{
    char path[PATH_MAX];
    if (realpath("/proc/self/exe", path))
        return lm_copy_text(arena, path);
    lm_fail_machine(err, "/proc/self/exe", "run capture.mjs with node instead", "cannot find this program's folder: %s",
                    strerror(errno));
    return NULL;
}

static const char *find_script(lm_arena *arena, const char *program, lm_error *err)
{
    const char *folder = getenv("LOOKMETER_SCRIPTS");
    lm_strings places = {0};
    if (folder && folder[0]) {
        *LM_PUSH(arena, places) = lm_format(arena, "%s/capture.mjs", folder);
    } else {
        /* Installed; in a checkout's build/; and in a folder of that, such as build/sanitize. */
        *LM_PUSH(arena, places) = lm_path_beside(arena, program, "../share/lookmeter/scripts/capture.mjs");
        *LM_PUSH(arena, places) = lm_path_beside(arena, program, "../scripts/capture.mjs");
        if (lm_file_exists(lm_path_beside(arena, program, "../../install.mk")))
            *LM_PUSH(arena, places) = lm_path_beside(arena, program, "../../scripts/capture.mjs");
    }
    for (size_t i = 0; i < places.count; i++)
        if (lm_file_exists(places.items[i]))
            return places.items[i];
    lm_fail_machine(err, places.items[0], "install lookmeter again, or set LOOKMETER_SCRIPTS to the folder that has it",
                    "the capture script is missing");
    return NULL;
}

/* `make node` puts one beside the program where the machine's is too old. */
static const char *find_node(lm_arena *arena, const char *program)
{
    const char *built = lm_path_beside(arena, program, "node/bin/node");
    return access(built, X_OK) == 0 ? built : "node";
}

static lm_status run(lm_arena *arena, const lm_arguments *arguments, lm_error *err)
{
    const char *program = find_program(arena, err);
    const char *script = program ? find_script(arena, program, err) : NULL;
    if (!script)
        return err->status;
    LM_LIST(char *) words = {0};
    *LM_PUSH(arena, words) = lm_copy_text(arena, find_node(arena, program));
    *LM_PUSH(arena, words) = lm_copy_text(arena, "--");
    *LM_PUSH(arena, words) = lm_copy_text(arena, script);
    for (size_t i = 0; i < arguments->flags.count; i++) {
        const lm_flag *flag = &arguments->flags.items[i];
        *LM_PUSH(arena, words) =
            lm_format(arena, "%s%s%s", flag->option->name, flag->value ? "=" : "", flag->value ? flag->value : "");
    }
    *LM_PUSH(arena, words) = lm_copy_text(arena, "--");
    *LM_PUSH(arena, words) = lm_copy_text(arena, arguments->operands.items[0]);
    *LM_PUSH(arena, words) = NULL;

    /* The script times each phase itself, and has this program draw what it saved. */
    lm_timeout_stop();
    setenv("LOOKMETER", program, 1);
    execvp(words.items[0], words.items);
    const char *hint = "capture needs Node 20 or later, from nodejs.org or your system's packages";
    if (errno == ENOENT)
        lm_fail_machine(err, NULL, hint, "node is not on the PATH");
    else
        lm_fail_machine(err, words.items[0], hint, "did not start: %s", strerror(errno));
    return err->status;
}

const lm_command lm_capture_command = {
    .name = "capture",
    .operands = "PAGE",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Record a web app's frame, with its screenshots",
    .description =
        "Opens a folder with an index.html, an HTML file or an http(s) address in headless Chromium, with a fixed\n"
        "clock and random numbers. It saves the recording NAME.frame, three screenshots and, for three.js, the export\n"
        "NAME.json. The app needs no change. It needs Node 20, Playwright, and Chrome, Chromium or Edge.\n",
    .groups = LM_OPTIONS_JSON,
    .examples = "lookmeter capture dist\n"
                "lookmeter capture dist --click text=Start --time 0..2:0.5\n"
                "lookmeter capture http://localhost:5173 --size 390x844 --pixel-ratio 2\n",
    .run = run,
};
