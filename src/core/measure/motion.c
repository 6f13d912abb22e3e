#include "core/measure/motion.h"

#include <limits.h>

enum { FURTHEST = 32, SAMPLES = 256, CLEAR_STEP = 8, FEWEST_CHANGED = 16 };

typedef struct {
    long x, y;
} place;

/* How badly the motion explains the second picture's pixel. What came in from outside needs no explaining. */
static int error_at(const lm_pair *pair, lm_box box, lm_motion motion, place to)
{
    const long x = motion.flip_x ? (long)(2 * box.x + box.width) - 1 - to.x : to.x - motion.right;
    const long y = motion.flip_y ? (long)(2 * box.y + box.height) - 1 - to.y : to.y - motion.down;
    const long width = (long)pair->width, height = (long)pair->height;
    if (x < 0 || y < 0 || x >= width || y >= height || to.x < 0 || to.y < 0 || to.x >= width || to.y >= height)
        return -1;
    const int step = lm_pixel_step(lm_image_at(pair->before, (size_t)x, (size_t)y),
                                   lm_image_at(pair->after, (size_t)to.x, (size_t)to.y));
    return step > LM_ROUNDING_STEP ? step : 0;
}

/* Whether the motion takes away four fifths of the change, over the pixels that it can speak for: at least half. */
static bool explains(const lm_pair *pair, lm_box box, lm_motion motion)
{
    double left = 0, explainable = 0, all = 0;
    for (size_t y = box.y; y < box.y + box.height; y++)
        for (size_t x = box.x; x < box.x + box.width; x++) {
            const place at = {(long)x, (long)y};
            const int error = error_at(pair, box, motion, at), change = error_at(pair, box, (lm_motion){0}, at);
            all += change;
            left += lm_most(error, 0);
            explainable += error < 0 ? 0 : change;
        }
    return 2 * explainable >= all && 5 * left < explainable;
}

/* Clearly changed pixels, evenly spread among all such. Returns how many. */
static size_t pick_samples(const lm_pair *pair, lm_box box, place samples[SAMPLES])
{
    size_t changed = 0, seen = 0, count = 0;
    for (size_t y = box.y; y < box.y + box.height; y++)
        for (size_t x = box.x; x < box.x + box.width; x++)
            changed += pair->steps[y * pair->width + x] > CLEAR_STEP;
    const size_t stride = changed / SAMPLES + 1;
    for (size_t y = box.y; y < box.y + box.height; y++)
        for (size_t x = box.x; x < box.x + box.width; x++)
            if (pair->steps[y * pair->width + x] > CLEAR_STEP && seen++ % stride == 0)
                samples[count++] = (place){(long)x, (long)y};
    return count;
}

/* Each sample is asked where its new value came from, and where its old one went. */
static long score_shift(const lm_pair *pair, lm_box box, lm_motion shift, const place *samples, size_t count)
{
    long score = 0;
    for (const place *at = samples; at < samples + count; at++) {
        const int unmoved = pair->steps[(size_t)at->y * pair->width + (size_t)at->x];
        const int from = error_at(pair, box, shift, *at);
        const int to = error_at(pair, box, shift, (place){at->x + shift.right, at->y + shift.down});
        score += (from < 0 ? unmoved : from) + (to < 0 ? unmoved : to);
    }
    /* Of shifts that do equally well, the shortest. */
    return score * 4 * FURTHEST + labs(shift.right) + labs(shift.down);
}

lm_motion lm_find_shift(const lm_pair *pair, lm_box box)
{
    place samples[SAMPLES];
    const size_t count = pick_samples(pair, box, samples);
    if (count < FEWEST_CHANGED)
        return (lm_motion){0};
    lm_motion best = {0};
    long best_score = LONG_MAX;
    for (long down = -FURTHEST; down <= FURTHEST; down++)
        for (long right = -FURTHEST; right <= FURTHEST; right++) {
            const lm_motion shift = {.right = right, .down = down};
            const long score = score_shift(pair, box, shift, samples, count);
            if (score < best_score) {
                best_score = score;
                best = shift;
            }
        }
    return explains(pair, box, best) ? best : (lm_motion){0};
}

lm_motion lm_find_motion(const lm_pair *pair)
{
    static const lm_motion flips[] = {{.flip_y = true}, {.flip_x = true}, {.flip_x = true, .flip_y = true}};
    const lm_box whole = lm_box_whole(pair->before);
    if (pick_samples(pair, whole, (place[SAMPLES]){{0}}) < FEWEST_CHANGED)
        return (lm_motion){0};
    for (size_t i = 0; i < LM_COUNT(flips); i++)
        if (explains(pair, whole, flips[i]))
            return flips[i];
    return lm_find_shift(pair, whole);
}
