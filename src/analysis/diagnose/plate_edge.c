/* plate-edge: a see-through overlay, meant to shade what is behind it, ends so suddenly that its outline shows. */
#include "analysis/diagnose/diagnosis.h"
#include "analysis/diagnose/full_frame_dim.h"

enum { CUTS_PER_SIDE = 12 };
/* From this alpha up, it is a panel, and crisp on purpose. */
static const double opaque = 0.9;
/* In CSS pixels. A thinner overlay is a rule or a bar. An edge is hard when it fades over less than `soft`: a blur of
 * deviation s fades over 2.5 s. A small plate may be blurred by less, as long as it fades over `soft_share` of itself.
 */
static const double thinnest = 16, soft = 30, soft_share = 0.25;
/* The step in luma that shows, and the share of the outline that must have it. */
static const double least_step = 8, least_outline = 0.25;

typedef struct {
    const lm_measurement *measurement;
    size_t overlay;
    double widest_hard;                   /* in pixels */
    double outline, hard;                 /* lengths */
    double step_sum, fade_sum, alpha_sum; /* over the hard length */
} survey;

static double change_at(const survey *run, long x, long y)
{
    uint8_t rgb[3];
    lm_painting_pixel_behind(&run->measurement->overlays, run->overlay, x, y, rgb);
    const double before = lm_pixel_luma(rgb);
    lm_stack_cover_pixel(&run->measurement->overlays.items[run->overlay].stack, x, y, rgb);
    return fabs(lm_pixel_luma(rgb) - before);
}

/* Crosses the edge at a pixel of the box, inwards, standing for `length` of the outline. */
static void cut(survey *run, long x, long y, long dx, long dy, double length)
{
    const lm_painted *painted = &run->measurement->overlays.items[run->overlay];
    const lm_extent picture = lm_extent_of_image(run->measurement->image), box = painted->box;
    if (!lm_extent_holds(picture, x - dx, y - dy))
        return;
    const lm_extent all = lm_stack_extent(&painted->stack);
    const long inside = (dx ? box.right - box.left : box.bottom - box.top) / 2;
    double last = NAN, peak = 0, steepest = 0;
    long at = -1;
    while (lm_extent_holds(all, x + at * dx, y + at * dy) &&
           lm_extent_holds(picture, x + (at - 1) * dx, y + (at - 1) * dy))
        at--;
    long fullest = 0;
    for (; at <= inside; at++) {
        const double alpha = lm_stack_alpha(&painted->stack, x + at * dx, y + at * dy);
        steepest = fmax(steepest, fabs(alpha - last));
        fullest = alpha > peak + 0.01 ? at : fullest;
        peak = fmax(peak, alpha);
        last = alpha;
    }
    run->outline += length;
    if (peak >= opaque || !(peak < run->widest_hard * steepest))
        return;
    const double step = change_at(run, x + fullest * dx, y + fullest * dy);
    if (step < least_step)
        return;
    run->hard += length;
    run->step_sum += length * step;
    run->fade_sum += length * peak / steepest;
    run->alpha_sum += length * peak;
}

void lm_diagnose_plate_edge(lm_measurement *measurement, size_t overlay)
{
    const lm_painted *painted = &measurement->overlays.items[overlay];
    const lm_extent box = painted->box;
    const long width = box.right - box.left, height = box.bottom - box.top;
    const double ratio = measurement->pixel_ratio, shorter = (double)(width < height ? width : height);
    if (shorter < thinnest * ratio)
        return;
    survey run = {measurement, overlay,
                  .widest_hard = fmin(soft * ratio, painted->state.blur > 0 ? soft_share * shorter : INFINITY)};
    for (long i = 0; i < CUTS_PER_SIDE; i++) {
        const long x = box.left + (2 * i + 1) * width / CUTS_PER_SIDE / 2,
                   y = box.top + (2 * i + 1) * height / CUTS_PER_SIDE / 2;
        cut(&run, x, box.top, 0, 1, (double)width);
        cut(&run, x, box.bottom - 1, 0, -1, (double)width);
        cut(&run, box.left, y, 1, 0, (double)height);
        cut(&run, box.right - 1, y, -1, 0, (double)height);
    }
    if (run.hard == 0 || run.hard < least_outline * run.outline || lm_is_piece_of_frame_dim(measurement, overlay))
        return;
    LM_WARN(&measurement->warnings, LM_WARNING_PLATE_EDGE, painted->source->name,
            LM_FACT_NUMBER("outlinePercent", 100 * run.hard / run.outline),
            LM_FACT_NUMBER("lumaStep", run.step_sum / run.hard), LM_FACT_NUMBER("alpha", run.alpha_sum / run.hard),
            LM_FACT_NUMBER("fadeWidth", ceil(run.fade_sum / run.hard / ratio - 0.01)));
}
