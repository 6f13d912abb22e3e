#include "platform/cores.h"

#include <math.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

size_t lm_usable_cores(void)
{
    cpu_set_t allowed;
    double cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed)
                                                                       : (double)sysconf(_SC_NPROCESSORS_ONLN);
    /* Two numbers, quota and period, or "max" and the period. */
    FILE *limit = fopen("/sys/fs/cgroup/cpu.max", "re");
    char line[64], *rest = NULL;
    if (limit && fgets(line, sizeof line, limit)) {
        const double quota = strtod(line, &rest), period = strtod(rest, NULL);
        if (quota > 0 && period > 0)
            cores = fmin(cores, ceil(quota / period));
    }
    if (limit)
        fclose(limit);
    return (size_t)fmax(1, cores);
}
