/* probe.h: named measures, as a scene or a suite asks for them. */
#ifndef LM_CORE_SHOT_PROBE_H
#define LM_CORE_SHOT_PROBE_H

#include "core/expr/property.h"

typedef enum { LM_PROBE_RING, LM_PROBE_REGION, LM_PROBE_VISIBILITY, LM_PROBE_CONTRAST } lm_probe_type;

/* In CSS pixels. The first number of `at` or `rect` is NaN when it is not given. */
typedef struct {
    double radius;
    double at[2];
    double rect[4]; /* `rect`, or the `region` in which a ring seeks the brightest pixel */
    lm_rgba color;  /* of the text in `rect` */
} lm_probe_state;

typedef struct {
    const char *name;
    lm_cursor source;
    lm_probe_type type;
    const char *object;  /* a name pattern, or NULL */
    const char *overlay; /* the name of a text, or NULL */
    const char *behind;  /* the path of a screenshot without its text, or NULL */
    lm_probe_state state;
    lm_bindings bindings;
} lm_probe;
typedef LM_LIST(lm_probe) lm_probes;

/* One entry of "probes". Whether its object, overlay or file exists is left to the caller. */
bool lm_probe_read(lm_arena *arena, const lm_scope *scope, lm_cursor entry, lm_probe *probe, lm_error *err);
/* Fails if the entries of `more` would pass the limit. */
bool lm_probes_fit(const lm_probes *probes, lm_cursor more, lm_error *err);

#endif
