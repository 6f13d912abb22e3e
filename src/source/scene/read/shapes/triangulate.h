/* triangulate.h: filling a polygon with holes, in the plane z = 0, by cutting off ears. */
#ifndef LM_SOURCE_SCENE_READ_SHAPES_TRIANGULATE_H
#define LM_SOURCE_SCENE_READ_SHAPES_TRIANGULATE_H

#include "source/scene/read/shapes/builder.h"

/* The first ring is the edge and the rest are holes. Each may run either way. */
typedef LM_LIST(lm_points) lm_rings;

typedef struct {
    LM_LIST(uint32_t) corners; /* three to a triangle, anticlockwise, counting through the rings in order */
    bool crosses_itself;       /* so that what is inside is a matter of opinion */
} lm_triangles;

/* Positive for a ring that runs anticlockwise. */
double lm_ring_area(lm_points ring);

/* Fails, with no place, on rings so tangled that filling them would take long. */
bool lm_triangulate(lm_arena *arena, lm_rings rings, lm_triangles *triangles, lm_error *err);

#endif
