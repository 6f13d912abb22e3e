#include "shot/runner.h"

#include "base/ending.h"
#include "base/workers.h"
#include "scene/resource.h"
#include "shot/activity.h"
#include "shot/browser_match.h"
#include "shot/diagnose/diagnose.h"
#include "shot/probes.h"
#include "shot/understudy.h"

struct lm_runner {
    lm_arena *arena;
    lm_gl_backend backend;
    lm_renderer *renderer;
    lm_arena gl_arena;
    size_t threads;
    LM_LIST(const lm_scene *) scenes;
    lm_map scenes_by_path, framers_by_scene;
    lm_map likeness_by_export; /* to the browser's picture; each is drawn once */
};

void lm_runner_close_gl(lm_runner *runner)
{
    lm_arena_release(&runner->gl_arena);
    runner->renderer = NULL;
}

static void close_runner(void *runner)
{
    lm_runner_close_gl(runner);
}

lm_runner *lm_runner_new(lm_arena *arena, lm_gl_backend backend)
{
    lm_runner *runner = LM_NEW(arena, lm_runner, 1);
    *runner = (lm_runner){.arena = arena,
                          .backend = backend,
                          .scenes_by_path = {.arena = arena},
                          .framers_by_scene = {.arena = arena},
                          .likeness_by_export = {.arena = arena}};
    lm_arena_defer(arena, close_runner, runner);
    return runner;
}

void lm_runner_set_threads(lm_runner *runner, size_t threads)
{
    runner->threads = threads;
}

static bool has_opened_gl;

bool lm_runner_may_fork(void)
{
    return !has_opened_gl;
}

const lm_scene *lm_runner_load(lm_runner *runner, const char *path, lm_error *err)
{
    const lm_scene *scene = lm_map_get_text(&runner->scenes_by_path, path);
    if (scene)
        return scene;
    lm_timeout_note(lm_format(runner->arena, "loading %s", path));
    scene = lm_scene_load(runner->arena, lm_copy_text(runner->arena, path), err);
    lm_timeout_note(NULL);
    if (scene) {
        lm_map_put_text(&runner->scenes_by_path, path, scene);
        *LM_PUSH(runner->arena, runner->scenes) = scene;
    }
    return scene;
}

static lm_framer *framer_of(lm_runner *runner, const lm_scene *scene)
{
    lm_framer *framer = lm_map_get_pointer(&runner->framers_by_scene, scene);
    if (!framer) {
        framer = lm_framer_new(runner->arena, scene);
        lm_map_put_pointer(&runner->framers_by_scene, scene, framer);
    }
    return framer;
}

const lm_frame *lm_runner_frame(lm_runner *runner, lm_arena *arena, const lm_scene *scene, const lm_shot *shot,
                                lm_error *err)
{
    lm_note_shot(scene, shot, NULL);
    return lm_frame_build(framer_of(runner, scene), arena, shot, err);
}

lm_renderer *lm_runner_renderer(lm_runner *runner, lm_error *err)
{
    if (!runner->renderer && runner->threads)
        lm_render_set_threads(runner->threads);
    if (!runner->renderer)
        runner->renderer = lm_renderer_open(&runner->gl_arena, runner->backend, err);
    has_opened_gl = true;
    return runner->renderer;
}

bool lm_runner_draw_frame(lm_runner *runner, lm_arena *arena, const lm_frame *frame, lm_take *take, lm_error *err)
{
    lm_note_shot(frame->scene, frame->shot, frame);
    const bool has_spare_core = lm_runner_may_fork() && runner->threads > 1 && !lm_workers_is_worker();
    lm_understudy *understudy = has_spare_core ? lm_understudy_hire(&runner->gl_arena, runner->backend, frame) : NULL;
    if (!lm_runner_renderer(runner, err))
        return false;
    if (understudy)
        lm_renderer_on_cold_cache(runner->renderer, lm_understudy_wake, understudy);
    *take = (lm_take){.frame = frame,
                      .image = lm_image_new(arena, frame->width, frame->height),
                      .pixel_ratio = frame->shot->viewport.pixel_ratio,
                      .warnings = {.arena = arena, .ignored = &frame->scene->ignored}};
    lm_warnings_add_all(&take->warnings, &frame->warnings);
    return lm_render_image(runner->renderer, frame, LM_ALL_DRAWS, take->image, &take->warnings, err);
}

