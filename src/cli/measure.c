#include "cli/annotations.h"
#include "cli/files.h"
#include "cli/print.h"
#include "cli/progress.h"
#include "core/report/summary.h"
#include "platform/signals.h"
#include "run/paths.h"

typedef struct {
    const lm_request *request;
    lm_result *result;
    lm_annotator *annotator; /* NULL without --annotate */
    const char *output;
    lm_map stems; /* those in use */
} job;

/* Pictures from different folders may share a name, so the second gets a number. */
static const char *unique_stem(job *work, const char *name)
{
    lm_arena *arena = work->result->arena;
    return lm_unique_name(&work->stems, lm_path_safe_name(arena, lm_path_stem(arena, name)));
}

static bool annotate(job *work, const lm_measurement *measurement, lm_shot_result *shot, lm_error *err)
{
    lm_arena *arena = work->result->arena;
    const bool named = lm_paths_name_pictures(work->output);
    const char *base =
        named ? work->output
              : lm_path_join(arena, work->output, lm_format(arena, "%s.png", unique_stem(work, shot->name)));
    lm_arena scratch = {0};
    lm_annotator_write(
        work->annotator,
        lm_annotator_draw(work->annotator, &scratch, measurement, work->request->measures.warm_threshold),
        named ? base : lm_annotation_path(arena, base, "annotated"), lm_annotation_path(arena, base, "false-color"),
        shot, err);
    lm_arena_release(&scratch);
    return !lm_failed(err);
}

static bool measure_file(job *work, const char *path, lm_error *err)
{
    const bool piped = lm_text_equal(path, "-");
    lm_arena scratch = {0};
    lm_measurement measurement;
    lm_timeout_note(lm_format(&scratch, "measuring %s", piped ? "standard input" : path));
    lm_shot_result *shot = lm_measure_file(&scratch, path, work->request, &measurement, work->result, err);
    if (shot && work->annotator)
        annotate(work, &measurement, shot, err);
    lm_arena_release(&scratch);
    return !lm_failed(err);
}

static bool prepare_annotations(job *work, const lm_arguments *arguments, lm_stage *stage, lm_error *err)
{
    const char *output = lm_arguments_value(arguments, "--output");
    if (!lm_arguments_have(arguments, "--annotate"))
        return !output || lm_fail(err, "-o", "add --annotate, or send --json or --csv to a file with >",
                                  "measure writes no file without --annotate");
    work->output = output ? output : "out";
    if (lm_paths_name_pictures(work->output) && arguments->operands.count > 1)
        return lm_fail(err, "-o", "give a folder", "names one picture, but there are %zu", arguments->operands.count);
    work->annotator = lm_annotator_new(work->result->arena, stage, arguments->operands, err);
    return work->annotator != NULL;
}

static lm_status run(lm_arena *arena, const lm_arguments *arguments, lm_error *err)
{
    const lm_strings paths = arguments->operands;
    lm_result *result = lm_result_new(arena);
    lm_stage *stage = lm_stage_open(arena);
    job work = {.request = &arguments->request, .result = result, .stems = {.arena = arena}};
    if (!lm_check_standard_input(paths, err) || !prepare_annotations(&work, arguments, stage, err))
        return err->status;
    lm_progress_start("pictures", paths.count);
    for (size_t i = 0; i < paths.count && measure_file(&work, paths.items[i], err); i++)
        lm_progress_step();
    lm_progress_end();
    if (lm_failed(err) || !lm_stage_commit(stage, err))
        return err->status;

    lm_page page = lm_page_for(arena, stdout);
    if (lm_prints_page(arguments))
        lm_summary_write(&page, result);
    if (work.annotator) {
        lm_text_add(&page.text, "\n");
        lm_annotator_tell(work.annotator, &page);
    }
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
