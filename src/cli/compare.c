#include "run/compare.h"

#include "cli/files.h"
#include "cli/print.h"
#include "cli/progress.h"
#include "cli/shard_report.h"
#include "core/base/limits.h"
#include "core/image/codec.h"
#include "core/report/comparison.h"
#include "core/report/summary.h"
#include "platform/fonts.h"
#include "platform/stage.h"
#include "run/paths.h"

typedef struct {
    lm_arena *arena;
    lm_loader *loader;
    lm_plan plan;
    lm_against against;
    lm_average_options options;
    lm_result *result;
    size_t share, shots_begun, frames_foreseen;
    size_t *frames_left; /* by shot, counting the last one drawn; 0 before its first */
    bool wants_pictures;
    /* These three are NULL without -o. */
    const char *output;
    lm_fonts *fonts;
    lm_image *pictures;
} job;

static bool read_recipe(job *work, const lm_arguments *arguments, lm_error *err)
{
    const double least_interval = 1e-6, most_interval = 1e6;
    const lm_input frames = lm_arguments_input(arguments, "--frames");
    const lm_input interval = lm_arguments_input(arguments, "--interval");
    if (frames.text)
        work->options.frames = (size_t)lm_input_whole(work->arena, frames, 1, LM_MAX_SHOTS, err);
    if (interval.text)
        work->options.interval = lm_input_number_in(work->arena, interval, least_interval, most_interval, err);
    return !lm_failed(err);
}

/* Before any frame is drawn, so that a long run cannot end in one of these failures. */
static bool prepare_output(job *work, const lm_arguments *arguments, size_t count, lm_error *err)
{
    const bool is_shard = arguments->split.shard.count > 0;
    work->output = is_shard ? NULL : lm_arguments_value(arguments, "--output");
    work->wants_pictures = (is_shard || work->output) && count <= LM_MAX_GRID_CELLS;
    if (!work->output)
        return true;
    if (count > LM_MAX_GRID_CELLS)
        return lm_fail(err, "-o", "choose fewer shots, or print them with --json or --csv",
                       "%zu shots are more than the %d that a contact sheet holds", count, LM_MAX_GRID_CELLS);
    for (size_t i = 0; i < arguments->operands.count; i++)
        if (!lm_check_report_path(work->arena, work->output, arguments->operands.items[i], err))
            return false;
    work->pictures = LM_NEW(work->arena, lm_image, count);
    work->fonts = lm_fonts_open(work->arena, err);
    return work->fonts != NULL;
}

static void tell_progress(void *listener, size_t left)
{
    (void)listener;
    lm_workers_tell(left);
}

/* How many frames a shot needs is known only as it goes, so those to come are taken to be like those so far. */
static void show_progress(void *context, size_t index, size_t left)
{
    job *work = context;
    const size_t before = work->frames_left[index];
    work->shots_begun += !before;
    work->frames_foreseen += left + 1 - (before ? before : 1);
    work->frames_left[index] = left ? left : 1;
    lm_progress_step_of(work->frames_foreseen * work->share / work->shots_begun);
}

static bool average_shot(void *context, size_t index, lm_result *part, lm_attachments *attached, lm_error *err)
{
    const job *work = context;
    const lm_planned_shot *planned = &work->plan.shots[index];
    lm_average average;
    if (!lm_average_shot(part->arena, planned, &work->options, &average, err)) {
        lm_plan_blame(&work->plan, planned, err);
        return false;
    }
    lm_compare_record(part, planned, &average);
    if (work->wants_pictures)
        attached->at[0] =
            lm_image_encode_png(part->arena, lm_image_thumbnail(part->arena, average.measurement.image,
                                                                LM_SHEET_PICTURE_SIDE, LM_SHEET_PICTURE_SIDE));
    return true;
}

static bool keep_picture(void *context, size_t index, lm_shot_result *shot, const lm_attachments *attached,
                         lm_error *err)
{
    const job *work = context;
    if (!lm_compare_can_rank(shot))
        return lm_fail(err, NULL, "run that shard again", "this is not a shot of compare");
    return !work->pictures ||
           lm_image_decode(work->arena, attached->at[0], true, &work->pictures[index], &shot->warnings, err);
}

static bool average_shots(job *work, const lm_work_split *split, lm_error *err)
{
    const lm_batch batch = {work->plan.count, work, average_shot, keep_picture, show_progress, true, LM_CACHE_QUICKLY};
    work->options.on_frame = tell_progress;
    work->share = lm_shard_share(&split->shard, batch.count);
    work->frames_left = LM_NEW(work->arena, size_t, batch.count);
    lm_progress_start("frames", work->share);
    lm_batch_run(work->loader, split, &batch, work->result, err);
    lm_progress_end();
    return !lm_failed(err);
}

