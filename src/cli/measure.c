#include "cli/print.h"
#include "report/progress.h"
#include "report/summary.h"

static bool measure_file(const char *path, const lm_request *request, lm_result *result, lm_error *err)
{
    const bool piped = lm_text_equal(path, "-");
    lm_arena scratch = {0};
    lm_bytes file;
    lm_take take;
    if (lm_file_read_stream(&scratch, path, &file, err)) {
        if (lm_take_picture(&scratch, file, request, &take, err))
            lm_take_record(result, piped ? "stdin" : path, &take)->image = piped ? NULL : path;
        else
            lm_error_locate(err, piped ? "standard input" : path);
    }
    lm_arena_release(&scratch);
    return !lm_failed(err);
}

static bool check_standard_input(lm_strings paths, lm_error *err)
{
    size_t uses = 0;
    for (size_t i = 0; i < paths.count; i++)
        uses += lm_text_equal(paths.items[i], "-");
    return uses <= 1 || lm_fail(err, NULL, "give - once", "standard input holds only one picture");
}

static lm_status run(lm_arena *arena, const lm_arguments *arguments, lm_error *err)
{
    const lm_strings paths = arguments->operands;
    if (!check_standard_input(paths, err))
        return err->status;
    lm_result *result = lm_result_new(arena);
    lm_progress progress = lm_progress_start("pictures", paths.count);
    for (size_t i = 0; i < paths.count && measure_file(paths.items[i], &arguments->request, result, err); i++)
        lm_progress_step(&progress);
    lm_progress_end(&progress);
    if (lm_failed(err))
        return err->status;

    lm_page page = lm_page_for(arena, stdout);
    if (lm_prints_page(arguments))
        lm_summary_write(&page, result);
    lm_print_result(arguments, result, &page, err);
    return err->status;
}

const lm_command lm_measure_command = {
    .name = "measure",
    .operands = "IMAGE...",
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .summary = "Measure screenshots or any other pictures",
    .description = "Measures the brightness, warmth and clipping of PNG, JPEG or WebP pictures, as a person sees\n"
                   "them. The name - is standard input. It needs no GL.\n",
    .examples = "lookmeter measure before.png after.png\n"
                "lookmeter measure phone.png --pixel-ratio 3 --at 195,400 --ring 10,20 --json\n",
    .groups = LM_OPTIONS_MEASURES | LM_OPTIONS_JSON | LM_OPTIONS_CSV,
    .run = run,
};
