#include "core/frame/state.h"

#include "core/base/limits.h"

static const lm_choice pipelines[] = {{"direct", LM_PIPELINE_DIRECT, NULL},
                                      {"composer", LM_PIPELINE_COMPOSER, "EffectComposer"}};
const lm_choices lm_pipelines = LM_CHOICES("pipeline", pipelines);

bool lm_viewport_pixels(const lm_viewport *viewport, size_t *columns, size_t *rows, lm_error *err)
{
    const double width = floor(viewport->width * viewport->pixel_ratio);
    const double height = floor(viewport->height * viewport->pixel_ratio);
    if (!(fmin(width, height) >= 1 && fmax(width, height) <= LM_MAX_PICTURE_SIDE &&
          width * height <= LM_MAX_PICTURE_PIXELS))
        return lm_fail(err, NULL, "change the size or the pixel ratio",
                       "a picture of %gx%g pixels cannot be drawn: a side has 1 to %d, and the whole at most %d", width,
                       height, LM_MAX_PICTURE_SIDE, LM_MAX_PICTURE_PIXELS);
    *columns = (size_t)width;
    *rows = (size_t)height;
    return true;
}
