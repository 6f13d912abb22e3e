#include "source/replay/read/read.h"

#include <stdio.h>

#include "core/base/limits.h"
#include "source/replay/read/container.h"

#define GET(key) lm_fields_get(fields, key)

bool lm_recording_recognises(lm_bytes file)
{
    return lm_container_recognises(file);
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

/* Positions on the page become pixels by the one pixel ratio that a recording has. */
static void check_canvas(lm_frame_reader *reader, lm_cursor at, const lm_recorded_texture *canvas)
{
    const lm_recording *recording = reader->recording;
    const lm_recorded_texture *first = recording->moments.items[0].canvas;
    const double width = recording->size.width * recording->size.pixel_ratio;
    if (canvas->target != GL_TEXTURE_2D || canvas->format->kind != LM_TEXEL_FLOAT)
        lm_frame_fail(reader, at, "this texture cannot be a canvas");
    if ((double)canvas->width * canvas->height > LM_MAX_PICTURE_PIXELS)
        lm_frame_fail_limit(reader, at, "the canvas is over the limit of %d pixels", LM_MAX_PICTURE_PIXELS);
    if (!lm_failed(reader->err) && (canvas->width != first->width || canvas->height != first->height)) {
        lm_fail_at(reader->err, at, "capture each of these moments by itself",
                   "the canvas is %d×%d at this moment, and %d×%d at the first", canvas->width, canvas->height,
                   first->width, first->height);
        reader->has_hint = true;
    }
    if (fabs(width - canvas->width) > 1)
        lm_frame_fail(reader, at, "the canvas is %d pixels wide, but the size and the pixel ratio make %g",
                      canvas->width, width);
}

/* Its pictures are read with the blobs' contents. */
static void read_moment(lm_frame_reader *reader, lm_fields *fields, void *entry)
{
    const lm_recording *recording = reader->recording;
    lm_error *err = reader->err;
    lm_recorded_moment *moment = entry;
    const lm_recorded_moment *earlier = recording->moments.count ? moment - 1 : NULL;
    moment->at = fields->object;
    moment->time = lm_cursor_number_in(GET("time"), 0, 1e9, err);
    if (earlier && moment->time <= earlier->time)
        lm_frame_fail(reader, GET("time"), "this moment is not later than the one before it");
    moment->end = lm_cursor_whole(GET("end"), earlier ? earlier->end : 0, recording->commands.count, err);
    moment->start = lm_cursor_whole(GET("start"), 0, moment->end, err);
    moment->canvas = LM_ENTRY(reader, GET("canvas"), textures);
    moment->page.straight_alpha = !lm_cursor_bool(GET("premultipliedAlpha"), err);
    (void)LM_ENTRY(reader, GET("picture"), blobs);
    (void)LM_ENTRY_OR_NULL(reader, GET("behind"), blobs);
    if (moment->canvas)
        check_canvas(reader, GET("canvas"), moment->canvas);
}

static void read_unsupported(lm_frame_reader *reader, lm_cursor at)
{
    enum { MOST_FEATURES = 1000 };
    size_t count = 0;
    lm_frame_list(reader, at, 0, MOST_FEATURES, &count);
    for (lm_cursor item = lm_cursor_first(at); count > 0; count--, item = lm_cursor_next(item))
        *LM_PUSH(reader->arena, reader->recording->unsupported) = lm_cursor_string(item, reader->err);
}

static void read_index(lm_frame_reader *reader, lm_fields *fields, lm_frame_container *container)
{
    lm_recording *recording = reader->recording;
    lm_error *err = reader->err;
    const size_t most = LM_MAX_RECORDED_COMMANDS;
    lm_container_list_blobs(reader, container, GET("blobs"));
    lm_cursor size[2];
    lm_frame_tuple(reader, GET("size"), size, 2);
    recording->size.width = lm_cursor_number_in(size[0], 1e-3, 1e6, err);
    recording->size.height = lm_cursor_number_in(size[1], 1e-3, 1e6, err);
    recording->size.pixel_ratio = lm_cursor_number_in(GET("pixelRatio"), 1e-3, 1e5, err);
    recording->mediump = lm_cursor_bool_or(GET("mediump"), false, err);
    GET("engine"); /* for people to read */
    read_unsupported(reader, GET("unsupported"));
    LM_READ_TABLE(reader, GET("textures"), lm_read_recorded_texture, recording->textures, LM_MAX_RECORDED_TEXTURES);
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

const lm_recording *lm_recording_read(lm_arena *arena, const char *path, lm_bytes file, lm_error *err)
{
    lm_frame_reader reader = {.arena = arena, .recording = LM_NEW(arena, lm_recording, 1), .err = err};
    reader.recording->path = path;
    reader.recording->fingerprint = lm_fingerprint_of(file.data, file.size);
    lm_frame_container container = {.file = file};
    const lm_document *index = lm_container_read_index(&reader, &container);
    lm_fields fields;
    if (index && lm_fields_open(&fields, lm_cursor_root(index), err)) {
        read_index(&reader, &fields, &container);
        lm_fields_close(&fields);
    }
    if (!lm_failed(err))
        lm_container_unpack_blobs(&reader, &container);
    if (!lm_failed(err))
        lm_read_recorded_contents(&reader);
    /* Nobody edits an index, so the hints for JSON that a person typed do not help. */
    if (lm_failed(err) && !reader.has_hint)
        snprintf(err->hint, sizeof err->hint, "upgrade lookmeter if a newer one captured this, or capture it again");
    return lm_failed(err) ? NULL : reader.recording;
}
