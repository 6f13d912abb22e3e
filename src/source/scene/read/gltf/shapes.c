/* The vertices of a primitive, and its morph targets. */
#include "core/base/json.h"
#include "core/base/limits.h"
#include "source/scene/read/gltf/draco.h"
#include "source/scene/read/gltf/reader.h"

enum { POINTS, LINES, LINE_LOOP, LINE_STRIP, TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN };

typedef struct {
    const char *key, *name; /* glTF's and three.js's */
    size_t least, most;     /* numbers a vertex */
} semantic;

static const semantic semantics[] = {
    {"POSITION", "position", 3, 3},    {"NORMAL", "normal", 3, 3},  {"COLOR_0", "color", 3, 4},
    {"TANGENT", "tangent", 4, 4},      {"TEXCOORD_0", "uv", 2, 2},  {"TEXCOORD_1", "uv1", 2, 2},
    {"TEXCOORD_2", "uv2", 2, 2},       {"TEXCOORD_3", "uv3", 2, 2}, {"JOINTS_0", "skinIndex", 4, 4},
    {"WEIGHTS_0", "skinWeight", 4, 4},
};
static const semantic *const morphed[LM_MORPH_KINDS] = {
    [LM_MORPH_POSITION] = &semantics[0], [LM_MORPH_NORMAL] = &semantics[1], [LM_MORPH_COLOR] = &semantics[2]};

static bool count_vertices(lm_gltf *gltf, lm_cursor at, size_t count)
{
    return lm_scene_count_vertices(gltf->scene, (double)count, gltf->err) || lm_error_locate_at(gltf->err, at);
}

static bool take_draco_attribute(lm_gltf *gltf, const lm_draco *draco, const semantic *kind, lm_cursor id_at,
                                 lm_cursor reference, lm_geometry *geometry)
{
    const lm_gltf_item *accessor = lm_gltf_follow(gltf, LM_GLTF_ACCESSORS, reference);
    const uint32_t id = (uint32_t)lm_cursor_whole(id_at, 0, UINT32_MAX, gltf->err);
    const size_t size = lm_draco_attribute_size(draco, id);
    if (size < kind->least || size > kind->most)
        return lm_fail_at(gltf->err, id_at, LM_GLTF_DAMAGED, "the Draco data has no attribute %u that can be a %s", id,
                          kind->key);
    if (!accessor || !lm_gltf_spend(gltf, id_at, 4 * (double)(size * draco->vertex_count)))
        return false;
    float *values = lm_geometry_add(gltf->scene->arena, geometry, kind->name, size, draco->vertex_count);
    bool whole = false;
    if (!lm_draco_read_attribute(draco, id, values, &whole))
        return lm_fail_at(gltf->err, id_at, LM_GLTF_DAMAGED, "the Draco data's %s cannot be decoded", kind->key);
    if (whole)
        lm_gltf_normalize(gltf, accessor->at, values, size * draco->vertex_count);
    return true;
}

static bool take_draco_mesh(lm_gltf *gltf, const lm_draco *draco, lm_cursor compression, lm_cursor attributes,
                            lm_geometry *geometry)
{
    const size_t declared = lm_gltf_accessor_count(gltf, lm_cursor_key(attributes, "POSITION"));
    if ((draco->vertex_count > declared && !count_vertices(gltf, compression, draco->vertex_count - declared)) ||
        !lm_gltf_spend(gltf, compression, 4 * (double)draco->index_count))
        return false;
    geometry->index_count = draco->index_count;
    geometry->index = LM_NEW(gltf->scene->arena, uint32_t, draco->index_count);
    lm_draco_read_indices(draco, geometry->index);
    for (const semantic *kind = semantics; kind < semantics + LM_COUNT(semantics); kind++) {
        const lm_cursor id = lm_cursor_key(lm_cursor_key(compression, "attributes"), kind->key);
        const lm_cursor reference = lm_cursor_key(attributes, kind->key);
        if (lm_cursor_given(id) && lm_cursor_given(reference) &&
            !take_draco_attribute(gltf, draco, kind, id, reference, geometry))
            return false;
    }
    return true;
}

