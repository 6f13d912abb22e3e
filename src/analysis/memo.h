/* memo.h: work on a Frame that an earlier run did, kept in the user's cache. An entry is found by a fingerprint of the
 * Frame, of what draws it, and of whatever else the caller adds, which must be all else that the work reads. */
#ifndef LM_ANALYSIS_MEMO_H
#define LM_ANALYSIS_MEMO_H

#include "source/source.h"

typedef struct {
    lm_reuse *reuse; /* NULL where the cache is not in use, and then nothing is found or kept */
    lm_hasher key;
} lm_memo;

/* `work` names the kind of entry. It fails only where there is no GL. */
bool lm_memo_start(lm_memo *memo, const lm_source *source, const lm_frame *frame, const char *work, lm_error *err);
/* Empty if there is no entry. */
lm_bytes lm_memo_find(const lm_memo *memo, lm_arena *arena);
void lm_memo_keep(const lm_memo *memo, lm_bytes content);

/* As lm_source_draw. `key` gets that of the picture, from which one for other work on it can go on. */
bool lm_memo_draw(const lm_evaluated_shot *evaluated, lm_arena *arena, lm_image *image, lm_warnings *warnings,
                  lm_memo *key, lm_error *err);

void lm_memo_add_image(lm_memo *memo, lm_image image);

/* For work that reads a list of warnings and adds to it. */
void lm_memo_add_warnings(lm_memo *memo, const lm_warnings *warnings);
bool lm_memo_find_warnings(const lm_memo *memo, lm_warnings *warnings);
void lm_memo_keep_warnings(const lm_memo *memo, const lm_warnings *warnings);

#endif
