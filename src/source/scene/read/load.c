#include "source/scene/read/load.h"

#include "source/scene/read/extension.h"
#include "source/scene/read/native/native.h"
#include "source/scene/read/scene_file.h"

const lm_scene *lm_scene_load(lm_arena *arena, const char *path, const lm_base_opener *opener, lm_error *err)
{
    lm_scene *scene = lm_scene_new(arena, path);
    scene->opener = opener;
    lm_scene_file file;
    if (!lm_scene_file_open(scene, path, true, &file, err))
        return NULL;
    const lm_import import = {.scene = scene, .parent = scene->root, .mode = LM_IMPORT_DIRECT};
    const bool read = file.kind == LM_FILE_NATIVE
                          ? lm_native_read(scene, file.document, err) && lm_extension_settle(scene, file.document, err)
                          : lm_scene_file_import(&import, &file, err);
    if (!read) {
        lm_error_locate(err, path);
        return NULL;
    }
    if (scene->cameras.count == 0)
        lm_scene_add_camera(scene, "default")->framed = true;
    lm_gltf_warn_of_no_lights(scene);
    const lm_warnings all = scene->warnings;
    scene->warnings = (lm_warnings){.arena = arena, .ignored = &scene->ignored};
    lm_warnings_add_all(&scene->warnings, &all);
    return scene;
}
