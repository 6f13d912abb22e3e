#include "run/suite/scaffold.h"

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "analysis/shoot.h"
#include "core/image/codec.h"
#include "platform/system.h"
#include "run/paths.h"
#include "run/screenshot.h"
#include "run/suite/captures.h"

typedef struct {
    lm_arena *arena;
    lm_loader *loader;
    const char *folder; /* absolute, with no links */
    lm_map names;
    lm_text shots, expectations;
    lm_text comments; /* the shots that this build cannot draw */
} scaffold;

static bool is_folder(const char *path)
{
    struct stat file;
    return stat(path, &file) == 0 && S_ISDIR(file.st_mode);
}

/* A folder may be typed as "captures/" or ".". */
static const char *stem_of(lm_arena *arena, const char *path)
{
    char resolved[PATH_MAX];
    const char *stem = lm_path_stem(arena, is_folder(path) && realpath(path, resolved) ? resolved : path);
    return lm_path_safe_name(arena, stem);
}

const char *lm_scaffold_path(lm_arena *arena, const char *folder, lm_strings files)
{
    char *name = lm_copy_text(arena, files.count == 1 ? stem_of(arena, files.items[0]) : "shots");
    /* A dot could make the name that of a golden file. */
    for (char *dot = strchr(name, '.'); dot; dot = strchr(dot, '.'))
        *dot = '-';
    return lm_path_join(arena, folder, lm_format(arena, "%s.json", name));
}

static const char *absolute(lm_arena *arena, const char *folder, lm_error *err)
{
    char resolved[PATH_MAX];
    if (realpath(folder, resolved))
        return lm_path_join(arena, resolved, "");
    lm_fail_machine(err, folder, NULL, "cannot find the folder: %s", strerror(errno));
    return "/";
}

/* The file itself may be a link, and stays one. */
static const char *path_from_suite(const scaffold *work, const char *file, lm_error *err)
{
    const char *home = absolute(work->arena, lm_path_beside(work->arena, file, "."), err);
    const char *path = lm_path_from(work->arena, work->folder, lm_path_join(work->arena, home, lm_path_name(file)));
    if (!lm_text_equal(path, lm_text_as_utf8(work->arena, path)))
        lm_fail(err, file, "rename it, or match it with a glob in a suite of your own",
                "a suite is UTF-8 text, and cannot spell this name, which is not");
    return path;
}

/* One that an expression can use as it stands. */
static const char *new_name(scaffold *work, const char *wanted)
{
    char *plain = lm_copy_text(work->arena, wanted);
    for (char *c = plain; *c; c++)
        if (!isalnum((unsigned char)*c))
            *c = '_';
    const char *stem =
        lm_expr_is_name(plain) && !lm_text_equal(plain, "shots") ? plain : lm_format(work->arena, "shot_%s", plain);
    const char *name = stem;
    for (size_t i = 2; lm_map_get_text(&work->names, name); i++)
        name = lm_format(work->arena, "%s_%zu", stem, i);
    lm_map_put_text(&work->names, name, name);
    return name;
}

static void add_member(lm_text *out, const char *key, const char *value)
{
    lm_text quoted = {.arena = out->arena};
    lm_json_write(&quoted, lm_json_string(out->arena, value));
    lm_text_format(out, "\"%s\": %.*s", key, (int)quoted.length - 1, quoted.chars);
}

/* Rounded down to two figures, and to no more decimals than %g prints without an exponent. */
static double two_figures(double value)
{
    const double scale = fmin(pow(10, 1 - floor(log10(value))), 1e4);
    return floor(value * scale + 1e-9) / scale;
}

/* `more` holds any further members, each after a comma. Returns the entry's name. */
static const char *add_entry(scaffold *work, const char *wanted, const char *key, const char *file, const char *more,
                             lm_error *err)
{
    const char *name = new_name(work, wanted);
    lm_text_format(&work->shots, "%s    \"%s\": { ", work->shots.length ? ",\n" : "", name);
    add_member(&work->shots, key, path_from_suite(work, file, err));
    lm_text_format(&work->shots, "%s }", more);
    return name;
}

static void add_expectation(scaffold *work, const char *shot, const lm_measurement *measurement)
{
    const double luma = lm_json_get_number(measurement->measures, "meanLuma");
    lm_text_format(&work->expectations, "%s    \"%s.meanLuma >= %g\"", work->expectations.length ? ",\n" : "", shot,
                   two_figures(luma / 2));
}

static void expect_of_planned(scaffold *work, const char *shot, const lm_source *source, const lm_request *request,
                              const lm_planned_shot *planned, lm_error *err)
{
    lm_arena scratch = {0};
    lm_measurement measurement;
    if (lm_shoot_sample(source, &scratch, &planned->shot, &request->measures, &measurement, err))
        add_expectation(work, shot, &measurement);
    lm_arena_release(&scratch);
}

static const char *member_after_comma(lm_arena *arena, const char *key, const char *value)
{
    lm_text text = {.arena = arena};
    lm_text_add(&text, ", ");
    add_member(&text, key, value);
    return lm_text_get(&text);
}

/* One entry for all the moments of a recording. */
static bool add_moments(scaffold *work, const char *wanted, const char *file, const lm_source *source, lm_error *err)
{
    lm_text times = {.arena = work->arena};
    for (size_t i = 0; i < source->browser_pictures.count; i++)
        lm_text_format(&times, "%s%.15g", i ? "," : "", source->browser_pictures.items[i].time);
    lm_request request = lm_request_new(work->arena);
    lm_plan plan;
    if (!lm_request_set(&request, "time", (lm_input){.flag = file, .text = times.chars}, err) ||
        !lm_plan_make(work->arena, source, &request, &plan, err))
        return false;
    const char *name =
        add_entry(work, wanted, "scene", file, member_after_comma(work->arena, "time", times.chars), err);
    for (size_t i = 0; i < plan.count && !lm_failed(err); i++)
        expect_of_planned(work, lm_format(work->arena, "shots['%s/%s']", name, plan.shots[i].name), source, &request,
                          &plan.shots[i], err);
    return !lm_failed(err);
}

