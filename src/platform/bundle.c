#include "platform/bundle.h"

#include <limits.h>
#include <stdlib.h>

#include "core/base/path.h"
#include "core/base/text.h"

const char *lm_bundle_folder(lm_arena *arena, const char *name)
{
    /* The loader found the linked libraries by the same link. Should it fail now, the path leads nowhere. */
    static const char link[] = "/proc/self/exe";
    char program[PATH_MAX];
    return lm_path_beside(arena, realpath(link, program) ? program : link, lm_format(arena, "../%s", name));
}
