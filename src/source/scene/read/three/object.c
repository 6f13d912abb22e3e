/* object.c: the tree of objects. */
#include <stdlib.h>

#include "source/scene/read/three/reader.h"

typedef struct {
    const char *name;
    lm_node_type type;
    int variant;          /* an lm_line_mode or an lm_light_type */
    const char *left_out; /* for a type that is known and not drawn */
} object_type;

static const object_type types[] = {
    {.name = "Object3D"},
    {.name = "Scene"},
    {.name = "Bone"},
    {.name = "LOD"},
    {.name = "PerspectiveCamera"},
    {.name = "OrthographicCamera"},
    {.name = "CubeCamera"},
    {.name = "Audio"},
    {.name = "AudioListener"},
    {.name = "Group", .type = LM_NODE_GROUP},
    {.name = "Mesh", .type = LM_NODE_MESH},
    {.name = "SkinnedMesh", .type = LM_NODE_MESH},
    {.name = "InstancedMesh", .type = LM_NODE_MESH},
    {.name = "Sprite", .type = LM_NODE_SPRITE},
    {.name = "Points", .type = LM_NODE_POINTS},
    {.name = "PointCloud", .type = LM_NODE_POINTS},
    {.name = "Line", .type = LM_NODE_LINE, .variant = LM_LINE_STRIP},
    {.name = "LineSegments", .type = LM_NODE_LINE, .variant = LM_LINE_SEGMENTS},
    {.name = "LineLoop", .type = LM_NODE_LINE, .variant = LM_LINE_LOOP},
    {.name = "AmbientLight", .type = LM_NODE_LIGHT, .variant = LM_LIGHT_AMBIENT},
    {.name = "HemisphereLight", .type = LM_NODE_LIGHT, .variant = LM_LIGHT_HEMISPHERE},
    {.name = "DirectionalLight", .type = LM_NODE_LIGHT, .variant = LM_LIGHT_DIRECTIONAL},
    {.name = "PointLight", .type = LM_NODE_LIGHT, .variant = LM_LIGHT_POINT},
    {.name = "SpotLight", .type = LM_NODE_LIGHT, .variant = LM_LIGHT_SPOT},
    {.name = "RectAreaLight", .type = LM_NODE_LIGHT, .variant = LM_LIGHT_RECT_AREA},
    {.name = "LightProbe", .type = LM_NODE_LIGHT, .variant = LM_LIGHT_PROBE},
    {.name = "BatchedMesh", .left_out = "BatchedMesh"},
};

static void read_vec3(lm_cursor object, const char *key, lm_vec3 *vector, lm_error *err)
{
    double values[3] = {vector->x, vector->y, vector->z};
    lm_three_numbers(object, key, values, 3, err);
    *vector = lm_vec3_from_doubles(values);
}

static void read_pose(lm_cursor at, lm_pose *pose, lm_error *err)
{
    read_vec3(at, "position", &pose->position, err);
    read_vec3(at, "scale", &pose->scale, err);
    if (lm_three_is_set(at, "rotation"))
        pose->rotation = lm_three_euler(lm_cursor_key(at, "rotation"), err);
    double q[4] = {pose->rotation.x, pose->rotation.y, pose->rotation.z, pose->rotation.w};
    lm_three_numbers(at, "quaternion", q, 4, err);
    pose->rotation = (lm_quat){q[0], q[1], q[2], q[3]};
}

static bool pose_gives(const lm_pose *pose, const lm_mat4 *matrix)
{
    const lm_mat4 rebuilt = lm_mat4_compose(pose->position, pose->rotation, pose->scale);
    const double tolerance = 1e-9 * lm_mat4_largest_scale(matrix);
    for (size_t i = 0; i < 16; i++)
        if (!(fabs(rebuilt.m[i] - matrix->m[i]) <= tolerance))
            return false;
    return true;
}

static void read_transform(lm_three *three, lm_cursor at, lm_node *node)
{
    lm_pose *pose = &node->pose;
    lm_mat4 matrix = LM_MAT4_IDENTITY;
    if (!lm_three_is_set(at, "matrix")) {
        read_pose(at, pose, three->err);
    } else if (lm_cursor_numbers(lm_cursor_key(at, "matrix"), matrix.m, 16, three->err)) {
        lm_mat4_decompose(&matrix, &pose->position, &pose->rotation, &pose->scale);
        if (!lm_cursor_bool_or(lm_cursor_key(at, "matrixAutoUpdate"), true, three->err)) {
            /* A pose serves where it says the same, since a scene file can then override one part of it. */
            if (!pose_gives(pose, &matrix))
                node->matrix = lm_duplicate(three->scene->arena, &matrix, 1, sizeof matrix);
            return;
        }
        if (lm_mat4_determinant(&matrix) == 0)
            pose->scale = (lm_vec3){1, 1, 1}; /* as three.js decomposes a flat matrix */
    }
    lm_vec3 pivot = {0};
    read_vec3(at, "pivot", &pivot, three->err);
    const lm_mat4 turn = lm_mat4_compose((lm_vec3){0}, pose->rotation, pose->scale);
    pose->position = lm_vec3_add(pose->position, lm_vec3_sub(pivot, lm_mat4_point(&turn, pivot)));
}

