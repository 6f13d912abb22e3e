#include "cli/look_show.h"

#include "core/look/editor.h"
#include "core/report/table.h"

static const char *keys_text(lm_arena *arena, lm_look_keys keys)
{
    lm_text text = {.arena = arena};
    for (size_t i = 0; i < keys.count; i++)
        lm_text_format(&text, "%s%s", i ? ", " : "", lm_look_key_name(arena, keys.items[i]));
    return lm_text_get(&text);
}

static const char *kind_of(const lm_looks *looks, size_t index)
{
    if (!looks->looks.items[index].absolute)
        return "factory";
    return index < looks->first_saved ? "absolute" : "saved";
}

static void add_files(const lm_looks *looks, lm_result *result)
{
    lm_arena *arena = result->arena;
    lm_json_add_string(arena, result->extras, "looksFile", looks->document->path);
    lm_json_add_string(arena, result->extras, "editsFile", looks->edits ? looks->edits->path : NULL);
    lm_json_add_string(arena, result->extras, "bakedFrom", looks->baked_from);
    lm_warnings_add_all(&result->warnings, &looks->warnings);
}

static void add_heading(lm_result *result, cJSON *json, const lm_looks *looks, size_t index)
{
    lm_arena *arena = result->arena;
    const lm_look *look = &looks->looks.items[index];
    lm_json_add_string(arena, json, "name", look->name);
    lm_json_add_string(arena, json, "title", look->title);
    lm_json_add(arena, json, "absolute", lm_json_bool(arena, look->absolute));
    lm_json_add(arena, json, "saved", lm_json_bool(arena, index >= looks->first_saved));
    lm_json_add(arena, json, "edited", lm_json_bool(arena, look->edits.count > 0));
    cJSON *edits = lm_json_add(arena, json, "edits", lm_json_array(arena));
    for (size_t i = 0; i < look->edits.count; i++)
        lm_json_append(edits, lm_json_string(arena, lm_look_key_name(arena, look->edits.items[i])));
    for (size_t i = 0; i < look->warnings.count; i++) {
        const lm_warning *warning = &look->warnings.items[i];
        /* Looks that share a tint are named in one warning. */
        if (warning->code == LM_WARNING_TINT_CAPPED) {
            cJSON *evidence = lm_json_copy(arena, warning->evidence);
            lm_json_add_string(arena, evidence, "look", look->name);
            lm_warn(&result->warnings, warning->code, look->name, evidence);
        } else {
            lm_warnings_add(&result->warnings, warning);
        }
    }
}

static const char *value_text(lm_arena *arena, lm_value value)
{
    return value.type == LM_STRING ? value.string : lm_value_describe(arena, value);
}

static const char *sequence_text(lm_arena *arena, const lm_sequence *sequence)
{
    const char *type = lm_choices_name(&lm_sequence_types, (int)sequence->type);
    if (sequence->type == LM_SEQUENCE_UNIFIED)
        return type;
    return lm_format(arena, "%s, %g bar%s, depth %g", type, sequence->bars, sequence->bars == 1 ? "" : "s",
                     sequence->depth);
}

static void write_bake_note(const lm_looks *looks, lm_page *page)
{
    if (looks->baked_from)
        lm_page_add_line(page, LM_DIM,
                         lm_format(page->text.arena, "The baseline is baked from \"%s\", in %s", looks->baked_from,
                                   looks->edits->path));
}

void lm_show_looks(const lm_looks *looks, lm_result *result, lm_page *page)
{
    static const char *const headings[] = {"look", "title", "kind", "tint", "sequence", ""};
    lm_arena *arena = result->arena;
    lm_table table = {.arena = arena};
    for (size_t i = 0; i < LM_COUNT(headings); i++)
        lm_table_add_column(&table, headings[i], LM_ALIGN_LEFT);
    add_files(looks, result);
    cJSON *list = lm_json_add(arena, result->extras, "looks", lm_json_array(arena));
    for (size_t i = 0; i < looks->looks.count; i++) {
        const lm_look *look = &looks->looks.items[i];
        add_heading(result, lm_json_append(list, lm_json_object(arena)), looks, i);
        lm_table_add_cell(&table, LM_BOLD, look->name);
        lm_table_add_cell(&table, LM_PLAIN, look->title ? look->title : "");
        lm_table_add_cell(&table, LM_PLAIN, kind_of(looks, i));
        lm_table_add_cell(&table, LM_PLAIN, value_text(arena, look->tint.typed));
        lm_table_add_cell(&table, LM_PLAIN, sequence_text(arena, &look->sequence));
        lm_table_add_cell(&table, LM_YELLOW,
                          look->edits.count ? lm_format(arena, "* edited: %s", keys_text(arena, look->edits)) : "");
    }
    lm_table_write(page, &table);
    write_bake_note(looks, page);
}

