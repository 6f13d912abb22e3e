#include "analysis/browser_match.h"

#include <string.h>

#include "core/image/codec.h"

/* Capture says so in a text chunk, straight after the header of the PNG. */
static bool is_from_another_driver(lm_bytes png)
{
    static const char chunk[] = "tEXtSource\0another driver";
    const size_t start = 37, length = sizeof chunk - 1;
    return png.size >= start + length && memcmp(png.data + start, chunk, length) == 0;
}

bool lm_match_browser(lm_browser_picture *picture, lm_image ours, lm_error *err)
{
    const double exact_percent = 99.9;
    lm_arena scratch = {0};
    lm_image browser;
    picture->is_matched =
        lm_image_decode(&scratch, picture->png, false, &browser, &(lm_warnings){.arena = &scratch}, err);
    if (picture->is_matched)
        picture->likeness = lm_measure_likeness(browser, ours);
    if (picture->is_exact)
        picture->likeness.same = picture->likeness.within_2_levels >= exact_percent;
    else if (picture->is_matched && is_from_another_driver(picture->png))
        picture->likeness.same = lm_is_same_on_another_driver(browser, ours, &picture->likeness);
    lm_arena_release(&scratch);
    return picture->is_matched || lm_error_locate(err, picture->place);
}

void lm_measurement_note_browser(lm_arena *arena, lm_measurement *measurement, const lm_frame_likeness *likeness)
{
    measurement->browser = lm_json_object(arena);
    lm_json_add(arena, measurement->browser, "matches", lm_json_bool(arena, likeness->same));
    lm_json_add_number(arena, measurement->browser, "within2Levels", likeness->within_2_levels);
    lm_json_add_number(arena, measurement->browser, "meanLuma", likeness->first_luma);
    if (!likeness->same)
        LM_WARN(&measurement->warnings, LM_WARNING_DIFFERS_FROM_BROWSER, NULL,
                measurement->of.frame->is_recorded ? LM_FACT_FLAG("recording", true) : (lm_fact){0},
                LM_FACT_NUMBER("differingPercent", 100 - likeness->within_2_levels),
                LM_FACT_NUMBER("meanLuma", likeness->second_luma),
                LM_FACT_NUMBER("browserMeanLuma", likeness->first_luma));
}
