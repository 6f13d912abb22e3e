/* parts.h: a Frame's draws and lights, found by their object. An object has a part for each of its materials. */
#ifndef LM_CORE_FRAME_PARTS_H
#define LM_CORE_FRAME_PARTS_H

#include "core/frame/frame.h"

typedef struct {
    size_t object, start, draw;
    size_t part; /* from 0. A two-sided draw has two entries with one part. */
} lm_draw_entry;

typedef struct {
    const lm_draw_entry *items;
    size_t count;
} lm_draw_entries;

/* Each is by object. */
typedef struct {
    const lm_draw_entries *draws;
    const size_t *lights; /* LM_NONE for one that is no light of the frame's */
} lm_frame_parts;

lm_frame_parts lm_frame_parts_of(lm_arena *arena, const lm_frame *frame);

/* What a uniform of a pass is called among its values: `bloomStrength` of `bloom` is `strength`. */
const char *lm_pass_value_name(lm_arena *arena, const char *pass, const char *uniform);

#endif
