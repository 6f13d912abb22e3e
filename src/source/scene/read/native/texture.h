/* texture.h: reading a texture: a path, {"file": ...} or a gradient. */
#ifndef LM_SOURCE_SCENE_READ_NATIVE_TEXTURE_H
#define LM_SOURCE_SCENE_READ_NATIVE_TEXTURE_H

#include "source/scene/read/native/reader.h"

/* Whether this is an object that names a picture. */
bool lm_is_texture(lm_cursor at);
/* `holds_color` makes sRGB the default. With a `base`, an object that names no picture changes a copy of that. */
const lm_texture *lm_read_texture(lm_reader *reader, lm_cursor at, bool holds_color, const lm_texture *base);
/* The same for one that lies all round: a panorama, a cube or "studio". */
const lm_texture *lm_read_surroundings(lm_reader *reader, lm_cursor at, const lm_texture *base);

#endif
