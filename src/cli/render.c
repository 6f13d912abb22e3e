#include "base/stage.h"
#include "cli/annotations.h"
#include "cli/print.h"
#include "image/codec.h"
#include "report/progress.h"
#include "report/summary.h"
#include "shot/paths.h"

typedef struct {
    lm_runner *runner;
    lm_plan plan;
    const lm_measure_options *measures;
    const char **pictures;   /* a path for each shot; NULL when none is wanted */
    const char *report;      /* NULL when none is wanted */
    lm_annotator *annotator; /* NULL without --annotate */
    lm_stage *stage;
    lm_result *result;
} job;

static bool choose_files(lm_arena *arena, const lm_arguments *arguments, job *work, lm_error *err)
{
    const char *output = lm_arguments_value(arguments, "--output");
    if (lm_arguments_have(arguments, "--no-images")) {
        if (output && lm_paths_name_pictures(output))
            return lm_fail(err, NULL, "leave one out, or give a folder for report.json",
                           "names a picture, but --no-images writes none");
    } else {
        output = output ? output : "out";
        work->pictures = lm_paths_of_pictures(arena, &work->plan, output, err);
    }
    if (output && !lm_paths_name_pictures(output))
        work->report = lm_paths_join(arena, output, "report.json");
    return !lm_failed(err) && lm_paths_spare(work->report, arguments->operands.items[0], err);
}

static bool prepare_annotations(lm_arena *arena, const lm_arguments *arguments, job *work, lm_error *err)
{
    if (!lm_arguments_have(arguments, "--annotate"))
        return true;
    if (!work->pictures)
        return lm_fail(err, "--annotate", "leave one out", "writes pictures, but --no-images writes none");
    work->annotator =
        lm_annotator_new(arena, work->stage, (lm_strings){.items = work->pictures, .count = work->plan.count}, err);
    return work->annotator != NULL;
}

static bool render_shot(job *work, size_t index, lm_error *err)
{
    const lm_planned_shot *planned = &work->plan.shots[index];
    lm_arena scratch = {0};
    lm_take take;
    if (lm_runner_shoot(work->runner, &scratch, planned->scene, &planned->shot, work->measures, &take, err)) {
        lm_shot_result *shot = lm_take_record_rendered(work->result, planned, &take);
        if (work->pictures) {
            const lm_bytes png = lm_image_encode_png(&scratch, take.image);
            shot->image = work->pictures[index];
            lm_stage_write(work->stage, shot->image, png.data, png.size, err);
        }
        lm_arena *arena = work->result->arena;
        if (work->annotator && !lm_failed(err))
            lm_annotator_write(work->annotator, &take, work->measures->warm_threshold,
                               lm_annotation_path(arena, shot->image, "annotated"),
                               lm_annotation_path(arena, shot->image, "false-color"), shot, err);
    } else {
        lm_plan_blame(&work->plan, planned, err);
    }
    lm_arena_release(&scratch);
    return !lm_failed(err);
}

static bool render_shots(job *work, lm_error *err)
{
    lm_progress progress = lm_progress_start("shots", work->plan.count);
    for (size_t i = 0; i < work->plan.count && render_shot(work, i, err); i++)
        lm_progress_step(&progress);
    lm_progress_end(&progress);
    lm_runner_describe(work->runner, work->result);
    return !lm_failed(err);
}

static bool stage_report(const job *work, lm_error *err)
{
    if (!work->report)
        return true;
    lm_arena scratch = {0};
    lm_text json = {.arena = &scratch};
    lm_result_write_json(&json, work->result);
    lm_stage_write(work->stage, work->report, json.chars, json.length, err);
    lm_arena_release(&scratch);
    return !lm_failed(err);
}

static void write_page(lm_page *page, const job *work)
{
    lm_summary_write(page, work->result);
    if (!work->pictures && !work->report)
        return;
    lm_arena *arena = page->text.arena;
    const char *written = work->pictures ? work->pictures[0] : work->report;
    if (work->pictures && work->plan.count > 1)
        written =
            lm_format(arena, "%zu pictures, %s to %s", work->plan.count, written, work->pictures[work->plan.count - 1]);
    if (work->pictures && work->report)
        written = lm_format(arena, "%s%s and %s", written, work->plan.count > 1 ? "," : "", work->report);
    lm_text_add(&page->text, "\n");
    lm_page_add_line(page, LM_DIM, lm_format(arena, "Wrote %s", written));
    if (work->annotator)
        lm_annotator_tell(work->annotator, page);
}

static lm_status run(lm_arena *arena, const lm_arguments *arguments, lm_error *err)
{
    job work = {.runner = lm_arguments_runner(arena, arguments, err),
                .measures = &arguments->request.measures,
                .stage = lm_stage_open(arena),
                .result = lm_result_new(arena)};
    const lm_scene *scene = work.runner ? lm_runner_load(work.runner, arguments->operands.items[0], err) : NULL;
    if (!scene || !lm_plan_make(arena, scene, &arguments->request, &work.plan, err))
        return err->status;
    if (!choose_files(arena, arguments, &work, err)) {
        lm_error_locate(err, "-o");
        return err->status;
    }
    if (!prepare_annotations(arena, arguments, &work, err) || !render_shots(&work, err) || !stage_report(&work, err) ||
        !lm_stage_commit(work.stage, err))
        return err->status;

    lm_page page = lm_page_for(arena, stdout);
    if (lm_prints_page(arguments))
        write_page(&page, &work);
    lm_print_result(arguments, work.result, &page, err);
    return err->status;
}

const lm_command lm_render_command = {
    .name = "render",
    .operands = "SCENE",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Render shots of a scene, and measure them",
    .description = "Renders a scene file, a three.js export or a glTF model, and measures each picture. Lists of\n"
                   "phases, cameras, viewports and times multiply. A folder also gets report.json.\n",
    .examples = "lookmeter render scenes/meadow.json -o meadow.png\n"
                "lookmeter render scenes/meadow.json --phase all --viewport all --set fixed=0\n"
                "lookmeter render scenes/meadow.json --time 0..2:0.25 --no-images --csv\n",
    .groups = LM_OPTIONS_SHOTS | LM_OPTIONS_MEASURES | LM_OPTIONS_JSON | LM_OPTIONS_CSV,
    .run = run,
};
