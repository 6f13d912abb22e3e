#include "run/shards.h"

#include <nettle/base16.h>
#include <nettle/sha2.h>

#include "core/base/limits.h"
#include "core/base/map.h"
#include "platform/file.h"

static struct {
    lm_arena *arena;
    cJSON *hashes; /* by path */
    lm_map seen;
} inputs;

static const char *hash_of(lm_arena *arena, const void *data, size_t size)
{
    struct sha256_ctx hash;
    uint8_t digest[SHA256_DIGEST_SIZE];
    sha256_init(&hash);
    sha256_update(&hash, size, data);
    sha256_digest(&hash, sizeof digest, digest);
    char *text = LM_NEW(arena, char, BASE16_ENCODE_LENGTH(sizeof digest) + 1);
    base16_encode_update(text, sizeof digest, digest);
    return text;
}

static void note_input(const char *path, lm_bytes bytes)
{
    if (lm_map_get_text(&inputs.seen, path))
        return;
    lm_map_put_text(&inputs.seen, path, &inputs);
    lm_json_add_string(inputs.arena, inputs.hashes, lm_text_as_utf8(inputs.arena, path),
                       hash_of(inputs.arena, bytes.data, bytes.size));
}

static void stop_watching(void *unused)
{
    (void)unused;
    lm_file_on_read = NULL;
}

void lm_shard_watch_inputs(lm_arena *arena)
{
    inputs.arena = arena;
    inputs.hashes = lm_json_object(arena);
    inputs.seen = (lm_map){.arena = arena};
    lm_file_on_read = note_input;
    lm_arena_defer(arena, stop_watching, NULL);
}

cJSON *lm_shard_describe(lm_result *result, const lm_shard *shard)
{
    lm_arena *arena = result->arena;
    cJSON *json = lm_json_add(arena, result->extras, "shard", lm_json_object(arena));
    lm_json_add_string(arena, json, "command", shard->command);
    lm_json_add(arena, json, "arguments", lm_json_strings(arena, shard->arguments));
    lm_json_add(arena, json, "inputs", lm_json_copy(arena, inputs.hashes));
    lm_text all = {.arena = arena};
    lm_json_write(&all, json);
    lm_json_add_string(arena, json, "hash", hash_of(arena, all.chars, all.length));
    lm_json_add_number(arena, json, "index", (double)shard->index);
    lm_json_add_number(arena, json, "count", (double)shard->count);
    return json;
}

static lm_cursor shard_key(lm_cursor report, const char *key)
{
    return lm_cursor_key(lm_cursor_key(report, "shard"), key);
}

/* The first path that only one of them has, or that they hash differently; or NULL. */
static const char *first_changed_input(const cJSON *ours, const cJSON *theirs)
{
    const cJSON *a = ours ? ours->child : NULL, *b = theirs ? theirs->child : NULL;
    for (; a && b; a = a->next, b = b->next)
        if (!lm_text_equal(a->string, b->string) || !lm_text_equal(a->valuestring, b->valuestring))
            return a->string;
    return a ? a->string : b ? b->string : NULL;
}

static const char *command_line(lm_arena *arena, lm_cursor report, lm_error *err)
{
    lm_text line = {.arena = arena};
    lm_text_add(&line, lm_cursor_string(shard_key(report, "command"), err));
    LM_EACH (word, shard_key(report, "arguments"))
        lm_text_format(&line, " %s", lm_cursor_string(word, err));
    return lm_text_get(&line);
}

/* How a report differs from the first, or NULL. */
static const char *find_mismatch(lm_arena *arena, lm_cursor report, lm_cursor first, lm_error *err)
{
    const double count = shard_key(report, "count").node->valuedouble;
    const double first_count = shard_key(first, "count").node->valuedouble;
    if (count != first_count)
        return lm_format(arena, "it is one of %g shards, not of %g", count, first_count);
    const char *line = command_line(arena, report, err), *first_line = command_line(arena, first, err);
    if (!lm_text_equal(line, first_line))
        return lm_format(arena, "it ran `%.600s`, not `%.600s`", line, first_line);
    const char *changed = first_changed_input(shard_key(report, "inputs").node, shard_key(first, "inputs").node);
    if (changed)
        return lm_format(arena, "its inputs differ, starting with \"%.600s\"", changed);
    if (!lm_text_equal(lm_cursor_string(shard_key(report, "hash"), err),
                       lm_cursor_string(shard_key(first, "hash"), err)))
        return "the hash of its inputs differs";
    return NULL;
}

