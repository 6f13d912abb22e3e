#include <string.h>
#include <sys/stat.h>

#include "cli/check.h"
#include "cli/print.h"
#include "cli/progress.h"
#include "cli/project/asking.h"
#include "core/gate/suite.h"
#include "core/report/html.h"
#include "platform/stage.h"
#include "run/suite/scaffold.h"

static const char folder[] = "golden", starter_suite[] = "golden/starter.json", starter_scene[] = "scenes/starter.json";

static const char without_gl[] =
    "This system cannot draw recordings, so the suite gates only screenshots, which differ from machine to machine. "
    "For causes, and for goldens that hold in CI too, see the comment in the suite.";

typedef struct {
    lm_arena *arena;
    const lm_arguments *arguments;
    const char *suite;
    bool keeps_suite; /* it is there from an earlier run, and --yes has come for the rest */
    bool adds;        /* the additions are written with the suite, and not offered afterwards */
    lm_additions additions;
    lm_strings written;
} job;

/* A link that leads nowhere is still the user's. */
static bool is_free(const char *path, lm_error *err)
{
    struct stat file;
    return lstat(path, &file) != 0 || lm_fail(err, path, "edit it, or move it away and run this again",
                                              "already exists, and is never overwritten");
}

/* A package.json that cannot be read stops only a run that was asked to add to it. */
static bool plan_additions(job *work, lm_error *err)
{
    lm_arena *arena = work->arena;
    const bool is_agreed = lm_arguments_have(work->arguments, "--yes");
    if (!lm_is_npm_project()) {
        if (is_agreed)
            *LM_PUSH(arena, work->additions.notes) = "There is no package.json here, so --yes adds nothing.";
        return true;
    }
    work->adds = is_agreed;
    work->keeps_suite = is_agreed && lm_file_exists(work->suite);
    const lm_strings operands = work->arguments->operands;
    for (size_t i = 0; work->keeps_suite && i < operands.count; i++)
        if (!lm_file_exists(operands.items[i]))
            return lm_fail(err, operands.items[i], "capture it first", "there is no such file or folder");
    lm_error cause = {0};
    if (!lm_additions_plan(arena, operands, &work->additions, is_agreed ? err : &cause) && !is_agreed)
        *LM_PUSH(arena, work->additions.notes) =
            lm_format(arena, "Nothing is offered for %s: %s; %s.", cause.place, cause.message, cause.hint);
    return !lm_failed(err);
}

static bool stage_text(job *work, lm_stage *stage, const char *path, const char *text, lm_error *err)
{
    *LM_PUSH(work->arena, work->written) = path;
    return lm_stage_write(stage, path, text, strlen(text), err);
}

static bool stage_suite(job *work, lm_arena *scratch, lm_stage *stage, lm_error *err)
{
    const lm_strings operands = work->arguments->operands;
    lm_loader *loader = lm_arguments_loader(scratch, work->arguments, err);
    lm_text text = {.arena = scratch};
    if (!loader || !is_free(work->suite, err) || !is_free(lm_suite_golden_path(scratch, work->suite), err))
        return false;
    bool left_out = false;
    lm_progress_start_uncounted("Measuring the files for the suite");
    if (operands.count)
        lm_scaffold_write(&text, loader, folder, operands, &left_out, err);
    else if (is_free(starter_scene, err) && lm_loader_open_gl(loader, err) &&
             stage_text(work, stage, starter_scene, lm_asset_text("starter-scene.json"), err))
        lm_text_add(&text, lm_asset_text("starter-suite.json"));
    lm_progress_end();
    if (left_out)
        *LM_PUSH(work->arena, work->additions.notes) = without_gl;
    return !lm_failed(err) && stage_text(work, stage, work->suite, lm_text_get(&text), err);
}

static bool write_files(job *work, lm_page *page, lm_error *err)
{
    lm_arena scratch = {0}; /* its GL is closed before the gate opens one */
    lm_stage *stage = lm_stage_open(&scratch);
    if (work->keeps_suite)
        lm_page_add_line(page, LM_PLAIN, lm_format(work->arena, "Kept %s and its goldens", work->suite));
    else
        stage_suite(work, &scratch, stage, err);
    for (size_t i = 0; i < work->written.count; i++)
        lm_page_add_line(page, LM_PLAIN, lm_format(work->arena, "Wrote %s", work->written.items[i]));
    for (size_t i = 0; work->adds && i < work->additions.files.count && !lm_failed(err); i++)
        stage_text(work, stage, work->additions.files.items[i].path, work->additions.files.items[i].text, err);
    if (!lm_failed(err))
        lm_stage_commit_midway(stage, err);
    lm_arena_release(&scratch);
    return !lm_failed(err);
}

