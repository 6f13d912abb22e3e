/* texture-color-space: a picture that is read as linear light comes out pale, and a normal map that is read as sRGB
 * leans to one side. */
#include "analysis/diagnose/texels.h"
#include "core/frame/material_table.h"

static const lm_warning_code code = LM_WARNING_TEXTURE_COLOR_SPACE;

enum { MOST_TRIED = 4, TEXELS_READ = 1024 };
static const double least_coverage = 0.005, least_mid_share = 0.25;

/* Spread over the bitmap by the golden ratio, so that no pattern of tiles is missed. */
static const uint8_t *texel_of(const lm_bitmap *bitmap, size_t sample)
{
    const size_t x = (size_t)(fmod((double)sample * 0.6180339887, 1) * (double)bitmap->width);
    return bitmap->bytes + 4 * (sample * bitmap->height / TEXELS_READ * bitmap->width + x);
}

/* Black and white are the same in both colour spaces. */
static bool has_mid_tones(const lm_bitmap *bitmap)
{
    size_t solid = 0, mid = 0;
    for (size_t i = 0; i < TEXELS_READ; i++) {
        const uint8_t *texel = texel_of(bitmap, i);
        bool is_mid = false;
        for (size_t c = 0; c < 3; c++)
            is_mid |= texel[c] >= 12 && texel[c] <= 215;
        solid += texel[3] >= 128;
        mid += texel[3] >= 128 && is_mid;
    }
    return mid && (double)mid >= least_mid_share * (double)solid;
}

/* As stored, its normals point straight out on average. */
static bool holds_normals(const lm_bitmap *bitmap)
{
    double sums[3] = {0};
    for (size_t i = 0; i < TEXELS_READ; i++)
        for (size_t c = 0; c < 3; c++)
            sums[c] += texel_of(bitmap, i)[c] / (double)TEXELS_READ;
    return fabs(sums[0] - 128) < 24 && fabs(sums[1] - 128) < 24 && sums[2] > 180;
}

/* The fall-off of a glow is chosen by eye. */
static bool is_linear(const lm_draw *draw, const lm_texture *texture)
{
    return !texture->srgb && !texture->decoded_late && draw->material->state.blending == LM_BLEND_NORMAL;
}

static bool is_srgb(const lm_draw *draw, const lm_texture *texture)
{
    return texture->srgb && lm_draw_is_lit(draw);
}

static bool darkens(const uint8_t *before, const uint8_t *after)
{
    return lm_pixel_luma(before) > lm_pixel_luma(after) && lm_differs_visibly(before, after);
}

static void try_cure(lm_diagnosis *diagnosis, lm_map_slot slot, lm_texture_use *use)
{
    lm_sample_test *test = slot == LM_MAP_NORMAL ? lm_differs_visibly : darkens;
    lm_suspects_limit(diagnosis, &use->users);
    const bool *users = use->users.marked;
    const lm_frame cured = lm_cure_with_texels(diagnosis, code, use, slot, use->texture->bitmap, !use->texture->srgb);
    const lm_preview glance = lm_preview_of_all(diagnosis, LM_GLANCE);
    const lm_image alone = lm_preview_draw(diagnosis, &glance, users, false);
    if (lm_hits_share(lm_hits_of(diagnosis, alone, lm_cure_draw(diagnosis, &glance, &cured, users), test)) <
        least_coverage)
        return;
    const lm_image now = lm_preview_draw(diagnosis, &glance, NULL, false);
    const lm_image marked = lm_cure_draw(diagnosis, &glance, &cured, NULL);
    lm_hits hits = lm_hits_of(diagnosis, now, marked, test);
    const lm_culprits culprits = lm_culprits_find(diagnosis, &glance, users, &hits);
    if (culprits.count && lm_hits_share(hits) >= least_coverage)
        lm_diagnosis_warn(diagnosis, code, lm_culprit_names(diagnosis, culprits),
                          LM_EVIDENCE(diagnosis->arena, LM_FACT_TEXT("map", lm_map_rows[slot].name),
                                      LM_FACT_NUMBER("coveredPercent", 100 * lm_hits_share(hits)),
                                      LM_FACT_NUMBER("luma", lm_hits_luma(hits, now)),
                                      LM_FACT_NUMBER("curedLuma", lm_hits_luma(hits, marked))));
}

static void examine(lm_diagnosis *diagnosis, lm_map_slot slot, lm_texture_test *fits, lm_bitmap_test *holds)
{
    const lm_texture_uses uses = lm_texture_uses_find(diagnosis, code, slot, fits, holds);
    const double least_area = least_coverage * (double)lm_extent_area(lm_extent_of_image(diagnosis->picture));
    for (size_t i = 0; i < uses.count && i < MOST_TRIED && (double)uses.items[i].area >= least_area; i++)
        try_cure(diagnosis, slot, &uses.items[i]);
}

void lm_diagnose_color_space(lm_diagnosis *diagnosis)
{
    examine(diagnosis, LM_MAP_NORMAL, is_srgb, holds_normals);
    /* With no encoding on the way out, a picture that is not decoded comes out as it was stored. */
    if (diagnosis->frame->state.renderer.linear_output)
        return;
    examine(diagnosis, LM_MAP_COLOR, is_linear, has_mid_tones);
    examine(diagnosis, LM_MAP_EMISSIVE, is_linear, has_mid_tones);
}
