/* read.c: tells three.js's kinds of JSON file apart, and reads each in order. */
#include <strings.h>

#include "source/scene/read/resource.h"
#include "source/scene/read/three/reader.h"

enum { EXPORT_VERSION = 1 };

static bool declares(lm_cursor root, const char *type)
{
    const char *declared = cJSON_GetStringValue(lm_cursor_key(lm_cursor_key(root, "metadata"), "type").node);
    return declared && strcasecmp(declared, type) == 0;
}

static bool is_object_json(lm_cursor root)
{
    return declares(root, "Object") || cJSON_IsObject(lm_cursor_key(root, "object").node);
}

/* The editor's own saves have no type; what it publishes is an "App". */
static bool is_project(lm_cursor root)
{
    return declares(root, "App") || is_object_json(lm_cursor_key(root, "scene"));
}

static bool is_bare_geometry(lm_cursor root)
{
    return declares(root, "BufferGeometry") || lm_three_is_set(lm_cursor_key(root, "data"), "attributes");
}

static bool is_legacy_model(lm_cursor root)
{
    return declares(root, "Geometry") || (lm_three_is_set(root, "vertices") && lm_three_is_set(root, "faces"));
}

bool lm_three_recognises(const lm_document *document)
{
    const lm_cursor root = lm_cursor_root(document);
    return !lm_cursor_key(root, "lookmeter").node &&
           (is_object_json(root) || is_project(root) || is_bare_geometry(root) || is_legacy_model(root));
}

static bool is_whole_scene(const lm_three *three)
{
    return three->import->mode != LM_IMPORT_MODEL;
}

/* A geometry alone has no material, and there is no light, so it shows its normals. */
static void read_bare_geometry(lm_three *three)
{
    lm_scene *scene = three->scene;
    lm_three_entry entry = {.at = three->file};
    const char *name = lm_cursor_string_or(lm_cursor_key(three->file, "name"), "geometry", three->err);
    if (!lm_three_build_geometry(three, &entry))
        return;
    const lm_three_geometry *source = entry.built;
    if (!source) {
        lm_fail_at(three->err, three->file, NULL, "%s cannot be drawn",
                   entry.left_out.count ? entry.left_out.items[0] : "a geometry with no vertices");
        return;
    }
    lm_node *node = lm_scene_add_node(scene, three->import->parent, LM_NODE_MESH, name, three->err);
    if (!node) {
        lm_error_locate_at(three->err, three->file);
        return;
    }
    lm_material *material = lm_scene_add_material(scene, LM_MATERIAL_NORMAL, NULL);
    material->state.flat_shading = !lm_geometry_find(source->geometry, "normal");
    node->geometry = source->geometry;
    *LM_PUSH(scene->arena, node->materials) = material;
}

static bool has_old_second_uv(lm_cursor file)
{
    LM_EACH (geometry, lm_cursor_key(file, "geometries")) {
        const lm_cursor attributes = lm_cursor_key(lm_cursor_key(geometry, "data"), "attributes");
        if (lm_three_is_set(attributes, "uv2") && !lm_three_is_set(attributes, "uv1"))
            return true;
    }
    return false;
}

static void index_outlines(lm_three *three)
{
    LM_EACH (shape, lm_cursor_key(three->file, "shapes")) {
        const char *uuid = lm_cursor_string(lm_cursor_key(shape, "uuid"), three->err);
        if (!lm_failed(three->err))
            lm_map_put_text(&three->outlines, uuid, lm_duplicate(three->scratch, &shape, 1, sizeof shape));
    }
}

static void link_objects(lm_three *three)
{
    for (size_t i = 0; i < three->objects.count && !lm_failed(three->err); i++) {
        const lm_three_object *object = &three->objects.items[i];
        if (object->node->light)
            lm_three_aim_light(three, object->at, object->node);
        if (object->node->geometry &&
            lm_text_equal(cJSON_GetStringValue(lm_cursor_key(object->at, "type").node), "SkinnedMesh"))
            lm_three_bind_skin(three, object->at, object->node);
    }
}

/* The editor's own room is not saved in the scene, but named beside it. */
static bool names_environment(lm_cursor project)
{
    const char *type = cJSON_GetStringValue(lm_cursor_key(project, "environmentType").node);
    return lm_three_is_set(project, "environment") || (type && !lm_text_equal(type, "None"));
}

static bool read_objects(lm_three *three)
{
    const lm_cursor root = lm_cursor_key(three->file, "object");
    three->has_environment = is_whole_scene(three) &&
                             (lm_three_is_set(root, "environment") || names_environment(lm_cursor_root(root.document)));
    three->has_old_second_uv = has_old_second_uv(three->file);
    index_outlines(three);
    if (!lm_cursor_is_object(root, three->err) || !lm_three_index(three, "geometries", &three->geometries) ||
        !lm_three_index(three, "images", &three->images) || !lm_three_index(three, "textures", &three->textures) ||
        !lm_three_index(three, "materials", &three->materials) ||
        !lm_three_index(three, "skeletons", &three->skeletons) || !lm_three_check_vertices(three) ||
        !lm_three_read_materials(three) || !lm_three_read_object(three, root, three->import->parent))
        return false;
    link_objects(three);
    return !lm_failed(three->err);
}

