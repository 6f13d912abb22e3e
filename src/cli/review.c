#include "cli/review.h"

#include <stdlib.h>
#include <string.h>

#include "cli/script.h"
#include "core/base/hash.h"
#include "core/gate/update.h"

static const char mark_key[] = "reviewMark";

static bool check_flags(const lm_arguments *arguments, lm_error *err)
{
    static const struct {
        const char *flag, *why;
    } others[] = {{"--update", "--update accepts every change unseen"},
                  {"--set", "goldens must come from the suite as it is written"},
                  {"--shard", "a shard sees only some of the goldens"},
                  {"--json", "a review is for a person, not a program"},
                  {"--csv", "a review is for a person, not a program"}};
    for (size_t i = 0; i < LM_COUNT(others); i++)
        if (lm_arguments_have(arguments, others[i].flag))
            return lm_fail(err, others[i].flag, "leave out one of the two", "does not go with --review: %s",
                           others[i].why);
    return true;
}

bool lm_review_open(lm_arena *arena, const lm_arguments *arguments, lm_review *review, lm_error *err)
{
    *review = (lm_review){.arena = arena, .arguments = arguments};
    const char *folder = getenv("LOOKMETER_REVIEW"), *accepted = getenv("LOOKMETER_ACCEPT");
    const char *colon = accepted ? strchr(accepted, ':') : NULL;
    if (colon && lm_arguments_have(arguments, "--update")) {
        review->accepted_mark = lm_copy_span(arena, accepted, (size_t)(colon - accepted));
        review->accepted_name = lm_copy_text(arena, colon + 1);
    }
    if (!lm_arguments_have(arguments, "--review") || !check_flags(arguments, err))
        return !lm_failed(err);
    if (folder && folder[0])
        review->folder = lm_copy_text(arena, folder);
    else
        lm_script_run(arena, "review", lm_arguments_words(arena, arguments), err);
    return !lm_failed(err);
}

/* --only is not enough: its pattern also matches suites and entries, and the name may hold wildcards. */
bool lm_review_begin(lm_review *review, lm_gate *gate, lm_error *err)
{
    review->marks = LM_NEW(review->arena, const char *, gate->jobs.count);
    if (!review->accepted_name)
        return true;
    size_t kept = 0;
    for (size_t i = 0; i < gate->jobs.count; i++) {
        const lm_job job = gate->jobs.items[i];
        job.shot->wanted = lm_text_equal(job.shot->name, review->accepted_name);
        if (job.shot->wanted)
            gate->jobs.items[kept++] = job;
    }
    gate->jobs.count = kept;
    for (size_t i = 0; i < gate->count; i++)
        gate->shot_lists[i].keeps_unused = true;
    return kept == 1 || lm_fail(err, review->accepted_name, "start the review again", "the suite no longer has it");
}

static uint32_t hash_image(lm_image image)
{
    lm_arena scratch = {0};
    uint32_t hash = lm_hash_number(0, (double)image.width);
    uint8_t *row = lm_alloc(&scratch, image.width, 4);
    for (size_t y = 0; y < image.height; y++) {
        memcpy(row, image.pixels + 4 * image.width * y, 4 * image.width);
        for (size_t x = 0; x < image.width && !image.has_alpha; x++)
            row[4 * x + 3] = UINT8_MAX;
        hash = lm_hash_bytes(hash, row, 4 * image.width);
    }
    lm_arena_release(&scratch);
    return hash;
}

void lm_review_mark(const lm_review *review, lm_arena *arena, const lm_checked_shot *checked)
{
    if (!review->folder && !review->accepted_name)
        return;
    lm_text numbers = {.arena = arena};
    lm_json_write(&numbers, checked->result->measures);
    lm_json_add_string(
        arena, checked->result->extras, mark_key,
        lm_format(arena, "%08x%08x", hash_image(checked->measurement.image), lm_hash_text(0, lm_text_get(&numbers))));
}

bool lm_review_take_mark(lm_review *review, size_t job, lm_shot_result *shot, lm_error *err)
{
    review->marks[job] = cJSON_GetStringValue(cJSON_DetachItemFromObjectCaseSensitive(shot->extras, mark_key));
    return !review->accepted_name || lm_text_equal(review->marks[job], review->accepted_mark) ||
           lm_fail(err, shot->name, "finish this review, and start another", "it has changed since the page was made");
}

/* The shots with a failure that an update would mend. A reference is never updated. */
static lm_map find_changed(lm_arena *arena, const lm_gate *gate, const lm_verdict *verdict)
{
    lm_map shots = {.arena = arena}, changed = shots;
    for (size_t i = 0; i < gate->jobs.count; i++)
        lm_map_put_pointer(&shots, gate->jobs.items[i].shot->result, gate->jobs.items[i].shot);
    for (size_t i = 0; i < verdict->checks.count; i++) {
        const lm_check *check = verdict->checks.items[i];
        if (check->outcome != LM_FAILED || check->shots.count != 1)
            continue;
        const lm_suite_shot *shot = lm_map_get_pointer(&shots, check->shots.items[0]);
        if (shot && (check->kind == LM_CHECK_GOLDEN || (check->kind == LM_CHECK_PICTURE && !shot->entry->reference)))
            lm_map_put_pointer(&changed, shot, shot);
    }
    return changed;
}

static lm_strings words_to_accept(const lm_review *review, const lm_job *job)
{
    static const char *const passed_on[] = {"--gl", "--jobs", "--timeout"};
    lm_arena *arena = review->arena;
    lm_strings words = {0};
    for (size_t i = 0; i < LM_COUNT(passed_on); i++)
        if (lm_arguments_have(review->arguments, passed_on[i]))
            *LM_PUSH(arena, words) =
                lm_format(arena, "%s=%s", passed_on[i], lm_arguments_value(review->arguments, passed_on[i]));
    *LM_PUSH(arena, words) = lm_format(arena, "--only=%s", job->shot->name);
    *LM_PUSH(arena, words) = "--";
    *LM_PUSH(arena, words) = job->suite->path;
    return words;
}

bool lm_review_stage(const lm_review *review, const lm_gate *gate, const lm_verdict *verdict, const lm_text *page,
                     lm_stage *stage, lm_error *err)
{
    if (!review->folder)
        return true;
    lm_arena *arena = review->arena;
    const lm_map changed = find_changed(arena, gate, verdict);
    cJSON *root = lm_json_object(arena), *changes = lm_json_add(arena, root, "changes", lm_json_array(arena));
    for (size_t i = 0; i < gate->jobs.count; i++) {
        const lm_job *job = &gate->jobs.items[i];
        if (!lm_map_get_pointer(&changed, job->shot))
            continue;
        cJSON *change = lm_json_append(changes, lm_json_object(arena));
        lm_json_add_number(arena, change, "number", (double)i + 1);
        lm_json_add_string(arena, change, "name", job->shot->name);
        lm_json_add_string(arena, change, "mark", review->marks[i]);
        lm_json_add_string(arena, change, "obstacle", lm_update_obstacle(job->suite, job->shot));
        lm_json_add(arena, change, "words", lm_json_strings(arena, words_to_accept(review, job)));
    }
    lm_text json = {.arena = arena};
    lm_json_write(&json, root);
    return lm_stage_write(stage, lm_path_join(arena, review->folder, "review.json"), json.chars, json.length, err) &&
           lm_stage_write(stage, lm_path_join(arena, review->folder, "review.html"), page->chars, page->length, err);
}
