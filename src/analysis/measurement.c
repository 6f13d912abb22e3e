#include "analysis/measurement.h"

#include <string.h>

static bool is_one_color(lm_image image)
{
    for (size_t i = 1; i < image.width * image.height; i++)
        if (memcmp(image.pixels + 4 * i, image.pixels, image.has_alpha ? 4 : 3) != 0)
            return false;
    return true;
}

static void warn_if_blank(lm_measurement *measurement)
{
    if (is_one_color(measurement->image))
        LM_WARN(&measurement->warnings, LM_WARNING_BLANK_FRAME, NULL, LM_FACT_RGB("color", measurement->image.pixels),
                LM_FACT_NUMBER("draws", lm_source_has_draws(measurement->of.source)
                                            ? (double)measurement->of.frame->draws.count
                                            : NAN));
}

static cJSON *describe_method(lm_arena *arena, const lm_measure_options *options)
{
    cJSON *method = lm_json_object(arena);
    const lm_rect rect = options->region;
    if (options->has_region)
        lm_json_add(arena, method, "region",
                    lm_json_numbers(arena, (double[]){rect.x, rect.y, rect.width, rect.height}, 4));
    if (options->warm_threshold != LM_DEFAULT_WARM_THRESHOLD)
        lm_json_add_number(arena, method, "warmThreshold", options->warm_threshold);
    return method;
}

void lm_measurement_mark(lm_arena *arena, lm_measurement *measurement, lm_mark_shape shape, lm_patch patch,
                         const char *label)
{
    *LM_PUSH(arena, measurement->marks) = (lm_mark){shape, patch, lm_copy_text(arena, label)};
}

/* A point of the report, which names a pixel, as that pixel's middle. */
static lm_spot spot_of(const lm_measurement *measurement, const cJSON *point)
{
    return (lm_spot){point->child->valuedouble * measurement->pixel_ratio + 0.5,
                     point->child->next->valuedouble * measurement->pixel_ratio + 0.5};
}

void lm_measurement_mark_ring(lm_arena *arena, lm_measurement *measurement, const char *name, const cJSON *ring)
{
    if (!cJSON_IsObject(ring))
        return;
    const lm_spot center = spot_of(measurement, lm_json_get(ring, "center"));
    const double radius = lm_json_get_number(ring, "radius") * measurement->pixel_ratio;
    lm_measurement_mark(arena, measurement, LM_MARK_RING,
                        (lm_patch){center.x - radius, center.y - radius, 2 * radius, 2 * radius},
                        lm_format(arena, "%s R−B %+.1f", name, lm_json_get_number(ring, "rMinusB")));
}

void lm_measurement_mark_area(lm_arena *arena, lm_measurement *measurement, const char *name, lm_box box,
                              double mean_luma)
{
    lm_measurement_mark(arena, measurement, LM_MARK_BOX,
                        (lm_patch){(double)box.x, (double)box.y, (double)box.width, (double)box.height},
                        lm_format(arena, "%s luma %.1f", name, mean_luma));
}

static void mark_measures(lm_arena *arena, const lm_measure_options *options, lm_measurement *measurement)
{
    lm_box box;
    if (options->has_region && lm_box_from_rect(measurement->image, options->region, measurement->pixel_ratio, &box))
        lm_measurement_mark_area(arena, measurement, "region", box,
                                 lm_json_get_number(measurement->measures, "meanLuma"));
    const cJSON *each = NULL;
    cJSON_ArrayForEach (each, measurement->measures)
        lm_measurement_mark_ring(arena, measurement, each->string, each);
    const cJSON *pixels = lm_json_get(measurement->measures, "pixels");
    cJSON_ArrayForEach (each, pixels) {
        const lm_spot at = spot_of(measurement, lm_json_get(each, "at"));
        lm_measurement_mark(arena, measurement, LM_MARK_SPOT, (lm_patch){at.x, at.y, 0, 0},
                            lm_format(arena, "%g,%g,%g", lm_json_get_number(each, "r"), lm_json_get_number(each, "g"),
                                      lm_json_get_number(each, "b")));
    }
}

bool lm_measurement_measure(lm_arena *arena, const lm_measure_options *options, lm_measurement *measurement,
                            lm_error *err)
{
    lm_measure_options scaled = *options;
    scaled.pixel_ratio = measurement->pixel_ratio;
    warn_if_blank(measurement);
    measurement->method = describe_method(arena, options);
    if (measurement->of.source->raw)
        lm_json_add(arena, measurement->method, "raw", lm_json_bool(arena, true));
    measurement->measures = lm_measure_image(arena, measurement->image, &scaled, &measurement->warnings, err);
    if (measurement->measures)
        mark_measures(arena, options, measurement);
    return measurement->measures != NULL;
}

