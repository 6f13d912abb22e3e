#include "analysis/diagnose/close_faces.h"

#include <stdlib.h>

enum { MOST_PIECES = 256, MOST_FACES = 512 };
static const double depth_steps = 1 << 24, least_coverage = 0.001;

/* In the view's space. */
typedef struct {
    size_t draw, piece, area;
    lm_vec3 center, normal, halves[2];
} face;
typedef LM_LIST(face) faces;

/* The distance that one step of a 24-bit depth buffer spans. */
static double step_at(const lm_view *view, double depth)
{
    return (view->orthographic ? view->far - view->near : depth * depth * (1 / view->near - 1 / view->far)) /
           depth_steps;
}

static double pixel_at(const lm_frame *frame, double depth)
{
    return 2 * (frame->view.orthographic ? 1 : depth) / (fabs(frame->view.projection.m[5]) * (double)frame->height);
}

static void add_faces(const lm_diagnosis *diagnosis, face of, faces *all)
{
    const lm_frame *frame = diagnosis->frame;
    const lm_draw *draw = &frame->draws.items[of.draw];
    const lm_mat4 to_view = lm_piece_to_view(frame, draw, of.piece);
    const lm_bounds box = draw->geometry->box;
    const lm_vec3 middle = lm_mat4_point(&to_view, lm_vec3_mix(box.min, box.max, 0.5));
    const lm_vec3 halves[] = {lm_vec3_scale(lm_mat4_column(&to_view, 0), (box.max.x - box.min.x) / 2),
                              lm_vec3_scale(lm_mat4_column(&to_view, 1), (box.max.y - box.min.y) / 2),
                              lm_vec3_scale(lm_mat4_column(&to_view, 2), (box.max.z - box.min.z) / 2)};
    bool holds_camera = true;
    for (size_t i = 0; i < 3; i++)
        holds_camera &= fabs(lm_vec3_dot(middle, halves[i])) < lm_vec3_dot(halves[i], halves[i]);
    const bool shows_inside = holds_camera || draw->side == LM_SIDE_BACK;
    for (size_t i = 0; i < 6; i++) {
        const lm_vec3 out = lm_vec3_scale(halves[i / 2], i % 2 ? -1 : 1);
        of.center = lm_vec3_add(middle, out);
        of.halves[0] = halves[(i / 2 + 1) % 3];
        of.halves[1] = halves[(i / 2 + 2) % 3];
        of.normal = lm_vec3_normalize(lm_vec3_cross(of.halves[0], of.halves[1]));
        const double towards = lm_vec3_dot(of.normal, frame->view.orthographic ? (lm_vec3){0, 0, -1} : of.center);
        const double outwards = lm_vec3_dot(of.normal, out);
        const bool shows = outwards == 0 ? i % 2 == 0 : (towards * outwards < 0) != shows_inside;
        if (shows && lm_vec3_length(of.normal) > 0)
            *LM_PUSH(diagnosis->arena, *all) = of;
    }
}

static bool overlaps_along(const face *a, const face *b, lm_vec3 half)
{
    const lm_vec3 axis = lm_vec3_normalize(half);
    const double own = lm_vec3_length(half), apart = fabs(lm_vec3_dot(lm_vec3_sub(b->center, a->center), axis));
    const double other = fabs(lm_vec3_dot(b->halves[0], axis)) + fabs(lm_vec3_dot(b->halves[1], axis));
    return own + other - apart > 0.05 * fmin(own, other);
}

static bool are_close(const lm_view *view, const face *a, const face *b)
{
    if ((a->draw == b->draw && a->piece == b->piece) || fabs(lm_vec3_dot(a->normal, b->normal)) < 0.9999)
        return false;
    const double far = fmax(lm_vec3_length(a->center), lm_vec3_length(b->center));
    return fabs(lm_vec3_dot(lm_vec3_sub(b->center, a->center), a->normal)) <= 4 * step_at(view, far) + 1e-6 * far &&
           overlaps_along(a, b, a->halves[0]) && overlaps_along(a, b, a->halves[1]);
}

static int largest_first(const void *first, const void *second)
{
    const face *a = first, *b = second;
    return a->area != b->area ? (a->area < b->area) - (a->area > b->area) : (a->draw > b->draw) - (a->draw < b->draw);
}

lm_suspects lm_find_close_faces(const lm_diagnosis *diagnosis, lm_warning_code code, double *depth)
{
    const lm_frame *frame = diagnosis->frame;
    const double least_area = least_coverage * (double)(frame->width * frame->height);
    lm_suspects suspects = lm_suspects_new(diagnosis);
    faces all = {0};
    for (size_t i = 0; i < frame->draws.count; i++) {
        const lm_draw *draw = &frame->draws.items[i];
        const lm_material_state *state = &draw->material->state;
        if (draw->object->type != LM_NODE_MESH || !state->depth_test || state->wireframe || lm_draw_skips_camera(draw))
            continue;
        for (size_t piece = 0; piece < lm_piece_count(draw) && piece < MOST_PIECES; piece++) {
            const lm_piece_bounds bounds = lm_piece_place(frame, draw, piece);
            const double middle = (fmax(bounds.nearest, 0) + bounds.farthest) / 2;
            if ((double)lm_extent_area(bounds.extent) < least_area)
                continue;
            add_faces(diagnosis, (face){i, piece, .area = lm_extent_area(bounds.extent)}, &all);
            if (step_at(&frame->view, middle) > pixel_at(frame, middle) / 4)
                lm_suspects_add(diagnosis, &suspects, code, i);
        }
    }
    if (all.count)
        qsort(all.items, all.count, sizeof(face), largest_first);
    const face *end = all.items + (all.count < MOST_FACES ? all.count : MOST_FACES);
    for (const face *a = all.items; a < end; a++)
        for (const face *b = a + 1; b < end; b++) {
            const lm_draw *one = &frame->draws.items[a->draw], *other = &frame->draws.items[b->draw];
            if ((one->object == other->object && a->piece == b->piece) ||
                !lm_draw_writes_depth(one < other ? one : other) || !are_close(&frame->view, a, b) ||
                lm_diagnosis_ignores(diagnosis, code, one) || lm_diagnosis_ignores(diagnosis, code, other))
                continue;
            lm_suspects_add(diagnosis, &suspects, code, a->draw);
            lm_suspects_add(diagnosis, &suspects, code, b->draw);
        }
    lm_suspects_limit(diagnosis, &suspects);
    /* The smallest, since a ground's middle may be anywhere. */
    if (suspects.list.count) {
        const lm_piece_bounds bounds =
            lm_piece_place(frame, &frame->draws.items[suspects.list.items[suspects.list.count - 1].draw], 0);
        *depth = (fmax(bounds.nearest, 0) + bounds.farthest) / 2;
    }
    return suspects;
}
