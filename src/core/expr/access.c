/* access.c: taking a part of a value, by a member's name, a swizzle or an index. */
#include <string.h>

#include "core/base/names.h"
#include "core/expr/operators.h"

lm_member lm_member_named(const char *name)
{
    static const char *const alphabets[] = {"xyzw", "rgba"};
    lm_member member = {.name = name};
    const size_t length = strlen(name);
    for (size_t i = 0; i < LM_COUNT(alphabets); i++) {
        if (length > LM_COUNT(member.picks) || strspn(name, alphabets[i]) != length)
            continue;
        for (; member.width < length; member.width++)
            member.picks[member.width] = (unsigned char)(strchr(alphabets[i], name[member.width]) - alphabets[i]);
    }
    return member;
}

const char lm_any_key[] = "*";

static bool read_record(lm_items record, const char *key, lm_value *result, lm_error *err)
{
    for (size_t i = 0; i < record.count; i++) {
        if ((record.keys[i][0] == key[0] && strcmp(record.keys[i], key) == 0) || record.keys[i] == lm_any_key) {
            *result = record.values[i];
            return true;
        }
    }
    return lm_fail_unknown(err, NULL, "member", key, LM_STRING_NAMES(record.keys, record.count));
}

static bool fail_no_member(const lm_value *owner, const char *name, lm_error *err)
{
    static const char *const hints[] = {
        [LM_VEC2] = "choose from: x, y",
        [LM_VEC3] = "choose from: x, y, z or r, g, b",
        [LM_VEC4] = "choose from: x, y, z, w or r, g, b, a",
        [LM_COLOR] = "choose from: r, g, b",
        [LM_STRING] = "a colour has r, g, b and a",
        [LM_ARRAY] = "take an item with [0], or count them with count(list)",
    };
    if (owner->type == LM_NULL)
        return lm_fail_no_value(err, "isNull(x) tells whether a value is there", "cannot take \"%.100s\" from null",
                                name);
    return lm_fail(err, NULL,
                   hints[owner->type] ? hints[owner->type] : "only records, vectors and colours have members",
                   "%s has no member \"%.100s\"", lm_type_name(owner->type), name);
}

bool lm_apply_member(const lm_member *member, const lm_value *owner, lm_value *result, lm_error *err)
{
    if (owner->type == LM_RECORD)
        return read_record(owner->items, member->name, result, err);
    lm_value source = *owner;
    if (owner->type == LM_STRING && member->width > 0) {
        lm_rgb color;
        double alpha = 1;
        if (!lm_value_to_color(*owner, &color, &alpha, err))
            return false;
        source = (lm_value){.type = LM_VEC4, .v = {color.r, color.g, color.b, alpha}};
    }
    const size_t available = lm_type_width(source.type);
    if (available < 2 || member->width == 0)
        return fail_no_member(owner, member->name, err);
    const bool is_color = member->width == 3 && (owner->type == LM_COLOR || owner->type == LM_STRING);
    *result = (lm_value){.type = is_color ? LM_COLOR : lm_type_of_width(member->width)};
    for (size_t i = 0; i < member->width; i++) {
        if (member->picks[i] >= available)
            return fail_no_member(owner, member->name, err);
        result->v[i] = source.v[member->picks[i]];
    }
    return true;
}

bool lm_apply_index(const lm_value *owner, const lm_value *index, lm_value *result, lm_error *err)
{
    if (owner->type == LM_RECORD) {
        const char *key = "";
        return lm_value_to_string(*index, &key, err) && read_record(owner->items, key, result, err);
    }
    const bool is_list = owner->type == LM_ARRAY;
    const size_t count = is_list ? owner->items.count : lm_type_width(owner->type);
    if (!is_list && count < 2)
        return lm_value_fail_type(*owner, "a list, a vector or a record", err);
    double at = 0;
    if (!lm_value_to_number(*index, &at, err))
        return false;
    if (at != floor(at) || at < 0)
        return lm_fail(err, NULL, "items are counted from 0; floor() makes a number whole", "%.15g cannot be an index",
                       at);
    if (at >= (double)count)
        return lm_fail_no_value(err, "items are counted from 0; i % count(list) wraps round",
                                "there is no item %.15g in a list of %zu", at, count);
    *result = is_list ? owner->items.values[(size_t)at] : lm_value_number(owner->v[(size_t)at]);
    return true;
}
