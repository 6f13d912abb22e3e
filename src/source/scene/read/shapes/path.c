#include "source/scene/read/shapes/path.h"

#include <float.h>

static lm_vec3 weighted(const lm_vec3 *points, const double *weights, size_t count)
{
    lm_vec3 sum = {0};
    for (size_t i = 0; i < count; i++)
        sum = lm_vec3_add(sum, lm_vec3_scale(points[i], weights[i]));
    return sum;
}

/* A uniform Catmull-Rom curve that, unlike the one in space, repeats its ends. */
static lm_vec3 spline_point(const lm_curve *curve, double parameter)
{
    const double last = (double)curve->point_count - 1, span = floor(last * parameter), t = last * parameter - span;
    lm_vec3 around[4];
    for (int i = 0; i < 4; i++)
        around[i] = curve->points[(size_t)lm_clamp(span + i - 1, 0, last)];
    const double weights[] = {((2 - t) * t - 1) * t / 2, ((3 * t - 5) * t * t + 2) / 2, ((4 - 3 * t) * t + 1) * t / 2,
                              (t - 1) * t * t / 2};
    return weighted(around, weights, 4);
}

static lm_vec3 ellipse_point(const lm_ellipse *ellipse, double t)
{
    const double angle = ellipse->start + t * ellipse->sweep;
    const double x = ellipse->x_radius * cos(angle), y = ellipse->y_radius * sin(angle);
    const double c = cos(ellipse->rotation), s = sin(ellipse->rotation);
    return lm_vec3_add(ellipse->center, (lm_vec3){x * c - y * s, x * s + y * c, 0});
}

static double parameter_at(const lm_path *path, double fraction)
{
    const lm_curve *curve = &path->curve;
    return lm_curve_parameter(curve->distances, curve->distance_count, fraction * curve->length);
}

/* A chain must be measured, since its parameter is a share of its length. */
static lm_vec3 path_point(const lm_path *path, double t)
{
    const lm_vec3 *points = path->curve.points;
    const double k = 1 - t;
    switch (path->kind) {
    case LM_PATH_LINE:
        return t == 1 ? points[1] : lm_vec3_mix(points[0], points[1], t);
    case LM_PATH_QUADRATIC:
        return weighted(points, (double[]){k * k, 2 * k * t, t * t}, 3);
    case LM_PATH_CUBIC:
        return weighted(points, (double[]){k * k * k, 3 * k * k * t, 3 * k * t * t, t * t * t}, 4);
    case LM_PATH_SPLINE:
        return spline_point(&path->curve, t);
    case LM_PATH_CATMULL_ROM:
        return lm_curve_point(&path->curve, t);
    case LM_PATH_ELLIPSE:
        return ellipse_point(&path->ellipse, t);
    case LM_PATH_CHAIN:
        break;
    }
    const size_t count = path->parts.count;
    const double along = lm_curve_parameter(path->joints, count + 1, t * path->joints[count]) * (double)count;
    const double whole = fmin(floor(along), (double)count - 1);
    const lm_path *part = &path->parts.items[(size_t)whole];
    return path_point(part, parameter_at(part, along - whole));
}

static double trace_steps(const lm_path *path, size_t curve_segments)
{
    switch (path->kind) {
    case LM_PATH_LINE:
        return 1;
    case LM_PATH_ELLIPSE:
        return 2 * (double)curve_segments;
    case LM_PATH_SPLINE:
        return (double)curve_segments * (double)path->curve.point_count;
    default:
        return (double)curve_segments;
    }
}

double lm_path_trace_count(const lm_path *path, size_t curve_segments)
{
    double count = path->kind == LM_PATH_CHAIN ? 0 : trace_steps(path, curve_segments) + 1;
    for (size_t i = 0; i < path->parts.count; i++)
        count += lm_path_trace_count(&path->parts.items[i], curve_segments);
    return count;
}

void lm_path_trace(lm_arena *arena, const lm_path *path, size_t curve_segments, lm_points *points)
{
    for (size_t i = 0; i < path->parts.count; i++)
        lm_path_trace(arena, &path->parts.items[i], curve_segments, points);
    if (path->kind == LM_PATH_CHAIN)
        return;
    const size_t steps = (size_t)trace_steps(path, curve_segments);
    for (size_t i = 0; i <= steps; i++)
        lm_points_add_new(arena, points, path_point(path, lm_fraction(i, steps)));
}

static double path_length(const lm_path *path)
{
    return path->kind == LM_PATH_CHAIN ? path->joints[path->parts.count] : path->curve.length;
}

