#include <string.h>
#include <sys/stat.h>

#include "cli/check.h"
#include "cli/print.h"
#include "core/gate/suite.h"
#include "core/report/html.h"
#include "platform/stage.h"
#include "run/suite/scaffold.h"

static const char folder[] = "golden", starter_suite[] = "golden/starter.json", starter_scene[] = "scenes/starter.json";

static const char *embedded(const char *name)
{
    return lm_assets[lm_names_find(LM_NAMES(lm_assets, lm_asset_count), name)].text;
}

/* A link that leads nowhere is still the user's. */
static bool is_free(const char *path, lm_error *err)
{
    struct stat file;
    return lstat(path, &file) != 0 || lm_fail(err, path, "edit it, or move it away and run this again",
                                              "already exists, and is never overwritten");
}

static bool stage_text(lm_stage *stage, const char *path, const char *text, lm_error *err)
{
    return lm_stage_write(stage, path, text, strlen(text), err);
}

static bool write_files(lm_arena *arena, const lm_arguments *arguments, const char *suite, lm_error *err)
{
    lm_loader *loader = lm_arguments_loader(arena, arguments, err);
    lm_stage *stage = lm_stage_open(arena);
    lm_text text = {.arena = arena};
    if (!loader || !is_free(suite, err) || !is_free(lm_suite_golden_path(arena, suite), err))
        return false;
    if (arguments->operands.count)
        lm_scaffold_write(&text, loader, folder, arguments->operands, err);
    else if (is_free(starter_scene, err) && lm_loader_open_gl(loader, err) &&
             stage_text(stage, starter_scene, embedded("starter-scene.json"), err))
        lm_text_add(&text, embedded("starter-suite.json"));
    return !lm_failed(err) && stage_text(stage, suite, lm_text_get(&text), err) && lm_stage_commit_midway(stage, err);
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

static lm_status run(lm_arena *arena, const lm_arguments *arguments, lm_error *err)
{
    const char *suite =
        arguments->operands.count ? lm_scaffold_path(arena, folder, arguments->operands) : starter_suite;
    lm_arena scratch = {0}; /* its GL is closed before the gate opens one */
    write_files(&scratch, arguments, suite, err);
    lm_arena_release(&scratch);

    lm_strings written = {0};
    if (!arguments->operands.count)
        *LM_PUSH(arena, written) = starter_scene;
    *LM_PUSH(arena, written) = suite;
    lm_page first = lm_page_for(arena, stdout), last = first;
    for (size_t i = 0; i < written.count; i++)
        lm_page_add_line(&first, LM_PLAIN, lm_format(arena, "Wrote %s", written.items[i]));
    lm_text_add(&first.text, "\n");
    if (!tell(arguments, &first, err))
        return err->status;

    lm_result *result = lm_result_new(arena);
    lm_json_add(arena, result->extras, "written", lm_json_strings(arena, written));
    const lm_status status = write_goldens(arena, arguments, suite, result, err);
    lm_text_add(&last.text, "\n");
    lm_page_add_line(&last, LM_PLAIN,
                     status == LM_OK ? "Commit these files, and run `lookmeter check` in CI."
                                     : "When that is mended or allowed, run `lookmeter check --update`.");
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
        "It overwrites nothing.\n",
    .examples = "lookmeter init\n"
                "lookmeter init captures\n"
                "lookmeter init model.glb\n"
                "lookmeter init screenshots/*.png\n",
    .groups = LM_OPTIONS_JSON,
    .run = run,
};