/* JSON spells NaN and the infinities as null. */
static bool has_nan_matrix(lm_cursor at)
{
    LM_EACH (item, lm_cursor_key(at, "matrix"))
        if (cJSON_IsNull(item.node))
            return true;
    return false;
}

/* The browser draws nothing of an object that is nowhere. Only ambient light and probes need no place. */
static void drop_placeless(lm_three *three, lm_cursor at, lm_node *node)
{
    if (lm_three_is_camera(at))
        lm_three_leave_out(three->scene->arena, &node->left_out, "a camera whose matrix has NaN");
    else if (!node->light)
        node->layers = 0;
    else if (node->light->type != LM_LIGHT_AMBIENT && node->light->type != LM_LIGHT_PROBE)
        lm_three_leave_out(three->scene->arena, &node->left_out, "a light whose matrix has NaN");
}

/* three.js works out an instanced or skinned mesh's sphere once, and keeps it however the mesh then moves. */
static void read_own_sphere(lm_three *three, lm_cursor at, lm_node *node)
{
    if (!lm_cursor_given(at) || three->import->mode == LM_IMPORT_MODEL)
        return;
    double center[3] = {0};
    lm_three_numbers(at, "center", center, 3, three->err);
    const lm_sphere sphere = {lm_vec3_from_doubles(center), lm_cursor_number(lm_cursor_key(at, "radius"), three->err)};
    node->sphere = lm_duplicate(three->scene->arena, &sphere, 1, sizeof sphere);
}

static void read_state(lm_cursor at, lm_node *node, lm_error *err)
{
    lm_node_state *state = &node->state;
    lm_three_flag(at, "visible", &state->visible, err);
    lm_three_flag(at, "frustumCulled", &state->frustum_culled, err);
    lm_three_flag(at, "castShadow", &state->cast_shadow, err);
    lm_three_flag(at, "receiveShadow", &state->receive_shadow, err);
    lm_three_flag(at, "clearsStencil", &state->clears_stencil, err);
    if (node->type == LM_NODE_SPRITE)
        lm_three_numbers(at, "center", state->center, 2, err);
    lm_three_number(at, "renderOrder", &state->render_order, err);
    /* JavaScript's bit operators give a signed mask. */
    const lm_cursor layers = lm_cursor_key(at, "layers");
    const double mask = lm_cursor_given(layers) ? lm_cursor_number_in(layers, INT32_MIN, UINT32_MAX, err) : 1;
    if (!lm_failed(err))
        node->layers = (uint32_t)(int64_t)mask;
}

static void add_material(lm_three *three, lm_cursor uuid, lm_node *node)
{
    lm_arena *arena = three->scene->arena;
    const lm_three_entry *entry = lm_three_find(three, &three->materials, uuid, "material");
    if (!entry)
        return;
    const lm_material *material = entry->built;
    *LM_PUSH(arena, node->materials) = material;
    lm_three_leave_out_all(arena, &node->left_out, entry->left_out);
}

static void read_materials(lm_three *three, lm_cursor at, lm_node *node)
{
    static const lm_material_type defaults[] = {[LM_NODE_MESH] = LM_MATERIAL_BASIC,
                                                [LM_NODE_SPRITE] = LM_MATERIAL_SPRITE,
                                                [LM_NODE_POINTS] = LM_MATERIAL_POINTS,
                                                [LM_NODE_LINE] = LM_MATERIAL_LINE};
    node->uses_groups = cJSON_IsArray(at.node) && node->geometry;
    if (cJSON_IsArray(at.node))
        LM_EACH (uuid, at)
            add_material(three, uuid, node);
    else if (lm_cursor_given(at))
        add_material(three, at, node);
    else
        *LM_PUSH(three->scene->arena, node->materials) =
            lm_scene_add_material(three->scene, defaults[node->type], NULL);
    if (!node->materials.count)
        node->type = LM_NODE_EMPTY;
}

