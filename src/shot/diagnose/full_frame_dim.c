/* full-frame-dim: an overlay takes light from the whole picture, its middle included. */
#include "shot/diagnose/inquiry.h"

enum { COLUMNS = 40, ROWS = 25 };
static const double least_alpha = 0.05, least_coverage = 0.85;
/* Of the mean luma: as a share, and in levels. */
static const double least_loss = 0.08, least_levels = 1;

void lm_diagnose_frame_dim(lm_take *take, size_t overlay)
{
    const lm_painted *painted = &take->overlays.items[overlay];
    const lm_image image = take->image;
    if ((double)lm_extent_area(lm_stack_extent(&painted->stack)) <
        least_coverage * (double)(image.width * image.height))
        return;
    const double count = ROWS * COLUMNS;
    double covered = 0, alpha = 0, middle_alpha = 0, before = 0, after = 0;
    for (long row = 0; row < ROWS; row++)
        for (long column = 0; column < COLUMNS; column++) {
            const long x = (2 * column + 1) * (long)image.width / COLUMNS / 2,
                       y = (2 * row + 1) * (long)image.height / ROWS / 2;
            const double here = lm_stack_alpha(&painted->stack, x, y);
            covered += (here >= least_alpha) / count;
            alpha += here / count;
            /* The middle fifth each way. */
            middle_alpha += 5 * row / ROWS == 2 && 5 * column / COLUMNS == 2 ? 25 * here / count : 0;
            uint8_t rgb[3];
            lm_painting_pixel_behind(&take->overlays, overlay, x, y, rgb);
            before += lm_pixel_luma(rgb) / count;
            lm_stack_cover_pixel(&painted->stack, x, y, rgb);
            after += lm_pixel_luma(rgb) / count;
        }
    /* A vignette spares the middle. */
    if (covered < least_coverage || middle_alpha < alpha / 2 ||
        before - after < fmax(least_loss * before, least_levels))
        return;
    lm_warn(
        &take->warnings, "full-frame-dim", painted->source->name,
        "the overlay \"%s\" covers %.0f%% of the picture at an alpha of %.2f, and takes %.0f%% of its light: the mean "
        "luma falls from %.0f to %.0f. If it is there to make text legible, put a soft plate behind the text alone",
        painted->source->name, 100 * covered, alpha, 100 * (1 - after / before), before, after);
}