static bool write_files(const job *work, const lm_ranking *ranking, lm_error *err)
{
    lm_arena *arena = work->arena;
    const char *folder = work->output;
    lm_stage *stage = lm_stage_open(arena);
    const lm_image sheet = lm_comparison_sheet(arena, work->fonts, ranking, work->pictures);
    if (lm_paths_name_pictures(work->output))
        return lm_stage_png(stage, work->output, sheet, err) && lm_stage_commit(stage, err);

    const lm_image plot = lm_comparison_plot(arena, work->fonts, ranking);
    lm_text html = {.arena = arena};
    lm_comparison_write_html(&html, work->result, ranking, work->pictures, plot);
    return lm_stage_png(stage, lm_path_join(arena, folder, "sheet.png"), sheet, err) &&
           lm_stage_png(stage, lm_path_join(arena, folder, "luma.png"), plot, err) &&
           lm_stage_result(stage, lm_report_path(arena, folder), work->result, err) &&
           lm_stage_write(stage, lm_path_join(arena, folder, "index.html"), html.chars, html.length, err) &&
           lm_stage_commit(stage, err);
}

static void write_page(lm_page *page, const job *work, const lm_ranking *ranking)
{
    lm_ranking_write(page, ranking);
    lm_summary_write_notes(page, work->result);
    if (!work->output)
        return;
    const char *files =
        lm_paths_name_pictures(work->output) ? "" : "index.html, sheet.png, luma.png and report.json in ";
    lm_page_add_line(page, LM_DIM, lm_format(work->arena, "Wrote %s%s", files, work->output));
}

static lm_status finish(const job *work, const lm_arguments *arguments, lm_error *err)
{
    lm_compare_rank(work->result, work->against);
    const lm_ranking ranking = lm_ranking_of(work->arena, work->result);
    if (work->output && !write_files(work, &ranking, err))
        return err->status;
    lm_page page = lm_page_for(work->arena, stdout);
    if (lm_prints_page(arguments))
        write_page(&page, work, &ranking);
    lm_print_result(arguments, work->result, &page, err);
    return err->status;
}

static bool plan(job *work, const lm_arguments *arguments, lm_error *err)
{
    const lm_input against = lm_arguments_input(arguments, "--against");
    const lm_source *sources[2] = {0};
    for (size_t i = 0; i < arguments->operands.count; i++)
        if (!(sources[i] = lm_loader_open(work->loader, arguments->operands.items[i], err)))
            return false;
    if (!sources[1])
        return lm_compare_plan(work->arena, sources[0], &arguments->request, against, &work->against, &work->plan, err);
    if (against.text)
        return lm_input_fail(err, against, "leave it out", "of two files, the first is the reference");
    return lm_compare_plan_files(work->arena, sources, &arguments->request, &work->against, &work->plan, err);
}

static lm_status run(lm_arena *arena, const lm_arguments *arguments, lm_error *err)
{
    job work = {.arena = arena, .loader = lm_arguments_loader(arena, arguments, err), .result = lm_result_new(arena)};
    if (!work.loader || !plan(&work, arguments, err) ||
        !lm_average_options_for(&work.plan, &arguments->request, &work.options, err) ||
        !read_recipe(&work, arguments, err) || !prepare_output(&work, arguments, work.plan.count, err) ||
        !average_shots(&work, &arguments->split, err))
        return err->status;
    if (!arguments->split.shard.count)
        return finish(&work, arguments, err);
    lm_against_store(arena, work.against, lm_json_get(work.result->extras, "shard"));
    return lm_shard_finish(arena, arguments, work.result, err);
}

static lm_status merge(lm_arena *arena, const lm_arguments *arguments, lm_error *err)
{
    const lm_shards *shards = arguments->split.merged;
    job work = {.arena = arena, .result = lm_result_new(arena)};
    const lm_batch batch = {.count = lm_batch_size(shards), .context = &work, .store = keep_picture};
    if (!batch.count)
        lm_fail_at(err, shards->reports[0], "run the shards again", "the shards hold no shot");
    if (lm_failed(err) || !lm_against_read(lm_cursor_key(shards->reports[0], "shard"), &work.against, err) ||
        !prepare_output(&work, arguments, batch.count, err) || !lm_batch_join(shards, &batch, work.result, err))
        return err->status;
    return finish(&work, arguments, err);
}

const lm_command lm_compare_command = {
    .name = "compare",
    .operands = "SCENE [OTHER]",
    .min_operands = 1,
    .max_operands = 2,
    .summary = "Rank looks, phases or cameras by brightness, averaged over time",
    .description =
        "Averages every look over the scene's whole cycle, at times that cannot lock onto the beat, and ranks\n"
        "them against a reference. It passes no verdict. Frames are drawn small where full-size ones show\n"
        "that to be safe; give --pixel-ratio to draw them all at full size. With two scenes or recordings,\n"
        "the same shots of the second are set against the first's.\n",
    .examples = "lookmeter compare scenes/club.json -o out/looks\n"
                "lookmeter compare scenes/meadow.json --against phase\n"
                "lookmeter compare scenes/club.json --frames 4 --interval 0.55\n",
    .groups = LM_OPTIONS_SHOTS | LM_OPTIONS_MEASURES | LM_OPTIONS_JSON | LM_OPTIONS_CSV | LM_OPTIONS_SPLIT,
    .run = run,
    .merge = merge,
};
