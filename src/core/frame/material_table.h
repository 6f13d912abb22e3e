/* material_table.h: the rows of material_table.def, for code that walks them. */
#ifndef LM_CORE_FRAME_MATERIAL_TABLE_H
#define LM_CORE_FRAME_MATERIAL_TABLE_H

#include "core/expr/property.h"
#include "core/frame/material.h"

/* The keys that lead to it from a glTF material; none if glTF lacks it. */
typedef const char *lm_gltf_path[4];

typedef enum {
    LM_TEXELS_DATA,
    LM_TEXELS_LIGHT, /* a colour, but linear unless it says otherwise */
    LM_TEXELS_COLOR, /* sRGB unless it says otherwise */
} lm_map_content;

/* In rising order. Shadows and ids need only the maps that change more than the shading. */
typedef enum { LM_CHANGES_SHADING, LM_CHANGES_ALPHA, LM_CHANGES_SHAPE } lm_map_effect;

typedef struct {
    const char *name;      /* its key */
    const char *slot_name; /* as in its defines */
    unsigned types;
    lm_map_content holds;
    lm_map_effect changes;
    bool has_no_uv;   /* the shader works out where to read it */
    bool is_physical; /* of three.js's materials, only MeshPhysicalMaterial has it */
    size_t lobe;      /* if not 0, the offset in lm_material_state of a number that must be above 0 for it to count */
    lm_gltf_path gltf;
} lm_map_row;
extern const lm_map_row lm_map_rows[LM_MAP_COUNT];

typedef struct {
    const char *name, *uniform;
    lm_property_kind kind; /* a number, a pair or a colour */
    size_t offset;         /* in lm_material_state */
    bool is_physical;
    bool is_angle; /* in degrees here, and in radians in three.js and glTF */
    lm_gltf_path gltf;
} lm_value_row;

enum {
#define LM_VALUE(field, ...) LM_VALUE_ROW_##field,
#include "core/frame/material_table.def"
    LM_VALUE_ROW_COUNT
};
extern const lm_value_row lm_value_rows[LM_VALUE_ROW_COUNT];

#endif
