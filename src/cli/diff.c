#include "analysis/diff.h"

#include <string.h>

#include "cli/files.h"
#include "cli/print.h"
#include "core/report/annotate.h"
#include "core/report/summary.h"
#include "core/report/table.h"
#include "platform/fonts.h"
#include "platform/overwrite.h"
#include "platform/stage.h"
#include "run/paths.h"

typedef struct {
    lm_arena *arena;
    const lm_arguments *arguments;
    lm_result *result;
    lm_measurement measurements[2];
    lm_diff diff;
    const char *heat_map, *report; /* NULL when not written */
} job;

static bool read_pictures(job *work, lm_error *err)
{
    const lm_strings paths = work->arguments->operands;
    lm_check_standard_input(paths, err);
    for (size_t i = 0; i < LM_COUNT(work->measurements) && !lm_failed(err); i++)
        lm_measure_file(work->arena, paths.items[i], &work->arguments->request, &work->measurements[i], work->result,
                        err);
    return !lm_failed(err);
}

static bool read_tolerances(job *work, lm_error *err)
{
    const lm_strings typed = lm_arguments_values(work->arena, work->arguments, "--tolerance");
    for (size_t i = 0; i < typed.count && !lm_failed(err); i++) {
        const char *text = typed.items[i];
        const char *equals = strchr(text, '=');
        if (!equals)
            return lm_fail(err, "--tolerance", "write NAME=N, such as meanLuma=2", "\"%.200s\" has no =", text);
        const lm_input input = {.flag = "--tolerance", .text = equals + 1};
        const double tolerance = lm_input_number_in(work->arena, input, 0, INFINITY, err);
        lm_diff_allow(&work->diff, lm_copy_span(work->arena, text, (size_t)(equals - text)), tolerance, err);
    }
    return !lm_failed(err) || lm_error_locate(err, "--tolerance");
}

static bool check_output(const job *work, const char *path, lm_error *err)
{
    lm_protected_files inputs = lm_protected_files_new(work->arena, "a picture that is compared");
    for (size_t i = 0; i < work->arguments->operands.count; i++)
        lm_protect(&inputs, work->arguments->operands.items[i]);
    return lm_check_overwrite(&inputs, path, err) || lm_error_locate(err, "-o");
}

static bool write_files(job *work, lm_error *err)
{
    lm_arena *arena = work->arena;
    const char *output = lm_arguments_value(work->arguments, "--output");
    const bool folder = output && !lm_paths_name_pictures(output);
    work->report = folder ? lm_report_path(arena, output) : NULL;
    if (work->diff.same_size)
        work->heat_map = folder ? lm_path_join(arena, output, "heat-map.png") : output;
    lm_json_add_string(arena, work->result->extras, "heatMap", work->heat_map);
    lm_stage *stage = lm_stage_open(arena);
    if (work->heat_map) {
        const lm_measurement *second = &work->measurements[1];
        lm_fonts *fonts = lm_fonts_open(arena, err);
        const lm_image heat =
            lm_annotate_heat(arena, fonts, second->image, second->pixel_ratio, &work->diff.comparison.difference);
        if (!fonts || !check_output(work, work->heat_map, err) || !lm_stage_png(stage, work->heat_map, heat, err))
            return false;
    }
    if (folder && work->diff.comparison.boxes.count) {
        const char *path = lm_path_join(arena, output, "boxes.png");
        const lm_image boxed = lm_image_copy(arena, work->measurements[1].image);
        lm_annotate_boxes(boxed, 1, work->diff.comparison.boxes);
        if (!check_output(work, path, err) || !lm_stage_png(stage, path, boxed, err))
            return false;
    }
    return (!work->report ||
            (check_output(work, work->report, err) && lm_stage_result(stage, work->report, work->result, err))) &&
           lm_stage_commit(stage, err);
}

static const char *show(lm_arena *arena, double value)
{
    return lm_summary_value(arena, lm_json_number(arena, value));
}

static const char *show_change(lm_arena *arena, double change)
{
    if (isnan(change) || change == 0)
        return change == 0 ? "" : "-";
    return lm_format(arena, fabs(change) < 0.005 ? "%+.1g" : "%+.2f", change);
}

