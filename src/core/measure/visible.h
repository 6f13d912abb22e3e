/* visible.h: which changes between two pictures a person would notice. docs/diff.md has the rules and how they did. */
#ifndef LM_CORE_MEASURE_VISIBLE_H
#define LM_CORE_MEASURE_VISIBLE_H

#include "core/measure/pair.h"

/* A byte for each pixel of the pair: 1 where it is part of a visible change. */
uint8_t *lm_mark_visible(lm_arena *arena, const lm_pair *pair);

typedef LM_LIST(lm_box) lm_boxes;
/* At most `most` boxes that hold all the marked pixels, those near each other in one. The largest comes first. */
lm_boxes lm_box_marks(lm_arena *arena, const lm_pair *pair, const uint8_t *marks, size_t most);

#endif
