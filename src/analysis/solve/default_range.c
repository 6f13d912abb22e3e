#include "analysis/solve/default_range.h"

#include <string.h>

/* A name, and its last part with its component and without. */
typedef struct {
    const char *all, *last, *whole;
} name_ends;

static name_ends ends_of(lm_arena *arena, const char *name)
{
    const lm_strings parts = lm_text_split(arena, name, '.');
    const char *last = parts.items[parts.count - 1];
    return (name_ends){name, last, parts.count > 1 && strlen(last) == 1 ? parts.items[parts.count - 2] : last};
}

static bool is_among(const char *words, const char *word)
{
    const size_t length = strlen(word);
    for (const char *at = words; length && (at = strstr(at, word)); at += length)
        if ((at == words || at[-1] == ' ') && (at[length] == ' ' || !at[length]))
            return true;
    return false;
}

static double to_two_digits(double value)
{
    const double grain = pow(10, floor(log10(value)) - 1);
    return round(value / grain) * grain;
}

/* Half the way from the camera to what moves, in the units of that thing's parent. */
static double reach_of(const lm_frame *frame, size_t id, bool is_local)
{
    const lm_vec3 place = id ? lm_mat4_column(&frame->worlds[id], 3) : frame->target;
    const lm_mat4 *parent = id && is_local ? &frame->worlds[frame->objects.items[id].parent->id] : NULL;
    const double reach = lm_vec3_length(lm_vec3_sub(place, lm_mat4_column(&frame->view.world, 3))) / 2 /
                         (parent ? cbrt(fabs(lm_mat4_determinant(parent))) : 1);
    return reach > 0 && isfinite(reach) ? to_two_digits(reach) : 1;
}

static void choose(lm_default_range *range, name_ends name, double now, double reach)
{
    static const char shares[] = "roughness metalness opacity penumbra alphaTest specularIntensity aoMapIntensity "
                                 "clearcoat clearcoatRoughness sheenRoughness transmission iridescence backgroundAlpha";
    const double times = 4;
    const bool is_share =
        is_among(shares, name.whole) || is_among("r g b", name.last) || lm_text_ends_with(name.all, "shadow.intensity");
    const double either_way = is_among("position target", name.whole)   ? reach
                              : is_among("rotation hue", name.whole)    ? 180
                              : is_among("bias normalBias", name.whole) ? fmax(times * fabs(now), 0.01)
                                                                        : 0;
    if (either_way > 0) {
        range->low = now - either_way;
        range->high = now + either_way;
    } else if (is_share && now >= 0 && now <= 1) {
        range->high = 1;
    } else if (is_among("fov angle", name.whole) && now > 0) {
        range->low = now / 2;
        range->high = fmax(now, fmin(2 * now, lm_text_equal(name.whole, "fov") ? 170 : 90));
    } else if (now < 0) {
        range->low = times * now;
    } else {
        range->low = is_among("scale near far zoom gamma mapSize", name.whole) ? now / times : 0;
        range->high = now > 0 ? times * now : 1;
        range->may_widen = true;
    }
}

static bool read_present(lm_arena *arena, const lm_evaluated_shot *evaluated, const lm_setting *setting, double *now,
                         size_t *id, lm_error *err)
{
    lm_value value = {LM_NULL};
    if (setting->kind == LM_SET_VALUE) {
        lm_value_reader reader = lm_value_reader_new(arena, evaluated->frame, true);
        const lm_named_values found = lm_named_values_find(&reader, setting->name);
        value = found.count ? lm_value_from_json(arena, lm_named_value_get(arena, found.items)) : value;
        *id = found.count ? found.items[0].id : 0;
    } else if (setting->kind == LM_SET_LOOK) {
        value = lm_look_get(evaluated->look, setting->key);
    } else {
        const lm_expr *expr = lm_expr_compile(arena, setting->name, &evaluated->source->scope, err);
        if (!expr || !lm_expr_evaluate(expr, &evaluated->environment, &value, err))
            return false;
    }
    *now = value.type == LM_NUMBER ? value.number : NAN;
    return isfinite(*now) || lm_fail(err, NULL, "give one, as in height=8..40",
                                     "\"%.200s\" is not one number, so no range follows from it", setting->name);
}

bool lm_range_choose(const lm_planned_shot *planned, const lm_setting *setting, lm_default_range *range, lm_error *err)
{
    *range = (lm_default_range){0};
    lm_arena scratch = {0};
    lm_shot shot = planned->shot;
    shot.in_full = true;
    lm_evaluated_shot evaluated;
    double now = 0;
    size_t id = 0;
    if (lm_source_evaluate(planned->source, &scratch, &shot, &evaluated, err) &&
        read_present(&scratch, &evaluated, setting, &now, &id, err)) {
        const name_ends name = ends_of(&scratch, setting->name);
        choose(range, name, now, reach_of(evaluated.frame, id, lm_text_equal(name.whole, "position")));
    }
    lm_arena_release(&scratch);
    return !lm_failed(err);
}
