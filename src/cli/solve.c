#include <math.h>
#include <string.h>

#include "analysis/solve/solution.h"
#include "cli/files.h"
#include "cli/print.h"
#include "cli/progress.h"
#include "cli/shard_report.h"
#include "core/image/codec.h"
#include "core/report/finalists.h"
#include "core/report/summary.h"
#include "platform/fonts.h"
#include "run/paths.h"
#include "run/shards.h"

typedef struct {
    lm_arena *arena;
    const lm_arguments *arguments;
    lm_loader *loader;
    lm_plan plan;
    lm_space space;
    lm_scoring scoring;
    double tolerance, trial_ratio;
    lm_trials trials;
    lm_trial_list shown;
    lm_result *result;
    /* These are NULL without -o. */
    const char *output;
    lm_fonts *fonts;
    lm_stage *stage;
    lm_image thumbnails[LM_SOLUTIONS_SHOWN];
} job;

static bool split_target(job *work, lm_error *err)
{
    lm_criterion *objective = &work->scoring.objective;
    const char *equals = strrchr(objective->text, '=');
    if (!equals || equals == objective->text || strchr("<>!=", equals[-1]) ||
        !lm_text_to_number(equals + 1, &work->scoring.target))
        return lm_fail(err, "--target", "write it like meanLuma=100; an inequality belongs in --where",
                       "\"%.200s\" is not EXPRESSION=NUMBER", objective->text);
    objective->text = lm_copy_span(work->arena, objective->text, (size_t)(equals - objective->text));
    return true;
}

static bool read_criteria(job *work, lm_error *err)
{
    static const char *const flags[] = {
        [LM_MAXIMIZE] = "--maximize", [LM_MINIMIZE] = "--minimize", [LM_TARGET] = "--target", [LM_MATCH] = "--match"};
    lm_scoring *scoring = &work->scoring;
    size_t given = 0;
    for (lm_goal goal = 0; goal < LM_COUNT(flags); goal++) {
        const lm_strings texts = lm_arguments_values(work->arena, work->arguments, flags[goal]);
        given += texts.count;
        if (texts.count) {
            scoring->goal = goal;
            scoring->objective = (lm_criterion){.flag = flags[goal], .text = texts.items[0]};
        }
    }
    if (given != 1)
        return lm_fail(err, NULL,
                       given ? "join them in one expression, or make the others --where"
                             : "add one, such as --maximize meanLuma",
                       "solve needs exactly one of --maximize, --minimize, --target and --match");
    const lm_input golden = lm_arguments_input(work->arguments, "--golden");
    if (golden.text && scoring->goal != LM_MATCH)
        return lm_input_fail(err, golden, "leave it out, or add --match SUITE", "is only for --match");
    if (scoring->goal == LM_MATCH && !lm_match_open(work->arena, scoring->objective.text, golden.text, scoring->planned,
                                                    &scoring->match, &work->result->warnings, err))
        return lm_error_locate(err, "--match");
    const lm_strings constraints = lm_arguments_values(work->arena, work->arguments, "--where");
    for (size_t i = 0; i < constraints.count; i++)
        *LM_PUSH(work->arena, scoring->constraints) = (lm_criterion){.flag = "--where", .text = constraints.items[i]};
    return (scoring->goal != LM_TARGET || split_target(work, err)) &&
           lm_scoring_compile(work->arena, &work->arguments->request.measures, scoring, err);
}

static bool read_numbers(job *work, lm_error *err)
{
    const lm_input tolerance = lm_arguments_input(work->arguments, "--tolerance");
    const lm_input ratio = lm_arguments_input(work->arguments, "--trial-ratio");
    if (tolerance.text && work->scoring.goal != LM_TARGET && work->scoring.goal != LM_MATCH)
        return lm_input_fail(err, tolerance, "leave it out", "is only for --target and --match");
    work->tolerance = tolerance.text ? lm_input_number_in(work->arena, tolerance, 0, 1e12, err) : NAN;
    work->trial_ratio = ratio.text ? lm_input_number_in(work->arena, ratio, 0.001, 100, err) : 0;
    return !lm_failed(err);
}

