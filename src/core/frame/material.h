/* material.h: what a draw is shaded with: its material, textures and shader, in three.js's words. */
#ifndef LM_CORE_FRAME_MATERIAL_H
#define LM_CORE_FRAME_MATERIAL_H

#include "core/base/cursor.h"
#include "core/color/blend.h"
#include "core/expr/value.h"
#include "core/frame/geometry.h"
#include "core/image/image.h"

typedef enum { LM_WRAP_CLAMP, LM_WRAP_REPEAT, LM_WRAP_MIRROR } lm_wrap;
typedef enum {
    LM_FILTER_NEAREST,
    LM_FILTER_LINEAR,
    LM_FILTER_NEAREST_MIPMAP_NEAREST,
    LM_FILTER_NEAREST_MIPMAP_LINEAR,
    LM_FILTER_LINEAR_MIPMAP_NEAREST,
    LM_FILTER_LINEAR_MIPMAP_LINEAR,
} lm_filter;

/* How a direction finds its texel. */
typedef enum {
    LM_MAPPING_UV, /* it does not: the texture lies on a surface */
    LM_MAPPING_EQUIRECTANGULAR,
    LM_MAPPING_CUBE,        /* its bitmap has the faces +x, -x, +y, -y, +z and -z, each below the last */
    LM_MAPPING_PREFILTERED, /* its bitmap is the atlas that three.js's PMREMGenerator makes */
} lm_mapping;

/* Only a shader material can read any but the first. The bitmap has each layer below the last. */
typedef enum { LM_LAYOUT_FLAT, LM_LAYOUT_VOLUME, LM_LAYOUT_ARRAY } lm_texture_layout;
/* Whole numbers are kept as floats too. */
typedef enum { LM_FRACTIONS, LM_SIGNED_INTEGERS, LM_UNSIGNED_INTEGERS } lm_texel_values;

/* Where a texture lies on its surface. */
typedef struct {
    double offset[2], repeat[2], center[2];
    double rotation; /* degrees */
} lm_texture_state;

typedef struct {
    const lm_bitmap *bitmap; /* NULL for a recording's, unless it was uploaded whole as RGBA bytes */
    uint32_t hash;           /* of a recording's; otherwise 0 */
    uint32_t stand_in;       /* not 0 for an experiment's short-lived bitmap, which GL's copy is then known by */
    bool srgb;               /* decoded before filtering */
    bool decoded_late;       /* sRGB, but decoded after filtering */
    bool flip_y;             /* the bitmap's top row is at v = 1 */
    bool premultiply_alpha;
    bool red_green; /* stored with two channels, so as a normal map its z is implied */
    lm_mapping mapping;
    bool refracts;    /* as an unblurred environment map, where another reflects */
    bool is_mirrored; /* a cube of pictures, which three.js reads with x negated */
    lm_texture_layout layout;
    size_t layers; /* unless it is flat */
    lm_texel_values texel_values;
    lm_wrap wrap_s, wrap_t, wrap_r;
    lm_filter min_filter, mag_filter;
    double anisotropy;
    bool always_anisotropic; /* whatever its filters */
    bool rounds_down;        /* when it is premultiplied: Chromium does so for an array, but not for an image */
    size_t channel;          /* 0 reads `uv`, 1 `uv1`, up to 3 */
    lm_texture_state state;  /* as written: a material has the transform in use */
    const double *matrix;    /* the app's own, 3×3 by columns, which `state` then does not give; or NULL */
} lm_texture;

/* Whether a built-in material can read it. */
static inline bool lm_texture_is_picture(const lm_texture *texture)
{
    return texture->layout == LM_LAYOUT_FLAT && texture->texel_values == LM_FRACTIONS;
}

/* three.js asks for anisotropy only along with these filters. */
static inline bool lm_texture_filters_smoothly(const lm_texture *texture)
{
    return texture->mag_filter != LM_FILTER_NEAREST && (texture->min_filter == LM_FILTER_NEAREST_MIPMAP_LINEAR ||
                                                        texture->min_filter == LM_FILTER_LINEAR_MIPMAP_LINEAR);
}
typedef LM_LIST(const lm_texture *) lm_texture_list;

