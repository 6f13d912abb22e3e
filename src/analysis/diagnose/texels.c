#include "analysis/diagnose/texels.h"

#include <stdlib.h>

#include "core/base/hash.h"

static int largest_first(const void *first, const void *second)
{
    const lm_texture_use *a = first, *b = second;
    const size_t one = a->users.list.items->draw, other = b->users.list.items->draw;
    return a->area != b->area ? (a->area < b->area) - (a->area > b->area) : (one > other) - (one < other);
}

lm_texture_uses lm_texture_uses_find(const lm_diagnosis *diagnosis, lm_warning_code code, lm_map_slot slot,
                                     lm_texture_test *fits, lm_bitmap_test *holds)
{
    const lm_frame *frame = diagnosis->frame;
    lm_map known = {.arena = diagnosis->arena};
    LM_LIST(lm_texture_use *) all = {0};
    for (size_t i = 0; i < frame->draws.count; i++) {
        const lm_texture *texture = frame->draws.items[i].material->maps[slot];
        if (!texture || !texture->bitmap || !texture->bitmap->bytes || !fits(&frame->draws.items[i], texture))
            continue;
        lm_texture_use *use = lm_map_get_pointer(&known, texture->bitmap);
        if (!use) {
            lm_map_put_pointer(&known, texture->bitmap, use = LM_NEW(diagnosis->arena, lm_texture_use, 1));
            if (holds(texture->bitmap))
                *(*LM_PUSH(diagnosis->arena, all) = use) = (lm_texture_use){texture, lm_suspects_new(diagnosis), 0};
        }
        if (use->texture)
            lm_suspects_add(diagnosis, &use->users, code, i);
    }
    lm_texture_uses uses = {0};
    for (size_t i = 0; i < all.count; i++) {
        lm_texture_use *use = all.items[i];
        for (size_t k = 0; k < use->users.list.count; k++)
            use->area += lm_extent_area(use->users.list.items[k].extent);
        if (use->area)
            *LM_PUSH(diagnosis->arena, uses) = *use;
    }
    if (uses.count)
        qsort(uses.items, uses.count, sizeof *uses.items, largest_first);
    return uses;
}

lm_frame lm_cure_with_texels(const lm_diagnosis *diagnosis, lm_warning_code code, const lm_texture_use *use,
                             lm_map_slot slot, const lm_bitmap *bitmap, bool srgb)
{
    const uintptr_t key[] = {(uintptr_t)use->texture->bitmap->bytes, code, srgb};
    lm_frame trial = lm_cure_frame(diagnosis);
    for (size_t i = 0; i < use->users.list.count; i++) {
        const lm_frame_material *material = lm_cure_material(diagnosis, &trial, use->users.list.items[i].draw);
        lm_texture *texture = lm_duplicate(diagnosis->arena, material->maps[slot], 1, sizeof *texture);
        texture->bitmap = bitmap;
        texture->srgb = srgb;
        texture->stand_in = lm_hash_bytes(0, key, sizeof key) | 1;
        ((const lm_texture **)material->maps)[slot] = texture;
    }
    return trial;
}
