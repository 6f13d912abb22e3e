#include "analysis/diagnose/placement.h"

#include <string.h>

#include "analysis/probes/subjects.h"
#include "core/frame/view.h"

lm_sphere lm_piece_sphere(const lm_draw *draw, size_t piece)
{
    if (!draw->instances)
        return lm_draw_sphere(draw);
    const lm_mat4 local = lm_mat4_from_floats(draw->instances->matrices + 16 * piece);
    return lm_sphere_transform(lm_sphere_transform(draw->geometry->sphere, &local), &draw->world);
}

bool lm_view_to_pixels(const lm_frame *frame, lm_vec3 point, double *x, double *y)
{
    const lm_vec3 clip = lm_mat4_point(&frame->view.projection, point);
    const double w = lm_mat4_point_w(&frame->view.projection, point);
    *x = (1 + clip.x / w) / 2 * (double)frame->width;
    *y = (1 - clip.y / w) / 2 * (double)frame->height;
    return w > 0 && isfinite(*x) && isfinite(*y);
}

typedef struct {
    double left, top, right, bottom;
} outline;

static void widen(const lm_frame *frame, outline *box, lm_vec3 point)
{
    double x = 0, y = 0;
    if (lm_view_to_pixels(frame, point, &x, &y))
        *box = (outline){fmin(box->left, x), fmin(box->top, y), fmax(box->right, x), fmax(box->bottom, y)};
}

/* The outline is that of the corners beyond the near plane, and of the points where the box's edges pass through it. */
static lm_piece_bounds place_box(const lm_frame *frame, lm_bounds box, const lm_mat4 *to_view)
{
    const double near = frame->view.near;
    lm_piece_bounds placing = {.nearest = INFINITY, .farthest = -INFINITY};
    outline seen = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    lm_vec3 corners[8];
    for (unsigned i = 0; i < 8; i++) {
        const lm_vec3 corner = corners[i] =
            lm_mat4_point(to_view, (lm_vec3){i & 1 ? box.max.x : box.min.x, i & 2 ? box.max.y : box.min.y,
                                             i & 4 ? box.max.z : box.min.z});
        placing.nearest = fmin(placing.nearest, -corner.z);
        placing.farthest = fmax(placing.farthest, -corner.z);
        if (-corner.z >= near)
            widen(frame, &seen, corner);
        for (unsigned axis = 1; axis <= i; axis *= 2) {
            const lm_vec3 other = corners[i & ~axis];
            if ((-corner.z >= near) != (-other.z >= near))
                widen(frame, &seen, lm_vec3_mix(corner, other, (corner.z + near) / (corner.z - other.z)));
        }
    }
    if (seen.left <= seen.right)
        placing.extent = lm_extent_of_patch(
            (lm_patch){seen.left - 0.5, seen.top - 0.5, seen.right - seen.left + 1, seen.bottom - seen.top + 1},
            (lm_extent){0, 0, (long)frame->width, (long)frame->height});
    return placing;
}

lm_piece_bounds lm_piece_place(const lm_frame *frame, const lm_draw *draw, size_t piece)
{
    const lm_mat4 to_view = lm_piece_to_view(frame, draw, piece);
    return place_box(frame, draw->geometry->box, &to_view);
}

lm_extent lm_draw_extent(const lm_frame *frame, const lm_draw *draw)
{
    const lm_frame_material *material = draw->material;
    if (material->shader->vertex.text || material->maps[LM_MAP_DISPLACEMENT] || draw->object->type == LM_NODE_POINTS)
        return (lm_extent){0, 0, (long)frame->width, (long)frame->height};
    if (!draw->instances)
        return lm_piece_place(frame, draw, 0).extent;
    const lm_sphere sphere = lm_draw_sphere(draw);
    const lm_vec3 reach = {sphere.radius, sphere.radius, sphere.radius};
    const lm_vec3 center = lm_mat4_point(&frame->view.view, sphere.center);
    return place_box(frame, (lm_bounds){lm_vec3_sub(center, reach), lm_vec3_add(center, reach)}, &LM_MAT4_IDENTITY)
        .extent;
}

bool lm_draw_skips_camera(const lm_draw *draw)
{
    const char *vertex = draw->material->shader->vertex.text;
    return draw->is_unplaced || (vertex && !strstr(vertex, "projectionMatrix") && !strstr(vertex, "project_vertex"));
}
