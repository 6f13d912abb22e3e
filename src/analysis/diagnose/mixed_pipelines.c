/* mixed-pipelines: one colour lands in two ways, since a shader leaves out what a built-in material does last. */
#include <string.h>

#include "analysis/diagnose/diagnosis.h"
#include "analysis/diagnose/placement.h"
#include "core/frame/shader_output.h"

static const lm_warning_code code = LM_WARNING_MIXED_PIPELINES;

/* In levels, of the channel that differs most. */
static const double least_difference = 12;

/* What a shader's text does, with its comments left out. */
typedef struct {
    const char *code;
    bool encodes, tone_maps;
} output_path;

/* A colour that some shaders take. */
typedef struct {
    const lm_draw *draw;
    const char *uniform;
    const output_path *path;
    lm_strings shaders, built_ins;
    const cJSON *verdict; /* evidence about the built-in draw that is largest on the picture */
    size_t largest;
} shared_color;

typedef struct {
    lm_diagnosis *diagnosis;
    lm_map paths, by_color;
    LM_LIST(shared_color *) colors;
} trial;

static const output_path *path_of(trial *run, const lm_shader *shader)
{
    lm_arena *arena = run->diagnosis->arena;
    const char *const key[] = {shader->vertex.text, shader->fragment.text};
    output_path *path = lm_map_get(&run->paths, key, sizeof key);
    if (path)
        return path;
    lm_text text = {.arena = arena};
    lm_glsl_add_without_comments(&text, shader->fragment.text);
    const lm_shader_output output = lm_shader_output_of(shader);
    path = LM_NEW(arena, output_path, 1);
    path->encodes = output.encodes;
    path->tone_maps = output.tone_maps;
    lm_glsl_add_without_comments(&text, shader->vertex.text);
    path->code = lm_text_get(&text);
    lm_map_put(&run->paths, key, sizeof key, path);
    return path;
}

/* Once is only its declaration. Of "lights[0].color", the first word is sought. */
static bool is_read(lm_arena *arena, const char *glsl, const char *uniform)
{
    const size_t length = strcspn(uniform, ".[");
    const char *word = lm_copy_span(arena, uniform, length);
    size_t count = 0;
    for (const char *at = glsl; length && count < 2 && (at = strstr(at, word)); at += length)
        count += (at == glsl || !lm_is_word_character(at[-1])) && !lm_is_word_character(at[length]);
    return count >= 2;
}

/* False for black and white, which many things are by default or by chance. */
static bool key_of(lm_rgb color, int32_t key[3])
{
    const lm_rgb encoded =
        lm_rgb_encode((lm_rgb){lm_clamp(color.r, 0, 1e6), lm_clamp(color.g, 0, 1e6), lm_clamp(color.b, 0, 1e6)});
    key[0] = (int32_t)lround(255 * encoded.r);
    key[1] = (int32_t)lround(255 * encoded.g);
    key[2] = (int32_t)lround(255 * encoded.b);
    return key[0] != key[1] || key[1] != key[2] || (key[0] != 0 && key[0] != 255);
}

static bool is_an_axis(lm_value value)
{
    return value.type == LM_VEC3 && value.v[0] == round(value.v[0]) && value.v[1] == round(value.v[1]) &&
           value.v[2] == round(value.v[2]);
}

static void note_colors(trial *run, const shared_color *use, lm_value value)
{
    lm_arena *arena = run->diagnosis->arena;
    for (size_t i = 0; value.type == LM_ARRAY && i < value.items.count; i++)
        note_colors(run, use, value.items.values[i]);
    lm_rgb color;
    int32_t key[3];
    if ((value.type != LM_COLOR && value.type != LM_STRING && value.type != LM_VEC3) || is_an_axis(value) ||
        !lm_value_to_color(value, &color, NULL, run->diagnosis->err) || !key_of(color, key) ||
        !is_read(arena, use->path->code, use->uniform))
        return;
    shared_color *known = lm_map_get(&run->by_color, key, sizeof key);
    if (!known) {
        known = lm_duplicate(arena, use, 1, sizeof *use);
        lm_map_put(&run->by_color, key, sizeof key, known);
        *LM_PUSH(arena, run->colors) = known;
    }
    *LM_PUSH(arena, known->shaders) = use->draw->object->label;
}

static bool asks_for_tone_mapping(const lm_frame *frame, const lm_draw *draw)
{
    return draw->material->state.tone_mapped && frame->state.renderer.tone_mapping != LM_TONE_NONE;
}

static void note_shader(trial *run, const lm_draw *draw)
{
    const lm_shader *shader = draw->material->shader;
    const output_path *path = path_of(run, shader);
    if (path->encodes && (path->tone_maps || !asks_for_tone_mapping(run->diagnosis->frame, draw)))
        return;
    for (size_t i = 0; i < draw->material->uniforms.count; i++)
        note_colors(run, &(shared_color){.draw = draw, .uniform = draw->material->uniforms.items[i].name, .path = path},
                    draw->material->uniforms.items[i].value);
}

