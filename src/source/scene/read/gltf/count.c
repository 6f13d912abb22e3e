/* Counts the vertices of the default scene before any is read, so that too many are refused at once. */
#include "source/scene/read/gltf/reader.h"

static bool count_mesh(lm_gltf *gltf, const lm_gltf_item *mesh, lm_map *shapes)
{
    LM_EACH (primitive, lm_cursor_key(mesh->at, "primitives")) {
        const lm_cursor position = lm_cursor_key(lm_cursor_key(primitive, "attributes"), "POSITION");
        const char *key = lm_gltf_shape_key(gltf, primitive);
        if (!lm_cursor_given(position) || lm_map_get_text(shapes, key))
            continue;
        lm_map_put_text(shapes, key, mesh);
        const size_t count = lm_gltf_accessor_count(gltf, position);
        if (lm_failed(gltf->err) || !lm_scene_count_vertices(gltf->scene, (double)count, gltf->err))
            return lm_error_locate_at(gltf->err, position);
    }
    return true;
}

static bool is_first_visit(lm_map *seen, const lm_gltf_item *item)
{
    if (!item || lm_map_get_pointer(seen, item))
        return false;
    lm_map_put_pointer(seen, item, item);
    return true;
}

bool lm_gltf_count_vertices(lm_gltf *gltf, lm_cursor roots)
{
    lm_map seen = {.arena = gltf->scratch}, shapes = seen;
    LM_LIST(lm_cursor) lists = {0};
    *LM_PUSH(gltf->scratch, lists) = roots;
    for (size_t i = 0; i < lists.count && lm_gltf_optional_array(gltf, lists.items[i]); i++) {
        LM_EACH (reference, lists.items[i]) {
            const lm_gltf_item *node = lm_gltf_follow(gltf, LM_GLTF_NODES, reference);
            if (!is_first_visit(&seen, node))
                continue;
            *LM_PUSH(gltf->scratch, lists) = lm_cursor_key(node->at, "children");
            const lm_cursor held = lm_cursor_key(node->at, "mesh");
            const lm_gltf_item *mesh = lm_cursor_given(held) ? lm_gltf_follow(gltf, LM_GLTF_MESHES, held) : NULL;
            if (is_first_visit(&seen, mesh) && !count_mesh(gltf, mesh, &shapes))
                return false;
        }
    }
    return !lm_failed(gltf->err);
}
