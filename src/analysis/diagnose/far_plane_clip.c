/* far-plane-clip: where the picture shows only its backdrop, a far plane further out would show something else. */
#include <stdlib.h>

#include "analysis/diagnose/placement.h"
#include "analysis/diagnose/preview.h"
#include "analysis/probes/subjects.h"

static const lm_warning_code code = LM_WARNING_FAR_PLANE_CLIP;

enum { MOST_SUSPECTS_TRIED = 8, SAME_COLOR = 6, VISIBLE_CHANGE = 12 };
static const double glance_samples = 128 * 72, closer_samples = 320 * 180;
/* A gap thinner than this share of the picture's shorter side reads as a horizon. */
static const double least_thickness = 0.025;
/* A thinner gap counts if it is this much of the object, and this much of the picture. */
static const double least_share_lost = 0.2, least_coverage = 0.0005;

typedef struct {
    size_t draw;
    double farthest;
    size_t area;
} suspect;

typedef struct {
    lm_diagnosis *diagnosis;
    LM_LIST(suspect) suspects;
    bool *backdrop; /* by draw: it shows in a gap as the background does, or lies over one */
    double farthest;
} trial;

static bool is_cut(const lm_frame *frame, const lm_draw *draw, suspect *found)
{
    const double far = frame->view.far;
    const lm_sphere all = lm_draw_sphere(draw);
    if (draw->object->type != LM_NODE_MESH || lm_depth_of(frame, all.center) + all.radius <= far)
        return false;
    for (size_t piece = 0; piece < lm_piece_count(draw); piece++) {
        const lm_sphere sphere = lm_piece_sphere(draw, piece);
        const double reach = lm_depth_of(frame, sphere.center) + sphere.radius;
        const lm_piece_bounds placing = reach > far ? lm_piece_place(frame, draw, piece) : (lm_piece_bounds){0};
        if (placing.farthest > far && lm_extent_area(placing.extent)) {
            found->farthest = fmax(found->farthest, fmin(reach, placing.farthest));
            found->area += lm_extent_area(placing.extent);
        }
    }
    return found->area > 0 && !lm_draw_skips_camera(draw);
}

static int largest_first(const void *first, const void *second)
{
    const suspect *a = first, *b = second;
    return a->area != b->area ? (a->area < b->area) - (a->area > b->area) : (a->draw > b->draw) - (a->draw < b->draw);
}

static void find_suspects(trial *run)
{
    lm_diagnosis *diagnosis = run->diagnosis;
    const lm_frame *frame = diagnosis->frame;
    run->backdrop = LM_NEW(diagnosis->arena, bool, frame->draws.count);
    for (size_t i = 0; i < frame->draws.count; i++) {
        const lm_draw *draw = &frame->draws.items[i];
        run->backdrop[i] = lm_draw_is_surface(draw) && (!lm_draw_writes_depth(draw) || draw->blend.enabled);
        suspect found = {.draw = i};
        if (is_cut(frame, draw, &found) && !lm_diagnosis_ignores(diagnosis, code, draw)) {
            *LM_PUSH(diagnosis->arena, run->suspects) = found;
            run->farthest = fmax(run->farthest, found.farthest);
        }
    }
    if (run->suspects.count)
        qsort(run->suspects.items, run->suspects.count, sizeof(suspect), largest_first);
}

/* The backdrop and some of the suspects, with the far plane beyond them all. */
static lm_image draw_uncut(trial *run, lm_preview preview, size_t first, size_t end)
{
    const lm_frame *frame = run->diagnosis->frame;
    bool *only = lm_duplicate(run->diagnosis->arena, run->backdrop, frame->draws.count, sizeof(bool));
    for (size_t i = first; i < end; i++)
        only[run->suspects.items[i].draw] = true;
    lm_preview_change(
        &preview, (lm_change){LM_SET_DEPTH_RANGE, .depth = {frame->view.near, 2 * run->farthest - frame->view.near}});
    return lm_preview_draw(run->diagnosis, &preview, only, false);
}

/* The samples at which something may be lost. */
typedef struct {
    lm_preview preview;
    lm_image backdrop;
    bool *lost; /* by sample */
    size_t lost_count;
} gap;

/* Keeps as lost only the samples at which the pictures are alike, or with `alike` false, plainly unlike. */
static void narrow(gap *hole, lm_image a, lm_image b, bool alike)
{
    hole->lost_count = 0;
    for (size_t i = 0; i < a.width * a.height; i++) {
        const int difference = hole->lost[i] ? lm_pixel_difference(a.pixels + 4 * i, b.pixels + 4 * i) : 0;
        hole->lost[i] &= alike ? difference <= SAME_COLOR : difference >= VISIBLE_CHANGE;
        hole->lost_count += hole->lost[i];
    }
}

static gap open_gap(trial *run, double samples)
{
    gap hole = {.preview = lm_preview_of_all(run->diagnosis, samples)};
    hole.backdrop = lm_preview_draw(run->diagnosis, &hole.preview, run->backdrop, false);
    hole.lost_count = hole.backdrop.width * hole.backdrop.height;
    hole.lost = LM_NEW(run->diagnosis->arena, bool, hole.lost_count);
    for (size_t i = 0; i < hole.lost_count; i++)
        hole.lost[i] = true;
    return hole;
}

