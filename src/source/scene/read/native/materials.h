/* materials.h: reading materials. */
#ifndef LM_SOURCE_SCENE_READ_NATIVE_MATERIALS_H
#define LM_SOURCE_SCENE_READ_NATIVE_MATERIALS_H

#include "source/scene/read/native/reader.h"

/* A scene's "materials". A name that is there already gets the new meaning. */
bool lm_read_named_materials(lm_reader *reader, lm_cursor at);

/* Gives a mesh, sprite, points or line its "material": a name, an object, a list of those or, if absent, the default.
 */
bool lm_read_node_materials(lm_reader *reader, lm_cursor at, lm_node *node);

/* Changes the values, maps and shader that the fields give. `changed_uniforms` is as for lm_read_shader. */
bool lm_read_material_fields(lm_reader *reader, lm_fields *fields, lm_material *material, lm_map *changed_uniforms);

#endif
