/* The geometries that are made of flat sheets. */
#include "source/scene/read/shapes/generators.h"

static const lm_vec3 towards_z = {0, 0, 1};

/* The axes (0 to 2) along a side's rows, down its columns and out of it, and which way each runs. */
typedef struct {
    int across, down, out;
    double across_sign, down_sign, out_sign;
} box_side;

static const box_side box_sides[] = {
    {2, 1, 0, -1, -1, 1}, {2, 1, 0, 1, -1, -1}, {0, 2, 1, 1, 1, 1},
    {0, 2, 1, 1, -1, -1}, {0, 1, 2, 1, -1, 1},  {0, 1, 2, -1, -1, -1},
};
enum { FRONT_SIDE = 4 };

static lm_grid side_grid(box_side side, const size_t segments[3])
{
    return (lm_grid){.columns = segments[side.across], .rows = segments[side.down], .cell = "021231"};
}

static double centered(size_t step, size_t steps, double length)
{
    return (double)step * (length / (double)steps) - length / 2;
}

static void add_side(lm_builder *builder, box_side side, lm_grid grid, const double size[3], lm_vec3 normal)
{
    double point[3];
    point[side.out] = side.out_sign * size[side.out] / 2;
    for (size_t row = 0; row <= grid.rows; row++) {
        point[side.down] = side.down_sign * centered(row, grid.rows, size[side.down]);
        for (size_t column = 0; column <= grid.columns; column++) {
            point[side.across] = side.across_sign * centered(column, grid.columns, size[side.across]);
            lm_builder_vertex(builder, lm_vec3_from_doubles(point), normal, lm_fraction(column, grid.columns),
                              1 - lm_fraction(row, grid.rows));
        }
    }
    lm_builder_grid(builder, grid);
}

static void read_extent(const lm_builder *builder, size_t axes, double size[3], size_t segments[3])
{
    static const char *const size_keys[] = {"width", "height", "depth"};
    static const char *const segment_keys[] = {"widthSegments", "heightSegments", "depthSegments"};
    for (size_t axis = 0; axis < axes; axis++) {
        size[axis] = lm_builder_number(builder, size_keys[axis], 1);
        segments[axis] = lm_builder_count(builder, segment_keys[axis], 1, 1);
    }
}

void lm_build_box(lm_builder *builder)
{
    double size[3], vertices = 0;
    size_t segments[3];
    read_extent(builder, 3, size, segments);
    for (size_t i = 0; i < LM_COUNT(box_sides); i++)
        vertices += lm_grid_vertices(side_grid(box_sides[i], segments));
    if (!lm_builder_start(builder, vertices, 2 * vertices))
        return;
    for (size_t i = 0; i < LM_COUNT(box_sides); i++) {
        const box_side side = box_sides[i];
        double normal[3] = {0};
        normal[side.out] = side.out_sign * size[side.out] > 0 ? 1 : -1;
        add_side(builder, side, side_grid(side, segments), size, lm_vec3_from_doubles(normal));
        lm_builder_group(builder, i);
    }
}

void lm_build_plane(lm_builder *builder)
{
    double size[3] = {0};
    size_t segments[3] = {0};
    read_extent(builder, 2, size, segments);
    const lm_grid grid = side_grid(box_sides[FRONT_SIDE], segments);
    if (lm_builder_start_grid(builder, grid))
        add_side(builder, box_sides[FRONT_SIDE], grid, size, towards_z);
}

static void add_disc_vertex(lm_builder *builder, double radius, double angle, double outer_radius)
{
    const lm_vec3 point = {radius * cos(angle), radius * sin(angle), 0};
    lm_builder_vertex(builder, point, towards_z, (point.x / outer_radius + 1) / 2, (point.y / outer_radius + 1) / 2);
}

void lm_build_circle(lm_builder *builder)
{
    const double radius = lm_builder_number(builder, "radius", 1);
    const size_t segments = lm_builder_raised_count(builder, "segments", 32, 3);
    const double start = lm_builder_angle(builder, "thetaStart", 0);
    const double sweep = lm_builder_angle(builder, "thetaLength", LM_TURN);
    if (!lm_builder_start(builder, (double)segments + 2, (double)segments))
        return;
    lm_builder_vertex(builder, (lm_vec3){0}, towards_z, 0.5, 0.5);
    for (size_t i = 0; i <= segments; i++)
        add_disc_vertex(builder, radius, start + lm_fraction(i, segments) * sweep, radius);
    for (size_t i = 1; i <= segments; i++)
        lm_builder_triangle(builder, i, i + 1, 0);
}

void lm_build_ring(lm_builder *builder)
{
    const double inner = lm_builder_number(builder, "innerRadius", 0.5);
    const double outer = lm_builder_number(builder, "outerRadius", 1);
    lm_grid grid = {.cell = "021231"};
    grid.columns = lm_builder_raised_count(builder, "thetaSegments", 32, 3);
    grid.rows = lm_builder_raised_count(builder, "phiSegments", 1, 1);
    const double start = lm_builder_angle(builder, "thetaStart", 0);
    const double sweep = lm_builder_angle(builder, "thetaLength", LM_TURN);
    if (!lm_builder_start_grid(builder, grid))
        return;
    for (size_t row = 0; row <= grid.rows; row++)
        for (size_t column = 0; column <= grid.columns; column++)
            add_disc_vertex(builder, inner + lm_fraction(row, grid.rows) * (outer - inner),
                            start + lm_fraction(column, grid.columns) * sweep, outer);
    lm_builder_grid(builder, grid);
}
