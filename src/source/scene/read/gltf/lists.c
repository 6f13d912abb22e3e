/* The file's top-level lists, and the small values that every part reads. */
#include "core/base/limits.h"
#include "source/scene/read/gltf/reader.h"

static const char *const list_keys[LM_GLTF_KINDS] = {
    [LM_GLTF_ACCESSORS] = "accessors", [LM_GLTF_BUFFERS] = "buffers", [LM_GLTF_VIEWS] = "bufferViews",
    [LM_GLTF_CAMERAS] = "cameras",     [LM_GLTF_IMAGES] = "images",   [LM_GLTF_MATERIALS] = "materials",
    [LM_GLTF_MESHES] = "meshes",       [LM_GLTF_NODES] = "nodes",     [LM_GLTF_SAMPLERS] = "samplers",
    [LM_GLTF_SCENES] = "scenes",       [LM_GLTF_SKINS] = "skins",     [LM_GLTF_TEXTURES] = "textures",
    [LM_GLTF_LIGHTS] = "lights",
};

bool lm_gltf_optional_array(lm_gltf *gltf, lm_cursor at)
{
    return !lm_cursor_given(at) || lm_cursor_is_array(at, gltf->err);
}

bool lm_gltf_list_read(lm_gltf *gltf, lm_cursor array, lm_gltf_list *list)
{
    if (!lm_gltf_optional_array(gltf, array))
        return false;
    *list = (lm_gltf_list){LM_NEW(gltf->scratch, lm_gltf_item, lm_cursor_count(array)), 0};
    LM_EACH (at, array) {
        if (!lm_cursor_is_object(at, gltf->err))
            return false;
        list->items[list->count] = (lm_gltf_item){.at = at, .index = list->count};
        list->count++;
    }
    return true;
}

bool lm_gltf_index_lists(lm_gltf *gltf)
{
    for (size_t kind = 0; kind < LM_GLTF_KINDS; kind++) {
        const lm_cursor owner =
            kind == LM_GLTF_LIGHTS ? lm_gltf_extension(gltf->root, "KHR_lights_punctual") : gltf->root;
        if (!lm_gltf_list_read(gltf, lm_cursor_key(owner, list_keys[kind]), &gltf->lists[kind]))
            return false;
    }
    return true;
}

lm_gltf_item *lm_gltf_list_item(lm_gltf *gltf, lm_gltf_list list, const char *what, lm_cursor reference)
{
    const size_t index = lm_cursor_whole(reference, 0, SIZE_MAX, gltf->err);
    if (index >= list.count)
        lm_fail_at(gltf->err, reference, LM_GLTF_DAMAGED, "index %zu is out of range: \"%s\" has %zu, counted from 0",
                   index, what, list.count);
    return lm_failed(gltf->err) ? NULL : &list.items[index];
}

lm_gltf_item *lm_gltf_follow(lm_gltf *gltf, lm_gltf_kind kind, lm_cursor reference)
{
    return lm_gltf_list_item(gltf, gltf->lists[kind], list_keys[kind], reference);
}

const char *lm_gltf_name(lm_gltf *gltf, lm_cursor item)
{
    const char *name = lm_cursor_string_or(lm_cursor_key(item, "name"), "", gltf->err);
    return name[0] ? name : NULL;
}

size_t lm_gltf_size_or_zero(lm_gltf *gltf, lm_cursor at)
{
    return lm_cursor_given(at) ? lm_cursor_whole(at, 0, UINT32_MAX, gltf->err) : 0;
}

void lm_gltf_numbers(lm_gltf *gltf, lm_cursor at, double *numbers, size_t count)
{
    if (lm_cursor_given(at))
        lm_cursor_numbers(at, numbers, count, gltf->err);
}

void lm_gltf_color(lm_gltf *gltf, lm_cursor at, lm_rgb *color)
{
    double rgb[3] = {color->r, color->g, color->b};
    lm_gltf_numbers(gltf, at, rgb, 3);
    *color = (lm_rgb){rgb[0], rgb[1], rgb[2]};
}

bool lm_gltf_spend(lm_gltf *gltf, lm_cursor at, double bytes)
{
    gltf->decoded_bytes += bytes;
    if (gltf->decoded_bytes > LM_MAX_MODEL_MEGABYTES * 0x1p20)
        lm_fail_at(gltf->err, at, "simplify the model, or export only a part of it",
                   "the model decodes to more than the limit of %d MB", LM_MAX_MODEL_MEGABYTES);
    return !lm_failed(gltf->err);
}
