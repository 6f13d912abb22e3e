/* The geometries that are a profile turned about an axis. */
#include "source/scene/read/shapes/generators.h"

/* A circle of latitude on a sphere or a capsule. */
typedef struct {
    double radius, y;
    double y_from_center; /* of the sphere that it lies on, for the normal */
    double v;
    double pole; /* 1 at the first, -1 at the last, where each vertex takes the u of its triangle's middle */
} parallel;

static void add_parallel(lm_builder *builder, parallel circle, size_t segments, double start, double sweep)
{
    for (size_t i = 0; i <= segments; i++) {
        const double u = lm_fraction(i, segments), angle = start + u * sweep;
        const double x = -circle.radius * cos(angle), z = circle.radius * sin(angle);
        lm_builder_vertex(builder, (lm_vec3){x, circle.y, z}, lm_vec3_normalize((lm_vec3){x, circle.y_from_center, z}),
                          u + circle.pole * 0.5 / (double)segments, circle.v);
    }
}

void lm_build_sphere(lm_builder *builder)
{
    const double radius = lm_builder_number(builder, "radius", 1);
    lm_grid grid = {.cell = "103023"};
    grid.columns = lm_builder_raised_count(builder, "widthSegments", 32, 3);
    grid.rows = lm_builder_raised_count(builder, "heightSegments", 16, 2);
    const double phi_start = lm_builder_angle(builder, "phiStart", 0);
    const double phi_length = lm_builder_angle(builder, "phiLength", LM_TURN);
    const double theta_start = lm_builder_angle(builder, "thetaStart", 0);
    const double theta_length = lm_builder_angle(builder, "thetaLength", M_PI);
    grid.first_is_tip = theta_start <= 0;
    grid.last_is_tip = theta_start + theta_length >= M_PI;
    if (!lm_builder_start_grid(builder, grid))
        return;
    for (size_t row = 0; row <= grid.rows; row++) {
        const double down = lm_fraction(row, grid.rows), y = radius * cos(theta_start + down * theta_length);
        const parallel circle = {.radius = sqrt(radius * radius - y * y),
                                 .y = y,
                                 .y_from_center = y,
                                 .v = 1 - down,
                                 .pole = (row == 0 && theta_start == 0) - (row == grid.rows && grid.last_is_tip)};
        add_parallel(builder, circle, grid.columns, phi_start, phi_length);
    }
    lm_builder_grid(builder, grid);
}

void lm_build_capsule(lm_builder *builder)
{
    const double radius = lm_builder_number(builder, "radius", 1);
    /* Older releases of three.js write the height as `length`. */
    const double height = fmax(0, lm_builder_number(builder, "height", lm_builder_number(builder, "length", 1)));
    const size_t cap_rows = lm_builder_raised_count(builder, "capSegments", 4, 1);
    lm_grid grid = {.columns = lm_builder_raised_count(builder, "radialSegments", 8, 3), .cell = "012132"};
    const size_t wall_rows = lm_builder_raised_count(builder, "heightSegments", 1, 1);
    grid.rows = 2 * cap_rows + wall_rows;
    if (!lm_builder_start_grid(builder, grid))
        return;
    for (size_t row = 0; row <= grid.rows; row++) {
        const double wall_rows_passed = lm_clamp((double)row - (double)cap_rows, 0, (double)wall_rows);
        const double climbed = wall_rows_passed / (double)wall_rows * height;
        const double turned = ((double)row - wall_rows_passed) / (double)cap_rows * M_PI / 2;
        const parallel circle = {.radius = radius * sin(turned),
                                 .y = climbed - height / 2 - radius * cos(turned),
                                 .y_from_center = -radius * cos(turned),
                                 .v = lm_clamp((climbed + turned * radius) / (height + M_PI * radius), 0, 1),
                                 .pole = (row == 0) - (row == grid.rows)};
        add_parallel(builder, circle, grid.columns, 0, LM_TURN);
    }
    lm_builder_grid(builder, grid);
}

typedef struct {
    double top_radius, bottom_radius, height, start, sweep;
    lm_grid wall;
} cylinder;

static void add_wall(lm_builder *builder, const cylinder *shape)
{
    const double widening = shape->bottom_radius - shape->top_radius;
    for (size_t row = 0; row <= shape->wall.rows; row++) {
        const double down = lm_fraction(row, shape->wall.rows), radius = down * widening + shape->top_radius;
        for (size_t column = 0; column <= shape->wall.columns; column++) {
            const double u = lm_fraction(column, shape->wall.columns), angle = shape->start + u * shape->sweep;
            const lm_vec3 point = {radius * sin(angle), shape->height / 2 - down * shape->height, radius * cos(angle)};
            const lm_vec3 normal = {sin(angle), widening / shape->height, cos(angle)};
            lm_builder_vertex(builder, point, lm_vec3_normalize(normal), u, 1 - down);
        }
    }
    lm_builder_grid(builder, shape->wall);
    lm_builder_group(builder, 0);
}