typedef enum {
#define LM_MAP(slot, ...) LM_MAP_##slot,
#include "core/frame/material_table.def"
    LM_MAP_COUNT
} lm_map_slot;

typedef enum {
    LM_MATERIAL_BASIC,
    LM_MATERIAL_LAMBERT,
    LM_MATERIAL_PHONG,
    LM_MATERIAL_STANDARD,
    LM_MATERIAL_TOON,
    LM_MATERIAL_MATCAP,
    LM_MATERIAL_NORMAL,
    LM_MATERIAL_SHADOW, /* shows only the shadows that fall on it */
    LM_MATERIAL_SPRITE,
    LM_MATERIAL_POINTS,
    LM_MATERIAL_LINE,
    LM_MATERIAL_DEPTH,
    LM_MATERIAL_SHADER
} lm_material_type;

/* Sets of types. */
#define LM_TYPE(name) (1U << LM_MATERIAL_##name)
enum {
    LM_TYPES_LIT = LM_TYPE(LAMBERT) | LM_TYPE(PHONG) | LM_TYPE(STANDARD) | LM_TYPE(TOON),
    LM_TYPES_SHADED = LM_TYPES_LIT | LM_TYPE(MATCAP) | LM_TYPE(NORMAL), /* these read normals */
    LM_TYPES_MASKED =
        LM_TYPES_LIT | LM_TYPE(BASIC) | LM_TYPE(MATCAP) | LM_TYPE(SPRITE) | LM_TYPE(POINTS) | LM_TYPE(DEPTH),
    LM_TYPES_DISPLACED = LM_TYPES_SHADED | LM_TYPE(DEPTH),
    LM_TYPES_MAPPED = LM_TYPES_MASKED | LM_TYPE(LINE),
    LM_TYPES_MIRRORING = LM_TYPE(BASIC) | LM_TYPE(LAMBERT) | LM_TYPE(PHONG), /* these show an `envMap` unblurred */
    LM_TYPES_REFLECTING = LM_TYPES_MIRRORING | LM_TYPE(STANDARD),
    LM_TYPES_HASHED = LM_TYPES_LIT | LM_TYPE(BASIC) | LM_TYPE(MATCAP) | LM_TYPE(LINE) |
                      LM_TYPE(DEPTH), /* `alphaHash` works on these */
};

/* These two are in three.js's numbering. */
typedef enum { LM_SIDE_FRONT, LM_SIDE_BACK, LM_SIDE_DOUBLE } lm_side;
typedef enum {
    LM_DEPTH_NEVER,
    LM_DEPTH_ALWAYS,
    LM_DEPTH_LESS,
    LM_DEPTH_LESS_EQUAL,
    LM_DEPTH_EQUAL,
    LM_DEPTH_GREATER_EQUAL,
    LM_DEPTH_GREATER,
    LM_DEPTH_NOT_EQUAL
} lm_depth_func;

/* How a mirrored environment meets the surface's own colour, in three.js's numbering. */
typedef enum { LM_COMBINE_MULTIPLY, LM_COMBINE_MIX, LM_COMBINE_ADD } lm_combine;

typedef enum {
    LM_STENCIL_KEEP,
    LM_STENCIL_ZERO,
    LM_STENCIL_REPLACE,
    LM_STENCIL_INCREMENT,
    LM_STENCIL_DECREMENT,
    LM_STENCIL_INCREMENT_WRAP,
    LM_STENCIL_DECREMENT_WRAP,
    LM_STENCIL_INVERT
} lm_stencil_op;

typedef struct {
    bool is_on; /* three.js's `stencilWrite`, which turns the test on too */
    lm_depth_func func;
    double reference, func_mask, write_mask;
    lm_stencil_op fail, depth_fail, pass;
} lm_stencil;

/* Each is a unit normal and a constant, in the world. It cuts away the points where normal · point + constant < 0. */
typedef struct {
    const double *numbers;
    size_t count;
} lm_planes;

/* Normal and depth materials show numbers, which are not tone mapped, encoded or fogged. */
static inline bool lm_material_shows_data(lm_material_type type)
{
    return type == LM_MATERIAL_NORMAL || type == LM_MATERIAL_DEPTH;
}

