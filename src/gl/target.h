/* target.h: framebuffers. Each is kept from frame to frame and made again only when its shape changes. */
#ifndef LM_GL_TARGET_H
#define LM_GL_TARGET_H

#include "gl/gl.h"

typedef struct {
    size_t width, height;
    GLenum color_format; /* 0 for none */
    int samples;
    bool has_depth, has_stencil, is_cube, has_mipmaps; /* a stencil needs a depth */
} lm_target_shape;

typedef struct {
    lm_target_shape shape;
    GLuint framebuffer, color, depth;
    GLuint packed_color; /* multisampled RGBA8, seen as R32UI */
} lm_target;

/* Binds it for drawing and reading. A cube starts at its first face. */
bool lm_target_bind(lm_target *target, lm_target_shape shape, lm_error *err);
void lm_target_release(lm_target *target);
GLint lm_target_levels(lm_target_shape shape);
/* Of the bound target, which has either colour or depth. */
void lm_target_choose_image(const lm_target *target, size_t face, GLint level);
/* How its colour is read. It starts as GL_NEAREST. */
void lm_target_set_filter(const lm_target *target, GLint smaller, GLint larger);
/* Copies colour, and depth if both have one, between targets of the same formats and samples. */
void lm_target_copy(const lm_target *from, const long from_at[2], const lm_target *to, const long to_at[2],
                    size_t width, size_t height);
/* The part of the bound target that has its bottom left at (x, y), top row first. */
void lm_target_read(size_t x, size_t y, size_t width, size_t height, GLenum format, GLenum type, void *pixels);

#endif
