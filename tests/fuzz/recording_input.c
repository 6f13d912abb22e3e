#include "recording_input.h"

#include <libdeflate.h>
#include <string.h>

#include "harness.h"
#include "source/replay/read/read.h"

/* Any text gives some bytes, so that no change to it is wasted. */
static lm_bytes decode(lm_arena *arena, const char *uri)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint8_t *bytes = LM_NEW(arena, uint8_t, strlen(uri));
    size_t size = 0;
    unsigned bits = 0, held = 0;
    for (const char *at = uri + strnlen(uri, strlen("data:")); *at && *at != '='; at++) {
        const char *digit = strchr(digits, *at);
        bits = bits << 6 | (digit ? (unsigned)(digit - digits) : 0);
        held += 6;
        if (held >= 8)
            bytes[size++] = (uint8_t)(bits >> (held -= 8));
    }
    return (lm_bytes){bytes, size};
}

/* Adds a gzip member, and returns its size. */
static size_t add_packed(lm_text *out, lm_bytes bytes)
{
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(0);
    const size_t room = libdeflate_gzip_compress_bound(compressor, bytes.size);
    void *packed = lm_alloc(out->arena, room, 1);
    const size_t size = libdeflate_gzip_compress(compressor, bytes.data, bytes.size, packed, room);
    libdeflate_free_compressor(compressor);
    lm_text_add_span(out, packed, size);
    return size;
}

static lm_bytes pack(lm_arena *arena, cJSON *index)
{
    lm_text blobs = {.arena = arena}, packed = {.arena = arena}, file = {.arena = arena};
    cJSON *list = cJSON_GetObjectItemCaseSensitive(index, "blobs");
    for (cJSON *item = cJSON_IsArray(list) ? list->child : NULL, *next = NULL; item; item = next) {
        next = item->next;
        if (!cJSON_IsString(item))
            continue;
        const lm_bytes blob = decode(arena, item->valuestring);
        const int sizes[] = {(int)add_packed(&blobs, blob), (int)blob.size};
        cJSON_ReplaceItemViaPointer(list, item, cJSON_CreateIntArray(sizes, 2));
    }
    char *text = cJSON_PrintUnformatted(index);
    const size_t size = strlen(text);
    const uint32_t head[] = {1, (uint32_t)add_packed(&packed, (lm_bytes){(const uint8_t *)text, size}), (uint32_t)size};
    cJSON_free(text);
    lm_text_add(&file, "\211FRAME\r\n");
    lm_text_add_span(&file, head, sizeof head);
    lm_text_add_span(&file, lm_text_get(&packed), packed.length);
    lm_text_add_span(&file, lm_text_get(&blobs), blobs.length);
    /* A copy of the exact size, so that a read past its end is seen. */
    return (lm_bytes){lm_duplicate(arena, file.chars, file.length, 1), file.length};
}

const lm_recording *put_recording(lm_arena *arena, lm_bytes input)
{
    cJSON *index = cJSON_ParseWithLength((const char *)input.data, input.size);
    const lm_bytes file = index ? pack(arena, index) : input;
    cJSON_Delete(index);
    put_file("input.frame", file);
    lm_error err = {0};
    const lm_recording *recording = lm_recording_read(arena, "input.frame", file, &err);
    REQUIRE(recording ? !lm_failed(&err) : err.status == LM_BAD_INPUT && err.place[0] && err.hint[0]);
    return recording;
}
