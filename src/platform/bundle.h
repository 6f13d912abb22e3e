/* bundle.h: the libraries and fonts that the program in the npm package has beside it. */
#ifndef LM_PLATFORM_BUNDLE_H
#define LM_PLATFORM_BUNDLE_H

#include "core/base/arena.h"

/* True in that program, which takes neither from the machine. */
#ifdef LM_BUNDLED
#define LM_IS_BUNDLED true
#else
#define LM_IS_BUNDLED false
#endif

/* The hint for when one of its files cannot be used. */
#define LM_BUNDLE_HINT "install the npm package @lookmeter/linux-x64 again"

/* The path of a folder of the package, such as "lib". */
const char *lm_bundle_folder(lm_arena *arena, const char *name);

#endif
