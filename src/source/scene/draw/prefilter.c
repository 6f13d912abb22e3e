#include "source/scene/draw/prefilter.h"

#include "core/frame/env_map.h"
#include "gl/texture_cache.h"
#include "source/scene/draw/set_uniform.h"

enum { LEAST_SIDE = 16, ROUGHER_LEVELS = 6, SAMPLES = 256 };
/* Raise it with any change to the texels that this file or its GLSL give, so that none come from the cache. */
enum { METHOD = 1 };

typedef struct {
    size_t x, y, side;
    double mip; /* as the shaders number it: log2 of the side, and one less for each rougher level */
} level;

static lm_target_shape shape_of(size_t side)
{
    const size_t smallest_row = (size_t)LEAST_SIDE * (ROUGHER_LEVELS + 1);
    return (lm_target_shape){3 * (side > smallest_row ? side : smallest_row), 4 * side, GL_RGBA16F, .samples = 1};
}

static level level_of(size_t side, size_t index)
{
    const size_t halvings = (size_t)ilogb((double)side / LEAST_SIDE),
                 own = index < halvings ? side >> index : LEAST_SIDE;
    return (level){index > halvings ? 3 * own * (index - halvings) : 0, 4 * (side - own), own,
                   log2((double)side) - (double)index};
}

void lm_atlas_describe(const lm_program *program, size_t side, size_t height)
{
    LM_SET(program->at.lmAtlas, 1 / (double)shape_of(side).width, 1 / (double)height, log2((double)side));
}

/* Runs the program that is in use over each face of a level. `x_sign` mirrors the directions that it is given. */
static bool cover_level(lm_pass *pass, const lm_variant *variant, level to, float x_sign, lm_error *err)
{
    /* By columns: where u and v lead, and the face's middle. */
    static const float faces[6][9] = {{0, 0, 1, 0, 1, 0, 1, 0, 0},   {-1, 0, 0, 0, 0, -1, 0, 1, 0},
                                      {-1, 0, 0, 0, 1, 0, 0, 0, 1},  {0, 0, -1, 0, 1, 0, -1, 0, 0},
                                      {-1, 0, 0, 0, 0, 1, 0, -1, 0}, {1, 0, 0, 0, 1, 0, 0, 0, -1}};
    const double reach = 1 + 2 / (double)(to.side - 2);
    pass->width = pass->height = to.side;
    for (size_t i = 0; i < LM_COUNT(faces); i++) {
        float face[9];
        for (size_t k = 0; k < LM_COUNT(face); k++)
            face[k] = faces[i][k] * (k % 3 ? 1 : x_sign);
        pass->tile_x = to.x + i % 3 * to.side;
        pass->tile_y = to.y + i / 3 * to.side;
        lm_gl.UniformMatrix3fv(lm_pass_uniform(pass, "face"), 1, GL_FALSE, face);
        if (!lm_pass_cover(pass, variant, (double[]){2 * reach, 0, 0, 0, 2 * reach, 0, -reach, -reach, 1}, err))
            return false;
    }
    return true;
}

/* Where light comes from for GGX seen head on, about +z, by Hammersley's points. Returns how many are above the
 * surface. */
static GLsizei sample_ggx(double roughness, float directions[SAMPLES][3])
{
    GLsizei count = 0;
    for (unsigned i = 0; i < SAMPLES; i++) {
        double turn = 0;
        for (int bit = 0; i >> bit; bit++)
            turn += ldexp(i >> bit & 1, -bit - 1);
        const double area = (double)i / SAMPLES, tilt = roughness * roughness * sqrt(area);
        const lm_vec3 halfway =
            lm_vec3_normalize((lm_vec3){tilt * cos(2 * M_PI * turn), tilt * sin(2 * M_PI * turn), sqrt(1 - area)});
        const lm_vec3 light = lm_vec3_sub(lm_vec3_scale(halfway, 2 * halfway.z), (lm_vec3){0, 0, 1});
        if (light.z > 0)
            lm_vec3_to_floats(light, directions[count++]);
    }
    return count;
}

