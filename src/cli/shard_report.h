/* shard_report.h: report.json, as a whole run or a shard of one leaves it. */
#ifndef LM_CLI_SHARD_REPORT_H
#define LM_CLI_SHARD_REPORT_H

#include "cli/arguments.h"
#include "platform/stage.h"

/* Writes report.json into the folder. A shard also writes it under a name of its own, since shards may share one. */
bool lm_stage_report(lm_stage *stage, const char *folder, const lm_result *result, const lm_work_split *split,
                     lm_error *err);

/* Writes and prints the report of a shard, which passes no verdict. */
lm_status lm_shard_finish(lm_arena *arena, const lm_arguments *arguments, const lm_result *result, lm_error *err);

#endif
