/* post.h: a scene's post-processing. A pass is an object whose draws, its steps, come after all others. Each covers one
 * buffer with a shader that reads other buffers. */
#ifndef LM_CORE_FRAME_POST_H
#define LM_CORE_FRAME_POST_H

#include "core/frame/frame.h"
#include "core/frame/shader_output.h"

/* Buffers are known by number. Those from LM_POST_OWN on belong to single passes. */
enum {
    LM_POST_PICTURE, /* as the passes so far have left it */
    LM_POST_SPARE,   /* where a pass puts the next picture */
    LM_POST_CANVAS,  /* only drawn into */
    LM_POST_DEPTH,   /* the scene's; only read */
    LM_POST_OWN
};

typedef enum { LM_POST_HALVES, LM_POST_FLOATS, LM_POST_BYTES, LM_POST_SRGB_BYTES } lm_post_format;

typedef struct lm_post_buffer {
    lm_post_format format;
    lm_texture sampling; /* only its filters and wrapping count */
    double scale[2];     /* its size is the frame's times this, */
    size_t halvings;     /* and then halved so often, rounding up */
} lm_post_buffer;

typedef enum {
    LM_POST_READS,  /* a sampler */
    LM_POST_PIXELS, /* pairs of numbers that grow with the buffer's width and height */
    LM_POST_TEXELS, /* pairs that shrink with them */
    LM_POST_ASPECT, /* a number that follows their ratio */
    LM_POST_NEAR,   /* this and the rest are the camera's */
    LM_POST_FAR,
    LM_POST_PROJECTION,
    LM_POST_INVERSE_PROJECTION,
    LM_POST_WORLD,
    LM_POST_VIEW,
} lm_post_link_kind;

/* A uniform that the renderer sets from a buffer or the camera. */
typedef struct {
    const char *uniform;
    lm_post_link_kind kind;
    size_t buffer;
    double size[2]; /* of the buffer, for which the uniform's numbers were written */
} lm_post_link;

typedef struct lm_post_step {
    size_t target;
    bool clears;
    lm_rgba clear;
    LM_LIST(lm_post_link) links;
    bool finishes;     /* its includes tone map and encode, as they would on the canvas */
    bool multisampled; /* it is drawn with four samples, which rounds `uv` in another way */
    bool swaps;        /* afterwards, the spare buffer is the picture */
} lm_post_step;

/* Of half floats, smoothly filtered, and as large as the frame. */
lm_post_buffer lm_post_buffer_defaults(void);
void lm_post_buffer_size(const lm_post_buffer *buffer, size_t width, size_t height, size_t size[2]);

/* Whether its pass cannot be hidden, since the picture would not reach the canvas as it should. */
static inline bool lm_post_step_is_needed(const lm_post_step *step)
{
    return step && (step->target == LM_POST_CANVAS || step->finishes);
}

/* Whether a scene's frame has steps to draw. */
bool lm_frame_has_post(const lm_frame *frame);
/* Whether, as in an older release, materials are tone mapped even as they are drawn into a buffer. */
bool lm_post_tone_maps_early(const lm_frame *frame);
/* Whether the includes of the step with this index tone map and encode. */
bool lm_post_draw_finishes(const lm_frame *frame, size_t index);
/* What is still to be done to the light of a composer, by the draws from `first` on. The tone mapping is the
 * renderer's. */
lm_shader_output lm_post_pending(const lm_frame *frame, size_t first);

#endif
