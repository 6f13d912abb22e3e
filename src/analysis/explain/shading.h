/* shading.h: how the surface that a pixel shows came by its colour: textures, lights, tone mapping and fog. */
#ifndef LM_ANALYSIS_EXPLAIN_SHADING_H
#define LM_ANALYSIS_EXPLAIN_SHADING_H

#include "core/base/json.h"
#include "source/source.h"

/* The step that has the largest share in the pixel, or NULL if nothing was drawn there. */
const lm_trace_step *lm_shown_surface(const lm_frame *frame, const lm_trace *trace);

/* Adds the keys of the report's `shading` to `json`. `at` has a step of the trace, and its stage is not read. */
bool lm_shading_explain(lm_arena *arena, const lm_evaluated_shot *shot, const lm_trace *trace, lm_shader_sample at,
                        cJSON *json, lm_error *err);

#endif
