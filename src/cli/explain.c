#include <string.h>

#include "analysis/explain/effects.h"
#include "analysis/explain/pixel.h"
#include "cli/diff.h"
#include "cli/files.h"
#include "cli/print.h"
#include "cli/progress.h"
#include "core/base/limits.h"
#include "core/report/history.h"
#include "core/report/summary.h"
#include "core/report/waterfall.h"
#include "platform/fonts.h"
#include "platform/stage.h"
#include "run/pair.h"
#include "run/paths.h"

typedef struct {
    lm_arena *arena;
    const lm_arguments *arguments;
    lm_loader *loader;
    const lm_source *source;
    lm_result *result;
    lm_page page;
} job;

static bool check_question(const lm_arguments *arguments, lm_error *err)
{
    static const char *const of_against[] = {"--against", "--measure", "--average", "--orders", "--output"};
    const size_t pixels = arguments->request.pixels.count;
    if (!pixels && !lm_arguments_have(arguments, "--against"))
        return lm_fail(err, NULL, "give --pixel X,Y for one pixel's draws, or --against look=NAME for a change",
                       "nothing was asked");
    if (pixels > 1)
        return lm_fail(err, "--pixel", "run it again for each", "one pixel is explained at a time");
    for (size_t i = 0; pixels && i < LM_COUNT(of_against); i++)
        if (lm_arguments_have(arguments, of_against[i]))
            return lm_fail(err, of_against[i], "it belongs to explaining a change; ask the two questions apart",
                           "does not go with --pixel");
    return true;
}

static bool trace_pixel(job *work, lm_error *err)
{
    const lm_request *request = &work->arguments->request;
    const lm_planned_shot *planned = lm_plan_one(work->arena, work->source, request, err);
    lm_measurement measurement;
    if (!planned || !lm_shoot(work->source, work->arena, &planned->shot, &request->measures, &measurement, err))
        return lm_error_locate(err, work->source->path);
    lm_shot_result *shot = lm_measurement_record_rendered(work->result, planned, &measurement);
    if (planned->shot.look)
        lm_warnings_add_all(&shot->warnings, &planned->shot.look->warnings);
    if (!lm_pixel_explain(&measurement, request->pixels.items[0], work->result, err))
        return false;
    lm_loader_describe(work->loader, work->result);
    lm_history_write(&work->page, work->result);
    return true;
}

static bool explain_pixel(job *work, lm_error *err)
{
    lm_progress_start_uncounted("Tracing the pixel");
    const bool traced = trace_pixel(work, err);
    lm_progress_end();
    return traced;
}

/* "ring24.luma" asks for that ring, unless rings were chosen or a probe has the name. */
static bool imply_ring(const job *work, lm_request *request, const char *measure, lm_error *err)
{
    const char *name = lm_copy_span(work->arena, measure, strcspn(measure, "."));
    const char *radius = lm_text_starts_with(name, "ring") ? name + strlen("ring") : "";
    if (request->rings.count || !*radius || radius[strspn(radius, "0123456789")] ||
        lm_names_find(LM_LIST_NAMES(work->source->probes), name) != LM_NONE)
        return true;
    return lm_request_set(request, "ring", (lm_input){.flag = "--measure", .text = radius}, err);
}

static bool read_query(const job *work, lm_request *request, lm_effects_query *query, lm_shot_pair *pair, lm_error *err)
{
    enum { FEWEST_ORDERS = 8 };
    const lm_arguments *arguments = work->arguments;
    const lm_input orders = lm_arguments_input(arguments, "--orders");
    const char *measure = lm_arguments_value(arguments, "--measure");
    *query = (lm_effects_query){.request = request,
                                .measure = measure ? measure : "meanLuma",
                                .average = lm_arguments_have(arguments, "--average")};
    if (orders.text)
        query->orders = (size_t)lm_input_whole(work->arena, orders, FEWEST_ORDERS, LM_MAX_ORDERS, err);
    query->orders += query->orders % 2;
    const lm_strings against = lm_arguments_values(work->arena, arguments, "--against");
    lm_inputs changes = {0};
    for (size_t i = 0; i < against.count; i++)
        *LM_PUSH(work->arena, changes) = (lm_input){.flag = "--against", .text = against.items[i]};
    return !lm_failed(err) && imply_ring(work, request, query->measure, err) &&
           lm_shot_pair_plan(work->arena, work->source, request, changes, pair, err);
}

static void show_progress(void *listener, size_t left)
{
    (void)listener;
    lm_progress_step_of(lm_progress_done() + left);
}

