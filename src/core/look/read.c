#include "core/look/read.h"

#include <string.h>

#include "core/base/limits.h"
#include "core/look/resolve.h"

typedef struct {
    lm_arena *arena;
    lm_looks *looks;
    const char *edits_path;
    lm_cursor written, saved, edits; /* the file's looks, and two parts of the edits file */
    bool normalize_tint;
    lm_error *err;
} reader;

static void gather_level_names(reader *in, lm_cursor part, lm_strings *names)
{
    const lm_cursor levels = lm_cursor_key(part, "levels");
    if (!cJSON_IsObject(levels.node))
        return;
    LM_EACH (level, levels) {
        if (lm_cursor_is_comment(level) ||
            lm_names_find(LM_STRING_NAMES(names->items, names->count), level.key) != LM_NONE)
            continue;
        if (names->count == LM_MAX_LEVELS) {
            lm_fail_at(in->err, levels, "make the rest parameters", "more than the limit of %d levels", LM_MAX_LEVELS);
            return;
        }
        if (!lm_cursor_given(level))
            lm_fail_type(in->err, level, "a number");
        *LM_PUSH(in->arena, *names) = level.key;
    }
}

/* An object of nothing but sections, which may be absent. */
static lm_layer read_layer(reader *in, lm_cursor at, bool may_be_stale)
{
    lm_fields fields;
    if (!lm_cursor_given(at) || !lm_fields_open(&fields, at, in->err))
        return (lm_layer){0};
    const lm_layer layer = lm_layer_read(in->arena, &in->looks->authored, &fields, may_be_stale);
    lm_fields_close(&fields);
    return layer;
}

static void read_baseline(reader *in, lm_cursor authored, lm_cursor baseline)
{
    lm_looks *looks = in->looks;
    looks->authored = lm_look_neutral();
    looks->authored.tint.normalize = in->normalize_tint;
    gather_level_names(in, authored, &looks->authored.level_names);
    gather_level_names(in, baseline, &looks->authored.level_names);
    looks->authored.levels = LM_NEW(in->arena, double, looks->authored.level_names.count);
    const lm_layer frozen = read_layer(in, authored, false), moved = read_layer(in, baseline, false);
    looks->authored = lm_layer_over(in->arena, &frozen, &looks->authored);
    looks->written_baseline = looks->baseline = lm_layer_over(in->arena, &moved, &looks->authored);
}

/* `entry` is the part of the edits file that holds the layer. A bake has no `look`. */
static void warn_of_gone_levels(reader *in, const lm_layer *layer, const char *entry, const char *look)
{
    if (!layer->gone.count)
        return;
    LM_WARN(&in->looks->warnings, LM_WARNING_EDIT_ORPHANED, NULL, LM_FACT_TEXT("entry", entry),
            LM_FACT_TEXT("look", look), LM_FACT_TEXT("level", layer->gone.items[0]),
            LM_FACT_NUMBER("moreLevels", layer->gone.count - 1), LM_FACT_TEXT("looksFile", in->looks->document->path),
            LM_FACT_TEXT("editsFile", in->edits_path));
}

/* `replaced` is the file's baseline as it stood at the bake. */
static void warn_if_shadowing(reader *in, const lm_layer *replaced)
{
    lm_looks *looks = in->looks;
    cJSON *changes = lm_json_array(in->arena);
    for (size_t i = 0; i < replaced->entries.count; i++) {
        const lm_layer_entry *then = &replaced->entries.items[i];
        if (then->key.section != LM_LOOK_LEVELS && then->key.section != LM_LOOK_GRADE)
            continue;
        const double now = lm_look_get(&looks->written_baseline, then->key).number;
        if (now != then->value.number)
            lm_json_append(changes, LM_EVIDENCE(in->arena, LM_FACT_TEXT("key", lm_look_key_name(in->arena, then->key)),
                                                LM_FACT_NUMBER("from", then->value.number), LM_FACT_NUMBER("to", now)));
    }
    if (changes->child)
        LM_WARN(&looks->warnings, LM_WARNING_BAKE_SHADOWS_BASELINE, NULL, LM_FACT_TEXT("look", looks->baked_from),
                LM_FACT_JSON("changes", changes), LM_FACT_TEXT("looksFile", looks->document->path),
                LM_FACT_TEXT("editsFile", in->edits_path));
}

static void read_bake(reader *in, lm_cursor at)
{
    lm_looks *looks = in->looks;
    lm_fields fields;
    if (!lm_cursor_given(at) || !lm_fields_open(&fields, at, in->err))
        return;
    looks->baked_from = lm_cursor_string(lm_fields_get(&fields, "look"), in->err);
    const lm_layer baked = read_layer(in, lm_fields_get(&fields, "baseline"), true);
    const lm_layer replaced = read_layer(in, lm_fields_get(&fields, "replaces"), true);
    if (!lm_fields_close(&fields))
        return;
    looks->baseline = lm_layer_over(in->arena, &baked, &looks->written_baseline);
    warn_of_gone_levels(in, &baked, "bake", NULL);
    warn_if_shadowing(in, &replaced);
}