static bool read_draco(lm_gltf *gltf, lm_cursor compression, lm_cursor attributes, lm_geometry *geometry)
{
    const lm_gltf_view *view = lm_gltf_read_view(gltf, lm_cursor_key(compression, "bufferView"));
    if (!view)
        return false;
    lm_draco draco = lm_draco_claims(view->bytes.data, view->bytes.size);
    /* A mesh has about two triangles for each vertex. */
    if (draco.vertex_count > LM_MAX_VERTICES || draco.index_count / 3 > 2 * (size_t)LM_MAX_VERTICES)
        return lm_fail_at(gltf->err, compression, LM_GLTF_DAMAGED,
                          "the Draco data claims %zu vertices and %zu triangles, over the limit of %d and twice that",
                          draco.vertex_count, draco.index_count / 3, LM_MAX_VERTICES);
    if (lm_draco_decode(view->bytes.data, view->bytes.size, &draco))
        take_draco_mesh(gltf, &draco, compression, attributes, geometry);
    else
        lm_fail_at(gltf->err, compression, LM_GLTF_DAMAGED, "the Draco data cannot be decoded: %s", draco.failure);
    lm_draco_free(&draco);
    return !lm_failed(gltf->err);
}

/* Reads what Draco has not supplied. */
static bool read_accessors(lm_gltf *gltf, lm_cursor primitive, lm_geometry *geometry)
{
    for (const semantic *kind = semantics; kind < semantics + LM_COUNT(semantics); kind++) {
        const lm_cursor reference = lm_cursor_key(lm_cursor_key(primitive, "attributes"), kind->key);
        if (!lm_cursor_given(reference) || lm_geometry_find(geometry, kind->name))
            continue;
        const lm_attribute *read = lm_gltf_read_floats(gltf, reference, kind->least, kind->most);
        if (!read)
            return false;
        lm_attribute *attribute = LM_PUSH(gltf->scene->arena, geometry->attributes);
        *attribute = *read;
        attribute->name = kind->name;
    }
    const lm_cursor indices = lm_cursor_key(primitive, "indices");
    if (!geometry->index && lm_cursor_given(indices)) {
        geometry->index = lm_gltf_read_indices(gltf, indices);
        geometry->index_count = lm_gltf_accessor_count(gltf, indices);
    }
    return !lm_failed(gltf->err);
}

static bool triangulate(lm_gltf *gltf, lm_cursor primitive, size_t mode, lm_geometry *geometry)
{
    const uint32_t *from = geometry->index;
    const size_t corners = from ? geometry->index_count : lm_geometry_find(geometry, "position")->count;
    const size_t count = corners > 2 ? corners - 2 : 0;
    if (!lm_gltf_spend(gltf, primitive, 12 * (double)count))
        return false;
    geometry->index_count = 3 * count;
    geometry->index = LM_NEW(gltf->scene->arena, uint32_t, 3 * count);
    for (size_t i = 0; i < count; i++) {
        const bool turned = mode == TRIANGLE_STRIP && i % 2;
        const size_t triangle[3] = {mode == TRIANGLE_FAN ? 0 : turned ? i + 2 : i, i + 1, turned ? i : i + 2};
        for (size_t k = 0; k < 3; k++)
            geometry->index[3 * i + k] = from ? from[triangle[k]] : (uint32_t)triangle[k];
    }
    return true;
}

static void read_morphed(lm_gltf *gltf, lm_cursor targets, lm_morph_kind kind, const lm_attribute *base,
                         lm_morph_target *made)
{
    const semantic *wanted = morphed[kind];
    bool any = false;
    LM_EACH (target, targets)
        any |= lm_cursor_given(lm_cursor_key(target, wanted->key));
    if (!any || !base)
        return;
    LM_EACH (target, targets) {
        const lm_cursor reference = lm_cursor_key(target, wanted->key);
        /* Where some targets have an attribute, three.js fills in the others with the vertices' own. */
        const lm_attribute *read =
            lm_cursor_given(reference) ? lm_gltf_read_floats(gltf, reference, wanted->least, wanted->most) : base;
        if (!read)
            return;
        made++->attributes[kind] = *read;
    }
}

