/* param.h: the named values that a phase, a look or --set can change. */
#ifndef LM_CORE_SHOT_PARAM_H
#define LM_CORE_SHOT_PARAM_H

#include "core/base/map.h"
#include "core/expr/expr.h"

/* A named value: a parameter of the scene or of a set of instances. */
typedef struct {
    const char *name;
    const lm_expr *value;
    const lm_cursor *fixed_by; /* a geometry, count or texture that was built from it, or NULL */
} lm_param;
typedef LM_LIST(lm_param) lm_params;

/* The index of a parameter that a phase, a look or --set is to set. Fails, with no place and LM_NONE, if there is none
 * or if something was built from it on loading, which a new value would not change. `index` has their positions. */
size_t lm_params_find_settable(const lm_params *params, const lm_map *index, const char *name, lm_error *err);

#endif
