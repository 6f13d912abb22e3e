/* What the targets do differently from the program, so that an input takes milliseconds. */
#include "frame/frame.h"
#include "harness.h"
#include "result/shard.h"
#include "shot/runner.h"
#include "wraps.h"

/* A few bytes may ask for millions of vertices, and be within their rights. With the limits this much lower, a slow
 * input has found work that no limit counts. */
enum { MOST_VERTICES = 20000, MOST_INSTANCES = 2000, MOST_NODES = 2000, PICTURE_SIDE = 16 };

static bool refuse(lm_error *err)
{
    return lm_fail(err, NULL, NULL, "too large to fuzz");
}

WRAP(bool, lm_scene_count_vertices)(lm_scene *scene, double count, lm_error *err)
{
    return REAL(lm_scene_count_vertices)(scene, count, err) && (scene->vertex_count <= MOST_VERTICES || refuse(err));
}

WRAP(bool, lm_scene_count_instances)(lm_scene *scene, double count, lm_error *err)
{
    return REAL(lm_scene_count_instances)(scene, count, err) &&
           (scene->instance_count <= MOST_INSTANCES || refuse(err));
}

WRAP(lm_node *, lm_scene_add_node)(lm_scene *scene, lm_node *parent, lm_node_type type, const char *name, lm_error *err)
{
    return scene->nodes.count < MOST_NODES || refuse(err) ? REAL(lm_scene_add_node)(scene, parent, type, name, err)
                                                          : NULL;
}

/* Whatever else wants GL meets a machine that has none. */
WRAP(lm_renderer *, lm_renderer_open)(lm_arena *arena, lm_gl_backend backend, lm_error *err)
{
    (void)arena;
    (void)backend;
    lm_fail_machine(err, NULL, NULL, "the fuzz targets have no GL");
    return NULL;
}

WRAP(bool, lm_shards_check_mesa)(const lm_shards *shards, const char *mesa, lm_error *err)
{
    return !mesa || REAL(lm_shards_check_mesa)(shards, mesa, err);
}

/* The picture is a ramp. */
static void paint(lm_arena *arena, const lm_frame *frame, size_t width, size_t height, lm_take *take)
{
    *take = (lm_take){
        .frame = frame, .image = lm_image_new(arena, width, height), .pixel_ratio = 1, .warnings = {.arena = arena}};
    for (size_t i = 0; i < 4 * width * height; i++)
        take->image.pixels[i] = i % 4 == 3 ? UINT8_MAX : (uint8_t)(i / 4 / (1 + i % 4));
    take->overlays.bare = take->image;
}

WRAP(bool, lm_runner_draw_frame)
(lm_runner *runner, lm_arena *arena, const lm_frame *frame, lm_take *take, lm_error *err)
{
    (void)runner;
    if (frame->width > PICTURE_SIDE || frame->height > PICTURE_SIDE)
        return refuse(err);
    paint(arena, frame, frame->width, frame->height, take);
    return true;
}

WRAP(bool, lm_runner_shoot)
(lm_runner *runner, lm_arena *arena, const lm_scene *scene, const lm_shot *shot, const lm_measure_options *options,
 lm_take *take, lm_error *err)
{
    paint(arena, lm_runner_frame(runner, arena, scene, shot, err), PICTURE_SIDE, PICTURE_SIDE, take);
    return take->frame && lm_take_measure(arena, options, take, err);
}

WRAP(bool, lm_runner_sample)
(lm_runner *runner, lm_arena *arena, const lm_scene *scene, const lm_shot *shot, const lm_measure_options *options,
 lm_take *take, lm_error *err)
{
    return __wrap_lm_runner_shoot(runner, arena, scene, shot, options, take, err);
}
