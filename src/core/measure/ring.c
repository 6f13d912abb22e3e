#include <math.h>

#include "core/measure/measure.h"

enum { SAMPLES = 64, QUARTER = SAMPLES / 4 };

/* Built from the first quarter, so that the quarter turns are exact. cos(π/2) is not 0 in doubles, and that would
 * move a sample when the centre lies between two pixels. */
static lm_point direction(int sample)
{
    const double angle = 2 * M_PI * (sample % QUARTER) / SAMPLES;
    lm_point turned = {cos(angle), sin(angle)};
    for (int quarter = 0; quarter < sample / QUARTER; quarter++)
        turned = (lm_point){-turned.y, turned.x};
    return turned;
}

lm_swatch lm_measure_ring(lm_image image, lm_point center, double radius)
{
    int r = 0, g = 0, b = 0;
    uint32_t luma = 0;
    size_t count = 0;
    for (int sample = 0; sample < SAMPLES; sample++) {
        const lm_point toward = direction(sample);
        const double x = floor(center.x + radius * toward.x + 0.5), y = floor(center.y + radius * toward.y + 0.5);
        const bool on_picture = x >= 0 && y >= 0 && x < (double)image.width && y < (double)image.height;
        if (!on_picture)
            continue;
        const uint8_t *pixel = lm_image_at(image, (size_t)x, (size_t)y);
        r += pixel[0];
        g += pixel[1];
        b += pixel[2];
        luma += lm_pixel_weighted_luma(pixel);
        count++;
    }
    const double all = count > 0 ? (double)count : NAN;
    return (lm_swatch){count, r / all, g / all, b / all, (r - b) / all, luma / (LM_WEIGHT_SUM * all)};
}
