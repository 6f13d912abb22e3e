#include "cli/arguments.h"
#include "cli/script.h"

/* The script times each phase itself, and has this program draw what it saved. */
static lm_status run(lm_arena *arena, const lm_arguments *arguments, lm_error *err)
{
    lm_script_run(arena, "capture", lm_arguments_words(arena, arguments), err);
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
