/* geometry.h: vertices, as three.js's BufferGeometry holds them. Every attribute is stored as floats. */
#ifndef LM_CORE_FRAME_GEOMETRY_H
#define LM_CORE_FRAME_GEOMETRY_H

#include <stdint.h>

#include "core/base/error.h"
#include "core/base/matrix.h"

typedef struct {
    const char *name; /* as a shader names it: position, normal, uv, uv1, color, tangent, or the user's own */
    size_t size;      /* components in an item: 1 to 4, or 9 or 16 for a matrix */
    size_t count;     /* items */
    float *values;
    size_t divisor; /* 0 for an item a vertex, or the instances that share one item */
} lm_attribute;

/* A run of indices (of vertices, with no index) that is drawn with one of the object's materials. */
typedef struct {
    size_t start, count, material;
} lm_group;

typedef struct {
    lm_vec3 min, max;
} lm_bounds;
/* Empty when the radius is negative. */
typedef struct {
    lm_vec3 center;
    double radius;
} lm_sphere;

typedef struct {
    LM_LIST(lm_attribute) attributes;
    uint32_t *index; /* NULL to take the vertices in order */
    size_t index_count;
    LM_LIST(lm_group) groups;
    size_t draw_start, draw_count; /* the count is SIZE_MAX for all */
    uint32_t hash;                 /* of a recording's, which has few of its attributes here; otherwise 0 */
    /* Set by lm_geometry_finish. */
    size_t vertex_count;
    lm_bounds box;
    lm_sphere sphere; /* round the box's centre, as three.js's is: sorting depends on it */
} lm_geometry;

lm_geometry *lm_geometry_new(lm_arena *arena);
/* Adds a zeroed attribute, in place of any of that name, and returns its values. */
float *lm_geometry_add(lm_arena *arena, lm_geometry *geometry, const char *name, size_t size, size_t count);
const lm_attribute *lm_geometry_find(const lm_geometry *geometry, const char *name);
/* The first three components of an item; those it lacks are 0. */
lm_vec3 lm_attribute_vector(const lm_attribute *attribute, size_t item);
/* Smooth normals, weighted by area, in place of any that were there. */
void lm_geometry_compute_normals(lm_arena *arena, lm_geometry *geometry);
/* Moves positions, normals and tangents. Finish the geometry again afterwards. */
void lm_geometry_transform(lm_geometry *geometry, const lm_mat4 *matrix);
/* Checks that positions are finite and that every index and attribute is in range, then sets the counts and bounds.
 * The failure has no place. */
bool lm_geometry_finish(lm_geometry *geometry, lm_error *err);

#endif
