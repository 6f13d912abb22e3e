#include "run/suite/scaffold.h"

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "analysis/shoot.h"
#include "core/image/codec.h"
#include "run/paths.h"
#include "run/screenshot.h"

typedef struct {
    lm_arena *arena;
    lm_loader *loader;
    const char *folder; /* absolute, with no links */
    lm_map names;
    lm_text shots, expectations;
} scaffold;

const char *lm_scaffold_path(lm_arena *arena, const char *folder, lm_strings files)
{
    char *name =
        lm_copy_text(arena, files.count == 1 ? lm_path_safe_name(arena, lm_path_stem(arena, files.items[0])) : "shots");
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
    const char *home = absolute(work->arena, lm_path_beside(work->arena, file, "."), err), *slash = strrchr(file, '/');
    size_t shared = 0;
    for (size_t i = 0; home[i] && home[i] == work->folder[i]; i++)
        shared = home[i] == '/' ? i + 1 : shared;
    lm_text path = {.arena = work->arena};
    for (const char *c = work->folder + shared; *c; c++)
        lm_text_add(&path, *c == '/' ? "../" : "");
    lm_text_format(&path, "%s%s", home + shared, slash ? slash + 1 : file);
    if (!lm_text_equal(path.chars, lm_text_as_utf8(work->arena, path.chars)))
        lm_fail(err, file, "rename it, or match it with a glob in a suite of your own",
                "a suite is UTF-8 text, and cannot spell this name, which is not");
    return lm_text_get(&path);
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

/* `phase` may be NULL. */
static void add_shot(scaffold *work, const char *file, const char *phase, const lm_measurement *measurement,
                     lm_error *err)
{
    const char *name = new_name(work, phase ? phase : lm_path_stem(work->arena, file));
    const char *comma = work->shots.length ? ",\n" : "";
    lm_text_format(&work->shots, "%s    \"%s\": { ", comma, name);
    add_member(&work->shots, lm_source_has_draws(measurement->of.source) ? "scene" : "image",
               path_from_suite(work, file, err));
    if (phase) {
        lm_text_add(&work->shots, ", ");
        add_member(&work->shots, "phase", phase);
    }
    lm_text_add(&work->shots, " }");
    const double luma = lm_json_get_number(measurement->measures, "meanLuma");
    lm_text_format(&work->expectations, "%s    \"%s.meanLuma >= %g\"", comma, name, two_figures(luma / 2));
}

static bool add_scene(scaffold *work, const char *file, lm_error *err)
{
    const lm_source *source = lm_loader_open(work->loader, file, err);
    lm_request request = lm_request_new(work->arena);
    lm_plan plan;
    if (!source ||
        (source->phases.count && !lm_request_set(&request, "phase", (lm_input){.flag = file, .text = "all"}, err)) ||
        !lm_plan_make(work->arena, source, &request, &plan, err))
        return false;
    for (size_t i = 0; i < plan.count && !lm_failed(err); i++) {
        lm_arena scratch = {0};
        lm_measurement measurement;
        if (lm_shoot_sample(source, &scratch, &plan.shots[i].shot, &request.measures, &measurement, err))
            add_shot(work, file, plan.shots[i].labels[LM_AXIS_PHASE], &measurement, err);
        lm_arena_release(&scratch);
    }
    return !lm_failed(err);
}

static bool add_file(scaffold *work, const char *file, lm_error *err)
{
    lm_arena scratch = {0};
    const lm_request request = lm_request_new(&scratch);
    lm_bytes bytes;
    lm_measurement measurement;
    const bool is_picture =
        lm_file_read(&scratch, file, &bytes, err) && (lm_image_recognises(bytes) || lm_paths_name_pictures(file));
    if (is_picture && lm_measure_screenshot(&scratch, file, bytes, &request, (lm_probes){0}, &measurement, err))
        add_shot(work, file, NULL, &measurement, err);
    lm_arena_release(&scratch);
    if (is_picture)
        return !lm_failed(err) || lm_error_locate(err, file);
    return !lm_failed(err) && add_scene(work, file, err);
}

bool lm_scaffold_write(lm_text *out, lm_loader *loader, const char *folder, lm_strings files, lm_error *err)
{
    lm_arena *arena = out->arena;
    scaffold work = {arena, loader, .names = {.arena = arena}, .shots = {.arena = arena},
                     .expectations = {.arena = arena}};
    work.folder = lm_file_exists(folder) ? absolute(arena, folder, err)
                                         : lm_format(arena, "%s%s/", absolute(arena, ".", err), folder);
    for (size_t i = 0; i < files.count && !lm_failed(err); i++)
        add_file(&work, files.items[i], err);
    lm_text_format(
        out,
        "// `lookmeter check` takes these shots, tests each expectation, and compares each with its golden.\n"
        "// After a change that you mean, `lookmeter check --update` renews those. It never changes \"expect\".\n"
        "{\n  \"lookmeter\": 1,\n  \"shots\": {\n%s\n  },\n"
        "  // What must stay true, whatever the goldens say. As a start: about half of today's brightness.\n"
        "  // Shots can be compared, as in \"end.meanLuma >= 0.9 * start.meanLuma\".\n"
        "  \"expect\": [\n%s\n  ]\n}\n",
        lm_text_get(&work.shots), lm_text_get(&work.expectations));
    return !lm_failed(err);
}
