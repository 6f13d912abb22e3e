/* An outline given depth. The solid is a stack of layers, each the outline moved outwards and along; walls join each
 * layer to the next, and lids close the first and the last. */
#include <float.h>

#include "source/scene/read/shapes/generators.h"
#include "source/scene/read/shapes/outline.h"
#include "source/scene/read/shapes/path.h"

typedef struct {
    size_t curve_segments, steps, bevel_segments;
    double depth, bevel_thickness, bevel_size, bevel_offset;
    const lm_station *stations; /* NULL to run along z */
} extrusion;

/* A point of the outline, and where a bevel of size 1 moves it. */
typedef struct {
    lm_vec3 point, outwards;
} column;

static const lm_station *read_stations(lm_builder *builder, lm_cursor at, size_t steps)
{
    lm_path path = lm_path_read(builder, at);
    lm_station *stations = lm_path_stations(builder, &path, steps, path.curve.closed);
    if (stations)
        lm_path_space_evenly(&path, stations, steps);
    return stations;
}

static extrusion read_extrusion(lm_builder *builder)
{
    extrusion how = {.curve_segments = lm_builder_count(builder, "curveSegments", 12, 1)};
    how.steps = lm_builder_count(builder, "steps", 1, 1);
    how.depth = lm_builder_number(builder, "depth", 1);
    const bool bevelled = lm_builder_bool(builder, "bevelEnabled", true);
    how.bevel_thickness = lm_builder_number(builder, "bevelThickness", 0.2);
    how.bevel_size = lm_builder_number(builder, "bevelSize", how.bevel_thickness - 0.1);
    how.bevel_offset = lm_builder_number(builder, "bevelOffset", 0);
    how.bevel_segments = lm_builder_count(builder, "bevelSegments", 3, 0);
    const lm_cursor path = lm_fields_get(builder->fields, "extrudePath");
    if (lm_cursor_given(path))
        how.stations = read_stations(builder, path, how.steps);
    if (how.stations || !bevelled) {
        how.bevel_segments = 0;
        how.bevel_size = how.bevel_offset = 0;
    }
    if (lm_cursor_given(lm_cursor_key(builder->fields->object, "UVGenerator")))
        lm_builder_warn(builder, "an extrusion's own UVGenerator");
    return how;
}

/* three.js's JSON keeps these under `options`; a scene file may also give them directly. */
static extrusion read_options(lm_builder *builder)
{
    const lm_cursor options = lm_fields_get(builder->fields, "options");
    if (!lm_cursor_given(options))
        return read_extrusion(builder);
    lm_fields *outer = lm_builder_enter(builder, options);
    const extrusion how = read_extrusion(builder);
    lm_builder_leave(builder, outer);
    return how;
}

static bool overlap(lm_vec3 a, lm_vec3 b)
{
    return lm_vec3_distance(a, b) <= 1e-10 * fmax(fmax(fabs(a.x), fabs(a.y)), fmax(fabs(b.x), fabs(b.y)));
}

/* A side of no length has no outward direction. Of two points that overlap, the later goes. */
static void drop_overlaps(lm_points *ring)
{
    size_t kept = 0;
    for (size_t i = 0; i < ring->count; i++)
        if (kept == 0 || !overlap(ring->items[kept - 1], ring->items[i]))
            ring->items[kept++] = ring->items[i];
    const bool drop_first = kept > 0 && overlap(ring->items[kept - 1], ring->items[0]);
    if (drop_first)
        ring->items++;
    ring->count = kept - drop_first;
}

static void tidy(const lm_builder *builder, lm_rings rings)
{
    /* three.js turns the holes only when it has had to turn the edge, and so may leave their walls inside out. */
    const bool turn_holes = lm_ring_orient(rings.items[0], true) || lm_builder_in_scene_file(builder);
    for (size_t i = 0; i < rings.count; i++) {
        if (turn_holes && i > 0)
            lm_ring_orient(rings.items[i], false);
        drop_overlaps(&rings.items[i]);
    }
}

static lm_vec3 unit_left(lm_vec3 side)
{
    const double length = lm_vec3_length(side);
    return (lm_vec3){-side.y / length, side.x / length, 0};
}

/* To where the two sides meet when each is moved left by 1, but no farther than a right angle's corner goes. */
static lm_vec3 mitre(lm_vec3 before, lm_vec3 point, lm_vec3 after)
{
    const lm_vec3 in = lm_vec3_sub(point, before), out = lm_vec3_sub(after, point);
    const double bend = lm_vec3_cross(in, out).z;
    if (fabs(bend) <= DBL_EPSILON)
        return lm_vec3_dot(in, out) > 0 ? unit_left(in) : lm_vec3_scale(lm_vec3_normalize(in), M_SQRT2);
    const lm_vec3 on_in = lm_vec3_add(before, unit_left(in)), on_out = lm_vec3_add(after, unit_left(out));
    const double along = lm_vec3_cross(lm_vec3_sub(on_out, on_in), out).z / bend;
    const lm_vec3 move = lm_vec3_sub(lm_vec3_add(on_in, lm_vec3_scale(in, along)), point);
    return lm_vec3_dot(move, move) <= 2 ? move : lm_vec3_scale(lm_vec3_normalize(move), M_SQRT2);
}