static bool write_files(job *work, const char *output, lm_fonts *fonts, lm_error *err)
{
    lm_arena *arena = work->arena;
    const bool alone = lm_paths_name_pictures(output);
    const lm_image chart = lm_waterfall_draw(arena, fonts, work->result);
    lm_stage *stage = lm_stage_open(arena);
    lm_page_add_line(&work->page, LM_DIM,
                     lm_format(arena, "Wrote %s%s", alone ? "" : "waterfall.png and report.json in ", output));
    return lm_stage_png(stage, alone ? output : lm_path_join(arena, output, "waterfall.png"), chart, err) &&
           (alone || lm_stage_result(stage, lm_report_path(arena, output), work->result, err)) &&
           lm_stage_commit(stage, err);
}

static bool explain_change(job *work, lm_error *err)
{
    const char *output = lm_arguments_value(work->arguments, "--output");
    if (output && !lm_check_report_path(work->arena, output, work->source->path, err))
        return false;
    lm_fonts *fonts = output ? lm_fonts_open(work->arena, err) : NULL;
    lm_request request = work->arguments->request;
    lm_effects_query query;
    lm_shot_pair pair;
    if (lm_failed(err) || !read_query(work, &request, &query, &pair, err))
        return false;
    lm_progress_start("frames", 2);
    query.on_frame = show_progress;
    lm_effects_explain(&pair, &query, work->result, err);
    lm_progress_end();
    if (lm_failed(err))
        return false;
    lm_loader_describe(work->loader, work->result);
    lm_waterfall_write(&work->page, work->result);
    return !output || write_files(work, output, fonts, err);
}

/* The file that --against names, or NULL if it names none, or on failure. */
static const char *find_reference_file(const job *work, lm_error *err)
{
    static const char *const of_measures[] = {"--measure", "--average", "--orders"};
    const lm_strings against = lm_arguments_values(work->arena, work->arguments, "--against");
    const char *file = NULL;
    for (size_t i = 0; i < against.count; i++)
        if (strchr(against.items[i], '=') ? lm_names_scene(against.items[i]) && lm_file_exists(against.items[i])
                                          : lm_names_scene(against.items[i]) || lm_file_exists(against.items[i]))
            file = against.items[i];
    if (file && against.count > 1)
        lm_fail(err, "--against", "give it once; --phase, --time and --set hold for both files",
                "a file is a whole reference");
    for (size_t i = 0; file && i < LM_COUNT(of_measures); i++)
        if (lm_arguments_have(work->arguments, of_measures[i]))
            lm_fail(err, of_measures[i], "leave it out",
                    "against a file, the whole picture of one moment is explained");
    return lm_failed(err) ? NULL : file;
}

static lm_status run(lm_arena *arena, const lm_arguments *arguments, lm_error *err)
{
    job work = {.arena = arena,
                .arguments = arguments,
                .loader = lm_arguments_loader(arena, arguments, err),
                .result = lm_result_new(arena),
                .page = lm_page_for(arena, stdout)};
    if (!work.loader || !check_question(arguments, err))
        return err->status;
    const char *reference = find_reference_file(&work, err);
    if (reference || lm_failed(err))
        return reference ? lm_explain_files(arena, arguments, reference, arguments->operands.items[0], err)
                         : err->status;
    work.source = lm_loader_open(work.loader, arguments->operands.items[0], err);
    if (work.source && (arguments->request.pixels.count ? explain_pixel : explain_change)(&work, err)) {
        lm_summary_write_notes(&work.page, work.result);
        lm_print_result(arguments, work.result, &work.page, err);
    }
    return err->status;
}

const lm_command lm_explain_command = {
    .name = "explain",
    .operands = "SCENE",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Say what made a pixel, or what made a measure change",
    .description =
        "With --pixel, lists every draw that touched the pixel, then the grade and the overlays. With\n"
        "--against, shares the change from that reference among everything that differs. Looks that have a\n"
        "moving sequence are averaged over their cycle, unless --time picks a moment. Against another scene\n"
        "or recording, it names the causes of the change, as check does.\n",
    .examples = "lookmeter explain scenes/meadow.json --set fixed=0 --pixel 640,300\n"
                "lookmeter explain scenes/club.json --look ultraviolet --against look=default -o why.png\n"
                "lookmeter explain scenes/valley.json --phase overlook --against phase=drive --measure warmCoverage\n",
    .groups = LM_OPTIONS_SHOTS | LM_OPTIONS_MEASURES | LM_OPTIONS_JSON,
    .run = run,
};
