#include "run/suite/gate.h"

#include <string.h>
#include <unistd.h>

#include "core/gate/expect.h"
#include "core/gate/update.h"
#include "core/image/codec.h"
#include "platform/lock.h"
#include "run/suite/digests.h"
#include "run/suite/find.h"

static bool list_jobs(lm_gate *gate, lm_error *err)
{
    lm_arena *arena = gate->arena;
    lm_map names = {.arena = arena};
    for (size_t r = 0; r < gate->count; r++) {
        const lm_shot_list *shot_list = &gate->shot_lists[r];
        const char *folder =
            lm_unique_name(&names, lm_path_safe_name(arena, lm_path_stem(arena, shot_list->suite->path)));
        lm_protect(&gate->inputs, shot_list->suite->path);
        lm_protect(&gate->inputs, shot_list->suite->golden_path);
        for (size_t i = 0; i < shot_list->shots.count; i++) {
            lm_suite_shot *shot = shot_list->shots.items[i];
            lm_protect(&gate->inputs, shot->render ? shot->render->planned->source->path : shot->image);
            lm_protect(&gate->inputs, shot->entry->reference);
            lm_protect(&gate->pictures, shot->golden_picture);
            lm_protect(&gate->pictures,
                       shot->golden_picture ? lm_golden_digest_path(arena, shot->golden_picture) : NULL);
            shot->golden = shot->entry->rules.golden ? lm_map_get_text(&gate->goldens[r].by_name, shot->name) : NULL;
            const char *name =
                lm_unique_name(&names, lm_format(arena, "%s/%s", folder, lm_path_safe_name(arena, shot->name)));
            if (shot->wanted && lm_shot_is_ready(shot, err))
                *LM_PUSH(arena, gate->jobs) = (lm_job){shot_list->suite, shot, name, gate->stages[r]};
        }
    }
    return !lm_failed(err);
}

static bool check_settings_are_used(const lm_gate *gate, const lm_request *typed, lm_error *err)
{
    for (size_t i = 0; i < gate->jobs.count; i++)
        if (gate->jobs.items[i].shot->render)
            return true;
    return !typed->assignments.count ||
           lm_fail(err, "--set", "leave it out", "every shot is a screenshot, so there is nothing to set");
}

/* A file that is not there gives no shots, and is no failure. */
static bool load_goldens(lm_arena *arena, const char *path, lm_goldens *goldens, lm_error *err)
{
    *goldens = (lm_goldens){.exists = lm_file_exists(path), .by_name = {.arena = arena}};
    if (!goldens->exists)
        return true;
    lm_error cause = {0};
    const lm_document *document = lm_document_read(arena, path, &cause);
    if (document && lm_goldens_read(arena, document, goldens, &cause))
        return true;
    if (cause.status == LM_MACHINE)
        return lm_fail_machine(err, cause.place, cause.hint, "%s", cause.message);
    return lm_fail(err, cause.place, "restore the file, or delete it and run `lookmeter check --update`", "%s",
                   cause.message);
}

bool lm_gate_open(lm_arena *arena, const lm_gate_options *options, lm_loader *loader, lm_gate *gate, lm_error *err)
{
    const lm_strings paths = lm_find_suites(arena, options->suites, err);
    *gate = (lm_gate){.arena = arena,
                      .updating = options->updating,
                      .inputs = lm_protected_files_new(arena, "a file that is checked"),
                      .pictures = lm_protected_files_new(arena, "a file that is checked"),
                      .count = paths.count,
                      .shot_lists = LM_NEW(arena, lm_shot_list, paths.count),
                      .goldens = LM_NEW(arena, lm_goldens, paths.count),
                      .stages = LM_NEW(arena, lm_stage *, paths.count)};
    for (size_t i = 0; i < paths.count && !lm_failed(err); i++) {
        const lm_document *document = lm_document_read(arena, paths.items[i], err);
        const lm_suite *suite = document ? lm_suite_read(arena, document, err) : NULL;
        gate->stages[i] = lm_stage_open(arena);
        if (suite && lm_shot_list_make(arena, suite, options->typed, loader, &gate->shot_lists[i], err) &&
            lm_expect_prepare(&gate->shot_lists[i], err))
            load_goldens(arena, suite->golden_path, &gate->goldens[i], err);
    }
    return !lm_failed(err) && lm_shot_lists_select(gate->shot_lists, gate->count, options->only, err) &&
           list_jobs(gate, err) && check_settings_are_used(gate, options->typed, err);
}

bool lm_gate_read_pictures(const lm_gate *gate, lm_error *err)
{
    for (const lm_job *job = gate->jobs.items; job < gate->jobs.items + gate->jobs.count && !lm_failed(err); job++) {
        lm_arena scratch = {0};
        const lm_suite_shot *shot = job->shot;
        const char *paths[] = {shot->image, lm_shot_picture_to_match(shot, gate->updating),
                               shot->golden_picture ? lm_golden_digest_path(&scratch, shot->golden_picture) : NULL,
                               shot->image ? lm_canvas_file_of(&scratch, shot->image) : NULL};
        for (size_t i = 0; i < LM_COUNT(paths); i++)
            if (paths[i] && lm_file_exists(paths[i]))
                lm_file_read(&scratch, paths[i], &(lm_bytes){0}, err);
        lm_arena_release(&scratch);
    }
    return !lm_failed(err);
}

