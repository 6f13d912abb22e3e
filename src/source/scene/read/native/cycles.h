/* cycles.h: finding parameters that depend on themselves, whether or not a shot would ever evaluate them. */
#ifndef LM_SOURCE_SCENE_READ_NATIVE_CYCLES_H
#define LM_SOURCE_SCENE_READ_NATIVE_CYCLES_H

#include "source/scene/model/symbols.h"

/* `owner` is the set of instances that has these parameters, or NULL for the scene's. */
bool lm_check_param_cycles(const lm_params *params, const lm_instances *owner, lm_error *err);

#endif
