#include "analysis/explain/shading.h"

#include "analysis/explain/light_parts.h"
#include "core/frame/material_table.h"
#include "core/frame/post.h"

typedef struct {
    lm_arena *arena;
    const lm_source *source;
    lm_frame frame; /* it keeps only the draws that wrote to the pixel */
    const lm_draw *draw;
    lm_shader_sample at;
    lm_error *err;
} surface;

const lm_trace_step *lm_shown_surface(const lm_frame *frame, const lm_trace *trace)
{
    const lm_trace_step *shown = NULL, *added = NULL;
    double most = 0, showing = 1;
    for (size_t i = trace->steps.count; i-- > 0;) {
        const lm_trace_step *step = &trace->steps.items[i];
        const lm_draw *draw = &frame->draws.items[step->draw];
        if (step->outcome != LM_TRACE_DRAWN || draw->is_pass || !draw->material->state.color_write)
            continue;
        /* A glow hides nothing, so it counts only where there is nothing else. */
        if (draw->blend.enabled && draw->material->state.blending != LM_BLEND_NORMAL &&
            draw->blend.color.destination != LM_FACTOR_ONE_MINUS_SRC_ALPHA) {
            added = added ? added : step;
            continue;
        }
        const double hides = step->coverage * (draw->blend.enabled ? lm_clamp(step->source.alpha, 0, 1) : 1);
        if (hides * showing > most) {
            most = hides * showing;
            shown = step;
        }
        showing *= 1 - hides;
    }
    return shown ? shown : added;
}

static bool sample(const surface *work, const lm_frame *frame, lm_shader_stage stage, lm_rgb *color)
{
    lm_shader_sample at = work->at;
    at.stage = stage;
    return !lm_failed(work->err) && lm_source_sample(work->source, frame, at, color, work->err) &&
           isfinite(color->r + color->g + color->b);
}

/* NULL gives null. */
static void add_color(lm_arena *arena, cJSON *json, const char *key, const lm_rgb *c, double scale)
{
    lm_json_add(arena, json, key,
                c ? lm_json_numbers(arena, (double[]){scale * c->r, scale * c->g, scale * c->b}, 3)
                  : lm_json_null(arena));
}

static cJSON *add_texture(lm_arena *arena, cJSON *list, const char *name, const lm_texture *texture)
{
    cJSON *json = lm_json_append(list, lm_json_object(arena));
    lm_json_add_string(arena, json, "name", name);
    lm_json_add_string(arena, json, "colorSpace", texture->srgb || texture->decoded_late ? "srgb" : "linear");
    if (texture->bitmap)
        lm_json_add(
            arena, json, "size",
            lm_json_numbers(arena, (double[]){(double)texture->bitmap->width, (double)texture->bitmap->height}, 2));
    return json;
}

static void add_textures(const surface *work, cJSON *json)
{
    lm_arena *arena = work->arena;
    const lm_frame_material *material = work->draw->material;
    cJSON *list = lm_json_add(arena, json, "textures", lm_json_array(arena));
    for (size_t slot = 0; slot < LM_MAP_COUNT; slot++) {
        const lm_texture *texture = material->maps[slot];
        cJSON *entry = texture ? add_texture(arena, list, lm_map_rows[slot].name, texture) : NULL;
        lm_rgb texel;
        if (!entry || slot != LM_MAP_COLOR || !sample(work, &work->frame, LM_SAMPLE_TEXEL, &texel))
            continue;
        const lm_rgb encoded = lm_rgb_encode(texel);
        add_color(arena, entry, "texel", texture->srgb || texture->decoded_late ? &encoded : &texel, 255);
        add_color(arena, entry, "actsAs", &encoded, 255);
    }
    for (size_t i = 0; i < material->uniforms.count; i++) {
        const lm_frame_uniform *uniform = &material->uniforms.items[i];
        if (!uniform->is_derived && uniform->textures.count == 1 && uniform->textures.items[0])
            add_texture(arena, list, uniform->name, uniform->textures.items[0]);
    }
}

static void add_parts(const surface *work, cJSON *json, lm_rgb total)
{
    lm_arena *arena = work->arena;
    lm_light_parts parts;
    if (!lm_light_parts_find(arena, work->source, &work->frame, work->at, total, &parts, work->err))
        return;
    lm_rgb sum = {0};
    for (const lm_light_part *part = parts.items; part < parts.items + parts.count; part++)
        sum = (lm_rgb){sum.r + part->light.r, sum.g + part->light.g, sum.b + part->light.b};
    const bool adds_up = isfinite(sum.r + sum.g + sum.b) && lm_same_light(sum, total, total);
    cJSON *list = lm_json_add(arena, json, "parts", lm_json_array(arena));
    for (const lm_light_part *part = parts.items; part < parts.items + parts.count; part++) {
        cJSON *entry = lm_json_append(list, lm_json_object(arena));
        lm_json_add_string(arena, entry, "kind", part->kind);
        lm_json_add_string(arena, entry, "name", part->name);
        add_color(arena, entry, "light", &part->light, 1);
        lm_json_add_number(arena, entry, "share", adds_up ? lm_rgb_luma(part->light) / lm_rgb_luma(total) : NAN);
        if (!part->has_shadow)
            continue;
        add_color(arena, entry, "unshadowed", &part->unshadowed, 1);
        lm_json_add_number(arena, entry, "shadow", 1 - lm_rgb_luma(part->light) / lm_rgb_luma(part->unshadowed));
    }
    lm_json_add(arena, json, "addsUp", lm_json_bool(arena, adds_up));
}

