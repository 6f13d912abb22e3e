#include "analysis/value_list.h"
#include "cli/print.h"
#include "core/report/table.h"
#include "run/planner.h"

enum { MOST_WITHOUT_PATTERN = 60 };

static const char *plain_text(lm_arena *arena, const cJSON *value)
{
    return cJSON_IsString(value)   ? value->valuestring
           : cJSON_IsNumber(value) ? lm_format(arena, "%.7g", value->valuedouble)
           : cJSON_IsBool(value)   ? (cJSON_IsTrue(value) ? "true" : "false")
           : cJSON_IsNull(value)   ? "-"
                                   : "...";
}

/* As --set takes it, unless it is long. */
static const char *value_text(lm_arena *arena, const cJSON *value)
{
    enum { MOST_ITEMS = 5 };
    if (!cJSON_IsArray(value))
        return plain_text(arena, value);
    lm_text text = {.arena = arena};
    size_t count = 0;
    for (const cJSON *item = value->child; item && count <= MOST_ITEMS; item = item->next, count++)
        lm_text_format(&text, "%s%s", count ? "," : "",
                       count == MOST_ITEMS    ? "..."
                       : cJSON_IsNumber(item) ? lm_format(arena, "%.5g", item->valuedouble)
                                              : plain_text(arena, item));
    return lm_text_get(&text);
}

static const char *note_of(lm_arena *arena, const cJSON *entry)
{
    const double objects = lm_json_get_number(entry, "objects");
    lm_text note = {.arena = arena};
    if (objects > 1)
        lm_text_format(&note, "%.0f objects%s", objects,
                       cJSON_IsTrue(lm_json_get(entry, "differs")) ? ", which differ" : "");
    if (cJSON_IsTrue(lm_json_get(entry, "fixed")))
        lm_text_format(&note, "%scannot change", note.length ? "; " : "");
    return lm_text_get(&note);
}

static void write_page(lm_page *page, const lm_result *result, bool has_pattern)
{
    lm_arena *arena = result->arena;
    lm_table table = {.arena = arena};
    for (size_t i = 0; i < 3; i++)
        lm_table_add_column(&table, NULL, LM_ALIGN_LEFT);
    const cJSON *entry = NULL;
    cJSON_ArrayForEach (entry, lm_json_get(result->extras, "values")) {
        const lm_style style = cJSON_IsTrue(lm_json_get(entry, "fixed")) ? LM_DIM : LM_PLAIN;
        lm_table_add_cell(&table, style, lm_json_get_string(entry, "name"));
        lm_table_add_cell(&table, style, value_text(arena, lm_json_get(entry, "value")));
        lm_table_add_cell(&table, LM_DIM, note_of(arena, entry));
    }
    lm_table_write(page, &table);
    if (has_pattern)
        return;
    const double omitted = lm_json_get_number(result->extras, "omitted");
    lm_text_add(&page->text, "\n");
    lm_page_add_line(page, LM_DIM,
                     lm_format(arena, "%s at their defaults are left out. Give part of a name, or '*', to see them.",
                               omitted > 0 ? lm_format(arena, "%.0f more, and values", omitted) : "Values"));
}

static lm_status run(lm_arena *arena, const lm_arguments *arguments, lm_error *err)
{
    const char *pattern = arguments->operands.count > 1 ? arguments->operands.items[1] : NULL;
    lm_loader *loader = lm_arguments_loader(arena, arguments, err);
    const lm_source *source = loader ? lm_loader_open(loader, arguments->operands.items[0], err) : NULL;
    lm_plan plan;
    if (!source || !lm_plan_make(arena, source, &arguments->request, &plan, err))
        return err->status;
    if (plan.count > 1)
        lm_fail(err, NULL, "choose one phase, camera, look, viewport and time",
                "values are those of one shot, but %zu were chosen", plan.count);
    lm_result *result = lm_result_new(arena);
    const size_t most = pattern || !lm_prints_page(arguments) ? SIZE_MAX : MOST_WITHOUT_PATTERN;
    if (lm_failed(err) || !lm_value_list_record(plan.shots, pattern, most, result, err))
        return err->status;
    lm_loader_describe(loader, result);
    lm_page page = lm_page_for(arena, stdout);
    write_page(&page, result, pattern != NULL);
    lm_print_result(arguments, result, &page, err);
    return err->status;
}

const lm_command lm_values_command = {
    .name = "values",
    .operands = "SCENE [PATTERN]",
    .min_operands = 1,
    .max_operands = 2,
    .summary = "List the names that --set and --vary take, with their values",
    .description =
        "Lists the parameters of a scene, an export or a recording, and the values of its renderer, lights,\n"
        "passes, objects and materials. It marks those that cannot change. PATTERN is part of a name, or a\n"
        "whole one with * and ?; without it, the list is short and leaves out three.js's defaults.\n",
    .examples = "lookmeter values scenes/club.json\n"
                "lookmeter values scenes/valley.json '*.intensity'\n",
    .groups = LM_OPTIONS_SHOTS | LM_OPTIONS_JSON,
    .run = run,
};
