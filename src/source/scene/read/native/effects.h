/* effects.h: the passes of "post" whose shaders are our own. Each reads its keys, and gives the pass its steps. */
#ifndef LM_SOURCE_SCENE_READ_NATIVE_EFFECTS_H
#define LM_SOURCE_SCENE_READ_NATIVE_EFFECTS_H

#include "source/scene/read/native/reader.h"

void lm_read_bloom(lm_reader *reader, lm_fields *fields, lm_node *pass);
void lm_read_mipmap_bloom(lm_reader *reader, lm_fields *fields, lm_node *pass);
void lm_read_vignette(lm_reader *reader, lm_fields *fields, lm_node *pass);
void lm_read_fxaa(lm_reader *reader, lm_fields *fields, lm_node *pass);
void lm_read_smaa(lm_reader *reader, lm_fields *fields, lm_node *pass);

#endif
