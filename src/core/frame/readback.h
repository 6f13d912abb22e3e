/* readback.h: what can be read from drawing a frame, besides its picture. */
#ifndef LM_CORE_FRAME_READBACK_H
#define LM_CORE_FRAME_READBACK_H

#include "core/color/color.h"
#include "core/image/image.h"

/* Which part of a frame to draw again. */
typedef struct {
    size_t left, top; /* of the image on the frame's picture, of which it may be a part */
    bool keeps_depth; /* starts from the depths that the last redraw left, which had the same size */
    bool is_preview;  /* it may leave out post-processing, and have any size and background */
    bool marks_nan;   /* a preview is white where a colour is NaN before tone mapping, and black elsewhere */
} lm_redraw;

/* That image, from RGBA floats. */
static inline void lm_mark_nan(const float *colors, lm_image image)
{
    for (size_t i = 0; i < 4 * image.width * image.height; i += 4)
        image.pixels[i] = image.pixels[i + 1] = image.pixels[i + 2] =
            isnan(colors[i]) || isnan(colors[i + 1]) || isnan(colors[i + 2]) ? 255 : 0;
}

/* Who made a pixel. */
typedef struct {
    uint32_t draw;     /* its index in the frame plus 1, or 0 for the background */
    uint32_t instance; /* among the draw's visible instances */
} lm_pixel_id;

/* One sample a pixel, top row first. */
typedef struct {
    size_t width, height;
    lm_pixel_id *ids;
    float *depths; /* 0 at the near plane to 1 at the far one, of the draws that write depth */
} lm_id_image;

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

#endif
