/* texels.h: experiments on one texture, which several draws may share. */
#ifndef LM_ANALYSIS_DIAGNOSE_TEXELS_H
#define LM_ANALYSIS_DIAGNOSE_TEXELS_H

#include "analysis/diagnose/cure.h"

typedef struct {
    const lm_texture *texture;
    lm_suspects users;
    size_t area; /* of their boxes on the picture */
} lm_texture_use;
typedef LM_LIST(lm_texture_use) lm_texture_uses;

typedef bool lm_texture_test(const lm_draw *draw, const lm_texture *texture);
typedef bool lm_bitmap_test(const lm_bitmap *bitmap);
/* The bitmaps of bytes in one slot that pass both tests, the largest on the picture first. Each is tested once. */
lm_texture_uses lm_texture_uses_find(const lm_diagnosis *diagnosis, lm_warning_code code, lm_map_slot slot,
                                     lm_texture_test *fits, lm_bitmap_test *holds);

/* A copy of the frame in which those draws have this bitmap and colour space. GL keeps the bitmap, and knows it by the
 * original and the code, so a diagnosis must always make the same of the same. */
lm_frame lm_cure_with_texels(const lm_diagnosis *diagnosis, lm_warning_code code, const lm_texture_use *use,
                             lm_map_slot slot, const lm_bitmap *bitmap, bool srgb);

#endif
