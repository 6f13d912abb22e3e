/* prefilter.h: blurring surroundings for each roughness, into the atlas that three.js's PMREMGenerator makes. Each
 * level is six faces, three by two, with a border of one texel. The levels halve down to 16 texels, each above the
 * last, and six rougher ones of that size stand to the right of the smallest. */
#ifndef LM_SOURCE_SCENE_DRAW_PREFILTER_H
#define LM_SOURCE_SCENE_DRAW_PREFILTER_H

#include "source/scene/draw/pass.h"

/* From a panorama or a cube. The result is kept between runs, by the texture's content. */
bool lm_prefilter(const lm_pass *pass, const lm_texture *texture, lm_target *atlas, lm_error *err);
/* Tells the program the size of an atlas whose sharpest faces have this side, and which has this height. */
void lm_atlas_describe(const lm_program *program, size_t side, size_t height);

#endif
