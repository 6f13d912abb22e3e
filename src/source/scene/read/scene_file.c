#include "source/scene/read/scene_file.h"

#include <string.h>

#include "platform/file.h"
#include "source/scene/read/texels/texels.h"

static bool has_at(lm_bytes bytes, size_t offset, const char *magic)
{
    return bytes.size >= offset + strlen(magic) && memcmp(bytes.data + offset, magic, strlen(magic)) == 0;
}

static bool refuse_other_binary(const lm_scene_file *file, lm_error *err)
{
    const lm_bytes bytes = file->bytes;
    if (has_at(bytes, 0, "\x89PNG") || has_at(bytes, 0, "\xff\xd8\xff") ||
        (has_at(bytes, 0, "RIFF") && has_at(bytes, 8, "WEBP")))
        return lm_fail(err, file->path, "use `lookmeter measure` for a picture", "this is a picture, not a scene");
    if (lm_texels_recognises(bytes))
        return lm_fail(err, file->path,
                       "name it in a scene file, as a texture, the \"environment\" or the \"background\"",
                       "this is a Radiance HDR, OpenEXR or KTX2 file, not a scene");
    if (lm_text_ends_with(file->path, ".frame") && !has_at(bytes, 0, "version https://git-lfs"))
        return lm_fail(err, file->path, "capture or copy it again, as a binary file",
                       "the file does not start as a recording does");
    static const char *const endings[] = {".obj", ".fbx", ".stl", ".ply", ".dae", ".blend", ".usdz", ".3ds"};
    for (size_t i = 0; i < LM_COUNT(endings); i++)
        if (lm_text_ends_with(file->path, endings[i]) && !has_at(bytes, 0, "{"))
            return lm_fail(err, file->path, "export it as glTF (.glb), or from three.js with toJSON()",
                           "%s files are not read", endings[i]);
    return true;
}

/* Our other files start with the same "lookmeter" key. */
static bool refuse_other_json(const lm_scene_file *file, lm_error *err)
{
    const lm_cursor root = lm_cursor_root(file->document);
    if (lm_cursor_key(root, "objects").node || lm_cursor_key(root, "extends").node)
        return true;
    const cJSON *shots = lm_cursor_key(root, "shots").node;
    if (lm_text_ends_with(file->path, ".golden.json") && shots)
        return lm_fail(err, file->path, "give its suite to `lookmeter check`",
                       "these are a suite's golden numbers, not a scene");
    if (cJSON_IsArray(shots))
        return lm_fail(err, file->path, "give the scene that it was made from", "this is a report, not a scene");
    if (shots || lm_cursor_key(root, "expect").node)
        return lm_fail(err, file->path, "run it with `lookmeter check`", "this is a suite, not a scene");
    if (cJSON_IsObject(lm_cursor_key(root, "looks").node) || lm_cursor_key(root, "authored").node ||
        lm_cursor_key(root, "baseline").node)
        return lm_fail(err, file->path, "give the scene, and this file with --looks",
                       "this is a looks file, not a scene");
    return lm_cursor_key(root, "lookmeter").node ||
           lm_fail(err, file->path, "a scene file is an object that starts with \"lookmeter\": 1",
                   "this is not a lookmeter scene, a three.js export or a glTF model");
}

static void release_memory(void *memory)
{
    lm_arena_release(memory);
}

bool lm_scene_file_open(const lm_scene *scene, const char *path, bool typed, lm_scene_file *file, lm_error *err)
{
    lm_arena *arena = scene->arena;
    *file = (lm_scene_file){.path = lm_copy_text(arena, path), .memory = LM_NEW(arena, lm_arena, 1)};
    lm_arena_defer(arena, release_memory, file->memory);
    if (!(typed ? lm_file_read_stream : lm_file_read)(file->memory, path, &file->bytes, err))
        return false;
    if (scene->opener && scene->opener->recognises(file->bytes)) {
        file->kind = LM_FILE_BASE;
        return true;
    }
    if (lm_glb_recognises(file->bytes)) {
        file->kind = LM_FILE_GLB;
        return true;
    }
    if (!refuse_other_binary(file, err) || !lm_three_check_text(file->path, file->bytes, err))
        return false;
    file->document = lm_document_parse(file->memory, file->path, file->bytes, err);
    if (!file->document)
        return false;
    file->kind = lm_gltf_recognises(file->document)    ? LM_FILE_GLTF
                 : lm_three_recognises(file->document) ? LM_FILE_THREE
                                                       : LM_FILE_NATIVE;
    return file->kind != LM_FILE_NATIVE || refuse_other_json(file, err);
}

bool lm_scene_file_import(const lm_import *import, const lm_scene_file *file, lm_error *err)
{
    if (file->kind == LM_FILE_BASE)
        return lm_base_read(import, file->path, file->bytes, file->memory, err);
    const bool done = file->kind == LM_FILE_GLB    ? lm_glb_read(import, file->path, file->bytes, err)
                      : file->kind == LM_FILE_GLTF ? lm_gltf_read(import, file->document, err)
                                                   : lm_three_read(import, file->document, err);
    lm_arena_release(file->memory);
    return done;
}
