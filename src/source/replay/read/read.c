#include "source/replay/read/read.h"

#include <libdeflate.h>
#include <string.h>

#include "core/base/limits.h"
#include "core/image/codec.h"
#include "source/replay/read/reader.h"

#define GET(key) lm_fields_get(fields, key)

static const char signature[] = "\x89"
                                "FRAME\r\n";
enum { SIGNATURE_SIZE = sizeof signature - 1, HEAD_SIZE = SIGNATURE_SIZE + 12, VERSION = 1 };

bool lm_recording_recognises(lm_bytes file)
{
    /* Without the line end, which a transfer as text changes. */
    return file.size >= SIGNATURE_SIZE - 2 && memcmp(file.data, signature, SIGNATURE_SIZE - 2) == 0;
}

static size_t number_at(lm_bytes file, size_t offset)
{
    const uint8_t *at = file.data + offset;
    return at[0] | (size_t)at[1] << 8 | (size_t)at[2] << 16 | (size_t)at[3] << 24;
}

static bool fail_at_byte(const char *path, size_t offset, const char *cause, lm_error *err)
{
    lm_arena scratch = {0};
    lm_fail(err, lm_format(&scratch, "%s: byte %zu", path, offset), "capture or copy it again, as a binary file", "%s",
            cause);
    lm_arena_release(&scratch);
    return false;
}

/* The gzip member of `stored` bytes at `*offset`, which it passes. */
static lm_bytes unpack(const lm_frame_reader *reader, lm_bytes file, size_t *offset, size_t stored, size_t size)
{
    enum { BEST_RATIO = 1032 }; /* of deflate, so a few bytes cannot ask for much memory */
    const char *path = reader->recording->path;
    if (stored > file.size - *offset)
        fail_at_byte(path, file.size, "the recording is cut short", reader->err);
    if (size / BEST_RATIO > stored)
        fail_at_byte(path, *offset, "the recording is damaged: this part cannot hold as much as it says", reader->err);
    if (lm_failed(reader->err))
        return (lm_bytes){0};
    struct libdeflate_decompressor *decompressor = libdeflate_alloc_decompressor();
    if (!decompressor)
        lm_out_of_memory();
    uint8_t *data = lm_alloc(reader->arena, size + 1, 1);
    if (libdeflate_gzip_decompress(decompressor, file.data + *offset, stored, data, size, NULL) != LIBDEFLATE_SUCCESS)
        fail_at_byte(path, *offset, "the recording is damaged: this part does not unpack", reader->err);
    libdeflate_free_decompressor(decompressor);
    *offset += stored;
    return (lm_bytes){data, size};
}

static void read_blobs(lm_frame_reader *reader, lm_cursor at, lm_bytes file, size_t offset)
{
    lm_recording *recording = reader->recording;
    lm_bytes *blobs = lm_frame_list(reader, at, sizeof *blobs, LM_MAX_RECORDED_COMMANDS, &recording->blobs.count);
    GLint(*sizes)[2] = lm_alloc(reader->arena, recording->blobs.count, sizeof *sizes);
    recording->blobs.items = blobs;
    double total = 0;
    size_t end = offset;
    lm_cursor item = lm_cursor_first(at);
    for (size_t i = 0; i < recording->blobs.count; i++, item = lm_cursor_next(item)) {
        lm_frame_integers(reader, item, sizes[i], 2, 0, INT32_MAX);
        end += (size_t)sizes[i][0];
        total += sizes[i][1];
    }
    if (total > 1048576.0 * LM_MAX_RECORDED_MEGABYTES)
        lm_fail_at(reader->err, at, "capture fewer moments, or a simpler scene", "the data is over the limit of %d MB",
                   LM_MAX_RECORDED_MEGABYTES);
    if (end != file.size)
        fail_at_byte(recording->path, end < file.size ? end : file.size,
                     end < file.size ? "the recording is damaged: it goes on past its end"
                                     : "the recording is cut short",
                     reader->err);
    for (size_t i = 0; i < recording->blobs.count && !lm_failed(reader->err); i++)
        blobs[i] = unpack(reader, file, &offset, (size_t)sizes[i][0], (size_t)sizes[i][1]);
}

