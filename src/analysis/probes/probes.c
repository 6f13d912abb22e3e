#include "analysis/probes/probes.h"

#include "analysis/probes/probing.h"

cJSON *lm_probe_nothing(lm_probing *run, const char *why)
{
    lm_measurement *measurement = run->measurement;
    measurement->unmeasured = measurement->unmeasured ? measurement->unmeasured : lm_json_object(run->arena);
    lm_json_add_string(run->arena, measurement->unmeasured, run->probe->name, why);
    return NULL;
}

cJSON *lm_probe_astray(lm_probing *run, const char *why, lm_fact place)
{
    const lm_measurement *measurement = run->measurement;
    LM_WARN(&run->measurement->warnings, LM_WARNING_PROBE_OFF_PICTURE, NULL, LM_FACT_TEXT("probe", run->probe->name),
            place, LM_FACT_NUMBER("width", (double)measurement->image.width / measurement->pixel_ratio),
            LM_FACT_NUMBER("height", (double)measurement->image.height / measurement->pixel_ratio));
    return lm_probe_nothing(run, why);
}

bool lm_probe_box(lm_probing *run, lm_box *box)
{
    const lm_measurement *measurement = run->measurement;
    const double *rect = run->state.rect;
    *box = lm_box_whole(measurement->image);
    if (isnan(rect[0]) || lm_box_from_rect(measurement->image, (lm_rect){rect[0], rect[1], rect[2], rect[3]},
                                           measurement->pixel_ratio, box))
        return true;
    lm_probe_astray(run,
                    lm_format(&run->scratch, "the rectangle %g,%g,%g,%g holds no pixel of the picture", rect[0],
                              rect[1], rect[2], rect[3]),
                    LM_FACT_ARRAY("rect", rect, 4));
    return false;
}

/* By node id. NULL on failure. */
static const bool *match_objects(lm_probing *run, lm_error *err)
{
    return lm_source_match_objects(run->measurement->of.source, &run->scratch, run->probe->object, err);
}

/* Why none of the probe's objects is seen, with its warning. NULL if one is, and on failure. */
static const char *glance(lm_probing *run, lm_error *err)
{
    lm_visibility visibility;
    if (!lm_visibility_glance(&run->scratch, run->measurement->of.source, run->measurement->of.frame,
                              run->probe->object, &visibility, err))
        return NULL;
    return lm_probe_judge_sight(run, &visibility);
}

static cJSON *ring_round(lm_probing *run, lm_point center)
{
    lm_measurement *measurement = run->measurement;
    cJSON *ring =
        lm_measure_ring_json(run->arena, measurement->image, center, run->state.radius, measurement->pixel_ratio);
    lm_measurement_mark_ring(run->arena, measurement, run->probe->name, ring);
    return cJSON_IsNull(ring) ? NULL : ring;
}

/* Round the origin of the first object that matches. */
static cJSON *ring_round_object(lm_probing *run, lm_error *err)
{
    const lm_frame *frame = run->measurement->of.frame;
    const bool *matched = match_objects(run, err);
    if (!matched)
        return NULL;
    size_t id = 0;
    while (!matched[id])
        id++;
    lm_vec3 at;
    const bool in_front = lm_frame_project(frame, lm_mat4_column(&frame->worlds[id], 3), &at);
    /* Not the pixel ratio: the picture's size was rounded down. */
    const lm_viewport *viewport = &frame->viewport;
    cJSON *ring = in_front ? ring_round(run, (lm_point){at.x * (double)frame->width / viewport->width - 0.5,
                                                        at.y * (double)frame->height / viewport->height - 0.5})
                           : NULL;
    if (ring)
        return ring;
    const char *why = in_front ? lm_format(&run->scratch, "the ring round \"%s\", at %.0f,%.0f, is off screen",
                                           run->probe->object, at.x, at.y)
                               : lm_format(&run->scratch, "\"%s\" is behind the camera", run->probe->object);
    if (frame->visible[id])
        LM_WARN(&run->measurement->warnings, LM_WARNING_SUBJECT_HIDDEN, run->probe->object,
                LM_FACT_TEXT("probe", run->probe->name),
                LM_FACT_TEXT("reason", in_front ? "ringOffScreen" : "behindCamera"),
                in_front ? LM_FACT_NUMBERS("center", at.x, at.y) : (lm_fact){0});
    return lm_probe_nothing(run, why);
}

static cJSON *measure_ring(lm_probing *run, lm_error *err)
{
    if (run->probe->object)
        return ring_round_object(run, err);
    const lm_measurement *measurement = run->measurement;
    const double *at = run->state.at;
    lm_box box;
    if (!lm_probe_box(run, &box))
        return NULL;
    cJSON *ring = ring_round(run, isnan(at[0]) ? lm_brightest_pixel(measurement->image, box)
                                               : (lm_point){lm_css_to_pixels(at[0], measurement->pixel_ratio),
                                                            lm_css_to_pixels(at[1], measurement->pixel_ratio)});
    return ring ? ring : lm_probe_astray(run, "no sample of the ring is on the picture", (lm_fact){0});
}

