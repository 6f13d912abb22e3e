/* transparent-occludes: a see-through object writes depth, so what is drawn behind it later is missing there. */
#include "analysis/diagnose/cure.h"

static const lm_warning_code code = LM_WARNING_TRANSPARENT_OCCLUDES;

enum { MOST_SUSPECTS = 256, MOST_PANES_TRIED = 4, SAMPLES = 128 * 72 };
static const double least_coverage = 0.001, most_opacity = 0.75, least_clear = 0.95;

/* Its alpha may fall to 0 in places, and those are not discarded. */
static bool may_be_clear(const lm_draw *draw)
{
    const lm_frame_material *material = draw->material;
    return material->state.alpha_test <= 0 && (material->maps[LM_MAP_COLOR] || material->maps[LM_MAP_ALPHA] ||
                                               material->type == LM_MATERIAL_SHADER || material->state.opacity <= 0.05);
}

static bool is_pane(const lm_draw *draw)
{
    return draw->material->state.opacity <= most_opacity || draw->material->state.blending == LM_BLEND_ADDITIVE;
}

typedef struct {
    lm_extent extent;
    double nearest, farthest;
} place;

static place place_of(const lm_frame *frame, const lm_draw *draw)
{
    if (draw->instances || draw->is_unplaced)
        return (place){lm_draw_extent(frame, draw), -INFINITY, INFINITY};
    const lm_piece_bounds bounds = lm_piece_place(frame, draw, 0);
    return (place){lm_draw_extent(frame, draw), bounds.nearest, bounds.farthest};
}

typedef struct {
    lm_diagnosis *diagnosis;
    place *places; /* by draw, from the first suspect on */
    lm_suspects suspects;
} trial;

static bool may_hide(const trial *run, size_t suspect, size_t later)
{
    const lm_draw *draws = run->diagnosis->frame->draws.items;
    const place *front = &run->places[suspect], *back = &run->places[later];
    return draws[later].material->state.depth_test && draws[later].object != draws[suspect].object &&
           back->farthest > front->nearest && lm_extent_area(lm_extent_meet(front->extent, back->extent));
}

/* Marks the suspects, and returns them with the later draws that they may hide. */
static lm_suspects find_suspects(trial *run)
{
    lm_diagnosis *diagnosis = run->diagnosis;
    const lm_draws draws = diagnosis->frame->draws;
    lm_suspects all = lm_suspects_new(diagnosis), involved = lm_suspects_new(diagnosis);
    for (size_t i = 0; i < draws.count; i++) {
        const lm_draw *draw = &draws.items[i];
        if (draw->blend.enabled && lm_draw_writes_depth(draw) && draw->material->state.color_write &&
            draw->object->type != LM_NODE_LINE && !lm_draw_is_swarm(draw) && (may_be_clear(draw) || is_pane(draw)))
            lm_suspects_add(diagnosis, &all, code, i);
        if (all.list.count)
            run->places[i] = place_of(diagnosis->frame, draw);
    }
    lm_suspects_limit(diagnosis, &all);
    for (size_t i = 0; i < all.list.count && i < MOST_SUSPECTS; i++) {
        const size_t suspect = all.list.items[i].draw;
        const lm_draw *draw = &draws.items[suspect];
        /* Particles and leaves hide each other. */
        bool hides =
            may_be_clear(draw) && (draw->instances || draw->is_unplaced || draw->object->type == LM_NODE_POINTS ||
                                   (draw->count > 6 && draw->side == LM_SIDE_DOUBLE));
        for (size_t later = suspect + 1; later < draws.count; later++)
            if (may_hide(run, suspect, later)) {
                lm_suspects_add(diagnosis, &involved, LM_WARNING_BLANK_FRAME, later);
                hides = true;
            }
        if (hides)
            lm_suspects_add(diagnosis, &run->suspects, code, suspect);
    }
    lm_suspects_limit(diagnosis, &involved);
    for (size_t i = 0; i < run->suspects.list.count; i++)
        involved.marked[run->suspects.list.items[i].draw] = true;
    return involved;
}

static lm_frame without_depth(const lm_diagnosis *diagnosis, const bool *marked)
{
    lm_frame cured = lm_cure_frame(diagnosis);
    for (size_t i = 0; i < cured.draws.count; i++)
        if (marked[i])
            lm_cure_material(diagnosis, &cured, i)->state.depth_write = false;
    return cured;
}

static lm_hits find_changes(lm_diagnosis *diagnosis, const lm_preview *preview, const lm_frame *cured, const bool *kept)
{
    const lm_image now = lm_preview_draw(diagnosis, preview, kept, false);
    return lm_hits_of(diagnosis, now, lm_cure_draw(diagnosis, preview, cured, kept), lm_differs_visibly);
}

/* Keeps the hits where these draws leave both a black and a white background as they are. */
static void keep_clear(lm_diagnosis *diagnosis, lm_preview preview, const bool *marked, lm_hits *hits)
{
    const bool *none = LM_NEW(diagnosis->arena, bool, diagnosis->frame->draws.count);
    preview.frame.state.background_transparency = 0;
    for (int level = 0; level < 2 && hits->count; level++) {
        lm_preview_change(&preview, (lm_change){LM_SET_BACKGROUND, .background = lm_rgb_scale(LM_WHITE, level)});
        const lm_image empty = lm_preview_draw(diagnosis, &preview, none, false);
        const lm_image over = lm_preview_draw(diagnosis, &preview, marked, false);
        for (size_t i = 0; i < hits->total; i++)
            lm_hits_set(hits, i,
                        hits->at[i] &&
                            lm_pixel_difference(empty.pixels + 4 * i, over.pixels + 4 * i) <= 255 * (1 - least_clear));
    }
}

