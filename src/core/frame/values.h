/* values.h: all that a Frame holds, as named values in JSON: what a golden keeps of it, and what edit.h can set. Data
 * that is too large to list is a hash. The frame must have been evaluated in full (core/shot/shot.h). */
#ifndef LM_CORE_FRAME_VALUES_H
#define LM_CORE_FRAME_VALUES_H

#include "core/base/map.h"
#include "core/frame/parts.h"
#include "core/frame/value_table.h"

typedef struct {
    lm_arena *arena;
    const lm_frame *frame;
    bool with_defaults; /* lists the values that are three.js's defaults too */
    lm_frame_parts parts;
    lm_map hashes; /* by what was hashed */
} lm_value_reader;

lm_value_reader lm_value_reader_new(lm_arena *arena, const lm_frame *frame, bool with_defaults);

/* Those of no object: "renderer.exposure", "camera.position", "scene.fog.near", "grade.hue". */
cJSON *lm_values_of_frame(lm_value_reader *reader);
/* "position", "intensity", "shadow.bias", or a pass's "strength"; but not its materials'. */
cJSON *lm_values_of_object(lm_value_reader *reader, size_t id);
/* "color", "map.colorSpace", "uniforms.time". */
cJSON *lm_values_of_material(lm_value_reader *reader, const lm_draw *draw);
/* What those start with among an object's: "material." or, for a later part, "material[1].". */
const char *lm_material_prefix(lm_arena *arena, size_t part);
/* The first draw of each of an object's parts. A pass has none. */
lm_draws lm_parts_of_object(lm_value_reader *reader, size_t id);

/* What a value is where it is not listed: three.js's default, or null. A material's has its prefix. */
cJSON *lm_value_default(lm_arena *arena, const char *name);

#endif