/* The camera that the file was saved with comes first. It may be in the tree, or stand beside it. */
static void read_cameras(lm_three *three, lm_cursor main)
{
    const lm_node *main_node = NULL;
    if (lm_cursor_given(main)) {
        if (!lm_three_is_camera(main)) {
            lm_fail_type(three->err, main, "a PerspectiveCamera or an OrthographicCamera");
            return;
        }
        const char *uuid = lm_cursor_string_or(lm_cursor_key(main, "uuid"), "", three->err);
        main_node = three->is_export ? lm_map_get_text(&three->nodes, uuid) : NULL;
        if (!main_node)
            main_node = lm_three_read_object(three, main, three->import->parent);
        if (!main_node)
            return;
        lm_three_add_camera(three, main, main_node);
    }
    for (size_t i = 0; i < three->objects.count && !lm_failed(three->err); i++) {
        const lm_three_object *object = &three->objects.items[i];
        if (object->node != main_node && lm_three_is_camera(object->at))
            lm_three_add_camera(three, object->at, object->node);
    }
}

static void warn_of_scripts(lm_three *three, lm_cursor scripts)
{
    LM_EACH (list, scripts) {
        const lm_node *node = list.key ? lm_map_get_text(&three->nodes, list.key) : NULL;
        if (lm_cursor_first(list).node)
            lm_warn_unsupported(&three->scene->warnings, "what the editor's scripts do (they are not run)",
                                node ? node->label : NULL);
    }
}

static bool is_visible(const lm_node *node)
{
    for (; node; node = node->parent)
        if (!node->state.visible || node->detail)
            return false;
    return true;
}

/* Warns of what the first camera would miss. Other objects keep their lists, for the frame that shows them. */
static void warn_of_left_out(lm_three *three)
{
    lm_scene *scene = three->scene;
    const lm_node *eye =
        is_whole_scene(three) && scene->cameras.count ? lm_camera_node(scene, scene->cameras.items) : NULL;
    for (size_t i = 0; i < three->objects.count; i++) {
        lm_node *node = three->objects.items[i].node;
        if (!node->left_out.count || !(node->layers & (eye ? eye->layers : 1)) || !is_visible(node))
            continue;
        for (size_t k = 0; k < node->left_out.count; k++)
            lm_warn_unsupported(&scene->warnings, node->left_out.items[k], node->label);
        node->left_out.count = 0;
    }
}

/* Objects that sort alike are drawn in the order that the app made them, which our export keeps. */
static void read_creation_order(lm_three *three)
{
    const size_t first = three->objects.items[0].node->id, last = three->objects.count - 1;
    for (size_t i = 0; i <= last; i++) {
        const lm_cursor at = lm_cursor_key(three->objects.items[i].at, "creationOrder");
        if (lm_cursor_given(at))
            three->objects.items[i].node->order = first + lm_cursor_whole(at, 0, last, three->err);
    }
}

static void read_scene(lm_three *three, lm_cursor root)
{
    const lm_cursor export = lm_cursor_key(root, "lookmeterExport"), version = lm_cursor_key(export, "version");
    three->is_export = lm_cursor_given(export);
    if (three->is_export && lm_cursor_number(version, three->err) != EXPORT_VERSION)
        lm_fail_at(three->err, version, "use the three-export.js that came with this lookmeter",
                   "this lookmeter reads exports of version %d", EXPORT_VERSION);
    if (is_project(root))
        three->file = lm_cursor_key(root, "scene");
    lm_three_read_release(three, root);
    if (lm_failed(three->err) || !read_objects(three))
        return;
    if (three->is_export)
        read_creation_order(three);
    if (is_whole_scene(three)) {
        three->scene->three_identity = lm_resource_identity(three->scene->arena, root.document->path);
        if (three->is_export)
            lm_three_read_export(three, export);
        if (is_project(root))
            lm_three_read_project(three, lm_cursor_key(root, "project"));
        lm_three_read_backdrop(three, lm_cursor_key(three->file, "object"));
        read_cameras(three, three->is_export ? lm_cursor_key(export, "camera")
                                             : lm_cursor_key(lm_cursor_key(root, "camera"), "object"));
        if (!three->is_export && !lm_failed(three->err))
            lm_three_assume_renderer(three, root);
    }
    warn_of_scripts(three, lm_cursor_key(root, "scripts"));
    warn_of_left_out(three);
}

bool lm_three_read(const lm_import *import, const lm_document *document, lm_error *err)
{
    const lm_cursor root = lm_cursor_root(document);
    if (is_legacy_model(root))
        return lm_fail_at(err, root, "export the model again, as glTF or with a BufferGeometry",
                          "this is the legacy Geometry format, which three.js itself no longer reads");
    lm_arena scratch = {0};
    lm_three three = {.import = import,
                      .outlines = {.arena = &scratch},
                      .scene = import->scene,
                      .scratch = &scratch,
                      .err = err,
                      .file = root,
                      .nodes = {.arena = &scratch},
                      .camera_names = {.arena = &scratch}};
    if (is_bare_geometry(root)) {
        read_bare_geometry(&three);
    } else {
        if (is_whole_scene(&three))
            import->scene->assumed_tone_mapping = true;
        read_scene(&three, root);
    }
    lm_arena_release(&scratch);
    return !lm_failed(err);
}
