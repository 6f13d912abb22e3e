#include "source/scene/read/shapes/outline.h"

#include "core/base/limits.h"
#include "source/scene/read/shapes/generators.h"
#include "source/scene/read/shapes/path.h"

typedef struct {
    lm_builder *builder;
    size_t curve_segments;
    lm_rings rings;
    double point_count;
} outline_reader;

static bool has_room(outline_reader *reader, lm_cursor at, double points)
{
    reader->point_count += points;
    if (reader->point_count > LM_MAX_OUTLINE_POINTS)
        return lm_fail_at(reader->builder->err, at, "lower curveSegments, or divide the shape",
                          "this shape passes the limit of %d points", LM_MAX_OUTLINE_POINTS);
    return lm_builder_spend(reader->builder, points);
}

static void add_points(outline_reader *reader, lm_cursor at)
{
    const lm_points given = lm_builder_points(reader->builder, at, 2, 3);
    lm_points ring = {0};
    if (!has_room(reader, at, (double)given.count))
        return;
    for (size_t i = 0; i < given.count; i++)
        lm_points_add_new(reader->builder->scratch, &ring, given.items[i]);
    *LM_PUSH(reader->builder->scratch, reader->rings) = ring;
}

/* From the `points` or the `curves` of the object being read. */
static void add_ring(outline_reader *reader)
{
    lm_builder *builder = reader->builder;
    const lm_cursor points = lm_fields_get(builder->fields, "points");
    const lm_cursor curves = lm_fields_get(builder->fields, "curves");
    const bool closes = lm_builder_bool(builder, "autoClose", false);
    if (!lm_cursor_given(curves)) {
        add_points(reader, points);
        return;
    }
    if (lm_cursor_given(points))
        lm_fail_at(builder->err, points, "remove one of them", "an outline has both \"points\" and \"curves\"");
    const lm_path chain = lm_path_read_chain(builder, curves);
    lm_points ring = {0};
    if (!has_room(reader, curves, lm_path_trace_count(&chain, reader->curve_segments)))
        return;
    lm_path_trace(builder->scratch, &chain, reader->curve_segments, &ring);
    if (closes && ring.count > 1)
        lm_points_add_new(builder->scratch, &ring, ring.items[0]);
    *LM_PUSH(builder->scratch, reader->rings) = ring;
}

static void add_holes(outline_reader *reader)
{
    lm_builder *builder = reader->builder;
    const lm_cursor holes = lm_fields_get(builder->fields, "holes");
    if (!lm_cursor_given(holes) || !lm_cursor_is_array(holes, builder->err))
        return;
    if (lm_cursor_count(holes) > LM_MAX_OUTLINE_HOLES)
        lm_fail_at(builder->err, holes, "divide the shape", "this shape passes the limit of %d holes",
                   LM_MAX_OUTLINE_HOLES);
    for (lm_cursor hole = lm_cursor_first(holes); hole.node && !lm_failed(builder->err); hole = lm_cursor_next(hole)) {
        if (cJSON_IsArray(hole.node)) {
            add_points(reader, hole);
            continue;
        }
        lm_fields *outer = lm_builder_enter(builder, hole);
        add_ring(reader);
        lm_builder_leave(builder, outer);
    }
}

static lm_outline read_here(lm_builder *builder, size_t curve_segments)
{
    outline_reader reader = {.builder = builder, .curve_segments = curve_segments};
    add_ring(&reader);
    add_holes(&reader);
    return (lm_outline){.rings = reader.rings};
}

/* A uuid, a list of points or an object. */
static lm_outline read_outline(lm_builder *builder, lm_cursor at, size_t curve_segments)
{
    const char *uuid = cJSON_GetStringValue(at.node);
    if (uuid && builder->source->outlines) {
        const lm_cursor *found = lm_map_get_text(builder->source->outlines, uuid);
        if (found)
            at = *found;
        else
            lm_fail_at(builder->err, at, "export the scene again, with scene.toJSON()",
                       "the file's \"shapes\" list has none with the uuid \"%s\"", uuid);
    }
    if (cJSON_IsArray(at.node)) {
        outline_reader reader = {.builder = builder};
        add_points(&reader, at);
        return (lm_outline){.rings = reader.rings};
    }
    lm_fields *outer = lm_builder_enter(builder, at);
    const lm_outline outline = read_here(builder, curve_segments);
    lm_builder_leave(builder, outer);
    return outline;
}

static bool is_point(lm_cursor at)
{
    const cJSON *first = lm_cursor_first(at).node;
    return cJSON_IsArray(at.node) ? cJSON_IsNumber(first) || cJSON_IsString(first)
                                  : lm_cursor_key(at, "x").node != NULL;
}

