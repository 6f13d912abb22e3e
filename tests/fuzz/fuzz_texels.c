/* A Radiance, OpenEXR or KTX2 file. */
#include "harness.h"
#include "source/scene/read/texels/texels.h"

void fuzz_one(lm_arena *arena, lm_bytes input)
{
    confine(false); /* these files name no others, and OpenEXR's library is given its copy by a path in /proc */
    lm_bitmap bitmap;
    lm_error err = {0};
    if (!lm_texels_decode(arena, input, &bitmap, &err)) {
        REQUIRE(err.status == LM_BAD_INPUT && err.hint[0]);
        return;
    }
    for (const lm_bitmap *level = &bitmap; level && level->floats; level = level->smaller)
        for (size_t i = 0; i < 4 * level->width * level->height; i++)
            REQUIRE(isfinite(level->floats[i]));
}
