/* geometry.c: a BufferGeometry's vertices, or a parametric geometry's parameters. */
#include "source/scene/read/shapes/shapes.h"
#include "source/scene/read/three/reader.h"

static bool read_attributes(lm_three *three, lm_cursor data, lm_map *buffers, lm_geometry *geometry)
{
    lm_arena *arena = three->scene->arena;
    const lm_cursor attributes = lm_cursor_key(data, "attributes");
    if (!lm_cursor_is_object(attributes, three->err))
        return false;
    LM_EACH (at, attributes) {
        lm_attribute attribute = {.name = lm_copy_text(arena, at.key)};
        if (!lm_three_attribute(three, data, at, buffers, &attribute))
            return false;
        if (lm_text_equal(at.key, "position") &&
            !lm_scene_count_vertices(three->scene, (double)attribute.count, three->err))
            return lm_error_locate_at(three->err, at);
        *LM_PUSH(arena, geometry->attributes) = attribute;
    }
    return true;
}

static void read_index(lm_three *three, lm_cursor index, size_t vertex_count, lm_geometry *geometry)
{
    const lm_cursor array = lm_cursor_key(index, "array");
    if (!lm_cursor_given(index) || !lm_cursor_is_array(array, three->err))
        return;
    geometry->index = LM_NEW(three->scene->arena, uint32_t, lm_cursor_count(array));
    LM_EACH (item, array) {
        const size_t vertex = lm_cursor_whole(item, 0, UINT32_MAX, three->err);
        if (vertex >= vertex_count)
            lm_fail_at(three->err, item, NULL, "index %zu is out of range: the geometry has %zu vertices", vertex,
                       vertex_count);
        if (lm_failed(three->err))
            return;
        geometry->index[geometry->index_count++] = (uint32_t)vertex;
    }
}

/* A run of indices, cut to the `total` that there are. JSON spells a count of Infinity as null. */
static lm_group read_run(lm_cursor at, size_t total, lm_error *err)
{
    const double start = lm_cursor_number_or(lm_cursor_key(at, "start"), 0, err);
    const double end = start + lm_cursor_number_or(lm_cursor_key(at, "count"), INFINITY, err);
    const size_t first = (size_t)lm_clamp(start, 0, (double)total);
    return (lm_group){.start = first, .count = (size_t)lm_clamp(end, (double)first, (double)total) - first};
}

static void read_runs(lm_three *three, lm_cursor data, size_t total, lm_geometry *geometry)
{
    static const char *const spellings[] = {"groups", "drawcalls", "offsets"};
    lm_cursor groups = {0};
    for (size_t i = 0; i < LM_COUNT(spellings) && !lm_cursor_given(groups); i++)
        groups = lm_cursor_key(data, spellings[i]);
    if (lm_cursor_given(groups) && lm_cursor_is_array(groups, three->err))
        LM_EACH (at, groups) {
            lm_group group = read_run(at, total, three->err);
            group.material = (size_t)lm_three_constant(at, "materialIndex", 0, INT32_MAX, 0, three->err);
            *LM_PUSH(three->scene->arena, geometry->groups) = group;
        }
    const lm_group range = read_run(lm_cursor_key(data, "drawRange"), total, three->err);
    geometry->draw_start = range.start;
    geometry->draw_count = range.count < total ? range.count : SIZE_MAX;
}

/* three.js culls and sorts by the sphere that it has, even one that no longer fits the vertices. */
static void read_sphere(lm_cursor at, lm_geometry *geometry, lm_error *err)
{
    double center[3];
    if (!lm_cursor_given(lm_cursor_key(at, "radius")) ||
        !lm_cursor_numbers(lm_cursor_key(at, "center"), center, 3, err))
        return;
    geometry->sphere = (lm_sphere){lm_vec3_from_doubles(center), lm_cursor_number(lm_cursor_key(at, "radius"), err)};
}

static void read_morph_targets(lm_three *three, lm_cursor data, lm_map *buffers, lm_morph *morph)
{
    static const char *const kinds[LM_MORPH_KINDS] = {"position", "normal", "color"};
    const lm_cursor lists = lm_cursor_key(data, "morphAttributes");
    for (size_t kind = 0; kind < LM_MORPH_KINDS && !morph->count; kind++)
        morph->count = lm_cursor_count(lm_cursor_key(lists, kinds[kind]));
    lm_morph_target *targets = LM_NEW(three->scene->arena, lm_morph_target, morph->count);
    morph->targets = targets;
    morph->relative = lm_three_is_set(data, "morphTargetsRelative");
    for (size_t kind = 0; kind < LM_MORPH_KINDS; kind++) {
        size_t i = 0;
        LM_EACH (at, lm_cursor_key(lists, kinds[kind])) {
            if (i == morph->count)
                break;
            lm_attribute *attribute = &targets[i++].attributes[kind];
            attribute->name = kinds[kind];
            if (!lm_three_attribute(three, data, at, buffers, attribute))
                return;
        }
    }
}

