/* alpha-fringe: filtering mixes the colour of a texture's clear texels into the edge of its cut-out. */
#include <string.h>

#include "analysis/diagnose/texels.h"

static const lm_warning_code code = LM_WARNING_ALPHA_FRINGE;

enum { MOST_TRIED = 3, ROWS_READ = 48, LEAST_RIM = 24, WINDOW_SIDE = 256 };
/* How far a clear texel is from its neighbour in luma, times that one's alpha, on average over the edge. */
static const double least_contrast = 40;
/* The rim's pixels, for each pixel round the box of the object. */
static const double least_rim_share = 0.2;

static bool filters_alpha(const lm_draw *draw, const lm_texture *texture)
{
    const lm_material_state *state = &draw->material->state;
    const bool blends = draw->blend.enabled && state->blending == LM_BLEND_NORMAL;
    return (blends || state->alpha_test > 0) && state->alpha_test < 0.9 && !texture->premultiply_alpha &&
           texture->mag_filter != LM_FILTER_NEAREST;
}

typedef struct {
    double contrast, clear[3];
} edge;

static edge edge_of(const lm_bitmap *bitmap)
{
    edge sums = {0};
    double count = 0;
    const size_t step = 1 + bitmap->height / ROWS_READ;
    for (size_t y = step / 2; y < bitmap->height; y += step)
        for (size_t x = 0; x + 1 < bitmap->width; x++) {
            const uint8_t *left = bitmap->bytes + 4 * (y * bitmap->width + x), *right = left + 4;
            if (!left[3] == !right[3])
                continue;
            const uint8_t *clear = left[3] ? right : left, *solid = left[3] ? left : right;
            sums.contrast += fabs(lm_pixel_luma(solid) - lm_pixel_luma(clear)) * solid[3] / 255;
            for (size_t c = 0; c < 3; c++)
                sums.clear[c] += clear[c];
            count++;
        }
    count = fmax(count, 1);
    return (edge){sums.contrast / count,
                  {round(sums.clear[0] / count), round(sums.clear[1] / count), round(sums.clear[2] / count)}};
}

static bool has_stark_edge(const lm_bitmap *bitmap)
{
    return edge_of(bitmap).contrast >= least_contrast;
}

/* Each clear texel gets the colour of a near one that is not. */
static const lm_bitmap *spread_colors(lm_arena *arena, const lm_bitmap *bitmap)
{
    const size_t width = bitmap->width, count = width * bitmap->height;
    lm_bitmap *spread = lm_duplicate(arena, bitmap, 1, sizeof *bitmap);
    uint8_t *bytes = spread->bytes = lm_duplicate(arena, bitmap->bytes, count, 4);
    /* A sweep each way carries the distance to the nearest texel with a colour. */
    uint8_t *distances = LM_NEW(arena, uint8_t, count);
    for (size_t i = 0; i < count; i++)
        distances[i] = bytes[4 * i + 3] ? 0 : UINT8_MAX;
    for (size_t turn = 0; turn < 2 * count; turn++) {
        const bool back = turn >= count;
        const size_t i = back ? 2 * count - 1 - turn : turn;
        const size_t neighbours[] = {back ? i + 1 : i - 1, back ? i + width : i - width};
        for (size_t k = 0; k < 2 && distances[i]; k++) {
            const size_t from = neighbours[k];
            if (from >= count || distances[from] + 1 >= distances[i] || (k == 0 && from / width != i / width))
                continue;
            distances[i] = (uint8_t)(distances[from] + 1);
            memcpy(bytes + 4 * i, bytes + 4 * from, 3);
        }
    }
    return spread;
}

/* A rim is darker or lighter than both the cured edge and what lies behind it. */
static lm_hits find_rim(lm_diagnosis *diagnosis, lm_image now, lm_image cured, lm_image behind)
{
    lm_hits hits = lm_hits_of(diagnosis, now, cured, lm_differs_visibly);
    for (size_t i = 0; i < hits.total; i++) {
        const double luma = lm_pixel_luma(now.pixels + 4 * i), good = lm_pixel_luma(cured.pixels + 4 * i),
                     under = lm_pixel_luma(behind.pixels + 4 * i);
        lm_hits_set(&hits, i,
                    hits.at[i] && (luma <= fmin(good, under) - LM_VISIBLE || luma >= fmax(good, under) + LM_VISIBLE));
    }
    return hits;
}

static void try_cure(lm_diagnosis *diagnosis, lm_texture_use *use)
{
    const lm_frame *frame = diagnosis->frame;
    lm_suspects_limit(diagnosis, &use->users);
    const lm_extent box = use->users.list.items->extent;
    const double step = fmax(1, sqrt((double)lm_extent_area(box)) / WINDOW_SIDE);
    const lm_preview preview = lm_preview_of(diagnosis, box, step);
    if (!lm_extent_area(preview.window))
        return;
    const lm_frame cured = lm_cure_with_texels(
        diagnosis, code, use, LM_MAP_COLOR, spread_colors(diagnosis->arena, use->texture->bitmap), use->texture->srgb);
    const double least = fmax(LEAST_RIM, least_rim_share * 4 * sqrt((double)lm_extent_area(preview.window)));
    const lm_image alone = lm_preview_draw(diagnosis, &preview, use->users.marked, false);
    const lm_image cured_alone = lm_cure_draw(diagnosis, &preview, &cured, use->users.marked);
    if ((double)lm_hits_of(diagnosis, alone, cured_alone, lm_differs_visibly).count < least)
        return;

    bool *others = LM_NEW(diagnosis->arena, bool, frame->draws.count);
    for (size_t i = 0; i < frame->draws.count; i++)
        others[i] = !use->users.marked[i];
    const lm_image now = lm_preview_draw(diagnosis, &preview, NULL, false);
    const lm_image spread = lm_cure_draw(diagnosis, &preview, &cured, NULL);
    const lm_hits rim = find_rim(diagnosis, now, spread, lm_preview_draw(diagnosis, &preview, others, false));
    if ((double)rim.count < least)
        return;
    lm_strings names = {0};
    *LM_PUSH(diagnosis->arena, names) = frame->draws.items[use->users.list.items->draw].object->label;
    const edge found = edge_of(use->texture->bitmap);
    const double size = step / frame->viewport.pixel_ratio;
    lm_diagnosis_warn(diagnosis, code, names,
                      LM_EVIDENCE(diagnosis->arena, LM_FACT_NUMBER("rimPixels", round((double)rim.count * size * size)),
                                  LM_FACT_NUMBER("lumaChange", lm_hits_luma(rim, spread) - lm_hits_luma(rim, now)),
                                  LM_FACT_RGB("clearColor", found.clear)));
}

void lm_diagnose_alpha_fringe(lm_diagnosis *diagnosis)
{
    const lm_texture_uses uses = lm_texture_uses_find(diagnosis, code, LM_MAP_COLOR, filters_alpha, has_stark_edge);
    for (size_t i = 0; i < uses.count && i < MOST_TRIED && uses.items[i].area >= (size_t)LEAST_RIM * LEAST_RIM; i++)
        try_cure(diagnosis, &uses.items[i]);
}
