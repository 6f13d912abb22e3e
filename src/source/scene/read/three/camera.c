/* camera.c: perspective and orthographic cameras. */
#include "source/scene/read/three/reader.h"

static bool has_type(lm_cursor at, const char *type)
{
    return lm_text_equal(cJSON_GetStringValue(lm_cursor_key(at, "type").node), type);
}

bool lm_three_is_camera(lm_cursor at)
{
    return has_type(at, "PerspectiveCamera") || has_type(at, "OrthographicCamera");
}

/* A camera is chosen by its name, so each needs one of its own: camera, camera_2, camera_3. */
static const char *unique_name(lm_three *three, const char *wanted)
{
    size_t *uses = lm_map_get_text(&three->camera_names, wanted);
    const char *name = wanted;
    while (uses && lm_map_get_text(&three->camera_names, name))
        name = lm_format(three->scratch, "%s_%zu", wanted, ++*uses);
    uses = LM_NEW(three->scratch, size_t, 1);
    *uses = 1;
    lm_map_put_text(&three->camera_names, name, uses);
    return name;
}

static double positive_or(lm_cursor object, const char *key, double fallback, lm_error *err)
{
    const lm_cursor at = lm_cursor_key(object, key);
    const double value = lm_cursor_number_or(at, fallback, err);
    if (value <= 0)
        lm_fail_at(err, at, NULL, "%g is not above 0", value);
    return value;
}

/* setViewOffset: the camera shows one rectangle of a larger picture. Returns that rectangle's shape, or 0. */
static double read_view(lm_cursor view, lm_camera *camera, lm_error *err)
{
    if (!lm_three_is_set(view, "enabled"))
        return 0;
    const double full_width = positive_or(view, "fullWidth", 1, err);
    const double full_height = positive_or(view, "fullHeight", 1, err);
    camera->window = (lm_camera_window){.x = lm_cursor_number_or(lm_cursor_key(view, "offsetX"), 0, err) / full_width,
                                        .y = lm_cursor_number_or(lm_cursor_key(view, "offsetY"), 0, err) / full_height,
                                        .width = positive_or(view, "width", 1, err) / full_width,
                                        .height = positive_or(view, "height", 1, err) / full_height};
    return camera->window.width / camera->window.height;
}

/* These two return the shape of the camera's view. */
static double read_perspective(lm_cursor at, lm_camera *camera, lm_error *err)
{
    lm_camera_state *state = &camera->state;
    state->fov = lm_cursor_number_or(lm_cursor_key(at, "fov"), 50, err);
    if (state->fov <= 0 || state->fov >= 180)
        lm_fail_at(err, lm_cursor_key(at, "fov"), NULL, "%g is not between 0 and 180 degrees", state->fov);
    state->near = positive_or(at, "near", 0.1, err);
    const double aspect = positive_or(at, "aspect", 1, err);
    camera->film_shift =
        lm_cursor_number_or(lm_cursor_key(at, "filmOffset"), 0, err) / positive_or(at, "filmGauge", 35, err);
    return aspect;
}

static double read_orthographic(lm_cursor at, lm_camera *camera, lm_error *err)
{
    lm_camera_state *state = &camera->state;
    state->near = lm_cursor_number_or(lm_cursor_key(at, "near"), 0.1, err);
    state->left = lm_cursor_number_or(lm_cursor_key(at, "left"), -1, err);
    state->right = lm_cursor_number_or(lm_cursor_key(at, "right"), 1, err);
    state->top = lm_cursor_number_or(lm_cursor_key(at, "top"), 1, err);
    state->bottom = lm_cursor_number_or(lm_cursor_key(at, "bottom"), -1, err);
    if (state->left == state->right || state->top == state->bottom)
        lm_fail_at(err, at, NULL, "the camera's view has no width or no height");
    return fabs((state->right - state->left) / (state->top - state->bottom));
}

/* A part of a larger view cannot follow the picture's shape, so the picture takes its shape. */
static void fit_picture(lm_viewport *size, double shape)
{
    if (shape * size->height <= size->width)
        size->width = fmax(round(shape * size->height), 1);
    else
        size->height = fmax(round(size->width / shape), 1);
}

/* At a fractional pixel ratio three.js may round its viewport up and its canvas down, losing the top row and the last
 * column. */
static void read_canvas(lm_three *three, lm_camera *camera)
{
    const lm_viewport *size = &three->scene->size;
    const lm_cursor renderer = lm_cursor_key(lm_cursor_key(three->file, "lookmeterExport"), "renderer");
    camera->canvas_aspect = size->width / size->height;
    if (!lm_three_is_set(renderer, "roundedViewport"))
        return;
    const double width = size->width * size->pixel_ratio, height = size->height * size->pixel_ratio;
    camera->canvas_window = (lm_camera_window){.y = 1 - floor(height) / round(height),
                                               .width = floor(width) / round(width),
                                               .height = floor(height) / round(height)};
}

void lm_three_add_camera(lm_three *three, lm_cursor at, const lm_node *node)
{
    lm_error *err = three->err;
    lm_viewport *size = &three->scene->size;
    lm_camera *camera = lm_scene_add_camera(three->scene, unique_name(three, node->name[0] ? node->name : "camera"));
    camera->object = node->id;
    camera->orthographic = has_type(at, "OrthographicCamera");
    camera->state.zoom = positive_or(at, "zoom", 1, err);
    camera->state.far = lm_cursor_number_or(lm_cursor_key(at, "far"), 2000, err);
    const double aspect = camera->orthographic ? read_orthographic(at, camera, err) : read_perspective(at, camera, err);
    const double window_shape = read_view(lm_cursor_key(at, "view"), camera, err);
    lm_mat4 skew;
    if (lm_three_is_set(at, "skew") && lm_cursor_numbers(lm_cursor_key(at, "skew"), skew.m, 16, err))
        camera->skew = lm_duplicate(three->scene->arena, &skew, 1, sizeof skew);
    if (camera->state.far == camera->state.near)
        lm_fail_at(err, at, NULL, "the camera's near and far planes are both at %g", camera->state.far);
    if (lm_failed(err))
        return;

    camera->aspect = camera->orthographic ? 0 : aspect;
    if (three->camera_names.count > 1)
        return;
    if (three->is_export)
        read_canvas(three, camera);
    else if (window_shape > 0)
        fit_picture(size, aspect * window_shape);
}