/* The shader places these instances, from attributes of their own, so each one's matrix is the identity. */
static lm_instances *read_instances(lm_three *three, lm_cursor at, const lm_geometry *geometry)
{
    double count = lm_cursor_number_or(lm_cursor_key(at, "instanceCount"), INFINITY, three->err);
    for (size_t i = 0; i < geometry->attributes.count; i++) {
        const lm_attribute *attribute = &geometry->attributes.items[i];
        if (attribute->divisor)
            count = fmin(count, (double)attribute->count * (double)attribute->divisor);
    }
    count = isinf(count) ? 0 : fmax(count, 0);
    if (!lm_scene_count_instances(three->scene, count, three->err)) {
        lm_error_locate_at(three->err, at);
        return NULL;
    }
    lm_instances *instances = LM_NEW(three->scene->arena, lm_instances, 1);
    instances->count = (size_t)count;
    float *matrices = LM_NEW(three->scene->arena, float, 16 * instances->count);
    for (size_t i = 0; i < instances->count; i++)
        lm_mat4_to_floats(&LM_MAT4_IDENTITY, matrices + 16 * i);
    instances->matrices = matrices;
    return instances;
}

static void read_buffer_geometry(lm_three *three, lm_three_entry *entry, lm_three_geometry *result)
{
    const lm_cursor data = lm_cursor_key(entry->at, "data");
    lm_map buffers = {.arena = three->scratch};
    lm_geometry *geometry = lm_geometry_new(three->scene->arena);
    if (!lm_cursor_is_object(data, three->err) || !read_attributes(three, data, &buffers, geometry))
        return;
    const lm_attribute *position = lm_geometry_find(geometry, "position");
    if (!position) {
        /* An empty BufferGeometry draws nothing in three.js either. */
        if (geometry->attributes.count || lm_three_is_set(data, "index") || lm_three_is_set(data, "drawRange"))
            lm_three_leave_out(three->scratch, &entry->left_out, "a geometry with no position attribute");
        return;
    }
    read_index(three, lm_cursor_key(data, "index"), position->count, geometry);
    read_runs(three, data, geometry->index ? geometry->index_count : position->count, geometry);
    read_morph_targets(three, data, &buffers, &result->morph);
    if (lm_failed(three->err) || !lm_geometry_finish(geometry, three->err)) {
        lm_error_locate_at(three->err, data);
        return;
    }
    read_sphere(lm_cursor_key(data, "boundingSphere"), geometry, three->err);
    if (lm_three_is_set(entry->at, "isInstancedBufferGeometry"))
        result->instances = read_instances(three, entry->at, geometry);
    result->geometry = geometry;
}

typedef struct {
    lm_three *three;
    lm_three_entry *entry;
} shape_context;

static void leave_out(void *context, const char *feature)
{
    const shape_context *shape = context;
    lm_three_leave_out(shape->three->scratch, &shape->entry->left_out, feature);
}

/* EdgesGeometry and WireframeGeometry hold a whole geometry, of any type. */
static const lm_geometry *read_inner(void *context, lm_cursor at, lm_error *err)
{
    lm_three *three = ((shape_context *)context)->three;
    lm_three_entry inner = {.at = at};
    if (!lm_cursor_is_object(at, err) || !lm_three_build_geometry(three, &inner))
        return NULL;
    for (size_t i = 0; i < inner.left_out.count; i++)
        leave_out(context, inner.left_out.items[i]);
    return inner.built ? ((lm_three_geometry *)inner.built)->geometry : NULL;
}

static lm_geometry *build_shape(lm_three *three, lm_three_entry *entry, const char *type)
{
    lm_error unknown = {0};
    int shape;
    if (!lm_choices_parse(&lm_shapes, type, &shape, &unknown)) {
        lm_three_leave_out(three->scratch, &entry->left_out, lm_format(three->scratch, "geometry of type %s", type));
        return NULL;
    }
    lm_fields fields;
    if (!lm_fields_open(&fields, entry->at, three->err))
        return NULL;
    const lm_shape_source source = {.scene = three->scene,
                                    .fields = &fields,
                                    .read_geometry = read_inner,
                                    .leave_out = leave_out,
                                    .context = &(shape_context){three, entry},
                                    .outlines = &three->outlines};
    lm_geometry *geometry = lm_shape_build(shape, &source, three->err);
    if (!geometry)
        lm_error_locate_at(three->err, entry->at);
    return geometry;
}

bool lm_three_build_geometry(lm_three *three, lm_three_entry *entry)
{
    const lm_cursor type_at = lm_cursor_key(entry->at, "type");
    const char *type = lm_cursor_string_or(type_at, "BufferGeometry", three->err);
    if (lm_failed(three->err))
        return false;
    if (lm_text_equal(type, "Geometry"))
        return lm_fail_at(three->err, type_at, "export the model again, as glTF or with a BufferGeometry",
                          "this is the legacy Geometry format, which three.js itself no longer reads");
    lm_three_geometry *result = LM_NEW(three->scratch, lm_three_geometry, 1);
    /* A subclass with no parameters is saved with its vertices, under its own name. */
    if (lm_text_equal(type, "BufferGeometry") || lm_text_equal(type, "InstancedBufferGeometry") ||
        lm_three_is_set(entry->at, "data"))
        read_buffer_geometry(three, entry, result);
    else
        result->geometry = build_shape(three, entry, type);
    entry->is_built = true;
    entry->built = result->geometry ? result : NULL;
    return !lm_failed(three->err);
}

const lm_three_entry *lm_three_use_geometry(lm_three *three, lm_cursor uuid)
{
    lm_three_entry *entry = lm_three_find(three, &three->geometries, uuid, "geometry");
    return entry && (entry->is_built || lm_three_build_geometry(three, entry)) ? entry : NULL;
}
