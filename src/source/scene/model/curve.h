/* curve.h: a smooth path through points, as three.js's CatmullRomCurve3 draws it, walked by distance. */
#ifndef LM_SOURCE_SCENE_MODEL_CURVE_H
#define LM_SOURCE_SCENE_MODEL_CURVE_H

#include "core/base/names.h"
#include "core/base/vector.h"

typedef enum { LM_CURVE_CENTRIPETAL, LM_CURVE_CHORDAL, LM_CURVE_CATMULL_ROM, LM_CURVE_LINEAR } lm_curve_type;
extern const lm_choices lm_curve_types;

typedef struct {
    const char *name;
    const lm_vec3 *points; /* two or more */
    size_t point_count;
    bool closed;
    lm_curve_type type;
    double tension; /* for LM_CURVE_CATMULL_ROM */
    /* Set by lm_curve_measure. */
    double length;
    const double *distances; /* from the start, at even steps of the parameter */
    size_t distance_count;
} lm_curve;

void lm_curve_measure(lm_arena *arena, lm_curve *curve);
/* A distance past an end is clamped, or on a closed curve wraps. */
lm_vec3 lm_curve_point_at(const lm_curve *curve, double distance);
lm_vec3 lm_curve_tangent_at(const lm_curve *curve, double distance);

/* By the parameter, from 0 to 1, which passes the points at even steps. The curve need not be measured. */
lm_vec3 lm_curve_point(const lm_curve *curve, double parameter);
/* The parameter at which a table like `distances`, of two or more entries, reaches `distance`. */
double lm_curve_parameter(const double *distances, size_t count, double distance);

#endif
