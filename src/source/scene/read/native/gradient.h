/* gradient.h: radial and linear gradients, with the texels that WebGL gets from a 2D canvas filled with one. */
#ifndef LM_SOURCE_SCENE_READ_NATIVE_GRADIENT_H
#define LM_SOURCE_SCENE_READ_NATIVE_GRADIENT_H

#include "source/scene/read/native/reader.h"

/* Takes its keys from the open fields of a texture. */
const lm_bitmap *lm_read_gradient(lm_reader *reader, lm_fields *fields);
/* Gradients get their texels last, so that none is painted for a scene that is refused. */
void lm_paint_gradients(lm_reader *reader);

#endif
