#include "analysis/explain/color_path.h"

#include <string.h>

#include "core/base/vector.h"
#include "core/measure/difference.h"

/* A suggestion passes the target by this many levels where it can, so that rounding to 8 bits cannot undo it. */
static const double spare_levels = 1;
static const double rounding = 1e-9;

static lm_rgb clip(lm_rgb c)
{
    return (lm_rgb){lm_clamp(c.r, 0, 1), lm_clamp(c.g, 0, 1), lm_clamp(c.b, 0, 1)};
}

static lm_rgb land_built_in(const lm_color_path *landing, lm_rgb color)
{
    return clip(lm_rgb_encode(lm_tone_map(landing->tone_mapping, landing->exposure, lm_rgb_decode(color))));
}

/* Multiply and subtractive are as three.js draws them with premultipliedAlpha, which they need. */
static double blend_channel(lm_blending blending, double source, double behind, double opacity)
{
    switch (blending) {
    case LM_BLEND_ADDITIVE:
        return behind + source * opacity;
    case LM_BLEND_SUBTRACTIVE:
        return behind * (1 - source * opacity);
    case LM_BLEND_MULTIPLY:
        return behind * (1 - opacity + source * opacity);
    case LM_BLEND_NONE:
        return source;
    default:
        return behind + (source - behind) * opacity;
    }
}

/* Not clipped, and so a straight line in the opacity. */
static lm_rgb blend(const lm_color_path *landing, lm_rgb source, double opacity)
{
    return (lm_rgb){blend_channel(landing->blending, source.r, landing->over.r, opacity),
                    blend_channel(landing->blending, source.g, landing->over.g, opacity),
                    blend_channel(landing->blending, source.b, landing->over.b, opacity)};
}

static lm_swatch swatch_of(lm_rgb encoded)
{
    const lm_rgb c = lm_rgb_scale(encoded, 255);
    return (lm_swatch){1, c.r, c.g, c.b, c.r - c.b, lm_rgb_luma(c)};
}

static double target_measure(const lm_color_path *landing, lm_rgb encoded)
{
    const lm_swatch swatch = swatch_of(encoded);
    double value = 0;
    memcpy(&value, (const char *)&swatch + landing->target->offset, sizeof value);
    return value;
}

/* The target's measure against the opacity. It is straight between corners, where a channel starts to clip. */
enum { MOST_CORNERS = 5 };
typedef struct {
    double opacities[MOST_CORNERS], values[MOST_CORNERS];
    size_t count;
} course;

static void add_corner(course *way, double opacity)
{
    size_t at = way->count++;
    for (; at > 0 && way->opacities[at - 1] > opacity; at--)
        way->opacities[at] = way->opacities[at - 1];
    way->opacities[at] = opacity;
}

static course course_of(const lm_color_path *landing, lm_rgb source)
{
    const lm_rgb start = landing->over, end = blend(landing, source, 1);
    const double channels[3][2] = {{start.r, end.r}, {start.g, end.g}, {start.b, end.b}};
    course way = {.opacities = {0, 1}, .count = 2};
    for (size_t i = 0; i < LM_COUNT(channels); i++)
        if (channels[i][1] > 1)
            add_corner(&way, (1 - channels[i][0]) / (channels[i][1] - channels[i][0]));
    for (size_t i = 0; i < way.count; i++)
        way.values[i] = target_measure(landing, clip(blend(landing, source, way.opacities[i])));
    return way;
}

/* The least opacity that gives the value, or NaN. */
static double opacity_for(const course *way, double value)
{
    for (size_t i = 0; i + 1 < way->count; i++) {
        const double from = way->values[i], to = way->values[i + 1];
        if (fabs(value - from) <= rounding)
            return way->opacities[i];
        if (value >= fmin(from, to) - rounding && value <= fmax(from, to) + rounding)
            return way->opacities[i] +
                   (way->opacities[i + 1] - way->opacities[i]) * lm_clamp((value - from) / (to - from), 0, 1);
    }
    return NAN;
}

