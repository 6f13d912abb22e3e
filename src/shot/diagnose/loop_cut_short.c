/* llvmpipe ends a shader's loops after 65,535 turns in all, and says nothing. A graphics card would go on. */
#include "scene/shader_loops.h"
#include "shot/diagnose/inquiry.h"

enum { FEWEST_TURNS_SUSPECTED = 4096, MOST_SUSPECTS_TRIED = 16, SAMPLES = 1024 };

static bool is_suspect(lm_inquiry *inquiry, lm_map *turns_by_text, const lm_draw *draw)
{
    const char *text = draw->material->source->shader.fragment.text;
    if (!text)
        return false;
    double *turns = lm_map_get_pointer(turns_by_text, text);
    if (!turns) {
        turns = LM_NEW(inquiry->arena, double, 1);
        *turns = lm_glsl_loop_turns(text);
        lm_map_put_pointer(turns_by_text, text, turns);
    }
    return *turns >= FEWEST_TURNS_SUSPECTED && !lm_inquiry_ignores(inquiry, LM_WARNING_LOOP_CUT_SHORT, draw);
}

void lm_diagnose_cut_loops(lm_inquiry *inquiry)
{
    lm_map turns_by_text = {.arena = inquiry->arena};
    const lm_draws *draws = &inquiry->frame->draws;
    size_t tried = 0;
    for (size_t i = 0; i < draws->count && tried < MOST_SUSPECTS_TRIED && !lm_failed(inquiry->err); i++) {
        if (!is_suspect(inquiry, &turns_by_text, &draws->items[i]))
            continue;
        tried++;
        const lm_miniature miniature = lm_miniature_of_all(inquiry, SAMPLES);
        const char *label = draws->items[i].node->label;
        if (lm_render_cuts_loops(inquiry->renderer, &miniature.frame, &draws->items[i], inquiry->err))
            LM_WARN(inquiry->warnings, LM_WARNING_LOOP_CUT_SHORT, label);
    }
}
