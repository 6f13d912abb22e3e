#include "core/result/causes.h"

#include <math.h>

enum { MOST_LISTED = 8 };
/* Less than this is rounding, and the smoothing of edges. */
static const double least_unexplained = 0.05;

static const char *percent(lm_arena *arena, double share)
{
    return share > 0 && share < 0.005 ? "under 1%" : lm_format(arena, "%.0f%%", 100 * share);
}

const char *lm_cause_line(lm_arena *arena, const cJSON *cause)
{
    const char *summary = lm_json_get_string(cause, "summary");
    const double share = lm_json_get_number(cause, "share"), there = lm_json_get_number(cause, "shareThere");
    summary = summary ? summary : "";
    if (!isnan(there))
        return lm_format(arena, "%s: cannot be undone, but %s of the change lies there", summary,
                         percent(arena, there));
    if (isnan(share))
        return summary;
    if (share == 0)
        return lm_format(arena, "%s: changes pixels, but undoing it alone takes nothing back", summary);
    return lm_format(arena, "%s: %s%s of the change", summary,
                     lm_json_get(cause, "estimated") && share >= 0.005 ? "about " : "", percent(arena, share));
}

lm_strings lm_cause_lines(lm_arena *arena, const cJSON *json)
{
    lm_strings lines = {0};
    size_t count = 0;
    bool all_undone = true;
    const cJSON *cause = NULL;
    cJSON_ArrayForEach (cause, lm_json_get(json, "causes")) {
        all_undone &= !isnan(lm_json_get_number(cause, "share"));
        if (count++ < MOST_LISTED)
            *LM_PUSH(arena, lines) = lm_cause_line(arena, cause);
    }
    if (count > MOST_LISTED)
        *LM_PUSH(arena, lines) = lm_format(arena, "and %zu more cause%s, which --json gives", count - MOST_LISTED,
                                           count > MOST_LISTED + 1 ? "s" : "");
    const double unexplained = lm_json_get_number(json, "unexplained");
    if (unexplained >= least_unexplained && count)
        *LM_PUSH(arena, lines) =
            lm_format(arena, "%s of the change is not explained%s", percent(arena, unexplained),
                      all_undone ? "" : "; it may be the shadow, glow or reflection of what cannot be undone");
    else if (unexplained >= least_unexplained)
        *LM_PUSH(arena, lines) = "No difference between the two frames explains the change";
    if (lm_json_get_string(json, "causesNote"))
        *LM_PUSH(arena, lines) = lm_json_get_string(json, "causesNote");
    return lines;
}

void lm_causes_forget_outlines(cJSON *json)
{
    cJSON *cause = NULL;
    cJSON_ArrayForEach (cause, lm_json_get(json, "causes"))
        cJSON_DetachItemFromObjectCaseSensitive(cause, "outline");
}
