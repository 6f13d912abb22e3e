#include "gate/update.h"

bool lm_picture_has_moved(const lm_shot_result *shot)
{
    return lm_json_get_number(lm_json_get(shot->extras, "picture"), "changedCoverage") != 0;
}

static void note(const lm_judging *judging, lm_update *update, const char *shot, const char *words)
{
    lm_arena *arena = judging->verdict->arena;
    *LM_PUSH(arena, update->lines) = lm_format(arena, "%s: %s", shot, words);
}

static void find_blocks(const lm_judging *judging, const lm_suite_shot *shot, lm_update *update)
{
    const lm_warnings *warnings = &shot->result->warnings;
    for (size_t i = 0; i < warnings->count; i++) {
        const char *code = warnings->items[i].code;
        if (lm_warning_spoils_picture(code) && lm_suite_fails_on(judging->roster->suite, shot->entry, code)) {
            update->blocked = true;
            note(judging, update, shot->name, lm_format(judging->verdict->arena, "%s must not become a golden", code));
            return;
        }
    }
}

static void note_picture(const lm_judging *judging, const lm_suite_shot *shot, lm_update *update)
{
    if (!shot->entry->rules.pictures || !lm_picture_has_moved(shot->result))
        return;
    const cJSON *picture = lm_json_get(shot->result->extras, "picture");
    const double error = lm_json_get_number(picture, "deltaEMean");
    note(judging, update, shot->name,
         isnan(error) ? "a new picture"
                      : lm_format(judging->verdict->arena, "the picture changed, with a deltaEMean of %.3g", error));
}

static const lm_golden *renew(const lm_judging *judging, const lm_suite_shot *shot, lm_update *update)
{
    lm_arena *arena = judging->verdict->arena;
    const lm_golden *before = lm_map_get_text(&judging->goldens->by_name, shot->name);
    if (!shot->result)
        return before;
    const lm_golden *after = lm_golden_of_shot(arena, shot->result, judging->mesa);
    if (!before) {
        note(judging, update, shot->name,
             lm_format(arena, "new, with a meanLuma of %.2f", lm_json_get_number(after->measures, "meanLuma")));
        return after;
    }
    if (before->width != after->width || before->height != after->height)
        note(judging, update, shot->name,
             lm_format(arena, "size: %zux%zu → %zux%zu", before->width, before->height, after->width, after->height));
    if (before->mesa && after->mesa && !lm_text_equal(before->mesa, after->mesa))
        note(judging, update, shot->name, lm_format(arena, "Mesa: %s → %s", before->mesa, after->mesa));
    const lm_golden_changes changes = lm_golden_compare(arena, before, after);
    for (size_t i = 0; i < changes.count; i++)
        note(judging, update, shot->name, lm_golden_change_describe(arena, changes.items[i]));
    return after;
}

/* A run of a part knows too little to drop anything. */
static void drop_unused(const lm_judging *judging, bool whole, lm_goldens *goldens, lm_update *update)
{
    for (size_t i = 0; i < judging->goldens->shots.count; i++) {
        const lm_golden *golden = judging->goldens->shots.items[i];
        if (lm_map_get_text(&goldens->by_name, golden->name))
            continue;
        if (whole)
            note(judging, update, golden->name, "dropped, as the suite no longer checks it");
        else
            lm_goldens_add(goldens, golden);
    }
}

const lm_update *lm_update_goldens(const lm_judging *judging, lm_text *file)
{
    lm_arena *arena = judging->verdict->arena;
    const lm_roster *roster = judging->roster;
    lm_update *update = LM_NEW(arena, lm_update, 1);
    update->path = roster->suite->golden_path;
    bool whole = true, wanted = false;
    for (size_t i = 0; i < roster->shots.count; i++) {
        const lm_suite_shot *shot = roster->shots.items[i];
        whole &= shot->result != NULL;
        wanted |= shot->result && shot->entry->rules.golden;
        if (shot->result && shot->entry->rules.golden)
            find_blocks(judging, shot, update);
    }
    if (!wanted)
        return NULL;
    *LM_PUSH(arena, judging->verdict->updates) = update;
    if (update->blocked)
        return update;

    lm_goldens goldens = {.by_name = {.arena = arena}};
    for (size_t i = 0; i < roster->shots.count; i++) {
        const lm_suite_shot *shot = roster->shots.items[i];
        const lm_golden *golden = shot->entry->rules.golden ? renew(judging, shot, update) : NULL;
        if (golden)
            lm_goldens_add(&goldens, golden);
        if (shot->result)
            note_picture(judging, shot, update);
    }
    drop_unused(judging, whole, &goldens, update);
    update->changed = update->lines.count > 0;
    lm_goldens_write(file, &goldens);
    return update;
}
