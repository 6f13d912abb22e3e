/* cores.h: how many cores this process may use, by its affinity and its container's quota. */
#ifndef LM_PLATFORM_CORES_H
#define LM_PLATFORM_CORES_H

#include <stddef.h>

size_t lm_usable_cores(void);

#endif
