/* material.h: a material as its file has it, with three.js's defaults. Any of its values may be an expression. */
#ifndef LM_SOURCE_SCENE_MODEL_MATERIAL_H
#define LM_SOURCE_SCENE_MODEL_MATERIAL_H

#include "core/expr/property.h"
#include "core/frame/material.h"

/* A value, or textures. A struct's members and the items of an array of structs are uniforms of their own, named as
 * GL names them: "lights[0].color". */
typedef struct {
    const char *name;
    const lm_expr
        *value; /* a number, boolean, vector, colour (string), or a list of them; a matrix is a list by columns */
    lm_texture_list textures;
    /* toJSON writes a colour inside a list or a struct as a bare number. If the value's numbers could be such, this
     * has three for each. */
    const double *as_colors;
    size_t color_count;
} lm_uniform;
typedef LM_LIST(lm_uniform) lm_uniforms;

typedef struct {
    const char *name; /* may be NULL */
    lm_material_type type;
    size_t order; /* of creation: opaque draws are sorted by it */
    lm_material_state state;
    lm_bindings bindings;
    bool per_copy; /* its expressions read the index or parameters of the copy being drawn */
    const lm_texture *maps[LM_MAP_COUNT];
    lm_shader shader;
    lm_uniforms uniforms;
} lm_material;

/* three.js's defaults for an image: clamped, trilinear, flipped, and not sRGB. */
lm_texture *lm_texture_new(lm_arena *arena, const lm_bitmap *bitmap);

#endif
