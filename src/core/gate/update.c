#include "core/gate/update.h"

bool lm_picture_has_moved(const lm_shot_result *shot)
{
    return lm_json_get_number(lm_json_get(shot->extras, "picture"), "changedCoverage") != 0;
}

static void note(const lm_judging *judging, lm_update *update, const char *shot, const char *words)
{
    lm_arena *arena = judging->verdict->arena;
    *LM_PUSH(arena, update->lines) = lm_format(arena, "%s: %s", shot, words);
}

const char *lm_update_obstacle(const lm_suite *suite, const lm_suite_shot *shot)
{
    const lm_warnings *warnings = &shot->result->warnings;
    for (size_t i = 0; i < warnings->count; i++) {
        const lm_warning_code code = warnings->items[i].code;
        if (lm_warning_spoils_picture(code) && lm_suite_fails_on(suite, shot->entry, code))
            return lm_warning_table[code].name;
    }
    return NULL;
}

static void find_blocks(const lm_judging *judging, const lm_suite_shot *shot, lm_update *update)
{
    const char *code = lm_update_obstacle(judging->shot_list->suite, shot);
    if (!code)
        return;
    update->blocked = true;
    note(judging, update, shot->name, lm_format(judging->verdict->arena, "%s must not become a golden", code));
}

static void note_picture(const lm_judging *judging, const lm_suite_shot *shot, lm_update *update)
{
    const cJSON *picture = lm_json_get(shot->result->extras, "picture");
    const char *summary = lm_json_get_string(picture, "summary");
    if (shot->entry->rules.pictures && lm_picture_has_moved(shot->result))
        note(judging, update, shot->name, summary ? summary : "a new picture");
    else if (lm_json_get(picture, "newDigest"))
        note(judging, update, shot->name, "a new digest, of the same picture");
}

static lm_golden *golden_of(const lm_judging *judging, const lm_suite_shot *shot)
{
    lm_golden *golden = lm_golden_of_shot(judging->verdict->arena, shot->result, judging->mesa);
    golden->has_picture = shot->entry->rules.pictures;
    if (golden->has_picture)
        golden->picture_time = lm_json_get_number(lm_json_get(shot->result->extras, "picture"), "time");
    golden->has_ring_center = !shot->entry->request.measures.has_at && !shot->entry->average &&
                              lm_ring_center(shot->result->measures, &golden->ring_center);
    return golden;
}

static void note_choices(const lm_judging *judging, const lm_golden *before, const lm_golden *after, lm_update *update)
{
    lm_arena *arena = judging->verdict->arena;
    const lm_point center = after->ring_center;
    if (before->has_ring_center != after->has_ring_center || before->ring_center.x != center.x ||
        before->ring_center.y != center.y)
        note(judging, update, after->name,
             after->has_ring_center ? lm_format(arena, "the rings are pinned at %g,%g", center.x, center.y)
                                    : "the rings are no longer pinned");
    if (before->has_picture != after->has_picture)
        note(judging, update, after->name, after->has_picture ? "now keeps its picture" : "no longer keeps a picture");
    if (!isnan(after->picture_time) && before->picture_time != after->picture_time)
        note(judging, update, after->name, lm_format(arena, "the picture is the frame at %g s", after->picture_time));
}

static const lm_golden *renew(const lm_judging *judging, const lm_suite_shot *shot, lm_update *update)
{
    lm_arena *arena = judging->verdict->arena;
    const lm_golden *before = lm_map_get_text(&judging->goldens->by_name, shot->name);
    if (!shot->result)
        return before;
    const lm_golden *after = golden_of(judging, shot);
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
    note_choices(judging, before, after, update);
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

static void list_dropped_pictures(const lm_judging *judging, const lm_goldens *kept, lm_strings *dropped)
{
    lm_arena *arena = judging->verdict->arena;
    lm_map used = {.arena = arena};
    for (size_t i = 0; i < judging->shot_list->shots.count; i++) {
        const char *path = judging->shot_list->shots.items[i]->golden_picture;
        if (path)
            lm_map_put_text(&used, path, path);
    }
    for (size_t i = 0; i < judging->goldens->shots.count; i++) {
        const lm_golden *before = judging->goldens->shots.items[i];
        const lm_golden *after = lm_map_get_text(&kept->by_name, before->name);
        const char *path = lm_golden_picture_path(arena, judging->shot_list->suite, before->name);
        if (!before->has_picture || (after && after->has_picture) || lm_map_get_text(&used, path))
            continue;
        *LM_PUSH(arena, *dropped) = path;
        *LM_PUSH(arena, *dropped) = lm_golden_digest_path(arena, path);
    }
}

const lm_update *lm_update_goldens(const lm_judging *judging, lm_text *file, lm_strings *dropped)
{
    lm_arena *arena = judging->verdict->arena;
    const lm_shot_list *shot_list = judging->shot_list;
    lm_update *update = LM_NEW(arena, lm_update, 1);
    update->path = shot_list->suite->golden_path;
    bool whole = !shot_list->keeps_unused, wanted = false;
    for (size_t i = 0; i < shot_list->shots.count; i++) {
        const lm_suite_shot *shot = shot_list->shots.items[i];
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
    for (size_t i = 0; i < shot_list->shots.count; i++) {
        const lm_suite_shot *shot = shot_list->shots.items[i];
        if (shot->result)
            note_picture(judging, shot, update);
        const lm_golden *golden = shot->entry->rules.golden ? renew(judging, shot, update) : NULL;
        if (golden)
            lm_goldens_add(&goldens, golden);
    }
    drop_unused(judging, whole, &goldens, update);
    list_dropped_pictures(judging, &goldens, dropped);
    update->changed = update->lines.count > 0;
    lm_goldens_write(file, &goldens);
    return update;
}