static bool measure(lm_builder *builder, lm_path *path)
{
    if (path->curve.distances)
        return true;
    double *joints = LM_NEW(builder->scratch, double, path->parts.count + 1);
    for (size_t i = 0; i < path->parts.count; i++) {
        if (!measure(builder, &path->parts.items[i]))
            return false;
        joints[i + 1] = joints[i] + path_length(&path->parts.items[i]);
    }
    path->joints = joints;
    const size_t steps = path->kind == LM_PATH_LINE ? 1 : path->divisions;
    if (!lm_builder_spend(builder, (double)steps))
        return false;
    double *distances = LM_NEW(builder->scratch, double, steps + 1);
    lm_vec3 last = path_point(path, 0);
    for (size_t i = 1; i <= steps; i++) {
        const lm_vec3 point = path_point(path, lm_fraction(i, steps));
        distances[i] = distances[i - 1] + lm_vec3_distance(point, last);
        last = point;
    }
    path->curve.distances = distances;
    path->curve.distance_count = steps + 1;
    path->curve.length = distances[steps];
    return true;
}

static lm_vec3 path_tangent(const lm_path *path, double t)
{
    const double reach = path->kind == LM_PATH_LINE ? 1 : 1e-4; /* three.js's */
    return lm_vec3_normalize(lm_vec3_sub(path_point(path, fmin(t + reach, 1)), path_point(path, fmax(t - reach, 0))));
}

/* Rodrigues's formula. */
static lm_vec3 rotated(lm_vec3 v, lm_vec3 unit_axis, double angle)
{
    const double weights[] = {cos(angle), sin(angle), lm_vec3_dot(unit_axis, v) * (1 - cos(angle))};
    return weighted((lm_vec3[]){v, lm_vec3_cross(unit_axis, v), unit_axis}, weights, 3);
}

static double angle_between(lm_vec3 a, lm_vec3 b)
{
    return acos(lm_clamp(lm_vec3_dot(a, b), -1, 1));
}

/* Away from the axis that the tangent follows least. */
static lm_vec3 first_normal(lm_vec3 tangent)
{
    const double x = fabs(tangent.x), y = fabs(tangent.y), z = fabs(tangent.z);
    const lm_vec3 axis = z <= fmin(x, y) ? (lm_vec3){0, 0, 1} : y <= x ? (lm_vec3){0, 1, 0} : (lm_vec3){1, 0, 0};
    return lm_vec3_cross(tangent, lm_vec3_normalize(lm_vec3_cross(tangent, axis)));
}

static lm_vec3 carried_normal(const lm_station *from, lm_vec3 tangent)
{
    const lm_vec3 axis = lm_vec3_cross(from->tangent, tangent);
    if (lm_vec3_length(axis) <= DBL_EPSILON)
        return from->normal;
    return rotated(from->normal, lm_vec3_normalize(axis), angle_between(from->tangent, tangent));
}

static double twist_to_close(const lm_station *first, const lm_station *last)
{
    const double angle = angle_between(first->normal, last->normal);
    return lm_vec3_dot(first->tangent, lm_vec3_cross(first->normal, last->normal)) > 0 ? -angle : angle;
}

lm_station *lm_path_stations(lm_builder *builder, lm_path *path, size_t steps, bool closed)
{
    if (!lm_builder_spend(builder, (double)steps) || !measure(builder, path))
        return NULL;
    lm_station *stations = LM_NEW(builder->scratch, lm_station, steps + 1);
    for (size_t i = 0; i <= steps; i++) {
        const double t = parameter_at(path, lm_fraction(i, steps));
        lm_station *at = &stations[i];
        at->point = path_point(path, t);
        at->tangent = path_tangent(path, t);
        at->normal = i == 0 ? first_normal(at->tangent) : carried_normal(at - 1, at->tangent);
    }
    const double twist = closed ? twist_to_close(&stations[0], &stations[steps]) : 0;
    for (size_t i = 0; i <= steps; i++) {
        lm_station *at = &stations[i];
        at->normal = rotated(at->normal, at->tangent, twist * lm_fraction(i, steps));
        at->binormal = lm_vec3_cross(at->tangent, at->normal);
    }
    return stations;
}

void lm_path_space_evenly(const lm_path *path, lm_station *stations, size_t steps)
{
    for (size_t i = 0; path->kind == LM_PATH_CHAIN && i <= steps; i++)
        stations[i].point = path_point(path, lm_fraction(i, steps));
}
