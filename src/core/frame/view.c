#include "core/frame/view.h"

static lm_view view_from(const lm_mat4 *world, const lm_camera_state *camera)
{
    return (lm_view){.world = *world, .view = lm_mat4_invert(world), .near = camera->near, .far = camera->far};
}

lm_view lm_view_perspective(const lm_mat4 *world, const lm_camera_state *camera, double aspect)
{
    const double top = camera->near * tan(lm_radians(camera->fov) / 2) / camera->zoom, right = top * aspect;
    lm_view view = view_from(world, camera);
    view.projection = lm_mat4_perspective(-right, right, top, -top, camera->near, camera->far);
    return view;
}

lm_view lm_view_orthographic(const lm_mat4 *world, const lm_camera_state *camera)
{
    const double x = (camera->right + camera->left) / 2, reach_x = (camera->right - x) / camera->zoom;
    const double y = (camera->top + camera->bottom) / 2, reach_y = (camera->top - y) / camera->zoom;
    lm_view view = view_from(world, camera);
    view.orthographic = true;
    view.projection =
        lm_mat4_orthographic(x - reach_x, x + reach_x, y + reach_y, y - reach_y, camera->near, camera->far);
    return view;
}

bool lm_view_project(const lm_view *view, lm_vec3 world, lm_vec3 *ndc)
{
    const lm_vec3 seen = lm_mat4_point(&view->view, world);
    const double w = lm_mat4_point_w(&view->projection, seen);
    /* A point level with the camera is very far off the picture, rather than at infinity. */
    *ndc = lm_vec3_scale(lm_mat4_point(&view->projection, seen), 1 / (w == 0 ? 1e-12 : w));
    return view->orthographic ? -seen.z >= fmin(view->near, 0) : w > 0;
}

/* Each plane is where one clip coordinate equals w or −w. */
lm_frustum lm_view_frustum(const lm_view *view)
{
    const lm_mat4 clip = lm_mat4_multiply(&view->projection, &view->view);
    lm_frustum frustum;
    for (int i = 0; i < 6; i++) {
        double plane[4];
        for (int column = 0; column < 4; column++)
            plane[column] = clip.m[4 * column + 3] + (i % 2 ? -1 : 1) * clip.m[4 * column + i / 2];
        const lm_vec3 normal = lm_vec3_from_doubles(plane);
        frustum.normals[i] = lm_vec3_normalize(normal);
        frustum.offsets[i] = plane[3] / lm_vec3_length(normal);
    }
    return frustum;
}

bool lm_frustum_touches(const lm_frustum *frustum, lm_sphere sphere)
{
    for (int i = 0; i < 6; i++)
        if (lm_vec3_dot(frustum->normals[i], sphere.center) + frustum->offsets[i] < -sphere.radius)
            return false;
    return true;
}

lm_sphere lm_sphere_transform(lm_sphere sphere, const lm_mat4 *matrix)
{
    return (lm_sphere){lm_mat4_point(matrix, sphere.center), sphere.radius * lm_mat4_largest_scale(matrix)};
}

lm_sphere lm_sphere_join(lm_sphere sphere, lm_sphere other)
{
    const double apart = lm_vec3_distance(sphere.center, other.center);
    if (other.radius < 0 || (sphere.radius >= 0 && apart + other.radius <= sphere.radius))
        return sphere;
    if (sphere.radius < 0 || apart + sphere.radius <= other.radius)
        return other;
    const double radius = (sphere.radius + apart + other.radius) / 2;
    return (lm_sphere){lm_vec3_mix(sphere.center, other.center, (radius - sphere.radius) / apart), radius};
}
