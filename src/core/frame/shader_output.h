/* shader_output.h: what a custom shader does to its light on the way out, as far as its text tells. */
#ifndef LM_CORE_FRAME_SHADER_OUTPUT_H
#define LM_CORE_FRAME_SHADER_OUTPUT_H

#include "core/base/text.h"
#include "core/frame/material.h"

typedef struct {
    bool tone_maps, encodes;
} lm_shader_output;

lm_shader_output lm_shader_output_of(const lm_shader *shader);

/* `glsl` may be NULL. */
void lm_glsl_add_without_comments(lm_text *out, const char *glsl);

#endif
