#include <glob.h>
#include <string.h>
#include <sys/stat.h>

#include "cli/shard_report.h"
#include "run/paths.h"
#include "run/shards.h"
#include "run/suite/find.h"

/* A folder stands for the shards in it and in the folders directly under it, where CI systems unpack artifacts. */
static bool add_folder(lm_arena *arena, const char *folder, lm_strings *paths, lm_error *err)
{
    const char *literal = lm_glob_escape(arena, folder);
    glob_t found = {0};
    glob(lm_path_join(arena, literal, "shard-*-of-*.json"), 0, NULL, &found);
    glob(lm_path_join(arena, literal, "*/shard-*-of-*.json"), GLOB_APPEND, NULL, &found);
    const size_t count = found.gl_pathc;
    for (size_t i = 0; i < count; i++)
        *LM_PUSH(arena, *paths) = lm_copy_text(arena, found.gl_pathv[i]);
    globfree(&found);
    return count > 0 || lm_fail(err, folder, "name the folder that the shards were given with -o, or their reports",
                                "there is no shard-I-of-N.json in this folder");
}

/* A pattern for all of a folder's JSON also names report.json, which is a copy of one of the shards beside it or an
 * earlier merge of them. */
static bool stands_beside_shards(lm_arena *arena, const char *path, lm_strings operands)
{
    if (!lm_text_equal(path, lm_path_beside(arena, path, "report.json")))
        return false;
    const char *start = lm_path_beside(arena, path, "shard-");
    for (size_t i = 0; i < operands.count; i++)
        if (lm_text_starts_with(operands.items[i], start))
            return true;
    return false;
}

static lm_strings find_reports(lm_arena *arena, lm_strings operands, lm_error *err)
{
    lm_strings paths = {0};
    for (size_t i = 0; i < operands.count; i++) {
        const char *path = operands.items[i];
        struct stat about;
        if (stat(path, &about) == 0 && S_ISDIR(about.st_mode))
            add_folder(arena, path, &paths, err);
        else if (!stands_beside_shards(arena, path, operands))
            *LM_PUSH(arena, paths) = path;
    }
    return paths;
}

/* The shards' own command line. A report is input like any other, so it may not choose what is written. */
static bool recall_command(lm_arena *arena, const lm_shards *shards, lm_arguments *recalled, lm_error *err)
{
    char **words = LM_NEW(arena, char *, shards->arguments.count + 2);
    words[0] = lm_copy_text(arena, shards->command);
    for (size_t i = 0; i < shards->arguments.count; i++)
        words[i + 1] = lm_text_from_utf8(arena, shards->arguments.items[i]);
    lm_error cause = {0};
    bool sound = lm_arguments_parse(arena, (int)shards->arguments.count + 1, words, recalled, &cause) &&
                 recalled->command->merge && !lm_arguments_have(recalled, "--update") &&
                 !lm_arguments_have(recalled, "--help");
    for (size_t i = 0; sound && i < recalled->flags.count; i++)
        sound = !recalled->flags.items[i].option->local;
    return sound ||
           lm_fail_at(err, lm_cursor_key(shards->reports[0], "shard"),
                      "merge with the version of lookmeter that made the shards",
                      "this is not a command that a shard runs%s%.500s", cause.message[0] ? ": " : "", cause.message);
}

static bool pass_on_flags(lm_arena *arena, const lm_arguments *own, lm_arguments *recalled, lm_error *err)
{
    for (size_t i = 0; i < own->flags.count; i++) {
        const lm_flag flag = own->flags.items[i];
        bool accepted = false;
        for (const lm_option *option = lm_options; option < lm_options + lm_option_count; option++)
            accepted |= lm_text_equal(option->name, flag.option->name) && lm_command_takes(recalled->command, option);
        if (!accepted)
            return lm_fail(err, flag.option->name, "leave it out", "these are shards of %s, which does not take it",
                           recalled->command->name);
        *LM_PUSH(arena, recalled->flags) = flag;
    }
    return true;
}

static lm_status run(lm_arena *arena, const lm_arguments *arguments, lm_error *err)
{
    const lm_strings paths = find_reports(arena, arguments->operands, err);
    lm_shards shards;
    lm_arguments recalled;
    if (lm_failed(err) || !lm_shards_read(arena, paths, &shards, err) ||
        !recall_command(arena, &shards, &recalled, err) || !pass_on_flags(arena, arguments, &recalled, err))
        return err->status;
    recalled.split = (lm_work_split){.jobs = arguments->split.jobs, .merged = &shards};
    lm_shard_watch_inputs(arena);
    return recalled.command->merge(arena, &recalled, err);
}

const lm_command lm_merge_command = {
    .name = "merge",
    .operands = "REPORT...",
    .min_operands = 1,
    .max_operands = LM_NONE,
    .summary = "Join the shards of a run, and finish it",
    .description = "Joins the reports of a run that was split with --shard, then does what needs them all: ratios,\n"
                   "expectations, the best candidate. It prints, writes and exits as one whole run would. A folder\n"
                   "stands for the shards in it. For check and solve, run it where the shards ran.\n",
    .examples = "lookmeter merge out/shards -o out/looks\n"
                "lookmeter merge one.json two.json --junit junit.xml\n",
    .groups = LM_OPTIONS_JSON | LM_OPTIONS_CSV,
    .run = run,
};
