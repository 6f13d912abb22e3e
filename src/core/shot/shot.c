#include "core/shot/shot.h"

const char *const lm_axis_names[LM_AXIS_COUNT] = {"phase", "camera", "look", "viewport", "time"};
