#include "core/frame/view.h"
#include "source/scene/evaluate/evaluation.h"

static bool has_setting(const lm_shot *shot, lm_setting_kind kind)
{
    for (size_t i = 0; i < shot->settings.count; i++)
        if (shot->settings.items[i].kind == kind)
            return true;
    return false;
}

static bool store_setting(const lm_setting *setting, lm_value value, const lm_camera *camera, lm_camera_state *state,
                          lm_error *err)
{
    if (setting->kind == LM_SET_CAMERA_FOV) {
        if (camera->orthographic)
            return lm_fail(err, NULL, "choose a perspective camera", "an orthographic camera has no fov");
        return lm_value_to_number(value, &state->fov, err) &&
               ((state->fov > 0 && state->fov < 180) ||
                lm_fail(err, NULL, "give the vertical angle in degrees, such as 50", "%g is not between 0 and 180",
                        state->fov));
    }
    lm_vec3 *point = setting->kind == LM_SET_CAMERA_POSITION ? &state->position : &state->target;
    double parts[3] = {point->x, point->y, point->z};
    if (!(setting->index == LM_NONE ? lm_value_to_vector(value, 3, parts, err)
                                    : lm_value_to_number(value, &parts[setting->index], err)))
        return false;
    *point = lm_vec3_from_doubles(parts);
    return true;
}

static bool apply_settings(lm_evaluation *evaluation, lm_setting_kind kind, lm_camera_state *state, lm_error *err)
{
    const lm_environment environment = lm_context_environment(&evaluation->context);
    const lm_shot *shot = evaluation->shot;
    for (size_t i = 0; i < shot->settings.count; i++) {
        const lm_setting *setting = &shot->settings.items[i];
        lm_value value;
        if (setting->kind == kind && !(lm_expr_evaluate(setting->value, &environment, &value, err) &&
                                       store_setting(setting, value, shot->camera, state, err)))
            return lm_error_locate(err, lm_format(evaluation->arena, "--set %s", setting->name));
    }
    return true;
}

/* An imported camera has a direction but no target. Most look at the origin, so take the point of the line of sight
 * nearest to it. */
static lm_vec3 implied_target(lm_vec3 position, const lm_mat4 *world)
{
    const lm_vec3 back = lm_vec3_normalize(lm_mat4_column(world, 2));
    const double distance = lm_vec3_dot(position, back);
    return lm_vec3_sub(position, lm_vec3_scale(back, distance > 1e-6 ? distance : 1));
}

bool lm_camera_move_node(lm_evaluation *evaluation, lm_mat4 *world, lm_error *err)
{
    lm_camera_state state = {.position = lm_mat4_column(world, 3)};
    if (!apply_settings(evaluation, LM_SET_CAMERA_POSITION, &state, err))
        return false;
    world->m[12] = state.position.x;
    world->m[13] = state.position.y;
    world->m[14] = state.position.z;
    if (!has_setting(evaluation->shot, LM_SET_CAMERA_TARGET))
        return true;
    state.target = implied_target(state.position, world);
    if (!apply_settings(evaluation, LM_SET_CAMERA_TARGET, &state, err))
        return false;
    const lm_vec3 scale = {lm_vec3_length(lm_mat4_column(world, 0)), lm_vec3_length(lm_mat4_column(world, 1)),
                           lm_vec3_length(lm_mat4_column(world, 2))};
    const lm_mat4 scaling = lm_mat4_compose((lm_vec3){0}, LM_QUAT_IDENTITY, scale);
    const lm_mat4 aimed = lm_mat4_look_at(state.position, state.target, (lm_vec3){0, 1, 0});
    *world = lm_mat4_multiply(&aimed, &scaling);
    return true;
}

