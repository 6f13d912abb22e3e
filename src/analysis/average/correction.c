#include "analysis/average/correction.h"

#include <math.h>

#include "core/measure/measure.h"

static const double most_doubt = 0.01, least_luma_doubt = 0.02;
/* Past this share the small frames show another picture, however steady the difference. */
static const double most_change = 0.25;

lm_anchors lm_anchors_member(const lm_anchors *anchors, const char *key)
{
    lm_anchors members = {.count = anchors->count, .enough = anchors->enough};
    for (size_t i = 0; i < anchors->count; i++) {
        members.small[i] = lm_json_get(anchors->small[i], key);
        members.full[i] = lm_json_get(anchors->full[i], key);
    }
    return members;
}

static double allowed_doubt(const char *key, double mean)
{
    const lm_measure *measure = lm_measure_find(key);
    const double least = lm_text_equal(key, "meanLuma") ? least_luma_doubt
                         : measure                      ? lm_measure_tolerance(measure, mean) / 2
                                                        : 0;
    return fmax(most_doubt * fabs(mean), least);
}

/* The middle of what the anchors say, as a factor or else as an offset. */
static lm_correction fit_one_way(const lm_anchors *values, double mean, bool as_factor)
{
    double low = INFINITY, high = -INFINITY;
    for (size_t i = 0; i < values->count; i++) {
        const double small = values->small[i]->valuedouble, full = values->full[i]->valuedouble;
        if (as_factor && !(small > 0 && full > 0))
            return (lm_correction){.factor = 1, .doubt = INFINITY};
        const double change = as_factor ? full / small : full - small;
        low = fmin(low, change);
        high = fmax(high, change);
    }
    const double middle = (low + high) / 2, reach = (high - low) / 2;
    return as_factor ? (lm_correction){.factor = middle, .doubt = reach * fabs(mean)}
                     : (lm_correction){.factor = 1, .offset = middle, .doubt = reach};
}

lm_correction lm_correction_fit(const lm_anchors *values, const char *key, double mean)
{
    for (size_t i = 0; i < values->count; i++)
        if (!cJSON_IsNumber(values->small[i]) || !cJSON_IsNumber(values->full[i]))
            return (lm_correction){.factor = 1, .doubt = INFINITY};
    const lm_correction added = fit_one_way(values, mean, false), scaled = fit_one_way(values, mean, true);
    lm_correction best = scaled.doubt < added.doubt ? scaled : added;
    const double allowed = fmax(allowed_doubt(key, mean), lm_text_equal(key, "meanLuma") ? values->enough : 0);
    const double change = fabs((best.factor - 1) * mean + best.offset);
    best.holds = best.doubt <= allowed && change <= fmax(allowed, most_change * fabs(mean));
    return best;
}

double lm_correction_apply(lm_correction correction, const char *key, double small)
{
    const lm_measure *measure = lm_measure_find(key);
    const double full = correction.factor * small + correction.offset;
    const double most = measure ? (lm_text_equal(measure->unit, "%") ? 100 : 255) : INFINITY;
    return fmin(fmax(full, lm_text_equal(key, "rMinusB") ? -most : 0), most);
}

static bool correct_value(const lm_anchors *values, cJSON *mean)
{
    if (cJSON_IsNumber(mean)) {
        const lm_correction correction = lm_correction_fit(values, mean->string, mean->valuedouble);
        if (correction.holds)
            mean->valuedouble = lm_correction_apply(correction, mean->string, mean->valuedouble);
        return correction.holds;
    }
    bool holds = !cJSON_IsArray(mean);
    for (size_t i = 0; i < values->count && cJSON_IsNull(mean); i++)
        holds &= cJSON_IsNull(values->full[i]) != 0;
    for (cJSON *member = cJSON_IsObject(mean) ? mean->child : NULL; member; member = member->next) {
        const lm_anchors members = lm_anchors_member(values, member->string);
        holds &= correct_value(&members, member);
    }
    return holds;
}

lm_strings lm_correct_measures(lm_arena *arena, const lm_anchors *anchors, cJSON *measures)
{
    lm_strings rough = {0};
    for (cJSON *member = measures->child; member; member = member->next) {
        const lm_anchors values = lm_anchors_member(anchors, member->string);
        if (!correct_value(&values, member))
            *LM_PUSH(arena, rough) = member->string;
    }
    return rough;
}
