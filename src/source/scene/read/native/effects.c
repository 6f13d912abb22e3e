/* Their GLSL is in draw/glsl/post.glsl and smaa.glsl. */
#include "source/scene/read/native/effects.h"

#include "core/base/limits.h"
#include "source/scene/model/post.h"

/* A step that is being built. */
typedef struct {
    lm_reader *reader;
    lm_material *material;
    lm_post_step *step;
} filter;

static void read_from(filter f, const char *sampler, size_t buffer)
{
    lm_post_link_uniform(f.reader->scene, f.step, (lm_post_link){sampler, LM_POST_READS, .buffer = buffer});
}

static filter add_filter(lm_reader *reader, lm_node *pass, const char *chunk, size_t from, size_t to)
{
    lm_material *material = lm_post_own_material(
        reader->scene, lm_format(reader->arena, "#include <lm_post_prefix>\n#include <lm_post_%s>", chunk));
    const filter added = {reader, material, lm_post_add_step(reader->scene, pass, material, to)};
    added.step->swaps = to == LM_POST_SPARE;
    read_from(added, "picture", from);
    return added;
}

static void define(filter f, const char *name, const char *value)
{
    *LM_PUSH(f.reader->arena, f.material->shader.defines) = (lm_define){name, value};
}

static void set_uniform(filter f, const char *name, const lm_expr *value)
{
    *LM_PUSH(f.reader->arena, f.material->uniforms) = (lm_uniform){.name = name, .value = value};
}

static void set_texel(filter f, size_t buffer)
{
    set_uniform(f, "texel", lm_expr_constant(f.reader->arena, (lm_value){.type = LM_VEC2, .v = {1, 1}}));
    lm_post_link_uniform(f.reader->scene, f.step, (lm_post_link){"texel", LM_POST_TEXELS, buffer, {1, 1}});
}

/* A number that is not negative, or an expression. */
static const lm_expr *read_amount(lm_reader *reader, lm_fields *fields, const char *key, double fallback)
{
    const lm_cursor at = lm_fields_get(fields, key);
    if (lm_cursor_given(at) && cJSON_IsString(at.node) && at.node->valuestring[0] == '=')
        return lm_read_expr(reader, at);
    const double amount = lm_cursor_given(at) ? lm_cursor_number_in(at, 0, INFINITY, reader->err) : fallback;
    return lm_expr_constant(reader->arena, lm_value_number(amount));
}

static size_t add_buffer(lm_reader *reader, size_t halvings)
{
    lm_post_buffer buffer = lm_post_buffer_defaults();
    buffer.halvings = halvings;
    return lm_post_add_buffer(reader->scene, buffer, reader->err);
}

static void add_gaussian(lm_reader *reader, lm_node *pass, size_t level, const char *axis, size_t from, size_t to)
{
    const filter blur = add_filter(reader, pass, "gaussian", from, to);
    define(blur, "REACH", lm_format(reader->arena, "%zu", 6 + 4 * level));
    define(blur, "AXIS", axis);
    set_texel(blur, to);
}

/* UnrealBloomPass: five blurs of what is bright, each of the last at half its size, are added to the picture. */
void lm_read_bloom(lm_reader *reader, lm_fields *fields, lm_node *pass)
{
    static const char *const samplers[] = {"blur0", "blur1", "blur2", "blur3", "blur4"};
    size_t blurs[LM_COUNT(samplers)];
    const size_t bright = add_buffer(reader, 1);
    const filter pick = add_filter(reader, pass, "bright", LM_POST_PICTURE, bright);
    define(pick, "SMOOTHING", "0.01");
    set_uniform(pick, "threshold", read_amount(reader, fields, "threshold", 0));
    for (size_t level = 0; level < LM_COUNT(blurs); level++) {
        const size_t halfway = add_buffer(reader, level + 1);
        blurs[level] = add_buffer(reader, level + 1);
        add_gaussian(reader, pass, level, "vec2(1.0, 0.0)", level ? blurs[level - 1] : bright, halfway);
        add_gaussian(reader, pass, level, "vec2(0.0, 1.0)", halfway, blurs[level]);
    }
    const filter glow = add_filter(reader, pass, "glow", LM_POST_PICTURE, bright);
    for (size_t level = 0; level < LM_COUNT(blurs); level++)
        read_from(glow, samplers[level], blurs[level]);
    set_uniform(glow, "strength", read_amount(reader, fields, "strength", 1));
    set_uniform(glow, "radius", read_amount(reader, fields, "radius", 0));
    lm_material_state *added = &add_filter(reader, pass, "copy", bright, LM_POST_PICTURE).material->state;
    added->blending = LM_BLEND_CUSTOM;
    added->custom_blend.color = added->custom_blend.alpha =
        (lm_blend_rule){LM_EQUATION_ADD, LM_FACTOR_ONE, LM_FACTOR_ONE};
}

