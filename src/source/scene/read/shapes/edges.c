/* Line segments along another geometry's triangles: all their sides, or only the creases and borders. */
#include "source/scene/read/shapes/generators.h"

#include <string.h>

#include "core/base/limits.h"
#include "core/frame/triangles.h"
#include "source/scene/read/shapes/shapes.h"

typedef struct {
    lm_vec3 from, to;
} segment;
typedef LM_LIST(segment) segments;

/* NULL on failure. */
static const lm_geometry *read_inner(lm_builder *builder)
{
    const lm_shape_source *source = builder->source;
    const lm_cursor at = lm_fields_get(builder->fields, "geometry");
    if (!lm_cursor_given(at)) {
        lm_fail_type(builder->err, at, "the geometry to draw the lines of");
        return NULL;
    }
    if (source->read_geometry)
        return source->read_geometry(source->context, at, builder->err);
    lm_fields *outer = lm_builder_enter(builder, at);
    lm_shape_source inner = *source;
    inner.fields = builder->fields;
    const int shape = lm_cursor_choice(lm_fields_get(inner.fields, "type"), &lm_shapes, builder->err);
    const lm_geometry *geometry = lm_failed(builder->err) ? NULL : lm_shape_build(shape, &inner, builder->err);
    lm_builder_leave(builder, outer);
    return geometry;
}

static void get_triangle(const lm_geometry *geometry, size_t triangle, lm_vec3 corners[3])
{
    const lm_attribute *position = lm_geometry_find(geometry, "position");
    for (size_t i = 0; i < 3; i++)
        corners[i] = lm_attribute_vector(position, lm_geometry_corner(geometry, triangle, i));
}

static void keep_segments(lm_builder *builder, segments lines)
{
    lm_scene *scene = builder->source->scene;
    if (!lm_scene_count_vertices(scene, 2 * (double)lines.count, builder->err))
        return;
    float *positions = lm_geometry_add(scene->arena, builder->geometry, "position", 3, 2 * lines.count);
    for (size_t i = 0; i < lines.count; i++) {
        lm_vec3_to_floats(lines.items[i].from, positions + 6 * i);
        lm_vec3_to_floats(lines.items[i].to, positions + 6 * i + 3);
    }
}

/* Adding 0 turns −0 into 0, so that equal places have equal bytes. */
static lm_vec3 as_key(lm_vec3 point)
{
    return lm_vec3_add(point, (lm_vec3){0});
}

static uint64_t hash_of(lm_vec3 point)
{
    uint64_t words[3], hash = 0;
    memcpy(words, &point, sizeof words);
    for (size_t i = 0; i < 3; i++) {
        hash = (hash ^ words[i] ^ words[i] >> 29) * 0x9e3779b97f4a7c15U;
        hash ^= hash >> 32;
    }
    return hash;
}

/* Whether the wireframe surely has too many vertices. Each side sets one bit by its hash, and so there are at least as
 * many different sides as bits set. That takes far less time and memory than listing them. */
static bool is_surely_too_large(const lm_geometry *inner, size_t room)
{
    enum { BITS = 1 << 28 };
    const size_t triangles = lm_geometry_triangle_count(inner);
    if (6 * triangles <= room)
        return false;
    lm_arena scratch = {0};
    uint8_t *seen = LM_NEW(&scratch, uint8_t, BITS / 8);
    size_t vertices = 0;
    for (size_t t = 0; t < triangles && vertices <= room; t++) {
        lm_vec3 corners[3];
        get_triangle(inner, t, corners);
        const uint64_t ends[] = {hash_of(as_key(corners[0])), hash_of(as_key(corners[1])), hash_of(as_key(corners[2]))};
        for (size_t i = 0; i < 3; i++) {
            const uint64_t bit = (ends[i] + ends[(i + 1) % 3]) % BITS;
            vertices += seen[bit / 8] >> bit % 8 & 1 ? 0 : 2;
            seen[bit / 8] |= (uint8_t)(1 << bit % 8);
        }
    }
    lm_arena_release(&scratch);
    return vertices > room;
}

