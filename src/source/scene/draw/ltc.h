/* ltc.h: the linearly transformed cosines that stand for GGX under an area light. The figures are the fit published
 * with Heitz, Dupuy, Hill and Neubelt, "Real-Time Polygonal-Light Shading with Linearly Transformed Cosines" (2016),
 * which three.js uses too. Roughness runs along a row, and the square root of 1 − cos(view angle) down the rows. */
#ifndef LM_SOURCE_SCENE_DRAW_LTC_H
#define LM_SOURCE_SCENE_DRAW_LTC_H

enum { LM_LTC_SIDE = 64 };

/* The four corners of the inverse matrix, whose middle is 1. */
extern const float lm_ltc_matrices[4 * LM_LTC_SIDE * LM_LTC_SIDE];
/* The lobe's magnitude, and the part of it that Fresnel's term adds. */
extern const float lm_ltc_weights[2 * LM_LTC_SIDE * LM_LTC_SIDE];

#endif
