/* shot.h: a Shot, one choice of everything that a scene leaves open. Plain data that borrows all it points to. */
#ifndef LM_FRAME_SHOT_H
#define LM_FRAME_SHOT_H

#include "scene/scene.h"

/* What --set can set. */
typedef enum { LM_SET_PARAM, LM_SET_CAMERA_POSITION, LM_SET_CAMERA_TARGET, LM_SET_CAMERA_FOV } lm_setting_kind;

typedef struct {
    const char *name; /* as typed: "wake", "camera.position.x" */
    lm_setting_kind kind;
    size_t index; /* of the parameter; or of the component, LM_NONE for the whole vector */
    const lm_expr *value;
} lm_setting;
typedef LM_LIST(lm_setting) lm_settings;

/* Renderer settings that take the place of the scene's. */
typedef struct {
    lm_render_settings values;
    bool tone_mapping, exposure, samples, shadows, pipeline; /* which of them are given */
} lm_render_overrides;

typedef struct {
    const lm_phase *phase; /* NULL for a scene with none */
    const lm_camera *camera;
    lm_viewport viewport;
    double time;
    const char *animation; /* the name or index of one of the scene's, or NULL */
    lm_render_overrides renderer;
    lm_settings settings; /* stronger than the phase; a later one wins */
} lm_shot;

/* Fills in all but the value. The failure has no place, and offers the names there are. */
bool lm_setting_find(const lm_scene *scene, const char *name, lm_setting *setting, lm_error *err);

#endif
