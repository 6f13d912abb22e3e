/* sample.h: a colour inside a scene's shader, from tracing a frame that is changed to output it. */
#ifndef LM_SOURCE_SCENE_SAMPLE_H
#define LM_SOURCE_SCENE_SAMPLE_H

#include "source/source.h"

/* As lm_source_sample. */
bool lm_scene_sample(const lm_source *source, const lm_frame *frame, lm_shader_sample sample, lm_rgb *color,
                     lm_error *err);

#endif
