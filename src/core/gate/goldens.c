#include "core/gate/goldens.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/cursor.h"
#include "core/base/limits.h"

/* Finer than any tolerance that means something, and short enough to read. */
static const double steps_per_unit = 1e4;

void lm_goldens_add(lm_goldens *goldens, const lm_golden *golden)
{
    *LM_PUSH(goldens->by_name.arena, goldens->shots) = golden;
    lm_map_put_text(&goldens->by_name, golden->name, golden);
}

static void read_shot(lm_arena *arena, lm_cursor at, const char *mesa, lm_goldens *goldens, lm_error *err)
{
    lm_fields fields;
    if (!lm_fields_open(&fields, at, err))
        return;
    lm_golden *golden = LM_NEW(arena, lm_golden, 1);
    const lm_cursor size = lm_fields_get(&fields, "size"), measures = lm_fields_get(&fields, "measures");
    if (lm_cursor_numbers(size, (double[2]){0}, 2, err)) {
        golden->width = lm_cursor_whole(lm_cursor_first(size), 1, LM_MAX_PICTURE_SIDE, err);
        golden->height = lm_cursor_whole(lm_cursor_next(lm_cursor_first(size)), 1, LM_MAX_PICTURE_SIDE, err);
    }
    const lm_cursor own_mesa = lm_fields_get(&fields, "mesa");
    golden->name = at.key;
    golden->mesa = own_mesa.node ? lm_cursor_string_or(own_mesa, NULL, err) : mesa;
    golden->measures = measures.node;
    golden->has_picture = lm_cursor_bool_or(lm_fields_get(&fields, "picture"), false, err);
    golden->picture_time = lm_cursor_number_or(lm_fields_get(&fields, "pictureTime"), NAN, err);
    const lm_cursor center = lm_fields_get(&fields, "ringCenter");
    double point[2] = {0};
    golden->has_ring_center = lm_cursor_given(center) && lm_cursor_numbers(center, point, 2, err);
    golden->ring_center = (lm_point){point[0], point[1]};
    if (lm_cursor_is_object(measures, err) && lm_fields_close(&fields))
        lm_goldens_add(goldens, golden);
}

bool lm_goldens_read(lm_arena *arena, const lm_document *document, lm_goldens *goldens, lm_error *err)
{
    lm_fields fields;
    if (!lm_fields_open(&fields, lm_cursor_root(document), err) || !lm_fields_check_version(&fields))
        return false;
    lm_fields_get(&fields, "version");
    const char *mesa = lm_cursor_string_or(lm_cursor_key(lm_fields_get(&fields, "gl"), "mesa"), NULL, err);
    const lm_cursor shots = lm_fields_get(&fields, "shots");
    if (!lm_fields_close(&fields) || !lm_cursor_is_object(shots, err))
        return false;
    LM_EACH (shot, shots)
        read_shot(arena, shot, mesa, goldens, err);
    return !lm_failed(err);
}

static int by_name(const void *a, const void *b)
{
    return strcmp((*(const lm_golden *const *)a)->name, (*(const lm_golden *const *)b)->name);
}

void lm_goldens_write(lm_text *out, const lm_goldens *goldens)
{
    lm_arena scratch = {0};
    const size_t count = goldens->shots.count;
    const lm_golden **sorted = lm_duplicate(&scratch, goldens->shots.items, count, sizeof(const lm_golden *));
    qsort(sorted, count, sizeof(const lm_golden *), by_name);
    const char *mesa = NULL;
    for (size_t i = 0; i < count && !mesa; i++)
        mesa = sorted[i]->mesa;

    cJSON *root = lm_json_object(&scratch);
    lm_json_add_number(&scratch, root, "lookmeter", LM_FORMAT_VERSION);
    lm_json_add_string(&scratch, root, "version", LM_VERSION);
    if (mesa)
        lm_json_add_string(&scratch, lm_json_add(&scratch, root, "gl", lm_json_object(&scratch)), "mesa", mesa);
    cJSON *shots = lm_json_add(&scratch, root, "shots", lm_json_object(&scratch));
    for (size_t i = 0; i < count; i++) {
        const lm_golden *golden = sorted[i];
        cJSON *shot = lm_json_add(&scratch, shots, golden->name, lm_json_object(&scratch));
        const double size[] = {(double)golden->width, (double)golden->height};
        lm_json_add(&scratch, shot, "size", lm_json_numbers(&scratch, size, 2));
        if (!lm_text_equal(golden->mesa, mesa))
            lm_json_add_string(&scratch, shot, "mesa", golden->mesa);
        if (golden->has_picture)
            lm_json_add(&scratch, shot, "picture", lm_json_bool(&scratch, true));
        if (!isnan(golden->picture_time))
            lm_json_add_number(&scratch, shot, "pictureTime", golden->picture_time);
        if (golden->has_ring_center)
            lm_json_add(&scratch, shot, "ringCenter",
                        lm_json_numbers(&scratch, (double[]){golden->ring_center.x, golden->ring_center.y}, 2));
        lm_json_add(&scratch, shot, "measures", lm_json_copy(&scratch, golden->measures));
    }
    lm_json_write(out, root);
    lm_arena_release(&scratch);
}

