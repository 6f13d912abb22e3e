/* heightAt. A mesh's triangles are sorted into a grid over the ground, which is good until the mesh turns or scales. */
#include "core/frame/triangles.h"
#include "source/scene/evaluate/evaluation.h"

/* A point this far outside a triangle, as a share of its size, is on it: vertices are only floats. */
static const double EDGE_TOLERANCE = 1e-5;
enum { MAX_CELLS_PER_TRIANGLE = 12 };

typedef struct lm_height_grid {
    lm_arena arena;
    bool built;
    lm_mat4 world;   /* when built; its translation is left out of all that follows */
    lm_vec3 *points; /* the vertices */
    lm_bounds box;
    size_t side;    /* cells along x and along z */
    size_t *starts; /* each cell's place in `triangles`, and the end of the last */
    uint32_t *triangles;
} lm_height_grid;

typedef struct {
    size_t first_x, last_x, first_z, last_z;
} cell_range;

static size_t cell_along(double value, double low, double high, size_t side)
{
    return (size_t)lm_clamp((value - low) / (high - low) * (double)side, 0, (double)side - 1);
}

static void corners_of(const lm_height_grid *grid, const lm_geometry *geometry, size_t triangle, lm_vec3 corners[3])
{
    for (size_t i = 0; i < 3; i++)
        corners[i] = grid->points[lm_geometry_corner(geometry, triangle, i)];
}

static cell_range cells_under(const lm_height_grid *grid, const lm_vec3 *points, size_t count)
{
    lm_bounds box = LM_BOUNDS_EMPTY;
    for (size_t i = 0; i < count; i++)
        box = lm_bounds_with(box, points[i]);
    const lm_vec3 low = grid->box.min, high = grid->box.max;
    return (cell_range){
        cell_along(box.min.x, low.x, high.x, grid->side), cell_along(box.max.x, low.x, high.x, grid->side),
        cell_along(box.min.z, low.z, high.z, grid->side), cell_along(box.max.z, low.z, high.z, grid->side)};
}

static cell_range cells_of_triangle(const lm_height_grid *grid, const lm_geometry *geometry, size_t triangle)
{
    lm_vec3 corners[3];
    corners_of(grid, geometry, triangle, corners);
    return cells_under(grid, corners, 3);
}

/* Long triangles lie in many cells, so the grid is made coarser until its size is in step with the mesh's. */
static size_t choose_side(lm_height_grid *grid, const lm_geometry *geometry)
{
    const size_t count = lm_geometry_triangle_count(geometry);
    for (grid->side = 1 + (size_t)sqrt((double)count / 2);; grid->side /= 2) {
        size_t entries = 0;
        for (size_t i = 0; i < count; i++) {
            const cell_range range = cells_of_triangle(grid, geometry, i);
            entries += (range.last_x - range.first_x + 1) * (range.last_z - range.first_z + 1);
        }
        if (entries <= MAX_CELLS_PER_TRIANGLE * count)
            return entries;
    }
}

/* A counting sort: the first pass counts each cell's triangles, and the second fills each cell from its end. */
static void sort_pass(lm_height_grid *grid, const lm_geometry *geometry, bool filling)
{
    for (size_t i = 0; i < lm_geometry_triangle_count(geometry); i++) {
        const cell_range range = cells_of_triangle(grid, geometry, i);
        for (size_t z = range.first_z; z <= range.last_z; z++)
            for (size_t x = range.first_x; x <= range.last_x; x++) {
                size_t *start = &grid->starts[z * grid->side + x];
                if (filling)
                    grid->triangles[--*start] = (uint32_t)i;
                else
                    ++*start;
            }
    }
}

