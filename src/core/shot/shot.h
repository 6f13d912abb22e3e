/* shot.h: a Shot, one choice of everything that a source leaves open. It borrows all that it points to. */
#ifndef LM_CORE_SHOT_SHOT_H
#define LM_CORE_SHOT_SHOT_H

#include "core/expr/property.h"
#include "core/frame/state.h"
#include "core/frame/view.h"
#include "core/look/look.h"
#include "core/shot/param.h"

/* The part of a camera's view that the picture shows, in fractions from its top left. All of it when `width` is 0. */
typedef struct {
    double x, y, width, height;
} lm_camera_window;

typedef struct {
    const char *name;
    bool orthographic;
    lm_camera_state state;
    lm_bindings bindings;
    /* An imported camera. It stands where the object with this id does, looking down its −z axis, and the state's
     * position, target and up are unused. `aspect` is the file's, or 0 to follow the picture. */
    size_t object; /* 0 for a camera that stands free */
    double aspect;
    double canvas_aspect; /* of the canvas it was saved from, on which its projection holds even if stretched; or 0 */
    lm_camera_window window;
    lm_camera_window canvas_window; /* what a viewport larger than the exported canvas left of that part */
    double film_shift;              /* filmOffset over filmGauge */
    const lm_mat4 *skew;            /* if set, the projection is times this, as an oblique one is */
    bool framed; /* made up for a file with no camera: each frame places it so that all that is drawn is in view */
} lm_camera;
typedef LM_LIST(lm_camera) lm_cameras;

typedef struct {
    const char *name;
    double time;
    const char *camera; /* NULL for the scene's first */
    lm_params params;   /* each names one of the scene's */
} lm_phase;
typedef LM_LIST(lm_phase) lm_phases;
typedef LM_LIST(lm_viewport) lm_viewports;

/* What --set can set. */
typedef enum {
    LM_SET_PARAM,
    LM_SET_CAMERA_POSITION,
    LM_SET_CAMERA_TARGET,
    LM_SET_CAMERA_FOV,
    LM_SET_LOOK,
    LM_SET_VALUE /* of the Frame, found by its name each time (value_settings.h) */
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
    bool in_full; /* its frame lists what is out of view too, and has hashes, so any of its values can be read or set */
    lm_settings settings; /* stronger than the phase; a later one wins */
} lm_shot;

/* What a shot's frame has read of the clock so far, its probes included. With neither flag it is the same at any time.
 */
enum { LM_USES_TIME = 1 << 0, LM_USES_BEAT = 1 << 1 };
typedef unsigned lm_clock_use;

/* In the order of a shot's name. The last changes fastest. */
typedef enum { LM_AXIS_PHASE, LM_AXIS_CAMERA, LM_AXIS_LOOK, LM_AXIS_VIEWPORT, LM_AXIS_TIME, LM_AXIS_COUNT } lm_axis;
extern const char *const lm_axis_names[LM_AXIS_COUNT];

#endif