/* The side of the largest square of lost samples, over the picture's shorter side. */
static double thickness(lm_arena *arena, const gap *hole)
{
    const size_t width = hole->backdrop.width, height = hole->backdrop.height, row = width + 1;
    uint16_t *sides = LM_NEW(arena, uint16_t, row * (height + 1)), largest = 0;
    for (size_t y = 0; y < height; y++)
        for (size_t x = 0; x < width; x++) {
            if (!hole->lost[y * width + x])
                continue;
            uint16_t *corner = &sides[y * row + x];
            const uint16_t beside = corner[1] < corner[row] ? corner[1] : corner[row];
            corner[row + 1] = (uint16_t)((beside < *corner ? beside : *corner) + 1);
            largest = corner[row + 1] > largest ? corner[row + 1] : largest;
        }
    return largest / (double)(width < height ? width : height);
}

static size_t count_changed(lm_image a, lm_image b)
{
    size_t count = 0;
    for (size_t i = 0; i < a.width * a.height; i++)
        count += lm_pixel_difference(a.pixels + 4 * i, b.pixels + 4 * i) >= VISIBLE_CHANGE;
    return count;
}

static double coverage(const gap *hole)
{
    return (double)hole->lost_count / (double)(hole->backdrop.width * hole->backdrop.height);
}

/* `leniency` lowers the bar. */
static bool stands_out(trial *run, const gap *hole, lm_image uncut, double leniency)
{
    return coverage(hole) >= least_coverage * leniency &&
           (thickness(run->diagnosis->arena, hole) >= least_thickness * leniency ||
            (double)hole->lost_count >= least_share_lost * leniency * (double)count_changed(uncut, hole->backdrop));
}

/* Draws only the backdrop and the suspects. The finished picture tells where something nearer hides the gap. */
static bool glance_shows_gap(trial *run)
{
    gap hole = open_gap(run, glance_samples);
    narrow(&hole, hole.backdrop, lm_preview_finished(run->diagnosis, &hole.preview), true);
    if (hole.lost_count == 0)
        return false;
    const lm_image uncut = draw_uncut(run, hole.preview, 0, run->suspects.count);
    narrow(&hole, hole.backdrop, uncut, false);
    /* One suspect's loss cannot be weighed against the area of them all, so any that is more than a line will do. */
    const double rows = (double)(uncut.width < uncut.height ? uncut.width : uncut.height);
    return stands_out(run, &hole, uncut, 0.6) ||
           (run->suspects.count > 1 && thickness(run->diagnosis->arena, &hole) * rows > 1.5);
}

static const cJSON *describe(trial *run, const suspect *worst, const gap *hole, lm_image picture)
{
    const lm_frame *frame = run->diagnosis->frame;
    const lm_draw *draw = &frame->draws.items[worst->draw];
    double sums[3] = {0};
    for (size_t i = 0; i < picture.width * picture.height; i++)
        for (size_t c = 0; c < 3 && hole->lost[i]; c++)
            sums[c] += picture.pixels[4 * i + c] / (double)hole->lost_count;
    const lm_sphere sphere = lm_draw_sphere(draw);
    const double off_center = lm_vec3_distance(sphere.center, lm_mat4_column(&frame->view.world, 3));
    const bool is_dome = draw->side != LM_SIDE_FRONT && off_center < sphere.radius;
    return LM_EVIDENCE(
        run->diagnosis->arena, LM_FACT_NUMBER("far", frame->view.far), LM_FACT_NUMBER("depth", ceil(worst->farthest)),
        LM_FACT_NUMBERS("background", round(sums[0]), round(sums[1]), round(sums[2])),
        LM_FACT_NUMBER("gapPercent", 100 * coverage(hole)), LM_FACT_NUMBER("domeRadius", is_dome ? sphere.radius : NAN),
        is_dome ? LM_FACT_FLAG("domeFits", sphere.radius < frame->view.far) : (lm_fact){0});
}

void lm_diagnose_far_plane(lm_diagnosis *diagnosis)
{
    trial run = {.diagnosis = diagnosis};
    find_suspects(&run);
    if (run.suspects.count == 0 || !glance_shows_gap(&run))
        return;

    gap all = open_gap(&run, closer_samples);
    lm_preview further = all.preview;
    lm_preview_change(
        &further, (lm_change){LM_SET_DEPTH_RANGE,
                              .depth = {diagnosis->frame->view.near, 2 * run.farthest - diagnosis->frame->view.near}});
    const lm_image cut = lm_preview_draw(diagnosis, &all.preview, NULL, false);
    narrow(&all, cut, all.backdrop, true);
    narrow(&all, cut, lm_preview_draw(diagnosis, &further, NULL, false), false);

    /* A backdrop that is cut comes back in every redraw, so each suspect is drawn over the rest without it. */
    for (size_t i = 0; i < run.suspects.count; i++)
        run.backdrop[run.suspects.items[i].draw] = false;
    all.backdrop = lm_preview_draw(diagnosis, &all.preview, run.backdrop, false);
    lm_strings objects = {0};
    const cJSON *evidence = NULL;
    size_t most_lost = 0;
    for (size_t i = 0; i < run.suspects.count && i < MOST_SUSPECTS_TRIED && all.lost_count; i++) {
        gap own = all;
        own.lost = lm_duplicate(diagnosis->arena, all.lost, cut.width * cut.height, sizeof(bool));
        const lm_image uncut = draw_uncut(&run, all.preview, i, i + 1);
        narrow(&own, uncut, all.backdrop, false);
        if (!stands_out(&run, &own, uncut, 1))
            continue;
        const char *label = diagnosis->frame->draws.items[run.suspects.items[i].draw].object->label;
        *LM_PUSH(diagnosis->arena, objects) = label;
        if (own.lost_count > most_lost) {
            most_lost = own.lost_count;
            evidence = describe(&run, &run.suspects.items[i], &own, all.backdrop);
            objects.items[objects.count - 1] = objects.items[0];
            objects.items[0] = label;
        }
    }
    if (evidence)
        lm_diagnosis_warn(diagnosis, code, objects, evidence);
}
