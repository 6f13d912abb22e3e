/* triangles.h: walking a mesh's triangles, and boxing points. */
#ifndef LM_CORE_FRAME_TRIANGLES_H
#define LM_CORE_FRAME_TRIANGLES_H

#include "core/frame/geometry.h"

#define LM_BOUNDS_EMPTY ((lm_bounds){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

static inline lm_bounds lm_bounds_with(lm_bounds box, lm_vec3 point)
{
    return (lm_bounds){{fmin(box.min.x, point.x), fmin(box.min.y, point.y), fmin(box.min.z, point.z)},
                       {fmax(box.max.x, point.x), fmax(box.max.y, point.y), fmax(box.max.z, point.z)}};
}

static inline size_t lm_geometry_triangle_count(const lm_geometry *geometry)
{
    return (geometry->index ? geometry->index_count : geometry->vertex_count) / 3;
}

/* The vertex at a triangle's corner. */
static inline size_t lm_geometry_corner(const lm_geometry *geometry, size_t triangle, size_t corner)
{
    return geometry->index ? geometry->index[3 * triangle + corner] : 3 * triangle + corner;
}

#endif
