#include "source/scene/read/shapes/path.h"

#include <float.h>

enum { IN_SPACE = 0x100 };

static const lm_choice path_types[] = {
    {"LineCurve", LM_PATH_LINE, NULL},
    {"LineCurve3", LM_PATH_LINE | IN_SPACE, NULL},
    {"QuadraticBezierCurve", LM_PATH_QUADRATIC, NULL},
    {"QuadraticBezierCurve3", LM_PATH_QUADRATIC | IN_SPACE, NULL},
    {"CubicBezierCurve", LM_PATH_CUBIC, NULL},
    {"CubicBezierCurve3", LM_PATH_CUBIC | IN_SPACE, NULL},
    {"SplineCurve", LM_PATH_SPLINE, NULL},
    {"CatmullRomCurve3", LM_PATH_CATMULL_ROM | IN_SPACE, NULL},
    {"EllipseCurve", LM_PATH_ELLIPSE, "ArcCurve"},
    {"CurvePath", LM_PATH_CHAIN, "Path Shape"},
};
static const lm_choices path_type_choices = LM_CHOICES("curve type", path_types);

static lm_curve curve_through(const lm_builder *builder, lm_cursor list, size_t dimensions)
{
    const lm_points points = lm_builder_points(builder, list, dimensions, 2);
    return (lm_curve){.points = points.items, .point_count = points.count};
}

static lm_curve read_controls(const lm_builder *builder, size_t first, size_t count, size_t dimensions)
{
    static const char *const keys[] = {"v0", "v1", "v2", "v3"};
    lm_vec3 *points = LM_NEW(builder->scratch, lm_vec3, count);
    for (size_t i = 0; i < count; i++)
        points[i] = lm_builder_point(builder, lm_fields_get(builder->fields, keys[first + i]), dimensions);
    return (lm_curve){.points = points, .point_count = count};
}

static lm_curve read_catmull_rom(const lm_builder *builder)
{
    lm_curve curve = curve_through(builder, lm_fields_get(builder->fields, "points"), 3);
    const lm_cursor type = lm_fields_get(builder->fields, "curveType");
    if (lm_cursor_given(type))
        curve.type = lm_cursor_choice(type, &lm_curve_types, builder->err);
    curve.closed = lm_builder_bool(builder, "closed", false);
    curve.tension = lm_builder_number(builder, "tension", 0.5);
    return curve;
}

/* Up to one turn. Ends that are whole turns apart make a full ellipse, and equal ends a point. */
static double ellipse_sweep(double difference, bool clockwise)
{
    if (fabs(difference) < DBL_EPSILON)
        return 0;
    const double rest = fmod(difference, LM_TURN), forwards = rest < 0 ? rest + LM_TURN : rest;
    if (forwards < DBL_EPSILON || forwards == LM_TURN)
        return clockwise ? -LM_TURN : LM_TURN;
    return clockwise ? forwards - LM_TURN : forwards;
}

static lm_ellipse read_ellipse(const lm_builder *builder)
{
    lm_ellipse ellipse = {0};
    ellipse.center.x = lm_builder_number(builder, "aX", 0);
    ellipse.center.y = lm_builder_number(builder, "aY", 0);
    ellipse.x_radius = lm_builder_number(builder, "xRadius", 1);
    ellipse.y_radius = lm_builder_number(builder, "yRadius", 1);
    ellipse.start = lm_builder_angle(builder, "aStartAngle", 0);
    const double end = lm_builder_angle(builder, "aEndAngle", LM_TURN);
    ellipse.sweep = ellipse_sweep(end - ellipse.start, lm_builder_bool(builder, "aClockwise", false));
    ellipse.rotation = lm_builder_angle(builder, "aRotation", 0);
    return ellipse;
}

static lm_path read_of_type(lm_builder *builder, int type)
{
    const size_t dimensions = type & IN_SPACE ? 3 : 2;
    lm_path path = {.kind = type & ~IN_SPACE};
    switch (path.kind) {
    case LM_PATH_LINE:
        path.curve = read_controls(builder, 1, 2, dimensions);
        break;
    case LM_PATH_QUADRATIC:
        path.curve = read_controls(builder, 0, 3, dimensions);
        break;
    case LM_PATH_CUBIC:
        path.curve = read_controls(builder, 0, 4, dimensions);
        break;
    case LM_PATH_SPLINE:
        path.curve = curve_through(builder, lm_fields_get(builder->fields, "points"), 2);
        break;
    case LM_PATH_CATMULL_ROM:
        path.curve = read_catmull_rom(builder);
        break;
    case LM_PATH_ELLIPSE:
        path.ellipse = read_ellipse(builder);
        break;
    case LM_PATH_CHAIN: {
        const lm_cursor curves = lm_fields_get(builder->fields, "curves");
        path = lm_path_read_chain(builder, curves);
        if (path.parts.count == 0)
            lm_fail_at(builder->err, curves, "add a curve to the list", "this path has no curves");
        break;
    }
    }
    path.divisions = lm_builder_count(builder, "arcLengthDivisions", LM_PATH_DIVISIONS, 1);
    return path;
}

static lm_path read_object(lm_builder *builder, lm_cursor at)
{
    lm_path path = {0};
    lm_fields *outer = lm_builder_enter(builder, at);
    const lm_cursor type = lm_fields_get(builder->fields, "type");
    if (lm_text_equal(cJSON_GetStringValue(type.node), "Curve"))
        lm_fail_at(builder->err, type,
                   "export a plain copy, new BufferGeometry().copy(geometry), which keeps its vertices",
                   "this curve is a class of the app's own, and three.js did not save its points");
    const int choice = lm_cursor_given(type) ? lm_cursor_choice(type, &path_type_choices, builder->err)
                                             : LM_PATH_CATMULL_ROM | IN_SPACE;
    if (!lm_failed(builder->err))
        path = read_of_type(builder, choice);
    lm_builder_leave(builder, outer);
    return path;
}

lm_path lm_path_read_chain(lm_builder *builder, lm_cursor curves)
{
    lm_path chain = {.kind = LM_PATH_CHAIN};
    if (lm_cursor_is_array(curves, builder->err))
        LM_EACH (item, curves)
            *LM_PUSH(builder->scratch, chain.parts) = read_object(builder, item);
    return chain;
}

lm_path lm_path_read(lm_builder *builder, lm_cursor at)
{
    if (cJSON_IsObject(at.node))
        return read_object(builder, at);
    lm_path path = {.kind = LM_PATH_CATMULL_ROM, .divisions = LM_PATH_DIVISIONS};
    const lm_scene *scene = builder->source->scene;
    const char *name = cJSON_GetStringValue(at.node);
    const size_t named = name ? lm_names_find(LM_LIST_NAMES(scene->curves), name) : LM_NONE;
    if (named != LM_NONE)
        path.curve = scene->curves.items[named];
    else if (name)
        lm_fail_unknown_at(builder->err, at, "curve", name, LM_LIST_NAMES(scene->curves));
    else if (cJSON_IsArray(at.node))
        path.curve = curve_through(builder, at, 3);
    else
        lm_fail_type(builder->err, at, "a curve's name, a list of points or a curve object");
    return path;
}