bool lm_runner_draw(lm_runner *runner, lm_arena *arena, const lm_scene *scene, const lm_shot *shot, lm_take *take,
                    lm_error *err)
{
    const lm_frame *frame = lm_runner_frame(runner, arena, scene, shot, err);
    return frame && lm_runner_draw_frame(runner, arena, frame, take, err);
}

bool lm_runner_finish(lm_runner *runner, lm_arena *arena, const lm_grade *grade, lm_probes probes,
                      const lm_measure_options *options, lm_take *take, lm_error *err)
{
    const lm_frame *frame = take->frame;
    lm_grade_pixels(grade, take->image.pixels, frame->width * frame->height);
    return lm_overlays_paint(arena, frame, take->image, &take->overlays, &take->warnings, err) &&
           lm_take_measure(arena, options, take, err) &&
           lm_probes_measure(arena, runner->renderer, probes, options, take, err);
}

bool lm_runner_sample(lm_runner *runner, lm_arena *arena, const lm_scene *scene, const lm_shot *shot,
                      const lm_measure_options *options, lm_take *take, lm_error *err)
{
    return lm_runner_draw(runner, arena, scene, shot, take, err) &&
           lm_runner_finish(runner, arena, &take->frame->look->grade, scene->probes, options, take, err);
}

/* `drawn` is the export's picture, or NULL to have it drawn. One with no picture of the browser's has a NaN luma. */
static bool match_export(lm_runner *runner, const lm_scene *scene, const lm_image *drawn, lm_error *err)
{
    if (!scene->export_identity || lm_map_get_text(&runner->likeness_by_export, scene->export_identity))
        return true;
    lm_arena scratch = {0};
    const char *identity = scene->export_identity;
    /* A scene file that changes an export no longer has its picture. */
    if (!scene->browser_picture.size && !lm_text_equal(lm_resource_identity(&scratch, scene->path), identity))
        scene = lm_scene_load(runner->arena, identity, err);
    lm_frame_likeness likeness = {.first_luma = NAN};
    if (scene && scene->browser_picture.size) {
        const lm_shot shot = lm_shot_as_exported(scene);
        lm_take take;
        if (drawn || lm_runner_draw(runner, &scratch, scene, &shot, &take, err))
            lm_match_browser(scene, drawn ? *drawn : take.image, &likeness, err);
    }
    lm_map_put_text(&runner->likeness_by_export, identity, lm_duplicate(runner->arena, &likeness, 1, sizeof likeness));
    lm_arena_release(&scratch);
    return !lm_failed(err);
}

/* An export that does not match the browser is as wrong from any other camera, or at any other size. */
static bool draw_and_match(lm_runner *runner, lm_arena *arena, const lm_scene *scene, const lm_shot *shot,
                           lm_take *take, lm_error *err)
{
    const bool as_exported = scene->browser_picture.size && lm_shot_is_as_exported(scene, shot);
    if ((!as_exported && !match_export(runner, scene, NULL, err)) ||
        !lm_runner_draw(runner, arena, scene, shot, take, err) || !match_export(runner, scene, &take->image, err))
        return false;
    const lm_frame_likeness *likeness =
        scene->export_identity ? lm_map_get_text(&runner->likeness_by_export, scene->export_identity) : NULL;
    if (likeness && !isnan(likeness->first_luma))
        lm_take_note_browser(arena, take, likeness);
    return true;
}

bool lm_runner_shoot(lm_runner *runner, lm_arena *arena, const lm_scene *scene, const lm_shot *shot,
                     const lm_measure_options *options, lm_take *take, lm_error *err)
{
    if (!draw_and_match(runner, arena, scene, shot, take, err) || !lm_diagnose_scene(runner->renderer, take, err) ||
        !lm_runner_finish(runner, arena, &take->frame->look->grade, scene->probes, options, take, err))
        return false;
    lm_diagnose_overlays(take);
    return lm_probes_inspect(arena, runner->renderer, scene->probes, take, err);
}

void lm_runner_describe_gl(const lm_runner *runner, lm_result *result)
{
    if (runner->renderer) {
        const lm_gl_info gl = lm_renderer_info(runner->renderer);
        result->backend = lm_copy_text(result->arena, gl.backend);
        result->mesa = lm_copy_text(result->arena, gl.mesa);
        result->driver = lm_copy_text(result->arena, gl.driver);
    }
}

void lm_runner_describe(const lm_runner *runner, lm_result *result)
{
    lm_runner_describe_gl(runner, result);
    for (size_t i = 0; i < runner->scenes.count; i++)
        lm_warnings_add_all(&result->warnings, &runner->scenes.items[i]->warnings);
}
