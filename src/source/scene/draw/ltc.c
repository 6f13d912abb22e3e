#include "source/scene/draw/ltc.h"

const float lm_ltc_matrices[] = {
#include "source/scene/draw/ltc_matrices.def"
};

const float lm_ltc_weights[] = {
#include "source/scene/draw/ltc_weights.def"
};