lm_measurement lm_measurement_of(lm_arena *arena, const lm_evaluated_shot *evaluated)
{
    const lm_frame *frame = evaluated->frame;
    lm_measurement measurement = {.of = *evaluated,
                                  .pixel_ratio = frame->viewport.pixel_ratio,
                                  .warnings = {.arena = arena, .ignored = frame->warnings.ignored}};
    lm_warnings_add_all(&measurement.warnings, &frame->warnings);
    return measurement;
}

lm_shot_result *lm_measurement_record(lm_result *result, const char *name, const lm_measurement *measurement)
{
    lm_shot_result *shot = lm_result_add_shot(result, name);
    shot->width = measurement->image.width;
    shot->height = measurement->image.height;
    shot->pixel_ratio = measurement->pixel_ratio;
    shot->method = lm_json_copy(result->arena, measurement->method);
    shot->measures = lm_json_copy(result->arena, measurement->measures);
    shot->unmeasured = measurement->unmeasured ? lm_json_copy(result->arena, measurement->unmeasured) : NULL;
    shot->extras = lm_json_object(result->arena);
    if (measurement->browser)
        lm_json_add(result->arena, shot->extras, "browser", lm_json_copy(result->arena, measurement->browser));
    lm_warnings_add_all(&shot->warnings, &measurement->warnings);
    return shot;
}

static cJSON *describe_renderer(lm_arena *arena, const lm_render_settings *settings)
{
    cJSON *json = lm_json_object(arena);
    lm_json_add_string(arena, json, "toneMapping", lm_choices_name(&lm_tone_mappings, (int)settings->tone_mapping));
    lm_json_add_number(arena, json, "exposure", settings->exposure);
    lm_json_add_number(arena, json, "samples", settings->samples);
    lm_json_add(arena, json, "shadows", lm_json_bool(arena, settings->shadows));
    lm_json_add_string(arena, json, "pipeline", lm_choices_name(&lm_pipelines, (int)settings->pipeline));
    return json;
}

static size_t count_triangles(const lm_frame *frame)
{
    size_t triangles = 0;
    for (size_t i = 0; i < frame->draws.count; i++) {
        const lm_draw *draw = &frame->draws.items[i];
        if (draw->object->type == LM_NODE_MESH || draw->object->type == LM_NODE_SPRITE)
            triangles += draw->count / 3 * (draw->instances ? draw->instances->count : 1);
    }
    return triangles;
}

static void record_looks(lm_result *result, const lm_planned_shot *planned, lm_shot_origin *origin)
{
    const lm_looks *looks = planned->looks;
    if (!looks)
        return;
    origin->looks_file = lm_copy_text(result->arena, looks->document->path);
    origin->edits_file = looks->edits ? lm_copy_text(result->arena, looks->edits->path) : NULL;
    origin->look_edited = planned->shot.look && planned->shot.look->edits.count > 0;
    lm_warnings_add_all(&result->warnings, &looks->warnings);
}

lm_shot_result *lm_measurement_record_rendered(lm_result *result, const lm_planned_shot *planned,
                                               const lm_measurement *measurement)
{
    lm_arena *arena = result->arena;
    const lm_frame *frame = measurement->of.frame;
    lm_shot_origin *origin = LM_NEW(arena, lm_shot_origin, 1);
    *origin = (lm_shot_origin){
        .scene = lm_copy_text(arena, planned->source->path),
        .phase = lm_copy_text(arena, planned->labels[LM_AXIS_PHASE]),
        .camera = lm_copy_text(arena, planned->labels[LM_AXIS_CAMERA]),
        .look = lm_copy_text(arena, planned->labels[LM_AXIS_LOOK]),
        .viewport = lm_copy_text(arena, planned->labels[LM_AXIS_VIEWPORT]),
        .animation = lm_copy_text(arena, planned->shot.animation),
        .time = planned->shot.time,
        .set = lm_json_copy(arena, planned->set),
        .renderer = describe_renderer(arena, &frame->state.renderer),
        .draws = frame->draws.count,
        .triangles = count_triangles(frame),
        .no_overlays = planned->shot.no_overlays,
        .framed_camera = planned->shot.camera->framed,
        .default_lights = planned->source->default_lights,
        .default_environment = planned->source->default_lights ? "studio" : NULL,
    };
    record_looks(result, planned, origin);
    lm_shot_result *shot = lm_measurement_record(result, planned->name, measurement);
    shot->origin = origin;
    return shot;
}
