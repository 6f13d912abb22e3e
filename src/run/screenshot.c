#include "run/screenshot.h"

#include "analysis/shoot.h"
#include "source/picture/picture.h"

bool lm_measure_screenshot(lm_arena *arena, const char *path, lm_bytes file, const lm_request *request,
                           lm_probes probes, lm_measurement *measurement, lm_error *err)
{
    const lm_source *picture = lm_picture_open(arena, path, file, request->raw, request->measures.pixel_ratio, err);
    if (!picture)
        return false;
    const lm_shot shot = lm_default_shot(picture);
    return lm_shoot_draw(picture, arena, lm_duplicate(arena, &shot, 1, sizeof shot), measurement, err) &&
           lm_shoot_finish(arena, &measurement->of.frame->grade, probes, &request->measures, measurement, err);
}
