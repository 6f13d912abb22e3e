#include "source/scene/model/studio.h"

/* Goldens hold what this lights, so none of its figures may change. */
enum { SIDE = 128 };

typedef struct {
    double plain;    /* the wall's own radiance */
    double panel;    /* what its panel adds */
    double at[2];    /* the panel's middle, from -1 to 1 along the face's columns and down its rows */
    double reach[2]; /* half its width and height */
} wall;

static const wall walls[6] = {
    {0.36, 5, {-0.3, -0.2}, {0.2, 0.45}},    /* +x: a fill light */
    {0.36, 4, {0, -0.15}, {0.12, 0.5}},      /* -x: a strip */
    {0.3, 7, {0, 0.1}, {0.45, 0.35}},        /* the ceiling: a soft box */
    {0.22, 0, {0, 0}, {0, 0}},               /* the floor */
    {0.36, 14, {-0.55, -0.45}, {0.25, 0.3}}, /* +z: the key light */
    {0.36, 8, {0.3, -0.4}, {0.4, 0.12}},     /* -z: a rim light */
};

static double radiance_at(const wall *on, const double place[2])
{
    const double soft_edge = 0.08, corner_shade = 0.25;
    double panel = on->panel;
    for (size_t i = 0; i < 2; i++) {
        const double inside = lm_clamp(0.5 + (on->reach[i] - fabs(place[i] - on->at[i])) / soft_edge, 0, 1);
        panel *= inside * inside * (3 - 2 * inside);
    }
    return panel + on->plain * (1 - corner_shade * (place[0] * place[0] + place[1] * place[1]) / 2);
}

static const lm_bitmap *paint(lm_arena *arena)
{
    lm_bitmap *bitmap = LM_NEW(arena, lm_bitmap, 1);
    *bitmap = (lm_bitmap){.width = SIDE, .height = LM_COUNT(walls) * SIDE};
    float *texel = bitmap->floats = LM_NEW(arena, float, 4 * bitmap->width * bitmap->height);
    for (size_t y = 0; y < bitmap->height; y++)
        for (size_t x = 0; x < SIDE; x++, texel += 4) {
            const double place[2] = {(double)(2 * x + 1) / SIDE - 1, (double)(2 * (y % SIDE) + 1) / SIDE - 1};
            texel[0] = texel[1] = texel[2] = (float)radiance_at(&walls[y / SIDE], place);
            texel[3] = 1;
        }
    return bitmap;
}

lm_texture *lm_studio_texture(lm_scene *scene)
{
    if (!scene->studio)
        scene->studio = paint(scene->arena);
    lm_texture *texture = lm_texture_new(scene->arena, scene->studio);
    texture->mapping = LM_MAPPING_CUBE;
    texture->min_filter = LM_FILTER_LINEAR;
    texture->flip_y = false;
    return texture;
}
