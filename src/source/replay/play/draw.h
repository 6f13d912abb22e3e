/* draw.h: one recorded draw, on the framebuffer that is bound. */
#ifndef LM_SOURCE_REPLAY_PLAY_DRAW_H
#define LM_SOURCE_REPLAY_PLAY_DRAW_H

#include "source/replay/play/objects.h"
#include "source/replay/play/stages.h"

/* What a draw writes in place of its colour. */
typedef struct {
    uint32_t id;
    bool drops_clear_pixels;
    lm_shown_stage stage; /* in place of the id, unless it is LM_SHOWS_AS_RECORDED */
} lm_draw_id;

void lm_replay_set_scissor(lm_recorded_scissor scissor);
/* The part of `box` that `scissor` lets through. */
lm_recorded_scissor lm_scissor_within(lm_recorded_scissor scissor, const GLint box[4]);
void lm_replay_set_state(const lm_recorded_state *state);
/* The depth and stencil of a clear, within the scissor that is set. */
void lm_replay_clear_depth(const lm_recorded_clear *clear);

/* The 32 bits of a signed or unsigned whole number. */
static inline GLuint lm_whole_bits(double value)
{
    return fabs(value) <= UINT32_MAX ? (GLuint)(int64_t)value : 0;
}

/* `id` may be NULL. */
bool lm_replay_draw(lm_replay_objects *objects, const lm_recorded_draw *draw, const lm_draw_id *id, lm_error *err);

#endif
