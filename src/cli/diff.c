#include "cli/diff.h"

#include <string.h>

#include "analysis/diff.h"
#include "cli/files.h"
#include "cli/print.h"
#include "cli/progress.h"
#include "core/report/annotate.h"
#include "core/report/summary.h"
#include "core/report/table.h"
#include "core/result/causes.h"
#include "platform/fonts.h"
#include "platform/overwrite.h"
#include "platform/stage.h"
#include "run/pair.h"
#include "run/paths.h"

typedef struct {
    lm_arena *arena;
    const lm_arguments *arguments;
    const char *paths[2];
    lm_result *result;
    lm_loader *loader;                 /* NULL for two pictures */
    const lm_planned_shot *planned[2]; /* NULL for a picture */
    lm_measurement measurements[2];
    lm_diff diff;
    const char *heat_map, *report; /* NULL when not written */
} job;

bool lm_names_scene(const char *path)
{
    return lm_text_ends_with(path, ".json") || lm_text_ends_with(path, ".frame") || lm_text_ends_with(path, ".gltf") ||
           lm_text_ends_with(path, ".glb");
}

static bool check_flags(const job *work, bool has_scene, lm_error *err)
{
    for (size_t i = 0; i < work->arguments->flags.count && !has_scene; i++) {
        const lm_option *option = work->arguments->flags.items[i].option;
        if (option->group == LM_OPTIONS_SHOTS && !lm_text_equal(option->name, "--pixel-ratio"))
            return lm_fail(err, option->name, "leave it out", "both files are pictures, so there is no shot to choose");
    }
    return lm_check_standard_input((lm_strings){(const char **)work->paths, LM_COUNT(work->paths), 0}, err);
}

static bool draw_scene(job *work, size_t index, lm_error *err)
{
    const lm_request *request = &work->arguments->request;
    const lm_source *source = lm_loader_open(work->loader, work->paths[index], err);
    const lm_planned_shot *planned = work->planned[index] =
        source ? lm_plan_one(work->arena, source, request, err) : NULL;
    if (!planned || !lm_shoot(source, work->arena, &planned->shot, &request->measures, &work->measurements[index], err))
        return lm_error_locate(err, work->paths[index]);
    lm_measurement_record_rendered(work->result, planned, &work->measurements[index])->name = work->paths[index];
    return true;
}

/* With `explains`, both are scenes, whatever their names. */
static bool read_files(job *work, bool explains, lm_error *err)
{
    bool is_scene[LM_COUNT(work->paths)];
    for (size_t i = 0; i < LM_COUNT(is_scene); i++)
        is_scene[i] = explains || lm_names_scene(work->paths[i]);
    const bool has_scene = is_scene[0] || is_scene[1];
    if (!check_flags(work, has_scene, err) ||
        (has_scene && !(work->loader = lm_arguments_loader(work->arena, work->arguments, err))))
        return false;
    lm_progress_start("pictures", LM_COUNT(is_scene));
    for (size_t i = 0; i < LM_COUNT(is_scene) && !lm_failed(err); i++) {
        if (is_scene[i])
            draw_scene(work, i, err);
        else
            lm_measure_file(work->arena, work->paths[i], &work->arguments->request, &work->measurements[i],
                            work->result, err);
        lm_progress_step();
    }
    lm_progress_end();
    if (lm_failed(err))
        return false;
    if (has_scene)
        lm_loader_describe(work->loader, work->result);
    work->diff = lm_diff_measurements(work->arena, &work->measurements[0], &work->measurements[1],
                                      &work->arguments->request.measures);
    return true;
}

