#include "core/look/editor.h"

#include "core/base/json.h"
#include "core/base/limits.h"
#include "core/look/read.h"

/* 0.2 as typed is the 0.08 × 0.5 / 0.2 that a look resolves to, whatever their last bits. */
static const double rounding = 1e-12;

lm_editor lm_editor_start(lm_arena *arena, const lm_looks *looks)
{
    cJSON *root = looks->edits ? lm_json_copy(arena, looks->edits->root) : lm_json_object(arena);
    if (!looks->edits)
        lm_json_add_number(arena, root, "lookmeter", LM_FORMAT_VERSION);
    return (lm_editor){arena, looks, root};
}

static void drop(cJSON *object, const char *key)
{
    cJSON *member = lm_json_get(object, key);
    if (member)
        cJSON_DetachItemViaPointer(object, member);
}

static void drop_if_empty(cJSON *object, const char *key)
{
    const cJSON *member = lm_json_get(object, key);
    if (cJSON_IsObject(member) && !member->child)
        drop(object, key);
}

static cJSON *put(lm_arena *arena, cJSON *object, const char *key, cJSON *value)
{
    drop(object, key);
    return lm_json_add(arena, object, key, value);
}

static cJSON *object_at(lm_arena *arena, cJSON *object, const char *key)
{
    cJSON *member = lm_json_get(object, key);
    return cJSON_IsObject(member) ? member : put(arena, object, key, lm_json_object(arena));
}

/* Where the edits of one look are kept: under `key` in `holder`. */
typedef struct {
    cJSON *holder;
    const char *key;
} edits_place;

static edits_place place_of(lm_editor *editor, size_t index)
{
    const char *name = editor->looks->looks.items[index].name;
    if (index >= editor->looks->first_saved)
        return (edits_place){lm_json_get(lm_json_get(editor->root, "saved"), name), "edits"};
    return (edits_place){object_at(editor->arena, editor->root, "edits"), name};
}

static bool accept_any_name(const void *host, const char *name, bool called, lm_symbol *symbol, lm_error *err)
{
    (void)host, (void)name, (void)called, (void)err;
    *symbol = (lm_symbol){.max_arguments = LM_MAX_EXPRESSION_ARGUMENTS};
    return true;
}

static void list_no_names(const void *host, bool called, lm_arena *arena, lm_strings *names)
{
    (void)host, (void)called, (void)arena, (void)names;
}

/* The names in an expression are the scene's, so only its syntax can be checked here. */
static cJSON *read_param(lm_arena *arena, const char *typed, lm_error *err)
{
    static const lm_scope any_scene = {NULL, accept_any_name, list_no_names};
    const lm_expr *expr = lm_expr_from_argument(arena, typed, &any_scene, err);
    if (!expr)
        return NULL;
    const lm_value *constant = lm_expr_constant_value(expr);
    if (typed[0] == '=')
        return lm_json_string(arena, typed);
    if (constant && typed[0] != '[')
        return lm_value_to_json(arena, *constant);
    const bool is_vector = constant && constant->type >= LM_VEC2 && constant->type <= LM_VEC4;
    return is_vector ? lm_value_to_json(arena, *constant) : lm_json_string(arena, lm_format(arena, "=%s", typed));
}

/* Leaves `*stored` NULL if the value is the pristine look's own. */
static bool param_edit(lm_arena *arena, const lm_look *pristine, lm_look_key key, const char *typed, cJSON **stored,
                       lm_error *err)
{
    cJSON *value = read_param(arena, typed, err);
    if (!value)
        return false;
    const lm_look_param *own = lm_look_find_param(pristine, key.member);
    if (!own || !lm_value_equal(lm_value_from_json(arena, own->at.node), lm_value_from_json(arena, value)))
        *stored = value;
    return true;
}

static bool is_same(const lm_look *a, const lm_look *b, lm_look_key key)
{
    if (key.section == LM_LOOK_TINT)
        return lm_value_equal(lm_value_color(a->tint.linear), lm_value_color(b->tint.linear));
    const lm_value ours = lm_look_get(a, key), theirs = lm_look_get(b, key);
    return ours.type == LM_NUMBER ? fabs(ours.number - theirs.number) <= rounding : lm_value_equal(ours, theirs);
}

/* Likewise. */
static bool value_edit(lm_arena *arena, const lm_look *pristine, lm_look_key key, const char *typed, cJSON **stored,
                       lm_error *err)
{
    const lm_expr *expr = lm_expr_from_argument(arena, typed, NULL, err);
    const lm_value *value = expr ? lm_expr_constant_value(expr) : NULL;
    if (!value)
        return lm_fail(err, NULL, "give a plain value", "only a look's parameters can be expressions");
    lm_look edited = lm_look_copy(arena, pristine);
    if (!lm_look_set(&edited, key, *value, err))
        return false;
    if (!is_same(&edited, pristine, key))
        *stored = lm_value_to_json(arena, lm_look_get(&edited, key));
    return true;
}

/* A sequence may have been written as its type alone. */
static cJSON *section_at(lm_arena *arena, cJSON *edits, const char *name)
{
    const char *type = lm_json_get_string(edits, name);
    cJSON *section = object_at(arena, edits, name);
    if (type)
        lm_json_add_string(arena, section, "type", type);
    return section;
}