static void build(lm_height_grid *grid, const lm_geometry *geometry, const lm_attribute *position, const lm_mat4 *world)
{
    lm_arena_release(&grid->arena);
    *grid = (lm_height_grid){.built = true, .world = *world, .box = LM_BOUNDS_EMPTY};
    grid->points = LM_NEW(&grid->arena, lm_vec3, position->count);
    for (size_t i = 0; i < position->count; i++) {
        grid->points[i] = lm_mat4_direction(world, lm_attribute_vector(position, i));
        grid->box = lm_bounds_with(grid->box, grid->points[i]);
    }
    grid->triangles = LM_NEW(&grid->arena, uint32_t, choose_side(grid, geometry));
    const size_t cells = grid->side * grid->side;
    grid->starts = LM_NEW(&grid->arena, size_t, cells + 1);
    sort_pass(grid, geometry, false);
    for (size_t i = 0; i < cells; i++)
        grid->starts[i + 1] += grid->starts[i];
    sort_pass(grid, geometry, true);
}

static void release_grid(void *grid)
{
    lm_arena_release(&((lm_height_grid *)grid)->arena);
}

/* NaN if the point is not over the triangle. */
static double height_in_triangle(const lm_vec3 corners[3], lm_vec3 point)
{
    const lm_vec3 a = lm_vec3_sub(corners[1], corners[0]), b = lm_vec3_sub(corners[2], corners[0]);
    const lm_vec3 p = lm_vec3_sub(point, corners[0]);
    const double area = a.x * b.z - a.z * b.x;
    const double u = (p.x * b.z - p.z * b.x) / area, v = (a.x * p.z - a.z * p.x) / area;
    const bool inside = u >= -EDGE_TOLERANCE && v >= -EDGE_TOLERANCE && u + v <= 1 + EDGE_TOLERANCE;
    return inside ? corners[0].y + u * a.y + v * b.y : NAN;
}

static double height_on_mesh(lm_evaluator *evaluator, const lm_node *mesh, const lm_mat4 *world, lm_vec3 point)
{
    const lm_attribute *position = lm_geometry_find(mesh->geometry, "position");
    if (!position)
        return NAN;
    lm_height_grid *grid = evaluator->nodes[mesh->id].heights;
    if (!grid) {
        grid = evaluator->nodes[mesh->id].heights = LM_NEW(evaluator->arena, lm_height_grid, 1);
        lm_arena_defer(evaluator->arena, release_grid, grid);
    }
    if (!grid->built || !lm_same_numbers(grid->world.m, world->m, 12))
        build(grid, mesh->geometry, position, world);

    const lm_vec3 origin = lm_mat4_column(world, 3), relative = lm_vec3_sub(point, origin);
    const cell_range range = cells_under(grid, &relative, 1);
    const size_t cell = range.first_z * grid->side + range.first_x;
    double top = NAN;
    for (size_t i = grid->starts[cell]; i < grid->starts[cell + 1]; i++) {
        lm_vec3 corners[3];
        corners_of(grid, mesh->geometry, grid->triangles[i], corners);
        top = fmax(top, height_in_triangle(corners, relative));
    }
    return origin.y + top;
}

static bool raise_to_top(lm_context *context, const lm_node *node, lm_vec3 point, double *top, lm_error *err)
{
    if (node->type == LM_NODE_MESH && node->geometry) {
        if (node->instances)
            return lm_fail(err, NULL, "name the ground's own mesh", "heightAt cannot stand on the instances of \"%s\"",
                           node->label);
        const lm_mat4 *world = lm_evaluate_world(context->evaluation, node, err);
        if (!world)
            return false;
        lm_reads_add_world(context->reads, node, world);
        *top = fmax(*top, height_on_mesh(context->evaluation->evaluator, node, world, point));
        /* What a mesh carries stands on it, and may itself be asking for this height. */
        return true;
    }
    for (size_t i = 0; i < node->children.count; i++)
        if (!raise_to_top(context, node->children.items[i], point, top, err))
            return false;
    return true;
}

bool lm_height_at(lm_context *context, const lm_node *node, double x, double z, double *height, lm_error *err)
{
    if (context->evaluation->base)
        return lm_fail(err, NULL, "give the height as a number, or extend the app's export",
                       "a recording has no surfaces for heightAt()");
    *height = NAN;
    if (!raise_to_top(context, node, (lm_vec3){x, 0, z}, height, err))
        return false;
    return !isnan(*height) || lm_fail(err, NULL, "keep x and z over the mesh, for example with clamp()",
                                      "\"%s\" has no surface at x = %g, z = %g", node->label, x, z);
}