static bool stand_on_node(lm_evaluation *evaluation, lm_camera_state *state, lm_mat4 *world, lm_error *err)
{
    const lm_mat4 *of_node =
        lm_evaluate_world(evaluation, lm_camera_node(evaluation->scene, evaluation->shot->camera), err);
    if (!of_node)
        return false;
    lm_quat rotation;
    lm_vec3 scale;
    lm_mat4_decompose(of_node, &state->position, &rotation, &scale);
    *world = lm_mat4_compose(state->position, rotation, (lm_vec3){1, 1, 1});
    state->target = implied_target(state->position, world);
    state->up = lm_mat4_column(world, 1);
    return apply_settings(evaluation, LM_SET_CAMERA_TARGET, state, err);
}

static bool stand_free(lm_evaluation *evaluation, double aspect, lm_camera_state *state, lm_mat4 *world, lm_error *err)
{
    const bool framed = evaluation->shot->camera->framed;
    lm_sphere subject = {0};
    if ((framed && !lm_framing_place(evaluation, aspect, state, &subject, err)) ||
        !apply_settings(evaluation, LM_SET_CAMERA_POSITION, state, err) ||
        !apply_settings(evaluation, LM_SET_CAMERA_TARGET, state, err))
        return false;
    if (framed)
        lm_framing_set_depth(evaluation->scene, subject, state);
    *world = lm_mat4_look_at(state->position, state->target, state->up);
    return true;
}

/* Within 1%, or within the pixel that rounding a size may have cost. */
static bool has_shape(const lm_viewport *viewport, double aspect)
{
    return aspect > 0 && fabs(aspect * viewport->height - viewport->width) <= fmax(1, 0.01 * viewport->width);
}

/* A file's projection holds on a picture of its own shape, or of the shape of the canvas that it was saved from. On
 * any other it follows the picture, as an app's does when its window is resized. */
static bool keeps_own_shape(const lm_camera *camera, const lm_viewport *viewport, double own_aspect)
{
    return own_aspect > 0 &&
           (camera->window.width > 0 || has_shape(viewport, own_aspect) || has_shape(viewport, camera->canvas_aspect));
}

static void fit_bounds(const lm_camera *camera, const lm_viewport *viewport, lm_camera_state *state)
{
    const double height = fabs(state->top - state->bottom), width = state->right - state->left;
    if (!isnan(width) && (!camera->object || keeps_own_shape(camera, viewport, fabs(width) / height)))
        return;
    const double middle = isnan(width) ? 0 : state->left + width / 2;
    const double reach = (width < 0 ? -height : height) * viewport->width / viewport->height / 2;
    state->left = middle - reach;
    state->right = middle + reach;
}

static const char *fault_in(const lm_camera *camera, const lm_camera_state *state)
{
    if (!(state->far > state->near))
        return "its far plane is not beyond its near plane";
    if (!(state->zoom > 0))
        return "its zoom is not above 0";
    if (!(lm_vec3_length(state->up) > 0))
        return "its up vector has no length";
    if (camera->orthographic)
        return state->left == state->right || state->top == state->bottom ? "its bounds enclose nothing" : NULL;
    if (!(state->fov > 0 && state->fov < 180))
        return "its fov is not between 0 and 180 degrees";
    return state->near > 0 ? NULL : "its near plane is not above 0";
}

static lm_value record_of(lm_arena *arena, const lm_camera *camera, const lm_camera_state *state, const lm_mat4 *world)
{
    static const char *const keys[] = {"position", "target", "direction", "up", "fov", "near", "far", "zoom", "name"};
    const lm_value values[LM_COUNT(keys)] = {lm_value_vec3(state->position),
                                             lm_value_vec3(state->target),
                                             lm_value_vec3(lm_vec3_scale(lm_mat4_column(world, 2), -1)),
                                             lm_value_vec3(state->up),
                                             lm_value_number(state->fov),
                                             lm_value_number(state->near),
                                             lm_value_number(state->far),
                                             lm_value_number(state->zoom),
                                             lm_value_string(camera->name ? camera->name : "")};
    return lm_value_record(LM_COUNT(keys), keys, lm_duplicate(arena, values, LM_COUNT(keys), sizeof *values));
}