static void read_values(lm_frame_reader *reader, lm_cursor at)
{
    lm_recorded_value *value = lm_frame_list(reader, at, sizeof *value, SIZE_MAX, &reader->recording->values.count);
    reader->recording->values.items = value;
    for (lm_cursor item = lm_cursor_first(at); item.node && !lm_failed(reader->err); item = lm_cursor_next(item)) {
        const size_t count = lm_cursor_count(item);
        double *numbers = LM_NEW(reader->arena, double, count);
        lm_frame_floats(reader, item, numbers, count);
        *value++ = (lm_recorded_value){numbers, count};
    }
}

static const lm_bitmap *read_behind(lm_frame_reader *reader, lm_cursor at, const lm_recorded_moment *earlier)
{
    const lm_bytes *png = LM_ENTRY_OR_NULL(reader, at, blobs);
    if (png && earlier && cJSON_Compare(lm_cursor_key(earlier->at, "behind").node, at.node, true))
        return earlier->page.behind;
    lm_bitmap *behind = png ? LM_NEW(reader->arena, lm_bitmap, 1) : NULL;
    if (png && !lm_bitmap_decode(reader->arena, *png, behind, reader->err))
        lm_error_locate_at(reader->err, at);
    reader->texture_bytes += png ? 4.0 * (double)behind->width * (double)behind->height : 0;
    if (reader->texture_bytes > 1048576.0 * LM_MAX_RECORDED_MEGABYTES)
        lm_fail_at(reader->err, at, "capture fewer moments", "this brings the pictures to over the limit of %d MB",
                   LM_MAX_RECORDED_MEGABYTES);
    return behind;
}

static void read_moment(lm_frame_reader *reader, lm_fields *fields, void *entry)
{
    const lm_recording *recording = reader->recording;
    lm_error *err = reader->err;
    lm_recorded_moment *moment = entry;
    const lm_recorded_moment *earlier = recording->moments.count ? moment - 1 : NULL;
    moment->at = fields->object;
    moment->time = lm_cursor_number_in(GET("time"), earlier ? earlier->time : 0, 1e9, err);
    moment->end = lm_cursor_whole(GET("end"), earlier ? earlier->end : 0, recording->commands.count, err);
    moment->start = lm_cursor_whole(GET("start"), 0, moment->end, err);
    const lm_recorded_texture *canvas = moment->canvas = LM_ENTRY(reader, GET("canvas"), textures);
    moment->page.straight_alpha = !lm_cursor_bool(GET("premultipliedAlpha"), err);
    moment->page.behind = read_behind(reader, GET("behind"), earlier);
    const lm_bytes *picture = LM_ENTRY(reader, GET("picture"), blobs);
    if (!canvas || !picture)
        return;
    moment->picture = *picture;
    if (canvas->target != GL_TEXTURE_2D || canvas->format->kind != LM_TEXEL_FLOAT)
        lm_frame_fail(reader, GET("canvas"), "this texture cannot be a canvas");
    if ((double)canvas->width * canvas->height > LM_MAX_PICTURE_PIXELS)
        lm_fail_at(err, GET("canvas"), "capture it at a smaller size", "the canvas is over the limit of %d pixels",
                   LM_MAX_PICTURE_PIXELS);
    if (!lm_image_recognises(*picture))
        lm_frame_fail(reader, GET("picture"), "this blob is not a picture");
}

