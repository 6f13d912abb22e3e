#include "analysis/diagnose/preview.h"

#include <string.h>

#include "core/image/codec.h"

lm_preview lm_preview_of(const lm_diagnosis *diagnosis, lm_extent part, double step)
{
    const lm_frame *full = diagnosis->frame;
    const size_t width = (size_t)ceil((double)full->width / fmax(step, 1));
    const size_t height = (size_t)ceil((double)full->height / fmax(step, 1));
    lm_preview preview = {.frame = lm_frame_with(full, (lm_change){LM_SET_SIZE, .size = {width, height}})};
    const double across = (double)preview.frame.width / (double)full->width;
    const double down = (double)preview.frame.height / (double)full->height;
    const lm_extent scaled = {(long)((double)part.left * across), (long)((double)part.top * down),
                              (long)ceil((double)part.right * across), (long)ceil((double)part.bottom * down)};
    preview.window = lm_extent_meet(scaled, (lm_extent){0, 0, (long)preview.frame.width, (long)preview.frame.height});
    return preview;
}

lm_preview lm_preview_of_all(const lm_diagnosis *diagnosis, double samples)
{
    const lm_extent all = lm_extent_of_image(diagnosis->picture);
    return lm_preview_of(diagnosis, all, sqrt((double)lm_extent_area(all) / samples));
}

void lm_preview_change(lm_preview *preview, lm_change change)
{
    preview->frame = lm_frame_with(&preview->frame, change);
}

static lm_image new_image(lm_diagnosis *diagnosis, const lm_preview *preview)
{
    return lm_image_new(diagnosis->arena, lm_extent_width(preview->window),
                        (size_t)(preview->window.bottom - preview->window.top));
}

lm_image lm_preview_draw(lm_diagnosis *diagnosis, const lm_preview *preview, const bool *kept, bool keeps_depth)
{
    const lm_image image = new_image(diagnosis, preview);
    const lm_frame frame = lm_frame_with(&preview->frame, (lm_change){LM_KEEP_DRAWS, .kept = kept});
    const lm_redraw redraw = {(size_t)preview->window.left, (size_t)preview->window.top, keeps_depth, true,
                              preview->marks_nan};
    if (!lm_failed(diagnosis->err))
        lm_source_redraw(diagnosis->source, &frame, redraw, image, diagnosis->err);
    return image;
}

bool lm_preview_identify(lm_diagnosis *diagnosis, const lm_preview *preview, const bool *kept, const bool *marked,
                         lm_id_image *ids)
{
    const lm_frame frame = lm_frame_with(&preview->frame, (lm_change){LM_KEEP_DRAWS, .kept = kept});
    return lm_source_identify(diagnosis->source, &frame, marked, diagnosis->arena, ids, diagnosis->err);
}

lm_image lm_preview_finished(lm_diagnosis *diagnosis, const lm_preview *preview)
{
    const lm_image picture = diagnosis->picture, image = new_image(diagnosis, preview);
    size_t *columns = LM_NEW(diagnosis->arena, size_t, image.width);
    for (size_t x = 0; x < image.width; x++)
        columns[x] = (2 * (x + (size_t)preview->window.left) + 1) * picture.width / (2 * preview->frame.width);
    for (size_t y = 0; y < image.height; y++) {
        const size_t row = (2 * (y + (size_t)preview->window.top) + 1) * picture.height / (2 * preview->frame.height);
        for (size_t x = 0; x < image.width; x++)
            memcpy(lm_image_at(image, x, y), lm_image_at(picture, columns[x], row), 4);
    }
    return image;
}

lm_image lm_preview_in_browser(lm_diagnosis *diagnosis, const lm_preview *preview)
{
    lm_diagnosis theirs = *diagnosis;
    if (diagnosis->in_browser.size && !lm_failed(diagnosis->err))
        lm_image_decode(diagnosis->arena, diagnosis->in_browser, false, &theirs.picture,
                        &(lm_warnings){.arena = diagnosis->arena}, diagnosis->err);
    return lm_preview_finished(lm_failed(diagnosis->err) ? diagnosis : &theirs, preview);
}
