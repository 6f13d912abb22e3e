/* shader.h: reading the keys of a shader material. */
#ifndef LM_SOURCE_SCENE_READ_NATIVE_SHADER_H
#define LM_SOURCE_SCENE_READ_NATIVE_SHADER_H

#include "source/scene/read/native/reader.h"

/* Changes what the fields give. The shader's lists are made anew, so a copy of it keeps its own. With `changed`, only
 * uniforms that the shader names are set, and each of their entries is put in that map. */
bool lm_read_shader(lm_reader *reader, lm_fields *fields, lm_material *material, lm_map *changed);
/* A material's "uniforms" alone, with each member of a struct under its own name. */
bool lm_read_uniforms(lm_reader *reader, lm_cursor at, lm_uniforms *uniforms);

#endif