/* With a roughness of 0 it only reads `from` again, which fills the borders from the neighbouring faces. */
static bool blur(lm_pass *pass, const lm_target *source, level from, lm_target *target, level to, double roughness,
                 lm_error *err)
{
    float directions[SAMPLES][3] = {{0, 0, 1}};
    const GLsizei count = roughness > 0 ? sample_ggx(roughness, directions) : 1;
    lm_variant variant;
    lm_variant_of_filter(&variant, "lm_prefilter");
    if (!lm_target_bind(target, source->shape, err) || !lm_pass_use(pass, &variant, err))
        return false;
    lm_target_set_filter(source, GL_LINEAR, GL_LINEAR);
    lm_textures_bind_handle(0, GL_TEXTURE_2D, source->color);
    lm_atlas_describe(pass->program, source->shape.height / 4, source->shape.height);
    LM_SET(lm_pass_uniform(pass, "mip"), from.mip);
    lm_set_whole(lm_pass_uniform(pass, "count"), count);
    lm_gl.Uniform3fv(lm_pass_uniform(pass, "directions"), count, directions[0]);
    return cover_level(pass, &variant, to, 1, err);
}

static bool draw_levels(lm_pass *pass, const lm_texture *texture, lm_target *atlas, size_t side, lm_error *err)
{
    lm_variant variant;
    lm_variant_of_filter(&variant, "lm_unfold");
    variant.has.LM_ENV_CUBE = texture->mapping == LM_MAPPING_CUBE;
    lm_gl.ClearTexImage(atlas->color, 0, GL_RGBA, GL_FLOAT, NULL);
    lm_textures_bind(&pass->renderer->textures, 0, texture);
    if (!lm_pass_use(pass, &variant, err) ||
        !cover_level(pass, &variant, level_of(side, 0), texture->is_mirrored ? -1 : 1, err))
        return false;
    lm_target between = {0};
    const size_t last = (size_t)ilogb((double)side / LEAST_SIDE) + ROUGHER_LEVELS;
    for (size_t i = 1; i <= last && !lm_failed(err); i++) {
        /* Each level blurs the one before it by what it lacks, and the rough ones more, as three.js does. */
        const double wanted = (double)i / (double)last, had = (double)(i - 1) / (double)last;
        const double roughness = 1.25 * wanted * sqrt(wanted * wanted - had * had);
        if (blur(pass, atlas, level_of(side, i - 1), &between, level_of(side, i), roughness, err))
            blur(pass, &between, level_of(side, i), atlas, level_of(side, i), 0, err);
    }
    lm_target_release(&between);
    return lm_gl_check(err);
}

static const char *key_of(lm_arena *arena, const lm_texture *texture)
{
    const uint64_t settings[] = {METHOD, lm_texture_settings(texture), texture->bitmap->width};
    LM_LIST(lm_bytes) parts = {0};
    *LM_PUSH(arena, parts) = (lm_bytes){(const uint8_t *)settings, sizeof settings};
    for (const lm_bitmap *each = texture->bitmap; each; each = each->smaller)
        *LM_PUSH(arena, parts) =
            each->bytes ? (lm_bytes){each->bytes, 4 * each->width * each->height}
                        : (lm_bytes){(const uint8_t *)each->floats, 4 * sizeof(float) * each->width * each->height};
    return lm_texture_cache_key(arena, parts.items, parts.count);
}

bool lm_prefilter(const lm_pass *pass, const lm_texture *texture, lm_target *atlas, lm_error *err)
{
    const size_t side = lm_env_map_side(texture, true);
    const char *key = pass->renderer->reuses ? key_of(pass->scratch, texture) : NULL;
    if (!lm_target_bind(atlas, shape_of(side), err))
        return false;
    lm_target_set_filter(atlas, GL_LINEAR, GL_LINEAR);
    if (key && lm_texture_cache_load(key, atlas))
        return true;
    lm_pass own = lm_pass_over(pass, 0, 0, side, side);
    if (draw_levels(&own, texture, atlas, side, err) && key)
        lm_texture_cache_store(key, atlas);
    return !lm_failed(err);
}
