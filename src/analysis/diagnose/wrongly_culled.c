/* wrongly-culled: an object that its bounding sphere left out of the frame would show, if it were drawn. */
#include <string.h>

#include "analysis/diagnose/cure.h"

static const lm_warning_code code = LM_WARNING_WRONGLY_CULLED;

enum { MOST_TRIED = 8, LEAST_POINTS = 4 };
static const double least_coverage = 0.0002;

static void warn(lm_diagnosis *diagnosis, const lm_draw *draw, lm_fact fact)
{
    lm_strings names = {0};
    *LM_PUSH(diagnosis->arena, names) = draw->object->label;
    lm_diagnosis_warn(diagnosis, code, names, lm_evidence(diagnosis->arena, &fact, 1));
}

/* The scene's draws, if any, followed by these. */
static lm_image draw_with(lm_diagnosis *diagnosis, const lm_preview *preview, bool with_scene, lm_draws more)
{
    lm_frame trial = lm_cure_frame(diagnosis);
    trial.draws.count = with_scene ? trial.draws.count : 0;
    for (size_t i = 0; i < more.count; i++)
        *LM_PUSH(diagnosis->arena, trial.draws) = more.items[i];
    return lm_cure_draw(diagnosis, preview, &trial, NULL);
}

static double share_changed(lm_diagnosis *diagnosis, lm_image before, lm_image after)
{
    return lm_hits_share(lm_hits_of(diagnosis, before, after, lm_differs_visibly));
}

static void try_drawing(lm_diagnosis *diagnosis, lm_draws culled)
{
    const lm_preview glance = lm_preview_of_all(diagnosis, LM_GLANCE),
                     preview = lm_preview_of_all(diagnosis, LM_CLOSER);
    const lm_image empty = draw_with(diagnosis, &glance, false, (lm_draws){0});
    if (share_changed(diagnosis, empty, draw_with(diagnosis, &glance, false, culled)) == 0)
        return;
    const lm_image now = lm_preview_draw(diagnosis, &preview, NULL, false);
    for (size_t i = 0, tried = 0; i < culled.count && tried < MOST_TRIED; i++) {
        const lm_draws one = {&culled.items[i], 1, 1};
        if (share_changed(diagnosis, empty, draw_with(diagnosis, &glance, false, one)) == 0)
            continue;
        tried++;
        const double share = share_changed(diagnosis, now, draw_with(diagnosis, &preview, true, one));
        if (share >= least_coverage)
            warn(diagnosis, one.items, LM_FACT_NUMBER("coveredPercent", 100 * share));
    }
}

/* A recording has no call that draws it, so its points are held against the depths of what was drawn. */
static void try_points(lm_diagnosis *diagnosis, lm_draws culled)
{
    const lm_preview preview = lm_preview_of_all(diagnosis, LM_CLOSER);
    lm_id_image ids;
    if (!lm_preview_identify(diagnosis, &preview, NULL, NULL, &ids))
        return;
    bool *is_taken = LM_NEW(diagnosis->arena, bool, ids.width *ids.height);
    for (size_t i = 0; i < culled.count; i++) {
        const lm_attribute *points = lm_geometry_find(culled.items[i].geometry, "position");
        size_t seen = 0, samples = 0;
        memset(is_taken, 0, ids.width * ids.height);
        for (size_t k = 0; k < points->count; k++) {
            lm_vec3 at;
            if (!lm_view_project(&diagnosis->frame->view, lm_attribute_vector(points, k), &at) ||
                !(fabs(at.x) < 1 && fabs(at.y) < 1 && fabs(at.z) < 1))
                continue;
            const size_t sample =
                (size_t)fmin((1 - at.y) / 2 * (double)ids.height, (double)ids.height - 1) * ids.width +
                (size_t)fmin((1 + at.x) / 2 * (double)ids.width, (double)ids.width - 1);
            if ((1 + at.z) / 2 >= ids.depths[sample])
                continue;
            seen++;
            samples += !is_taken[sample];
            is_taken[sample] = true;
        }
        if (samples >= LEAST_POINTS)
            warn(diagnosis, &culled.items[i], LM_FACT_NUMBER("seenPoints", seen));
    }
}

void lm_diagnose_wrongly_culled(lm_diagnosis *diagnosis)
{
    const lm_frame *frame = diagnosis->frame;
    if (!frame->culled.count)
        return;
    bool *is_drawn = LM_NEW(diagnosis->arena, bool, frame->objects.count);
    for (size_t i = 0; i < frame->draws.count; i++)
        is_drawn[frame->draws.items[i].object->id] = true;
    /* Those whose vertices are known to be in view come before those that a shader might move there. */
    lm_draws culled = {0};
    double left = lm_vertex_allowance(frame);
    for (int is_moved = 0; is_moved < 2; is_moved++)
        for (const lm_draw *draw = frame->culled.items; draw < frame->culled.items + frame->culled.count; draw++) {
            const bool has_shader = draw->material && draw->material->shader->vertex.text;
            if (has_shader != is_moved || left <= 0 || is_drawn[draw->object->id] ||
                lm_diagnosis_ignores(diagnosis, code, draw))
                continue;
            *LM_PUSH(diagnosis->arena, culled) = *draw;
            left -= lm_draw_vertices(draw);
        }
    if (culled.count)
        (frame->is_recorded ? try_points : try_drawing)(diagnosis, culled);
}
