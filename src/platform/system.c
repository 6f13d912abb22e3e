#include "platform/system.h"

bool lm_build_has_gl(void)
{
    return true;
}

bool lm_runs_on_windows(void)
{
    return false;
}
