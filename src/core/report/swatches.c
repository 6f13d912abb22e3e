#include "core/report/swatches.h"

#include "core/base/vector.h"

void lm_swatches_add_cell(lm_table *table, lm_style style, const cJSON *rgb, int decimals)
{
    if (!cJSON_IsArray(rgb)) {
        lm_table_add_cell(table, LM_DIM, "-");
        return;
    }
    const int width = decimals ? 4 + decimals : 3;
    lm_text words = {.arena = table->arena};
    uint8_t shown[3];
    for (int i = 0; i < 3; i++) {
        const cJSON *channel = cJSON_GetArrayItem(rgb, i);
        const double value = cJSON_IsNumber(channel) ? channel->valuedouble : NAN;
        lm_text_format(&words, "%s%*.*f", i ? " " : "", width, decimals, value);
        shown[i] = isnan(value) ? 0 : (uint8_t)lround(lm_clamp(value, 0, 255));
    }
    lm_table_add_swatch(table, style, shown, lm_text_get(&words));
}

static void add_row(lm_table *table, const char *label, const cJSON *swatch, const char *note)
{
    if (!swatch)
        return;
    lm_arena *arena = table->arena;
    const double per_luma = lm_json_get_number(swatch, "warmthPerLuma");
    lm_table_add_cell(table, LM_PLAIN, label);
    lm_swatches_add_cell(table, LM_PLAIN, lm_json_get(swatch, "rgb"), 1);
    lm_table_add_cell(table, LM_PLAIN, lm_format(arena, "%+.1f", lm_json_get_number(swatch, "rMinusB")));
    lm_table_add_cell(table, LM_PLAIN, lm_format(arena, "%.1f", lm_json_get_number(swatch, "luma")));
    lm_table_add_cell(table, LM_PLAIN, isnan(per_luma) ? "-" : lm_format(arena, "%.2f", per_luma));
    lm_table_add_cell(table, LM_DIM, note);
}

static void add_blend_rows(lm_table *table, const cJSON *json)
{
    lm_arena *arena = table->arena;
    const double debt = lm_json_get_number(json, "debt");
    add_row(table, "over", lm_json_get(json, "over"), debt > 0 ? lm_format(arena, "a debt of %.1f", debt) : "no debt");
    add_row(
        table, "result", lm_json_get(json, "result"),
        lm_format(arena, "%s, opacity %g", lm_json_get_string(json, "blending"), lm_json_get_number(json, "opacity")));
    add_row(table, "rawResult", lm_json_get(json, "rawResult"), "the same from the raw path");
    add_row(table, "reached", lm_json_get(json, "reached"),
            lm_format(arena, "opacity %.3f", lm_json_get_number(json, "reachedAt")));
    if (lm_json_get_string(json, "suggestion"))
        add_row(table, "suggestion", lm_json_get(json, "suggestionResult"),
                lm_format(arena, "%s, opacity %.3f", lm_json_get_string(json, "suggestion"),
                          lm_json_get_number(json, "suggestionOpacity")));
}

static const char *why_out_of_reach(lm_arena *arena, const cJSON *json)
{
    const double required = lm_json_get_number(json, "requiredOpacity");
    if (isnan(required))
        return "this colour does not take the background towards it";
    return required > 1 ? lm_format(arena, "it would need an opacity of %.2f", required)
                        : lm_format(arena, "an opacity of %.2f would do, but a channel clips first", required);
}

static void write_verdict(lm_page *page, lm_arena *arena, const cJSON *json)
{
    const cJSON *target = lm_json_get(json, "target"), *closest = lm_json_get(json, "closest");
    const char *wanted =
        lm_format(arena, "%s %g", lm_json_get_string(target, "measure"), lm_json_get_number(target, "value"));
    lm_text_add(&page->text, "\n");
    if (cJSON_IsTrue(lm_json_get(json, "alreadyPast"))) {
        lm_page_add_line(page, LM_GREEN,
                         lm_format(arena, "The background is already past %s, so no opacity is needed.", wanted));
        lm_text_format(&page->text, "At opacity 1 this colour gives %.1f.\n", lm_json_get_number(json, "ceiling"));
        return;
    }
    if (!closest) {
        lm_page_add_line(
            page, LM_GREEN,
            lm_format(arena, "%s is reached at an opacity of %.3f.", wanted, lm_json_get_number(json, "reachedAt")));
        return;
    }
    lm_page_add_line(page, LM_RED, lm_format(arena, "%s is out of reach: %s.", wanted, why_out_of_reach(arena, json)));
    lm_text_format(&page->text, "Its ceiling, at opacity 1, is %.1f.", lm_json_get_number(json, "ceiling"));
    if (lm_json_get_number(closest, "opacity") < 1)
        lm_text_format(&page->text, " It comes closest at opacity %.3f, with %.1f.",
                       lm_json_get_number(closest, "opacity"), lm_json_get_number(closest, "value"));
    if (lm_json_get_string(json, "suggestion"))
        lm_text_format(&page->text, "\nThe nearest colour that reaches it is %s, at an opacity of %.3f.\n",
                       lm_json_get_string(json, "suggestion"), lm_json_get_number(json, "suggestionOpacity"));
    else
        lm_text_add(&page->text, "\nNo colour reaches it over this background: change that, or the blending.\n");
}

void lm_swatches_write(lm_page *page, const lm_result *result)
{
    lm_arena scratch = {0};
    const cJSON *json = result->extras;
    lm_table table = {.arena = &scratch, .swatches = page->color};
    lm_table_add_column(&table, "", LM_ALIGN_LEFT);
    lm_table_add_column(&table, "r     g     b", LM_ALIGN_RIGHT);
    lm_table_add_column(&table, "rMinusB", LM_ALIGN_RIGHT);
    lm_table_add_column(&table, "luma", LM_ALIGN_RIGHT);
    lm_table_add_column(&table, "warmthPerLuma", LM_ALIGN_RIGHT);
    lm_table_add_column(&table, "", LM_ALIGN_LEFT);
    add_row(&table, "authored", lm_json_get(json, "authored"), "");
    add_row(&table, "builtIn", lm_json_get(json, "builtIn"),
            lm_format(&scratch, "tone mapping %s, exposure %g", lm_json_get_string(json, "toneMapping"),
                      lm_json_get_number(json, "exposure")));
    add_row(&table, "raw", lm_json_get(json, "raw"), "a shader with no output includes");
    if (lm_json_get(json, "over"))
        add_blend_rows(&table, json);
    lm_table_write(page, &table);
    if (lm_json_get(json, "target"))
        write_verdict(page, &scratch, json);
    lm_arena_release(&scratch);
}