static column *make_columns(lm_arena *arena, lm_rings rings)
{
    column *columns = LM_NEW(arena, column, lm_rings_point_count(rings)), *next = columns;
    for (size_t r = 0; r < rings.count; r++) {
        const lm_vec3 *points = rings.items[r].items;
        const size_t count = rings.items[r].count;
        for (size_t i = 0; i < count; i++)
            *next++ = (column){points[i], mitre(points[(i + count - 1) % count], points[i], points[(i + 1) % count])};
    }
    return columns;
}

static size_t last_layer(const extrusion *how)
{
    return how->steps + 2 * how->bevel_segments;
}

static lm_vec3 layer_point(const extrusion *how, column at, size_t layer)
{
    if (how->stations) {
        const lm_station *station = &how->stations[layer];
        return lm_vec3_add(lm_vec3_add(station->point, lm_vec3_scale(station->normal, at.point.x)),
                           lm_vec3_scale(station->binormal, at.point.y));
    }
    const size_t from_back = last_layer(how) - layer, from_lid = layer < from_back ? layer : from_back;
    double out = how->bevel_size, z = how->depth / (double)how->steps * ((double)layer - (double)how->bevel_segments);
    if (from_lid < how->bevel_segments) {
        const double angle = lm_fraction(from_lid, how->bevel_segments) * M_PI / 2;
        const double rise = how->bevel_thickness * cos(angle);
        out *= sin(angle);
        z = layer == from_lid ? -rise : how->depth + rise;
    }
    out += how->bevel_offset;
    return (lm_vec3){at.point.x + at.outwards.x * out, at.point.y + at.outwards.y * out, z};
}

/* The rings that a lid is cut from. */
static lm_rings lid_rings(lm_arena *arena, const extrusion *how, lm_rings rings, const column *columns)
{
    lm_rings lid = {0};
    if (how->bevel_segments == 0)
        return rings;
    for (size_t r = 0; r < rings.count; r++) {
        lm_points ring = {0};
        for (size_t i = 0; i < rings.items[r].count; i++)
            *LM_PUSH(arena, ring) = layer_point(how, *columns++, 0);
        *LM_PUSH(arena, lid) = ring;
    }
    return lid;
}

static void add_lid(lm_builder *builder, const extrusion *how, const lm_outline *outline, const column *columns,
                    size_t layer)
{
    for (size_t i = 0; i < outline->triangles.corners.count; i++) {
        const size_t corner = layer == 0 ? i - i % 3 + (2 - i % 3) : i; /* the first lid faces backwards */
        const lm_vec3 point = layer_point(how, columns[outline->triangles.corners.items[corner]], layer);
        lm_builder_vertex(builder, point, (lm_vec3){0}, point.x, point.y);
    }
}

static void add_wall(lm_builder *builder, const extrusion *how, column from, column to)
{
    static const size_t order[] = {0, 1, 3, 1, 2, 3};
    for (size_t layer = 0; layer < last_layer(how); layer++) {
        const lm_vec3 quad[] = {layer_point(how, from, layer), layer_point(how, to, layer),
                                layer_point(how, to, layer + 1), layer_point(how, from, layer + 1)};
        const bool along_x = fabs(quad[0].y - quad[1].y) < fabs(quad[0].x - quad[1].x);
        for (size_t i = 0; i < LM_COUNT(order); i++) {
            const lm_vec3 point = quad[order[i]];
            lm_builder_vertex(builder, point, (lm_vec3){0}, along_x ? point.x : point.y, 1 - point.z);
        }
    }
}

static void add_solid(lm_builder *builder, const extrusion *how, const lm_outline *outline, const column *columns)
{
    add_lid(builder, how, outline, columns, 0);
    add_lid(builder, how, outline, columns, last_layer(how));
    lm_builder_group(builder, 0);
    for (size_t r = 0; r < outline->rings.count; r++) {
        const size_t count = outline->rings.items[r].count;
        for (size_t i = count; i-- > 0;)
            add_wall(builder, how, columns[i], columns[(i + count - 1) % count]);
        columns += count;
    }
    lm_builder_group(builder, 1);
}

void lm_build_extrude(lm_builder *builder)
{
    lm_vec3 square[] = {{0.5, 0.5, 0}, {-0.5, 0.5, 0}, {-0.5, -0.5, 0}, {0.5, -0.5, 0}};
    const extrusion how = read_options(builder);
    const lm_outlines outlines =
        lm_outlines_read(builder, how.curve_segments, (lm_points){.items = square, .count = LM_COUNT(square)});
    column **columns = LM_NEW(builder->scratch, column *, outlines.count);
    double vertices = 0;
    for (size_t i = 0; i < outlines.count; i++) {
        lm_outline *outline = &outlines.items[i];
        tidy(builder, outline->rings);
        columns[i] = make_columns(builder->scratch, outline->rings);
        lm_outline_fill(builder, outline, lid_rings(builder->scratch, &how, outline->rings, columns[i]));
        vertices += 6 * (double)lm_rings_point_count(outline->rings) * (double)last_layer(&how) +
                    2 * (double)outline->triangles.corners.count;
    }
    if (!lm_builder_start(builder, vertices, 0))
        return;
    for (size_t i = 0; i < outlines.count; i++)
        add_solid(builder, &how, &outlines.items[i], columns[i]);
    lm_geometry_compute_normals(builder->source->scene->arena, builder->geometry);
}
