/* z-fighting: which surface shows depends on how depths are rounded. Moving the near plane a little changes only that
 * rounding, so it changes the picture only there; and after the cure it no longer does. */
#include "analysis/diagnose/close_faces.h"
#include "analysis/diagnose/cure.h"

static const lm_warning_code code = LM_WARNING_Z_FIGHTING;

static const double least_coverage = 0.001, most_left = 0.2;
/* A near plane at this share of a surface's depth tells apart what is a hundred-thousandth of it apart. */
static const double near_share = 0.005;

static lm_frame with_near(const lm_frame *frame, double near)
{
    return lm_frame_with(frame, (lm_change){LM_SET_DEPTH_RANGE, .depth = {near, frame->view.far}});
}

static lm_frame nudged(const lm_frame *frame, double share)
{
    const lm_view *view = &frame->view;
    return with_near(frame, view->near - share * (view->orthographic ? (view->far - view->near) / 100 : view->near));
}

typedef struct {
    lm_hits hits;
    lm_frame other; /* in which they differ */
} flicker;

/* Against the frame nudged each way, and with a better near plane, if any: in a tie the later draw always wins. */
static flicker find_flicker(lm_diagnosis *diagnosis, const lm_preview *preview, const lm_frame *frame, const bool *kept,
                            double near)
{
    const lm_image now = lm_cure_draw(diagnosis, preview, frame, kept);
    const lm_frame others[] = {nudged(frame, 0.07), nudged(frame, 0.19), with_near(frame, near)};
    flicker most = {0};
    for (size_t i = 0; i < LM_COUNT(others) - !(near > 0); i++) {
        const lm_hits hits =
            lm_hits_of(diagnosis, now, lm_cure_draw(diagnosis, preview, &others[i], kept), lm_differs_visibly);
        if (i == 0 || hits.count > most.hits.count)
            most = (flicker){hits, others[i]};
    }
    return most;
}

static double depth_of(const lm_view *view, double stored)
{
    return view->orthographic ? view->near + stored * (view->far - view->near)
                              : 1 / (1 / view->near - stored * (1 / view->near - 1 / view->far));
}

/* Keeps the hits at which both frames show a suspect, well clear of the near plane. Returns the two objects that meet
 * at most of them, the smaller first; the second is NULL for one that fights itself. */
static bool find_pair(lm_diagnosis *diagnosis, const lm_preview *preview, const bool *marked, flicker *found,
                      const lm_draw *pair[2])
{
    const lm_frame *frame = diagnosis->frame;
    const lm_preview changed = lm_cure_preview(preview, &found->other);
    lm_id_image ids[2];
    if (lm_failed(diagnosis->err) || !lm_preview_identify(diagnosis, preview, NULL, marked, &ids[0]) ||
        !lm_preview_identify(diagnosis, &changed, NULL, marked, &ids[1]))
        return false;
    lm_map counts = {.arena = diagnosis->arena};
    size_t most = 0;
    for (size_t i = 0; i < found->hits.total; i++) {
        const size_t a = ids[0].ids[i].draw, b = ids[1].ids[i].draw;
        lm_hits_set(&found->hits, i,
                    found->hits.at[i] && a && b && (marked[a - 1] || marked[b - 1]) &&
                        (frame->view.orthographic || depth_of(&frame->view, ids[0].depths[i]) >
                                                         2 * fmax(frame->view.near, found->other.view.near)));
        if (!found->hits.at[i])
            continue;
        const size_t key[] = {a < b ? a : b, a < b ? b : a};
        size_t *count = lm_map_get(&counts, key, sizeof key);
        if (!count)
            lm_map_put(&counts, key, sizeof key, count = LM_NEW(diagnosis->arena, size_t, 1));
        /* The ids are rounded afresh, so one object often wins in both. Two that meet say more. */
        *count += a == b ? 1 : 16;
        if (*count <= most)
            continue;
        most = *count;
        pair[0] = &frame->draws.items[key[0] - 1];
        pair[1] = &frame->draws.items[key[1] - 1];
    }
    if (!most)
        return false;
    if (lm_piece_sphere(pair[0], 0).radius >= lm_piece_sphere(pair[1], 0).radius) {
        const lm_draw *larger = pair[0];
        pair[0] = pair[1];
        pair[1] = larger;
    }
    pair[1] = pair[1]->object == pair[0]->object ? NULL : pair[1];
    return true;
}

static bool is_cured(lm_diagnosis *diagnosis, const lm_preview *preview, const lm_frame *cured, const bool *kept,
                     lm_hits before)
{
    lm_hits after = find_flicker(diagnosis, preview, cured, kept, 0).hits;
    lm_hits_keep(&after, before);
    return (double)after.count <= most_left * (double)before.count;
}

/* With the first of the pair drawn nearer. */
static bool offset_cures(lm_diagnosis *diagnosis, const lm_preview *preview, const lm_draw *const pair[2])
{
    const lm_frame *frame = diagnosis->frame;
    bool *kept = LM_NEW(diagnosis->arena, bool, frame->draws.count);
    const size_t first = (size_t)(pair[0] - frame->draws.items);
    kept[first] = kept[pair[1] - frame->draws.items] = true;
    lm_frame cured = lm_cure_frame(diagnosis);
    lm_material_state *state = &lm_cure_material(diagnosis, &cured, first)->state;
    state->polygon_offset = true;
    state->polygon_offset_factor = state->polygon_offset_units = -2;
    const lm_hits before = find_flicker(diagnosis, preview, frame, kept, 0).hits;
    return lm_hits_share(before) >= least_coverage / 2 && is_cured(diagnosis, preview, &cured, kept, before);
}

void lm_diagnose_z_fighting(lm_diagnosis *diagnosis)
{
    const lm_frame *frame = diagnosis->frame;
    double depth = 0;
    const lm_suspects suspects = lm_find_close_faces(diagnosis, code, &depth);
    if (!suspects.list.count)
        return;
    const double better = lm_round_up(near_share * depth, 1);
    const double near =
        !frame->view.orthographic && better >= 4 * frame->view.near && better < frame->view.far ? better : 0;
    const lm_preview glance = lm_preview_of_all(diagnosis, LM_GLANCE),
                     preview = lm_preview_of_all(diagnosis, LM_CLOSER);
    const double share = lm_hits_share(find_flicker(diagnosis, &glance, frame, suspects.marked, near).hits);
    if (share < least_coverage)
        return;
    flicker found = find_flicker(diagnosis, &preview, frame, NULL, near);
    const lm_draw *pair[2] = {0};
    if (lm_hits_share(found.hits) < least_coverage || !find_pair(diagnosis, &preview, suspects.marked, &found, pair) ||
        lm_hits_share(found.hits) < least_coverage)
        return;
    const lm_frame nearer = with_near(frame, near);
    const bool near_cures = near > 0 && is_cured(diagnosis, &preview, &nearer, NULL, found.hits);
    if (!near_cures && !(pair[1] && offset_cures(diagnosis, &preview, pair)))
        return;
    lm_strings names = {0};
    for (size_t i = 0; i < 2 && pair[i]; i++)
        *LM_PUSH(diagnosis->arena, names) = pair[i]->object->label;
    lm_diagnosis_warn(diagnosis, code, names,
                      LM_EVIDENCE(diagnosis->arena, LM_FACT_NUMBER("coveredPercent", 100 * lm_hits_share(found.hits)),
                                  LM_FACT_TEXT("against", pair[1] ? pair[1]->object->label : NULL),
                                  LM_FACT_NUMBER("near", frame->view.near),
                                  LM_FACT_NUMBER("neededNear", near_cures ? near : NAN)));
}