static bool has_key(const lm_builder *builder, const char *key)
{
    return lm_cursor_given(lm_fields_get(builder->fields, key));
}

lm_outlines lm_outlines_read(lm_builder *builder, size_t curve_segments, lm_points fallback)
{
    lm_arena *scratch = builder->scratch;
    const lm_cursor shapes = lm_fields_get(builder->fields, "shapes");
    lm_outlines outlines = {.listed = cJSON_IsArray(shapes.node) && !is_point(lm_cursor_first(shapes))};
    if (outlines.listed) {
        LM_EACH (item, shapes)
            if (!lm_failed(builder->err))
                *LM_PUSH(scratch, outlines) = read_outline(builder, item, curve_segments);
    } else if (lm_cursor_given(shapes)) {
        *LM_PUSH(scratch, outlines) = read_outline(builder, shapes, curve_segments);
    } else if (has_key(builder, "points") || has_key(builder, "curves") || has_key(builder, "holes")) {
        *LM_PUSH(scratch, outlines) = read_here(builder, curve_segments);
    } else {
        lm_outline outline = {0};
        fallback.items = lm_duplicate(scratch, fallback.items, fallback.count, sizeof(lm_vec3));
        *LM_PUSH(scratch, outline.rings) = fallback;
        *LM_PUSH(scratch, outlines) = outline;
    }
    if (lm_failed(builder->err))
        outlines.count = 0;
    return outlines;
}

bool lm_outline_fill(lm_builder *builder, lm_outline *outline, lm_rings rings)
{
    if (lm_failed(builder->err) || !lm_triangulate(builder->scratch, rings, &outline->triangles, builder->err))
        return false;
    if (outline->triangles.crosses_itself)
        lm_builder_warn(builder, "the filling of an outline that crosses itself");
    return true;
}

size_t lm_rings_point_count(lm_rings rings)
{
    size_t count = 0;
    for (size_t i = 0; i < rings.count; i++)
        count += rings.items[i].count;
    return count;
}

bool lm_ring_orient(lm_points ring, bool clockwise)
{
    if ((lm_ring_area(ring) < 0) == clockwise)
        return false;
    for (size_t i = 0; i < ring.count / 2; i++) {
        const lm_vec3 first = ring.items[i];
        ring.items[i] = ring.items[ring.count - 1 - i];
        ring.items[ring.count - 1 - i] = first;
    }
    return true;
}

static void add_sheet(lm_builder *builder, const lm_outline *outline)
{
    const size_t first = builder->vertex_count;
    for (size_t r = 0; r < outline->rings.count; r++) {
        const lm_points ring = outline->rings.items[r];
        for (size_t i = 0; i < ring.count; i++)
            lm_builder_vertex(builder, ring.items[i], (lm_vec3){0, 0, 1}, ring.items[i].x, ring.items[i].y);
    }
    const uint32_t *corners = outline->triangles.corners.items;
    for (size_t i = 0; i < outline->triangles.corners.count; i += 3)
        lm_builder_triangle(builder, first + corners[i], first + corners[i + 1], first + corners[i + 2]);
}

void lm_build_shape(lm_builder *builder)
{
    lm_vec3 triangle[] = {{0, 0.5, 0}, {-0.5, -0.5, 0}, {0.5, -0.5, 0}};
    const lm_outlines outlines = lm_outlines_read(builder, lm_builder_count(builder, "curveSegments", 12, 1),
                                                  (lm_points){.items = triangle, .count = LM_COUNT(triangle)});
    double vertices = 0, triangles = 1; /* a shape with nothing to fill still has an index, so it draws nothing */
    for (size_t i = 0; i < outlines.count; i++) {
        lm_outline *outline = &outlines.items[i];
        for (size_t r = 0; r < outline->rings.count; r++) {
            lm_points *ring = &outline->rings.items[r];
            lm_ring_orient(*ring, r == 0);
            if (ring->count > 2 && lm_vec3_distance(ring->items[0], ring->items[ring->count - 1]) == 0)
                ring->count--;
        }
        lm_outline_fill(builder, outline, outline->rings);
        vertices += (double)lm_rings_point_count(outline->rings);
        triangles += (double)outline->triangles.corners.count / 3;
    }
    if (!lm_builder_start(builder, vertices, triangles))
        return;
    for (size_t i = 0; i < outlines.count; i++) {
        add_sheet(builder, &outlines.items[i]);
        if (outlines.listed)
            lm_builder_group(builder, i);
    }
}
