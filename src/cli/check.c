#include "cli/check.h"

#include <errno.h>

#include "cli/files.h"
#include "cli/print.h"
#include "cli/progress.h"
#include "cli/review.h"
#include "cli/shard_report.h"
#include "core/report/checks.h"
#include "core/report/checks_page.h"
#include "core/report/shot_views.h"
#include "platform/fonts.h"
#include "run/paths.h"
#include "run/suite/digests.h"
#include "run/suite/gate.h"
#include "run/suite/views.h"

typedef struct {
    lm_arena *arena;
    lm_loader *loader;
    lm_gate gate;
    lm_shooting shooting;
    lm_verdict verdict;
    lm_stage *stage;
    const char *junit, *markdown, *folder; /* each NULL unless asked for */
    const char *html, *json;               /* in the folder */
    lm_fonts *fonts;                       /* NULL unless pictures are drawn for a page */
    lm_review review;
} gate_run;

static bool open_gate(gate_run *work, const lm_arguments *arguments, lm_error *err)
{
    lm_gate_options options = {
        .suites = arguments->operands, .typed = &arguments->request, .updating = work->shooting.updating};
    if (options.updating && options.typed->assignments.count)
        return lm_fail(err, "--set", "put it under \"set\" in the suite, or leave out --update",
                       "goldens must come from the suite as it is written");
    options.only = lm_arguments_values(work->arena, arguments, "--only");
    return lm_gate_open(work->arena, &options, work->loader, &work->gate, err) &&
           lm_review_begin(&work->review, &work->gate, err);
}

static bool prepare_folder(gate_run *work, lm_error *err)
{
    if (lm_paths_name_pictures(work->folder) || lm_text_ends_with(work->folder, ".html"))
        return lm_fail(err, NULL, "give a folder; the page in it is index.html", "\"%.500s\" names a file",
                       work->folder);
    work->html = lm_path_join(work->arena, work->folder, "index.html");
    work->json = lm_report_path(work->arena, work->folder);
    for (size_t i = 0; i < work->gate.jobs.count; i++) {
        const lm_job *job = &work->gate.jobs.items[i];
        if (job->shot->render)
            lm_gate_check_output(&work->gate, lm_shot_views_path(work->arena, work->folder, "picture", job->file_name),
                                 err);
    }
    return lm_gate_check_output(&work->gate, work->json, err);
}

/* Before any shot is taken, so that a long run cannot end in one of these failures. */
static bool prepare_files(gate_run *work, const lm_arguments *arguments, lm_error *err)
{
    work->junit = lm_arguments_value(arguments, "--junit");
    work->markdown = lm_arguments_value(arguments, "--markdown");
    const bool is_shard = arguments->split.shard.count > 0;
    const char *output = lm_arguments_value(arguments, "--output");
    work->folder = is_shard ? NULL : output ? output : work->review.folder;
    if (!lm_gate_check_output(&work->gate, work->junit, err))
        return lm_error_locate(err, "--junit");
    if (!lm_gate_check_output(&work->gate, work->markdown, err))
        return lm_error_locate(err, "--markdown");
    if (work->folder && (!prepare_folder(work, err) || lm_failed(err)))
        return lm_error_locate(err, "-o");
    const char *paths[] = {work->junit, work->markdown, work->html, work->json};
    for (size_t i = 0; i < LM_COUNT(paths); i++)
        if (paths[i] && lm_names_find(LM_STRING_NAMES(paths, i), paths[i]) != LM_NONE)
            return lm_fail(err, paths[i], "give each a file of its own", "two reports would be written here");
    work->fonts = work->folder || is_shard ? lm_fonts_open(work->arena, err) : NULL;
    return !lm_failed(err);
}

enum { NEW_GOLDEN = LM_VIEW_COUNT, NEW_DIGEST };
_Static_assert((int)NEW_DIGEST < (int)LM_MOST_ATTACHMENTS, "a shot's views and its golden are all attached to it");

static bool measure_shot(void *context, size_t index, lm_result *part, lm_attachments *attached, lm_error *err)
{
    const gate_run *work = context;
    const lm_job *job = &work->gate.jobs.items[index];
    lm_shooting shooting = work->shooting;
    shooting.result = part;
    lm_checked_shot checked;
    if (!lm_suite_shoot(&shooting, part->arena, job->suite, job->shot, &checked, err))
        return false;
    lm_review_mark(&work->review, part->arena, &checked);
    attached->at[NEW_GOLDEN] = lm_gate_new_golden(&work->gate, part->arena, job, &checked);
    if (shooting.updating ? !lm_renew_digest(part->arena, job->shot, &checked, &attached->at[NEW_DIGEST], err)
                          : !lm_name_causes(part->arena, job->suite, job->shot, &checked, work->fonts != NULL, err))
        return false;
    if (work->fonts)
        lm_checked_views(part->arena, work->fonts, &checked, job->shot->request->measures.warm_threshold, attached->at);
    return true;
}

static bool stage_views(const gate_run *work, const lm_job *job, lm_shot_result *shot, const lm_bytes *pngs,
                        lm_error *err)
{
    const char *paths[LM_VIEW_COUNT];
    if (!lm_shot_views_name(work->arena, work->folder, job->file_name, pngs, shot, paths, err))
        return false;
    for (size_t view = 0; view < LM_VIEW_COUNT; view++)
        if (paths[view] && !lm_stage_write(work->stage, paths[view], pngs[view].data, pngs[view].size, err))
            return false;
    return true;
}

