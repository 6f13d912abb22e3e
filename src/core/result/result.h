/* result.h: the report as data. Every way of showing a run (JSON, CSV, a table) reads this and nothing else.
 * It holds no clock time, so the same command gives the same bytes. */
#ifndef LM_CORE_RESULT_RESULT_H
#define LM_CORE_RESULT_RESULT_H

#include "core/base/json.h"
#include "core/base/warning.h"

#define LM_VERSION "0.1.0"

/* How a rendered shot came about. An axis that the scene lacks is NULL. */
typedef struct {
    const char *scene, *phase, *camera, *look, *viewport, *animation;
    const char *looks_file, *edits_file; /* NULL where there is none */
    bool look_edited;
    double time;
    cJSON *set, *renderer;
    size_t draws, triangles;
    bool no_overlays;
    bool framed_camera, default_lights; /* the file had none, so they are ours */
    const char *default_environment;    /* what those lights are, or NULL */
} lm_shot_origin;

typedef struct {
    const char *name;
    const char *image;    /* the path of the picture, or NULL if none was written */
    size_t width, height; /* the picture's own pixels */
    double pixel_ratio;
    const lm_shot_origin *origin; /* NULL for a picture that was read */
    cJSON *extras;                /* the keys that a command adds; may be NULL */
    cJSON *method;                /* the options that changed what the measures mean; may be NULL */
    cJSON *sampling;              /* the frames of an average; otherwise NULL */
    cJSON *measures;
    cJSON *unmeasured; /* why each null probe is null; may be NULL */
    lm_warnings warnings;
} lm_shot_result;

/* All that it points to lives as long as `arena`. */
typedef struct {
    lm_arena *arena;
    const char *backend, *mesa, *driver; /* NULL when GL was not used */
    cJSON *extras;                       /* the keys that a command adds */
    LM_LIST(lm_shot_result *) shots;
    lm_strings reused;    /* the shots whose pictures all came from the cache of an earlier run */
    lm_warnings warnings; /* those that are about no one shot */
} lm_result;

lm_result *lm_result_new(lm_arena *arena);
/* Adds a shot that has only its name. */
lm_shot_result *lm_result_add_shot(lm_result *result, const char *name);

void lm_result_write_json(lm_text *out, const lm_result *result);
cJSON *lm_warnings_to_json(lm_arena *arena, const lm_warnings *warnings);

#endif
