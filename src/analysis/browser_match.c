#include "analysis/browser_match.h"

#include "core/image/codec.h"

bool lm_match_browser(const lm_source *source, lm_image ours, lm_error *err)
{
    lm_arena scratch = {0};
    lm_image browser;
    if (lm_image_decode(&scratch, source->browser_picture, false, &browser, &(lm_warnings){.arena = &scratch}, err))
        *source->browser_likeness = lm_measure_likeness(browser, ours);
    else
        lm_error_locate(err, lm_format(&scratch, "%s: $.lookmeterExport.picture", source->path));
    lm_arena_release(&scratch);
    return !lm_failed(err);
}

void lm_measurement_note_browser(lm_arena *arena, lm_measurement *measurement, const lm_frame_likeness *likeness)
{
    measurement->browser = lm_json_object(arena);
    lm_json_add(arena, measurement->browser, "matches", lm_json_bool(arena, likeness->same));
    lm_json_add_number(arena, measurement->browser, "within2Levels", likeness->within_2_levels);
    lm_json_add_number(arena, measurement->browser, "meanLuma", likeness->first_luma);
    if (!likeness->same)
        LM_WARN(&measurement->warnings, LM_WARNING_DIFFERS_FROM_BROWSER, NULL,
                LM_FACT_NUMBER("differingPercent", 100 - likeness->within_2_levels),
                LM_FACT_NUMBER("meanLuma", likeness->second_luma),
                LM_FACT_NUMBER("browserMeanLuma", likeness->first_luma));
}