static void read_shadow_shaders(lm_three *three, lm_cursor at, lm_node *node)
{
    static const char *const keys[] = {"customDepthMaterial", "customDistanceMaterial"};
    for (size_t i = 0; i < LM_COUNT(keys); i++) {
        const lm_cursor uuid = lm_cursor_key(at, keys[i]);
        const lm_three_entry *entry =
            lm_cursor_given(uuid) ? lm_three_find(three, &three->materials, uuid, "material") : NULL;
        if (!entry)
            continue;
        const lm_material *material = entry->built;
        node->casts_with[i] = material->type == LM_MATERIAL_SHADER ? material : NULL;
        lm_three_leave_out_all(three->scene->arena, &node->left_out, entry->left_out);
    }
}

static const float *read_instance_values(lm_three *three, lm_cursor at, size_t count, size_t size)
{
    const lm_cursor array = lm_cursor_key(at, "array");
    size_t length;
    const float *values = lm_three_floats(three->scene->arena, array, &length, three->err);
    if (length < count * size)
        lm_fail_at(three->err, array, NULL, "%zu instances need %zu numbers, not %zu", count, count * size, length);
    return values;
}

static void read_instances(lm_three *three, lm_cursor at, lm_node *node)
{
    const lm_cursor count = lm_cursor_key(at, "count"), colors = lm_cursor_key(at, "instanceColor");
    lm_instances *instances = LM_NEW(three->scene->arena, lm_instances, 1);
    instances->count = lm_cursor_whole(count, 0, UINT32_MAX, three->err);
    if (lm_failed(three->err) || !lm_scene_count_instances(three->scene, (double)instances->count, three->err)) {
        lm_error_locate_at(three->err, count);
        return;
    }
    instances->matrices = read_instance_values(three, lm_cursor_key(at, "instanceMatrix"), instances->count, 16);
    instances->colored = lm_cursor_given(colors);
    if (instances->colored) {
        lm_three_constant(colors, "itemSize", 3, 1, 0, three->err);
        instances->colors = read_instance_values(three, colors, instances->count, 3);
    }
    for (size_t i = 0; i < node->geometry->attributes.count; i++) {
        const lm_attribute *attribute = &node->geometry->attributes.items[i];
        if (attribute->divisor && attribute->count * attribute->divisor < instances->count)
            lm_fail_at(three->err, count, NULL, "there are %zu instances, but the attribute \"%s\" serves only %zu",
                       instances->count, attribute->name, attribute->count * attribute->divisor);
    }
    node->instances = instances;
}

static void read_drawable(lm_three *three, lm_cursor at, lm_node *node, const object_type *type)
{
    const lm_cursor uuid = lm_cursor_key(at, "geometry");
    const lm_three_entry *entry = lm_cursor_given(uuid) ? lm_three_use_geometry(three, uuid) : NULL;
    const lm_three_geometry *source = entry ? entry->built : NULL;
    if (entry)
        lm_three_leave_out_all(three->scene->arena, &node->left_out, entry->left_out);
    if (!source) {
        node->type = LM_NODE_EMPTY;
        return;
    }
    node->geometry = source->geometry;
    node->instances = source->instances;
    if (node->type == LM_NODE_LINE)
        node->state.line_mode = (lm_line_mode)type->variant;
    if (lm_text_equal(type->name, "InstancedMesh"))
        read_instances(three, at, node);
    if (source->morph.count)
        lm_three_read_morph(three, at, node, &source->morph);
    read_shadow_shaders(three, at, node);
    read_materials(three, lm_cursor_key(at, "material"), node);
}

typedef struct {
    lm_node *node;
    double distance, hysteresis;
    size_t index;
} detail_level;

static int nearest_first(const void *a, const void *b)
{
    const detail_level *first = a, *second = b;
    if (first->distance != second->distance)
        return first->distance < second->distance ? -1 : 1;
    return first->index < second->index ? -1 : 1;
}