static cJSON *tint_to_json(lm_arena *arena, const lm_tint *tint)
{
    const lm_rgb linear = tint->linear;
    cJSON *json = lm_json_object(arena);
    lm_json_add(arena, json, "color", lm_value_to_json(arena, tint->typed));
    lm_json_add(arena, json, "linear", lm_json_numbers(arena, (double[]){linear.r, linear.g, linear.b}, 3));
    lm_json_add_number(arena, json, "luminance", lm_rgb_luma(linear));
    return json;
}

const char *lm_show_value(lm_arena *arena, const lm_look *look, lm_look_key key)
{
    if (key.section != LM_LOOK_PARAMS)
        return value_text(arena, lm_look_get(look, key));
    const lm_look_param *param = lm_look_find_param(look, key.member);
    return param ? value_text(arena, lm_value_from_json(arena, param->at.node)) : "";
}

/* A level as a share of the baseline's, a channel of the grade as its offset, and what a tint comes to. */
static const char *remark_at(lm_arena *arena, const lm_look *look, const lm_look *baseline, lm_look_key key)
{
    const lm_rgb tint = look->tint.linear;
    if (key.section == LM_LOOK_TINT)
        return lm_format(arena, "linear %.3f %.3f %.3f, luminance %.2f", tint.r, tint.g, tint.b, lm_rgb_luma(tint));
    if (key.section != LM_LOOK_LEVELS && key.section != LM_LOOK_GRADE)
        return "";
    const double value = lm_look_get(look, key).number, base = lm_look_get(baseline, key).number;
    if (value == base)
        return "";
    return key.section == LM_LOOK_LEVELS && base > 0 ? lm_format(arena, "%.0f%%", 100 * value / base)
                                                     : lm_format(arena, "%+.4g", value - base);
}

static bool is_edited(const lm_look *look, lm_look_key key)
{
    for (size_t i = 0; i < look->edits.count; i++)
        if (look->edits.items[i].section == key.section && lm_text_equal(look->edits.items[i].member, key.member))
            return true;
    return false;
}

static void write_values(const lm_looks *looks, size_t index, lm_page *page)
{
    static const char *const headings[] = {"key", "value", "baseline", "", ""};
    lm_arena *arena = page->text.arena;
    const lm_look *look = &looks->looks.items[index];
    lm_look_keys keys = lm_look_own_keys(arena, look);
    for (size_t i = 0; i < look->params.count; i++)
        *LM_PUSH(arena, keys) = (lm_look_key){LM_LOOK_PARAMS, i, look->params.items[i].name};
    lm_table table = {.arena = arena};
    for (size_t i = 0; i < LM_COUNT(headings); i++)
        lm_table_add_column(&table, headings[i], LM_ALIGN_LEFT);
    for (size_t i = 0; i < keys.count; i++) {
        const lm_look_key key = keys.items[i];
        const char *name = lm_look_key_name(arena, key), *mark = "";
        if (is_edited(look, key)) {
            const char *own = lm_show_value(arena, &looks->pristine.items[index], key);
            mark = own[0] ? lm_format(arena, "* edited from %s", own) : "* edited";
        }
        lm_table_add_cell(&table, LM_PLAIN, key.section == LM_LOOK_PARAMS ? lm_format(arena, "params.%s", name) : name);
        lm_table_add_cell(&table, LM_BOLD, lm_show_value(arena, look, key));
        lm_table_add_cell(&table, LM_DIM, lm_show_value(arena, &looks->baseline, key));
        lm_table_add_cell(&table, LM_PLAIN, remark_at(arena, look, &looks->baseline, key));
        lm_table_add_cell(&table, LM_YELLOW, mark);
    }
    lm_table_write(page, &table);
}

void lm_show_look(const lm_looks *looks, size_t index, lm_result *result, lm_page *page)
{
    lm_arena *arena = result->arena;
    const lm_look *look = &looks->looks.items[index];
    add_files(looks, result);
    add_heading(result, result->extras, looks, index);
    for (lm_look_section section = 0; section < LM_LOOK_SECTIONS; section++)
        lm_json_add(arena, result->extras, lm_look_section_names[section],
                    section == LM_LOOK_TINT ? tint_to_json(arena, &look->tint)
                                            : lm_look_section_to_json(arena, look, section));

    lm_page_add(page, LM_BOLD, look->name);
    lm_page_add_line(
        page, LM_PLAIN,
        lm_format(arena, "%s%s (%s)", look->title ? ": " : "", look->title ? look->title : "", kind_of(looks, index)));
    write_values(looks, index, page);
    write_bake_note(looks, page);
}
