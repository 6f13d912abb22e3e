#include "run/suite/digests.h"

#include <string.h>

#include "analysis/causes/causes.h"
#include "core/base/hash.h"
#include "core/gate/drift.h"
#include "core/image/codec.h"

const char *lm_canvas_file_of(lm_arena *arena, const char *screenshot)
{
    const char *ending = lm_text_ends_with(screenshot, ".notext.png") ? ".notext.png" : ".png";
    if (!lm_text_ends_with(screenshot, ending))
        return NULL;
    const int stem = (int)(strlen(screenshot) - strlen(ending));
    const char *recording = lm_format(arena, "%.*s.frame", stem, screenshot),
               *bare = lm_format(arena, "%.*s.nohud.png", stem, screenshot);
    return lm_file_exists(recording) ? recording : lm_file_exists(bare) ? bare : NULL;
}

static uint32_t hash_picture(uint32_t hash, lm_bytes png, lm_error *err)
{
    lm_arena scratch = {0};
    lm_bitmap bitmap;
    if (lm_bitmap_decode(&scratch, png, &bitmap, err) && bitmap.bytes)
        hash = lm_hash_bytes(hash, bitmap.bytes, 4 * bitmap.width * bitmap.height);
    lm_arena_release(&scratch);
    return hash;
}

/* NULL if the screenshot has no canvas beside it, or on failure. */
static const char *hash_canvas(lm_arena *arena, const char *screenshot, lm_error *err)
{
    const char *path = lm_canvas_file_of(arena, screenshot);
    if (!path)
        return NULL;
    lm_arena scratch = {0};
    lm_bytes file;
    uint32_t hash = 0;
    if (lm_text_ends_with(path, ".png")) {
        hash = lm_file_read(&scratch, path, &file, err) ? hash_picture(0, file, err) : 0;
    } else {
        const lm_source *recording = lm_loader_open(lm_loader_new(&scratch, LM_GL_AUTO), path, err);
        for (size_t i = 0; recording && i < recording->browser_pictures.count; i++)
            hash = hash_picture(hash, recording->browser_pictures.items[i].png, err);
    }
    lm_arena_release(&scratch);
    return !lm_failed(err) || lm_error_locate(err, path) ? lm_format(arena, "%08x", hash) : NULL;
}

/* Git may have given the file Windows' line ends. */
static bool holds_text(lm_bytes file, const char *text)
{
    for (size_t i = 0; i < file.size; i++)
        if (file.data[i] != '\r' && (!*text || file.data[i] != (uint8_t)*text++))
            return false;
    return !*text;
}

bool lm_renew_digest(lm_arena *arena, const lm_suite_shot *shot, const lm_checked_shot *checked, lm_bytes *text,
                     lm_error *err)
{
    *text = (lm_bytes){0};
    if (!shot->golden_picture)
        return true;
    lm_arena scratch = {0};
    lm_digest digest = {.canvas = shot->image ? hash_canvas(&scratch, shot->image, err) : NULL};
    lm_text fresh = {.arena = arena};
    if (shot->render ? lm_shot_digest(&scratch, shot->render->planned->source, checked->shown_shot, &digest, err)
                     : digest.canvas != NULL)
        lm_digest_write(&fresh, &digest);
    const char *path = lm_golden_digest_path(&scratch, shot->golden_picture);
    lm_bytes stored = {0};
    if (lm_file_exists(path))
        lm_file_read(&scratch, path, &stored, &(lm_error){0});
    if (fresh.length && !holds_text(stored, fresh.chars)) {
        *text = (lm_bytes){(const uint8_t *)fresh.chars, fresh.length};
        lm_json_add(arena, lm_json_get(checked->result->extras, "picture"), "newDigest", lm_json_bool(arena, true));
    }
    lm_arena_release(&scratch);
    return !lm_failed(err);
}

/* By the rules that will judge it. */
static bool has_drifted(const lm_suite *suite, const lm_suite_shot *shot, const lm_shot_result *result)
{
    lm_arena scratch = {0};
    lm_suite_shot judged = *shot;
    lm_verdict verdict = {.arena = &scratch};
    judged.result = result;
    lm_judge_drift(&(lm_judging){&(lm_shot_list){.suite = suite}, &(lm_goldens){.exists = true}, shot->golden->mesa,
                                 false, &verdict, &(lm_warnings){.arena = &scratch}},
                   &judged);
    const bool drifted = lm_verdict_has_drift(&verdict);
    lm_arena_release(&scratch);
    return drifted;
}

static void blame_page(lm_arena *arena, const char *before, const char *after, cJSON *json)
{
    if (!before || !after)
        return;
    if (!lm_text_equal(before, after)) {
        lm_json_add_string(arena, json, "causesNote",
                           "The canvas changed too; a shot of the recording names the cause");
        return;
    }
    cJSON *cause = lm_json_append(lm_json_add(arena, json, "causes", lm_json_array(arena)), lm_json_object(arena));
    lm_json_add_string(arena, cause, "object", "page");
    const char *const unknown[] = {"property", "from", "to", "share"};
    for (size_t i = 0; i < LM_COUNT(unknown); i++)
        lm_json_add(arena, cause, unknown[i], lm_json_null(arena));
    lm_json_add_string(arena, cause, "summary", "The page changed, not the scene: the canvas is as it was");
}

static void search(lm_arena *arena, const lm_suite_shot *shot, const lm_checked_shot *checked, bool wants_outlines,
                   lm_error *err)
{
    lm_arena scratch = {0};
    cJSON *json = checked->result->extras;
    const char *path = lm_golden_digest_path(&scratch, shot->golden_picture);
    const lm_document *document = lm_file_exists(path) ? lm_document_read(&scratch, path, err) : NULL;
    lm_digest digest = {0};
    if (document && !lm_digest_read(&scratch, document, &digest, err))
        digest = (lm_digest){0};
    if (shot->image && digest.canvas)
        blame_page(arena, digest.canvas, hash_canvas(&scratch, shot->image, err), json);
    else if (shot->render && digest.frame)
        lm_find_causes(arena,
                       &(lm_cause_query){shot->render->planned->source, checked->shown_shot, &digest, checked->golden,
                                         checked->shown, checked->comparison.difference.box, wants_outlines},
                       json, err);
    else if (shot->render && !lm_failed(err))
        lm_json_add_string(arena, json, "causesNote",
                           "The golden has no digest, so no cause can be named; --update adds one");
    lm_arena_release(&scratch);
}

bool lm_name_causes(lm_arena *arena, const lm_suite *suite, const lm_suite_shot *shot, const lm_checked_shot *checked,
                    bool wants_outlines, lm_error *err)
{
    if (!shot->golden || !shot->golden_picture || shot->entry->reference || !checked->comparison.json ||
        !(checked->comparison.difference.changed_coverage > 0) || !has_drifted(suite, shot, checked->result))
        return true;
    lm_error cause = {0};
    search(arena, shot, checked, wants_outlines, &cause);
    if (cause.status == LM_MACHINE)
        return lm_fail_machine(err, cause.place, cause.hint, "%s", cause.message);
    if (lm_failed(&cause))
        lm_json_add_string(arena, checked->result->extras, "causesNote",
                           lm_format(arena, "No cause can be named. %s: %s; --update writes the digest anew",
                                     cause.place, cause.message));
    return true;
}
