#include "shot/probes.h"

/* What every probe of one take works with. */
typedef struct {
    lm_arena *arena;  /* the take's */
    lm_arena scratch; /* released after each probe */
    lm_renderer *renderer;
    const lm_take *take;
    int warm_threshold;
} probing;

/* By node id. NULL on failure. */
static const bool *match_objects(probing *run, const lm_probe *probe, lm_error *err)
{
    const lm_scene *scene = run->take->frame->scene;
    bool *matched = LM_NEW(&run->scratch, bool, scene->nodes.count);
    return lm_scene_match_nodes(scene, probe->object, matched, err) ? matched : NULL;
}

static bool find_box(const lm_take *take, const lm_probe_state *state, lm_box *box)
{
    const double *rect = state->rect;
    *box = lm_box_whole(take->image);
    return isnan(rect[0]) ||
           lm_box_from_rect(take->image, (lm_rect){rect[0], rect[1], rect[2], rect[3]}, take->pixel_ratio, box);
}

/* Of the first object that matches. False if it is behind the camera. */
static bool project_origin(probing *run, const lm_probe *probe, lm_point *center, lm_error *err)
{
    const lm_frame *frame = run->take->frame;
    const bool *matched = match_objects(run, probe, err);
    if (!matched)
        return false;
    size_t id = 0;
    while (!matched[id])
        id++;
    lm_vec3 projected;
    if (!lm_frame_project(frame, lm_mat4_column(&frame->worlds[id], 3), &projected))
        return false;
    /* Not the pixel ratio: the picture's size was rounded down. */
    const lm_viewport *viewport = &frame->shot->viewport;
    *center = (lm_point){projected.x * (double)frame->width / viewport->width - 0.5,
                         projected.y * (double)frame->height / viewport->height - 0.5};
    return true;
}

static bool find_center(probing *run, const lm_probe *probe, const lm_probe_state *state, lm_point *center,
                        lm_error *err)
{
    const lm_take *take = run->take;
    if (probe->object)
        return project_origin(run, probe, center, err);
    if (!isnan(state->at[0])) {
        *center = (lm_point){lm_css_to_pixels(state->at[0], take->pixel_ratio),
                             lm_css_to_pixels(state->at[1], take->pixel_ratio)};
        return true;
    }
    lm_box box;
    if (!find_box(take, state, &box))
        return false;
    *center = lm_brightest_pixel(take->image, box);
    return true;
}

static cJSON *measure_ring(probing *run, const lm_probe *probe, const lm_probe_state *state, lm_error *err)
{
    lm_point center;
    if (!find_center(run, probe, state, &center, err))
        return NULL;
    return lm_measure_ring_json(run->arena, run->take->image, center, state->radius, run->take->pixel_ratio);
}

/* A byte a pixel, set where the probe's objects show. NULL on failure. */
static const uint8_t *mask_objects(probing *run, const lm_probe *probe, lm_error *err)
{
    const lm_frame *frame = run->take->frame;
    const bool *matched = match_objects(run, probe, err);
    if (!matched)
        return NULL;
    bool *marked = LM_NEW(&run->scratch, bool, frame->draws.count);
    for (size_t i = 0; i < frame->draws.count; i++)
        marked[i] = matched[frame->draws.items[i].node->id];
    lm_id_image ids;
    if (!lm_render_ids(run->renderer, frame, LM_ALL_DRAWS, marked, &run->scratch, &ids, err))
        return NULL;
    uint8_t *mask = LM_NEW(&run->scratch, uint8_t, ids.width * ids.height);
    for (size_t i = 0; i < ids.width * ids.height; i++)
        mask[i] = ids.ids[i].draw && marked[ids.ids[i].draw - 1];
    return mask;
}

static cJSON *measure_region(probing *run, const lm_probe *probe, const lm_probe_state *state, lm_error *err)
{
    const lm_image image = run->take->image;
    lm_area area;
    if (probe->object) {
        const uint8_t *mask = mask_objects(run, probe, err);
        if (!mask)
            return NULL;
        area = lm_measure_masked(image, mask, run->warm_threshold);
    } else {
        lm_box box;
        if (!find_box(run->take, state, &box))
            return NULL;
        area = lm_measure_area(image, box, run->warm_threshold);
    }
    return lm_area_to_json(run->arena, &area);
}

/* NULL for nothing to measure, and after a failure. */
static cJSON *measure_probe(probing *run, const lm_probe *probe, lm_error *err)
{
    lm_probe_state state = probe->state;
    const lm_environment environment = lm_frame_environment(run->take->frame);
    if (!lm_bindings_apply(&probe->bindings, &environment, &state, err))
        return NULL;
    switch (probe->type) {
    case LM_PROBE_RING:
        return measure_ring(run, probe, &state, err);
    case LM_PROBE_REGION:
        return measure_region(run, probe, &state, err);
    }
    return NULL;
}

static bool locate(lm_arena *arena, const lm_take *take, const lm_probe *probe, lm_error *err)
{
    return lm_error_locate(err, lm_format(arena, "%s: $.probes.%s", take->frame->scene->path, probe->name));
}

bool lm_probes_measure(lm_arena *arena, lm_renderer *renderer, lm_probes probes, const lm_measure_options *options,
                       lm_take *take, lm_error *err)
{
    for (const lm_probe *probe = probes.items; probes.count && probe < probes.items + probes.count; probe++) {
        if (lm_json_get(take->measures, probe->name)) {
            lm_fail(err, NULL, "give the probe another name", "\"%s\" is already a measure", probe->name);
            return locate(arena, take, probe, err);
        }
    }
    probing run = {.arena = arena, .renderer = renderer, .take = take, .warm_threshold = options->warm_threshold};
    for (size_t i = 0; i < probes.count; i++) {
        cJSON *measured = measure_probe(&run, &probes.items[i], err);
        lm_arena_release(&run.scratch);
        if (lm_failed(err))
            return locate(arena, take, &probes.items[i], err);
        lm_json_add(arena, take->measures, probes.items[i].name, measured ? measured : lm_json_null(arena));
    }
    return true;
}
