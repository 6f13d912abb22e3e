/* What the targets do differently from the program, so that an input takes milliseconds. */
#include "analysis/shoot.h"
#include "gl/context.h"
#include "harness.h"
#include "run/shards.h"
#include "source/scene/evaluate/frame.h"
#include "source/scene/model/scene.h"
#include "wraps.h"

/* A few bytes may ask for millions of vertices, and be within their rights. With the limits this much lower, a slow
 * input has found work that no limit counts. */
enum { MOST_VERTICES = 20000, MOST_INSTANCES = 2000, MOST_NODES = 2000, PICTURE_SIDE = 16 };

static bool draws_for_real;

void use_real_drawing(void)
{
    draws_for_real = true;
}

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
WRAP(bool, lm_gl_context_open)(lm_gl_context *context, lm_error *err)
{
    return draws_for_real ? REAL(lm_gl_context_open)(context, err)
                          : lm_fail_machine(err, NULL, NULL, "this fuzz target has no GL");
}

WRAP(bool, lm_shards_check_mesa)(const lm_shards *shards, const char *mesa, lm_error *err)
{
    return !mesa || REAL(lm_shards_check_mesa)(shards, mesa, err);
}

/* The picture is a ramp. */
static lm_image paint(lm_arena *arena, size_t width, size_t height)
{
    const lm_image image = lm_image_new(arena, width, height);
    for (size_t i = 0; i < 4 * width * height; i++)
        image.pixels[i] = i % 4 == 3 ? UINT8_MAX : (uint8_t)(i / 4 / (1 + i % 4));
    return image;
}

WRAP(bool, lm_source_draw)
(const lm_evaluated_shot *evaluated, lm_arena *arena, lm_image *image, lm_warnings *warnings, lm_error *err)
{
    const lm_frame *frame = evaluated->frame;
    if (draws_for_real || !lm_source_has_draws(evaluated->source))
        return REAL(lm_source_draw)(evaluated, arena, image, warnings, err);
    if (frame->width > PICTURE_SIDE || frame->height > PICTURE_SIDE)
        return refuse(err);
    *image = paint(arena, frame->width, frame->height);
    return true;
}

WRAP(bool, lm_shoot)
(const lm_source *source, lm_arena *arena, const lm_shot *shot, const lm_measure_options *options,
 lm_measurement *measurement, lm_error *err)
{
    if (draws_for_real)
        return REAL(lm_shoot)(source, arena, shot, options, measurement, err);
    lm_evaluated_shot evaluated;
    if (!lm_source_evaluate(source, arena, shot, &evaluated, err))
        return false;
    *measurement = lm_measurement_of(arena, &evaluated);
    measurement->pixel_ratio = 1;
    measurement->image = measurement->overlays.bare = paint(arena, PICTURE_SIDE, PICTURE_SIDE);
    return lm_measurement_measure(arena, options, measurement, err);
}

WRAP(bool, lm_shoot_sample)
(const lm_source *source, lm_arena *arena, const lm_shot *shot, const lm_measure_options *options,
 lm_measurement *measurement, lm_error *err)
{
    return (draws_for_real ? REAL(lm_shoot_sample) : __wrap_lm_shoot)(source, arena, shot, options, measurement, err);
}