lm_bytes lm_gate_new_golden(const lm_gate *gate, lm_arena *arena, const lm_job *job, const lm_checked_shot *checked)
{
    const bool renewed = gate->updating && job->shot->entry->rules.pictures && lm_picture_has_moved(checked->result);
    return renewed ? lm_image_encode_compact_png(arena, checked->shown) : (lm_bytes){0};
}

/* A shard's report is input like any other, and judging trusts what lm_suite_shoot gives. */
static bool is_result_of(const lm_gate *gate, const lm_suite_shot *shot, const lm_shot_result *result)
{
    const cJSON *size = lm_json_get(lm_json_get(result->extras, "picture"), "size");
    const bool matched = lm_shot_picture_to_match(shot, gate->updating);
    return lm_text_equal(result->name, shot->name) && (shot->render != NULL) == (result->origin != NULL) &&
           lm_shot_suite(result) && lm_shot_command(result) &&
           (!matched || lm_json_get_string(lm_json_get(result->extras, "picture"), "file")) &&
           (!cJSON_IsArray(size) || cJSON_GetArraySize(size) == 2);
}

static bool stage_golden(const lm_gate *gate, const lm_job *job, const char *path, lm_bytes file, lm_error *err)
{
    if (file.size && lm_is_protected(&gate->inputs, path))
        return lm_fail_at(err, job->shot->entry->at,
                          "keep that picture in another folder, or give this shot \"pictures\": false",
                          "--update would replace %s, which another shot reads as its reference or its image", path);
    return !file.size || lm_stage_write(job->goldens, path, file.data, file.size, err);
}

bool lm_gate_store_result(const lm_gate *gate, const lm_job *job, const lm_shot_result *result, lm_bytes new_golden,
                          lm_bytes new_digest, lm_error *err)
{
    lm_suite_shot *shot = job->shot;
    if (!is_result_of(gate, shot, result))
        return lm_fail(err, NULL, "run the shards again", "this is not the shot \"%.200s\"", shot->name);
    shot->result = result;
    return !shot->golden_picture ||
           (stage_golden(gate, job, shot->golden_picture, new_golden, err) &&
            stage_golden(gate, job, lm_golden_digest_path(gate->arena, shot->golden_picture), new_digest, err));
}

/* Another run may have updated other shots since this one began, so the files are read again under a lock. */
static bool read_goldens_again(lm_gate *gate, lm_error *err)
{
    lm_strings paths = {0};
    for (size_t i = 0; i < gate->count; i++)
        *LM_PUSH(gate->arena, paths) = gate->shot_lists[i].suite->golden_path;
    lm_lock_folders_of(gate->arena, paths, err);
    for (size_t i = 0; i < gate->count && !lm_failed(err); i++)
        load_goldens(gate->arena, paths.items[i], &gate->goldens[i], err);
    return !lm_failed(err);
}

static bool stage_update(lm_gate *gate, size_t index, const lm_judging *judging, lm_error *err)
{
    lm_text file = {.arena = gate->arena};
    const lm_update *update = lm_update_goldens(judging, &file, &gate->dropped_pictures);
    if (update && update->blocked)
        gate->stages[index] = NULL;
    return !update || !update->changed ||
           lm_stage_write(gate->stages[index], update->path, file.chars, file.length, err);
}

bool lm_gate_judge(lm_gate *gate, lm_result *result, lm_verdict *verdict, lm_error *err)
{
    *verdict = (lm_verdict){.arena = result->arena};
    if (gate->updating && !read_goldens_again(gate, err))
        return false;
    for (size_t i = 0; i < gate->count; i++) {
        const lm_judging judging = {&gate->shot_lists[i], &gate->goldens[i], result->mesa,
                                    gate->updating,       verdict,           &result->warnings};
        if (!lm_judge(&judging, err) || (gate->updating && !stage_update(gate, i, &judging, err)))
            return false;
    }
    if (lm_verdict_count(verdict, LM_LEFT_OUT) == verdict->checks.count && !verdict->updates.count)
        return lm_fail(err, "--only", "choose every shot that an expectation needs", "nothing is left to check");
    lm_verdict_record(verdict, result);
    return true;
}

bool lm_gate_commit(const lm_gate *gate, lm_error *err)
{
    for (size_t i = 0; i < gate->count; i++)
        if (gate->stages[i] && !lm_stage_commit(gate->stages[i], err))
            return false;
    for (size_t i = 0; i < gate->dropped_pictures.count; i++) {
        const char *path = gate->dropped_pictures.items[i];
        if (!lm_is_protected(&gate->inputs, path))
            unlink(path);
    }
    return true;
}

bool lm_gate_check_output(const lm_gate *gate, const char *path, lm_error *err)
{
    return lm_check_overwrite(&gate->inputs, path, err) && lm_check_overwrite(&gate->pictures, path, err);
}
