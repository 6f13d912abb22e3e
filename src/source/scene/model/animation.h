/* animation.h: keyframes that move objects and weigh morph targets, as glTF stores them. */
#ifndef LM_SOURCE_SCENE_MODEL_ANIMATION_H
#define LM_SOURCE_SCENE_MODEL_ANIMATION_H

#include "core/base/names.h"

typedef enum { LM_TRACK_POSITION, LM_TRACK_ROTATION, LM_TRACK_SCALE, LM_TRACK_WEIGHTS } lm_track_path;
typedef enum { LM_INTERPOLATE_STEP, LM_INTERPOLATE_LINEAR, LM_INTERPOLATE_CUBIC } lm_interpolation;

typedef struct {
    const struct lm_node *node;
    lm_track_path path;
    lm_interpolation interpolation;
    const float *times; /* seconds, never falling */
    size_t key_count;   /* at least one */
    size_t size;        /* numbers in a value */
    /* A value for each key. A cubic track has three: the tangent in, the value and the tangent out. */
    const float *values;
} lm_track;

typedef struct {
    const char *name;            /* the file's, or "animation_2" as in three.js */
    size_t index;                /* in its file */
    const struct lm_node *model; /* what holds that file's objects */
    bool chosen;                 /* the scene file asks for it; a shot may choose another */
    double duration;             /* the last key's time, after which it starts again */
    LM_LIST(lm_track) tracks;
} lm_animation;
typedef LM_LIST(lm_animation) lm_animations;

/* Writes the track's `size` numbers at this time. Before the first key and after the last, that key holds. */
void lm_track_sample(const lm_track *track, double time, double *value);
/* Where the loop is after this many seconds. */
double lm_animation_local_time(const lm_animation *animation, double time);

/* Of `count` animations, the first with this name or, failing that, with this index in its file. NULL for none. */
const lm_animation *lm_animation_find(const lm_animation *animations, size_t count, const char *typed);
/* Says that there is no such animation, and which there are. The failure has no place. */
bool lm_fail_unknown_animation(lm_error *err, const lm_animation *animations, size_t count, const char *typed);

#endif
