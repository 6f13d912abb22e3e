#include "core/shot/param.h"

size_t lm_params_find_settable(const lm_params *params, const lm_map *index, const char *name, lm_error *err)
{
    const size_t found = lm_index_find(index, name);
    if (found == LM_NONE) {
        lm_fail_unknown(err, NULL, "parameter", name, LM_LIST_NAMES(*params));
    } else if (params->items[found].fixed_by) {
        lm_arena scratch = {0};
        lm_fail(err, NULL, "change it in \"params\", or let it drive a scale, a position or a uniform instead",
                "\"%s\" cannot be set for a shot: it is used at %s, and geometry, counts, curves and gradients are "
                "built once",
                name, lm_cursor_place(&scratch, *params->items[found].fixed_by));
        lm_arena_release(&scratch);
        return LM_NONE;
    }
    return found;
}