static bool read_question(job *work, lm_error *err)
{
    const lm_arguments *arguments = work->arguments;
    const lm_work_split *split = &arguments->split;
    lm_loader *loader = work->loader = lm_arguments_loader(work->arena, arguments, err);
    const lm_source *source = loader ? lm_loader_open(loader, arguments->operands.items[0], err) : NULL;
    if (!source || !lm_plan_make(work->arena, source, &arguments->request, &work->plan, err))
        return false;
    if (work->plan.count > 1)
        return lm_fail(err, NULL, "choose one phase, camera, look, viewport and time",
                       "a search varies one shot, but %zu were chosen", work->plan.count);
    const size_t shards = split->merged ? split->merged->count : split->shard.count;
    if (!lm_space_read(work->arena, work->plan.shots, lm_arguments_values(work->arena, work->arguments, "--vary"),
                       shards ? shards : 1, &work->space, err))
        return false;
    if (shards && work->space.free_count)
        return lm_fail(err, "--shard", "give every --vary a step, as in height=8..40:4",
                       "only a stepped grid can be split: each refinement depends on the last");
    work->scoring = (lm_scoring){.planned = work->plan.shots, .space = &work->space};
    return read_criteria(work, err) && read_numbers(work, err) &&
           (!split->merged || lm_shards_check_inputs(split->merged, err));
}

/* Before any candidate is tried, so that a long run cannot end in one of these failures. */
static bool prepare_output(job *work, lm_error *err)
{
    work->output = work->arguments->split.shard.count ? NULL : lm_arguments_value(work->arguments, "--output");
    if (!work->output)
        return true;
    if (!lm_check_report_path(work->arena, work->output, work->arguments->operands.items[0], err))
        return false;
    work->stage = lm_stage_open(work->arena);
    work->fonts = lm_fonts_open(work->arena, err);
    return work->fonts != NULL;
}

static void show_progress(void *listener, size_t left)
{
    (void)listener;
    lm_progress_step_of(lm_progress_done() + 1 + left);
}

static bool search(job *work, lm_error *err)
{
    const lm_work_split *split = &work->arguments->split;
    lm_trials *trials = &work->trials;
    *trials = (lm_trials){work->arena, &work->scoring, .on_trial = show_progress};
    cJSON *shard = split->shard.count ? lm_shard_describe(work->result, &split->shard) : NULL;
    lm_arena workers = {0};
    lm_progress_start("candidates", work->space.grid_size);
    if (lm_trials_start(trials, work->trial_ratio, err))
        trials->workers = lm_loader_start_workers(work->loader, &workers, split->jobs, work->space.grid_size,
                                                  lm_trials_service(trials), err);
    const bool scanned = trials->workers && (split->merged ? lm_solution_join_scans(trials, split->merged, err)
                                                           : lm_search_scan(trials, &split->shard, err));
    if (scanned && shard)
        lm_solution_store_scan(trials, &split->shard, shard);
    else if (scanned && lm_search_widen(trials, &work->space, err) &&
             lm_search_finish(trials, isnan(work->tolerance) ? lm_solution_default_tolerance(trials) : work->tolerance,
                              err))
        lm_solution_record(trials, work->tolerance, work->result, &work->shown, err);
    lm_progress_end();
    lm_arena_release(&workers);
    return !lm_failed(err);
}

enum { THUMBNAIL, PICTURE };

static bool shoot_finalist(void *context, size_t index, lm_result *part, lm_attachments *attached, lm_error *err)
{
    const job *work = context;
    lm_arena *arena = part->arena;
    const lm_trial *trial = work->shown.items[index];
    lm_planned_shot varied = lm_space_shot(arena, &work->space, work->plan.shots, &trial->candidate);
    varied.name = index                                   ? lm_format(arena, "runner-up-%zu", index)
                  : trial->marking.outcome == LM_FEASIBLE ? "best"
                                                          : "nearest";
    lm_measurement measurement;
    if (!lm_shoot(varied.source, arena, &varied.shot, &work->scoring.measures, &measurement, err))
        return lm_error_locate(err, varied.source->path);
    lm_shot_result *shot = lm_measurement_record_rendered(part, &varied, &measurement);
    shot->extras = lm_json_object(part->arena);
    lm_json_add_number(arena, shot->extras, "score", trial->marking.score);
    lm_json_add(arena, shot->extras, "values", lm_space_values(arena, &work->space, &trial->candidate));
    if (index == 0 && work->scoring.goal == LM_MATCH)
        lm_json_add(arena, shot->extras, "match", lm_solution_compare(arena, &work->scoring, &measurement));
    if (work->output)
        attached->at[THUMBNAIL] = lm_image_encode_png(
            arena, lm_image_thumbnail(arena, measurement.image, LM_SHEET_PICTURE_SIDE, LM_SHEET_PICTURE_SIDE));
    if (work->output && index == 0 && !lm_paths_name_pictures(work->output))
        attached->at[PICTURE] = lm_image_encode_png(arena, measurement.image);
    return true;
}

