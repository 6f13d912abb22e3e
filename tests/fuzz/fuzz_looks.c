/* A looks file, then its edits file. One look is shown and edited. */
#include "cli/look_show.h"
#include "cli/print.h"
#include "core/look/editor.h"
#include "harness.h"
#include "platform/looks_file.h"

static const char path[] = "input.looks.json";

static void show(lm_arena *arena, const lm_looks *looks, size_t index)
{
    lm_page page = lm_page_for(arena, stdout);
    lm_result *list = lm_result_new(arena), *one = lm_result_new(arena);
    lm_show_looks(looks, list, &page);
    lm_show_look(looks, index, one, &page);
    lm_result_write_json(&page.text, list);
    lm_result_write_json(&page.text, one);
}

static void edit(lm_arena *arena, const lm_looks *looks, size_t index, size_t choice)
{
    lm_editor editor = lm_editor_start(arena, looks);
    lm_error err = {0};
    const lm_look *look = &editor.looks->looks.items[index];
    const lm_look_keys keys = lm_look_own_keys(arena, look);
    const size_t verb = choice % 5, detail = choice / 5;
    if (verb == 0)
        lm_editor_set(&editor, index, keys.items[detail % keys.count], "0.5", &err);
    else if (verb == 1)
        lm_editor_reset(&editor, index, (lm_look_section)(detail % LM_LOOK_SECTIONS));
    else if (verb == 2)
        lm_editor_revert(&editor, look->name, &err);
    else if (verb == 3)
        lm_editor_save(&editor, index, "saved", &err);
    else
        lm_editor_bake(&editor, index);
    const lm_looks *edited = lm_failed(&err) ? NULL : lm_editor_preview(&editor, &err);
    if (edited)
        show(arena, edited, index % edited->looks.count);
}

void fuzz_one(lm_arena *arena, lm_bytes input)
{
    const size_t choice = input.size;
    put_file(path, next_file(&input));
    put_file(lm_looks_edits_path(arena, path), next_file(&input));
    lm_error err = {0};
    const lm_looks *looks = lm_looks_load(arena, path, &err);
    REQUIRE(!looks == lm_failed(&err));
    if (!looks)
        return;
    show(arena, looks, choice % looks->looks.count);
    edit(arena, looks, choice % looks->looks.count, choice / looks->looks.count);
}
