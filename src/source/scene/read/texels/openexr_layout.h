/* openexr_layout.h: what an OpenEXR file claims, checked before the library sees it. The library would allocate for
 * any size, fill missing channels with black, and take a chunk that is too short. */
#ifndef LM_SOURCE_SCENE_READ_TEXELS_OPENEXR_LAYOUT_H
#define LM_SOURCE_SCENE_READ_TEXELS_OPENEXR_LAYOUT_H

#include "core/base/bytes.h"
#include "core/base/error.h"

/* Of the file's first part. */
typedef struct {
    int32_t left, top;
    size_t width, height;
    bool is_luminance;
    bool is_float[4]; /* whether red, green, blue and alpha have 32 bits */
} lm_openexr_layout;

bool lm_openexr_check(lm_arena *scratch, lm_bytes file, lm_openexr_layout *layout, lm_error *err);

#endif
