/* vertex_limit.c: refuses too many vertices before they are parsed or built. Its counts are never too high, and the
 * reader counts exactly as it builds. */
#include <stdlib.h>
#include <string.h>

#include "core/base/limits.h"
#include "source/scene/read/shapes/shapes.h"
#include "source/scene/read/three/reader.h"

static bool fail_too_many(lm_error *err, const char *place, double count)
{
    return lm_fail(err, place, "use fewer", "this brings the scene to %.15g vertices, over the limit of %d", count,
                   LM_MAX_VERTICES);
}

/* Just past the first `word` between `at` and `end`, or NULL. */
static const char *after(const char *at, const char *end, const char *word)
{
    const size_t length = strlen(word);
    while ((at = memchr(at, *word, (size_t)(end - at))) && (size_t)(end - at) >= length) {
        if (memcmp(at, word, length) == 0)
            return at + length;
        at++;
    }
    return NULL;
}

static const char *value_at(const char *at, const char *end)
{
    while (at < end && *at && strchr(": \t\r\n", *at))
        at++;
    return at;
}

/* The items of an attribute, whose object has no other inside it. */
static size_t count_items(const char *start, const char *end)
{
    const char *size = after(start, end, "\"itemSize\""), *array = after(start, end, "\"array\"");
    const char *close = array ? after(array, end, "]") : NULL;
    const size_t item_size = size && close ? strtoul(value_at(size, end), NULL, 10) : 0;
    size_t numbers = 1;
    for (; item_size && array < close; array++)
        numbers += *array == ',';
    return item_size ? numbers / item_size : 0;
}

bool lm_three_check_text(const char *path, lm_bytes file, lm_error *err)
{
    const char *at = (const char *)file.data, *end = at + file.size;
    size_t count = 0;
    if (file.size / 2 <= LM_MAX_VERTICES)
        return true;
    while (count <= LM_MAX_VERTICES && (at = after(at, end, "\"position\""))) {
        at = value_at(at, end);
        if (at == end || *at != '{')
            continue;
        const char *close = after(at, end, "}");
        if (!close)
            break;
        count += count_items(at, close);
        at = close;
    }
    return count <= LM_MAX_VERTICES || fail_too_many(err, path, (double)count);
}

typedef struct {
    lm_three *three;
    lm_map counted;
    double total;
} vertex_counter;

static void ignore_feature(void *context, const char *feature)
{
    (void)context;
    (void)feature;
}

/* A fault in the shape is left for the reader to report. */
static void count_shape(vertex_counter *work, lm_cursor at)
{
    const char *type = cJSON_GetStringValue(lm_cursor_key(at, "type").node);
    if (cJSON_IsObject(lm_cursor_key(at, "geometry").node)) {
        count_shape(work, lm_cursor_key(at, "geometry"));
        return;
    }
    lm_error stop = {0};
    lm_fields fields;
    int shape;
    /* Outlines take as long to count as to build, and have limits of their own. */
    if (!type || lm_three_is_set(at, "data") || lm_three_is_set(at, "shapes") ||
        !lm_choices_parse(&lm_shapes, type, &shape, &stop) || !lm_fields_open(&fields, at, &stop))
        return;
    lm_arena scratch = {0};
    lm_scene counter = {.arena = &scratch, .warnings = {.arena = &scratch}, .vertex_sum = &work->total};
    lm_shape_build(shape, &(lm_shape_source){.scene = &counter, .fields = &fields, .leave_out = ignore_feature}, &stop);
    lm_arena_release(&scratch);
}

static bool count_tree(vertex_counter *work, lm_cursor object)
{
    const char *uuid = cJSON_GetStringValue(lm_cursor_key(object, "geometry").node);
    const lm_three_entry *entry = uuid ? lm_map_get_text(&work->three->geometries, uuid) : NULL;
    if (entry && !lm_map_get_pointer(&work->counted, entry)) {
        lm_map_put_pointer(&work->counted, entry, entry);
        count_shape(work, entry->at);
        if (work->total > LM_MAX_VERTICES) {
            fail_too_many(work->three->err, NULL, work->total);
            return lm_error_locate_at(work->three->err, entry->at);
        }
    }
    LM_EACH (child, lm_cursor_key(object, "children"))
        if (!count_tree(work, child))
            return false;
    return true;
}

bool lm_three_check_vertices(lm_three *three)
{
    vertex_counter work = {three, {.arena = three->scratch}, (double)three->scene->vertex_count};
    return count_tree(&work, lm_cursor_key(three->file, "object"));
}