/* Each triangle has a centre vertex of its own. */
static void add_cap(lm_builder *builder, const cylinder *shape, bool top)
{
    const size_t segments = shape->wall.columns, centers = builder->vertex_count, rim = centers + segments;
    const double radius = top ? shape->top_radius : shape->bottom_radius;
    const lm_vec3 normal = {0, top ? 1 : -1, 0};
    const double y = normal.y * shape->height / 2;
    for (size_t i = 0; i < segments; i++)
        lm_builder_vertex(builder, (lm_vec3){0, y, 0}, normal, 0.5, 0.5);
    for (size_t i = 0; i <= segments; i++) {
        const double angle = shape->start + lm_fraction(i, segments) * shape->sweep;
        lm_builder_vertex(builder, (lm_vec3){radius * sin(angle), y, radius * cos(angle)}, normal, (cos(angle) + 1) / 2,
                          (normal.y * sin(angle) + 1) / 2);
    }
    for (size_t i = 0; i < segments; i++)
        lm_builder_triangle(builder, rim + i + !top, rim + i + top, centers + i);
    lm_builder_group(builder, top ? 1 : 2);
}

static void build_tapered(lm_builder *builder, double top_radius, double bottom_radius)
{
    cylinder shape = {
        .top_radius = top_radius,
        .bottom_radius = bottom_radius,
        .height = lm_builder_number(builder, "height", 1),
        .wall = {.cell = "021231",
                 .by_column = true,
                 .first_is_tip = top_radius <= 0,
                 .last_is_tip = bottom_radius <= 0},
    };
    shape.wall.columns = lm_builder_count(builder, "radialSegments", 32, 1);
    shape.wall.rows = lm_builder_count(builder, "heightSegments", 1, 1);
    const bool open = lm_builder_bool(builder, "openEnded", false);
    shape.start = lm_builder_angle(builder, "thetaStart", 0);
    shape.sweep = lm_builder_angle(builder, "thetaLength", LM_TURN);
    const bool has_top = !open && top_radius > 0, has_bottom = !open && bottom_radius > 0;
    const double vertices =
        lm_grid_vertices(shape.wall) + (has_top + has_bottom) * (2 * (double)shape.wall.columns + 1);
    if (!lm_builder_start(builder, vertices, 2 * vertices))
        return;
    add_wall(builder, &shape);
    if (has_top)
        add_cap(builder, &shape, true);
    if (has_bottom)
        add_cap(builder, &shape, false);
}

void lm_build_cylinder(lm_builder *builder)
{
    const double top_radius = lm_builder_number(builder, "radiusTop", 1);
    build_tapered(builder, top_radius, lm_builder_number(builder, "radiusBottom", 1));
}

void lm_build_cone(lm_builder *builder)
{
    build_tapered(builder, 0, lm_builder_number(builder, "radius", 1));
}

void lm_build_torus(lm_builder *builder)
{
    const double radius = lm_builder_number(builder, "radius", 1);
    const double tube = lm_builder_number(builder, "tube", 0.4);
    lm_grid grid = {.cell = "203013"};
    grid.rows = lm_builder_count(builder, "radialSegments", 12, 1);
    grid.columns = lm_builder_count(builder, "tubularSegments", 48, 1);
    const double arc = lm_builder_angle(builder, "arc", LM_TURN);
    const double start = lm_builder_angle(builder, "thetaStart", 0);
    const double sweep = lm_builder_angle(builder, "thetaLength", LM_TURN);
    if (!lm_builder_start_grid(builder, grid))
        return;
    for (size_t row = 0; row <= grid.rows; row++) {
        const double v = lm_fraction(row, grid.rows);
        const double out = tube * cos(start + v * sweep), z = tube * sin(start + v * sweep);
        for (size_t column = 0; column <= grid.columns; column++) {
            const double u = lm_fraction(column, grid.columns), x = cos(u * arc), y = sin(u * arc);
            lm_builder_vertex(builder, (lm_vec3){(radius + out) * x, (radius + out) * y, z},
                              lm_vec3_normalize((lm_vec3){out * x, out * y, z}), u, v);
        }
    }
    lm_builder_grid(builder, grid);
}

/* Weighted by the lengths of the edges on either side. three.js leaves the last one at its edge's length. */
static lm_vec3 profile_normal(lm_points profile, size_t at)
{
    const bool last = at + 1 == profile.count;
    const lm_vec3 along = lm_vec3_sub(profile.items[last ? at : at + 1], profile.items[at > 0 ? at - 1 : 0]);
    const lm_vec3 normal = {along.y, -along.x, 0};
    return last ? normal : lm_vec3_normalize(normal);
}

void lm_build_lathe(lm_builder *builder)
{
    lm_vec3 diamond[] = {{0, -0.5, 0}, {0.5, 0, 0}, {0, 0.5, 0}};
    const lm_cursor points = lm_fields_get(builder->fields, "points");
    const lm_points profile = lm_cursor_given(points) ? lm_builder_points(builder, points, 2, 2)
                                                      : (lm_points){.items = diamond, .count = LM_COUNT(diamond)};
    const lm_grid grid = {
        .columns = profile.count - 1, .rows = lm_builder_count(builder, "segments", 12, 1), .cell = "021312"};
    const double start = lm_builder_angle(builder, "phiStart", 0);
    const double sweep = lm_clamp(lm_builder_angle(builder, "phiLength", LM_TURN), 0, LM_TURN);
    if (!lm_builder_start_grid(builder, grid))
        return;
    for (size_t row = 0; row <= grid.rows; row++) {
        const double u = lm_fraction(row, grid.rows), x = sin(start + u * sweep), z = cos(start + u * sweep);
        for (size_t i = 0; i < profile.count; i++) {
            const lm_vec3 point = profile.items[i], normal = profile_normal(profile, i);
            lm_builder_vertex(builder, (lm_vec3){point.x * x, point.y, point.x * z},
                              (lm_vec3){normal.x * x, normal.y, normal.x * z}, u, lm_fraction(i, grid.columns));
        }
    }
    lm_builder_grid(builder, grid);
}
