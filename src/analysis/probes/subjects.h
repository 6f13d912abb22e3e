/* subjects.h: the things in a frame that a name pattern picks out, each to be counted once. A subject is an object
 * whose name fits, with all it holds; or one instance or copy of such an object. */
#ifndef LM_ANALYSIS_PROBES_SUBJECTS_H
#define LM_ANALYSIS_PROBES_SUBJECTS_H

#include "core/frame/frame.h"

typedef struct {
    const lm_object *object;
    size_t index;     /* among its instances or copies, or LM_NONE */
    lm_vec3 position; /* its origin; or its middle, when its vertices lie far from that */
    lm_sphere sphere; /* in the world */
    bool faded;       /* all of it has no opacity */
} lm_subject;

typedef struct {
    LM_LIST(lm_subject) list; /* those that have a draw */
    bool *marked;             /* by draw: whether it belongs to a subject */
    size_t *first;            /* by draw: its subject, or that of its first instance */
    bool *split;              /* by draw: whether each instance is a subject */
    bool any_visible;         /* some object that fits has something to draw, in view or not */
} lm_subjects;

/* A pattern that fits no object is a failure with no place. */
bool lm_subjects_find(lm_arena *arena, const lm_frame *frame, const char *pattern, lm_subjects *subjects,
                      lm_error *err);

/* Round all of a draw, in the world. */
lm_sphere lm_draw_sphere(const lm_draw *draw);
/* Whether all its pixels lie in that sphere, as those of points or of a user's vertex shader need not. */
bool lm_draw_is_bounded(const lm_draw *draw);

#endif
