/* spread.h: --jobs and --shard, and how a shard's run ends. */
#ifndef LM_CLI_SPREAD_H
#define LM_CLI_SPREAD_H

#include "cli/arguments.h"
#include "platform/stage.h"

/* Fills in `arguments->spread`. A shard starts to watch its inputs. */
bool lm_spread_read(lm_arena *arena, lm_arguments *arguments, lm_error *err);

/* Whether a flag changes no number, so that it is each shard's own affair, and merge's. */
bool lm_option_is_local(const lm_option *option);

/* Writes report.json into the folder. A shard also writes it under a name of its own, since shards may share one. */
bool lm_stage_report(lm_stage *stage, const char *folder, const lm_result *result, const lm_spread *spread,
                     lm_error *err);

/* Writes and prints the report of a shard, which passes no verdict. */
lm_status lm_shard_finish(lm_arena *arena, const lm_arguments *arguments, const lm_result *result, lm_error *err);

#endif
