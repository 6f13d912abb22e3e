#include "source/scene/based_source.h"

#include "source/scene/evaluate/frame.h"
#include "source/scene/model/symbols.h"

typedef struct {
    const lm_scene *scene;
    lm_evaluator *evaluator;
    const lm_source *base; /* a twin, since several scenes may stand on one recording */
} based_state;

static const lm_source *base_of(const lm_source *source)
{
    return ((const based_state *)source->state)->base;
}

static bool evaluate(const lm_source *source, lm_arena *arena, const lm_shot *shot, lm_evaluated_shot *evaluated,
                     lm_error *err)
{
    const based_state *state = source->state;
    lm_evaluated_shot of_base;
    return lm_source_evaluate(state->base, arena, shot, &of_base, err) &&
           lm_frame_build_over(state->evaluator, arena, &of_base, evaluated, err);
}

static bool draw(const lm_evaluated_shot *evaluated, lm_arena *arena, lm_image *image, lm_warnings *warnings,
                 lm_error *err)
{
    lm_evaluated_shot changed = *evaluated;
    changed.source = base_of(evaluated->source);
    return lm_source_draw(&changed, arena, image, warnings, err) ||
           (err->status == LM_BAD_INPUT && lm_error_locate(err, evaluated->source->path));
}

static bool redraw(const lm_source *source, const lm_frame *frame, lm_redraw part, lm_image image, lm_error *err)
{
    return lm_source_redraw(base_of(source), frame, part, image, err);
}

static bool identify(const lm_source *source, const lm_frame *frame, const bool *marked, lm_arena *arena,
                     lm_id_image *ids, lm_error *err)
{
    return lm_source_identify(base_of(source), frame, marked, arena, ids, err);
}

static bool trace(const lm_source *source, const lm_frame *frame, size_t x, size_t y, lm_arena *arena, lm_trace *steps,
                  lm_error *err)
{
    return lm_source_trace(base_of(source), frame, x, y, arena, steps, err);
}

static bool sample(const lm_source *source, const lm_frame *frame, lm_shader_sample at, lm_rgb *color, lm_error *err)
{
    return lm_source_sample(base_of(source), frame, at, color, err);
}

static bool cuts_loops(const lm_source *source, const lm_frame *frame, const lm_draw *suspect, lm_error *err)
{
    return lm_source_cuts_loops(base_of(source), frame, suspect, err);
}

static bool can_draw(const lm_source *source, const lm_frame *frame, lm_error *err)
{
    return lm_source_can_draw(base_of(source), frame, err);
}

static bool identity(const lm_source *source, const lm_frame *frame, lm_hasher *hasher, lm_error *err)
{
    return lm_source_identity(base_of(source), frame, hasher, err);
}

static bool check_animation(const lm_source *source, const char *name, lm_error *err)
{
    return lm_source_check_animation(base_of(source), name, err);
}

static based_state *new_state(const lm_scene *scene, lm_arena *arena)
{
    const based_state state = {scene, lm_evaluator_new(arena, scene), lm_source_twin(scene->base.source, arena)};
    return lm_duplicate(arena, &state, 1, sizeof state);
}

static void *second_state(const lm_source *source, lm_arena *arena)
{
    return new_state(((const based_state *)source->state)->scene, arena);
}

static const lm_source *original(const lm_source *source, lm_error *err)
{
    return lm_source_original(base_of(source), err);
}

static const lm_source_kind based_kind = {.noun = "a recording",
                                          .evaluate = evaluate,
                                          .draw = draw,
                                          .redraw = redraw,
                                          .identify = identify,
                                          .trace = trace,
                                          .sample = sample,
                                          .cuts_loops = cuts_loops,
                                          .check_animation = check_animation,
                                          .second_state = second_state,
                                          .original = original,
                                          .can_draw = can_draw,
                                          .identity = identity};

const lm_source *lm_based_source_new(const lm_scene *scene)
{
    lm_source *source = lm_duplicate(scene->arena, scene->base.source, 1, sizeof *source);
    source->kind = &based_kind;
    source->state = new_state(scene, scene->arena);
    source->path = scene->path;
    source->warnings = scene->warnings;
    if (scene->phases.count > 0)
        source->phases = scene->phases;
    source->params = scene->params;
    source->param_index = scene->param_index;
    source->looks_path = scene->looks_path;
    source->looks_at = scene->looks_at;
    source->overlays = scene->overlays;
    source->probes = scene->probes;
    source->scope = lm_scene_scope(scene);
    source->bpm = scene->bpm;
    source->beats_per_bar = scene->beats_per_bar;
    source->cycle = scene->cycle;
    /* While it changes nothing, its own shot is the one to compare with the browser's, and is drawn only once. */
    if (scene->base.overrides.count > 0 || scene->base.renderer.count > 0)
        source->browser_pictures.count = 0;
    return source;
}
