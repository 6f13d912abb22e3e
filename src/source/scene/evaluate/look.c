/* look.c: the shot's look with its settings applied, and what expressions see of it. Each section is worked out when
 * first asked for, so a setting of one may use another. */
#include "source/scene/evaluate/evaluation.h"

static bool apply_settings(lm_evaluation *evaluation, lm_look_section section, lm_error *err)
{
    const lm_environment environment = lm_context_environment(&evaluation->context);
    const lm_settings *settings = &evaluation->shot->settings;
    for (size_t i = 0; i < settings->count; i++) {
        const lm_setting *setting = &settings->items[i];
        lm_value value;
        if (setting->kind != LM_SET_LOOK || setting->key.section != section)
            continue;
        if (!lm_expr_evaluate(setting->value, &environment, &value, err) ||
            !lm_look_set(&evaluation->look, setting->key, value, err)) {
            lm_error_locate_at(err, lm_expr_source(setting->value));
            return lm_error_locate(err, lm_format(evaluation->arena, "--set %s", setting->name));
        }
    }
    return true;
}

static bool evaluate_section(lm_evaluation *evaluation, lm_look_section section, lm_error *err)
{
    lm_step_state *progress = &evaluation->look_progress[section];
    return *progress == LM_KNOWN || (lm_step_begin(evaluation, progress, NULL, lm_look_section_names[section], err) &&
                                     lm_step_end(evaluation, progress, apply_settings(evaluation, section, err)));
}

bool lm_evaluate_look(lm_evaluation *evaluation, lm_error *err)
{
    for (lm_look_section section = 0; section < LM_LOOK_PARAMS; section++)
        if (!evaluate_section(evaluation, section, err))
            return false;
    return true;
}

/* With no look nothing says what the levels are called, and each is at full. */
static lm_value levels_record(lm_evaluation *evaluation)
{
    static const char *const any_name[] = {lm_any_key};
    static const lm_value full = {.type = LM_NUMBER, .number = 1};
    if (!evaluation->shot->look)
        return lm_value_record(1, any_name, &full);
    const lm_strings names = evaluation->look.level_names;
    lm_value *values = LM_NEW(evaluation->arena, lm_value, names.count);
    for (size_t i = 0; i < names.count; i++)
        values[i] = lm_value_number(evaluation->look.levels[i]);
    return lm_value_record(names.count, names.items, values);
}

bool lm_evaluate_levels(lm_evaluation *evaluation, lm_value *result, lm_error *err)
{
    if (!evaluate_section(evaluation, LM_LOOK_LEVELS, err))
        return false;
    if (evaluation->levels.type == LM_NULL)
        evaluation->levels = levels_record(evaluation);
    *result = evaluation->levels;
    return true;
}

bool lm_evaluate_tint(lm_evaluation *evaluation, lm_value *result, lm_error *err)
{
    if (!evaluate_section(evaluation, LM_LOOK_TINT, err))
        return false;
    *result = lm_value_color(evaluation->look.tint.linear);
    return true;
}

bool lm_evaluate_sequence(lm_evaluation *evaluation, const char *zone_name, lm_value *result, lm_error *err)
{
    const lm_scene *scene = evaluation->scene;
    const size_t index = lm_index_find(&scene->zone_index, zone_name);
    if (index == LM_NONE)
        return lm_fail_unknown(err, NULL, "zone", zone_name, LM_LIST_NAMES(scene->zones));
    if (!evaluate_section(evaluation, LM_LOOK_SEQUENCE, err))
        return false;
    const lm_zone *zone = &scene->zones.items[index];
    if (lm_sequence_seconds(&evaluation->look.sequence, scene->bpm, scene->beats_per_bar) > 0)
        evaluation->clock_use |= LM_USES_TIME;
    const double bars = evaluation->shot->time * scene->bpm / 60 / scene->beats_per_bar;
    *result = lm_value_number(lm_sequence_gain(&evaluation->look.sequence, bars, zone->at, zone->side));
    return true;
}
