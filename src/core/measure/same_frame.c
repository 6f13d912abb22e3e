#include "core/measure/same_frame.h"

#include "core/measure/pair.h"

/* Whether some window has changed nearly all over, as a surface does that is shaded in another way. */
static bool has_changed_surface(lm_arena *scratch, const lm_pair *pair)
{
    enum { MOST_OF_A_WINDOW = 2 * LM_WINDOW * LM_WINDOW / 3 };
    const size_t count = pair->width * pair->height;
    int16_t *near = LM_NEW(scratch, int16_t, count);
    for (size_t i = 0; i < count; i++)
        near[i] = pair->excess[i] > 0;
    lm_pair_sum_windows(pair, near);
    for (size_t i = 0; i < count; i++)
        if (near[i] >= MOST_OF_A_WINDOW)
            return true;
    return false;
}

lm_frame_likeness lm_measure_likeness(lm_image first, lm_image second)
{
    lm_frame_likeness likeness = {
        .first_luma = lm_measure_area(first, lm_box_whole(first), LM_DEFAULT_WARM_THRESHOLD).mean_luma,
        .second_luma = lm_measure_area(second, lm_box_whole(second), LM_DEFAULT_WARM_THRESHOLD).mean_luma};
    if (first.width != second.width || first.height != second.height)
        return likeness;
    lm_arena scratch = {0};
    first.has_alpha = second.has_alpha = false;
    const lm_pair pair = lm_pair_new(&scratch, first, second, lm_box_whole(first));
    const size_t count = pair.width * pair.height;
    size_t close = 0;
    for (size_t i = 0; i < count; i++)
        close += pair.steps[i] <= LM_ROUNDING_STEP;
    likeness.within_2_levels = 100 * (double)close / (double)count;
    /* Mesa and SwiftShader leave up to 1.5% of a picture outside each other's range, and 0.01% far outside it. */
    const size_t far_outside = lm_pair_count_excess(&pair, LM_STRONG_STEP);
    likeness.same = fabs(likeness.first_luma - likeness.second_luma) <= 1 &&
                    lm_pair_count_excess(&pair, 0) <= count / 50 &&
                    (far_outside <= count / 2000 || far_outside <= lm_pair_stray_limit(&pair)) &&
                    !has_changed_surface(&scratch, &pair);
    lm_arena_release(&scratch);
    return likeness;
}

enum { SQUARE = 8 };

typedef struct {
    double mean, deviation;
} spread;

static spread spread_in_square(lm_image image, size_t left, size_t top, size_t channel)
{
    int sum = 0, squares = 0;
    for (size_t y = top; y < top + SQUARE; y++)
        for (size_t x = left; x < left + SQUARE; x++) {
            const int value = lm_image_at(image, x, y)[channel];
            sum += value;
            squares += value * value;
        }
    const double mean = (double)sum / (SQUARE * SQUARE);
    return (spread){mean, sqrt(fmax(0, (double)squares / (SQUARE * SQUARE) - mean * mean))};
}

/* Filtering moves a mean by a part of the contrast that both pictures have there, and softens detail without taking it
 * all away. */
static bool square_differs(lm_image first, lm_image second, size_t left, size_t top)
{
    for (size_t channel = 0; channel < 3; channel++) {
        const spread a = spread_in_square(first, left, top, channel), b = spread_in_square(second, left, top, channel);
        const double contrast = fmin(a.deviation, b.deviation);
        if (fabs(a.mean - b.mean) > 2 * LM_ROUNDING_STEP + contrast / 2 ||
            fabs(a.deviation - b.deviation) > 16 + 2 * contrast)
            return true;
    }
    return false;
}

bool lm_is_same_on_another_driver(lm_image first, lm_image second, const lm_frame_likeness *likeness)
{
    if (likeness->same)
        return true;
    if (first.width != second.width || first.height != second.height ||
        fabs(likeness->first_luma - likeness->second_luma) > LM_ROUNDING_STEP)
        return false;
    size_t count = 0, differing = 0;
    for (size_t top = 0; top + SQUARE <= first.height; top += SQUARE / 2)
        for (size_t left = 0; left + SQUARE <= first.width; left += SQUARE / 2, count++)
            differing += square_differs(first, second, left, top);
    return count > 0 && differing <= count / 1000;
}
