#include "core/gate/suite.h"

#include <string.h>

#include "core/base/limits.h"
#include "core/base/path.h"

static bool lists(lm_strings codes, const char *code)
{
    return lm_names_find(LM_STRING_NAMES(codes.items, codes.count), code) != LM_NONE;
}

bool lm_warning_spoils_picture(lm_warning_code code)
{
    return code == LM_WARNING_UNSUPPORTED || code == LM_WARNING_BLANK_FRAME || code == LM_WARNING_DIFFERS_FROM_BROWSER;
}

bool lm_suite_fails_on(const lm_suite *suite, const lm_entry *entry, lm_warning_code code)
{
    const lm_rules *strongest_first[] = {&entry->rules, &suite->rules};
    for (size_t i = 0; i < LM_COUNT(strongest_first); i++) {
        if (lists(strongest_first[i]->allow, lm_warning_table[code].name))
            return false;
        if (lists(strongest_first[i]->fail_on, lm_warning_table[code].name))
            return true;
    }
    return lm_warning_spoils_picture(code) || lists(entry->rules.fail_on, "all") || lists(suite->rules.fail_on, "all");
}

/* The items of a list, or a lone value as a list of one. */
typedef LM_LIST(lm_cursor) cursors;
static cursors one_or_many(lm_arena *arena, lm_cursor at)
{
    cursors all = {0};
    if (cJSON_IsArray(at.node)) {
        LM_EACH (item, at)
            *LM_PUSH(arena, all) = item;
    } else if (lm_cursor_given(at)) {
        *LM_PUSH(arena, all) = at;
    }
    return all;
}

/* `fail_on` is NULL while that list itself is read. */
static lm_strings read_codes(lm_arena *arena, lm_cursor at, const lm_strings *fail_on, lm_error *err)
{
    const lm_names known = LM_WARNING_NAMES;
    const cursors items = one_or_many(arena, at);
    lm_strings codes = {0};
    for (size_t i = 0; i < items.count && !lm_failed(err); i++) {
        const char *code = lm_cursor_string(items.items[i], err);
        if (lm_names_find(known, code) == LM_NONE && (fail_on || !lm_text_equal(code, "all")))
            lm_fail_unknown_at(err, items.items[i], "warning code", code, known);
        else if (fail_on && lists(*fail_on, code))
            lm_fail_at(err, items.items[i], "keep one of the two", "\"%s\" is in both \"failOn\" and \"allow\"", code);
        else if (!lists(codes, code))
            *LM_PUSH(arena, codes) = code;
    }
    return codes;
}

static void read_tolerances(lm_arena *arena, lm_cursor at, lm_rules *rules, lm_error *err)
{
    rules->tolerances_by_key = (lm_map){.arena = arena};
    if (!lm_cursor_given(at) || !lm_cursor_is_object(at, err))
        return;
    LM_EACH_ENTRY (item, at) {
        const double value = lm_cursor_number(item, err);
        if (value < 0)
            lm_fail_at(err, item, "give the drift allowed either way, in the measure's unit", "%g is below 0", value);
        *LM_PUSH(arena, rules->tolerances) = (lm_tolerance){item, value};
    }
    for (size_t i = 0; i < rules->tolerances.count; i++)
        lm_map_put_text(&rules->tolerances_by_key, rules->tolerances.items[i].at.key, &rules->tolerances.items[i]);
}

static lm_rules read_rules(lm_arena *arena, lm_fields *fields, const lm_rules *defaults)
{
    lm_error *err = fields->err;
    lm_rules rules = {.golden = lm_cursor_bool_or(lm_fields_get(fields, "golden"), defaults->golden, err)};
    const lm_cursor pictures = lm_fields_get(fields, "pictures");
    rules.pictures = lm_cursor_bool_or(pictures, defaults->pictures && rules.golden, err);
    rules.pictures_asked = rules.pictures && (lm_cursor_given(pictures) || defaults->pictures_asked);
    if (rules.pictures && !rules.golden)
        lm_fail_at(err, pictures, "remove one of the two", "golden pictures are asked for, but \"golden\" is false");
    read_tolerances(arena, lm_fields_get(fields, "tolerance"), &rules, err);
    rules.fail_on = read_codes(arena, lm_fields_get(fields, "failOn"), NULL, err);
    rules.allow = read_codes(arena, lm_fields_get(fields, "allow"), &rules.fail_on, err);
    return rules;
}