static void read_index(lm_frame_reader *reader, lm_fields *fields, lm_bytes file, size_t offset)
{
    lm_recording *recording = reader->recording;
    lm_error *err = reader->err;
    const size_t most = LM_MAX_RECORDED_COMMANDS;
    lm_cursor size[2];
    lm_frame_tuple(reader, GET("size"), size, 2);
    recording->size.width = lm_cursor_number_in(size[0], 1e-3, 1e6, err);
    recording->size.height = lm_cursor_number_in(size[1], 1e-3, 1e6, err);
    recording->size.pixel_ratio = lm_cursor_number_in(GET("pixelRatio"), 1e-3, 1e5, err);
    recording->mediump = lm_cursor_bool_or(GET("mediump"), false, err);
    GET("engine");
    LM_EACH (feature, GET("unsupported"))
        *LM_PUSH(reader->arena, recording->unsupported) = lm_cursor_string(feature, err);
    LM_READ_TABLE(reader, GET("textures"), lm_read_recorded_texture, recording->textures, LM_MAX_RECORDED_TEXTURES);
    read_blobs(reader, GET("blobs"), file, offset);
    read_values(reader, GET("values"));
    LM_READ_TABLE(reader, GET("samplers"), lm_read_recorded_sampler, recording->samplers, most);
    LM_READ_TABLE(reader, GET("programs"), lm_read_recorded_program, recording->programs, LM_MAX_RECORDED_PROGRAMS);
    LM_READ_TABLE(reader, GET("targets"), lm_read_recorded_target, recording->targets, LM_MAX_RECORDED_TEXTURES);
    LM_READ_TABLE(reader, GET("states"), lm_read_recorded_state, recording->states, most);
    LM_READ_TABLE(reader, GET("vertexArrays"), lm_read_recorded_vertices, recording->vertex_arrays, most);
    lm_read_recorded_names(reader, fields);
    LM_READ_TABLE(reader, GET("commands"), lm_read_recorded_command, recording->commands, most);
    LM_READ_TABLE(reader, GET("moments"), read_moment, recording->moments, LM_MAX_SHOTS);
    if (!recording->moments.count)
        lm_frame_fail(reader, GET("moments"), "the recording has no moment");
}

static bool check_head(const char *path, lm_bytes file, lm_error *err)
{
    if (!lm_recording_recognises(file))
        return lm_fail(err, path, "make one with `lookmeter capture`", "this is not a recording");
    if (file.size < HEAD_SIZE)
        return fail_at_byte(path, file.size, "the recording is cut short", err);
    if (memcmp(file.data, signature, SIGNATURE_SIZE) != 0)
        return fail_at_byte(path, SIGNATURE_SIZE - 2, "the recording was spoilt by being treated as text", err);
    if (number_at(file, SIGNATURE_SIZE) != VERSION)
        return lm_fail(err, path, "upgrade lookmeter, or capture it again with this one",
                       "the recording has version %zu of the format, and this program reads version %d",
                       number_at(file, SIGNATURE_SIZE), VERSION);
    return number_at(file, SIGNATURE_SIZE + 8) <= (size_t)LM_MAX_RECORDED_INDEX_MEGABYTES << 20 ||
           lm_fail(err, path, "capture fewer moments, or a simpler scene", "the index is over the limit of %d MB",
                   LM_MAX_RECORDED_INDEX_MEGABYTES);
}

const lm_recording *lm_recording_read(lm_arena *arena, const char *path, lm_bytes file, lm_error *err)
{
    if (!check_head(path, file, err))
        return NULL;
    lm_frame_reader reader = {arena, LM_NEW(arena, lm_recording, 1), err, .largest_indices = {.arena = arena}};
    reader.recording->path = path;
    size_t offset = HEAD_SIZE;
    const lm_bytes text =
        unpack(&reader, file, &offset, number_at(file, SIGNATURE_SIZE + 4), number_at(file, SIGNATURE_SIZE + 8));
    const lm_document *index = lm_failed(err) ? NULL : lm_document_parse(arena, path, text, err);
    lm_fields fields;
    if (!index || !lm_fields_open(&fields, lm_cursor_root(index), err))
        return NULL;
    read_index(&reader, &fields, file, offset);
    return lm_fields_close(&fields) ? reader.recording : NULL;
}
