/* The geometries that are a circle carried along a curve. */
#include "source/scene/read/shapes/generators.h"
#include "source/scene/read/shapes/path.h"

static void add_hoop(lm_builder *builder, lm_station at, double radius, size_t segments, double u)
{
    for (size_t i = 0; i <= segments; i++) {
        const double v = lm_fraction(i, segments);
        const lm_vec3 out = lm_vec3_normalize(
            lm_vec3_add(lm_vec3_scale(at.normal, -cos(v * LM_TURN)), lm_vec3_scale(at.binormal, sin(v * LM_TURN))));
        lm_builder_vertex(builder, lm_vec3_add(at.point, lm_vec3_scale(out, radius)), out, u, v);
    }
}

static lm_grid read_hoops(const lm_builder *builder)
{
    lm_grid grid = {.cell = "021231"};
    grid.rows = lm_builder_count(builder, "tubularSegments", 64, 1);
    grid.columns = lm_builder_count(builder, "radialSegments", 8, 1);
    return grid;
}

static lm_vec3 knot_point(double radius, double q_over_p, double angle)
{
    const double from_axis = radius * (2 + cos(q_over_p * angle)) / 2;
    return (lm_vec3){from_axis * cos(angle), from_axis * sin(angle), radius * sin(q_over_p * angle) / 2};
}

void lm_build_torus_knot(lm_builder *builder)
{
    const double radius = lm_builder_number(builder, "radius", 1);
    const double tube = lm_builder_number(builder, "tube", 0.4);
    const lm_grid grid = read_hoops(builder);
    const double p = lm_builder_number(builder, "p", 2);
    const double q = lm_builder_number(builder, "q", 3);
    if (!lm_builder_start_grid(builder, grid))
        return;
    for (size_t row = 0; row <= grid.rows; row++) {
        const double u = lm_fraction(row, grid.rows), angle = u * p * LM_TURN;
        const lm_vec3 point = knot_point(radius, q / p, angle), ahead = knot_point(radius, q / p, angle + 0.01);
        const lm_vec3 along = lm_vec3_sub(ahead, point), binormal = lm_vec3_cross(along, lm_vec3_add(ahead, point));
        const lm_station at = {.point = point,
                               .normal = lm_vec3_normalize(lm_vec3_cross(binormal, along)),
                               .binormal = lm_vec3_normalize(binormal)};
        add_hoop(builder, at, tube, grid.columns, u);
    }
    lm_builder_grid(builder, grid);
}

void lm_build_tube(lm_builder *builder)
{
    static const lm_vec3 arch[] = {{-1, -1, 0}, {-1, 1, 0}, {1, 1, 0}};
    lm_path path = {.kind = LM_PATH_QUADRATIC,
                    .curve = {.points = arch, .point_count = LM_COUNT(arch)},
                    .divisions = LM_PATH_DIVISIONS};
    const lm_cursor given = lm_fields_get(builder->fields, "path");
    if (lm_cursor_given(given))
        path = lm_path_read(builder, given);
    const lm_grid grid = read_hoops(builder);
    const double radius = lm_builder_number(builder, "radius", 1);
    const bool closed = lm_builder_bool(builder, "closed", path.curve.closed);
    if (!lm_builder_start_grid(builder, grid))
        return;
    const lm_station *stations = lm_path_stations(builder, &path, grid.rows, closed);
    if (!stations)
        return;
    for (size_t row = 0; row <= grid.rows; row++)
        add_hoop(builder, stations[closed ? row % grid.rows : row], radius, grid.columns, lm_fraction(row, grid.rows));
    lm_builder_grid(builder, grid);
}