static void read_average(lm_fields *fields, lm_entry *entry)
{
    const double least_interval = 1e-6, most_interval = 1e6;
    lm_error *err = fields->err;
    const lm_cursor frames = lm_fields_get(fields, "frames"), interval = lm_fields_get(fields, "interval");
    entry->average = lm_cursor_bool_or(lm_fields_get(fields, "average"), false, err);
    entry->frames = lm_cursor_given(frames) ? lm_cursor_whole(frames, 1, LM_MAX_SHOTS, err) : 0;
    entry->interval = lm_cursor_given(interval) ? lm_cursor_number_in(interval, least_interval, most_interval, err) : 0;
    if (!entry->average && (entry->frames || entry->interval > 0))
        lm_fail_at(err, entry->frames ? frames : interval, "add \"average\": true", "this is only for an average");
}

static bool read_subject(lm_fields *fields, lm_entry *entry)
{
    entry->scene = lm_fields_get(fields, "scene");
    entry->image = lm_fields_get(fields, "image");
    const bool rendered = lm_cursor_given(entry->scene);
    if (rendered == lm_cursor_given(entry->image))
        return lm_fail_at(fields->err, entry->at, "give \"scene\" for a shot to render, or \"image\" for a screenshot",
                          "the shot has %s", rendered ? "both \"scene\" and \"image\"" : "no \"scene\" or \"image\"");
    if (rendered) {
        lm_cursor_string(entry->scene, fields->err);
        read_average(fields, entry);
    }
    return lm_request_read(&entry->request, fields, rendered ? LM_FOR_SCENE : LM_FOR_PICTURE);
}

static void read_entry(lm_arena *arena, lm_suite *suite, lm_cursor at, lm_error *err)
{
    lm_entry *entry = LM_NEW(arena, lm_entry, 1);
    *entry = (lm_entry){.name = at.key, .at = at, .request = lm_request_new(arena)};
    *LM_PUSH(arena, suite->entries) = entry;
    lm_fields fields;
    if (!at.key[0])
        lm_fail_at(err, at, "name it, so that expectations can speak of it", "the shot's name is empty");
    if (!lm_fields_open(&fields, at, err) || !read_subject(&fields, entry))
        return;
    entry->probes = lm_fields_get(&fields, "probes");
    const char *reference = lm_cursor_string_or(lm_fields_get(&fields, "reference"), NULL, err);
    entry->reference = reference ? lm_path_beside(arena, suite->path, reference) : NULL;
    lm_rules defaults = suite->rules;
    /* A shot may turn goldens back on, and then has pictures unless the suite turns those off too. */
    defaults.pictures = !reference && !cJSON_IsFalse(lm_json_get(at.document->root, "pictures"));
    entry->rules = read_rules(arena, &fields, &defaults);
    if (reference && entry->rules.pictures)
        lm_fail_at(err, at, "keep one of the two", "the shot has both a \"reference\" and golden \"pictures\"");
    lm_fields_close(&fields);
}

static void read_expectation(lm_arena *arena, lm_suite *suite, lm_cursor at, lm_error *err)
{
    const char *name = NULL;
    if (cJSON_IsObject(at.node)) {
        lm_fields fields;
        lm_fields_open(&fields, at, err);
        name = lm_cursor_string_or(lm_fields_get(&fields, "name"), NULL, err);
        at = lm_fields_get(&fields, "that");
        lm_fields_close(&fields);
    }
    if (!cJSON_IsString(at.node)) {
        lm_fail_type(err, at, "an expression in quotes, such as \"end.meanLuma > 40\"");
        return;
    }
    /* Scenes mark their expressions with "=", so people will write one here too. */
    const char *text = at.node->valuestring + (at.node->valuestring[0] == '=');
    *LM_PUSH(arena, suite->expectations) = (lm_expectation){name && name[0] ? name : text, text, at};
}

