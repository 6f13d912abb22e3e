/* settings.c: the names that --set and a look can set in a source. */
#include <string.h>

#include "source/source.h"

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

/* Any other value of a frame has a dot in its name. */
static const char *const short_names[] = {"exposure", "toneMapping", "background", "fog"};

static bool fail_unknown_setting(const lm_source *source, const lm_look *look, const char *name, lm_error *err)
{
    lm_arena scratch = {0};
    lm_strings names = {0};
    for (size_t i = 0; i < source->params.count; i++)
        *LM_PUSH(&scratch, names) = source->params.items[i].name;
    const lm_look_keys keys = look ? lm_look_own_keys(&scratch, look) : (lm_look_keys){0};
    for (size_t i = 0; i < keys.count; i++) {
        const char *key = lm_look_key_name(&scratch, keys.items[i]);
        *LM_PUSH(&scratch, names) = key;
    }
    for (size_t i = 0; i < LM_COUNT(camera_settings); i++)
        *LM_PUSH(&scratch, names) = camera_settings[i].name;
    for (size_t i = 0; i < LM_COUNT(short_names); i++)
        *LM_PUSH(&scratch, names) = short_names[i];
    lm_error unknown = {0};
    lm_fail_unknown(&unknown, NULL, "parameter", name, LM_STRING_NAMES(names.items, names.count));
    lm_fail(err, NULL, lm_format(&scratch, "%s; `lookmeter values` lists those of objects", unknown.hint), "%s",
            unknown.message);
    lm_arena_release(&scratch);
    return false;
}

static bool find_in_look(const lm_look *look, const char *name, lm_setting *setting, lm_error *err)
{
    const lm_look none = lm_look_neutral();
    *setting = (lm_setting){.name = name, .kind = LM_SET_LOOK, .value = setting->value};
    return lm_look_key_find(look ? look : &none, name, &setting->key, err);
}

bool lm_source_find_setting(const lm_source *source, const lm_look *look, const char *name, lm_setting *setting,
                            lm_error *err)
{
    const size_t param = lm_index_find(&source->param_index, name);
    const size_t of_camera = lm_names_find(LM_NAMES(camera_settings, LM_COUNT(camera_settings)), name);
    if (param == LM_NONE && lm_look_section_of(name) != LM_LOOK_PARAMS)
        return find_in_look(look, name, setting, err);
    if (param == LM_NONE && of_camera == LM_NONE) {
        *setting = (lm_setting){.name = name, .kind = LM_SET_VALUE, .value = setting->value};
        return strchr(name, '.') ||
               lm_names_find(LM_STRING_NAMES(short_names, LM_COUNT(short_names)), name) != LM_NONE ||
               fail_unknown_setting(source, look, name, err);
    }
    if (param != LM_NONE && lm_params_find_settable(&source->params, &source->param_index, name, err) == LM_NONE)
        return false;
    const lm_expr *value = setting->value;
    *setting = param != LM_NONE
                   ? (lm_setting){.name = source->params.items[param].name, .kind = LM_SET_PARAM, .index = param}
                   : camera_settings[of_camera];
    setting->value = value;
    return true;
}

const lm_look *lm_source_bind_look(const lm_source *source, lm_arena *arena, const lm_look *look, lm_error *err)
{
    lm_look *bound = LM_NEW(arena, lm_look, 1);
    *bound = lm_look_copy(arena, look);
    for (size_t i = 0; i < bound->params.count; i++) {
        lm_look_param *param = &bound->params.items[i];
        if (lm_params_find_settable(&source->params, &source->param_index, param->name, err) != LM_NONE)
            param->value = lm_expr_read(arena, param->at, &source->scope, err);
        if (lm_failed(err)) {
            lm_error_locate_at(err, param->at);
            return NULL;
        }
    }
    return bound;
}