static double opacity_without_clipping(const lm_color_path *landing, lm_rgb source)
{
    const double start = target_measure(landing, landing->over), needed = landing->target_value - start;
    const double slope = target_measure(landing, blend(landing, source, 1)) - start;
    if (fabs(needed) <= rounding)
        return 0;
    return fabs(slope) > rounding && needed / slope > 0 ? needed / slope : NAN;
}

/* The search for the nearest 8-bit colour that reaches `value`. */
typedef struct {
    const lm_color_path *landing;
    double value;
    lm_lab wanted;
    uint8_t best[3];
    double distance; /* infinite until one is found */
} search;

static lm_rgb from_bytes(const uint8_t *rgb)
{
    return (lm_rgb){rgb[0] / 255.0, rgb[1] / 255.0, rgb[2] / 255.0};
}

static double opacity_of_bytes(const lm_color_path *landing, const uint8_t *rgb, double value)
{
    const course way = course_of(landing, land_built_in(landing, from_bytes(rgb)));
    return opacity_for(&way, value);
}

static void try_color(search *state, int r, int g, int b)
{
    const uint8_t rgb[] = {(uint8_t)r, (uint8_t)g, (uint8_t)b};
    if (rgb[0] != r || rgb[1] != g || rgb[2] != b || isnan(opacity_of_bytes(state->landing, rgb, state->value)))
        return;
    const double distance = lm_delta_e(state->wanted, lm_lab_from_pixel(rgb));
    if (distance < state->distance) {
        state->distance = distance;
        memcpy(state->best, rgb, sizeof rgb);
    }
}

static void try_cube(search *state, const int corner[3], int side, int step)
{
    for (int r = 0; r <= side; r += step)
        for (int g = 0; g <= side; g += step)
            for (int b = 0; b <= side; b += step)
                try_color(state, corner[0] + r, corner[1] + g, corner[2] + b);
}

/* A grid over every colour, then each one round the best until none is nearer. */
static search find_nearest(const lm_color_path *landing, double value)
{
    enum { STEP = 5, REACH = 2 * STEP };
    const lm_rgb typed = lm_rgb_scale(landing->color, 255);
    const uint8_t bytes[] = {(uint8_t)lround(typed.r), (uint8_t)lround(typed.g), (uint8_t)lround(typed.b)};
    search state = {.landing = landing, .value = value, .wanted = lm_lab_from_pixel(bytes), .distance = INFINITY};
    try_cube(&state, (int[3]){0}, 255, STEP);
    for (double before = INFINITY; state.distance < before;) {
        before = state.distance;
        try_cube(&state, (int[]){state.best[0] - REACH, state.best[1] - REACH, state.best[2] - REACH}, 2 * REACH, 1);
    }
    return state;
}

static void add_swatch(lm_result *result, const char *key, lm_rgb encoded)
{
    lm_arena *arena = result->arena;
    const lm_swatch swatch = swatch_of(encoded);
    cJSON *json = lm_json_add(arena, result->extras, key, lm_json_object(arena));
    lm_json_add(arena, json, "rgb", lm_json_numbers(arena, (double[]){swatch.r, swatch.g, swatch.b}, 3));
    lm_json_add_number(arena, json, "rMinusB", swatch.r_minus_b);
    lm_json_add_number(arena, json, "luma", swatch.luma);
    lm_json_add_number(arena, json, "warmthPerLuma", swatch.luma > 0 ? swatch.r_minus_b / swatch.luma : NAN);
}

static void add_suggestion(lm_result *result, const lm_color_path *landing)
{
    lm_arena *arena = result->arena;
    const double value = landing->target_value, direction = value - target_measure(landing, landing->over);
    search found = find_nearest(landing, value + copysign(spare_levels, direction));
    if (isinf(found.distance))
        found = find_nearest(landing, value);
    const uint8_t *rgb = found.best;
    const bool any = isfinite(found.distance);
    lm_json_add_string(arena, result->extras, "suggestion",
                       any ? lm_format(arena, "#%02x%02x%02x", rgb[0], rgb[1], rgb[2]) : NULL);
    if (!any)
        return;
    const double opacity = opacity_of_bytes(landing, rgb, value);
    lm_json_add_number(arena, result->extras, "suggestionOpacity", opacity);
    lm_json_add_number(arena, result->extras, "suggestionDeltaE", found.distance);
    add_swatch(result, "suggestionResult", clip(blend(landing, land_built_in(landing, from_bytes(rgb)), opacity)));
}

