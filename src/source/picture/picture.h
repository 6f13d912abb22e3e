/* picture.h: a screenshot or any other picture as a Source. It has one frame, with no draws. */
#ifndef LM_SOURCE_PICTURE_PICTURE_H
#define LM_SOURCE_PICTURE_PICTURE_H

#include "source/source.h"

/* Decodes the bytes of a file. `path` only names it. NULL, with a failure that has no place, if they are no picture. */
const lm_source *lm_picture_open(lm_arena *arena, const char *path, lm_bytes file, bool raw, double pixel_ratio,
                                 lm_error *err);

/* What every picture offers, for reading probes before any is open. It cannot be evaluated. */
extern const lm_source lm_any_picture;

#endif