static bool check_collection(reader *in, lm_cursor at)
{
    if (!lm_cursor_given(at) || !lm_cursor_is_object(at, in->err))
        return false;
    return lm_cursor_count(at) <= LM_MAX_LOOKS ||
           lm_fail_at(in->err, at, "split them over several files", "more than the limit of %d looks", LM_MAX_LOOKS);
}

static void read_edits_file(reader *in)
{
    lm_fields fields;
    if (!in->looks->edits || !lm_fields_open(&fields, lm_cursor_root(in->looks->edits), in->err) ||
        !lm_fields_check_version(&fields))
        return;
    read_bake(in, lm_fields_get(&fields, "baked"));
    in->saved = lm_fields_get(&fields, "saved");
    in->edits = lm_fields_get(&fields, "edits");
    check_collection(in, in->saved);
    check_collection(in, in->edits);
    lm_fields_close(&fields);
}

/* A saved look holds its own edits, so that they cannot pass to a look that the file later gives the same name. */
static void read_look(reader *in, lm_cursor at, bool saved)
{
    lm_fields fields;
    if (!at.key[0])
        lm_fail_at(in->err, at, "give it a name", "a look's name cannot be empty");
    if (lm_failed(in->err) || !lm_fields_open(&fields, at, in->err))
        return;
    lm_look_source source = {.name = at.key};
    source.title = lm_cursor_string_or(lm_fields_get(&fields, "title"), NULL, in->err);
    source.absolute = lm_cursor_bool_or(lm_fields_get(&fields, "absolute"), saved, in->err);
    source.normalize_tint = lm_cursor_bool_or(lm_fields_get(&fields, "normalizeTint"), in->normalize_tint, in->err);
    source.own = lm_layer_read(in->arena, &in->looks->authored, &fields, saved);
    source.edits = read_layer(in, saved ? lm_fields_get(&fields, "edits") : lm_cursor_key(in->edits, at.key), true);
    if (!lm_fields_close(&fields))
        return;
    warn_of_gone_levels(in, &source.own, "savedLook", at.key);
    warn_of_gone_levels(in, &source.edits, "edit", at.key);
    lm_looks_resolve(in->arena, in->looks, &source);
}

static bool is_written(const reader *in, const char *name)
{
    return lm_names_find(LM_NAMES(in->looks->looks.items, in->looks->first_saved), name) != LM_NONE;
}

static void read_saved_looks(reader *in)
{
    lm_looks *looks = in->looks;
    LM_EACH (saved, in->saved) {
        if (is_written(in, saved.key))
            LM_WARN(&looks->warnings, LM_WARNING_EDIT_ORPHANED, saved.key, LM_FACT_TEXT("entry", "savedLook"),
                    LM_FACT_TEXT("look", saved.key), LM_FACT_TEXT("looksFile", looks->document->path),
                    LM_FACT_TEXT("editsFile", in->edits_path));
        else if (!lm_cursor_is_comment(saved))
            read_look(in, saved, true);
    }
}

static void warn_of_gone_looks(reader *in)
{
    lm_looks *looks = in->looks;
    LM_EACH (edit, in->edits)
        if (!lm_cursor_is_comment(edit) && !is_written(in, edit.key))
            LM_WARN(&looks->warnings, LM_WARNING_EDIT_ORPHANED, edit.key, LM_FACT_TEXT("entry", "edit"),
                    LM_FACT_TEXT("look", edit.key), LM_FACT_TEXT("looksFile", looks->document->path),
                    LM_FACT_TEXT("editsFile", in->edits_path));
}

static void read_written_looks(reader *in)
{
    static const char hint[] = "a looks file has \"looks\": { \"default\": {}, ... }";
    if (check_collection(in, in->written)) {
        LM_EACH (look, in->written)
            if (!lm_cursor_is_comment(look))
                read_look(in, look, false);
    }
    in->looks->first_saved = in->looks->looks.count;
    if (in->looks->looks.count == 0)
        lm_fail_at(in->err, in->written, hint, "there are no looks");
}

const lm_looks *lm_looks_read(lm_arena *arena, const lm_document *document, const lm_document *edits, lm_error *err)
{
    lm_looks *looks = LM_NEW(arena, lm_looks, 1);
    *looks = (lm_looks){.document = document, .edits = edits, .warnings = {.arena = arena}};
    reader in = {.arena = arena, .looks = looks, .edits_path = edits ? edits->path : NULL, .err = err};
    lm_fields fields;
    if (!lm_fields_open(&fields, lm_cursor_root(document), err) || !lm_fields_check_version(&fields))
        return NULL;
    in.written = lm_fields_get(&fields, "looks");
    if (cJSON_IsString(in.written.node))
        lm_fail_at(err, in.written, "give the file that it names", "this is a scene, not a looks file");
    in.normalize_tint = lm_cursor_bool_or(lm_fields_get(&fields, "normalizeTint"), true, err);
    const lm_cursor authored = lm_fields_get(&fields, "authored"), baseline = lm_fields_get(&fields, "baseline");
    if (!lm_fields_close(&fields))
        return NULL;
    read_baseline(&in, authored, baseline);
    read_edits_file(&in);
    read_written_looks(&in);
    if (lm_failed(err))
        return NULL;
    read_saved_looks(&in);
    warn_of_gone_looks(&in);
    return lm_failed(err) ? NULL : looks;
}
