/* A moved object or camera, as the matrices that three.js would have sent. */
#include <string.h>

#include "source/replay/change/finder.h"

static bool same_view(const lm_view *a, const lm_view *b)
{
    return lm_same_numbers(a->world.m, b->world.m, 16) && lm_same_numbers(a->projection.m, b->projection.m, 16);
}

const lm_view *lm_finder_view(const lm_edit_finder *work, const lm_recorded_draw *draw)
{
    const bool is_the_frames = draw->view && same_view(&draw->view->view, &work->was->view);
    return is_the_frames && !same_view(&work->was->view, &work->is->view) ? &work->is->view : NULL;
}

const lm_mat4 *lm_finder_world(lm_edit_finder *work, size_t command)
{
    const lm_recorded_draw *draw = lm_finder_draw(work, command);
    const lm_object *owner = work->recorded->names->owners[command];
    const lm_mat4 *was = &work->was->worlds[owner->id], *is = &work->is->worlds[owner->id];
    if (!draw->world || lm_same_numbers(was->m, is->m, 16))
        return NULL;
    /* In an earlier frame it may have stood elsewhere. */
    lm_mat4 *world = lm_duplicate(work->arena, draw->world, 1, sizeof *world);
    const lm_mat4 back = lm_mat4_invert(was), move = lm_mat4_multiply(is, &back);
    *world = lm_mat4_determinant(was) == 0 ? *is : lm_mat4_multiply(&move, world);
    return world;
}

static void set_normal_matrix(lm_edit_finder *work, size_t command, const lm_mat4 *to_view)
{
    const lm_mat4 inverse = lm_mat4_invert(to_view);
    double normal[9];
    for (size_t i = 0; i < LM_COUNT(normal); i++)
        normal[i] = inverse.m[4 * (i % 3) + i / 3];
    lm_finder_set(work, command, "normalMatrix", normal, LM_COUNT(normal));
}

bool lm_finder_place(lm_edit_finder *work, size_t command, const lm_view *view, const lm_mat4 *world)
{
    const lm_recorded_draw *draw = lm_finder_draw(work, command);
    if (!draw->view || !draw->world)
        return false;
    const lm_view *seen = view ? view : &draw->view->view;
    lm_mat4 placed;
    memcpy(placed.m, world ? world->m : draw->world, sizeof placed.m);
    const lm_mat4 to_view = lm_mat4_multiply(&seen->view, &placed);
    bool is_carried = lm_finder_set(work, command, "modelViewMatrix", to_view.m, 16);
    is_carried |= world && lm_finder_set(work, command, "modelMatrix", placed.m, 16);
    set_normal_matrix(work, command, &to_view);
    if (!view)
        return is_carried;
    lm_finder_set(work, command, "cameraPosition", view->world.m + 12, 3);
    lm_finder_set(work, command, "logDepthBufFC", &(double){2 / log2(view->far + 1)}, 1);
    is_carried |= lm_finder_set(work, command, "viewMatrix", view->view.m, 16);
    return lm_finder_set(work, command, "projectionMatrix", view->projection.m, 16) || is_carried;
}

void lm_find_place_edits(lm_edit_finder *work)
{
    const bool camera_changed = !same_view(&work->was->view, &work->is->view);
    bool has_camera = false;
    for (size_t i = 0; i < work->recorded->moment->end && (camera_changed || work->is->worlds != work->was->worlds);
         i++) {
        const lm_recorded_draw *draw = lm_finder_draw(work, i);
        const lm_view *view = draw ? lm_finder_view(work, draw) : NULL;
        const lm_mat4 *world = draw ? lm_finder_world(work, i) : NULL;
        if (!view && !world)
            continue;
        const bool is_placed = lm_finder_place(work, i, view, world);
        has_camera |= view && is_placed;
        /* A quad that fills the screen has no use for its matrices, but a program with blocks keeps them there. */
        if (world && !is_placed && (draw->blocks.count || !draw->view))
            lm_finder_refuse(work, work->recorded->names->owners[i], "position");
    }
    if (camera_changed && !has_camera)
        lm_finder_refuse(work, NULL, "camera");
}