/* What becomes of the light, as colours that are encoded. */
typedef struct {
    lm_arena *arena;
    cJSON *list;
    lm_rgb now;
} steps;

static cJSON *add_step(steps *chain, const char *name, lm_rgb after)
{
    cJSON *json = lm_json_append(chain->list, lm_json_object(chain->arena));
    lm_json_add_string(chain->arena, json, "name", name);
    add_color(chain->arena, json, "before", &chain->now, 255);
    add_color(chain->arena, json, "after", &after, 255);
    chain->now = after;
    return json;
}

static void add_tone_mapping(steps *chain, const lm_render_settings *settings, lm_rgb light)
{
    if (settings->tone_mapping == LM_TONE_NONE)
        return;
    cJSON *json =
        add_step(chain, "toneMapping", lm_rgb_encode(lm_tone_map(settings->tone_mapping, settings->exposure, light)));
    lm_json_add_string(chain->arena, json, "curve", lm_choices_name(&lm_tone_mappings, (int)settings->tone_mapping));
    lm_json_add_number(chain->arena, json, "exposure", settings->exposure);
}

static bool looks_the_same(lm_rgb a, lm_rgb b)
{
    const double rounding = 1.5 / 255 * fmax(1, fmax(a.r, fmax(a.g, a.b)));
    return fabs(a.r - b.r) <= rounding && fabs(a.g - b.g) <= rounding && fabs(a.b - b.b) <= rounding;
}

/* Without the alpha that it may have been multiplied by. */
static bool sample_output(const surface *work, const lm_frame *frame, lm_rgb *output)
{
    const double alpha = work->draw->material->state.premultiplied_alpha ? work->at.step->source.alpha : 1;
    if (!(alpha > 0) || !sample(work, frame, LM_SAMPLE_OUTPUT, output))
        return false;
    *output = lm_rgb_scale(*output, 1 / alpha);
    return true;
}

/* The share of the way to the fog's colour. NaN if the surface has that colour already. */
static double fog_amount(lm_rgb clear, lm_rgb fogged, lm_rgb fog)
{
    const lm_vec3 way = {fog.r - clear.r, fog.g - clear.g, fog.b - clear.b};
    const lm_vec3 gone = {fogged.r - clear.r, fogged.g - clear.g, fogged.b - clear.b};
    return lm_vec3_length(way) > 1e-3 ? lm_vec3_dot(gone, way) / lm_vec3_dot(way, way) : NAN;
}

/* The curve is arithmetic, and the shader's output is measured. Any gap between them is a step too. */
static void add_steps(const surface *work, cJSON *json, lm_rgb light)
{
    const lm_render_settings *settings = &work->frame.state.renderer;
    const lm_fog *fog = &work->frame.state.fog;
    const bool is_linear = settings->pipeline == LM_PIPELINE_COMPOSER;
    steps chain = {work->arena, lm_json_add(work->arena, json, "steps", lm_json_array(work->arena)),
                   lm_rgb_encode(light)};
    lm_frame unfogged = work->frame;
    unfogged.state.fog.type = LM_FOG_NONE;
    lm_rgb clear, output;
    if (!sample_output(work, &unfogged, &clear))
        return;
    const bool has_fog = fog->type != LM_FOG_NONE && sample_output(work, &work->frame, &output);
    const lm_rgb shown = is_linear ? lm_rgb_encode(clear) : clear;
    const lm_rgb mapped = lm_tone_map(settings->tone_mapping, settings->exposure, light);
    /* A shader may leave out the curve, whatever its material says. */
    if (!is_linear && work->draw->material->state.tone_mapped &&
        (looks_the_same(lm_rgb_encode(mapped), shown) ||
         !(looks_the_same(chain.now, shown) || looks_the_same(light, shown))))
        add_tone_mapping(&chain, settings, light);
    if (!looks_the_same(chain.now, shown))
        add_step(&chain, !is_linear && looks_the_same(lm_rgb_decode(chain.now), shown) ? "notEncoded" : "shader",
                 shown);
    if (has_fog)
        lm_json_add_number(
            work->arena, add_step(&chain, "fog", is_linear ? lm_rgb_encode(output) : output), "amount",
            fog_amount(clear, output, lm_draws_are_encoded(settings) ? lm_rgb_encode(fog->color) : fog->color));
    if (is_linear && (lm_post_pending(&work->frame, 0).tone_maps || lm_post_tone_maps_early(&work->frame)))
        add_tone_mapping(&chain, settings, has_fog ? output : clear);
}

bool lm_shading_explain(lm_arena *arena, const lm_evaluated_shot *shot, const lm_trace *trace, lm_shader_sample at,
                        cJSON *json, lm_error *err)
{
    surface work = {arena, shot->source, *shot->frame, &shot->frame->draws.items[at.step->draw], at, err};
    bool *kept = LM_NEW(arena, bool, work.frame.draws.count);
    for (size_t i = 0; i < trace->steps.count; i++)
        kept[trace->steps.items[i].draw] |= trace->steps.items[i].outcome == LM_TRACE_DRAWN;
    work.frame.kept = kept;
    lm_json_add_string(arena, json, "type", lm_material_type_words[work.draw->material->type]);
    add_textures(&work, json);
    lm_rgb light;
    const bool has_light = sample(&work, &work.frame, LM_SAMPLE_LIGHT, &light);
    add_color(arena, json, "light", has_light ? &light : NULL, 1);
    if (has_light) {
        add_parts(&work, json, light);
        add_steps(&work, json, light);
    }
    return !lm_failed(err);
}