static lm_cursor read_report(lm_arena *arena, const char *path, lm_error *err)
{
    lm_bytes bytes;
    lm_arena scratch = {0};
    const lm_document *document =
        lm_file_read_stream(&scratch, path, &bytes, err) ? lm_document_parse(arena, path, bytes, err) : NULL;
    lm_arena_release(&scratch);
    lm_fields fields;
    if (!document || !lm_fields_open(&fields, lm_cursor_root(document), err) || !lm_fields_check_version(&fields))
        return (lm_cursor){0};
    const lm_cursor report = fields.object;
    if (!lm_cursor_given(lm_cursor_key(report, "shard")))
        lm_fail(err, path, "merge joins the reports of runs that were given --shard I/N",
                "this is not the report of a shard");
    const size_t count = lm_cursor_whole(shard_key(report, "count"), 1, LM_MAX_SHARDS, err);
    lm_cursor_whole(shard_key(report, "index"), 1, count, err);
    lm_cursor_is_array(shard_key(report, "arguments"), err);
    lm_cursor_is_object(shard_key(report, "inputs"), err);
    lm_cursor_string(lm_cursor_key(report, "version"), err);
    return report;
}

/* Numbers from two builds of lookmeter or of Mesa may differ, and a report names only one of each. */
static bool check_same_makers(const lm_shards *shards, lm_error *err)
{
    const char *const hint = "run every shard on the same image or the same packages";
    const char *version = NULL, *mesa = NULL;
    for (size_t i = 0; i < shards->count && !lm_failed(err); i++) {
        const lm_cursor report = shards->reports[i];
        const char *its_version = lm_cursor_string(lm_cursor_key(report, "version"), err);
        const char *its_mesa = lm_cursor_string_or(lm_cursor_key(lm_cursor_key(report, "gl"), "mesa"), NULL, err);
        if (version && !lm_text_equal(version, its_version))
            lm_fail(err, report.document->path, hint, "lookmeter %.50s made this shard, but %.50s made another",
                    its_version, version);
        if (mesa && its_mesa && !lm_text_equal(mesa, its_mesa))
            lm_fail(err, report.document->path, hint, "Mesa %.50s drew this shard, but %.50s drew another", its_mesa,
                    mesa);
        version = its_version;
        mesa = its_mesa ? its_mesa : mesa;
    }
    return !lm_failed(err);
}

static bool check_none_missing(lm_arena *arena, const lm_shards *shards, lm_error *err)
{
    enum { MOST_NAMED = 20 };
    lm_text named = {.arena = arena};
    size_t missing = 0;
    for (size_t i = 0; i < shards->count; i++)
        if (!shards->reports[i].node && missing++ < MOST_NAMED)
            lm_text_format(&named, "%s%zu/%zu", named.length ? ", " : "", i + 1, shards->count);
    return !missing || lm_fail(err, NULL, "run what is missing, and give merge every report", "%s %s%s %s missing",
                               missing > 1 ? "shards" : "shard", named.chars, missing > MOST_NAMED ? " and more" : "",
                               missing > 1 ? "are" : "is");
}

bool lm_shards_read(lm_arena *arena, lm_strings paths, lm_shards *shards, lm_error *err)
{
    const lm_cursor first = read_report(arena, paths.items[0], err);
    if (lm_failed(err))
        return false;
    *shards = (lm_shards){.count = (size_t)shard_key(first, "count").node->valuedouble,
                          .command = lm_cursor_string(shard_key(first, "command"), err)};
    shards->reports = LM_NEW(arena, lm_cursor, shards->count);
    LM_EACH (word, shard_key(first, "arguments"))
        *LM_PUSH(arena, shards->arguments) = lm_cursor_string(word, err);
    for (size_t i = 0; i < paths.count; i++) {
        const lm_cursor report = i ? read_report(arena, paths.items[i], err) : first;
        const char *mismatch = lm_failed(err) ? NULL : find_mismatch(arena, report, first, err);
        if (mismatch)
            lm_fail(err, paths.items[i],
                    "run every shard with the same command and files, and clear away older reports",
                    "this shard does not belong with \"%.300s\": %s", paths.items[0], mismatch);
        if (lm_failed(err))
            return false;
        const size_t index = (size_t)shard_key(report, "index").node->valuedouble;
        if (shards->reports[index - 1].node)
            return lm_fail(err, paths.items[i], "give each shard once",
                           "shard %zu/%zu is repeated: \"%.300s\" is it too", index, shards->count,
                           shards->reports[index - 1].document->path);
        shards->reports[index - 1] = report;
    }
    return check_none_missing(arena, shards, err) && check_same_makers(shards, err);
}

bool lm_shards_check_mesa(const lm_shards *shards, const char *mesa, lm_error *err)
{
    const lm_cursor theirs = lm_cursor_key(lm_cursor_key(shards->reports[0], "gl"), "mesa");
    return lm_text_equal(lm_cursor_string(theirs, err), mesa) ||
           lm_fail_at(err, theirs, "merge on the same image or the same packages as the shards",
                      "Mesa %.50s drew the shards, but this is %.50s", lm_cursor_string(theirs, err), mesa);
}

bool lm_shards_check_inputs(const lm_shards *shards, lm_error *err)
{
    const lm_cursor first = shards->reports[0];
    const char *changed = first_changed_input(inputs.hashes, shard_key(first, "inputs").node);
    return !changed ||
           lm_fail(err, first.document->path, "merge from the same files as the shards, or run them again",
                   "the shards were made from other inputs than those here, starting with \"%.600s\"", changed);
}
