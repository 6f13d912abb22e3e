#include "cli/annotations.h"
#include "cli/files.h"
#include "cli/print.h"
#include "cli/progress.h"
#include "cli/shard_report.h"
#include "core/image/codec.h"
#include "core/report/summary.h"
#include "platform/stage.h"
#include "run/paths.h"

typedef struct {
    lm_loader *loader;
    lm_plan plan;
    const lm_measure_options *measures;
    const char **pictures;   /* a path for each shot; NULL when none is wanted */
    const char *folder;      /* for the report; NULL when none is wanted */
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
        work->folder = output;
    return !lm_failed(err) && (!work->folder || lm_check_report_path(arena, output, arguments->operands.items[0], err));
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

enum { PICTURE, MARKED, FALSE_COLOR };

static bool measure_shot(void *context, size_t index, lm_result *part, lm_attachments *attached, lm_error *err)
{
    const job *work = context;
    const lm_planned_shot *planned = &work->plan.shots[index];
    lm_measurement measurement;
    if (!lm_shoot(planned->source, part->arena, &planned->shot, work->measures, &measurement, err)) {
        lm_plan_blame(&work->plan, planned, err);
        return false;
    }
    lm_measurement_record_rendered(part, planned, &measurement);
    if (work->pictures)
        attached->at[PICTURE] = lm_image_encode_png(part->arena, measurement.image);
    if (work->annotator) {
        const lm_annotations drawn =
            lm_annotator_draw(work->annotator, part->arena, &measurement, work->measures->warm_threshold);
        attached->at[MARKED] = drawn.marked;
        attached->at[FALSE_COLOR] = drawn.false_color;
    }
    return true;
}

static bool store_shot(void *context, size_t index, lm_shot_result *shot, const lm_attachments *attached, lm_error *err)
{
    job *work = context;
    lm_progress_step();
    if (!work->pictures)
        return true;
    shot->image = work->pictures[index];
    lm_arena *arena = work->result->arena;
    return lm_stage_write(work->stage, shot->image, attached->at[PICTURE].data, attached->at[PICTURE].size, err) &&
           (!work->annotator ||
            lm_annotator_write(work->annotator, (lm_annotations){attached->at[MARKED], attached->at[FALSE_COLOR]},
                               lm_annotation_path(arena, shot->image, "annotated"),
                               lm_annotation_path(arena, shot->image, "false-color"), shot, err));
}

static bool render_shots(job *work, const lm_work_split *split, lm_error *err)
{
    const lm_batch batch = {work->plan.count, work, measure_shot, store_shot, NULL, false, LM_CACHE_QUICKLY};
    lm_progress_start("shots", lm_shard_share(&split->shard, batch.count));
    lm_batch_run(work->loader, split, &batch, work->result, err);
    lm_progress_end();
    return !lm_failed(err);
}

static void write_page(lm_page *page, const job *work)
{
    lm_arena *arena = page->text.arena;
    lm_summary_write(page, work->result);
    const size_t count = work->pictures ? work->result->shots.count : 0;
    const char *report = work->folder ? lm_report_path(arena, work->folder) : NULL;
    const char *written = count ? work->result->shots.items[0]->image : report;
    if (count > 1)
        written =
            lm_format(arena, "%zu pictures, %s to %s", count, written, work->result->shots.items[count - 1]->image);
    if (count && report)
        written = lm_format(arena, "%s%s and %s", written, count > 1 ? "," : "", report);
    if (!written)
        return;
    lm_text_add(&page->text, "\n");
    lm_page_add_line(page, LM_DIM, lm_format(arena, "Wrote %s", written));
    if (work->annotator)
        lm_annotator_tell(work->annotator, page);
}

static lm_status finish(lm_arena *arena, const lm_arguments *arguments, const job *work, lm_error *err)
{
    if ((work->folder && !lm_stage_report(work->stage, work->folder, work->result, &arguments->split, err)) ||
        !lm_stage_commit(work->stage, err))
        return err->status;
    lm_page page = lm_page_for(arena, stdout);
    if (lm_prints_page(arguments))
        write_page(&page, work);
    lm_print_result(arguments, work->result, &page, err);
    return err->status;
}

static lm_status run(lm_arena *arena, const lm_arguments *arguments, lm_error *err)
{
    job work = {.loader = lm_arguments_loader(arena, arguments, err),
                .measures = &arguments->request.measures,
                .stage = lm_stage_open(arena),
                .result = lm_result_new(arena)};
    const lm_source *source = work.loader ? lm_loader_open(work.loader, arguments->operands.items[0], err) : NULL;
    if (!source || !lm_plan_make(arena, source, &arguments->request, &work.plan, err))
        return err->status;
    if (!choose_files(arena, arguments, &work, err)) {
        lm_error_locate(err, "-o");
        return err->status;
    }
    if (!prepare_annotations(arena, arguments, &work, err) || !render_shots(&work, &arguments->split, err))
        return err->status;
    return finish(arena, arguments, &work, err);
}

static lm_status merge(lm_arena *arena, const lm_arguments *arguments, lm_error *err)
{
    const lm_shards *shards = arguments->split.merged;
    const job work = {.folder = lm_arguments_value(arguments, "--output"),
                      .stage = lm_stage_open(arena),
                      .result = lm_result_new(arena)};
    if (work.folder && lm_paths_name_pictures(work.folder))
        lm_fail(err, "-o", "give a folder for report.json",
                "names a picture, but the shards have written the pictures");
    else if (lm_batch_join(shards, &(lm_batch){.count = lm_batch_size(shards)}, work.result, err))
        return finish(arena, arguments, &work, err);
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
    .groups = LM_OPTIONS_SHOTS | LM_OPTIONS_MEASURES | LM_OPTIONS_JSON | LM_OPTIONS_CSV | LM_OPTIONS_SPLIT,
    .run = run,
    .merge = merge,
};