static bool keep_finalist(void *context, size_t index, lm_shot_result *shot, const lm_attachments *attached,
                          lm_error *err)
{
    job *work = context;
    const lm_bytes picture = attached->at[PICTURE];
    lm_progress_step();
    if (picture.size)
        shot->image = lm_path_join(work->arena, work->output, lm_format(work->arena, "%s.png", shot->name));
    return (!picture.size || lm_stage_write(work->stage, shot->image, picture.data, picture.size, err)) &&
           (!work->output || lm_image_decode(work->arena, attached->at[THUMBNAIL], true, &work->thumbnails[index],
                                             &shot->warnings, err));
}

/* With every measure and warning, which the search left out. */
static bool shoot_finalists(job *work, lm_error *err)
{
    const lm_work_split split = {.jobs = work->arguments->split.jobs};
    const lm_batch batch = {work->shown.count, work, shoot_finalist, keep_finalist, NULL, false, LM_CACHE_NOTHING};
    lm_progress_start("finalists", batch.count);
    lm_batch_run(work->loader, &split, &batch, work->result, err);
    lm_progress_end();
    return !lm_failed(err);
}

static bool write_files(const job *work, lm_page *page, lm_error *err)
{
    lm_arena *arena = work->arena;
    const bool sheet_only = lm_paths_name_pictures(work->output);
    const lm_image sheet = lm_finalists_sheet(arena, work->fonts, work->result, work->thumbnails);
    const char *path = sheet_only ? work->output : lm_path_join(arena, work->output, "sheet.png");
    lm_page_add_line(page, LM_DIM,
                     sheet_only ? lm_format(arena, "Wrote %s", path)
                                : lm_format(arena, "Wrote sheet.png, %s.png and report.json in %s",
                                            work->result->shots.items[0]->name, work->output));
    return lm_stage_png(work->stage, path, sheet, err) &&
           (sheet_only || lm_stage_report(work->stage, work->output, work->result, &work->arguments->split, err)) &&
           lm_stage_commit(work->stage, err);
}

static lm_status run(lm_arena *arena, const lm_arguments *arguments, lm_error *err)
{
    job work = {.arena = arena, .arguments = arguments, .result = lm_result_new(arena)};
    if (!read_question(&work, err) || !prepare_output(&work, err) || !search(&work, err))
        return err->status;
    if (arguments->split.shard.count) {
        /* Workers drew the candidates, and merge must know with which Mesa. */
        if (!lm_loader_open_gl(work.loader, err))
            return err->status;
        lm_loader_describe(work.loader, work.result);
        return lm_shard_finish(arena, arguments, work.result, err);
    }
    if (!shoot_finalists(&work, err) ||
        (arguments->split.merged && !lm_shards_check_mesa(arguments->split.merged, work.result->mesa, err)))
        return err->status;
    if (work.scoring.goal == LM_MATCH)
        lm_solution_judge_match(work.result, work.tolerance);
    lm_page page = lm_page_for(arena, stdout);
    lm_finalists_write(&page, work.result);
    lm_summary_write_notes(&page, work.result);
    if (work.output && !write_files(&work, &page, err))
        return err->status;
    lm_print_result(arguments, work.result, &page, err);
    return cJSON_IsTrue(lm_json_get(work.result->extras, "solved")) ? LM_OK : LM_GATE_FAILED;
}

const lm_command lm_solve_command = {
    .name = "solve",
    .operands = "SCENE",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Search for the values that give the best measure",
    .description =
        "Varies any number that --set can set, such as sun.intensity; `lookmeter values` lists them. Scores each\n"
        "candidate by an expression of measures, probes and the scene's own names, or by how near it is to a\n"
        "picture. Exits with 1 if none is feasible, or the target or the picture is out of reach.\n",
    .examples = "lookmeter solve scenes/club.json --look ultraviolet --vary grade.gamma=0.5..2 --target meanLuma=40\n"
                "lookmeter solve scenes/valley.json --vary camera.fov=30..70:10 --maximize warmCoverage -o out/fov\n",
    .groups = LM_OPTIONS_SHOTS | LM_OPTIONS_MEASURES | LM_OPTIONS_JSON | LM_OPTIONS_CSV | LM_OPTIONS_SPLIT,
    .run = run,
    .merge = run,
};
