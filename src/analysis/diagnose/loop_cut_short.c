/* llvmpipe ends a shader's loops after 65,535 turns in all, and says nothing. A graphics card would go on. */
#include "core/frame/shader_loops.h"

#include "analysis/diagnose/preview.h"

enum { FEWEST_TURNS_SUSPECTED = 4096, MOST_SUSPECTS_TRIED = 16, SAMPLES = 1024 };

static bool is_suspect(lm_diagnosis *diagnosis, lm_map *turns_by_text, const lm_draw *draw)
{
    const char *text = draw->material->shader->fragment.text;
    if (!text)
        return false;
    double *turns = lm_map_get_pointer(turns_by_text, text);
    if (!turns) {
        turns = LM_NEW(diagnosis->arena, double, 1);
        *turns = lm_glsl_loop_turns(text);
        lm_map_put_pointer(turns_by_text, text, turns);
    }
    return *turns >= FEWEST_TURNS_SUSPECTED && !lm_diagnosis_ignores(diagnosis, LM_WARNING_LOOP_CUT_SHORT, draw);
}

void lm_diagnose_cut_loops(lm_diagnosis *diagnosis)
{
    lm_map turns_by_text = {.arena = diagnosis->arena};
    const lm_draws *draws = &diagnosis->frame->draws;
    size_t tried = 0;
    for (size_t i = 0; i < draws->count && tried < MOST_SUSPECTS_TRIED && !lm_failed(diagnosis->err); i++) {
        if (!is_suspect(diagnosis, &turns_by_text, &draws->items[i]))
            continue;
        tried++;
        const lm_preview preview = lm_preview_of_all(diagnosis, SAMPLES);
        const char *label = draws->items[i].object->label;
        if (lm_source_cuts_loops(diagnosis->source, &preview.frame, &draws->items[i], diagnosis->err))
            LM_WARN(diagnosis->warnings, LM_WARNING_LOOP_CUT_SHORT, label);
    }
}
