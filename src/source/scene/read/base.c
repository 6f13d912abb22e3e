/* base.c: a scene takes its objects' names, its size and its camera from the source that it stands on. */
#include "source/scene/read/import.h"

bool lm_base_read(const lm_import *import, const char *path, lm_bytes file, lm_arena *memory, lm_error *err)
{
    lm_scene *scene = import->scene;
    if (import->mode == LM_IMPORT_MODEL)
        return lm_fail(err, NULL, "name it in \"extends\", or use the app's export as the model",
                       "a recording cannot be a model, or part of one");
    const lm_source *base = scene->opener->open(scene->opener->host, path, file, memory, err);
    if (!base)
        return false;
    scene->base.source = base;
    scene->size = base->size;
    scene->cameras = (lm_cameras){base->cameras.items, base->cameras.count, base->cameras.count};
    scene->cycle = base->cycle;
    lm_warnings_add_all(&scene->warnings, &base->warnings);
    for (size_t id = 1; id < base->objects.count; id++) {
        const lm_object *object = &base->objects.items[id];
        lm_node *parent = scene->nodes.items[object->parent->id];
        lm_node *node = lm_scene_add_node(scene, parent, object->type, object->name, err);
        if (!node)
            return false;
        node->label = object->label;
    }
    return true;
}
