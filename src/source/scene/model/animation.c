#include "source/scene/model/animation.h"

#include <math.h>

#include "core/base/text.h"

/* The last key at or before `time`, or the first. */
static size_t key_before(const lm_track *track, double time)
{
    size_t low = 0, high = track->key_count;
    while (high - low > 1) {
        const size_t middle = low + (high - low) / 2;
        if (track->times[middle] <= time)
            low = middle;
        else
            high = middle;
    }
    return low;
}

static const float *value_at(const lm_track *track, size_t key)
{
    return track->values + track->size * (track->interpolation == LM_INTERPOLATE_CUBIC ? 3 * key + 1 : key);
}

static void normalize_rotation(double *q)
{
    const double length = sqrt(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
    for (size_t i = 0; i < 4; i++)
        q[i] = length > 0 ? q[i] / length : i == 3;
}

/* By the shorter way round. Close rotations are mixed in a straight line, where three.js does so. */
static void slerp(const float *a, const float *b, double t, double *q)
{
    double cosine = 0;
    for (size_t i = 0; i < 4; i++)
        cosine += (double)a[i] * b[i];
    const bool close = fabs(cosine) >= 0.9995;
    const double angle = close ? 0 : acos(fabs(cosine));
    const double of_a = close ? 1 - t : sin((1 - t) * angle) / sin(angle);
    const double of_b = (cosine < 0 ? -1 : 1) * (close ? t : sin(t * angle) / sin(angle));
    for (size_t i = 0; i < 4; i++)
        q[i] = of_a * a[i] + of_b * b[i];
    if (close)
        normalize_rotation(q);
}

/* The tangents, which lie beside the values, are in units a second. */
static void hermite(const float *a, const float *b, size_t size, double t, double span, double *value)
{
    const float *leaving = a + size, *arriving = b - size;
    const double of_b = t * t * (3 - 2 * t);
    for (size_t i = 0; i < size; i++)
        value[i] = (1 - of_b) * a[i] + of_b * b[i] + span * t * (1 - t) * ((1 - t) * leaving[i] - t * arriving[i]);
}

void lm_track_sample(const lm_track *track, double time, double *value)
{
    const size_t key = key_before(track, time);
    const float *a = value_at(track, key);
    if (track->interpolation == LM_INTERPOLATE_STEP || key + 1 == track->key_count || time < track->times[key]) {
        for (size_t i = 0; i < track->size; i++)
            value[i] = a[i];
        return;
    }
    const float *b = value_at(track, key + 1);
    const double span = (double)track->times[key + 1] - track->times[key];
    const double t = (time - track->times[key]) / span;
    if (track->interpolation == LM_INTERPOLATE_CUBIC) {
        hermite(a, b, track->size, t, span, value);
        if (track->path == LM_TRACK_ROTATION)
            normalize_rotation(value);
    } else if (track->path == LM_TRACK_ROTATION) {
        slerp(a, b, t, value);
    } else {
        for (size_t i = 0; i < track->size; i++)
            value[i] = (1 - t) * a[i] + t * b[i];
    }
}

double lm_animation_local_time(const lm_animation *animation, double time)
{
    return animation->duration > 0 ? time - animation->duration * floor(time / animation->duration) : 0;
}

const lm_animation *lm_animation_find(const lm_animation *animations, size_t count, const char *typed)
{
    const size_t named = lm_names_find(LM_NAMES(animations, count), typed);
    if (named != LM_NONE)
        return &animations[named];
    double index;
    if (lm_text_to_number(typed, &index))
        for (size_t i = 0; i < count; i++)
            if ((double)animations[i].index == index)
                return &animations[i];
    return NULL;
}

bool lm_fail_unknown_animation(lm_error *err, const lm_animation *animations, size_t count, const char *typed)
{
    if (count == 0)
        return lm_fail(err, NULL, "leave it out, or export the model as glTF with its animations",
                       "unknown animation \"%s\": there are no glTF animations here", typed);
    return lm_fail_unknown(err, NULL, "animation", typed, LM_NAMES(animations, count));
}
