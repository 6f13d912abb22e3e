#include "cli/script.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "platform/file.h"
#include "platform/signals.h"

static const char *find_program(lm_arena *arena, lm_error *err)
{
    char path[PATH_MAX];
    if (realpath("/proc/self/exe", path))
        return lm_copy_text(arena, path);
    lm_fail_machine(err, "/proc/self/exe", "mount /proc, or run lookmeter through npx",
                    "cannot find this program's folder: %s", strerror(errno));
    return NULL;
}

static const char *find_script(lm_arena *arena, const char *program, const char *name, lm_error *err)
{
    const char *folder = getenv("LOOKMETER_SCRIPTS");
    lm_strings places = {0};
    if (folder && folder[0]) {
        *LM_PUSH(arena, places) = lm_format(arena, "%s/%s.mjs", folder, name);
    } else {
        /* Installed; in a checkout's build/; and in a folder of that, such as build/sanitize. */
        *LM_PUSH(arena, places) =
            lm_path_beside(arena, program, lm_format(arena, "../share/lookmeter/scripts/%s.mjs", name));
        *LM_PUSH(arena, places) = lm_path_beside(arena, program, lm_format(arena, "../scripts/%s.mjs", name));
        if (lm_file_exists(lm_path_beside(arena, program, "../../install.mk")))
            *LM_PUSH(arena, places) = lm_path_beside(arena, program, lm_format(arena, "../../scripts/%s.mjs", name));
    }
    for (size_t i = 0; i < places.count; i++)
        if (lm_file_exists(places.items[i]))
            return places.items[i];
    lm_fail_machine(err, places.items[0], "install lookmeter again, or set LOOKMETER_SCRIPTS to the folder that has it",
                    "the %s script is missing", name);
    return NULL;
}

/* `make node` puts one beside the program where the machine's is too old. */
static const char *find_node(lm_arena *arena, const char *program)
{
    const char *built = lm_path_beside(arena, program, "node/bin/node");
    return access(built, X_OK) == 0 ? built : "node";
}

void lm_script_run(lm_arena *arena, const char *name, lm_strings words, lm_error *err)
{
    const char *program = find_program(arena, err);
    const char *script = program ? find_script(arena, program, name, err) : NULL;
    if (!script)
        return;
    const char *first[] = {find_node(arena, program), "--", script};
    char **line = LM_NEW(arena, char *, LM_COUNT(first) + words.count + 1);
    for (size_t i = 0; i < LM_COUNT(first) + words.count; i++)
        line[i] = lm_copy_text(arena, i < LM_COUNT(first) ? first[i] : words.items[i - LM_COUNT(first)]);

    /* The clock would outlive this program, and end Node. */
    lm_timeout_stop();
    setenv("LOOKMETER", program, 1);
    execvp(line[0], line);
    const int cause = errno;
    const char *hint = lm_format(arena, "%s needs Node 20 or later, from nodejs.org or your system's packages", name);
    if (cause == ENOENT)
        lm_fail_machine(err, NULL, hint, "node is not on the PATH");
    else
        lm_fail_machine(err, line[0], hint, "did not start: %s", strerror(cause));
}