void lm_build_wireframe(lm_builder *builder)
{
    const lm_geometry *inner = read_inner(builder);
    if (!inner || lm_failed(builder->err))
        return;
    if (is_surely_too_large(inner, LM_MAX_VERTICES - builder->source->scene->vertex_count)) {
        lm_fail(builder->err, NULL, "use fewer segments",
                "this wireframe takes the scene over the limit of %d vertices", LM_MAX_VERTICES);
        return;
    }
    lm_map seen = {.arena = builder->scratch};
    segments lines = {0};
    for (size_t t = 0; t < lm_geometry_triangle_count(inner); t++) {
        lm_vec3 corners[3];
        get_triangle(inner, t, corners);
        for (size_t i = 0; i < 3; i++) {
            const segment side = {as_key(corners[i]), as_key(corners[(i + 1) % 3])}, back = {side.to, side.from};
            if (lm_map_get(&seen, &side, sizeof side) || lm_map_get(&seen, &back, sizeof back))
                continue;
            lm_map_put(&seen, &side, sizeof side, inner);
            *LM_PUSH(builder->scratch, lines) = side;
        }
    }
    keep_segments(builder, lines);
}

/* A triangle's side, until the triangle on its other side is found. */
typedef struct {
    segment line;
    lm_vec3 normal;
    bool paired;
} border;

typedef struct {
    lm_arena *arena;
    lm_map by_ends;
    LM_LIST(border *) borders;
    segments lines;
    double crease_cosine;
} crease_finder;

/* three.js takes points for one when they agree to four decimals. */
static lm_vec3 welded(lm_vec3 point)
{
    return as_key((lm_vec3){floor(point.x * 1e4 + 0.5), floor(point.y * 1e4 + 0.5), floor(point.z * 1e4 + 0.5)});
}

static void add_side(crease_finder *finder, segment line, lm_vec3 normal)
{
    const segment key = {welded(line.from), welded(line.to)}, back = {key.to, key.from};
    border *other = lm_map_get(&finder->by_ends, &back, sizeof back);
    if (other && !other->paired) {
        other->paired = true;
        if (lm_vec3_dot(normal, other->normal) <= finder->crease_cosine)
            *LM_PUSH(finder->arena, finder->lines) = line;
    } else if (!lm_map_get(&finder->by_ends, &key, sizeof key)) {
        border *side = lm_duplicate(finder->arena, &(border){line, normal, false}, 1, sizeof(border));
        lm_map_put(&finder->by_ends, &key, sizeof key, side);
        *LM_PUSH(finder->arena, finder->borders) = side;
    }
}

static bool is_collapsed(const lm_vec3 corners[3])
{
    for (size_t i = 0; i < 3; i++)
        if (lm_vec3_distance(welded(corners[i]), welded(corners[(i + 1) % 3])) == 0)
            return true;
    return false;
}

void lm_build_edges(lm_builder *builder)
{
    /* This one angle is in degrees in three.js too. */
    crease_finder finder = {.arena = builder->scratch,
                            .by_ends = {.arena = builder->scratch},
                            .crease_cosine = cos(lm_radians(lm_builder_number(builder, "thresholdAngle", 1)))};
    const lm_geometry *inner = read_inner(builder);
    if (!inner || lm_failed(builder->err))
        return;
    for (size_t t = 0; t < lm_geometry_triangle_count(inner); t++) {
        lm_vec3 p[3];
        get_triangle(inner, t, p);
        if (is_collapsed(p))
            continue;
        const lm_vec3 normal = lm_vec3_normalize(lm_vec3_cross(lm_vec3_sub(p[2], p[1]), lm_vec3_sub(p[0], p[1])));
        for (size_t i = 0; i < 3; i++)
            add_side(&finder, (segment){p[i], p[(i + 1) % 3]}, normal);
    }
    for (size_t i = 0; i < finder.borders.count; i++)
        if (!finder.borders.items[i]->paired)
            *LM_PUSH(finder.arena, finder.lines) = finder.borders.items[i]->line;
    keep_segments(builder, finder.lines);
}
