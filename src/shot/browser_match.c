#include "shot/browser_match.h"

#include "image/codec.h"

lm_shot lm_shot_as_exported(const lm_scene *scene)
{
    return (lm_shot){.camera = scene->cameras.items, .viewport = scene->size};
}

bool lm_shot_is_as_exported(const lm_scene *scene, const lm_shot *shot)
{
    const lm_render_overrides *given = &shot->renderer;
    return shot->camera == scene->cameras.items && !shot->look && !shot->settings.count && !shot->animation &&
           shot->viewport.width == scene->size.width && shot->viewport.height == scene->size.height &&
           shot->viewport.pixel_ratio == scene->size.pixel_ratio && !given->tone_mapping && !given->exposure &&
           !given->samples && !given->shadows && !given->pipeline;
}

bool lm_match_browser(const lm_scene *scene, lm_image ours, lm_frame_likeness *likeness, lm_error *err)
{
    lm_arena scratch = {0};
    lm_image browser;
    if (lm_image_decode(&scratch, scene->browser_picture, false, &browser, &(lm_warnings){.arena = &scratch}, err))
        *likeness = lm_measure_likeness(browser, ours);
    else
        lm_error_locate(err, lm_format(&scratch, "%s: $.lookmeterExport.picture", scene->path));
    lm_arena_release(&scratch);
    return !lm_failed(err);
}

void lm_take_note_browser(lm_arena *arena, lm_take *take, const lm_frame_likeness *likeness)
{
    take->browser = lm_json_object(arena);
    lm_json_add(arena, take->browser, "matches", lm_json_bool(arena, likeness->same));
    lm_json_add_number(arena, take->browser, "within2Levels", likeness->within_2_levels);
    lm_json_add_number(arena, take->browser, "meanLuma", likeness->first_luma);
    if (!likeness->same)
        LM_WARN(&take->warnings, LM_WARNING_DIFFERS_FROM_BROWSER, NULL,
                LM_FACT_NUMBER("differingPercent", 100 - likeness->within_2_levels),
                LM_FACT_NUMBER("meanLuma", likeness->second_luma),
                LM_FACT_NUMBER("browserMeanLuma", likeness->first_luma));
}