static void write_table(lm_page *page, const job *work, bool perceptual)
{
    lm_arena *arena = work->arena;
    lm_table table = {.arena = arena};
    lm_table_add_column(&table, perceptual ? "perceptual error" : "measure", LM_ALIGN_LEFT);
    for (size_t i = 0; i < (perceptual ? 0 : 2); i++)
        lm_table_add_column(&table, work->result->shots.items[i]->name, LM_ALIGN_RIGHT);
    lm_table_add_column(&table, perceptual ? "value" : "change", LM_ALIGN_RIGHT);
    lm_table_add_column(&table, "allowed", LM_ALIGN_RIGHT);
    lm_table_add_column(&table, "", LM_ALIGN_LEFT);
    for (size_t i = 0; i < work->diff.changes.count; i++) {
        const lm_measure_change *change = &work->diff.changes.items[i];
        if (change->perceptual != perceptual)
            continue;
        const lm_style style = lm_measure_change_passes(change) ? LM_PLAIN : LM_RED;
        lm_table_add_cell(&table, style, change->name);
        if (!perceptual)
            lm_table_add_cell(&table, LM_PLAIN, show(arena, change->from));
        lm_table_add_cell(&table, LM_PLAIN, show(arena, change->to));
        if (!perceptual)
            lm_table_add_cell(&table, style, show_change(arena, change->to - change->from));
        lm_table_add_cell(&table, LM_DIM,
                          isinf(change->tolerance) ? "any" : lm_format(arena, "%.3g", change->tolerance));
        const bool excused = style != LM_RED && fabs(change->to - change->from) > change->tolerance + 1e-9;
        lm_table_add_cell(&table, style, style == LM_RED ? "FAIL" : excused && !change->perceptual ? "noise" : "");
    }
    lm_table_write(page, &table);
    lm_text_add(&page->text, "\n");
}

static const char *describe_outcome(const job *work)
{
    const lm_image a = work->measurements[0].image, b = work->measurements[1].image;
    const size_t failures = lm_diff_count_failures(&work->diff);
    if (!work->diff.same_size)
        return lm_format(work->arena,
                         "The sizes differ, %zux%zu and %zux%zu, so there is no perceptual error or heat map.", a.width,
                         a.height, b.width, b.height);
    if (failures)
        return lm_format(work->arena, "%zu %s.", failures,
                         failures == 1 ? "measure is past its tolerance" : "measures are past their tolerances");
    return work->diff.comparison.difference.changed_coverage > 0 ? "Every change is within its tolerance."
                                                                 : "No pixel differs.";
}

static void write_page(lm_page *page, const job *work)
{
    const lm_strings finding = lm_comparison_lines(work->arena, work->diff.comparison.json);
    const bool passes = lm_diff_passes(&work->diff);
    if (finding.count && !passes) {
        lm_page_add(page, LM_RED, "FAIL: ");
        for (size_t i = 0; i < finding.count; i++)
            lm_page_add_line(page, i ? LM_PLAIN : LM_BOLD, finding.items[i]);
        lm_text_add(&page->text, "\n");
    }
    write_table(page, work, false);
    if (work->diff.same_size)
        write_table(page, work, true);
    if (work->diff.center_moved)
        lm_page_add_line(page, LM_YELLOW, "The brightest pixel moved. Both rings lie round the first picture's.");
    lm_page_add_line(page, passes ? LM_GREEN : LM_RED, describe_outcome(work));
    if (work->heat_map)
        lm_page_add_line(page, LM_DIM, lm_format(work->arena, "Wrote %s", work->heat_map));
    if (work->report)
        lm_page_add_line(page, LM_DIM, lm_format(work->arena, "Wrote %s", work->report));
}

static lm_status run(lm_arena *arena, const lm_arguments *arguments, lm_error *err)
{
    job work = {.arena = arena, .arguments = arguments, .result = lm_result_new(arena)};
    if (!read_pictures(&work, err))
        return err->status;
    work.diff = lm_diff_measurements(arena, &work.measurements[0], &work.measurements[1], &arguments->request.measures);
    if (!read_tolerances(&work, err))
        return err->status;
    lm_diff_record(&work.diff, work.result);
    if (!write_files(&work, err))
        return err->status;

    lm_page page = lm_page_for(arena, stdout);
    write_page(&page, &work);
    if (!lm_print_result(arguments, work.result, &page, err))
        return err->status;
    if (lm_diff_passes(&work.diff))
        return LM_OK;
    if (!lm_prints_page(arguments))
        fprintf(stderr, "%s\n", describe_outcome(&work));
    return LM_GATE_FAILED;
}

const lm_command lm_diff_command = {
    .name = "diff",
    .operands = "A B",
    .min_operands = 2,
    .max_operands = 2,
    .summary = "Say how two pictures differ",
    .description = "Says where and how picture B differs from picture A, and gives the change in every measure.\n"
                   "Exits with 1 when a person would see a change, a measure is past its tolerance, or the sizes\n"
                   "differ. It needs no GL.\n",
    .examples = "lookmeter diff before.png after.png -o heat.png\n"
                "lookmeter diff before.png after.png --tolerance meanLuma=3 --tolerance 'ring10.*=5'\n",
    .groups = LM_OPTIONS_MEASURES | LM_OPTIONS_JSON | LM_OPTIONS_CSV,
    .run = run,
};