/* A bit a pixel, set where the matched objects show. NULL on failure. */
static const uint8_t *find_pixels(lm_probing *run, const bool *matched, lm_error *err)
{
    const lm_source *source = run->measurement->of.source;
    const lm_frame *frame = run->measurement->of.frame;
    const size_t size = (frame->width * frame->height + 7) / 8;
    lm_memo memo = run->measurement->memo;
    lm_hasher_add_text(&memo.key, "pixels");
    lm_hasher_add_array(&memo.key, matched, frame->objects.count, sizeof *matched);
    const lm_bytes kept = lm_memo_find(&memo, &run->scratch);
    if (kept.size == size)
        return kept.data;
    bool *marked = LM_NEW(&run->scratch, bool, frame->draws.count);
    for (size_t i = 0; i < frame->draws.count; i++)
        marked[i] = matched[frame->draws.items[i].object->id];
    lm_id_image ids;
    if (!lm_source_identify(source, frame, marked, &run->scratch, &ids, err))
        return NULL;
    uint8_t *bits = LM_NEW(&run->scratch, uint8_t, size);
    for (size_t i = 0; i < ids.width * ids.height; i++)
        bits[i / 8] |= (uint8_t)((ids.ids[i].draw && marked[ids.ids[i].draw - 1]) << i % 8);
    lm_memo_keep(&memo, (lm_bytes){bits, size});
    return bits;
}

/* The same with a byte a pixel. `around` holds them all. */
static const uint8_t *mask_objects(lm_probing *run, lm_extent *around, lm_error *err)
{
    const lm_frame *frame = run->measurement->of.frame;
    const bool *matched = match_objects(run, err);
    const uint8_t *bits = matched ? find_pixels(run, matched, err) : NULL;
    if (!bits)
        return NULL;
    uint8_t *mask = LM_NEW(&run->scratch, uint8_t, frame->width * frame->height);
    for (size_t i = 0; i < frame->width * frame->height; i++) {
        mask[i] = bits[i / 8] >> i % 8 & 1;
        if (!mask[i])
            continue;
        const long x = (long)(i % frame->width), y = (long)(i / frame->width);
        *around = lm_extent_join(*around, (lm_extent){x, y, x + 1, y + 1});
    }
    return mask;
}

static cJSON *report_region(lm_probing *run, lm_box box, lm_area area)
{
    lm_measurement_mark_area(run->arena, run->measurement, run->probe->name, box, area.mean_luma);
    return lm_area_to_json(run->arena, &area);
}

static cJSON *measure_region(lm_probing *run, lm_error *err)
{
    const lm_image image = run->measurement->image;
    lm_box box;
    if (!run->probe->object)
        return lm_probe_box(run, &box) ? report_region(run, box, lm_measure_area(image, box, run->warm_threshold))
                                       : NULL;
    lm_extent around = {0};
    const uint8_t *mask = mask_objects(run, &around, err);
    if (!mask)
        return NULL;
    if (!lm_extent_area(around)) {
        const char *why = glance(run, err);
        return lm_probe_nothing(run, why ? why : lm_format(&run->scratch, "\"%s\" has no pixel", run->probe->object));
    }
    box = (lm_box){(size_t)around.left, (size_t)around.top, lm_extent_width(around),
                   (size_t)(around.bottom - around.top)};
    return report_region(run, box, lm_measure_masked(image, mask, run->warm_threshold));
}

static cJSON *measure_probe(lm_probing *run, lm_error *err)
{
    run->state = run->probe->state;
    if (!lm_bindings_apply(&run->probe->bindings, &run->measurement->of.environment, &run->state, err))
        return NULL;
    switch (run->probe->type) {
    case LM_PROBE_RING:
        return measure_ring(run, err);
    case LM_PROBE_REGION:
        return measure_region(run, err);
    case LM_PROBE_VISIBILITY:
        return lm_probe_visibility(run, err);
    case LM_PROBE_CONTRAST:
        return lm_probe_contrast(run, err);
    }
    return NULL;
}

bool lm_probes_measure(lm_arena *arena, lm_probes probes, const lm_measure_options *options,
                       lm_measurement *measurement, lm_error *err)
{
    for (size_t i = 0; i < probes.count; i++)
        if (lm_json_get(measurement->measures, probes.items[i].name))
            return lm_fail_at(err, probes.items[i].source, "give the probe another name", "\"%s\" is already a measure",
                              probes.items[i].name);
    lm_probing run = {.arena = arena, .measurement = measurement, .warm_threshold = options->warm_threshold};
    for (size_t i = 0; i < probes.count; i++) {
        run.probe = &probes.items[i];
        cJSON *measured = measure_probe(&run, err);
        lm_arena_release(&run.scratch);
        if (lm_failed(err))
            return lm_error_locate_at(err, run.probe->source);
        lm_json_add(arena, measurement->measures, run.probe->name, measured ? measured : lm_json_null(arena));
    }
    return true;
}

bool lm_probes_inspect(lm_arena *arena, lm_probes probes, lm_measurement *measurement, lm_error *err)
{
    lm_warn_of_faint_text(measurement);
    lm_probing run = {.arena = arena, .measurement = measurement};
    for (size_t i = 0; i < probes.count && !lm_failed(err); i++) {
        run.probe = &probes.items[i];
        if (run.probe->type == LM_PROBE_RING && run.probe->object &&
            !lm_json_get(measurement->unmeasured, run.probe->name))
            glance(&run, err);
        lm_arena_release(&run.scratch);
    }
    return !lm_failed(err);
}
