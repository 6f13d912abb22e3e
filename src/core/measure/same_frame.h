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

#endif
