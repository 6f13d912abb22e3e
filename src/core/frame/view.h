/* view.h: projections, and the spheres that three.js culls and sorts by. */
#ifndef LM_CORE_FRAME_VIEW_H
#define LM_CORE_FRAME_VIEW_H

#include "core/frame/geometry.h"

typedef struct {
    lm_vec3 position, target, up;
    double fov; /* vertical, in degrees */
    double near, far, zoom;
    /* An orthographic camera's bounds. With `left` and `right` NaN, the width follows the picture's shape. */
    double left, right, top, bottom;
} lm_camera_state;

typedef struct {
    lm_mat4 world, view, projection;
    bool orthographic;
    double near, far;
} lm_view;

/* These read the camera's fov or bounds, near, far and zoom. `world` has no scale. */
lm_view lm_view_perspective(const lm_mat4 *world, const lm_camera_state *camera, double aspect);
lm_view lm_view_orthographic(const lm_mat4 *world, const lm_camera_state *camera);

/* Normalised device coordinates, as Vector3.project gives them. Returns whether the point is ahead of the camera. */
bool lm_view_project(const lm_view *view, lm_vec3 world, lm_vec3 *ndc);

typedef struct {
    lm_vec3 normals[6]; /* pointing inwards */
    double offsets[6];
} lm_frustum;
lm_frustum lm_view_frustum(const lm_view *view);
bool lm_frustum_touches(const lm_frustum *frustum, lm_sphere sphere);

lm_sphere lm_sphere_transform(lm_sphere sphere, const lm_mat4 *matrix);
/* Grows `sphere` just enough to hold `other`, as three.js does: the result depends on the order. */
lm_sphere lm_sphere_join(lm_sphere sphere, lm_sphere other);

#endif
