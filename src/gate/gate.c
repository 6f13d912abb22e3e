#include "gate/gate.h"

#include <string.h>
#include <sys/stat.h>

#include "gate/expect.h"
#include "gate/find.h"
#include "gate/update.h"
#include "image/codec.h"

static const char *unique_name(lm_map *taken, const char *name)
{
    const char *free_name = name;
    for (size_t i = 2; lm_map_get_text(taken, free_name); i++)
        free_name = lm_format(taken->arena, "%s-%zu", name, i);
    lm_map_put_text(taken, free_name, free_name);
    return free_name;
}

/* False for NULL, and where there is no such file. */
static bool identify(const char *path, uint64_t identity[2])
{
    struct stat file;
    if (!path || stat(path, &file) != 0)
        return false;
    identity[0] = file.st_dev;
    identity[1] = file.st_ino;
    return true;
}

static void add_input(lm_gate *gate, const char *path)
{
    uint64_t identity[2];
    if (identify(path, identity))
        lm_map_put(&gate->inputs, identity, sizeof identity, path);
}

static bool list_jobs(lm_gate *gate, lm_error *err)
{
    lm_arena *arena = gate->arena;
    lm_map names = {.arena = arena};
    for (size_t r = 0; r < gate->count; r++) {
        const lm_roster *roster = &gate->rosters[r];
        const char *folder = unique_name(&names, lm_path_safe_name(arena, lm_path_stem(arena, roster->suite->path)));
        add_input(gate, roster->suite->path);
        add_input(gate, roster->suite->golden_path);
        for (size_t i = 0; i < roster->shots.count; i++) {
            lm_suite_shot *shot = roster->shots.items[i];
            add_input(gate, shot->planned ? shot->planned->scene->path : shot->image);
            add_input(gate, shot->entry->reference);
            const char *name =
                unique_name(&names, lm_format(arena, "%s/%s", folder, lm_path_safe_name(arena, shot->name)));
            if (shot->wanted && lm_shot_is_ready(shot, err))
                *LM_PUSH(arena, gate->jobs) = (lm_job){roster->suite, shot, name, gate->stages[r]};
        }
    }
    return !lm_failed(err);
}

static bool check_settings_are_used(const lm_gate *gate, const lm_request *typed, lm_error *err)
{
    for (size_t i = 0; i < gate->jobs.count; i++)
        if (gate->jobs.items[i].shot->planned)
            return true;
    return !typed->assignments.count ||
           lm_fail(err, "--set", "leave it out", "every shot is a screenshot, so there is nothing to set");
}

bool lm_gate_open(lm_arena *arena, const lm_gate_options *options, lm_runner *runner, lm_gate *gate, lm_error *err)
{
    const lm_strings paths = lm_find_suites(arena, options->suites, err);
    *gate = (lm_gate){.arena = arena,
                      .updating = options->updating,
                      .inputs = {.arena = arena},
                      .count = paths.count,
                      .rosters = LM_NEW(arena, lm_roster, paths.count),
                      .goldens = LM_NEW(arena, lm_goldens, paths.count),
                      .stages = LM_NEW(arena, lm_stage *, paths.count)};
    for (size_t i = 0; i < paths.count && !lm_failed(err); i++) {
        const lm_suite *suite = lm_suite_read(arena, paths.items[i], err);
        gate->stages[i] = lm_stage_open(arena);
        if (suite && lm_roster_make(arena, suite, options->typed, runner, &gate->rosters[i], err) &&
            lm_expect_prepare(&gate->rosters[i], err))
            lm_goldens_read(arena, suite->golden_path, &gate->goldens[i], err);
    }
    return !lm_failed(err) && lm_rosters_select(gate->rosters, gate->count, options->only, err) &&
           list_jobs(gate, err) && check_settings_are_used(gate, options->typed, err);
}

bool lm_gate_read_pictures(const lm_gate *gate, lm_error *err)
{
    for (const lm_job *job = gate->jobs.items; job < gate->jobs.items + gate->jobs.count && !lm_failed(err); job++) {
        lm_arena scratch = {0};
        const lm_suite_shot *shot = job->shot;
        const char *paths[] = {shot->image, shot->entry->reference,
                               lm_golden_picture_path(&scratch, job->suite, shot->name)};
        for (size_t i = 0; i < LM_COUNT(paths); i++)
            if (paths[i] && lm_file_exists(paths[i]))
                lm_file_read(&scratch, paths[i], &(lm_bytes){0}, err);
        lm_arena_release(&scratch);
    }
    return !lm_failed(err);
}

lm_bytes lm_gate_new_golden(const lm_gate *gate, lm_arena *arena, const lm_job *job, const lm_taken *taken)
{
    const bool renewed = gate->updating && job->shot->entry->rules.pictures && lm_picture_has_moved(taken->result);
    return renewed ? lm_image_encode_png(arena, taken->take.image) : (lm_bytes){0};
}

/* A shard's report is input like any other, and judging trusts what lm_shoot gives. */
static bool is_result_of(const lm_suite_shot *shot, const lm_shot_result *result)
{
    const cJSON *size = lm_json_get(lm_json_get(result->extras, "picture"), "size");
    const bool matched = shot->entry->reference || shot->entry->rules.pictures;
    return lm_text_equal(result->name, shot->name) && (shot->planned != NULL) == (result->source != NULL) &&
           lm_shot_suite(result) && lm_shot_command(result) &&
           (!matched || lm_json_get_string(lm_json_get(result->extras, "picture"), "file")) &&
           (!cJSON_IsArray(size) || cJSON_GetArraySize(size) == 2);
}

bool lm_gate_keep(const lm_gate *gate, const lm_job *job, const lm_shot_result *result, lm_bytes new_golden,
                  lm_error *err)
{
    lm_suite_shot *shot = job->shot;
    if (!is_result_of(shot, result))
        return lm_fail(err, NULL, "run the shards again", "this is not the shot \"%.200s\"", shot->name);
    shot->result = result;
    return !new_golden.size || lm_stage_write(job->goldens, lm_golden_picture_path(gate->arena, job->suite, shot->name),
                                              new_golden.data, new_golden.size, err);
}

static bool stage_update(lm_gate *gate, size_t index, const lm_judging *judging, lm_error *err)
{
    lm_text file = {.arena = gate->arena};
    const lm_update *update = lm_update_goldens(judging, &file);
    if (update && update->blocked)
        gate->stages[index] = NULL;
    return !update || !update->changed ||
           lm_stage_write(gate->stages[index], update->path, file.chars, file.length, err);
}

bool lm_gate_judge(lm_gate *gate, lm_result *result, lm_verdict *verdict, lm_error *err)
{
    *verdict = (lm_verdict){.arena = result->arena};
    for (size_t i = 0; i < gate->count; i++) {
        const lm_judging judging = {&gate->rosters[i], &gate->goldens[i], result->mesa,
                                    gate->updating,    verdict,           &result->warnings};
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
    return true;
}

bool lm_gate_spares(const lm_gate *gate, const char *path, lm_error *err)
{
    uint64_t identity[2];
    return !identify(path, identity) || !lm_map_get(&gate->inputs, identity, sizeof identity) ||
           lm_fail(err, NULL, "choose another path", "writing %s would replace a file that is checked", path);
}