static bool store_shot(void *context, size_t index, lm_shot_result *shot, const lm_attachments *attached, lm_error *err)
{
    gate_run *work = context;
    const lm_job *job = &work->gate.jobs.items[index];
    lm_progress_step();
    const lm_attachments *renewed = work->gate.updating ? attached : &(lm_attachments){0};
    return lm_review_take_mark(&work->review, index, shot, err) &&
           lm_gate_store_result(&work->gate, job, shot, renewed->at[NEW_GOLDEN], renewed->at[NEW_DIGEST], err) &&
           (!work->folder || stage_views(work, job, shot, attached->at, err));
}

static bool do_jobs(gate_run *work, const lm_work_split *split, lm_error *err)
{
    lm_result *result = work->shooting.result;
    if ((split->shard.count || split->merged) && !lm_gate_read_pictures(&work->gate, err))
        return false;
    const lm_batch batch = {work->gate.jobs.count, work, measure_shot, store_shot, NULL, true, LM_CACHE_COMPACTLY};
    lm_progress_start("shots", lm_shard_share(&split->shard, batch.count));
    lm_batch_run(work->loader, split, &batch, result, err);
    lm_progress_end();
    for (size_t i = 0; i < result->shots.count && !work->fonts; i++)
        lm_shot_views_forget(result->shots.items[i]);
    return !lm_failed(err);
}

static bool stage_text(const gate_run *work, const char *path, const lm_text *text, lm_error *err)
{
    return !path || lm_stage_write(work->stage, path, text->chars, text->length, err);
}

static bool read_view(const void *stage, lm_arena *arena, const char *path, lm_bytes *png, lm_error *err)
{
    return lm_stage_read(stage, arena, path, png, err);
}

static bool stage_reports(const gate_run *work, lm_error *err)
{
    const lm_result *result = work->shooting.result;
    lm_text junit = {.arena = work->arena}, markdown = junit, html = junit, json = junit;
    if (work->junit)
        lm_checks_write_junit(&junit, &work->verdict);
    if (work->markdown)
        lm_checks_write_markdown(&markdown, result, &work->verdict);
    if (work->folder &&
        lm_checks_write_html(&html, result, &work->verdict, (lm_view_reader){read_view, work->stage}, err))
        lm_result_write_json(&json, result);
    return !lm_failed(err) && stage_text(work, work->junit, &junit, err) &&
           stage_text(work, work->markdown, &markdown, err) && stage_text(work, work->html, &html, err) &&
           stage_text(work, work->json, &json, err) &&
           lm_review_stage(&work->review, &work->gate, &work->verdict, &html, work->stage, err);
}

static bool print(const gate_run *work, const lm_arguments *arguments, lm_error *err)
{
    lm_page page = lm_page_for(work->arena, stdout);
    lm_checks_write(&page, &work->verdict);
    if (lm_arguments_have(arguments, "--output"))
        lm_page_add_line(&page, LM_DIM, lm_format(work->arena, "The pictures are in %s", work->html));
    return lm_print_result(arguments, work->shooting.result, &page, err);
}

/* A run that cannot say what it updated must update nothing. Otherwise the files come first, for whoever reads on. */
static bool finish(const gate_run *work, const lm_arguments *arguments, lm_error *err)
{
    if (work->gate.updating)
        return print(work, arguments, err) && lm_gate_commit(&work->gate, err) && lm_stage_commit(work->stage, err);
    return lm_stage_commit(work->stage, err) && print(work, arguments, err);
}

lm_status lm_check_run(lm_arena *arena, const lm_arguments *arguments, lm_result *result, lm_error *err)
{
    gate_run work = {.arena = arena,
                     .loader = lm_arguments_loader(arena, arguments, err),
                     .shooting = {.result = result,
                                  .program = program_invocation_name,
                                  .updating = lm_arguments_have(arguments, "--update")},
                     .stage = lm_stage_open(arena)};
    if (!work.loader || !lm_review_open(arena, arguments, &work.review, err) || !open_gate(&work, arguments, err) ||
        !prepare_files(&work, arguments, err) || !do_jobs(&work, &arguments->split, err))
        return err->status;
    if (arguments->split.shard.count)
        return lm_shard_finish(arena, arguments, work.shooting.result, err);
    if (!lm_gate_judge(&work.gate, work.shooting.result, &work.verdict, err) || !stage_reports(&work, err) ||
        !finish(&work, arguments, err))
        return err->status;
    return lm_verdict_count(&work.verdict, LM_FAILED) ? LM_GATE_FAILED : LM_OK;
}

static lm_status run(lm_arena *arena, const lm_arguments *arguments, lm_error *err)
{
    return lm_check_run(arena, arguments, lm_result_new(arena), err);
}

const lm_command lm_check_command = {
    .name = "check",
    .operands = "[SUITE...]",
    .max_operands = SIZE_MAX,
    .summary = "Gate CI on goldens and on intent",
    .description = "Takes the shots of each suite (by default those in golden/), compares them with their goldens,\n"
                   "and tests what the suite expects of them. It exits with 1 if a check fails. --update renews the\n"
                   "goldens, and never changes or excuses an expectation.\n",
    .examples = "lookmeter check\n"
                "lookmeter check --review\n"
                "lookmeter check golden/meadow.json --set fixed=0 -o out/check\n"
                "lookmeter check golden/club.json --only 'club/slow-*' --update\n",
    .groups = LM_OPTIONS_JSON | LM_OPTIONS_CSV | LM_OPTIONS_SPLIT,
    .run = run,
    .merge = run,
};