static lm_status write_goldens(lm_arena *arena, const lm_arguments *arguments, const char *suite, lm_result *result,
                               lm_error *err)
{
    static const lm_option update = {.name = "--update"};
    lm_arguments check = *arguments;
    check.command = &lm_check_command;
    check.operands = (lm_strings){0};
    *LM_PUSH(arena, check.operands) = suite;
    *LM_PUSH(arena, check.flags) = (lm_flag){&update, NULL};
    return lm_check_run(arena, &check, result, err);
}

static bool tell(const lm_arguments *arguments, const lm_page *page, lm_error *err)
{
    return !lm_failed(err) && (!lm_prints_page(arguments) || lm_print(&page->text, err));
}

static lm_result *start_result(const job *work)
{
    lm_arena *arena = work->arena;
    lm_result *result = lm_result_new(arena);
    lm_json_add(arena, result->extras, "written", lm_json_strings(arena, work->written));
    cJSON *offers = lm_json_add(arena, result->extras, "offers", lm_json_array(arena));
    for (size_t i = 0; !work->adds && i < work->additions.files.count; i++) {
        cJSON *offer = lm_json_append(offers, lm_json_object(arena));
        lm_json_add_string(arena, offer, "file", work->additions.files.items[i].path);
        lm_json_add(arena, offer, "lines", lm_json_strings(arena, work->additions.files.items[i].shown));
    }
    lm_json_add(arena, result->extras, "notes", lm_json_strings(arena, work->additions.notes));
    return result;
}

static bool tell_of_additions(const job *work, lm_error *err)
{
    if (!work->adds)
        return !lm_prints_page(work->arguments) ||
               lm_additions_offer(work->arena, work->arguments->operands, &work->additions, err);
    lm_page page = lm_page_for(work->arena, stdout);
    for (size_t i = 0; i < work->additions.files.count; i++)
        lm_addition_show(&page, "Added to", &work->additions.files.items[i]);
    lm_additions_show_notes(&page, &work->additions);
    if (!page.text.length)
        lm_page_add_line(&page, LM_PLAIN, "The project has the script, the ignore lines and a workflow already.");
    return tell(work->arguments, &page, err);
}

static lm_status run(lm_arena *arena, const lm_arguments *arguments, lm_error *err)
{
    job work = {arena, arguments,
                .suite =
                    arguments->operands.count ? lm_scaffold_path(arena, folder, arguments->operands) : starter_suite};
    lm_page first = lm_page_for(arena, stdout), last = first;
    if (!plan_additions(&work, err) || !write_files(&work, &first, err))
        return err->status;
    if (work.keeps_suite) {
        if (lm_print_result(arguments, start_result(&work), &first, err))
            tell_of_additions(&work, err);
        return err->status;
    }
    lm_text_add(&first.text, "\n");
    if (!tell(arguments, &first, err))
        return err->status;

    lm_arena gate = {0}; /* its lock on the goldens is let go before any question */
    const lm_status status = write_goldens(&gate, arguments, work.suite, start_result(&work), err);
    lm_arena_release(&gate);
    lm_text_add(&last.text, "\n");
    lm_page_add_line(&last, LM_PLAIN,
                     status == LM_OK ? "Commit these files, and run `lookmeter check` in CI."
                                     : "When that is mended or allowed, run `lookmeter check --update`.");
    if (!lm_failed(err) && tell_of_additions(&work, err))
        tell(arguments, &last, err);
    return status;
}

const lm_command lm_init_command = {
    .name = "init",
    .operands = "[FILE...]",
    .max_operands = SIZE_MAX,
    .summary = "Write a first suite and its goldens",
    .description =
        "Writes a suite in golden/ around a folder of captures, or your recordings, scenes, three.js exports, glTF\n"
        "models or screenshots, with its goldens. With no file, it also writes scenes/starter.json to begin from.\n"
        "It overwrites nothing. Beside a package.json, it also offers a script, ignore lines and a CI workflow.\n",
    .examples = "lookmeter init\n"
                "lookmeter init captures\n"
                "lookmeter init captures --yes\n"
                "lookmeter init model.glb\n"
                "lookmeter init screenshots/*.png\n",
    .groups = LM_OPTIONS_JSON,
    .run = run,
};
