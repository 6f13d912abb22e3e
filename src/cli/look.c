#include <string.h>

#include "cli/look_show.h"
#include "cli/print.h"
#include "core/look/editor.h"
#include "platform/looks_file.h"

typedef struct {
    lm_arena *arena;
    const lm_source *scene; /* NULL when FILE is the looks file itself */
    const char *path;       /* of the looks file */
    const char *name;       /* of the look to show; NULL for the list */
    size_t index;           /* of the look that was named */
    lm_strings rest;        /* the operands after NAME */
    lm_editor editor;
    lm_result *result;
    const char *done; /* what was changed, for a person */
} job;

static bool some_look_has(const lm_looks *looks, const char *param)
{
    for (size_t i = 0; i < looks->looks.count; i++)
        if (lm_look_find_param(&looks->looks.items[i], param))
            return true;
    return false;
}

static bool fail_unknown_key(const job *work, const char *name, lm_error *err)
{
    lm_arena *arena = work->arena;
    const lm_look *look = &work->editor.looks->looks.items[work->index];
    const lm_look_keys keys = lm_look_own_keys(arena, look);
    const char **names = LM_NEW(arena, const char *, keys.count + look->params.count);
    for (size_t i = 0; i < keys.count; i++)
        names[i] = lm_look_key_name(arena, keys.items[i]);
    for (size_t i = 0; i < look->params.count; i++)
        names[keys.count + i] = look->params.items[i].name;
    return lm_fail_unknown(err, NULL, "key", name, LM_STRING_NAMES(names, keys.count + look->params.count));
}

/* Without the scene, a parameter that no look has yet must be spelt "params.X", so that a slip is not taken for one. */
static bool find_key(job *work, const char *name, lm_look_key *key, lm_error *err)
{
    static const char prefix[] = "params.";
    const lm_looks *looks = work->editor.looks;
    const bool spelt_out = lm_text_starts_with(name, prefix) && name[strlen(prefix)];
    if (spelt_out)
        *key = (lm_look_key){.section = LM_LOOK_PARAMS, .member = name + strlen(prefix)};
    else if (!lm_look_key_find(&looks->baseline, lm_text_equal(name, "sequence") ? "sequence.type" : name, key, err))
        return false;
    if (key->section != LM_LOOK_PARAMS || some_look_has(looks, key->member))
        return true;
    if (work->scene && (spelt_out || lm_index_find(&work->scene->param_index, name) != LM_NONE))
        return lm_params_find_settable(&work->scene->params, &work->scene->param_index, key->member, err) != LM_NONE;
    if (!spelt_out)
        return fail_unknown_key(work, name, err);
    LM_WARN(&work->result->warnings, LM_WARNING_PARAM_UNCHECKED, key->member);
    return true;
}

static bool set(job *work, lm_error *err)
{
    for (size_t i = 0; i < work->rest.count; i++) {
        const char *assignment = work->rest.items[i], *equals = strchr(assignment, '=');
        const char *name = lm_text_split(work->arena, assignment, '=').items[0];
        if (!equals || !name[0] || !equals[1])
            return lm_fail(err, NULL, "write it like levels.lasers=0.3 or 'tint=#4d7dff'",
                           "\"%.200s\" is not KEY=VALUE", assignment);
        lm_look_key key;
        if (!find_key(work, name, &key, err) || !lm_editor_set(&work->editor, work->index, key, equals + 1, err))
            return lm_error_locate(err, assignment);
    }
    work->done = lm_format(work->arena, "Set %zu value%s of \"%s\"", work->rest.count, work->rest.count > 1 ? "s" : "",
                           work->name);
    return true;
}

static bool reset(job *work, lm_error *err)
{
    const lm_names sections = LM_STRING_NAMES(lm_look_section_names, LM_LOOK_SECTIONS);
    const char *typed = work->rest.items[0];
    const size_t section = lm_names_find(sections, typed);
    if (section == LM_NONE)
        return lm_fail_unknown(err, NULL, "section", typed, sections);
    lm_editor_reset(&work->editor, work->index, (lm_look_section)section);
    work->done = lm_format(work->arena, "Reset the %s of \"%s\"", typed, work->name);
    return true;
}

static bool revert(job *work, lm_error *err)
{
    work->done = lm_format(work->arena, "\"%s\" has no edits now", work->name);
    return lm_editor_revert(&work->editor, work->name, err);
}

