#include "core/shot/request.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/limits.h"
#include "core/base/path.h"

static const double least_pixel_ratio = 0.001, most_pixel_ratio = 100, most_exposure = 1e6;

lm_request lm_request_new(lm_arena *arena)
{
    return (lm_request){.arena = arena, .measures = LM_MEASURE_DEFAULTS};
}

static void set_phase(lm_request *request, lm_input input, lm_error *err)
{
    (void)err;
    *LM_PUSH(request->arena, request->phases) = input;
}

static void set_camera(lm_request *request, lm_input input, lm_error *err)
{
    (void)err;
    *LM_PUSH(request->arena, request->cameras) = input;
}

static void set_look(lm_request *request, lm_input input, lm_error *err)
{
    (void)err;
    *LM_PUSH(request->arena, request->looks) = input;
}

static void set_looks_file(lm_request *request, lm_input input, lm_error *err)
{
    if (!input.text) {
        const char *written = lm_cursor_string(input.at, err);
        input.text = input.at.document ? lm_path_beside(request->arena, input.at.document->path, written) : written;
    }
    request->looks_file = input;
}

static void set_viewport(lm_request *request, lm_input input, lm_error *err)
{
    (void)err;
    *LM_PUSH(request->arena, request->viewports) = input;
}

static void set_animation(lm_request *request, lm_input input, lm_error *err)
{
    request->animation = (lm_input){input.flag, lm_input_text(request->arena, input, err), input.at};
}

/* Drops the rounding error of the sum, so that three steps of 0.1 from −0.3 are the 0 that one would type. */
static double step_time(double from, double step, size_t steps)
{
    const double largest = fabs(from) + step * (double)steps;
    const int decimals = largest > 0 ? 13 - (int)floor(log10(largest)) : 0;
    if (steps == 0 || decimals < 0 || decimals > 40)
        return from + step * (double)steps;
    char text[64];
    snprintf(text, sizeof text, "%.*f", decimals, from + step * (double)steps);
    return strtod(text, NULL);
}

static bool add_time_range(lm_request *request, lm_input input, const char *dots, lm_error *err)
{
    static const char hint[] = "write FROM..TO:STEP in seconds, such as 0..2:0.5";
    lm_arena *arena = request->arena;
    const lm_strings rest = lm_text_split(arena, dots + 2, ':');
    double from = 0, to = 0, step = 0;
    if (rest.count != 2 || dots[2] == '.' ||
        !lm_text_to_number(lm_copy_span(arena, input.text, (size_t)(dots - input.text)), &from) ||
        !lm_text_to_number(rest.items[0], &to) || !lm_text_to_number(rest.items[1], &step))
        return lm_input_fail(err, input, hint, "\"%.200s\" is not a range with a step", input.text);
    if (step <= 0)
        return lm_input_fail(err, input, hint, "the step must be above 0, not %g", step);
    if (to < from)
        return lm_input_fail(err, input, hint, "the range runs backwards, from %g to %g", from, to);
    /* The last step may be short. The margin keeps a rounding error from adding one. */
    const double steps = fmax(ceil((to - from) / step - 1e-6), to > from ? 1 : 0);
    if (steps + 1 + (double)request->times.count > LM_MAX_SHOTS)
        return lm_input_fail(err, input, "take a longer step", "%.10g times are more than the limit of %d shots",
                             steps + 1 + (double)request->times.count, LM_MAX_SHOTS);
    for (size_t i = 0; (double)i < steps; i++)
        *LM_PUSH(arena, request->times) = step_time(from, step, i);
    *LM_PUSH(arena, request->times) = to;
    return true;
}

static void set_time(lm_request *request, lm_input input, lm_error *err)
{
    const lm_inputs parts = lm_input_split(request->arena, input, err);
    for (size_t i = 0; i < parts.count && !lm_failed(err); i++) {
        const lm_input part = parts.items[i];
        const char *dots = strstr(part.text, "..");
        if (dots)
            add_time_range(request, part, dots, err);
        else if (!lm_text_to_number(part.text, LM_PUSH(request->arena, request->times)))
            lm_input_fail(err, part, "give seconds, such as 1.5, or a range, such as 0..2:0.5",
                          "\"%.200s\" is not a time", part.text);
    }
}

