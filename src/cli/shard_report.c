#include "cli/shard_report.h"

#include "cli/files.h"
#include "cli/print.h"

static const char *shard_path(lm_arena *arena, const char *folder, const lm_shard *shard)
{
    return lm_path_join(arena, folder, lm_format(arena, "shard-%zu-of-%zu.json", shard->index, shard->count));
}

bool lm_stage_report(lm_stage *stage, const char *folder, const lm_result *result, const lm_work_split *split,
                     lm_error *err)
{
    lm_arena scratch = {0};
    lm_text json = {.arena = &scratch};
    lm_result_write_json(&json, result);
    if (lm_stage_write(stage, lm_report_path(&scratch, folder), json.chars, json.length, err) && split->shard.count)
        lm_stage_write(stage, shard_path(&scratch, folder, &split->shard), json.chars, json.length, err);
    lm_arena_release(&scratch);
    return !lm_failed(err);
}

lm_status lm_shard_finish(lm_arena *arena, const lm_arguments *arguments, const lm_result *result, lm_error *err)
{
    const lm_shard *shard = &arguments->split.shard;
    const char *folder = lm_arguments_value(arguments, "--output");
    if (!folder && lm_prints_page(arguments))
        folder = "out";
    lm_page page = lm_page_for(arena, stdout);
    if (folder) {
        lm_stage *stage = lm_stage_open(arena);
        if (!lm_stage_report(stage, folder, result, &arguments->split, err) || !lm_stage_commit(stage, err))
            return err->status;
        lm_page_add_line(&page, LM_PLAIN,
                         lm_format(arena, "Wrote %s. `lookmeter merge` gives the result once all %zu shards are done.",
                                   shard_path(arena, folder, shard), shard->count));
    }
    lm_print_result(arguments, result, &page, err);
    return err->status;
}
