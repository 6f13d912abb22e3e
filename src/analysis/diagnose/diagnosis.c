#include "analysis/diagnose/diagnosis.h"

#include <stdlib.h>
#include <string.h>

bool lm_diagnosis_ignores(const lm_diagnosis *diagnosis, lm_warning_code code, const lm_draw *draw)
{
    return lm_is_ignored(diagnosis->warnings->ignored, code, draw->object->label);
}

void lm_diagnosis_warn(lm_diagnosis *diagnosis, lm_warning_code code, lm_strings objects, const cJSON *evidence)
{
    if (!lm_failed(diagnosis->err))
        lm_warn_of_objects(diagnosis->warnings, code, objects, evidence);
}

int lm_pixel_difference(const uint8_t *a, const uint8_t *b)
{
    int most = 0;
    for (size_t c = 0; c < 3; c++)
        most = abs(a[c] - b[c]) > most ? abs(a[c] - b[c]) : most;
    return most;
}
