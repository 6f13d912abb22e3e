/* same_frame.h: whether two pictures could be one frame from two rasterisers. That is a looser test than the gate's,
 * since the other may be any graphics card: edges, highlights and mipmaps may differ all over. */
#ifndef LM_CORE_MEASURE_SAME_FRAME_H
#define LM_CORE_MEASURE_SAME_FRAME_H

#include "core/measure/measure.h"

typedef struct {
    bool same;
    double within_2_levels; /* percent of pixels */
    double first_luma, second_luma;
} lm_frame_likeness;

/* Pictures of two sizes are never the same, and have no pixel within 2 levels. Alpha is not compared. */
lm_frame_likeness lm_measure_likeness(lm_image first, lm_image second);

/* Looser still, for a frame that is known to come from another driver, which filters textures, places samples and
 * rounds in its own ways. Those move light about within a few pixels, so only small squares are compared. */
bool lm_is_same_on_another_driver(lm_image first, lm_image second, const lm_frame_likeness *likeness);

#endif
