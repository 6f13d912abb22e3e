#include "gl/target.h"

#include <math.h>

static bool same_shape(lm_target_shape a, lm_target_shape b)
{
    return a.width == b.width && a.height == b.height && a.color_format == b.color_format && a.samples == b.samples &&
           a.has_depth == b.has_depth && a.has_stencil == b.has_stencil && a.is_cube == b.is_cube &&
           a.has_mipmaps == b.has_mipmaps;
}

GLint lm_target_levels(lm_target_shape shape)
{
    return shape.has_mipmaps ? 1 + ilogb((double)(shape.width > shape.height ? shape.width : shape.height)) : 1;
}

static GLuint attach(lm_target_shape shape, GLenum attachment, GLenum format)
{
    const GLenum kind = shape.samples > 1 ? GL_TEXTURE_2D_MULTISAMPLE
                        : shape.is_cube   ? GL_TEXTURE_CUBE_MAP
                                          : GL_TEXTURE_2D;
    GLuint texture = 0;
    lm_gl.GenTextures(1, &texture);
    lm_gl.BindTexture(kind, texture);
    if (shape.samples > 1) {
        lm_gl.TexStorage2DMultisample(kind, shape.samples, format, (GLsizei)shape.width, (GLsizei)shape.height,
                                      GL_TRUE);
    } else {
        lm_gl.TexStorage2D(kind, lm_target_levels(shape), format, (GLsizei)shape.width, (GLsizei)shape.height);
        lm_texture_set_filter(kind, GL_NEAREST);
    }
    lm_gl.FramebufferTexture2D(GL_FRAMEBUFFER, attachment, shape.is_cube ? GL_TEXTURE_CUBE_MAP_POSITIVE_X : kind,
                               texture, 0);
    return texture;
}

void lm_target_release(lm_target *target)
{
    lm_gl.DeleteFramebuffers(1, &target->framebuffer);
    lm_gl.DeleteTextures(3, (GLuint[]){target->color, target->depth, target->packed_color});
    *target = (lm_target){0};
}

bool lm_target_bind(lm_target *target, lm_target_shape shape, lm_error *err)
{
    if (target->framebuffer && same_shape(target->shape, shape)) {
        lm_gl.BindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
        return true;
    }
    lm_target_release(target);
    lm_gl.GenFramebuffers(1, &target->framebuffer);
    lm_gl.BindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    if (shape.color_format)
        target->color = attach(shape, GL_COLOR_ATTACHMENT0, shape.color_format);
    if (shape.color_format == GL_RGBA8 && shape.samples > 1) {
        lm_gl.GenTextures(1, &target->packed_color);
        lm_gl.TextureView(target->packed_color, GL_TEXTURE_2D_MULTISAMPLE, target->color, GL_R32UI, 0, 1, 0, 1);
    }
    if (shape.has_stencil)
        target->depth = attach(shape, GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8);
    else if (shape.has_depth)
        target->depth = attach(shape, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24);
    if (!lm_gl_check(err))
        return false;
    if (lm_gl.CheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        return lm_fail_machine(err, NULL, "memory may be short: try a smaller --size, or --samples 1",
                               "OpenGL cannot draw to %zu×%zu pixels of %d samples", shape.width, shape.height,
                               shape.samples);
    target->shape = shape;
    return true;
}

void lm_target_choose_image(const lm_target *target, size_t face, GLint level)
{
    lm_gl.FramebufferTexture2D(GL_FRAMEBUFFER, target->color ? GL_COLOR_ATTACHMENT0 : GL_DEPTH_ATTACHMENT,
                               target->shape.is_cube ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + (GLenum)face : GL_TEXTURE_2D,
                               target->color ? target->color : target->depth, level);
}

void lm_target_set_filter(const lm_target *target, GLint smaller, GLint larger)
{
    lm_gl.TextureParameteri(target->color, GL_TEXTURE_MIN_FILTER, smaller);
    lm_gl.TextureParameteri(target->color, GL_TEXTURE_MAG_FILTER, larger);
}

void lm_target_copy(const lm_target *from, const long from_at[2], const lm_target *to, const long to_at[2],
                    size_t width, size_t height)
{
    const GLenum kind = from->shape.samples > 1 ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D;
    const GLuint pairs[][2] = {{from->color, to->color}, {from->depth, to->depth}};
    for (size_t i = 0; i < LM_COUNT(pairs); i++)
        if (pairs[i][0] && pairs[i][1])
            lm_gl.CopyImageSubData(pairs[i][0], kind, 0, (GLint)from_at[0], (GLint)from_at[1], 0, pairs[i][1], kind, 0,
                                   (GLint)to_at[0], (GLint)to_at[1], 0, (GLsizei)width, (GLsizei)height, 1);
}

void lm_target_read(size_t x, size_t y, size_t width, size_t height, GLenum format, GLenum type, void *pixels)
{
    lm_gl.PixelStorei(LM_PACK_INVERT, GL_TRUE);
    lm_gl.ReadPixels((GLint)x, (GLint)y, (GLsizei)width, (GLsizei)height, format, type, pixels);
}