static bool add_scene(scaffold *work, const char *wanted, const char *file, lm_error *err)
{
    const lm_source *source = lm_loader_open(work->loader, file, err);
    if (source && !source->phases.count && source->browser_pictures.count > 1)
        return add_moments(work, wanted, file, source, err);
    lm_request request = lm_request_new(work->arena);
    lm_plan plan;
    if (!source ||
        (source->phases.count && !lm_request_set(&request, "phase", (lm_input){.flag = file, .text = "all"}, err)) ||
        !lm_plan_make(work->arena, source, &request, &plan, err))
        return false;
    for (size_t i = 0; i < plan.count && !lm_failed(err); i++) {
        const char *phase = plan.shots[i].labels[LM_AXIS_PHASE];
        const char *more = phase ? member_after_comma(work->arena, "phase", phase) : "";
        const char *name = add_entry(work, phase ? phase : wanted, "scene", file, more, err);
        expect_of_planned(work, name, source, &request, &plan.shots[i], err);
    }
    return !lm_failed(err);
}

/* `is_captured` says that the picture's density is its pixel ratio. Other programs mean other things by it. */
static bool add_file(scaffold *work, const char *wanted, const char *file, bool is_captured, lm_error *err)
{
    lm_arena scratch = {0};
    const lm_request request = lm_request_new(&scratch);
    lm_bytes bytes;
    lm_measurement measurement;
    const bool is_picture =
        lm_file_read(&scratch, file, &bytes, err) && (lm_image_recognises(bytes) || lm_paths_name_pictures(file));
    if (is_picture && lm_measure_screenshot(&scratch, file, bytes, &request, (lm_probes){0}, &measurement, err)) {
        const double ratio = is_captured ? lm_capture_pixel_ratio(bytes) : 1;
        const char *more = ratio == 1 ? "" : lm_format(work->arena, ", \"pixelRatio\": %g", ratio);
        add_expectation(work, add_entry(work, wanted, "image", file, more, err), &measurement);
    }
    lm_arena_release(&scratch);
    if (is_picture)
        return !lm_failed(err) || lm_error_locate(err, file);
    return !lm_failed(err) && add_scene(work, wanted, file, err);
}

static void add_as_comment(scaffold *work, const char *wanted, const char *file, lm_error *err)
{
    if (!work->comments.length)
        lm_text_add(&work->comments,
                    "    // These need GL: on Linux, in WSL or in the container, take away their // and run "
                    "`lookmeter check --update`.\n");
    lm_text_format(&work->comments, "    // \"%s\": { ", new_name(work, wanted));
    add_member(&work->comments, "scene", path_from_suite(work, file, err));
    lm_text_add(&work->comments, " },\n");
}

/* The recording, or else the export, says why a frame changed. The screenshot also has what the page lays over it. */
static bool add_captures(scaffold *work, const char *folder, lm_error *err)
{
    lm_captures captures;
    lm_captures_find(work->arena, folder, &captures, err);
    for (size_t i = 0; i < captures.count && !lm_failed(err); i++) {
        const lm_capture *capture = &captures.items[i];
        const char *scene = capture->recording ? capture->recording : capture->scene_export;
        if (scene && capture->screenshot && !lm_build_has_gl())
            add_as_comment(work, capture->name, scene, err);
        else if (scene && !add_scene(work, capture->name, scene, err))
            return false;
        if (capture->screenshot)
            add_file(work, scene ? lm_format(work->arena, "%s_screenshot", capture->name) : capture->name,
                     capture->screenshot, true, err);
        else if (!scene)
            lm_fail(err, folder, "capture the page again", "\"%.200s\" has no recording, export or screenshot",
                    capture->name);
    }
    return !lm_failed(err);
}

bool lm_scaffold_write(lm_text *out, lm_loader *loader, const char *folder, lm_strings files, bool *left_out,
                       lm_error *err)
{
    lm_arena *arena = out->arena;
    scaffold work = {arena,
                     loader,
                     .names = {.arena = arena},
                     .shots = {.arena = arena},
                     .expectations = {.arena = arena},
                     .comments = {.arena = arena}};
    work.folder = lm_file_exists(folder) ? absolute(arena, folder, err)
                                         : lm_format(arena, "%s%s/", absolute(arena, ".", err), folder);
    for (size_t i = 0; i < files.count && !lm_failed(err); i++) {
        if (is_folder(files.items[i]))
            add_captures(&work, files.items[i], err);
        else
            add_file(&work, lm_path_stem(arena, files.items[i]), files.items[i], false, err);
    }
    lm_text_format(
        out,
        "// `lookmeter check` takes these shots, tests each expectation, and compares each with its golden.\n"
        "// After a change that you mean, `lookmeter check --update` renews those. It never changes \"expect\".\n"
        "{\n  \"lookmeter\": 1,\n  \"shots\": {\n%s%s\n  },\n"
        "  // What must stay true, whatever the goldens say. As a start: about half of today's brightness.\n"
        "  // Shots can be compared, as in \"end.meanLuma >= 0.9 * start.meanLuma\".\n"
        "  \"expect\": [\n%s\n  ]\n}\n",
        lm_text_get(&work.comments), lm_text_get(&work.shots), lm_text_get(&work.expectations));
    *left_out = work.comments.length > 0;
    return !lm_failed(err);
}