static bool save(job *work, lm_error *err)
{
    work->done = lm_format(work->arena, "Saved \"%s\" as \"%s\"", work->name, work->rest.items[0]);
    work->name = work->rest.items[0];
    return lm_editor_save(&work->editor, work->index, work->name, err);
}

/* Of the baked look, those that do not go into the baseline. */
static void warn_of_dropped_edits(job *work, const lm_look *look, bool baked)
{
    cJSON *edits = lm_json_array(work->arena);
    for (size_t i = 0; i < look->edits.count; i++) {
        const lm_look_key key = look->edits.items[i];
        if (baked && (key.section == LM_LOOK_LEVELS || key.section == LM_LOOK_GRADE))
            continue;
        const char *text = lm_show_value(work->arena, look, key);
        double number;
        const bool is_number = lm_text_to_number(text, &number) && lm_text_equal(lm_number_to_text(number).chars, text);
        lm_json_append(edits, LM_EVIDENCE(work->arena, LM_FACT_TEXT("key", lm_look_key_name(work->arena, key)),
                                          is_number ? LM_FACT_NUMBER("value", number) : LM_FACT_TEXT("value", text)));
    }
    if (edits->child)
        LM_WARN(&work->result->warnings, LM_WARNING_EDIT_DROPPED, look->name, LM_FACT_JSON("edits", edits));
}

static bool bake(job *work, lm_error *err)
{
    (void)err;
    const lm_looks *looks = work->editor.looks;
    for (size_t i = 0; i < looks->looks.count; i++)
        if (i == work->index || lm_text_equal(looks->looks.items[i].name, LM_DEFAULT_LOOK))
            warn_of_dropped_edits(work, &looks->looks.items[i], i == work->index);
    lm_editor_bake(&work->editor, work->index);
    work->done = lm_format(work->arena, "Baked \"%s\" into the baseline", work->name);
    work->name = NULL;
    return true;
}

typedef struct {
    const char *name;
    const char *operands; /* after FILE */
    size_t least, most;
    bool (*change)(job *work, lm_error *err); /* NULL for a verb that only reads */
} verb;

static const verb verbs[] = {
    {"list", "", 0, 0, NULL},
    {"resolve", " NAME", 1, 1, NULL},
    {"set", " NAME KEY=VALUE...", 2, SIZE_MAX, set},
    {"reset", " NAME SECTION", 2, 2, reset},
    {"revert", " NAME", 1, 1, revert},
    {"save", " NAME NEW", 2, 2, save},
    {"bake", " NAME", 1, 1, bake},
};

static const verb *find_verb(lm_arena *arena, lm_strings operands, lm_error *err)
{
    const lm_names names = LM_NAMES(verbs, LM_COUNT(verbs));
    const size_t index = lm_names_find(names, operands.items[0]);
    if (index == LM_NONE) {
        lm_fail_unknown(err, NULL, "verb", operands.items[0], names);
        return NULL;
    }
    const verb *found = &verbs[index];
    const char *usage = lm_format(arena, "usage: lookmeter look %s FILE%s", found->name, found->operands);
    if (operands.count < 2 + found->least)
        lm_fail(err, NULL, usage, "look %s needs FILE%s", found->name, found->operands);
    else if (operands.count - 2 > found->most)
        lm_fail(err, NULL, usage, "unexpected argument \"%.200s\"", operands.items[2 + found->most]);
    return lm_failed(err) ? NULL : found;
}

/* `file` is a looks file, or a scene that names one. */
static bool find_looks_file(job *work, const char *file, lm_error *err)
{
    const lm_document *document = lm_document_read(work->arena, file, err);
    if (!document)
        return false;
    const lm_cursor root = lm_cursor_root(document);
    work->path = file;
    if (lm_looks_recognises(root))
        return true;
    if (lm_text_ends_with(file, ".edits.json"))
        return lm_fail(err, file, "give the looks file beside it", "this is an edits file, not a looks file");
    work->scene = lm_loader_open(lm_loader_new(work->arena, LM_GL_AUTO), file, err);
    if (!work->scene)
        return false;
    work->path = work->scene->looks_path;
    if (!work->path)
        return lm_fail(err, file, "give a looks file, or name one under \"looks\" in the scene",
                       "the scene names no looks file");
    return lm_document_read(work->arena, work->path, err) || lm_error_locate_at(err, work->scene->looks_at);
}

