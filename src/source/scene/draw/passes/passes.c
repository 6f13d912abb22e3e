#include "source/scene/draw/passes/passes.h"

#define ROW(function, stage) {function, stage},
static const struct {
    bool (*run)(const lm_rendering *rendering, lm_error *err);
    lm_render_stage stage;
} passes[] = {LM_PASSES(ROW)};

bool lm_passes_run(const lm_rendering *rendering, lm_render_stage first, lm_render_stage last, lm_error *err)
{
    for (size_t i = 0; i < LM_COUNT(passes); i++)
        if (passes[i].stage >= first && passes[i].stage <= last && !passes[i].run(rendering, err))
            return false;
    return true;
}
