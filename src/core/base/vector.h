/* vector.h: three doubles. cglm has only floats, while three.js composes transforms in doubles. */
#ifndef LM_CORE_BASE_VECTOR_H
#define LM_CORE_BASE_VECTOR_H

#include "core/base/number.h"

typedef struct {
    double x, y, z;
} lm_vec3;

static inline lm_vec3 lm_vec3_from_floats(const float *v)
{
    return (lm_vec3){v[0], v[1], v[2]};
}
static inline lm_vec3 lm_vec3_from_doubles(const double *v)
{
    return (lm_vec3){v[0], v[1], v[2]};
}
static inline void lm_vec3_to_floats(lm_vec3 v, float *out)
{
    out[0] = (float)v.x;
    out[1] = (float)v.y;
    out[2] = (float)v.z;
}
static inline lm_vec3 lm_vec3_add(lm_vec3 a, lm_vec3 b)
{
    return (lm_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}
static inline lm_vec3 lm_vec3_sub(lm_vec3 a, lm_vec3 b)
{
    return (lm_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}
static inline lm_vec3 lm_vec3_scale(lm_vec3 v, double factor)
{
    return (lm_vec3){v.x * factor, v.y * factor, v.z * factor};
}
static inline lm_vec3 lm_vec3_mix(lm_vec3 a, lm_vec3 b, double t)
{
    return lm_vec3_add(a, lm_vec3_scale(lm_vec3_sub(b, a), t));
}
static inline double lm_vec3_dot(lm_vec3 a, lm_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
static inline lm_vec3 lm_vec3_cross(lm_vec3 a, lm_vec3 b)
{
    return (lm_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
static inline double lm_vec3_length(lm_vec3 v)
{
    return sqrt(lm_vec3_dot(v, v));
}
static inline double lm_vec3_distance(lm_vec3 a, lm_vec3 b)
{
    return lm_vec3_length(lm_vec3_sub(a, b));
}

/* The zero vector stays zero. */
static inline lm_vec3 lm_vec3_normalize(lm_vec3 v)
{
    const double length = lm_vec3_length(v);
    return length > 0 ? lm_vec3_scale(v, 1 / length) : v;
}

#endif
