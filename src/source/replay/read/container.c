#include "source/replay/read/container.h"

#include <libdeflate.h>
#include <string.h>

#include "core/base/limits.h"

static const char signature[] = "\x89"
                                "FRAME\r\n";
enum { LINE_END_AT = 6, VERSION_AT = 8, INDEX_STORED_AT = 12, INDEX_SIZE_AT = 16, HEAD_SIZE = 20, VERSION = 1 };

bool lm_container_recognises(lm_bytes file)
{
    /* Without the line end, which a transfer as text changes. */
    return file.size >= LINE_END_AT && memcmp(file.data, signature, LINE_END_AT) == 0;
}

static size_t number_at(lm_bytes file, size_t offset)
{
    const uint8_t *at = file.data + offset;
    return at[0] | (size_t)at[1] << 8 | (size_t)at[2] << 16 | (size_t)at[3] << 24;
}

static bool fail_at_byte(lm_frame_reader *reader, size_t offset, const char *cause)
{
    if (lm_failed(reader->err))
        return false;
    reader->has_hint = true;
    return lm_fail(reader->err, lm_format(reader->arena, "%s: byte %zu", reader->recording->path, offset),
                   "capture or copy it again, as a binary file", "the recording %s", cause);
}

static bool check_head(lm_frame_reader *reader, lm_bytes file)
{
    const char *path = reader->recording->path;
    if (!lm_container_recognises(file))
        return fail_at_byte(reader, 0, "does not start as one does");
    if (file.size >= VERSION_AT && memcmp(file.data, signature, VERSION_AT) != 0)
        return fail_at_byte(reader, LINE_END_AT, "was spoilt by being treated as text");
    if (file.size < HEAD_SIZE)
        return fail_at_byte(reader, file.size, "is cut short");
    if (number_at(file, VERSION_AT) != VERSION)
        return lm_fail(reader->err, lm_format(reader->arena, "%s: byte %d", path, VERSION_AT), NULL,
                       "the recording has version %zu of the format, and this program reads version %d",
                       number_at(file, VERSION_AT), VERSION);
    if (number_at(file, INDEX_SIZE_AT) > (size_t)LM_MAX_RECORDED_INDEX_MEGABYTES << 20) {
        lm_frame_fail_limit(reader, (lm_cursor){0}, "the index is over the limit of %d MB",
                            LM_MAX_RECORDED_INDEX_MEGABYTES);
        return lm_error_locate(reader->err, lm_format(reader->arena, "%s: byte %d", path, INDEX_SIZE_AT));
    }
    return true;
}

/* The next gzip member, which must fill its `stored` bytes and give exactly `size`. */
static lm_bytes unpack(lm_frame_reader *reader, lm_arena *arena, lm_frame_container *container, size_t stored,
                       size_t size)
{
    enum { BEST_RATIO = 1032 }; /* of deflate, so a few bytes cannot ask for much memory */
    const size_t offset = container->offset;
    if (stored > container->file.size - offset)
        fail_at_byte(reader, container->file.size, "is cut short");
    if (size / BEST_RATIO > stored)
        fail_at_byte(reader, offset, "is damaged: this part cannot hold as much as it says");
    if (lm_failed(reader->err))
        return (lm_bytes){0};
    uint8_t *data = lm_alloc(arena, size, 1);
    struct libdeflate_decompressor *decompressor = libdeflate_alloc_decompressor();
    if (!decompressor)
        lm_out_of_memory();
    size_t used = 0;
    if (libdeflate_gzip_decompress_ex(decompressor, container->file.data + offset, stored, data, size, &used, NULL) !=
            LIBDEFLATE_SUCCESS ||
        used != stored)
        fail_at_byte(reader, offset, "is damaged: this part does not unpack");
    libdeflate_free_decompressor(decompressor);
    container->offset += stored;
    return (lm_bytes){data, size};
}

/* Never too few, since one of these marks comes before every value but the first. A parsed value takes forty times
 * the bytes of "0,", so the index's size alone would not bound its memory. */
static size_t count_values(lm_bytes text)
{
    static const uint8_t is_mark[256] = {[','] = 1, ['['] = 1, ['{'] = 1};
    size_t count = 0;
    for (size_t i = 0; i < text.size; i++)
        count += is_mark[text.data[i]];
    return count;
}

const lm_document *lm_container_read_index(lm_frame_reader *reader, lm_frame_container *container)
{
    const lm_bytes file = container->file;
    const char *path = reader->recording->path;
    if (!check_head(reader, file))
        return NULL;
    container->offset = HEAD_SIZE;
    /* The document keeps its own copy of the text. */
    lm_arena scratch = {0};
    const lm_bytes text =
        unpack(reader, &scratch, container, number_at(file, INDEX_STORED_AT), number_at(file, INDEX_SIZE_AT));
    if (!lm_failed(reader->err) && count_values(text) > LM_MAX_RECORDED_INDEX_VALUES) {
        lm_frame_fail_limit(reader, (lm_cursor){0}, "the index is over the limit of %d values",
                            LM_MAX_RECORDED_INDEX_VALUES);
        lm_error_locate(reader->err, lm_format(&scratch, "%s: byte %d", path, HEAD_SIZE));
    }
    const lm_document *index =
        lm_failed(reader->err) ? NULL : lm_document_parse(reader->arena, path, text, reader->err);
    lm_arena_release(&scratch);
    return index;
}

void lm_container_list_blobs(lm_frame_reader *reader, lm_frame_container *container, lm_cursor at)
{
    lm_recording *recording = reader->recording;
    lm_bytes *blobs = lm_frame_list(reader, at, sizeof *blobs, LM_MAX_RECORDED_COMMANDS, &recording->blobs.count);
    size_t *stored = LM_NEW(reader->arena, size_t, recording->blobs.count);
    recording->blobs.items = container->blobs = blobs;
    container->stored = stored;
    uint64_t total = 0, end = container->offset;
    lm_cursor item = lm_cursor_first(at);
    for (size_t i = 0; i < recording->blobs.count; i++, item = lm_cursor_next(item)) {
        GLint sizes[2];
        lm_frame_integers(reader, item, sizes, 2, 0, INT32_MAX);
        end += stored[i] = (size_t)sizes[0];
        total += blobs[i].size = (size_t)sizes[1];
    }
    if (total > (uint64_t)LM_MAX_RECORDED_MEGABYTES << 20)
        lm_frame_fail_limit(reader, at, "the data is over the limit of %d MB", LM_MAX_RECORDED_MEGABYTES);
    if (end < container->file.size)
        fail_at_byte(reader, (size_t)end, "is damaged: it goes on past its end");
    if (end > container->file.size)
        fail_at_byte(reader, container->file.size, "is cut short");
}

void lm_container_unpack_blobs(lm_frame_reader *reader, lm_frame_container *container)
{
    for (size_t i = 0; i < reader->recording->blobs.count && !lm_failed(reader->err); i++)
        container->blobs[i] = unpack(reader, reader->arena, container, container->stored[i], container->blobs[i].size);
}
