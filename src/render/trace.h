/* trace.h: what each draw did to one pixel. The frame's vertices are sent once to find the few draws that cover it, and
 * only those are replayed, through their own shaders and clipped to the pixel. */
#ifndef LM_RENDER_TRACE_H
#define LM_RENDER_TRACE_H

#include "render/render.h"

typedef enum { LM_TRACE_DRAWN, LM_TRACE_HIDDEN, LM_TRACE_DISCARDED } lm_trace_outcome;

typedef struct {
    uint8_t shown[4]; /* as the picture would have it, were this the last draw */
    lm_rgba light;    /* the composer's, before its tone mapping */
} lm_traced_pixel;

/* A draw, or one instance of it. A blended one that lies over the pixel several times has a step for each layer. */
typedef struct {
    size_t draw;
    size_t instance;  /* among the draw's visible ones; LM_NONE if it has none, or they cannot be told apart */
    size_t primitive; /* the point, line or triangle, where layers were told apart; otherwise LM_NONE */
    lm_trace_outcome outcome;
    /* The rest is for one that was drawn. */
    lm_rgba source;  /* as it left the shader; the mean over the samples that it won */
    double coverage; /* the share of the pixel's samples that it won */
    double layers;   /* how often it drew each of them; `source` is the last */
    lm_traced_pixel after;
} lm_trace_step;

typedef struct {
    lm_traced_pixel background;
    LM_LIST(lm_trace_step) steps; /* in the order drawn */
} lm_trace;

/* (x, y) is a pixel of the frame, from the top left. */
bool lm_render_trace(lm_renderer *renderer, const lm_frame *frame, size_t x, size_t y, lm_arena *arena, lm_trace *trace,
                     lm_error *err);

#endif