static void set_assignment(lm_request *request, lm_input input, lm_error *err)
{
    lm_arena *arena = request->arena;
    if (!input.text) {
        if (lm_cursor_is_object(input.at, err))
            LM_EACH (member, input.at)
                *LM_PUSH(arena, request->assignments) = (lm_assignment){member.node->string, {.at = member}};
        return;
    }
    const char *equals = strchr(input.text, '=');
    const char *name = lm_text_split(arena, input.text, '=').items[0];
    if (!equals || !name[0] || !equals[1]) {
        lm_input_fail(err, input, "write it like wake=1 or camera.position=0,1,5", "\"%.200s\" is not NAME=VALUE",
                      input.text);
        return;
    }
    const char *place = lm_format(arena, "%s %s", input.flag, name);
    *LM_PUSH(arena, request->assignments) = (lm_assignment){name, {.flag = place, .text = equals + 1}};
}

static void set_size(lm_request *request, lm_input input, lm_error *err)
{
    lm_arena *arena = request->arena;
    const char *text = lm_input_text(arena, input, err);
    static const char *const separators[] = {"x", "X", "×", ","};
    for (size_t i = 0; i < LM_COUNT(separators); i++) {
        const char *separator = strstr(text, separators[i]);
        if (!separator)
            continue;
        input.text = lm_copy_span(arena, text, (size_t)(separator - text));
        request->width = lm_input_whole(arena, input, 1, LM_MAX_PICTURE_SIDE, err);
        input.text = separator + strlen(separators[i]);
        request->height = lm_input_whole(arena, input, 1, LM_MAX_PICTURE_SIDE, err);
        request->sized_by = input;
        return;
    }
    lm_input_fail(err, input, "write it like 1280x720", "\"%.200s\" is not a width and a height", text);
}

static void set_pixel_ratio(lm_request *request, lm_input input, lm_error *err)
{
    request->pixel_ratio = lm_input_number_in(request->arena, input, least_pixel_ratio, most_pixel_ratio, err);
    request->measures.pixel_ratio = request->pixel_ratio;
    request->sized_by = input;
}

static void set_tone_mapping(lm_request *request, lm_input input, lm_error *err)
{
    request->renderer.tone_mapping = true;
    request->renderer.values.tone_mapping =
        (lm_tone_mapping)lm_input_choice(request->arena, input, &lm_tone_mappings, err);
}

static void set_exposure(lm_request *request, lm_input input, lm_error *err)
{
    request->renderer.exposure = true;
    request->renderer.values.exposure = lm_input_number_in(request->arena, input, 0, most_exposure, err);
}

static void set_samples(lm_request *request, lm_input input, lm_error *err)
{
    const char *text = lm_input_text(request->arena, input, err);
    double samples = 0;
    if (!lm_text_to_number(text, &samples) || (samples != 1 && samples != 4)) {
        lm_input_fail(err, input, "give 4 for smooth edges, or 1 for speed", "\"%.200s\" is neither 1 nor 4", text);
        return;
    }
    request->renderer.samples = true;
    request->renderer.values.samples = (int)samples;
}

static void set_shadows(lm_request *request, lm_input input, lm_error *err)
{
    request->renderer.shadows = true;
    request->renderer.values.shadows = lm_input_bool(input, err);
}

static void set_pipeline(lm_request *request, lm_input input, lm_error *err)
{
    request->renderer.pipeline = true;
    request->renderer.values.pipeline = (lm_pipeline)lm_input_choice(request->arena, input, &lm_pipelines, err);
}

static void set_overlays(lm_request *request, lm_input input, lm_error *err)
{
    request->no_overlays = !lm_input_bool(input, err);
}

static void set_ring(lm_request *request, lm_input input, lm_error *err)
{
    const lm_inputs parts = lm_input_split(request->arena, input, err);
    if (request->rings.count + parts.count > LM_MAX_RINGS)
        lm_input_fail(err, input, "ask for fewer", "more than the limit of %d rings", LM_MAX_RINGS);
    for (size_t i = 0; i < parts.count && !lm_failed(err); i++)
        *LM_PUSH(request->arena, request->rings) =
            (size_t)lm_input_whole(request->arena, parts.items[i], 0, LM_MAX_PICTURE_SIDE, err);
    request->measures.rings = request->rings.items;
    request->measures.ring_count = request->rings.count;
}