static lm_rgb land(const lm_frame *frame, lm_rgb color, bool tone_mapped, bool encoded)
{
    const lm_render_settings *settings = &frame->state.renderer;
    color = tone_mapped ? lm_tone_map(settings->tone_mapping, settings->exposure, color) : color;
    color = (lm_rgb){lm_clamp(color.r, 0, 1), lm_clamp(color.g, 0, 1), lm_clamp(color.b, 0, 1)};
    return lm_rgb_scale(encoded ? lm_rgb_encode(color) : color, 255);
}

static void check_built_in(trial *run, const lm_draw *draw, lm_rgb color)
{
    const lm_frame *frame = run->diagnosis->frame;
    lm_arena *arena = run->diagnosis->arena;
    int32_t key[3];
    shared_color *shared = key_of(color, key) ? lm_map_get(&run->by_color, key, sizeof key) : NULL;
    if (!shared)
        return;
    const output_path *path = shared->path;
    const lm_rgb built_in = land(frame, color, draw->material->state.tone_mapped, true);
    const lm_rgb raw = land(frame, color, path->tone_maps && shared->draw->material->state.tone_mapped, path->encodes);
    if (fmax(fabs(built_in.r - raw.r), fmax(fabs(built_in.g - raw.g), fabs(built_in.b - raw.b))) < least_difference)
        return;
    *LM_PUSH(arena, shared->built_ins) = draw->object->label;
    const size_t area = lm_extent_area(lm_draw_extent(frame, draw));
    if (shared->verdict && area <= shared->largest)
        return;
    shared->largest = area;
    shared->built_ins.items[shared->built_ins.count - 1] = shared->built_ins.items[0];
    shared->built_ins.items[0] = draw->object->label;
    const lm_rgb typed = land(frame, color, false, true);
    shared->verdict =
        LM_EVIDENCE(arena, LM_FACT_NUMBERS("color", round(typed.r), round(typed.g), round(typed.b)),
                    LM_FACT_TEXT("builtInObject", draw->object->label),
                    LM_FACT_NUMBERS("builtInResult", built_in.r, built_in.g, built_in.b),
                    LM_FACT_TEXT("shaderObject", shared->draw->object->label),
                    LM_FACT_NUMBERS("shaderResult", raw.r, raw.g, raw.b), LM_FACT_TEXT("uniform", shared->uniform),
                    LM_FACT_FLAG("toneMaps", path->tone_maps), LM_FACT_FLAG("encodes", path->encodes));
}

static void check_colors_of(trial *run, const lm_draw *draw)
{
    enum { MOST_INSTANCES_READ = 256 };
    const lm_frame_instances *instances = draw->instances;
    if (!draw->opaque && draw->material->state.opacity <= 0)
        return;
    check_built_in(run, draw, draw->color);
    if (lm_rgb_luma(draw->material->state.emissive) > 0)
        check_built_in(run, draw, draw->material->state.emissive);
    for (size_t i = 0; instances && instances->colors && i < instances->count && i < MOST_INSTANCES_READ; i++) {
        const float *tint = instances->colors + 3 * i;
        check_built_in(run, draw, lm_rgb_multiply(draw->color, (lm_rgb){tint[0], tint[1], tint[2]}));
    }
}

static void report(trial *run)
{
    lm_arena *arena = run->diagnosis->arena;
    lm_strings objects = {0};
    const cJSON *evidence = NULL;
    for (size_t i = 0; i < run->colors.count; i++) {
        const shared_color *shared = run->colors.items[i];
        evidence = evidence ? evidence : shared->verdict;
        /* By turns, so that the first few that are named come from both sides. */
        for (size_t k = 0; shared->verdict && (k < shared->built_ins.count || k < shared->shaders.count); k++) {
            if (k < shared->built_ins.count)
                *LM_PUSH(arena, objects) = shared->built_ins.items[k];
            if (k < shared->shaders.count)
                *LM_PUSH(arena, objects) = shared->shaders.items[k];
        }
    }
    if (evidence)
        lm_diagnosis_warn(run->diagnosis, code, objects, evidence);
}

void lm_diagnose_mixed_pipelines(lm_diagnosis *diagnosis)
{
    const lm_draws *draws = &diagnosis->frame->draws;
    /* A composer encodes everything once, at the end, and a linear canvas nothing. */
    if (!lm_draws_are_encoded(&diagnosis->frame->state.renderer))
        return;
    trial run = {.diagnosis = diagnosis, .paths = {.arena = diagnosis->arena}, .by_color = {.arena = diagnosis->arena}};
    for (size_t i = 0; i < draws->count; i++)
        if (draws->items[i].material->type == LM_MATERIAL_SHADER &&
            !lm_diagnosis_ignores(diagnosis, code, &draws->items[i]))
            note_shader(&run, &draws->items[i]);
    for (size_t i = 0; i < draws->count && run.colors.count; i++)
        if (draws->items[i].material->type != LM_MATERIAL_SHADER &&
            !lm_diagnosis_ignores(diagnosis, code, &draws->items[i]))
            check_colors_of(&run, &draws->items[i]);
    report(&run);
}
