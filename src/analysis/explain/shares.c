#include "analysis/explain/shares.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    double effect, error;
} estimate;

/* Of the factors in `group` or, if that is NULL, of the one at `index`. An order and its reverse count as one sample.
 */
static estimate estimate_of(const lm_shares *work, const char *group, size_t index)
{
    const size_t count = work->factors->list.count, each = work->rounds > 1 ? 2 : 1, samples = work->rounds / each;
    double mean = 0, squares = 0;
    for (size_t sample = 0; sample < samples; sample++) {
        double value = 0;
        for (size_t i = group ? 0 : index; i < (group ? count : index + 1); i++)
            for (size_t k = 0; k < each && (!group || lm_text_equal(work->factors->list.items[i].group, group)); k++)
                value += work->effects[(sample * each + k) * count + i] / (double)each;
        const double step = value - mean;
        mean += step / (double)(sample + 1);
        squares += step * (value - mean);
    }
    /* Student's t at 95%, within 1% from 3 degrees of freedom on. */
    const double freedom = (double)samples - 1, t = 1.96 + 2.37 / freedom + 3.9 / (freedom * freedom);
    return (estimate){mean, samples > 1 ? t * sqrt(squares / freedom / (double)samples) : 0};
}

static int largest_first(const void *a, const void *b)
{
    const cJSON *x = *(cJSON *const *)a, *y = *(cJSON *const *)b;
    const double first = fabs(lm_json_get_number(x, "effect")), second = fabs(lm_json_get_number(y, "effect"));
    return first != second ? (first < second) - (first > second)
                           : strcmp(lm_json_get(x, "name")->valuestring, lm_json_get(y, "name")->valuestring);
}

static void add_sorted(lm_result *result, const char *key, cJSON **entries, size_t count)
{
    cJSON *list = lm_json_add(result->arena, result->extras, key, lm_json_array(result->arena));
    qsort((void *)entries, count, sizeof(cJSON *), largest_first);
    for (size_t i = 0; i < count; i++)
        lm_json_append(list, entries[i]);
}

static cJSON *describe_effect(lm_arena *arena, const char *name, estimate found, double correction)
{
    cJSON *json = lm_json_object(arena);
    lm_json_add_string(arena, json, "name", name);
    lm_json_add_number(arena, json, "effect", found.effect + correction);
    lm_json_add_number(arena, json, "error", found.error + fabs(correction));
    return json;
}

/* What smaller or fewer frames missed of the true change is shared out by size, and counted as error too. */
static double *share_remainder(lm_arena *arena, const lm_shares *work)
{
    const size_t count = work->factors->list.count;
    double *shares = LM_NEW(arena, double, count), left = work->to - work->from, sizes = 0;
    for (size_t i = 0; i < count; i++) {
        const double effect = estimate_of(work, NULL, i).effect;
        left -= effect;
        sizes += shares[i] = fabs(effect);
    }
    const bool is_rounding = fabs(left) <= 1e-12 * (sizes + fabs(work->from));
    for (size_t i = 0; i < count; i++)
        shares[i] = is_rounding ? 0 : left * (sizes > 0 ? shares[i] / sizes : 1 / (double)count);
    return shares;
}

void lm_shares_record(lm_result *result, const lm_shares *work)
{
    lm_arena *arena = result->arena;
    const lm_factor *all = work->factors->list.items;
    const size_t count = work->factors->list.count;
    const double *shares = share_remainder(arena, work);
    cJSON **factors = LM_NEW(arena, cJSON *, count), **groups = LM_NEW(arena, cJSON *, count);
    lm_strings seen = {0};
    for (size_t i = 0; i < count; i++) {
        factors[i] = describe_effect(arena, all[i].name, estimate_of(work, NULL, i), shares[i]);
        lm_json_add_string(arena, factors[i], "group", all[i].group);
        lm_json_add(arena, factors[i], "from", all[i].from ? lm_json_copy(arena, all[i].from) : lm_json_null(arena));
        lm_json_add(arena, factors[i], "to", all[i].to ? lm_json_copy(arena, all[i].to) : lm_json_null(arena));
        if (lm_names_find(LM_STRING_NAMES(seen.items, seen.count), all[i].group) != LM_NONE)
            continue;
        double share = 0;
        for (size_t k = i; k < count; k++)
            share += lm_text_equal(all[k].group, all[i].group) ? shares[k] : 0;
        groups[seen.count] = describe_effect(arena, all[i].group, estimate_of(work, all[i].group, 0), share);
        *LM_PUSH(arena, seen) = all[i].group;
    }
    add_sorted(result, "factors", factors, count);
    add_sorted(result, "groups", groups, seen.count);
}
