/* recording.h: a .frame file as plain data, with every reference resolved and every number checked, so that GL can be
 * given any of it. docs/frame-format.md has the format. */
#ifndef LM_SOURCE_REPLAY_RECORDING_H
#define LM_SOURCE_REPLAY_RECORDING_H

#include "core/base/bytes.h"
#include "core/base/fingerprint.h"
#include "core/frame/frame.h"
#include "source/replay/formats.h"

enum { LM_MOST_DRAW_BUFFERS = 8, LM_MOST_ATTRIBUTES = 16, LM_MOST_TEXTURE_UNITS = 32, LM_MOST_BLOCKS = 24 };

/* A list that was read whole. */
#define LM_TABLE(type)     \
    struct {               \
        const type *items; \
        size_t count;      \
    }

typedef LM_TABLE(double) lm_recorded_value;

typedef struct {
    GLenum target;
    const lm_texel_format *format;
    GLsizei width, height, depth, levels, samples; /* a cube's depth is 6 */
} lm_recorded_texture;

/* One level of one face or slice. */
typedef struct {
    const lm_recorded_texture *texture; /* NULL for none */
    GLint level, layer;
} lm_recorded_image;

typedef struct {
    GLenum min, mag, wrap[3], compare; /* `compare` is 0 for none */
    float lod[2], anisotropy;
    GLint levels[2], swizzle[4];
} lm_recorded_sampler;

typedef struct {
    const char *name; /* without the "[0]" of an array */
    const lm_uniform_type *type;
    GLsizei size;
} lm_recorded_uniform;

typedef struct {
    const char *name;
    GLuint location;
} lm_recorded_attribute_name;

typedef struct {
    lm_cursor at;
    lm_shader shader;
    LM_TABLE(lm_recorded_attribute_name) attributes;
    LM_TABLE(lm_recorded_uniform) uniforms;
} lm_recorded_program;

typedef struct {
    lm_recorded_image color[LM_MOST_DRAW_BUFFERS], depth, stencil;
    size_t color_count;
} lm_recorded_target;

typedef struct {
    GLuint location, divisor;
    const lm_bytes *blob; /* NULL for a constant */
    GLenum type;
    GLint size;
    bool normalized, integer;
    size_t offset, stride, bytes; /* `stride` is never 0; `bytes` is one item's */
    double value[4];
} lm_recorded_attribute;

typedef struct {
    LM_TABLE(lm_recorded_attribute) attributes;
    const lm_bytes *index;
} lm_recorded_vertices;

typedef struct {
    bool on;
    GLint box[4];
} lm_recorded_scissor;

typedef struct {
    GLenum function, fail, depth_fail, pass;
    GLuint reference, mask, write_mask;
} lm_recorded_stencil;

/* The mask and blending of a draw buffer that does not have the state's. */
typedef struct {
    bool is_given, color_mask[4];
    GLenum blend[6];
} lm_recorded_output;

/* An enumeration of 0 turns its feature off. */
typedef struct {
    GLint viewport[4];
    lm_recorded_scissor scissor;
    bool color_mask[4], depth_mask;
    GLenum blend[6], depth, cull, front_face;
    double blend_color[4], depth_range[2], polygon_offset[2], sample_coverage[2], line_width;
    lm_recorded_stencil stencil[2];
    bool has_polygon_offset, has_sample_coverage, alpha_to_coverage, depth_clamp, zero_to_one_depth;
    unsigned clip_distances;
    LM_TABLE(lm_recorded_output) outputs; /* by draw buffer */
} lm_recorded_state;

typedef struct {
    const char *name;
    lm_recorded_value value; /* one number, or a colour */
    const char *uniform;     /* NULL if none carries it */
} lm_recorded_property;

typedef struct {
    const char *name;
    lm_material_type type;
    bool is_stock; /* its shaders are three.js's own, as they come */
    LM_TABLE(lm_recorded_property) properties;
} lm_recorded_material;

typedef struct {
    const lm_object *object;
    lm_light_type type;
    lm_mat4 world;
    lm_light_state state;
    bool casts_shadow, is_area;
    double scale;
    const char *uniform, *ground_uniform; /* NULL where none was found */
} lm_recorded_light;

typedef struct {
    lm_view view;
    lm_tone_mapping tone_mapping;
    double exposure;
    LM_TABLE(lm_recorded_light) lights;
    const lm_object *camera, *shadow_of; /* each may be NULL */
} lm_recorded_view;

typedef struct {
    bool hidden, casts_shadow;
    double render_order;
    LM_TABLE(double *) matrices;          /* by moment, the last for all later ones; NULL where it is not known */
    LM_TABLE(lm_recorded_value *) culled; /* by moment: its points that were in view while it was culled; or NULL */
} lm_recorded_object;