/* Gives each level of an LOD the distances at which three.js would next pick it. */
static void read_levels(lm_three *three, lm_cursor at, const lm_node *node)
{
    LM_LIST(detail_level) levels = {0};
    LM_EACH (item, lm_cursor_key(at, "levels")) {
        const char *uuid = lm_cursor_string_or(lm_cursor_key(item, "object"), "", three->err);
        const detail_level level = {lm_map_get_text(&three->nodes, uuid),
                                    fabs(lm_cursor_number_or(lm_cursor_key(item, "distance"), 0, three->err)),
                                    lm_cursor_number_or(lm_cursor_key(item, "hysteresis"), 0, three->err),
                                    levels.count};
        if (level.node && level.node->parent == node)
            *LM_PUSH(three->scratch, levels) = level;
    }
    if (levels.count < 2 || !lm_cursor_bool_or(lm_cursor_key(at, "autoUpdate"), true, three->err))
        return;
    qsort(levels.items, levels.count, sizeof *levels.items, nearest_first);
    lm_detail_range *ranges = LM_NEW(three->scene->arena, lm_detail_range, levels.count);
    for (size_t i = 0; i < levels.count; i++) {
        const detail_level *level = &levels.items[i];
        const double threshold = level->distance * (1 - (level->node->state.visible ? level->hysteresis : 0));
        ranges[i].to = INFINITY;
        if (i > 0)
            ranges[i].from = ranges[i - 1].to = fmax(threshold, ranges[i - 1].from);
        level->node->detail = &ranges[i];
        level->node->state.visible = true;
    }
}

static lm_node *add_node(lm_three *three, lm_cursor at, lm_node *parent, const object_type *type)
{
    lm_error *err = three->err;
    const lm_cursor name_at = lm_cursor_key(at, "name");
    const char *name = cJSON_IsNumber(name_at.node) ? lm_format_number(three->scratch, name_at.node->valuedouble)
                                                    : lm_cursor_string_or(name_at, "", err);
    const char *uuid = lm_cursor_string_or(lm_cursor_key(at, "uuid"), "", err);
    lm_node *node = lm_failed(err) ? NULL : lm_scene_add_node(three->scene, parent, type->type, name, err);
    if (!node) {
        lm_error_locate_at(err, at);
        return NULL;
    }
    if (uuid[0] && !lm_map_get_text(&three->nodes, uuid))
        lm_map_put_text(&three->nodes, uuid, node);
    *LM_PUSH(three->scratch, three->objects) = (lm_three_object){at, node};
    return node;
}

static object_type read_type(lm_three *three, lm_cursor at)
{
    const char *name = lm_cursor_string_or(lm_cursor_key(at, "type"), "Object3D", three->err);
    /* toJSON gives a light probe the type of its base class. */
    const bool is_probe = lm_text_equal(name, "Light") && lm_three_is_set(at, "sh");
    const size_t found = lm_names_find(LM_NAMES(types, LM_COUNT(types)), is_probe ? "LightProbe" : name);
    if (found != LM_NONE)
        return types[found];
    return (object_type){.name = name, .left_out = lm_format(three->scratch, "object of type %s", name)};
}

static void note_left_out(lm_three *three, lm_cursor at, lm_node *node, const object_type *type)
{
    if (type->left_out)
        lm_three_leave_out(three->scene->arena, &node->left_out, type->left_out);
    /* What our export could not save. */
    LM_EACH (feature, lm_cursor_key(at, "unsupported"))
        *LM_PUSH(three->scene->arena, node->left_out) =
            lm_copy_text(three->scene->arena, lm_cursor_string(feature, three->err));
}

lm_node *lm_three_read_object(lm_three *three, lm_cursor at, lm_node *parent)
{
    if (!lm_cursor_is_object(at, three->err))
        return NULL;
    const object_type type = read_type(three, at);
    lm_node *node = add_node(three, at, parent, &type);
    if (!node)
        return NULL;
    read_state(at, node, three->err);
    if (type.type == LM_NODE_LIGHT)
        lm_three_read_light(three, at, node, (lm_light_type)type.variant);
    else if (type.type == LM_NODE_SPRITE)
        read_materials(three, lm_cursor_key(at, "material"), node);
    else if (type.type != LM_NODE_EMPTY && type.type != LM_NODE_GROUP)
        read_drawable(three, at, node, &type);
    const bool was_under_nan = three->is_under_nan, has_nan = has_nan_matrix(at);
    three->is_under_nan = was_under_nan || has_nan;
    if (!has_nan)
        read_transform(three, at, node);
    if (three->is_under_nan)
        drop_placeless(three, at, node);
    read_own_sphere(three, lm_cursor_key(at, "cullingSphere"), node);
    note_left_out(three, at, node, &type);

    const lm_cursor children = lm_cursor_key(at, "children");
    if (lm_cursor_given(children) && lm_cursor_is_array(children, three->err))
        LM_EACH (child, children)
            if (!lm_three_read_object(three, child, node))
                return NULL;
    three->is_under_nan = was_under_nan;
    if (lm_text_equal(type.name, "LOD"))
        read_levels(three, at, node);
    return lm_failed(three->err) ? NULL : node;
}
