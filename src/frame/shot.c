#include "frame/shot.h"

static const lm_setting camera_settings[] = {
    {.name = "camera.position", .kind = LM_SET_CAMERA_POSITION, .index = LM_NONE},
    {.name = "camera.target", .kind = LM_SET_CAMERA_TARGET, .index = LM_NONE},
    {.name = "camera.fov", .kind = LM_SET_CAMERA_FOV, .index = LM_NONE},
    {.name = "camera.position.x", .kind = LM_SET_CAMERA_POSITION, .index = 0},
    {.name = "camera.position.y", .kind = LM_SET_CAMERA_POSITION, .index = 1},
    {.name = "camera.position.z", .kind = LM_SET_CAMERA_POSITION, .index = 2},
    {.name = "camera.target.x", .kind = LM_SET_CAMERA_TARGET, .index = 0},
    {.name = "camera.target.y", .kind = LM_SET_CAMERA_TARGET, .index = 1},
    {.name = "camera.target.z", .kind = LM_SET_CAMERA_TARGET, .index = 2},
};

static bool fail_unknown_setting(const lm_scene *scene, const char *name, lm_error *err)
{
    lm_arena scratch = {0};
    lm_strings names = {0};
    for (size_t i = 0; i < scene->params.count; i++)
        *LM_PUSH(&scratch, names) = scene->params.items[i].name;
    for (size_t i = 0; i < LM_COUNT(camera_settings); i++)
        *LM_PUSH(&scratch, names) = camera_settings[i].name;
    lm_fail_unknown(err, NULL, "parameter", name, LM_STRING_NAMES(names.items, names.count));
    lm_arena_release(&scratch);
    return false;
}

bool lm_setting_find(const lm_scene *scene, const char *name, lm_setting *setting, lm_error *err)
{
    const size_t param = lm_index_find(&scene->param_index, name);
    const size_t of_camera = lm_names_find(LM_NAMES(camera_settings, LM_COUNT(camera_settings)), name);
    if (param == LM_NONE && of_camera == LM_NONE)
        return fail_unknown_setting(scene, name, err);
    if (param != LM_NONE && lm_scene_find_settable_param(scene, name, err) == LM_NONE)
        return false;
    const lm_expr *value = setting->value;
    *setting = param != LM_NONE
                   ? (lm_setting){.name = scene->params.items[param].name, .kind = LM_SET_PARAM, .index = param}
                   : camera_settings[of_camera];
    setting->value = value;
    return true;
}