/* With a scene, the look must be one that it can be rendered with. */
static bool suits_scene(const job *work, const lm_looks *looks, lm_error *err)
{
    const size_t index = work->name ? lm_names_find(LM_LIST_NAMES(looks->looks), work->name) : LM_NONE;
    return !work->scene || index == LM_NONE ||
           lm_source_bind_look(work->scene, work->arena, &looks->looks.items[index], err);
}

/* The lock is let go before anything is printed, so that a slow reader of the output holds up no one. */
static const lm_looks *change(job *work, const verb *chosen, lm_error *err)
{
    lm_arena lock = {0};
    const lm_looks *looks = NULL;
    const lm_looks *before = lm_looks_lock(&lock, work->path, err) ? lm_looks_load(work->arena, work->path, err) : NULL;
    if (before) {
        work->editor = lm_editor_start(work->arena, before);
        if (chosen->change != revert)
            work->index = lm_looks_find(work->editor.looks, work->name, err);
        if (!lm_failed(err) && chosen->change(work, err))
            looks = lm_editor_preview(&work->editor, err);
        if (looks && (chosen->change != set || suits_scene(work, looks, err)))
            lm_looks_write_edits(&work->editor, err);
    }
    lm_arena_release(&lock);
    return lm_failed(err) ? NULL : looks;
}

static const lm_looks *only_read(job *work, lm_error *err)
{
    const lm_looks *looks = lm_looks_load(work->arena, work->path, err);
    if (looks && work->name && lm_looks_find(looks, work->name, err) != LM_NONE)
        suits_scene(work, looks, err);
    return lm_failed(err) ? NULL : looks;
}

static lm_status run(lm_arena *arena, const lm_arguments *arguments, lm_error *err)
{
    const lm_strings operands = arguments->operands;
    const verb *chosen = find_verb(arena, operands, err);
    job work = {.arena = arena, .result = lm_result_new(arena)};
    if (!chosen || !find_looks_file(&work, operands.items[1], err))
        return err->status;
    if (operands.count > 2) {
        work.name = operands.items[2];
        work.rest = (lm_strings){.items = operands.items + 3, .count = operands.count - 3};
    }
    const lm_looks *looks = chosen->change ? change(&work, chosen, err) : only_read(&work, err);
    if (!looks) {
        lm_error_locate(err, work.path);
        return err->status;
    }

    lm_page page = lm_page_for(arena, stdout);
    const size_t shown = work.name ? lm_names_find(LM_LIST_NAMES(looks->looks), work.name) : LM_NONE;
    if (shown == LM_NONE)
        lm_show_looks(looks, work.result, &page);
    else
        lm_show_look(looks, shown, work.result, &page);
    if (work.done) {
        lm_text_add(&page.text, "\n");
        lm_page_add_line(&page, LM_DIM,
                         looks->edits ? lm_format(arena, "%s; see %s", work.done, looks->edits->path) : work.done);
    }
    lm_print_result(arguments, work.result, &page, err);
    return err->status;
}

const lm_command lm_look_command = {
    .name = "look",
    .operands = "VERB FILE ...",
    .verbs = {verbs, LM_COUNT(verbs), sizeof *verbs, offsetof(verb, name)},
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .summary = "List, resolve and edit the looks of a looks file",
    .description = "FILE is a looks file, or a scene that names one. Changes go to NAME.edits.json beside it.\n"
                   "\n"
                   "  list FILE                    The looks; * marks an edited one\n"
                   "  resolve FILE NAME            A look's values on today's baseline\n"
                   "  set FILE NAME KEY=VALUE...   Edit levels.X, grade.X, tint, sequence.X or params.X\n"
                   "  reset FILE NAME SECTION      Drop the edits of levels, grade, tint, sequence or params\n"
                   "  revert FILE NAME             Drop all of a look's edits\n"
                   "  save FILE NAME NEW           Keep a look's present values as a new, absolute look\n"
                   "  bake FILE NAME               Make a look's levels and grade the baseline\n",
    .examples = "lookmeter look list scenes/club.json\n"
                "lookmeter look resolve scenes/club.looks.json slow-blues --json\n"
                "lookmeter look set scenes/club.json slow-blues levels.lasers=0.3 grade.gamma=0.9\n",
    .groups = LM_OPTIONS_JSON,
    .run = run,
};
