/* main_draws.h: drawing a frame's main draws, in order, into a target of our own that has the frame's size. */
#ifndef LM_SOURCE_REPLAY_INSPECT_MAIN_DRAWS_H
#define LM_SOURCE_REPLAY_INSPECT_MAIN_DRAWS_H

#include "source/replay/inspect/inspect.h"
#include "source/replay/play/draw.h"

typedef struct {
    lm_inspection of;
    lm_recorded_scissor window;      /* that all is held to */
    const lm_recorded_command *last; /* that was reached */
    /* The draw that was reached, with its edits. Change its state before drawing it. */
    lm_recorded_draw draw;
    lm_recorded_state state;
} lm_main_draws;

/* Binds the target, and clears its colour and, unless it `keeps_depth`, its depth and stencil. */
bool lm_main_draws_begin(lm_main_draws *work, lm_target *target, GLenum format, int samples, bool keeps_depth,
                         lm_error *err);
/* Within the window. */
void lm_main_draws_fill(const lm_main_draws *work, lm_rgba color);
/* Goes on to the frame's draw at `index`. False if it is a pass, or has been dropped. */
bool lm_main_draws_reach(lm_main_draws *work, size_t index);
/* `id` may be NULL. */
bool lm_main_draws_draw(lm_main_draws *work, const lm_draw_id *id, lm_error *err);

/* The mean of the samples at (x, y) of the framebuffer that is bound for reading. */
lm_rgba lm_main_read_mean(lm_player *player, GLint x, GLint y, GLenum format, lm_error *err);
/* What the picture shows of a colour that a main draw wrote. */
void lm_main_color_shown(const lm_frame *frame, bool is_light, lm_rgba color, uint8_t shown[4]);

#endif
