#include "source/scene/scene_source.h"

#include "source/scene/based_source.h"
#include "source/scene/draw/render.h"
#include "source/scene/evaluate/frame.h"
#include "source/scene/model/symbols.h"
#include "source/scene/read/load.h"
#include "source/scene/read/resource.h"
#include "source/scene/sample.h"
#include "source/scene/shader_warmer.h"
#include "source/scene/timeout_note.h"

typedef struct {
    const lm_scene *scene;
    lm_evaluator *evaluator;
    lm_gl_context *gl;
    const lm_source *original; /* NULL until it is asked for */
} scene_state;

static bool evaluate(const lm_source *source, lm_arena *arena, const lm_shot *shot, lm_evaluated_shot *evaluated,
                     lm_error *err)
{
    const scene_state *state = source->state;
    lm_note_shot(source->path, shot, NULL);
    return lm_frame_build(state->evaluator, arena, shot, evaluated, err);
}

static lm_renderer *renderer_of(const lm_source *source, lm_error *err)
{
    return lm_renderer_of(((const scene_state *)source->state)->gl, err);
}

static bool draw(const lm_evaluated_shot *evaluated, lm_arena *arena, lm_image *image, lm_warnings *warnings,
                 lm_error *err)
{
    const lm_source *source = evaluated->source;
    const lm_frame *frame = evaluated->frame;
    lm_note_shot(source->path, evaluated->shot, frame);
    lm_renderer *renderer = lm_renderer_with_warmer(((const scene_state *)source->state)->gl, frame, err);
    if (!renderer)
        return false;
    *image = lm_image_new(arena, frame->width, frame->height);
    return lm_render_image(renderer, frame, *image, warnings, err) ||
           (err->status == LM_BAD_INPUT && lm_error_locate(err, source->path));
}

static bool redraw(const lm_source *source, const lm_frame *frame, lm_redraw part, lm_image image, lm_error *err)
{
    lm_renderer *renderer = renderer_of(source, err);
    return renderer && lm_render_again(renderer, frame, part, image, err);
}

static bool identify(const lm_source *source, const lm_frame *frame, const bool *marked, lm_arena *arena,
                     lm_id_image *ids, lm_error *err)
{
    lm_renderer *renderer = renderer_of(source, err);
    return renderer && lm_render_ids(renderer, frame, marked, arena, ids, err);
}

static bool trace(const lm_source *source, const lm_frame *frame, size_t x, size_t y, lm_arena *arena, lm_trace *steps,
                  lm_error *err)
{
    lm_renderer *renderer = renderer_of(source, err);
    return renderer && lm_render_trace(renderer, frame, x, y, arena, steps, err);
}

static bool cuts_loops(const lm_source *source, const lm_frame *frame, const lm_draw *suspect, lm_error *err)
{
    lm_renderer *renderer = renderer_of(source, err);
    return renderer && lm_render_cuts_loops(renderer, frame, suspect, err);
}

static bool identity(const lm_source *source, const lm_frame *frame, lm_hasher *hasher, lm_error *err)
{
    lm_gl_context *gl = ((const scene_state *)source->state)->gl;
    if (!lm_renderer_with_warmer(gl, frame, err))
        return false;
    lm_hasher_add_fingerprint(hasher, lm_gl_identity(gl));
    return true;
}

static bool check_animation(const lm_source *source, const char *name, lm_error *err)
{
    const lm_animations *all = &((const scene_state *)source->state)->scene->animations;
    if (!lm_animation_find(all->items, all->count, name))
        lm_fail_unknown_animation(err, all->items, all->count, name);
    return !lm_failed(err);
}

static void *second_state(const lm_source *source, lm_arena *arena)
{
    scene_state *state = lm_duplicate(arena, source->state, 1, sizeof *state);
    state->evaluator = lm_evaluator_new(arena, state->scene);
    return state;
}

/* A scene file that changes an export no longer has its picture, so the export is read again alone. */
static const lm_source *original(const lm_source *source, lm_error *err)
{
    scene_state *state = source->state;
    lm_arena *arena = state->scene->arena;
    const char *export = state->scene->export_identity;
    if (export && !state->original)
        state->original = lm_text_equal(lm_resource_identity(arena, source->path), export)
                              ? source
                              : lm_scene_open(arena, export, state->gl, source->reuse, NULL, err);
    return state->original && state->original->browser_pictures.count ? state->original : NULL;
}

static const lm_source_kind scene_kind = {
    "a scene",       evaluate,     draw,     redraw, identify,        trace,   cuts_loops,
    check_animation, second_state, original, NULL,   lm_scene_sample, identity};

const lm_source *lm_scene_open(lm_arena *arena, const char *path, lm_gl_context *gl, lm_reuse *reuse,
                               const lm_base_opener *opener, lm_error *err)
{
    const lm_scene *scene = lm_scene_load(arena, path, opener, err);
    if (!scene)
        return NULL;
    if (scene->base.source)
        return lm_based_source_new(scene);
    const scene_state state = {scene, lm_evaluator_new(arena, scene), gl, NULL};
    lm_source source = {.kind = &scene_kind,
                        .state = lm_duplicate(arena, &state, 1, sizeof state),
                        .reuse = reuse,
                        .path = scene->path,
                        .warnings = scene->warnings,
                        .size = scene->size,
                        .viewports = scene->viewports,
                        .cameras = scene->cameras,
                        .phases = scene->phases,
                        .params = scene->params,
                        .param_index = scene->param_index,
                        .looks_path = scene->looks_path,
                        .looks_at = scene->looks_at,
                        .objects = lm_evaluator_objects(state.evaluator),
                        .overlays = scene->overlays,
                        .probes = scene->probes,
                        .scope = lm_scene_scope(scene),
                        .bpm = scene->bpm,
                        .beats_per_bar = scene->beats_per_bar,
                        .cycle = scene->cycle,
                        .default_lights = scene->default_lights,
                        .has_post = scene->passes.count > 0};
    if (scene->browser_picture.size)
        *LM_PUSH(arena, source.browser_pictures) = (lm_browser_picture){
            .png = scene->browser_picture, .place = lm_format(arena, "%s: $.lookmeterExport.picture", scene->path)};
    return lm_duplicate(arena, &source, 1, sizeof source);
}
