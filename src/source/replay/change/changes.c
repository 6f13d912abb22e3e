#include "source/replay/change/changes.h"

#include <string.h>

#include "source/replay/change/finder.h"

/* In every draw that has it. False if none has. */
static bool set_everywhere(lm_edit_finder *work, const char *uniform, const double *numbers, size_t count)
{
    bool is_set = false;
    for (size_t i = 0; i < work->recorded->moment->end; i++)
        is_set |= lm_finder_draw(work, i) && lm_finder_set(work, i, uniform, numbers, count);
    return is_set;
}

static void edit_renderer(lm_edit_finder *work)
{
    const lm_render_settings *was = &work->was->state.renderer, *is = &work->is->state.renderer;
    for (size_t i = 0; i < lm_renderer_values.count; i++)
        if (lm_renderer_values.items[i].form != LM_HOLDS_NUMBERS &&
            !lm_value_field_equal(&lm_renderer_values.items[i], was, is))
            lm_finder_refuse(work, NULL, lm_renderer_values.items[i].name);
    if (was->samples != is->samples)
        lm_finder_refuse(work, NULL, "antialias");
    if (was->exposure != is->exposure && !set_everywhere(work, "toneMappingExposure", &is->exposure, 1))
        lm_fail(work->err, NULL, "a look's grade can make the picture brighter or darker",
                "no recorded shader has an exposure: the app does not use three.js's tone mapping");
}

static void color_for_target(const lm_frame *frame, lm_rgb color, double *rgb)
{
    color = lm_draws_are_encoded(&frame->state.renderer) ? lm_rgb_encode(color) : color;
    memcpy(rgb, &color, sizeof color);
}

static void edit_fog(lm_edit_finder *work)
{
    const lm_fog *was = &work->was->state.fog, *is = &work->is->state.fog;
    double color[3];
    color_for_target(work->was, is->color, color);
    if (was->type != is->type && is->type != LM_FOG_NONE)
        lm_finder_refuse(work, NULL, "kind of fog");
    if (!lm_value_field_equal(lm_value_field_find(&lm_fog_values, "fog.color"), was, is))
        set_everywhere(work, "fogColor", color, 3);
    /* With no fog, it starts further off than anything is. */
    const bool is_lifted = was->type != is->type;
    if (is_lifted || was->near != is->near)
        set_everywhere(work, "fogNear", is_lifted ? &(double){1e30} : &is->near, 1);
    if (is_lifted || was->far != is->far)
        set_everywhere(work, "fogFar", is_lifted ? &(double){2e30} : &is->far, 1);
    if (is_lifted || was->density != is->density)
        set_everywhere(work, "fogDensity", is_lifted ? &(double){0} : &is->density, 1);
}

static void edit_background(lm_edit_finder *work)
{
    const lm_frame_state *was = &work->was->state, *is = &work->is->state;
    const lm_replayed_moment *recorded = work->recorded;
    if (was->background.r == is->background.r && was->background.g == is->background.g &&
        was->background.b == is->background.b && was->background_transparency == is->background_transparency)
        return;
    bool is_cleared = false;
    for (size_t i = recorded->moment->start; i < recorded->moment->end; i++) {
        const lm_recorded_command *command = &recorded->recording->commands.items[i];
        if (command->op != LM_OP_CLEAR || command->target != recorded->target || !command->clear->has_color[0])
            continue;
        lm_recorded_clear *clear = lm_duplicate(work->arena, command->clear, 1, sizeof *clear);
        color_for_target(work->was, is->background, clear->colors[0]);
        clear->colors[0][3] = 1 - is->background_transparency;
        lm_finder_edit(work, i)->clear = clear;
        is_cleared = true;
    }
    if (!is_cleared)
        lm_finder_refuse(work, NULL, "background");
}

bool lm_replay_find_edits(lm_arena *arena, const lm_replayed_moment *recorded, const lm_frame *changed, bool is_preview,
                          lm_replay_edits *edits, lm_error *err)
{
    *edits = (lm_replay_edits){0};
    lm_edit_finder work = {arena, recorded, &recorded->frame, changed, edits, err};
    if (!is_preview && (changed->width != recorded->frame.width || changed->height != recorded->frame.height))
        lm_finder_refuse(&work, NULL, "size");
    if (!is_preview)
        edit_background(&work);
    edit_renderer(&work);
    edit_fog(&work);
    lm_find_material_edits(&work);
    lm_find_place_edits(&work);
    lm_find_light_edits(&work);
    return !lm_failed(err);
}