static void fill_picture_with(const lm_camera_window *window, lm_mat4 *projection)
{
    if (window->width == 0)
        return;
    const lm_vec3 scale = {1 / window->width, 1 / window->height, 1};
    const lm_vec3 move = {(1 - 2 * window->x) * scale.x - 1, (2 * window->y - 1) * scale.y + 1, 0};
    const lm_mat4 enlarge = lm_mat4_compose(move, LM_QUAT_IDENTITY, scale);
    *projection = lm_mat4_multiply(&enlarge, projection);
}

/* A view offset enlarges one part of the view to fill the picture, and a film offset slides it sideways. */
static void shift_view(lm_evaluation *evaluation, double aspect)
{
    const lm_camera *camera = evaluation->shot->camera;
    const lm_viewport *viewport = &evaluation->shot->viewport, *own = &evaluation->scene->size;
    lm_mat4 *projection = &evaluation->view.projection;
    fill_picture_with(&camera->window, projection);
    if (viewport->width == own->width && viewport->height == own->height && viewport->pixel_ratio == own->pixel_ratio)
        fill_picture_with(&camera->canvas_window, projection);
    projection->m[8] += projection->m[0] * camera->film_shift / fmin(aspect, 1);
    if (camera->skew)
        *projection = lm_mat4_multiply(projection, camera->skew);
}

/* The projection already holds the app's zoom, so `fov` is the angle that is seen. */
static bool take_from_base(lm_evaluation *evaluation)
{
    const lm_view *view = &evaluation->base->view;
    const lm_camera_state state = {.position = lm_mat4_column(&view->world, 3),
                                   .target = evaluation->base->target,
                                   .up = lm_mat4_column(&view->world, 1),
                                   .fov = view->orthographic ? NAN : atan(1 / view->projection.m[5]) * 360 / M_PI,
                                   .near = view->near,
                                   .far = view->far,
                                   .zoom = 1};
    evaluation->view = *view;
    evaluation->target = state.target;
    evaluation->camera = record_of(evaluation->arena, evaluation->shot->camera, &state, &view->world);
    return true;
}

static bool evaluate(lm_evaluation *evaluation, lm_error *err)
{
    if (evaluation->base)
        return take_from_base(evaluation);
    const lm_camera *camera = evaluation->shot->camera;
    const lm_viewport *viewport = &evaluation->shot->viewport;
    const double aspect =
        keeps_own_shape(camera, viewport, camera->aspect) ? camera->aspect : viewport->width / viewport->height;
    lm_camera_state state = camera->state;
    lm_mat4 world;
    if (!lm_context_apply(&evaluation->context, &camera->bindings, &state, err) ||
        !apply_settings(evaluation, LM_SET_CAMERA_FOV, &state, err) ||
        !(camera->object ? stand_on_node(evaluation, &state, &world, err)
                         : stand_free(evaluation, aspect, &state, &world, err)))
        return false;
    if (camera->orthographic)
        fit_bounds(camera, viewport, &state);
    const char *fault = fault_in(camera, &state);
    if (fault)
        return lm_fail(err, NULL, "a usual camera has fov 50, near 0.1, far 2000, zoom 1 and up [0, 1, 0]",
                       "camera \"%s\" can see nothing: %s", camera->name ? camera->name : "", fault);
    const bool keeps_scale = camera->object && LM_BEFORE(evaluation->scene->state.renderer.revision, UNSCALED_VIEW);
    const lm_mat4 *eye = keeps_scale ? &evaluation->evaluator->worlds[camera->object] : &world;
    evaluation->view =
        camera->orthographic ? lm_view_orthographic(eye, &state) : lm_view_perspective(eye, &state, aspect);
    shift_view(evaluation, aspect);
    evaluation->target = state.target;
    evaluation->camera = record_of(evaluation->arena, camera, &state, &world);
    return true;
}

bool lm_evaluate_camera(lm_evaluation *evaluation, lm_error *err)
{
    lm_step_state *progress = &evaluation->camera_progress;
    return *progress == LM_KNOWN || (lm_step_begin(evaluation, progress, "the camera", NULL, err) &&
                                     lm_step_end(evaluation, progress, evaluate(evaluation, err)));
}
