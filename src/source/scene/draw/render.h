/* render.h: Frames into pixels. The only module that touches GL, which it loads on first use.
 * A renderer belongs to the thread that opened it. It makes each program and buffer once, for all its frames. */
#ifndef LM_SOURCE_SCENE_DRAW_RENDER_H
#define LM_SOURCE_SCENE_DRAW_RENDER_H

#include "core/frame/frame.h"
#include "core/frame/readback.h"
#include "gl/backend.h"

typedef struct lm_renderer lm_renderer;

/* How many threads rasterise, unless LP_NUM_THREADS says. Only the first call before GL is opened counts. */
void lm_render_set_threads(size_t threads);

/* Closed when the arena is released. NULL, with status 3, when there is no GL. It finds buffers and textures by
 * address, so a scene that was drawn must live as long. */
lm_renderer *lm_renderer_open(lm_arena *arena, lm_gl_backend backend, lm_error *err);

typedef struct {
    const char *backend; /* "osmesa" or "egl" */
    const char *mesa;    /* "22.3.6" */
    const char *driver;  /* "llvmpipe (LLVM 15.0.6, 256 bits)" */
} lm_gl_info;
lm_gl_info lm_renderer_info(const lm_renderer *renderer);

/* Draws into `image`, which has the frame's size. `warnings` hears of what could not be drawn. */
bool lm_render_image(lm_renderer *renderer, const lm_frame *frame, lm_image image, lm_warnings *warnings,
                     lm_error *err);

/* A further look at the frame that lm_render_image drew last, or at a changed copy of it. It takes that frame's shadow
 * maps and programs, so it compiles nothing. */
bool lm_render_again(lm_renderer *renderer, const lm_frame *frame, lm_redraw redraw, lm_image image, lm_error *err);

/* Compiles what a frame needs, from its last draw to its first, and draws next to nothing. */
bool lm_render_precompile(lm_renderer *renderer, const lm_frame *frame, lm_error *err);
/* Has `listener` called if the next picture's first draw is so slow that Mesa's shader cache must lack it. */
void lm_renderer_on_cold_cache(lm_renderer *renderer, void (*listener)(void *context), void *context);

/* Runs the draws through their own shaders, `discard` included. Only draws that write depth occlude, so any other
 * shows only if `marked` (by draw; may be NULL) asks for it, and then only where it is not fully transparent. */
bool lm_render_ids(lm_renderer *renderer, const lm_frame *frame, const bool *marked, lm_arena *arena, lm_id_image *ids,
                   lm_error *err);

/* Whether llvmpipe ends the loops of this draw's fragment shader early, at any pixel. False on failure. */
bool lm_render_cuts_loops(lm_renderer *renderer, const lm_frame *frame, const lm_draw *draw, lm_error *err);

#endif
