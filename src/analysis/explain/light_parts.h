/* light_parts.h: what each light, and each other source, adds to a surface at one pixel. They are found by turning them
 * off in a copy of the frame. Colours are linear. */
#ifndef LM_ANALYSIS_EXPLAIN_LIGHT_PARTS_H
#define LM_ANALYSIS_EXPLAIN_LIGHT_PARTS_H

#include "source/source.h"

typedef struct {
    const char *kind; /* as in the report: a type of light, "emission", "environment" */
    const char *name; /* a light's label; otherwise NULL */
    lm_rgb light;
    bool has_shadow; /* the light casts one, and the surface receives it */
    lm_rgb unshadowed;
} lm_light_part;
typedef LM_LIST(lm_light_part) lm_light_parts;

/* `total` is the surface's light in this frame. What no experiment could turn off is the last part. */
bool lm_light_parts_find(lm_arena *arena, const lm_source *source, const lm_frame *frame, lm_shader_sample at,
                         lm_rgb total, lm_light_parts *parts, lm_error *err);

/* Whether two amounts of light are the same, but for the rounding of half floats in a total of this size. */
bool lm_same_light(lm_rgb a, lm_rgb b, lm_rgb total);

#endif