#define LM_FIELD_NUMBER(name) double name
#define LM_FIELD_PAIR(name) double name[2]
#define LM_FIELD_COLOR(name) lm_rgb name
typedef struct {
    lm_rgb color;
    double opacity, alpha_test;
    bool visible, transparent, premultiplied_alpha, alpha_to_coverage, alpha_hash;
    bool vertex_colors, tone_mapped, fog, dithering, wireframe;
    lm_blending blending;
    lm_blend custom_blend; /* for LM_BLEND_CUSTOM; an alpha field of -1 follows the colour's */
    lm_side side;
    bool force_single_pass;
    bool depth_test, depth_write, color_write;
    lm_depth_func depth_func;
    bool polygon_offset;
    double polygon_offset_factor, polygon_offset_units;
    int shadow_side; /* the lm_side that casts shadows, or -1 for the opposite of `side` */
    lm_stencil stencil;
    lm_planes clipping_planes;
    bool clip_intersection; /* cuts only what all its planes would */
    bool clip_shadows;
    bool ignores_clipping; /* its shader has no code for it, so even the renderer's planes do nothing */
    lm_combine combine;
    lm_vec3 env_map_rotation; /* degrees */
    int depth_packing;        /* of a depth material: 0 for grey, then RGBA, RGB and RG */
    /* What the browser read for attributes that the geometry lacks. Each is one item of four numbers. */
    struct {
        const lm_attribute *items;
        size_t count;
    } missing_attributes;
    /* Lit meshes. */
    bool flat_shading, object_space_normals;
#define LM_VALUE(field, key, kind, ...) LM_FIELD_##kind(field);
#include "core/frame/material_table.def"
    /* Points and sprites. */
    double size;
    double rotation; /* degrees */
    bool size_attenuation;
} lm_material_state;

/* three.js's. */
lm_material_state lm_material_defaults(lm_material_type type);
/* three.js draws the opaque objects (0), then those that transmit (1), then the transparent ones (2). */
static inline int lm_material_layer(const lm_material_state *state)
{
    return state->transmission > 0 ? 1 : state->transparent ? 2 : 0;
}

/* GLSL as the user wrote it, with where it came from so that a compiler's error can name their line. */
typedef struct {
    const char *text;  /* NULL for the default vertex shader */
    const char *place; /* the .glsl file, or the JSON place of the string */
    bool is_file;
    bool is_own;      /* ours, so it may include the renderer's own chunks */
    bool is_imported; /* from a three.js file, so it may use the names of an older release */
} lm_glsl;

typedef struct {
    const char *name, *value;
} lm_define;

typedef struct {
    lm_glsl vertex, fragment;
    LM_LIST(lm_define) defines;
    bool glsl3; /* declares its own output, as with glslVersion: GLSL3 */
    bool raw;   /* RawShaderMaterial: nothing is declared for it */
} lm_shader;

/* A shader's named value, or its textures. Members and items have names of their own, as in GL: "lights[0].color". */
typedef struct {
    const char *name;
    lm_cursor at;   /* where it was written, if in a file */
    lm_value value; /* null for textures */
    lm_texture_list textures;
    /* The value flattened for GL, with colours linear and booleans 0 or 1. */
    const double *numbers;
    size_t number_count;
    const double *as_colors; /* three for each number, if the file may have meant them as hex colours; or NULL */
    size_t color_count;
    bool is_derived; /* three.js works it out from what else the Frame has: a matrix, a light, a material's colour */
} lm_frame_uniform;

typedef struct {
    const char *name; /* may be NULL */
    lm_material_type type;
    size_t order; /* of creation: opaque draws are sorted by it */
    lm_material_state state;
    const lm_texture *const *maps;          /* by slot; NULL where there is none */
    double map_transforms[LM_MAP_COUNT][9]; /* 3×3 by columns, from a vertex's uv to the map's */
    const lm_shader *shader;                /* with no text for a built-in type. Its address identifies the material. */
    uint32_t shader_hash, blocks_hash;      /* of a recording's program and its uniform blocks; otherwise 0 */
    bool has_environment;                   /* an environment map or a light probe lights it */
    struct {
        const lm_frame_uniform *items;
        size_t count;
    } uniforms;
} lm_frame_material;

#endif
