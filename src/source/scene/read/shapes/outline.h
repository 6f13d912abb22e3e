/* outline.h: three.js's Shape: a closed line in the plane z = 0, with holes. */
#ifndef LM_SOURCE_SCENE_READ_SHAPES_OUTLINE_H
#define LM_SOURCE_SCENE_READ_SHAPES_OUTLINE_H

#include "source/scene/read/shapes/triangulate.h"

typedef struct {
    lm_rings rings;
    lm_triangles triangles; /* set by lm_outline_fill */
} lm_outline;

typedef struct {
    lm_outline *items;
    size_t count, capacity;
    bool listed; /* given as a list, even of one */
} lm_outlines;

/* Reads `shapes`, or else `points` and `holes`; with none of them, one outline through the `fallback` points. */
lm_outlines lm_outlines_read(lm_builder *builder, size_t curve_segments, lm_points fallback);
/* Triangulates `rings`, which are the outline's or those moved a little. */
bool lm_outline_fill(lm_builder *builder, lm_outline *outline, lm_rings rings);

size_t lm_rings_point_count(lm_rings rings);
/* Reverses the ring if need be, and says whether it did. */
bool lm_ring_orient(lm_points ring, bool clockwise);

#endif