typedef struct {
    GLuint unit;
    const lm_recorded_texture *texture;
    const lm_recorded_sampler *sampler;
    const lm_texture *stand_in; /* an edit's texels, in place of the texture's; or NULL */
} lm_recorded_binding;

typedef struct {
    const char *name;
    const lm_bytes *blob;
    size_t offset, size;
} lm_recorded_block;

typedef struct {
    size_t first, count, instances;
} lm_recorded_range;

typedef struct {
    const lm_recorded_state *state;
    const lm_recorded_program *program;
    const lm_recorded_vertices *vertices;
    GLenum mode, index_type; /* the second is 0 with no indices */
    LM_TABLE(lm_recorded_range) ranges;
    const lm_recorded_value *uniforms; /* one for each of the program's */
    LM_TABLE(lm_recorded_binding) textures;
    LM_TABLE(lm_recorded_block) blocks;
    /* Each of these may be NULL. */
    const lm_object *object;
    const lm_recorded_material *material;
    const lm_recorded_view *view;
    const double *world, *bounds;
    const char *pass;
    bool skips_tone_mapping; /* set only while it is inspected */
} lm_recorded_draw;

typedef struct {
    lm_recorded_image image;
    GLint box[5];
    GLenum format, type; /* 0 when compressed */
    const lm_bytes *blob;
} lm_recorded_upload;

typedef struct {
    lm_recorded_scissor scissor;
    bool has_color[LM_MOST_DRAW_BUFFERS], color_mask[4], has_depth, has_stencil;
    double colors[LM_MOST_DRAW_BUFFERS][4], depth;
    GLuint stencil[2];
} lm_recorded_clear;

typedef struct {
    const lm_recorded_target *from;
    GLint source[4], destination[4];
    GLbitfield mask;
    GLenum filter;
    lm_recorded_scissor scissor;
    bool raw;
} lm_recorded_blit;

typedef struct {
    const lm_recorded_texture *texture;
    GLint levels[2];
} lm_recorded_mipmap;

typedef enum { LM_OP_UPLOAD, LM_OP_CLEAR, LM_OP_DRAW, LM_OP_BLIT, LM_OP_MIPMAP } lm_recorded_op;

typedef struct {
    lm_cursor at;
    lm_recorded_op op;
    const lm_recorded_target *target; /* that a clear, a draw or a blit writes */
    union {
        lm_recorded_upload upload;
        const lm_recorded_clear *clear;
        lm_recorded_draw draw;
        lm_recorded_blit blit;
        lm_recorded_mipmap mipmap;
    };
} lm_recorded_command;

typedef struct {
    lm_cursor at;
    double time;
    size_t start, end;
    const lm_recorded_texture *canvas;
    lm_backing page;
    lm_bytes picture;
} lm_recorded_moment;

typedef struct {
    const char *path;
    lm_fingerprint fingerprint; /* of the file */
    lm_viewport size;
    bool mediump;
    lm_strings unsupported;
    LM_TABLE(lm_bytes) blobs;
    LM_TABLE(lm_recorded_value) values;
    LM_TABLE(lm_recorded_texture) textures;
    LM_TABLE(lm_recorded_sampler) samplers;
    LM_TABLE(lm_recorded_program) programs;
    LM_TABLE(lm_recorded_target) targets;
    LM_TABLE(lm_recorded_state) states;
    LM_TABLE(lm_recorded_vertices) vertex_arrays;
    LM_TABLE(lm_recorded_command) commands;
    LM_TABLE(lm_recorded_moment) moments; /* at least one */
    lm_objects objects;                   /* likewise */
    const lm_recorded_object *details;    /* by object */
    const char *engine;                   /* "three.js r185"; NULL if it is not known */
    LM_TABLE(lm_recorded_material) materials;
    LM_TABLE(lm_recorded_view) views;
} lm_recording;

/* Its first image. Every target has one. */
static inline lm_recorded_image lm_target_image(const lm_recorded_target *target)
{
    for (size_t i = 0; i < target->color_count; i++)
        if (target->color[i].texture)
            return target->color[i];
    return target->depth.texture ? target->depth : target->stencil;
}

static inline GLsizei lm_level_side(GLsizei side, GLint level)
{
    return side >> level ? side >> level : 1;
}

/* Its faces or slices at a level. */
static inline GLsizei lm_level_layers(const lm_recorded_texture *texture, GLint level)
{
    return texture->target == GL_TEXTURE_3D ? lm_level_side(texture->depth, level) : texture->depth;
}

#endif
