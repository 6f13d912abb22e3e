#include "source/scene/model/curve.h"

static const lm_choice curve_types[] = {
    {"centripetal", LM_CURVE_CENTRIPETAL, NULL},
    {"chordal", LM_CURVE_CHORDAL, NULL},
    {"catmullrom", LM_CURVE_CATMULL_ROM, "uniform"},
    {"linear", LM_CURVE_LINEAR, NULL},
};
const lm_choices lm_curve_types = LM_CHOICES("curve type", curve_types);

static size_t span_count(const lm_curve *curve)
{
    return curve->closed ? curve->point_count : curve->point_count - 1;
}

static lm_vec3 mirrored(lm_vec3 point, lm_vec3 about)
{
    return lm_vec3_add(lm_vec3_sub(about, point), about);
}

/* The two points of a span, between their neighbours. An open curve runs straight on past its ends. */
static void span_points(const lm_curve *curve, size_t span, lm_vec3 p[4])
{
    const size_t count = curve->point_count;
    for (size_t i = 0; i < 4; i++)
        p[i] = curve->points[(span + count - 1 + i) % count];
    if (!curve->closed && span == 0)
        p[0] = mirrored(p[2], p[1]);
    if (!curve->closed && span + 2 == count)
        p[3] = mirrored(p[1], p[2]);
}

/* The slope at p[1] of the parabola through three points that are `before` and `after` apart in time. */
static lm_vec3 slope_between(const lm_vec3 p[3], double before, double after)
{
    const lm_vec3 in = lm_vec3_scale(lm_vec3_sub(p[1], p[0]), 1 / before);
    const lm_vec3 across = lm_vec3_scale(lm_vec3_sub(p[2], p[0]), 1 / (before + after));
    const lm_vec3 out = lm_vec3_scale(lm_vec3_sub(p[2], p[1]), 1 / after);
    return lm_vec3_add(lm_vec3_sub(in, across), out);
}

static void span_slopes(const lm_curve *curve, const lm_vec3 p[4], lm_vec3 slopes[2])
{
    if (curve->type == LM_CURVE_CATMULL_ROM) {
        slopes[0] = lm_vec3_scale(lm_vec3_sub(p[2], p[0]), curve->tension);
        slopes[1] = lm_vec3_scale(lm_vec3_sub(p[3], p[1]), curve->tension);
        return;
    }
    double times[3];
    for (size_t i = 0; i < 3; i++) {
        const double chord = lm_vec3_distance(p[i], p[i + 1]);
        times[i] = curve->type == LM_CURVE_CHORDAL ? chord : sqrt(chord);
    }
    const double repeated = 1e-4; /* three.js's allowance for a point given twice */
    const double middle = times[1] < repeated ? 1 : times[1];
    slopes[0] = lm_vec3_scale(slope_between(p, times[0] < repeated ? middle : times[0], middle), middle);
    slopes[1] = lm_vec3_scale(slope_between(p + 1, middle, times[2] < repeated ? middle : times[2]), middle);
}

lm_vec3 lm_curve_point(const lm_curve *curve, double parameter)
{
    const double spans = (double)span_count(curve);
    const double along = lm_clamp(parameter, 0, 1) * spans;
    const double span = fmin(floor(along), spans - 1), t = along - span;
    lm_vec3 p[4], slopes[2];
    span_points(curve, (size_t)span, p);
    if (t == 1)
        return p[2];
    if (curve->type == LM_CURVE_LINEAR)
        return lm_vec3_mix(p[1], p[2], t);
    span_slopes(curve, p, slopes);
    const lm_vec3 bend =
        lm_vec3_add(lm_vec3_scale(slopes[0], t * (1 - t) * (1 - t)), lm_vec3_scale(slopes[1], t * t * (t - 1)));
    return lm_vec3_add(lm_vec3_mix(p[1], p[2], t * t * (3 - 2 * t)), bend);
}

void lm_curve_measure(lm_arena *arena, lm_curve *curve)
{
    /* Whole steps in each span, so that no step cuts a linear curve's corner. */
    enum { LEAST_STEPS = 2048, LEAST_STEPS_IN_SPAN = 32 };
    const size_t spans = span_count(curve);
    const size_t steps = spans * (curve->type == LM_CURVE_LINEAR ? 1 : LEAST_STEPS_IN_SPAN + LEAST_STEPS / spans);
    double *distances = LM_NEW(arena, double, steps + 1);
    lm_vec3 last = curve->points[0];
    for (size_t i = 1; i <= steps; i++) {
        const lm_vec3 point = lm_curve_point(curve, (double)i / (double)steps);
        distances[i] = distances[i - 1] + lm_vec3_distance(point, last);
        last = point;
    }
    curve->distances = distances;
    curve->distance_count = steps + 1;
    curve->length = distances[steps];
}

double lm_curve_parameter(const double *distances, size_t count, double distance)
{
    size_t low = 0, high = count - 1;
    while (high - low > 1) {
        const size_t middle = (low + high) / 2;
        /* Steps of no length at the far end are passed over, so that the tangent there is the last real one. */
        if (distances[middle] <= distance && distances[middle] < distances[count - 1])
            low = middle;
        else
            high = middle;
    }
    const double step = distances[high] - distances[low];
    const double part = step > 0 ? lm_clamp((distance - distances[low]) / step, 0, 1) : 0;
    return ((double)low + part) / (double)(count - 1);
}

static double parameter_at(const lm_curve *curve, double distance)
{
    if (curve->closed && curve->length > 0)
        distance -= curve->length * floor(distance / curve->length);
    return lm_curve_parameter(curve->distances, curve->distance_count, distance);
}

lm_vec3 lm_curve_point_at(const lm_curve *curve, double distance)
{
    return lm_curve_point(curve, parameter_at(curve, distance));
}

lm_vec3 lm_curve_tangent_at(const lm_curve *curve, double distance)
{
    const double parameter = parameter_at(curve, distance), reach = 1e-5 / (double)span_count(curve);
    return lm_vec3_normalize(
        lm_vec3_sub(lm_curve_point(curve, parameter + reach), lm_curve_point(curve, parameter - reach)));
}
