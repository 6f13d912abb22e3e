/* Reads glTF 2.0 into what three.js's GLTFLoader would build. */
#include <string.h>

#include "source/scene/model/studio.h"
#include "source/scene/read/gltf/count.h"
#include "source/scene/read/gltf/reader.h"

#define CONVERT_TO_2 "export it again as glTF 2.0, or convert it with gltf-pipeline"

bool lm_gltf_recognises(const lm_document *document)
{
    const lm_cursor root = lm_cursor_root(document);
    const bool has_parts = lm_cursor_key(root, "accessors").node || lm_cursor_key(root, "bufferViews").node;
    return !lm_cursor_key(root, "lookmeter").node && (cJSON_IsObject(lm_cursor_key(root, "asset").node) || has_parts);
}

static bool check_version(lm_gltf *gltf)
{
    const lm_cursor asset = lm_cursor_key(gltf->root, "asset"), at = lm_cursor_key(asset, "version");
    if (!lm_cursor_is_object(asset, gltf->err))
        return false;
    const char *version = cJSON_IsNumber(at.node) ? lm_format(gltf->scratch, "%.1f", at.node->valuedouble)
                                                  : lm_cursor_string(at, gltf->err);
    if (!lm_text_equal(version, "2") && !lm_text_starts_with(version, "2."))
        return lm_fail_at(gltf->err, at, CONVERT_TO_2, "this is glTF %s, and only glTF 2.0 is read", version);
    return true;
}

/* What a file cannot say for itself, when it is the whole scene. */
static bool complete_scene(lm_gltf *gltf)
{
    gltf->scene->default_lights = !gltf->has_light && gltf->import->mode == LM_IMPORT_DIRECT;
    /* A model that only the studio lights is our own picture, with no app's tone mapping to differ from. */
    gltf->scene->assumed_tone_mapping = !(gltf->scene->default_lights && gltf->scene->needs_light);
    if (gltf->scene->default_lights)
        gltf->scene->environment = lm_studio_texture(gltf->scene);
    return true;
}

static bool read_parts(lm_gltf *gltf)
{
    const size_t first_material = gltf->scene->material_count;
    if (!check_version(gltf) || !lm_gltf_check_required(gltf) || !lm_gltf_index_lists(gltf))
        return false;
    const lm_node *model = lm_gltf_read_scene(gltf);
    if (!model || !lm_gltf_read_animations(gltf, model))
        return false;
    lm_gltf_order_materials(gltf, first_material);
    lm_gltf_order_objects(gltf, model->order);
    lm_gltf_warn_of_unknown_extensions(gltf);
    lm_gltf_note_need_of_light(gltf, model);
    return (gltf->import->mode == LM_IMPORT_MODEL || complete_scene(gltf)) && !lm_failed(gltf->err);
}

static bool read_document(const lm_import *import, const lm_document *document, lm_bytes binary, lm_error *err)
{
    lm_arena scratch = {0};
    lm_gltf gltf = {.import = import,
                    .scene = import->scene,
                    .scratch = &scratch,
                    .err = err,
                    .root = lm_cursor_root(document),
                    .binary = binary};
    gltf.shapes = gltf.indices = gltf.textures = gltf.materials = gltf.names = gltf.camera_names = gltf.checked_keys =
        (lm_map){.arena = &scratch};
    const bool done = read_parts(&gltf);
    lm_arena_release(&scratch);
    return done;
}

bool lm_gltf_read(const lm_import *import, const lm_document *document, lm_error *err)
{
    return read_document(import, document, (lm_bytes){0}, err);
}

/* A .glb is a header (magic, version, length) and chunks (length, type, data), in little-endian words. */
enum { GLB_HEADER = 12, CHUNK_HEADER = 8 };
#define INCOMPLETE "copy or download it again, in binary mode"

static size_t word_at(lm_bytes file, size_t offset)
{
    const uint8_t *b = file.data + offset;
    return b[0] | (size_t)b[1] << 8 | (size_t)b[2] << 16 | (size_t)b[3] << 24;
}

bool lm_glb_recognises(lm_bytes file)
{
    return file.size >= 4 && memcmp(file.data, "glTF", 4) == 0;
}

static bool split_glb(const char *path, lm_bytes file, lm_bytes *json, lm_bytes *binary, lm_error *err)
{
    if (file.size < GLB_HEADER)
        return lm_fail(err, path, INCOMPLETE, "the file is truncated: it ends at byte %zu, in its header", file.size);
    if (word_at(file, 4) != 2)
        return lm_fail(err, path, CONVERT_TO_2, "this is glTF %zu.0, and only glTF 2.0 is read", word_at(file, 4));
    const size_t length = word_at(file, 8);
    if (length > file.size)
        return lm_fail(err, path, INCOMPLETE, "the file is truncated: it ends at byte %zu of %zu", file.size, length);
    for (size_t at = GLB_HEADER; at < length; at += CHUNK_HEADER + word_at(file, at)) {
        if (length - at < CHUNK_HEADER || word_at(file, at) > length - at - CHUNK_HEADER)
            return lm_fail(err, path, INCOMPLETE, "the chunk at byte %zu is truncated: the file ends at byte %zu", at,
                           length);
        const lm_bytes chunk = {file.data + at + CHUNK_HEADER, word_at(file, at)};
        if (memcmp(file.data + at + 4, "JSON", 4) == 0)
            *json = chunk;
        else if (memcmp(file.data + at + 4, "BIN", 4) == 0)
            *binary = chunk;
    }
    return json->data || lm_fail(err, path, LM_GLTF_DAMAGED, "the file has no JSON chunk");
}

bool lm_glb_read(const lm_import *import, const char *path, lm_bytes file, lm_error *err)
{
    lm_bytes json = {0}, binary = {0};
    if (!split_glb(path, file, &json, &binary, err))
        return false;
    lm_arena scratch = {0};
    const lm_document *document = lm_document_parse(&scratch, path, json, err);
    const bool done = document && read_document(import, document, binary, err);
    lm_arena_release(&scratch);
    return done;
}

bool lm_gltf_count_file(lm_scene *scene, const lm_scene_file *file, lm_error *err)
{
    lm_arena scratch = {0};
    lm_bytes json = {0}, binary = {0};
    const lm_document *document = file->kind == LM_FILE_GLTF ? file->document : NULL;
    if (file->kind == LM_FILE_GLB && split_glb(file->path, file->bytes, &json, &binary, err))
        document = lm_document_parse(&scratch, file->path, json, err);
    if (document) {
        lm_gltf gltf = {.scene = scene, .scratch = &scratch, .err = err, .root = lm_cursor_root(document)};
        const lm_gltf_item *drawn = lm_gltf_index_lists(&gltf) ? lm_gltf_default_scene(&gltf) : NULL;
        if (drawn)
            lm_gltf_count_vertices(&gltf, lm_cursor_key(drawn->at, "nodes"));
    }
    lm_arena_release(&scratch);
    return !lm_failed(err);
}