static cJSON *round_measures(lm_arena *arena, const cJSON *value)
{
    if (cJSON_IsNumber(value)) /* Adding 0 turns −0 into 0. */
        return lm_json_number(arena, round(value->valuedouble * steps_per_unit) / steps_per_unit + 0.0);
    if (!cJSON_IsObject(value) && !cJSON_IsArray(value))
        return lm_json_copy(arena, value);
    cJSON *kept = cJSON_IsArray(value) ? lm_json_array(arena) : lm_json_object(arena);
    for (const cJSON *item = value->child; item; item = item->next) {
        if (cJSON_IsArray(value))
            lm_json_append(kept, round_measures(arena, item));
        else if (!lm_text_equal(item->string, "center") && !lm_text_equal(item->string, "items"))
            lm_json_add(arena, kept, item->string, round_measures(arena, item));
    }
    return kept;
}

lm_golden *lm_golden_of_shot(lm_arena *arena, const lm_shot_result *shot, const char *mesa)
{
    cJSON *measures = lm_json_object(arena);
    const cJSON *pinned = lm_json_get(shot->extras, "ringsAtGolden"), *measure = NULL;
    cJSON_ArrayForEach (measure, shot->measures) {
        const cJSON *ring = lm_json_get(pinned, measure->string);
        lm_json_add(arena, measures, measure->string, round_measures(arena, ring ? ring : measure));
    }
    lm_golden *golden = LM_NEW(arena, lm_golden, 1);
    *golden =
        (lm_golden){shot->name, shot->width, shot->height, measures, shot->origin ? mesa : NULL, .picture_time = NAN};
    return golden;
}

static void find_changes(lm_arena *arena, lm_golden_change at, lm_golden_changes *changes);

static const char *path_to(lm_arena *arena, const char *path, const char *key)
{
    return path ? lm_format(arena, "%s.%s", path, key) : key;
}

static void find_in_objects(lm_arena *arena, lm_golden_change at, lm_golden_changes *changes)
{
    lm_map unmatched = {.arena = arena};
    for (const cJSON *item = at.before->child; item; item = item->next)
        lm_map_put_text(&unmatched, item->string, item);
    for (const cJSON *item = at.after->child; item; item = item->next) {
        const cJSON *before = lm_map_get_text(&unmatched, item->string);
        find_changes(arena, (lm_golden_change){path_to(arena, at.path, item->string), before, item}, changes);
        lm_map_put_text(&unmatched, item->string, NULL);
    }
    for (const cJSON *item = at.before->child; item; item = item->next)
        if (lm_map_get_text(&unmatched, item->string))
            *LM_PUSH(arena, *changes) = (lm_golden_change){path_to(arena, at.path, item->string), item, NULL};
}

static void find_in_lists(lm_arena *arena, lm_golden_change at, lm_golden_changes *changes)
{
    const cJSON *before = at.before->child, *after = at.after->child;
    for (size_t i = 0; before || after; i++) {
        find_changes(arena, (lm_golden_change){lm_format(arena, "%s.%zu", at.path, i), before, after}, changes);
        before = before ? before->next : NULL;
        after = after ? after->next : NULL;
    }
}

static void find_changes(lm_arena *arena, lm_golden_change at, lm_golden_changes *changes)
{
    const bool both = at.before && at.after;
    if (both && cJSON_IsObject(at.before) && cJSON_IsObject(at.after))
        find_in_objects(arena, at, changes);
    else if (both && cJSON_IsArray(at.before) && cJSON_IsArray(at.after))
        find_in_lists(arena, at, changes);
    else if (!both || !cJSON_Compare(at.before, at.after, true))
        *LM_PUSH(arena, *changes) = at;
}

lm_golden_changes lm_golden_compare(lm_arena *arena, const lm_golden *before, const lm_golden *after)
{
    lm_golden_changes changes = {0};
    find_changes(arena, (lm_golden_change){NULL, before->measures, after->measures}, &changes);
    return changes;
}

static const char *describe_value(lm_arena *arena, const cJSON *value)
{
    if (cJSON_IsNumber(value))
        return lm_format_number(arena, value->valuedouble);
    if (cJSON_IsString(value))
        return lm_format(arena, "\"%.100s\"", value->valuestring);
    if (cJSON_IsBool(value))
        return cJSON_IsTrue(value) ? "true" : "false";
    return cJSON_IsNull(value) ? "null" : "measured";
}

const char *lm_golden_change_describe(lm_arena *arena, lm_golden_change change)
{
    if (!change.before)
        return lm_format(arena, "%s: new, so it had no golden", change.path);
    if (!change.after)
        return lm_format(arena, "%s: has a golden, but is no longer measured", change.path);
    lm_text text = {.arena = arena};
    lm_text_format(&text, "%s: %s → %s", change.path, describe_value(arena, change.before),
                   describe_value(arena, change.after));
    if (cJSON_IsNumber(change.before) && cJSON_IsNumber(change.after)) {
        const double before = change.before->valuedouble, step = change.after->valuedouble - before;
        lm_text_format(&text, " (%+.4g", step);
        if (before > 0 && fabs(step) < 10 * before)
            lm_text_format(&text, ", %+.3g%%", 100 * step / before);
        lm_text_add(&text, ")");
    }
    return lm_text_get(&text);
}
