#include "analysis/explain/light_parts.h"

#include <string.h>

#include "core/frame/edit.h"
#include "core/frame/env_map.h"

typedef struct {
    lm_arena *arena;
    const lm_source *source;
    lm_shader_sample at;
    lm_frame_editor editor; /* its frame is the copy, which is never finished, since nothing in it moves */
    lm_light_parts *parts;
    lm_error *err;
} experiment;

static lm_rgb minus(lm_rgb a, lm_rgb b)
{
    return (lm_rgb){a.r - b.r, a.g - b.g, a.b - b.b};
}

static double largest(lm_rgb c)
{
    return fmax(fabs(c.r), fmax(fabs(c.g), fabs(c.b)));
}

bool lm_same_light(lm_rgb a, lm_rgb b, lm_rgb total)
{
    return largest(minus(a, b)) <= 0.01 * largest(total) + 1e-5;
}

/* NaN where the changed shader gives none, which no sum survives. */
static lm_rgb light_now(const experiment *work)
{
    lm_rgb light = {NAN, NAN, NAN};
    if (!lm_failed(work->err))
        lm_source_sample(work->source, &work->editor.frame, work->at, &light, work->err);
    return light;
}

static bool can_draw(const experiment *work)
{
    return lm_source_can_draw(work->source, &work->editor.frame, &(lm_error){0});
}

/* A light that a recording's shaders do not carry stays on. Returns the light that is left. */
static lm_rgb add_lights(experiment *work)
{
    const lm_frame_light *lit = work->editor.original->lights.items;
    lm_frame_light *lights = work->editor.frame.lights.items;
    lm_draw *draw = &work->editor.frame.draws.items[work->at.step->draw];
    const size_t count = work->editor.frame.lights.count;
    for (size_t i = 0; i < count; i++) {
        lights[i].state.intensity = 0;
        if (!can_draw(work))
            lights[i] = lit[i];
    }
    const lm_rgb dark = light_now(work);
    for (size_t i = 0; i < count; i++) {
        if (lights[i].state.intensity != 0)
            continue;
        lights[i] = lit[i];
        lm_light_part part = {lm_light_type_words[lit[i].type], lit[i].object->label, minus(light_now(work), dark),
                              .has_shadow = lit[i].shadow && draw->state.receive_shadow};
        if (part.has_shadow) {
            draw->state.receive_shadow = false;
            part.unshadowed = minus(light_now(work), dark);
            draw->state.receive_shadow = true;
        }
        lights[i].state.intensity = 0;
        *LM_PUSH(work->arena, *work->parts) = part;
    }
    return dark;
}

/* Zeroes those whose names start and end so. False if none of them had anything to lose. */
static bool zero_uniforms(lm_arena *arena, lm_frame_material *material, const char *start, const char *end)
{
    lm_frame_uniform *uniforms =
        lm_duplicate(arena, material->uniforms.items, material->uniforms.count, sizeof *uniforms);
    bool has_changed = false;
    for (lm_frame_uniform *each = uniforms; each < uniforms + material->uniforms.count; each++) {
        if (end ? !lm_text_starts_with(each->name, start) || !lm_text_ends_with(each->name, end)
                : !lm_text_equal(each->name, start))
            continue;
        for (size_t i = 0; i < each->number_count; i++)
            has_changed |= each->numbers[i] != 0;
        each->numbers = LM_NEW(arena, double, each->number_count);
    }
    material->uniforms.items = uniforms;
    return has_changed;
}

typedef enum { EMISSION, LIGHT_MAP, AREA_LIGHTS, LIGHT_PROBE, ENVIRONMENT, OTHER_SOURCES } other_source;

/* False if the material has none of it. */
static bool turn_off(lm_arena *arena, lm_frame *frame, lm_frame_material *material, other_source source)
{
    lm_material_state *state = &material->state;
    switch (source) {
    case EMISSION:
        state->emissive_intensity = 0;
        return largest(state->emissive) > 0;
    case LIGHT_MAP:
        state->light_map_intensity = 0;
        return material->maps[LM_MAP_LIGHT] != NULL;
    case AREA_LIGHTS:
        return zero_uniforms(arena, material, "rectAreaLights[", ".color");
    case LIGHT_PROBE:
        return zero_uniforms(arena, material, "lightProbe", NULL);
    default:
        if (frame->is_recorded)
            return zero_uniforms(arena, material, "envMapIntensity", NULL);
        state->env_map_intensity = frame->state.environment.intensity = 0;
        return lm_env_map_of_material(frame, material).is_blurred;
    }
}

/* Each is turned off in turn, and stays off. Returns the light that is left. */
static lm_rgb add_other_sources(experiment *work, lm_rgb left)
{
    static const char *const kinds[OTHER_SOURCES] = {"emission", "lightMap", "areaLights", "lightProbe", "environment"};
    lm_frame_material *material = lm_frame_edit_material(&work->editor, work->at.step->draw);
    for (other_source source = 0; source < OTHER_SOURCES; source++) {
        const lm_frame_material before = *material;
        if (!turn_off(work->arena, &work->editor.frame, material, source) || !can_draw(work)) {
            *material = before;
            continue;
        }
        const lm_rgb without = light_now(work);
        *LM_PUSH(work->arena, *work->parts) = (lm_light_part){kinds[source], .light = minus(left, without)};
        left = without;
    }
    return left;
}

bool lm_light_parts_find(lm_arena *arena, const lm_source *source, const lm_frame *frame, lm_shader_sample at,
                         lm_rgb total, lm_light_parts *parts, lm_error *err)
{
    const lm_material_type type = frame->draws.items[at.step->draw].material->type;
    const bool may_be_lit = (1U << type & LM_TYPES_LIT) || (type == LM_MATERIAL_SHADER && frame->is_recorded);
    *parts = (lm_light_parts){0};
    if (!may_be_lit) {
        *LM_PUSH(arena, *parts) = (lm_light_part){"unlit", .light = total};
        return true;
    }
    experiment work = {arena, source, at, lm_frame_editor_new(arena, frame), parts, err};
    work.at.stage = LM_SAMPLE_LIGHT;
    const lm_rgb left = add_other_sources(&work, add_lights(&work));
    if (!(largest(left) <= 1e-3 * largest(total)))
        *LM_PUSH(arena, *parts) = (lm_light_part){"other", .light = left};
    return !lm_failed(err);
}
