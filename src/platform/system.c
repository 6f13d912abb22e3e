#include "platform/system.h"

#include <malloc.h>

bool lm_build_has_gl(void)
{
    return true;
}

bool lm_runs_on_windows(void)
{
    return false;
}

void lm_keep_freed_memory(void)
{
    mallopt(M_MMAP_THRESHOLD, 16 << 20);
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
}
