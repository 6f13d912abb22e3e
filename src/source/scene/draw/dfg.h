/* dfg.h: how much light a GGX surface reflects in one bounce: f0 times the first number of a pair, plus f90 times the
 * second. Rows are the cosine of the angle to the normal and columns the roughness, each at texel centres.
 * The figures are those of three.js r185, to four places: its sampling error is part of its pixels. */
#ifndef LM_SOURCE_SCENE_DRAW_DFG_H
#define LM_SOURCE_SCENE_DRAW_DFG_H

enum { LM_DFG_SIDE = 16 };
extern const float lm_dfg_table[LM_DFG_SIDE][2 * LM_DFG_SIDE];

#endif