static bool refuse_other_file(lm_cursor root, lm_error *err)
{
    static const char *const keys_of_scenes[] = {"objects", "extends", "object", "asset"};
    const char *path = root.document->path;
    for (size_t i = 0; i < LM_COUNT(keys_of_scenes); i++)
        if (lm_cursor_key(root, keys_of_scenes[i]).node)
            return lm_fail(err, path, "`lookmeter init FILE` writes a suite around it", "this is a scene, not a suite");
    if (lm_cursor_key(root, "version").node && cJSON_IsArray(lm_cursor_key(root, "shots").node))
        return lm_fail(err, path, "give the suite, and keep reports in another folder",
                       "this is a report, not a suite");
    return true;
}

static bool has_something_to_check(const lm_suite *suite)
{
    for (size_t i = 0; i < suite->entries.count; i++) {
        const lm_entry *entry = suite->entries.items[i];
        if (entry->rules.golden || entry->reference || entry->rules.fail_on.count)
            return true;
    }
    return suite->expectations.count || suite->rules.fail_on.count;
}

/* A few bytes can ask for a long range of times, so those are counted as they are read. */
static void read_entries(lm_arena *arena, lm_suite *suite, lm_cursor shots, lm_error *err)
{
    size_t times = 0;
    LM_EACH_ENTRY (entry, shots) {
        if (!lm_failed(err))
            read_entry(arena, suite, entry, err);
        if (lm_failed(err))
            return;
        times += suite->entries.items[suite->entries.count - 1]->request.times.count;
        if (times > LM_MAX_SHOTS)
            lm_fail_at(err, entry, "split the suite", "more than the limit of %d shots", LM_MAX_SHOTS);
    }
}

static bool read_suite(lm_arena *arena, lm_suite *suite, lm_cursor root, lm_error *err)
{
    lm_fields fields;
    if (!refuse_other_file(root, err) || !lm_fields_open(&fields, root, err) || !lm_fields_check_version(&fields))
        return false;
    const lm_cursor shots = lm_fields_get(&fields, "shots");
    const cursors expectations = one_or_many(arena, lm_fields_get(&fields, "expect"));
    suite->rules = read_rules(arena, &fields, &(lm_rules){.golden = true, .pictures = true});
    if (!lm_fields_close(&fields) || (lm_cursor_given(shots) && !lm_cursor_is_object(shots, err)))
        return false;
    read_entries(arena, suite, shots, err);
    for (size_t i = 0; i < expectations.count && !lm_failed(err); i++)
        read_expectation(arena, suite, expectations.items[i], err);
    if (!suite->entries.count)
        return lm_fail_at(err, shots, "add one, such as \"shots\": {\"start\": {\"image\": \"start.png\"}}",
                          "the suite has no shots");
    if (!has_something_to_check(suite))
        return lm_fail(err, suite->path, "add \"expect\" or \"failOn\", or remove \"golden\": false",
                       "the suite has nothing to check");
    return !lm_failed(err);
}

static const char *pictures_folder(lm_arena *arena, const char *path)
{
    const size_t length = strlen(path) - (lm_text_ends_with(path, ".json") ? strlen(".json") : 0);
    return lm_format(arena, "%.*s.golden", (int)length, path);
}

const char *lm_suite_golden_path(lm_arena *arena, const char *path)
{
    return lm_format(arena, "%s.json", pictures_folder(arena, path));
}

const lm_suite *lm_suite_read(lm_arena *arena, const lm_document *document, lm_error *err)
{
    const char *path = document->path;
    lm_suite *suite = LM_NEW(arena, lm_suite, 1);
    *suite = (lm_suite){.path = path,
                        .golden_path = lm_suite_golden_path(arena, path),
                        .pictures_folder = pictures_folder(arena, path)};
    return read_suite(arena, suite, lm_cursor_root(document), err) ? suite : NULL;
}
