#include "core/look/look.h"

#include <string.h>

#include "core/base/map.h"

const char *const lm_look_section_names[LM_LOOK_SECTIONS] = {"levels", "grade", "tint", "sequence", "params"};

enum { SEQUENCE_TYPE, SEQUENCE_BARS, SEQUENCE_DEPTH };
static const char *const sequence_members[] = {"type", "bars", "depth"};

typedef struct {
    double min, max;
} range;

lm_look lm_look_neutral(void)
{
    return (lm_look){.grade = lm_grade_neutral(),
                     .tint = {.typed = lm_value_string("#ffffff"), .normalize = true, .linear = LM_WHITE},
                     .sequence = {.type = LM_SEQUENCE_UNIFIED, .bars = 4, .depth = 0.6}};
}

lm_look lm_look_copy(lm_arena *arena, const lm_look *look)
{
    lm_look copy = *look;
    copy.levels = lm_duplicate(arena, look->levels, look->level_names.count, sizeof *look->levels);
    copy.params.items = lm_duplicate(arena, look->params.items, look->params.count, sizeof *look->params.items);
    copy.params.capacity = copy.params.count;
    return copy;
}

lm_names lm_look_members(const lm_look *look, lm_look_section section)
{
    switch (section) {
    case LM_LOOK_LEVELS:
        return LM_STRING_NAMES(look->level_names.items, look->level_names.count);
    case LM_LOOK_GRADE:
        return LM_NAMES(lm_grade_channels, LM_GRADE_CHANNELS);
    case LM_LOOK_SEQUENCE:
        return LM_STRING_NAMES(sequence_members, LM_COUNT(sequence_members));
    case LM_LOOK_PARAMS:
        return LM_LIST_NAMES(look->params);
    default:
        return (lm_names){0};
    }
}

lm_look_section lm_look_section_of(const char *name)
{
    for (lm_look_section section = 0; section < LM_LOOK_PARAMS; section++) {
        const char *start = lm_look_section_names[section];
        if (lm_text_starts_with(name, start) && name[strlen(start)] == (section == LM_LOOK_TINT ? '\0' : '.'))
            return section;
    }
    return LM_LOOK_PARAMS;
}

bool lm_look_key_find(const lm_look *look, const char *name, lm_look_key *key, lm_error *err)
{
    static const char *const kinds[LM_LOOK_SECTIONS] = {
        [LM_LOOK_LEVELS] = "level", [LM_LOOK_GRADE] = "grade channel", [LM_LOOK_SEQUENCE] = "sequence key"};
    const lm_look_section section = lm_look_section_of(name);
    *key = (lm_look_key){.section = section, .member = section == LM_LOOK_PARAMS ? name : NULL};
    if (!kinds[section])
        return true;
    const lm_names members = lm_look_members(look, section);
    key->member = name + strlen(lm_look_section_names[section]) + 1;
    key->index = lm_names_find(members, key->member);
    if (key->index != LM_NONE)
        return true;
    if (members.count == 0)
        return lm_fail(err, NULL, "the levels are those under \"authored\" in a looks file, and here there are none",
                       "unknown level \"%.200s\"", key->member);
    return lm_fail_unknown(err, NULL, kinds[section], key->member, members);
}

const char *lm_look_key_name(lm_arena *arena, lm_look_key key)
{
    const char *section = lm_look_section_names[key.section];
    if (key.section == LM_LOOK_PARAMS)
        return key.member;
    return key.member ? lm_format(arena, "%s.%s", section, key.member) : section;
}

lm_look_keys lm_look_own_keys(lm_arena *arena, const lm_look *look)
{
    lm_look_keys keys = {0};
    for (lm_look_section section = 0; section < LM_LOOK_PARAMS; section++) {
        const lm_names members = lm_look_members(look, section);
        for (size_t i = 0; i < members.count; i++)
            *LM_PUSH(arena, keys) = (lm_look_key){section, i, lm_names_at(members, i)};
        if (section == LM_LOOK_TINT)
            *LM_PUSH(arena, keys) = (lm_look_key){.section = section};
    }
    return keys;
}

static bool is_sequence_type(lm_look_key key)
{
    return key.section == LM_LOOK_SEQUENCE && key.index == SEQUENCE_TYPE;
}