static bool read_targets(lm_gltf *gltf, lm_cursor targets, lm_gltf_shape *shape)
{
    if (!lm_gltf_optional_array(gltf, targets))
        return false;
    const size_t count = lm_cursor_count(targets);
    lm_morph_target *made = LM_NEW(gltf->scene->arena, lm_morph_target, count);
    for (lm_morph_kind kind = 0; kind < LM_MORPH_KINDS; kind++)
        read_morphed(gltf, targets, kind, lm_geometry_find(shape->geometry, morphed[kind]->name), made);
    shape->morph = (lm_morph){.targets = made, .count = count, .relative = true};
    return !lm_failed(gltf->err) &&
           (lm_morph_check(&shape->morph, shape->geometry, gltf->err) || lm_error_locate_at(gltf->err, targets));
}

static bool build(lm_gltf *gltf, lm_cursor primitive, lm_gltf_shape *shape)
{
    const lm_cursor mode_at = lm_cursor_key(primitive, "mode"), attributes = lm_cursor_key(primitive, "attributes");
    const size_t mode =
        lm_cursor_given(mode_at) ? lm_cursor_whole(mode_at, POINTS, TRIANGLE_FAN, gltf->err) : TRIANGLES;
    shape->type = mode == POINTS ? LM_NODE_POINTS : mode < TRIANGLES ? LM_NODE_LINE : LM_NODE_MESH;
    shape->line_mode = mode == LINES ? LM_LINE_SEGMENTS : mode == LINE_LOOP ? LM_LINE_LOOP : LM_LINE_STRIP;
    const lm_cursor position = lm_cursor_key(attributes, "POSITION");
    if (!lm_cursor_is_object(attributes, gltf->err) || !lm_cursor_given(position))
        return !lm_failed(gltf->err);

    lm_geometry *geometry = shape->geometry = lm_geometry_new(gltf->scene->arena);
    const lm_cursor compression = lm_gltf_extension(primitive, "KHR_draco_mesh_compression");
    const bool compressed = lm_cursor_given(compression);
    if ((compressed && !read_draco(gltf, compression, attributes, geometry)) ||
        !read_accessors(gltf, primitive, geometry) ||
        (mode > TRIANGLES && !compressed && !triangulate(gltf, primitive, mode, geometry)))
        return false;
    if (!lm_geometry_finish(geometry, gltf->err))
        return lm_error_locate_at(gltf->err, primitive);
    lm_skin_normalize_weights(geometry);
    return read_targets(gltf, lm_cursor_key(primitive, "targets"), shape);
}

const char *lm_gltf_shape_key(lm_gltf *gltf, lm_cursor primitive)
{
    static const char *const keys[] = {"attributes", "indices", "mode", "targets", "extensions"};
    lm_text key = {.arena = gltf->scratch};
    for (size_t i = 0; i < LM_COUNT(keys); i++) {
        const lm_cursor part = lm_cursor_key(primitive, keys[i]);
        lm_text_add(&key, ";");
        if (part.node)
            lm_json_write(&key, part.node);
    }
    return key.chars;
}

const lm_gltf_shape *lm_gltf_read_shape(lm_gltf *gltf, lm_cursor primitive)
{
    const char *key = lm_gltf_shape_key(gltf, primitive);
    lm_gltf_shape *shape = lm_map_get_text(&gltf->shapes, key);
    if (!shape) {
        shape = LM_NEW(gltf->scratch, lm_gltf_shape, 1);
        if (!build(gltf, primitive, shape))
            return NULL;
        lm_map_put_text(&gltf->shapes, key, shape);
    }
    return shape;
}