bool lm_editor_set(lm_editor *editor, size_t index, lm_look_key key, const char *typed, lm_error *err)
{
    lm_arena *arena = editor->arena;
    const lm_look *pristine = &editor->looks->pristine.items[index];
    cJSON *stored = NULL;
    if (!(key.section == LM_LOOK_PARAMS ? param_edit : value_edit)(arena, pristine, key, typed, &stored, err))
        return false;
    const char *section = lm_look_section_names[key.section];
    const edits_place place = place_of(editor, index);
    cJSON *edits = object_at(arena, place.holder, place.key);
    cJSON *holder = key.member ? section_at(arena, edits, section) : edits;
    drop(holder, key.member ? key.member : section);
    if (stored)
        lm_json_add(arena, holder, key.member ? key.member : section, stored);
    drop_if_empty(edits, section);
    drop_if_empty(place.holder, place.key);
    return true;
}

void lm_editor_reset(lm_editor *editor, size_t index, lm_look_section section)
{
    const edits_place place = place_of(editor, index);
    drop(lm_json_get(place.holder, place.key), lm_look_section_names[section]);
    drop_if_empty(place.holder, place.key);
}

static void drop_edits(lm_editor *editor, size_t index)
{
    const edits_place place = place_of(editor, index);
    drop(place.holder, place.key);
}

bool lm_editor_revert(lm_editor *editor, const char *name, lm_error *err)
{
    cJSON *edits = lm_json_get(editor->root, "edits");
    const size_t index = lm_json_get(edits, name) ? lm_names_find(LM_LIST_NAMES(editor->looks->looks), name)
                                                  : lm_looks_find(editor->looks, name, err);
    drop(edits, name);
    if (index != LM_NONE)
        drop_edits(editor, index);
    return !lm_failed(err);
}

cJSON *lm_look_section_to_json(lm_arena *arena, const lm_look *look, lm_look_section section)
{
    if (section == LM_LOOK_TINT)
        return lm_value_to_json(arena, look->tint.typed);
    cJSON *json = lm_json_object(arena);
    const lm_names members = lm_look_members(look, section);
    for (size_t i = 0; i < members.count; i++) {
        const lm_look_key key = {section, i, lm_names_at(members, i)};
        lm_json_add(arena, json, key.member,
                    section == LM_LOOK_PARAMS ? lm_json_copy(arena, look->params.items[i].at.node)
                                              : lm_value_to_json(arena, lm_look_get(look, key)));
    }
    return json;
}

/* The sections up to, and not including, `end`. */
static cJSON *add_sections(lm_arena *arena, cJSON *json, const lm_look *look, lm_look_section end)
{
    for (lm_look_section section = 0; section < end; section++)
        lm_json_add(arena, json, lm_look_section_names[section], lm_look_section_to_json(arena, look, section));
    return json;
}

static bool check_new_name(const lm_editor *editor, const char *name, lm_error *err)
{
    lm_text printable = {.arena = editor->arena};
    lm_text_add_printable(&printable, name);
    if (!name[0] || !lm_text_equal(printable.chars, name))
        return lm_fail(err, NULL, "choose a name of ordinary characters", "\"%.200s\" cannot name a look", name);
    if (lm_names_find(LM_LIST_NAMES(editor->looks->looks), name) != LM_NONE)
        return lm_fail(err, NULL, "choose another name, or change that look with `look set`",
                       "there is already a look named \"%.200s\"", name);
    return true;
}

bool lm_editor_save(lm_editor *editor, size_t index, const char *new_name, lm_error *err)
{
    if (!check_new_name(editor, new_name, err))
        return false;
    lm_arena *arena = editor->arena;
    const lm_look *look = &editor->looks->looks.items[index];
    cJSON *saved = put(arena, object_at(arena, editor->root, "saved"), new_name, lm_json_object(arena));
    lm_json_add(arena, saved, "absolute", lm_json_bool(arena, true));
    lm_json_add(arena, saved, "normalizeTint", lm_json_bool(arena, look->tint.normalize));
    add_sections(arena, saved, look, LM_LOOK_SECTIONS);
    return true;
}

void lm_editor_bake(lm_editor *editor, size_t index)
{
    lm_arena *arena = editor->arena;
    const lm_looks *looks = editor->looks;
    const lm_look *look = &looks->looks.items[index];
    cJSON *baked = put(arena, editor->root, "baked", lm_json_object(arena));
    lm_json_add_string(arena, baked, "look", look->name);
    lm_json_add(arena, baked, "baseline", add_sections(arena, lm_json_object(arena), look, LM_LOOK_TINT));
    lm_json_add(arena, baked, "replaces",
                add_sections(arena, lm_json_object(arena), &looks->written_baseline, LM_LOOK_TINT));
    drop_edits(editor, index);
    const size_t default_look = lm_names_find(LM_LIST_NAMES(looks->looks), LM_DEFAULT_LOOK);
    if (default_look != LM_NONE)
        drop_edits(editor, default_look);
}

lm_bytes lm_editor_file(lm_editor *editor)
{
    lm_text text = {.arena = editor->arena};
    drop_if_empty(editor->root, "edits");
    lm_json_write(&text, editor->root);
    return (lm_bytes){(const uint8_t *)text.chars, text.length};
}

bool lm_editor_is_empty(const lm_editor *editor)
{
    return cJSON_GetArraySize(editor->root) == 1;
}

const lm_looks *lm_editor_preview(lm_editor *editor, lm_error *err)
{
    lm_arena *arena = editor->arena;
    const lm_document *document = editor->looks->document;
    const lm_bytes bytes = lm_editor_file(editor);
    const lm_document *edits = lm_editor_is_empty(editor)
                                   ? NULL
                                   : lm_document_parse(arena, lm_looks_edits_path(arena, document->path), bytes, err);
    return lm_failed(err) ? NULL : lm_looks_read(arena, document, edits, err);
}