static void add_closest(lm_result *result, const course *way, double value)
{
    size_t best = 0;
    for (size_t i = 1; i < way->count; i++)
        if (fabs(way->values[i] - value) < fabs(way->values[best] - value) - rounding)
            best = i;
    cJSON *json = lm_json_add(result->arena, result->extras, "closest", lm_json_object(result->arena));
    lm_json_add_number(result->arena, json, "opacity", way->opacities[best]);
    lm_json_add_number(result->arena, json, "value", way->values[best]);
}

/* Whether the background has more than the target asks for, and the colour does not take it back. More is further from
 * neutral for rMinusB, darker for the blendings that can only darken, and otherwise brighter. */
static bool starts_past_target(const lm_color_path *landing, lm_rgb source)
{
    const double target = landing->target_value, excess = target_measure(landing, landing->over) - target;
    if (!isnan(opacity_without_clipping(landing, source)))
        return false;
    if (landing->target->offset == offsetof(lm_swatch, r_minus_b))
        return target == 0 ? excess > 0 : excess * target > 0;
    const bool darkens = landing->blending == LM_BLEND_MULTIPLY || landing->blending == LM_BLEND_SUBTRACTIVE;
    return darkens ? excess < 0 : excess > 0;
}

static bool add_target(lm_result *result, const lm_color_path *landing, lm_rgb source)
{
    lm_arena *arena = result->arena;
    cJSON *json = result->extras, *target = lm_json_add(arena, json, "target", lm_json_object(arena));
    const course way = course_of(landing, source);
    const double exact = opacity_for(&way, landing->target_value);
    const bool past = isnan(exact) && starts_past_target(landing, source);
    const double opacity = past ? 0 : exact;
    lm_json_add_string(arena, target, "measure", landing->target->name);
    lm_json_add_number(arena, target, "value", landing->target_value);
    lm_json_add(arena, json, "reachable", lm_json_bool(arena, !isnan(opacity)));
    lm_json_add(arena, json, "alreadyPast", lm_json_bool(arena, past));
    lm_json_add_number(arena, json, "requiredOpacity", past ? 0 : opacity_without_clipping(landing, source));
    lm_json_add_number(arena, json, "ceiling", way.values[way.count - 1]);
    lm_json_add_number(arena, json, "reachedAt", opacity);
    if (isnan(opacity)) {
        add_closest(result, &way, landing->target_value);
        add_suggestion(result, landing);
        return false;
    }
    add_swatch(result, "reached", clip(blend(landing, source, opacity)));
    lm_json_add_string(arena, json, "suggestion", NULL);
    return true;
}

bool lm_color_path_record(lm_result *result, const lm_color_path *landing)
{
    lm_arena *arena = result->arena;
    cJSON *json = result->extras;
    const lm_rgb built_in = land_built_in(landing, landing->color), raw = lm_rgb_decode(landing->color);
    lm_json_add_string(arena, json, "toneMapping", lm_choices_name(&lm_tone_mappings, (int)landing->tone_mapping));
    lm_json_add_number(arena, json, "exposure", landing->exposure);
    add_swatch(result, "authored", landing->color);
    add_swatch(result, "builtIn", built_in);
    add_swatch(result, "raw", raw);
    if (!landing->blends)
        return true;
    add_swatch(result, "over", landing->over);
    lm_json_add_number(arena, json, "debt", 255 * (landing->over.b - landing->over.r));
    lm_json_add_string(arena, json, "blending", lm_choices_name(&lm_blendings, (int)landing->blending));
    lm_json_add_number(arena, json, "opacity", landing->opacity);
    add_swatch(result, "result", clip(blend(landing, built_in, landing->opacity)));
    add_swatch(result, "rawResult", clip(blend(landing, raw, landing->opacity)));
    return !landing->target || add_target(result, landing, built_in);
}
