#include "source/scene/read/planes.h"

#include "core/base/limits.h"

bool lm_read_planes(lm_arena *arena, lm_cursor at, lm_planes *planes, lm_error *err)
{
    if (!at.node)
        return true;
    if (lm_cursor_given(at) && !lm_cursor_is_array(at, err))
        return false;
    const size_t count = lm_cursor_count(at);
    if (count > LM_MAX_CLIPPING_PLANES)
        return lm_fail_at(err, at, "use fewer", "there are %zu clipping planes, and the limit is %d", count,
                          LM_MAX_CLIPPING_PLANES);
    double *plane = LM_NEW(arena, double, 4 * count);
    *planes = (lm_planes){plane, count};
    LM_EACH (item, at) {
        if (!lm_cursor_numbers(item, plane, 4, err))
            return false;
        if (plane[0] == 0 && plane[1] == 0 && plane[2] == 0)
            return lm_fail_at(err, item, "give [x, y, z, constant], where x, y and z point to the side that is kept",
                              "the plane's normal is zero");
        plane += 4;
    }
    return true;
}
