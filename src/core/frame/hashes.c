#include "core/frame/hashes.h"

static uint32_t remember(lm_map *known, const void *owner, uint32_t hash)
{
    lm_map_put_pointer(known, owner, lm_duplicate(known->arena, &hash, 1, sizeof hash));
    return hash;
}

uint32_t lm_hash_bitmap(lm_map *known, const lm_bitmap *bitmap)
{
    const uint32_t *kept = lm_map_get_pointer(known, bitmap), width = lm_hash_number(0, (double)bitmap->width);
    const size_t count = 4 * bitmap->width * bitmap->height;
    if (kept)
        return *kept;
    return remember(known, bitmap,
                    bitmap->bytes ? lm_hash_bytes(width, bitmap->bytes, count)
                                  : lm_hash_bytes(width, bitmap->floats, count * sizeof(float)));
}

uint32_t lm_hash_texture(lm_map *known, const lm_texture *texture)
{
    return texture->hash || !texture->bitmap ? texture->hash : lm_hash_bitmap(known, texture->bitmap);
}

static uint32_t hash_attributes(uint32_t hash, const lm_attribute *attributes, size_t count)
{
    for (const lm_attribute *each = attributes; each < attributes + count; each++)
        hash = lm_hash_bytes(lm_hash_text(hash, each->name), each->values, each->size * each->count * sizeof(float));
    return hash;
}

uint32_t lm_hash_geometry(lm_map *known, const lm_geometry *geometry)
{
    const uint32_t *kept = geometry->hash ? &geometry->hash : lm_map_get_pointer(known, geometry);
    if (kept)
        return *kept;
    const uint32_t index =
        lm_hash_bytes(0, geometry->index, geometry->index ? geometry->index_count * sizeof(uint32_t) : 0);
    return remember(known, geometry, hash_attributes(index, geometry->attributes.items, geometry->attributes.count));
}

uint32_t lm_hash_shader(lm_map *known, const lm_frame_material *material)
{
    const lm_shader *shader = material->shader;
    const uint32_t *kept = material->shader_hash ? &material->shader_hash : lm_map_get_pointer(known, shader);
    if (kept)
        return *kept;
    uint32_t hash = lm_hash_text(lm_hash_text(0, shader->vertex.text), shader->fragment.text);
    for (size_t i = 0; i < shader->defines.count; i++)
        hash = lm_hash_text(lm_hash_text(hash, shader->defines.items[i].name), shader->defines.items[i].value);
    return remember(known, shader, hash);
}

uint32_t lm_hash_overlay(lm_map *known, const lm_frame_overlay *overlay)
{
    const lm_overlay_state *state = &overlay->state;
    const double numbers[] = {
        overlay->type,      state->opacity,     state->blur,
        state->radius,      state->size,        state->letter_spacing,
        state->line_height, state->bold,        state->anchor,
        state->position[0], state->position[1], state->text.type == LM_NUMBER ? state->text.number : 0};
    uint32_t hash =
        lm_hash_bytes(overlay->bitmap ? lm_hash_bitmap(known, overlay->bitmap) : 0, numbers, sizeof numbers);
    hash = lm_hash_bytes(lm_hash_bytes(hash, &state->color, sizeof state->color), &state->shadow, sizeof state->shadow);
    hash = lm_hash_bytes(hash, state->rect, isnan(state->rect[0]) ? 0 : sizeof state->rect);
    return lm_hash_text(hash, state->text.type == LM_STRING ? state->text.string : NULL);
}

uint32_t lm_hash_instances(const lm_frame_instances *instances)
{
    if (instances->hash)
        return instances->hash;
    const size_t bytes = instances->count * sizeof(float);
    const uint32_t placed = lm_hash_bytes(0, instances->matrices, 16 * bytes);
    return hash_attributes(lm_hash_bytes(placed, instances->colors, instances->colors ? 3 * bytes : 0),
                           instances->attributes, instances->attribute_count);
}

uint32_t lm_hash_uniform(const lm_frame_uniform *uniform)
{
    uint32_t hash = lm_hash_bytes(0, uniform->numbers, uniform->number_count * sizeof *uniform->numbers);
    for (size_t i = 0; i < uniform->textures.count; i++)
        hash = lm_hash_number(hash, uniform->textures.items[i] ? uniform->textures.items[i]->hash : 0);
    return hash;
}
