#include "cli/files.h"

#include "core/image/codec.h"
#include "platform/overwrite.h"
#include "run/paths.h"
#include "run/screenshot.h"

bool lm_check_standard_input(lm_strings paths, lm_error *err)
{
    size_t uses = 0;
    for (size_t i = 0; i < paths.count; i++)
        uses += lm_text_equal(paths.items[i], "-");
    return uses <= 1 || lm_fail(err, NULL, "give - once", "standard input holds only one picture");
}

lm_shot_result *lm_measure_file(lm_arena *arena, const char *path, const lm_request *request,
                                lm_measurement *measurement, lm_result *result, lm_error *err)
{
    const bool piped = lm_text_equal(path, "-");
    lm_bytes file;
    if (!lm_file_read_stream(arena, path, &file, err) ||
        !lm_measure_screenshot(arena, path, file, request, (lm_probes){0}, measurement, err)) {
        lm_error_locate(err, piped ? "standard input" : path);
        return NULL;
    }
    lm_shot_result *shot = lm_measurement_record(result, piped ? "stdin" : path, measurement);
    shot->image = piped ? NULL : path;
    return shot;
}

const char *lm_report_path(lm_arena *arena, const char *folder)
{
    return lm_path_join(arena, folder, "report.json");
}

bool lm_check_report_path(lm_arena *arena, const char *folder, const char *scene, lm_error *err)
{
    lm_protected_files inputs = lm_protected_files_new(arena, "the scene");
    lm_protect(&inputs, scene);
    return lm_check_overwrite(&inputs, lm_report_path(arena, folder), err) || lm_error_locate(err, "-o");
}

bool lm_stage_result(lm_stage *stage, const char *path, const lm_result *result, lm_error *err)
{
    lm_arena scratch = {0};
    lm_text json = {.arena = &scratch};
    lm_result_write_json(&json, result);
    const bool staged = lm_stage_write(stage, path, json.chars, json.length, err);
    lm_arena_release(&scratch);
    return staged;
}

bool lm_stage_png(lm_stage *stage, const char *path, lm_image image, lm_error *err)
{
    lm_arena scratch = {0};
    const lm_bytes png = lm_image_encode_png(&scratch, image);
    const bool staged = lm_stage_write(stage, path, png.data, png.size, err);
    lm_arena_release(&scratch);
    return staged;
}
