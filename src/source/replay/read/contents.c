/* What can be checked only once the blobs are unpacked: the vertices that draws reach, and the pictures. */
#include "source/replay/read/reader.h"

#include <string.h>

#include "core/image/codec.h"

/* One more than the largest index of a range, leaving out the one that restarts a strip. `known` keeps the answers,
 * since many draws share a range. */
static size_t vertices_indexed(lm_map *known, const lm_recorded_draw *draw, lm_recorded_range range)
{
    const lm_bytes *blob = draw->vertices->index;
    const size_t bytes = lm_item_bytes(draw->index_type, 1), key[] = {(size_t)blob, bytes, range.first, range.count};
    const size_t *answer = lm_map_get(known, key, sizeof key);
    if (answer)
        return *answer;
    const uint32_t restart = bytes == 1 ? UINT8_MAX : bytes == 2 ? UINT16_MAX : UINT32_MAX;
    const void *data = blob->data;
    size_t needed = 0;
    for (size_t i = range.first; i < range.first + range.count; i++) {
        const uint32_t index = bytes == 1   ? ((const uint8_t *)data)[i]
                               : bytes == 2 ? ((const uint16_t *)data)[i]
                                            : ((const uint32_t *)data)[i];
        needed = index != restart && index >= needed ? (size_t)index + 1 : needed;
    }
    lm_map_put(known, key, sizeof key, lm_duplicate(known->arena, &needed, 1, sizeof needed));
    return needed;
}

/* GL reads vertices without looking. */
static void check_vertices(lm_frame_reader *reader, lm_map *known, const lm_recorded_command *command)
{
    const lm_recorded_draw *draw = &command->draw;
    lm_cursor at = lm_cursor_first(lm_cursor_key(command->at, "ranges"));
    for (size_t k = 0; k < draw->ranges.count && !lm_failed(reader->err); k++, at = lm_cursor_next(at)) {
        const lm_recorded_range range = draw->ranges.items[k];
        if (!range.count || !range.instances)
            continue;
        const size_t count = draw->index_type ? vertices_indexed(known, draw, range) : range.first + range.count;
        for (size_t i = 0; i < draw->vertices->attributes.count; i++) {
            const lm_recorded_attribute *attribute = &draw->vertices->attributes.items[i];
            const size_t items = attribute->divisor ? (range.instances - 1) / attribute->divisor + 1 : count;
            if (attribute->blob && items &&
                attribute->offset + (items - 1) * attribute->stride + attribute->bytes > attribute->blob->size)
                lm_frame_fail(reader, at, "the draw reads past the end of the attribute at location %u",
                              attribute->location);
        }
    }
}

static double big_endian_at(const uint8_t *at)
{
    return (uint32_t)at[0] << 24 | (uint32_t)at[1] << 16 | (uint32_t)at[2] << 8 | at[3];
}

/* By its header, which gives the width and the height. */
static double pixels_of_png(lm_frame_reader *reader, lm_cursor at)
{
    static const char start[] = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR";
    enum { WIDTH_AT = sizeof start - 1, HEIGHT_AT = WIDTH_AT + 4, END = HEIGHT_AT + 4 };
    const lm_bytes *png = LM_ENTRY(reader, at, blobs);
    if (png && png->size >= END && memcmp(png->data, start, WIDTH_AT) == 0)
        return big_endian_at(png->data + WIDTH_AT) * big_endian_at(png->data + HEIGHT_AT);
    lm_frame_fail(reader, at, "this blob is not a PNG");
    return 0;
}

/* The browser's picture is decoded when it is compared. What is behind the canvas is kept, so it counts as a texture.
 */
static void read_pictures(lm_frame_reader *reader, lm_arena *scratch, lm_recorded_moment *moments)
{
    const lm_recording *recording = reader->recording;
    lm_map decoded = {.arena = scratch};
    for (size_t i = 0; i < recording->moments.count && !lm_failed(reader->err); i++) {
        const lm_cursor picture = lm_cursor_key(moments[i].at, "picture"), at = lm_cursor_key(moments[i].at, "behind");
        const lm_bytes *shown = LM_ENTRY(reader, picture, blobs), *behind = LM_ENTRY_OR_NULL(reader, at, blobs);
        moments[i].picture = shown ? *shown : (lm_bytes){0};
        pixels_of_png(reader, picture);
        if (behind && !lm_map_get_pointer(&decoded, behind)) {
            lm_frame_count_texels(reader, at, 4 * pixels_of_png(reader, at));
            lm_map_put_pointer(&decoded, behind, LM_NEW(reader->arena, lm_bitmap, 1));
        }
    }
    for (size_t i = 0; i < recording->moments.count && !lm_failed(reader->err); i++) {
        const lm_cursor at = lm_cursor_key(moments[i].at, "behind");
        const lm_bytes *behind = LM_ENTRY_OR_NULL(reader, at, blobs);
        lm_bitmap *bitmap = behind ? lm_map_get_pointer(&decoded, behind) : NULL;
        if (bitmap && !bitmap->bytes && !lm_bitmap_decode(reader->arena, *behind, bitmap, reader->err))
            lm_error_locate_at(reader->err, at);
        moments[i].page.behind = bitmap;
    }
}

void lm_read_recorded_contents(lm_frame_reader *reader)
{
    const lm_recording *recording = reader->recording;
    lm_arena scratch = {0};
    lm_map known = {.arena = &scratch};
    read_pictures(reader, &scratch, (lm_recorded_moment *)recording->moments.items);
    for (size_t i = 0; i < recording->commands.count && !lm_failed(reader->err); i++)
        if (recording->commands.items[i].op == LM_OP_DRAW)
            check_vertices(reader, &known, &recording->commands.items[i]);
    lm_arena_release(&scratch);
}
