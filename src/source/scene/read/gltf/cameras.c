/* Cameras. */
#include "source/scene/read/gltf/reader.h"

static const lm_choice projection_names[] = {{"perspective", false, NULL}, {"orthographic", true, NULL}};
static const lm_choices projections = LM_CHOICES("camera type", projection_names);

/* three.js reads 0 as it reads an absent value. */
static double nonzero_or(lm_gltf *gltf, lm_cursor at, double fallback)
{
    const double number = lm_cursor_given(at) ? lm_cursor_number_in(at, 0, INFINITY, gltf->err) : 0;
    return number > 0 ? number : fallback;
}

static void read_perspective(lm_gltf *gltf, lm_cursor at, lm_camera *camera)
{
    const lm_cursor fov_at = lm_cursor_key(at, "yfov");
    const double fov = lm_cursor_number(fov_at, gltf->err);
    if (fov <= 0 || fov >= M_PI)
        lm_fail_at(gltf->err, fov_at, "give the vertical angle in radians, such as 0.8", "%g is not between 0 and π",
                   fov);
    camera->state.fov = lm_degrees(fov);
    camera->aspect = nonzero_or(gltf, lm_cursor_key(at, "aspectRatio"), 0);
    camera->state.near = nonzero_or(gltf, lm_cursor_key(at, "znear"), 1);
    camera->state.far = nonzero_or(gltf, lm_cursor_key(at, "zfar"), 2e6);
}

static void read_orthographic(lm_gltf *gltf, lm_cursor at, lm_camera_state *state)
{
    state->right = lm_cursor_number(lm_cursor_key(at, "xmag"), gltf->err);
    state->top = lm_cursor_number(lm_cursor_key(at, "ymag"), gltf->err);
    state->left = -state->right;
    state->bottom = -state->top;
    state->near = lm_cursor_number(lm_cursor_key(at, "znear"), gltf->err);
    state->far = lm_cursor_number(lm_cursor_key(at, "zfar"), gltf->err);
    if (state->right == 0 || state->top == 0)
        lm_fail_at(gltf->err, at, "give half the view's width and height", "xmag and ymag cannot be 0");
}

bool lm_gltf_attach_camera(lm_gltf *gltf, lm_cursor reference, const lm_node *node, const char *node_name)
{
    const lm_gltf_item *item = lm_gltf_follow(gltf, LM_GLTF_CAMERAS, reference);
    if (!item || gltf->import->mode == LM_IMPORT_MODEL)
        return item;
    const char *name = node_name ? node_name : lm_gltf_name(gltf, item->at);
    if (!name)
        name = lm_format(gltf->scratch, "camera_%zu", item->index);
    lm_camera *camera = lm_scene_add_camera(gltf->scene, lm_gltf_unique_name(gltf, &gltf->camera_names, name));
    camera->object = node->id;
    camera->orthographic = lm_cursor_choice(lm_cursor_key(item->at, "type"), &projections, gltf->err);
    const lm_cursor lens = lm_cursor_key(item->at, lm_choices_name(&projections, camera->orthographic));
    if (!lm_cursor_is_object(lens, gltf->err))
        return false;
    if (camera->orthographic)
        read_orthographic(gltf, lens, &camera->state);
    else
        read_perspective(gltf, lens, camera);
    if (camera->state.far <= camera->state.near)
        lm_fail_at(gltf->err, lens, "move zfar beyond znear", "zfar (%g) is not beyond znear (%g)", camera->state.far,
                   camera->state.near);
    lm_gltf_warn_of_extensions(gltf, item->at, camera->name);
    return !lm_failed(gltf->err);
}
