/* trial.h: drawing the new frame with some suspects undone, and what the two stages that weigh them share. */
#ifndef LM_ANALYSIS_CAUSES_TRIAL_H
#define LM_ANALYSIS_CAUSES_TRIAL_H

#include "analysis/causes/suspects.h"
#include "core/measure/measure.h"
#include "source/source.h"

/* However much differs, no more frames than this are drawn. */
enum { LM_MOST_CAUSE_FRAMES = 30 };

typedef struct {
    lm_arena *arena;
    lm_evaluated_shot shot; /* the new one, in full */
    const lm_match *match;
    lm_image before, after; /* of one size */
    lm_box box;             /* the part of them that counts */
    size_t frames;          /* drawn so far */
    lm_error *err;
} lm_cause_search;

/* In levels, over the three channels. */
int lm_pixel_distance(lm_image a, lm_image b, size_t x, size_t y);
#define LM_EACH_PIXEL(x, y, box)                                  \
    for (size_t y = (box).y; (y) < (box).y + (box).height; (y)++) \
        for (size_t x = (box).x; (x) < (box).x + (box).width; (x)++)

/* Sets each one's `can_undo`. It draws nothing. */
void lm_find_undoable(const lm_cause_search *search, lm_suspects suspects);
const lm_frame *lm_frame_undone(const lm_cause_search *search, lm_arena *arena, lm_suspects suspects);
/* With its grade and overlays. After a failure it is the new picture. */
lm_image lm_trial_draw(lm_cause_search *search, lm_arena *arena, const lm_frame *frame);

typedef struct {
    const size_t *objects; /* by pixel, or 0 for none */
    const float *depths;
} lm_pixel_owners;
/* `sought` is by object: such a one counts even if it writes no depth. */
lm_pixel_owners lm_trial_owners(lm_cause_search *search, lm_arena *arena, const lm_frame *frame, const bool *sought);
/* By object: the last of the suspects that is about it or one above it, or NULL. */
lm_suspect **lm_suspects_by_object(const lm_cause_search *search, lm_arena *arena, lm_suspects suspects);

/* shares.c: weighs those that can be undone, and leaves `reserved` frames. `undone` is the picture with all of them
 * undone. */
void lm_weigh_undoable(lm_cause_search *search, lm_suspects suspects, lm_image undone, size_t reserved);
/* places.c: weighs the rest by what still differs in `undone`. Returns the amount that none of them accounts for. */
double lm_weigh_the_rest(lm_cause_search *search, lm_suspects suspects, const lm_frame *frame, lm_image undone);

#endif
