/* shot.h: a Shot, one choice of everything that a scene leaves open. Plain data that borrows all it points to. */
#ifndef LM_FRAME_SHOT_H
#define LM_FRAME_SHOT_H

#include "look/look.h"
#include "scene/scene.h"

/* What --set can set. */
typedef enum {
    LM_SET_PARAM,
    LM_SET_CAMERA_POSITION,
    LM_SET_CAMERA_TARGET,
    LM_SET_CAMERA_FOV,
    LM_SET_LOOK
} lm_setting_kind;

typedef struct {
    const char *name; /* as typed: "wake", "camera.position.x" */
    lm_setting_kind kind;
    size_t index;    /* of the parameter; or of the component, LM_NONE for the whole vector */
    lm_look_key key; /* for LM_SET_LOOK */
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
    const lm_look *look; /* bound to the scene; NULL for none. Its parameters are weaker than the phase's. */
    lm_viewport viewport;
    double time;
    const char *animation; /* the name or index of one of the scene's, or NULL */
    lm_render_overrides renderer;
    bool no_overlays;
    lm_settings settings; /* stronger than the phase; a later one wins */
} lm_shot;

/* Fills in all but the value, and may borrow the name. `look` is any of the looks file, or NULL if there is none. The
 * failure has no place, and offers the names there are. */
bool lm_setting_find(const lm_scene *scene, const lm_look *look, const char *name, lm_setting *setting, lm_error *err);

/* A copy of a look with its parameters compiled for the scene. NULL if the scene cannot take one of them. */
const lm_look *lm_look_bind(lm_arena *arena, const lm_scene *scene, const lm_look *look, lm_error *err);

#endif