static bool find_causes(const job *work, lm_error *err)
{
    const lm_image pictures[] = {work->measurements[0].image, work->measurements[1].image};
    if (!work->planned[0] || !work->planned[1] || !work->diff.same_size)
        return true;
    lm_progress_start_uncounted("Looking for the causes");
    lm_causes_between(work->planned, pictures, work->diff.comparison.difference.box, work->result, err);
    lm_progress_end();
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
    for (size_t i = 0; i < LM_COUNT(work->paths); i++)
        lm_protect(&inputs, work->paths[i]);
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

/* Where and how it changed, with the causes first. */
static void write_finding(lm_page *page, const job *work)
{
    const lm_strings finding = lm_comparison_lines(work->arena, work->diff.comparison.json);
    const lm_strings causes = lm_cause_lines(work->arena, work->result->extras);
    for (size_t i = 0; i < finding.count; i++) {
        lm_page_add_line(page, i ? LM_PLAIN : LM_BOLD, finding.items[i]);
        for (size_t k = 0; i == 0 && k < causes.count; k++)
            lm_page_add_line(page, LM_PLAIN, causes.items[k]);
    }
}

static void write_ending(lm_page *page, const job *work)
{
    if (work->loader)
        lm_summary_write_notes(page, work->result);
    if (work->heat_map)
        lm_page_add_line(page, LM_DIM, lm_format(work->arena, "Wrote %s", work->heat_map));
    if (work->report)
        lm_page_add_line(page, LM_DIM, lm_format(work->arena, "Wrote %s", work->report));
}

static void write_page(lm_page *page, const job *work)
{
    const bool passes = lm_diff_passes(&work->diff);
    if (!passes && lm_json_get_string(work->diff.comparison.json, "summary")) {
        lm_page_add(page, LM_RED, "FAIL: ");
        write_finding(page, work);
        lm_text_add(&page->text, "\n");
    }
    write_table(page, work, false);
    if (work->diff.same_size)
        write_table(page, work, true);
    if (work->diff.center_moved)
        lm_page_add_line(page, LM_YELLOW, "The brightest pixel moved. Both rings lie round the first picture's.");
    lm_page_add_line(page, passes ? LM_GREEN : LM_RED, describe_outcome(work));
    write_ending(page, work);
}

lm_status lm_explain_files(lm_arena *arena, const lm_arguments *arguments, const char *before, const char *after,
                           lm_error *err)
{
    job work = {.arena = arena, .arguments = arguments, .paths = {before, after}, .result = lm_result_new(arena)};
    if (!read_files(&work, true, err))
        return err->status;
    const lm_image a = work.measurements[0].image, b = work.measurements[1].image;
    if (!work.diff.same_size)
        lm_fail(err, before, "give both one size with --size, or capture them at one",
                "its picture is %zux%zu, and the other's %zux%zu", a.width, a.height, b.width, b.height);
    if (lm_failed(err) || !find_causes(&work, err))
        return err->status;
    lm_diff_record(&work.diff, work.result);
    if (!write_files(&work, err))
        return err->status;
    lm_page page = lm_page_for(arena, stdout);
    write_finding(&page, &work);
    if (!page.text.length)
        lm_page_add_line(&page, LM_GREEN, "No pixel differs.");
    write_ending(&page, &work);
    lm_print_result(arguments, work.result, &page, err);
    return err->status;
}

static lm_status run(lm_arena *arena, const lm_arguments *arguments, lm_error *err)
{
    const lm_strings paths = arguments->operands;
    job work = {.arena = arena,
                .arguments = arguments,
                .paths = {paths.items[0], paths.items[1]},
                .result = lm_result_new(arena)};
    if (!read_files(&work, false, err) || !read_tolerances(&work, err) ||
        (!lm_diff_passes(&work.diff) && !find_causes(&work, err)))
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
    .summary = "Say how two pictures, scenes or recordings differ",
    .description = "Says where and how picture B differs from picture A, and gives the change in every measure.\n"
                   "Exits with 1 when a person would see a change, a measure is past its tolerance, or the sizes\n"
                   "differ. Of two scenes or recordings it also names the causes. Pictures need no GL.\n",
    .examples = "lookmeter diff before.png after.png -o heat.png\n"
                "lookmeter diff old/page.frame captures/page.frame\n"
                "lookmeter diff before.png after.png --tolerance meanLuma=3 --tolerance 'ring10.*=5'\n",
    .groups = LM_OPTIONS_SHOTS | LM_OPTIONS_MEASURES | LM_OPTIONS_JSON | LM_OPTIONS_CSV,
    .run = run,
};
