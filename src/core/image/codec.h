/* codec.h: pictures to and from the bytes of a file. The format (PNG, JPEG or WebP) is told from the content.
 * Failures have no place: the caller knows which file it was. */
#ifndef LM_CORE_IMAGE_CODEC_H
#define LM_CORE_IMAGE_CODEC_H

#include "core/base/bytes.h"
#include "core/base/error.h"
#include "core/base/warning.h"
#include "core/image/image.h"

/* Whether the bytes start as one of the three formats does. */
bool lm_image_recognises(lm_bytes file);

/* As a person sees it: converted from its colour profile unless `raw`, and composited over black. */
bool lm_image_decode(lm_arena *arena, lm_bytes file, bool raw, lm_image *image, lm_warnings *warnings, lm_error *err);

/* As WebGL receives it from three.js: the stored values in 8 bits, upright, with gamma and profiles ignored. */
bool lm_bitmap_decode(lm_arena *arena, lm_bytes file, lm_bitmap *bitmap, lm_error *err);

/* 8-bit RGB with no colour chunks. The same picture gives the same bytes. */
lm_bytes lm_image_encode_png(lm_arena *arena, lm_image image);
/* For a file that is committed: slower and smaller, and with alpha if the picture has it. It decodes to `image`. */
lm_bytes lm_image_encode_compact_png(lm_arena *arena, lm_image image);

#endif