/* The postprocessing package's BloomEffect: what is bright is halved again and again, and then doubled back. */
void lm_read_mipmap_bloom(lm_reader *reader, lm_fields *fields, lm_node *pass)
{
    const lm_cursor count = lm_fields_get(fields, "levels");
    const size_t levels = lm_cursor_given(count) ? lm_cursor_whole(count, 2, LM_MAX_BLOOM_LEVELS, reader->err) : 8;
    const lm_expr *radius = read_amount(reader, fields, "radius", 0.85);
    size_t shrunk[LM_MAX_BLOOM_LEVELS + 1] = {add_buffer(reader, 0)};
    const filter pick = add_filter(reader, pass, "bright", LM_POST_PICTURE, shrunk[0]);
    set_uniform(pick, "threshold", read_amount(reader, fields, "threshold", 1));
    set_uniform(pick, "smoothing", read_amount(reader, fields, "smoothing", 0.03));
    size_t latest = shrunk[0];
    for (size_t level = 1; level <= levels; level++) {
        shrunk[level] = add_buffer(reader, level);
        set_texel(add_filter(reader, pass, "shrink", latest, shrunk[level]), latest);
        latest = shrunk[level];
    }
    for (size_t level = levels; level-- > 1;) {
        const size_t grown = add_buffer(reader, level);
        const filter grow = add_filter(reader, pass, "grow", latest, grown);
        read_from(grow, "sharper", shrunk[level]);
        set_texel(grow, latest);
        set_uniform(grow, "radius", radius);
        latest = grown;
    }
    const filter screen = add_filter(reader, pass, "screen", LM_POST_PICTURE, LM_POST_SPARE);
    read_from(screen, "glow", latest);
    set_uniform(screen, "intensity", read_amount(reader, fields, "intensity", 1));
}

void lm_read_vignette(lm_reader *reader, lm_fields *fields, lm_node *pass)
{
    const filter vignette = add_filter(reader, pass, "vignette", LM_POST_PICTURE, LM_POST_SPARE);
    set_uniform(vignette, "offset", read_amount(reader, fields, "offset", 0.5));
    set_uniform(vignette, "darkness", read_amount(reader, fields, "darkness", 0.5));
    if (lm_cursor_bool_or(lm_fields_get(fields, "eskil"), false, reader->err))
        define(vignette, "ESKIL", "");
}

void lm_read_fxaa(lm_reader *reader, lm_fields *fields, lm_node *pass)
{
    (void)fields;
    set_texel(add_filter(reader, pass, "fxaa", LM_POST_PICTURE, LM_POST_SPARE), LM_POST_PICTURE);
}

void lm_read_smaa(lm_reader *reader, lm_fields *fields, lm_node *pass)
{
    (void)fields;
    const size_t edges = add_buffer(reader, 0), weights = add_buffer(reader, 0);
    set_texel(add_filter(reader, pass, "smaa_edges", LM_POST_PICTURE, edges), LM_POST_PICTURE);
    add_filter(reader, pass, "smaa_weights", edges, weights);
    const filter blend = add_filter(reader, pass, "smaa_blend", LM_POST_PICTURE, LM_POST_SPARE);
    read_from(blend, "weights", weights);
    set_texel(blend, LM_POST_PICTURE);
}
