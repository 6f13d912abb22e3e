#include "analysis/explain/pixel.h"

#include <string.h>

#include "analysis/explain/shading.h"
#include "core/frame/post.h"

typedef struct {
    lm_arena *arena;
    const lm_frame *frame;
    bool composer;
    lm_traced_pixel now;
    lm_shader_output at_end; /* what a composer does to every pixel */
} history;

static void add_bytes(lm_arena *arena, cJSON *json, const char *key, const uint8_t *rgb)
{
    lm_json_add(arena, json, key, lm_json_numbers(arena, (double[]){rgb[0], rgb[1], rgb[2]}, 3));
}

static void add_scaled(lm_arena *arena, cJSON *json, const char *key, lm_rgb c, double scale)
{
    lm_json_add(arena, json, key, lm_json_numbers(arena, (double[]){scale * c.r, scale * c.g, scale * c.b}, 3));
}

static void add_index(lm_arena *arena, cJSON *json, const char *key, size_t index)
{
    lm_json_add_number(arena, json, key, index == LM_NONE ? NAN : (double)index);
}

static size_t instance_of(const lm_draw *draw, const lm_trace_step *step)
{
    if (step->instance == LM_NONE)
        return draw->instances ? LM_NONE : draw->object->copy_index;
    return draw->instances && draw->instances->indices ? draw->instances->indices[step->instance] : step->instance;
}

static cJSON *describe_draw(const history *work, const lm_trace_step *step)
{
    const lm_draw *draw = &work->frame->draws.items[step->draw];
    cJSON *json = lm_json_object(work->arena);
    lm_json_add_string(work->arena, json, "object", draw->object->label);
    add_index(work->arena, json, "instance", instance_of(draw, step));
    if (step->primitive != LM_NONE)
        add_index(work->arena, json, "primitive", step->primitive);
    add_index(work->arena, json, "draw", step->draw);
    lm_json_add_string(work->arena, json, "material", draw->material->name);
    return json;
}

/* What happens between the light and the blend. A composer leaves both steps to its passes. */
static void add_path(const history *work, cJSON *json, const lm_draw *draw)
{
    lm_arena *arena = work->arena;
    const lm_frame_material *material = draw->material;
    const bool own = material->type == LM_MATERIAL_SHADER, is_light = !lm_material_shows_data(material->type);
    const lm_shader_output output =
        own ? lm_shader_output_of(material->shader) : (lm_shader_output){is_light, is_light};
    const bool maps = output.tone_maps, encodes = output.encodes;
    const bool maps_itself = maps && (!work->composer || lm_post_tone_maps_early(work->frame));
    const bool has_curve = work->frame->state.renderer.tone_mapping != LM_TONE_NONE;
    lm_json_add_string(arena, json, "path", !own ? "builtIn" : maps || encodes ? "shader" : "raw");
    lm_json_add(
        arena, json, "toneMapped",
        lm_json_bool(arena, has_curve && (work->at_end.tone_maps || (maps_itself && material->state.tone_mapped))));
    lm_json_add(arena, json, "encoded", lm_json_bool(arena, work->composer ? work->at_end.encodes : encodes));
}

/* A shader has no colour of its own, but those of its uniforms and of its instance. */
static void add_authored(const history *work, cJSON *json, const lm_draw *draw, size_t instance)
{
    lm_arena *arena = work->arena;
    const lm_frame_material *material = draw->material;
    const bool is_shader = material->type == LM_MATERIAL_SHADER;
    const float *own = draw->instances && draw->instances->colors && instance != LM_NONE
                           ? draw->instances->colors + 3 * instance
                           : NULL;
    lm_rgb color = own ? lm_rgb_multiply(draw->color, (lm_rgb){own[0], own[1], own[2]}) : draw->color;
    cJSON *uniforms = lm_json_object(arena);
    for (size_t i = 0; is_shader && i < material->uniforms.count; i++) {
        const lm_frame_uniform *uniform = &draw->material->uniforms.items[i];
        if ((uniform->value.type != LM_COLOR && uniform->value.type != LM_STRING) || uniform->number_count < 3)
            continue;
        const lm_rgb value = {uniform->numbers[0], uniform->numbers[1], uniform->numbers[2]};
        add_scaled(arena, uniforms, uniform->name, lm_rgb_encode(value), 255);
        color = own ? color : value;
    }
    if (is_shader ? own || cJSON_GetArraySize(uniforms) == 1 : !lm_material_shows_data(material->type))
        add_scaled(arena, json, "authored", lm_rgb_encode(color), 255);
    else
        lm_json_add(arena, json, "authored", lm_json_null(arena));
    if (is_shader)
        lm_json_add(arena, json, "uniforms", uniforms);
}

static void add_blend(const history *work, cJSON *json, const lm_draw *draw, const lm_trace_step *step)
{
    lm_arena *arena = work->arena;
    const lm_material_state *state = &draw->material->state;
    const lm_render_settings *settings = &work->frame->state.renderer;
    const lm_rgb source = step->source.rgb;
    lm_json_add_string(arena, json, "blending", lm_choices_name(&lm_blendings, (int)state->blending));
    lm_json_add(arena, json, "blended", lm_json_bool(arena, draw->blend.enabled));
    if (state->premultiplied_alpha)
        lm_json_add(arena, json, "premultipliedAlpha", lm_json_bool(arena, true));
    if (!state->color_write)
        lm_json_add(arena, json, "colorWrite", lm_json_bool(arena, false));
    const lm_rgb mapped =
        work->at_end.tone_maps ? lm_tone_map(settings->tone_mapping, settings->exposure, source) : source;
    add_scaled(arena, json, "source", work->at_end.encodes ? lm_rgb_encode(mapped) : mapped, 255);
    lm_json_add_number(arena, json, "alpha", step->source.alpha);
    lm_json_add_number(arena, json, "coverage", step->coverage);
    if (draw->blend.enabled && step->layers > 1)
        lm_json_add_number(arena, json, "layers", step->layers);
    add_bytes(arena, json, "before", work->now.shown);
    add_bytes(arena, json, "after", step->after.shown);
    if (!work->composer)
        return;
    cJSON *linear = lm_json_add(arena, json, "linear", lm_json_object(arena));
    add_scaled(arena, linear, "source", source, 1);
    add_scaled(arena, linear, "before", work->now.light.rgb, 1);
    add_scaled(arena, linear, "after", step->after.light.rgb, 1);
}

