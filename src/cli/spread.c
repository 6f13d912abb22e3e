#include "cli/spread.h"

#include <math.h>

#include "cli/files.h"
#include "cli/print.h"
#include "core/base/limits.h"
#include "platform/cores.h"
#include "run/paths.h"

bool lm_option_is_local(const lm_option *option)
{
    static const char *const names[] = {"--output", "--json",     "--csv",   "--jobs",   "--shard",
                                        "--gl",     "--markdown", "--junit", "--timeout"};
    return lm_names_find(LM_STRING_NAMES(names, LM_COUNT(names)), option->name) != LM_NONE;
}

static const char *subject_of(const lm_option *option)
{
    return option->key ? option->key : option->name;
}

/* In the table's order, so that shards agree however their flags were ordered. Flags on one subject keep theirs. */
static lm_strings deciding_words(lm_arena *arena, const lm_arguments *arguments)
{
    lm_strings words = {0};
    bool *listed = LM_NEW(arena, bool, arguments->flags.count);
    for (const lm_option *option = lm_options; option < lm_options + lm_option_count; option++) {
        for (size_t i = 0; i < arguments->flags.count && !lm_option_is_local(option); i++) {
            const lm_flag *flag = &arguments->flags.items[i];
            if (listed[i] || !lm_text_equal(subject_of(flag->option), subject_of(option)))
                continue;
            listed[i] = true;
            *LM_PUSH(arena, words) =
                flag->value ? lm_format(arena, "%s=%s", flag->option->name, flag->value) : flag->option->name;
        }
    }
    *LM_PUSH(arena, words) = "--";
    for (size_t i = 0; i < arguments->operands.count; i++)
        *LM_PUSH(arena, words) = arguments->operands.items[i];
    return words;
}

static bool read_shard(lm_arena *arena, const lm_arguments *arguments, const char *typed, lm_shard *shard,
                       lm_error *err)
{
    const lm_strings parts = lm_text_split(arena, typed, '/');
    double index = 0, count = 0;
    if (parts.count != 2 || !lm_text_to_number(parts.items[0], &index) || !lm_text_to_number(parts.items[1], &count) ||
        index != floor(index) || count != floor(count))
        return lm_fail(err, "--shard", "write it like 2/4", "\"%.100s\" is not two whole numbers, I/N", typed);
    if (count < 1 || count > LM_MAX_SHARDS)
        return lm_fail(err, "--shard", "write it like 2/4", "there can be from 1 to %d shards, not %g", LM_MAX_SHARDS,
                       count);
    if (index < 1 || index > count)
        return lm_fail(err, "--shard", lm_format(arena, "they count from 1/%g to %g/%g", count, count, count),
                       "there is no shard %g of %g", index, count);
    *shard = (lm_shard){(size_t)index, (size_t)count, arguments->command->name, deciding_words(arena, arguments)};
    lm_shard_watch_inputs(arena);
    return true;
}

/* What only the whole run can give must be asked of merge, before any time is spent. */
static bool check_shard_flags(lm_arena *arena, const lm_arguments *arguments, lm_error *err)
{
    if (lm_arguments_have(arguments, "--update"))
        return lm_fail(err, "--update", "update without --shard", "a shard sees only some of the goldens");
    if (lm_text_equal(arguments->command->name, "render"))
        return true;
    static const char *const whole[] = {"--junit", "--markdown", "--csv"};
    for (size_t i = 0; i < LM_COUNT(whole); i++)
        if (lm_arguments_have(arguments, whole[i]))
            return lm_fail(err, whole[i], lm_format(arena, "give %s to merge", whole[i]),
                           "a shard writes only its report");
    const char *output = lm_arguments_value(arguments, "--output");
    return !output || !lm_paths_name_pictures(output) ||
           lm_fail(err, "-o", "give a folder here, and the picture to merge", "a shard writes only its report");
}

bool lm_spread_read(lm_arena *arena, lm_arguments *arguments, lm_error *err)
{
    const lm_input jobs = lm_arguments_input(arguments, "--jobs");
    const char *shard = lm_arguments_value(arguments, "--shard");
    arguments->spread.jobs = jobs.text ? (size_t)lm_input_whole(arena, jobs, 1, LM_MAX_JOBS, err) : lm_usable_cores();
    return !lm_failed(err) && (!shard || (read_shard(arena, arguments, shard, &arguments->spread.shard, err) &&
                                          check_shard_flags(arena, arguments, err)));
}

static const char *shard_path(lm_arena *arena, const char *folder, const lm_shard *shard)
{
    return lm_paths_join(arena, folder, lm_format(arena, "shard-%zu-of-%zu.json", shard->index, shard->count));
}

bool lm_stage_report(lm_stage *stage, const char *folder, const lm_result *result, const lm_spread *spread,
                     lm_error *err)
{
    lm_arena scratch = {0};
    lm_text json = {.arena = &scratch};
    lm_result_write_json(&json, result);
    if (lm_stage_write(stage, lm_report_path(&scratch, folder), json.chars, json.length, err) && spread->shard.count)
        lm_stage_write(stage, shard_path(&scratch, folder, &spread->shard), json.chars, json.length, err);
    lm_arena_release(&scratch);
    return !lm_failed(err);
}

lm_status lm_shard_finish(lm_arena *arena, const lm_arguments *arguments, const lm_result *result, lm_error *err)
{
    const lm_shard *shard = &arguments->spread.shard;
    const char *folder = lm_arguments_value(arguments, "--output");
    if (!folder && lm_prints_page(arguments))
        folder = "out";
    lm_page page = lm_page_for(arena, stdout);
    if (folder) {
        lm_stage *stage = lm_stage_open(arena);
        if (!lm_stage_report(stage, folder, result, &arguments->spread, err) || !lm_stage_commit(stage, err))
            return err->status;
        lm_page_add_line(&page, LM_PLAIN,
                         lm_format(arena, "Wrote %s. `lookmeter merge` gives the result once all %zu shards are done.",
                                   shard_path(arena, folder, shard), shard->count));
    }
    lm_print_result(arguments, result, &page, err);
    return err->status;
}
