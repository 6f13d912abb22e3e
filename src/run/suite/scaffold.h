/* scaffold.h: a first suite around the user's own captures, scenes, models or screenshots. */
#ifndef LM_RUN_SUITE_SCAFFOLD_H
#define LM_RUN_SUITE_SCAFFOLD_H

#include "source/loader.h"

/* The path for a suite around these files, in `folder`. */
const char *lm_scaffold_path(lm_arena *arena, const char *folder, lm_strings files);

/* Writes the suite's text, for a `folder` that need not exist yet. It takes each shot, so that a bad file is found
 * before anything is written, and so that the expectations hold today. A build with no GL writes the recordings and
 * exports of captures as comments, and then sets `left_out`. */
bool lm_scaffold_write(lm_text *out, lm_loader *loader, const char *folder, lm_strings files, bool *left_out,
                       lm_error *err);

#endif