static void add_draws(history *work, cJSON *json, const lm_trace *trace)
{
    lm_arena *arena = work->arena;
    cJSON *draws = lm_json_add(arena, json, "draws", lm_json_array(arena));
    cJSON *rejected = lm_json_add(arena, json, "rejected", lm_json_array(arena));
    for (size_t i = 0; i < trace->steps.count; i++) {
        const lm_trace_step *step = &trace->steps.items[i];
        const lm_draw *draw = &work->frame->draws.items[step->draw];
        cJSON *entry = lm_json_append(step->outcome == LM_TRACE_DRAWN ? draws : rejected, describe_draw(work, step));
        if (step->outcome != LM_TRACE_DRAWN) {
            lm_json_add_string(arena, entry, "reason", step->outcome == LM_TRACE_HIDDEN ? "depth" : "discard");
            continue;
        }
        if (draw->is_pass) {
            lm_json_add_string(arena, entry, "path", "pass");
            add_bytes(arena, entry, "before", work->now.shown);
            add_bytes(arena, entry, "after", step->after.shown);
        } else {
            add_authored(work, entry, draw, step->instance);
            add_path(work, entry, draw);
            add_blend(work, entry, draw, step);
        }
        work->now = step->after;
    }
}

static void add_grade(history *work, cJSON *json)
{
    lm_arena *arena = work->arena;
    const lm_grade *grade = &work->frame->grade;
    if (lm_grade_is_neutral(grade)) {
        lm_json_add(arena, json, "grade", lm_json_null(arena));
        return;
    }
    cJSON *entry = lm_json_add(arena, json, "grade", lm_json_object(arena));
    cJSON *channels = lm_json_add(arena, entry, "channels", lm_json_object(arena));
    for (size_t i = 0; i < LM_GRADE_CHANNELS; i++)
        if (grade->channels[i] != lm_grade_channels[i].neutral)
            lm_json_add_number(arena, channels, lm_grade_channels[i].name, grade->channels[i]);
    add_bytes(arena, entry, "before", work->now.shown);
    lm_grade_pixels(grade, work->now.shown, 1);
    add_bytes(arena, entry, "after", work->now.shown);
}

static void add_overlays(history *work, cJSON *json, const lm_painting *painting, long x, long y)
{
    lm_arena *arena = work->arena;
    cJSON *list = lm_json_add(arena, json, "overlays", lm_json_array(arena));
    for (size_t i = 0; i < painting->count; i++) {
        const lm_painted *overlay = &painting->items[i];
        const double alpha = lm_stack_alpha(&overlay->stack, x, y);
        if (alpha <= 0)
            continue;
        cJSON *entry = lm_json_append(list, lm_json_object(arena));
        lm_json_add_string(arena, entry, "name", overlay->source->name);
        lm_json_add_number(arena, entry, "alpha", alpha);
        add_bytes(arena, entry, "before", work->now.shown);
        lm_stack_cover_pixel(&overlay->stack, x, y, work->now.shown);
        add_bytes(arena, entry, "after", work->now.shown);
    }
}

bool lm_pixel_explain(const lm_measurement *measurement, lm_point at, lm_result *result, lm_error *err)
{
    lm_arena *arena = result->arena;
    const size_t x = (size_t)floor(lm_css_to_pixels(at.x, measurement->pixel_ratio) + 0.5);
    const size_t y = (size_t)floor(lm_css_to_pixels(at.y, measurement->pixel_ratio) + 0.5);
    lm_trace trace;
    if (!lm_source_trace(measurement->of.source, measurement->of.frame, x, y, arena, &trace, err))
        return false;
    const lm_frame *frame = measurement->of.frame;
    const bool composer = frame->state.renderer.pipeline == LM_PIPELINE_COMPOSER;
    history work = {arena, frame, composer, trace.background,
                    composer ? lm_post_pending(frame, 0) : (lm_shader_output){0}};
    work.at_end.encodes &= !frame->state.renderer.linear_output;
    cJSON *json = result->extras;
    lm_json_add(arena, json, "pixel", lm_json_numbers(arena, (double[]){at.x, at.y}, 2));
    add_bytes(arena, json, "background", work.now.shown);
    add_draws(&work, json, &trace);
    add_grade(&work, json);
    add_overlays(&work, json, &measurement->overlays, (long)x, (long)y);

    const uint8_t *final = lm_image_at(measurement->image, x, y), *traced = work.now.shown;
    add_bytes(arena, json, "final", final);
    if (memcmp(final, traced, 3) != 0)
        LM_WARN(&result->warnings, LM_WARNING_TRACE_DIFFERS, NULL, LM_FACT_RGB("traced", traced),
                LM_FACT_RGB("final", final));

    const lm_trace_step *surface = lm_shown_surface(work.frame, &trace);
    cJSON *shading = lm_json_add(arena, json, "shading", surface ? describe_draw(&work, surface) : lm_json_null(arena));
    return !surface ||
           lm_shading_explain(arena, &measurement->of, &trace, (lm_shader_sample){x, y, .step = surface}, shading, err);
}