static double *number_at(lm_look *look, lm_look_key key)
{
    if (key.section == LM_LOOK_SEQUENCE)
        return key.index == SEQUENCE_BARS ? &look->sequence.bars : &look->sequence.depth;
    return key.section == LM_LOOK_LEVELS ? &look->levels[key.index] : &look->grade.channels[key.index];
}

static range range_of(lm_look_key key)
{
    if (key.section == LM_LOOK_SEQUENCE)
        return key.index == SEQUENCE_BARS ? (range){0.01, 1024} : (range){0, 1};
    if (key.section == LM_LOOK_GRADE)
        return (range){lm_grade_channels[key.index].min, lm_grade_channels[key.index].max};
    return (range){0, LM_MOST_LEVEL};
}

double lm_look_clamp(lm_look_key key, double value)
{
    const range limits = range_of(key);
    return lm_clamp(value, limits.min, limits.max);
}

lm_value lm_look_get(const lm_look *look, lm_look_key key)
{
    if (key.section == LM_LOOK_TINT)
        return look->tint.typed;
    if (is_sequence_type(key))
        return lm_value_string(lm_choices_name(&lm_sequence_types, (int)look->sequence.type));
    return lm_value_number(*number_at((lm_look *)look, key));
}

static bool set_tint(lm_tint *tint, lm_value value, lm_error *err)
{
    lm_rgb color;
    if (!lm_value_to_color(value, &color, NULL, err))
        return false;
    if (fmin(color.r, fmin(color.g, color.b)) < 0)
        return lm_fail(err, NULL, "give a colour such as \"#4d7dff\"", "a tint cannot have a channel below 0");
    const double luminance = lm_rgb_luma(color);
    const bool boosted = tint->normalize && luminance < LM_TINT_LUMINANCE;
    tint->typed = value;
    tint->capped = boosted && luminance * LM_MOST_TINT_BOOST < LM_TINT_LUMINANCE;
    tint->linear = color;
    if (boosted)
        tint->linear = lm_rgb_scale(color, tint->capped ? LM_MOST_TINT_BOOST : LM_TINT_LUMINANCE / luminance);
    return true;
}

static bool set_sequence_type(lm_sequence *sequence, lm_value value, lm_error *err)
{
    const char *typed = NULL;
    int type = 0;
    if (!lm_value_to_string(value, &typed, err) || !lm_choices_parse(&lm_sequence_types, typed, &type, err))
        return false;
    sequence->type = (lm_sequence_type)type;
    return true;
}

static bool fail_number(lm_look_key key, lm_value value, lm_error *err)
{
    lm_arena scratch = {0};
    const range limits = range_of(key);
    const char *name = lm_look_key_name(&scratch, key);
    const char *hint = lm_format(&scratch, "give a number from %g to %g%s", limits.min, limits.max,
                                 value.type == LM_VEC2 ? ", with a point as its decimal mark" : "");
    if (value.type == LM_NUMBER)
        lm_fail(err, NULL, hint, "%s is out of range for %s", lm_number_to_text(value.number).chars, name);
    else
        lm_fail(err, NULL, hint, "%s needs a number, not %.200s", name, lm_value_describe(&scratch, value));
    lm_arena_release(&scratch);
    return false;
}

bool lm_look_set(lm_look *look, lm_look_key key, lm_value value, lm_error *err)
{
    if (key.section == LM_LOOK_TINT)
        return set_tint(&look->tint, value, err);
    if (is_sequence_type(key))
        return set_sequence_type(&look->sequence, value, err);
    if (value.type != LM_NUMBER || lm_look_clamp(key, value.number) != value.number)
        return fail_number(key, value, err);
    *number_at(look, key) = value.number;
    return true;
}

const lm_look_param *lm_look_find_param(const lm_look *look, const char *name)
{
    const size_t index = lm_names_find(LM_LIST_NAMES(look->params), name);
    return index == LM_NONE ? NULL : &look->params.items[index];
}

void lm_look_take(lm_look *look, const lm_look *other, lm_look_key key)
{
    if (key.section == LM_LOOK_TINT)
        look->tint = other->tint;
    else if (is_sequence_type(key))
        look->sequence.type = other->sequence.type;
    else
        *number_at(look, key) = lm_look_get(other, key).number;
}