static lm_point read_point(lm_request *request, lm_input input, lm_error *err)
{
    double xy[2] = {0};
    lm_input_numbers(request->arena, input, xy, 2, "640,360: X and Y from the top left", err);
    return (lm_point){xy[0], xy[1]};
}

static void set_at(lm_request *request, lm_input input, lm_error *err)
{
    request->measures.has_at = true;
    request->measures.at = read_point(request, input, err);
}

static void set_pixel(lm_request *request, lm_input input, lm_error *err)
{
    const bool several = !input.text && cJSON_IsArray(input.at.node) && !cJSON_IsNumber(input.at.node->child);
    if (several) {
        LM_EACH (item, input.at)
            *LM_PUSH(request->arena, request->pixels) = read_point(request, (lm_input){.at = item}, err);
    } else {
        *LM_PUSH(request->arena, request->pixels) = read_point(request, input, err);
    }
    request->measures.pixels = request->pixels.items;
    request->measures.pixel_count = request->pixels.count;
}

static void set_region(lm_request *request, lm_input input, lm_error *err)
{
    static const char example[] = "0,0,320,180: X and Y from the top left, then the width and the height";
    double rect[4] = {0};
    if (lm_input_numbers(request->arena, input, rect, 4, example, err) && (rect[2] <= 0 || rect[3] <= 0))
        lm_input_fail(err, input, "its width and height must be above 0", "a region of %g by %g is empty", rect[2],
                      rect[3]);
    request->measures.has_region = true;
    request->measures.region = (lm_rect){rect[0], rect[1], rect[2], rect[3]};
}

static void set_warm_threshold(lm_request *request, lm_input input, lm_error *err)
{
    /* R − B is whole, so a fraction means the next whole number. */
    request->measures.warm_threshold = (int)ceil(lm_input_number_in(request->arena, input, 0, 255, err));
}

static void set_raw(lm_request *request, lm_input input, lm_error *err)
{
    request->raw = lm_input_bool(input, err);
}

enum { FOR_BOTH = LM_FOR_SCENE | LM_FOR_PICTURE };

static const struct {
    const char *name;
    unsigned subjects;
    void (*set)(lm_request *request, lm_input input, lm_error *err);
} keys[] = {
    {"phase", LM_FOR_SCENE, set_phase},
    {"camera", LM_FOR_SCENE, set_camera},
    {"look", LM_FOR_SCENE, set_look},
    {"looks", LM_FOR_SCENE, set_looks_file},
    {"viewport", LM_FOR_SCENE, set_viewport},
    {"time", LM_FOR_SCENE, set_time},
    {"animation", LM_FOR_SCENE, set_animation},
    {"set", LM_FOR_SCENE, set_assignment},
    {"size", LM_FOR_SCENE, set_size},
    {"pixelRatio", FOR_BOTH, set_pixel_ratio},
    {"toneMapping", LM_FOR_SCENE, set_tone_mapping},
    {"exposure", LM_FOR_SCENE, set_exposure},
    {"samples", LM_FOR_SCENE, set_samples},
    {"shadows", LM_FOR_SCENE, set_shadows},
    {"pipeline", LM_FOR_SCENE, set_pipeline},
    {"overlays", LM_FOR_SCENE, set_overlays},
    {"ring", FOR_BOTH, set_ring},
    {"at", FOR_BOTH, set_at},
    {"region", FOR_BOTH, set_region},
    {"warmThreshold", FOR_BOTH, set_warm_threshold},
    {"pixel", FOR_BOTH, set_pixel},
    {"raw", LM_FOR_PICTURE, set_raw},
};

bool lm_request_set(lm_request *request, const char *key, lm_input input, lm_error *err)
{
    const lm_names names = LM_NAMES(keys, LM_COUNT(keys));
    const size_t index = lm_names_find(names, key);
    if (index == LM_NONE) {
        lm_fail_unknown(err, NULL, "key", key, names);
        return lm_input_locate(err, input);
    }
    keys[index].set(request, input, err);
    return !lm_failed(err);
}

bool lm_request_read(lm_request *request, lm_fields *fields, lm_request_subject subject)
{
    for (size_t i = 0; i < LM_COUNT(keys); i++) {
        if (!(keys[i].subjects & subject))
            continue;
        const lm_cursor at = lm_fields_get(fields, keys[i].name);
        if (lm_cursor_given(at))
            keys[i].set(request, (lm_input){.at = at}, fields->err);
    }
    return !lm_failed(fields->err);
}