/* The later object that shows at the most hits once nothing writes depth over it. */
static const char *find_hidden(const trial *run, const lm_preview *preview, const lm_frame *cured, size_t suspect,
                               lm_hits hits)
{
    lm_diagnosis *diagnosis = run->diagnosis;
    bool *later = LM_NEW(diagnosis->arena, bool, cured->draws.count);
    for (size_t i = suspect + 1; i < cured->draws.count; i++)
        later[i] = may_hide(run, suspect, i);
    const lm_preview changed = lm_cure_preview(preview, cured);
    hits.at = lm_duplicate(diagnosis->arena, hits.at, hits.total, sizeof(bool));
    const lm_culprits hidden = lm_culprits_find(diagnosis, &changed, later, &hits);
    return hidden.count ? hidden.items->draw->object->label : NULL;
}

static bool warn(const trial *run, const lm_preview *preview, const lm_frame *cured, const bool *marked, lm_hits hits)
{
    lm_diagnosis *diagnosis = run->diagnosis;
    if (lm_hits_share(hits) < least_coverage)
        return false;
    /* What is drawn later and nearer may write depth too. */
    lm_id_image ids;
    if (lm_failed(diagnosis->err) || !lm_preview_identify(diagnosis, preview, marked, NULL, &ids))
        return false;
    const lm_culprits culprits = lm_culprits_in(diagnosis, ids, marked, &hits);
    if (!culprits.count || lm_hits_share(hits) < least_coverage)
        return false;
    const size_t first = (size_t)(culprits.items->draw - diagnosis->frame->draws.items);
    lm_diagnosis_warn(diagnosis, code, lm_culprit_names(diagnosis, culprits),
                      LM_EVIDENCE(diagnosis->arena, LM_FACT_NUMBER("coveredPercent", 100 * lm_hits_share(hits)),
                                  LM_FACT_TEXT("hidden", find_hidden(run, preview, cured, first, hits))));
    return true;
}

/* Holes where a suspect is quite clear. */
static bool try_clear_parts(const trial *run, const lm_preview *glance, const lm_frame *cured, lm_hits changes)
{
    lm_diagnosis *diagnosis = run->diagnosis;
    keep_clear(diagnosis, *glance, run->suspects.marked, &changes);
    if (lm_hits_share(changes) < least_coverage / 2)
        return false;
    const lm_preview preview = lm_preview_of_all(diagnosis, LM_CLOSER);
    lm_hits holes = find_changes(diagnosis, &preview, cured, NULL);
    keep_clear(diagnosis, preview, run->suspects.marked, &holes);
    return warn(run, &preview, cured, run->suspects.marked, holes);
}

/* A pane that hides an object wholly behind or inside it. Where two cross, no order is right, and none is asked for. */
static bool try_pane(const trial *run, const lm_preview *glance, size_t suspect)
{
    lm_diagnosis *diagnosis = run->diagnosis;
    const size_t count = diagnosis->frame->draws.count;
    bool *pane = LM_NEW(diagnosis->arena, bool, count), *pair = LM_NEW(diagnosis->arena, bool, count), hides = false;
    for (size_t i = suspect + 1; i < count; i++)
        hides |= pair[i] = may_hide(run, suspect, i) && run->places[i].nearest > run->places[suspect].nearest;
    if (!hides)
        return false;
    pane[suspect] = pair[suspect] = true;
    const lm_frame cured = without_depth(diagnosis, pane);
    const lm_preview closer = lm_preview_of_all(diagnosis, LM_CLOSER);
    lm_hits holes = find_changes(diagnosis, glance, &cured, pair);
    if (lm_hits_share(holes) < least_coverage)
        return true;
    holes = find_changes(diagnosis, &closer, &cured, pair);
    const lm_hits own = find_changes(diagnosis, &closer, &cured, pane);
    for (size_t i = 0; i < holes.total; i++)
        lm_hits_set(&holes, i, holes.at[i] && !own.at[i]);
    if (lm_hits_share(holes) >= least_coverage)
        lm_hits_keep(&holes, find_changes(diagnosis, &closer, &cured, NULL));
    warn(run, &closer, &cured, pane, holes);
    return true;
}

void lm_diagnose_transparent_occludes(lm_diagnosis *diagnosis)
{
    const lm_draws draws = diagnosis->frame->draws;
    trial run = {diagnosis, LM_NEW(diagnosis->arena, place, draws.count), lm_suspects_new(diagnosis)};
    const lm_suspects involved = find_suspects(&run);
    if (!run.suspects.list.count)
        return;
    const lm_frame cured = without_depth(diagnosis, run.suspects.marked);
    const lm_preview glance = lm_preview_of_all(diagnosis, SAMPLES);
    const lm_hits changes = find_changes(diagnosis, &glance, &cured, involved.marked);
    if (lm_hits_share(changes) < least_coverage / 2 || try_clear_parts(&run, &glance, &cured, changes))
        return;
    for (size_t i = 0, tried = 0; i < run.suspects.list.count && tried < MOST_PANES_TRIED; i++)
        if (is_pane(&draws.items[run.suspects.list.items[i].draw]))
            tried += try_pane(&run, &glance, run.suspects.list.items[i].draw);
}
