#include "source/replay/read/reader.h"

#include <string.h>

#include "core/base/limits.h"

#define GET(key) lm_fields_get(fields, key)

static size_t blocks_in(GLint texels, size_t block)
{
    return ((size_t)texels + block - 1) / block;
}

static void read_upload(lm_frame_reader *reader, lm_fields *fields, lm_recorded_command *command)
{
    lm_recorded_upload *upload = &command->upload;
    const GLint *box = upload->box;
    upload->image = lm_frame_image(reader, GET("image"));
    lm_frame_integers(reader, GET("box"), upload->box, 5, 0, LM_MAX_PICTURE_SIDE);
    upload->blob = LM_ENTRY(reader, GET("blob"), blobs);
    const lm_recorded_texture *texture = upload->image.texture;
    if (!texture || !upload->blob)
        return;
    const lm_texel_format *format = texture->format;
    size_t unit = format->bytes;
    if (format->kind != LM_TEXEL_COMPRESSED) {
        upload->format = lm_frame_code(reader, GET("format"));
        upload->type = lm_frame_code(reader, GET("type"));
        unit = lm_pixel_bytes(upload->format, upload->type);
    }
    const GLint level = upload->image.level;
    const GLsizei layers = texture->target == GL_TEXTURE_3D ? lm_level_side(texture->depth, level) : texture->depth;
    const size_t size =
        unit * blocks_in(box[2], format->block_width) * blocks_in(box[3], format->block_height) * (size_t)box[4];
    if (!unit || texture->samples)
        lm_frame_fail(reader, fields->object, "pixels of this format and type cannot be uploaded to this texture");
    else if (box[0] + box[2] > lm_level_side(texture->width, level) ||
             box[1] + box[3] > lm_level_side(texture->height, level) || upload->image.layer + box[4] > layers)
        lm_frame_fail(reader, GET("box"), "the box reaches past the texture");
    else if (upload->blob->size != size)
        lm_frame_fail(reader, GET("blob"), "the blob has %zu bytes, but the box needs %zu", upload->blob->size, size);
}

static void read_clear(lm_frame_reader *reader, lm_fields *fields, lm_recorded_command *command)
{
    lm_recorded_clear *clear = LM_NEW(reader->arena, lm_recorded_clear, 1);
    command->clear = clear;
    command->target = LM_ENTRY(reader, GET("target"), targets);
    clear->scissor = lm_frame_scissor(reader, GET("scissor"));
    size_t count = 0;
    lm_frame_list(reader, GET("colors"), 0, LM_MOST_DRAW_BUFFERS, &count);
    lm_cursor color = lm_cursor_first(GET("colors"));
    for (size_t i = 0; i < count; i++, color = lm_cursor_next(color)) {
        clear->has_color[i] = lm_cursor_given(color);
        if (clear->has_color[i])
            lm_frame_floats(reader, color, clear->colors[i], 4);
    }
    if (lm_cursor_given(GET("colorMask")) || count)
        lm_frame_color_mask(reader, GET("colorMask"), clear->color_mask);
    clear->has_depth = lm_cursor_given(GET("depth"));
    clear->depth = lm_saturate(lm_cursor_number_or(GET("depth"), 1, reader->err));
    clear->has_stencil = lm_cursor_given(GET("stencil"));
    lm_cursor stencil[2];
    if (clear->has_stencil)
        lm_frame_tuple(reader, GET("stencil"), stencil, 2);
    for (size_t i = 0; i < 2 && clear->has_stencil; i++)
        clear->stencil[i] = (GLuint)(int64_t)lm_cursor_number_in(stencil[i], INT32_MIN, UINT32_MAX, reader->err);
}

/* One more than the largest index of a range, leaving out the one that restarts a strip. */
static size_t vertices_indexed(lm_frame_reader *reader, const lm_bytes *blob, size_t bytes, lm_recorded_range range)
{
    const size_t key[] = {(size_t)blob, bytes, range.first, range.count};
    const size_t *known = lm_map_get(&reader->largest_indices, key, sizeof key);
    if (known)
        return *known;
    const uint32_t restart = UINT32_MAX >> (32 - 8 * bytes);
    size_t needed = 0;
    for (size_t i = range.first; i < range.first + range.count; i++) {
        uint32_t index = 0;
        memcpy(&index, blob->data + i * bytes, bytes);
        needed = index != restart && index >= needed ? (size_t)index + 1 : needed;
    }
    lm_map_put(&reader->largest_indices, key, sizeof key, lm_duplicate(reader->arena, &needed, 1, sizeof needed));
    return needed;
}

/* GL reads vertices without looking. */
static void check_range(lm_frame_reader *reader, lm_cursor at, const lm_recorded_draw *draw, lm_recorded_range range)
{
    const lm_recorded_vertices *vertices = draw->vertices;
    const size_t bytes = lm_item_bytes(draw->index_type, 1);
    reader->vertices += (double)range.count * (double)range.instances;
    if (reader->vertices > LM_MAX_RECORDED_VERTICES)
        lm_fail_at(reader->err, at, "capture fewer moments, or a simpler scene",
                   "this brings the draws to over the limit of %d vertices", LM_MAX_RECORDED_VERTICES);
    if (bytes && (!vertices->index || (range.first + range.count) * bytes > vertices->index->size))
        lm_frame_fail(reader, at, "the range reaches past the indices");
    if (lm_failed(reader->err) || !range.count || !range.instances)
        return;
    const size_t count = bytes ? vertices_indexed(reader, vertices->index, bytes, range) : range.first + range.count;
    for (size_t i = 0; i < vertices->attributes.count; i++) {
        const lm_recorded_attribute *attribute = &vertices->attributes.items[i];
        const size_t items = attribute->divisor ? (range.instances - 1) / attribute->divisor + 1 : count;
        if (attribute->blob && items &&
            attribute->offset + (items - 1) * attribute->stride + attribute->bytes > attribute->blob->size)
            lm_frame_fail(reader, at, "the draw reads past the end of the attribute at location %u",
                          attribute->location);
    }
}

static void read_ranges(lm_frame_reader *reader, lm_cursor at, lm_recorded_draw *draw)
{
    lm_recorded_range *range = lm_frame_list(reader, at, sizeof *range, LM_MAX_RECORDED_COMMANDS, &draw->ranges.count);
    draw->ranges.items = range;
    for (lm_cursor item = lm_cursor_first(at); item.node && !lm_failed(reader->err); item = lm_cursor_next(item)) {
        GLint numbers[3];
        lm_frame_integers(reader, item, numbers, 3, 0, INT32_MAX);
        *range = (lm_recorded_range){(size_t)numbers[0], (size_t)numbers[1], (size_t)numbers[2]};
        check_range(reader, item, draw, *range++);
    }
}

static void read_uniforms(lm_frame_reader *reader, lm_cursor at, lm_recorded_draw *draw)
{
    const size_t count = draw->program->uniforms.count;
    if (lm_cursor_is_array(at, reader->err) && lm_cursor_count(at) != count)
        lm_frame_fail(reader, at, "there are %zu values for the program's %zu uniforms", lm_cursor_count(at), count);
    lm_recorded_value *values = LM_NEW(reader->arena, lm_recorded_value, lm_failed(reader->err) ? 0 : count);
    draw->uniforms = values;
    lm_cursor item = lm_cursor_first(at);
    for (size_t i = 0; i < count && !lm_failed(reader->err); i++, item = lm_cursor_next(item)) {
        const lm_recorded_uniform *uniform = &draw->program->uniforms.items[i];
        values[i].count = (size_t)uniform->size * uniform->type->columns * uniform->type->rows;
        values[i].items =
            lm_cursor_number(item, reader->err) >= 0 ? lm_frame_value(reader, item, values[i].count) : NULL;
        for (size_t k = 0; k < values[i].count && values[i].items && uniform->type->is_sampler; k++)
            if (!(values[i].items[k] >= 0 && values[i].items[k] < LM_MOST_TEXTURE_UNITS))
                lm_frame_fail(reader, item, "\"%.200s\" names a texture unit that there is not", uniform->name);
        if (!values[i].items)
            lm_frame_fail(reader, item, "this is no value");
    }
}

static void read_bindings(lm_frame_reader *reader, lm_cursor at, lm_recorded_draw *draw)
{
    lm_recorded_binding *binding =
        lm_frame_list(reader, at, sizeof *binding, 4 * (size_t)LM_MOST_TEXTURE_UNITS, &draw->textures.count);
    draw->textures.items = binding;
    for (lm_cursor item = lm_cursor_first(at); item.node && !lm_failed(reader->err);
         item = lm_cursor_next(item), binding++) {
        lm_cursor parts[3];
        lm_frame_tuple(reader, item, parts, 3);
        binding->unit = (GLuint)lm_cursor_whole(parts[0], 0, LM_MOST_TEXTURE_UNITS - 1, reader->err);
        binding->texture = LM_ENTRY(reader, parts[1], textures);
        binding->sampler = LM_ENTRY(reader, parts[2], samplers);
        if (binding->texture && binding->texture->samples)
            lm_frame_fail(reader, parts[1], "a texture with samples cannot be read by a shader");
    }
}

static void read_blocks(lm_frame_reader *reader, lm_cursor at, lm_recorded_draw *draw)
{
    enum { ALIGNMENT = 16 };
    lm_recorded_block *block = lm_frame_list(reader, at, sizeof *block, LM_MOST_BLOCKS, &draw->blocks.count);
    draw->blocks.items = block;
    for (lm_cursor item = lm_cursor_first(at); item.node && !lm_failed(reader->err);
         item = lm_cursor_next(item), block++) {
        lm_cursor parts[4];
        lm_frame_tuple(reader, item, parts, 4);
        block->name = lm_cursor_string(parts[0], reader->err);
        block->blob = LM_ENTRY(reader, parts[1], blobs);
        block->offset = lm_cursor_whole(parts[2], 0, INT32_MAX, reader->err);
        block->size = lm_cursor_whole(parts[3], 1, INT32_MAX, reader->err);
        if (block->blob && (block->offset % ALIGNMENT || block->offset + block->size > block->blob->size))
            lm_frame_fail(reader, item, "the block does not lie within its blob, at a multiple of %d bytes", ALIGNMENT);
    }
}

static void read_draw(lm_frame_reader *reader, lm_fields *fields, lm_recorded_command *command)
{
    lm_recorded_draw *draw = &command->draw;
    command->target = LM_ENTRY(reader, GET("target"), targets);
    draw->state = LM_ENTRY(reader, GET("state"), states);
    draw->program = LM_ENTRY(reader, GET("program"), programs);
    draw->vertices = LM_ENTRY(reader, GET("vertexArray"), vertex_arrays);
    draw->mode = lm_frame_enum(
        reader, GET("mode"),
        LM_ENUMS(GL_POINTS, GL_LINES, GL_LINE_LOOP, GL_LINE_STRIP, GL_TRIANGLES, GL_TRIANGLE_STRIP, GL_TRIANGLE_FAN));
    if (lm_cursor_given(GET("indexType")))
        draw->index_type =
            lm_frame_enum(reader, GET("indexType"), LM_ENUMS(GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT, GL_UNSIGNED_INT));
    if (lm_failed(reader->err))
        return;
    read_ranges(reader, GET("ranges"), draw);
    read_uniforms(reader, GET("uniforms"), draw);
    read_bindings(reader, GET("textures"), draw);
    read_blocks(reader, GET("blocks"), draw);
    draw->object = LM_ENTRY_OR_NULL(reader, GET("object"), objects);
    draw->material = LM_ENTRY_OR_NULL(reader, GET("material"), materials);
    draw->view = LM_ENTRY_OR_NULL(reader, GET("view"), views);
    draw->world = lm_frame_value(reader, GET("world"), 16);
    draw->bounds = lm_frame_value(reader, GET("bounds"), 6);
    draw->pass = lm_cursor_string_or(GET("pass"), NULL, reader->err);
}

static void read_blit(lm_frame_reader *reader, lm_fields *fields, lm_recorded_command *command)
{
    const double reach = 1 << 24;
    lm_recorded_blit *blit = &command->blit;
    blit->from = LM_ENTRY(reader, GET("from"), targets);
    command->target = LM_ENTRY(reader, GET("to"), targets);
    lm_frame_integers(reader, GET("source"), blit->source, 4, -reach, reach);
    lm_frame_integers(reader, GET("destination"), blit->destination, 4, -reach, reach);
    blit->mask = lm_frame_code(reader, GET("mask"));
    blit->filter = lm_frame_enum(reader, GET("filter"), LM_ENUMS(GL_NEAREST, GL_LINEAR));
    blit->scissor = lm_frame_scissor(reader, GET("scissor"));
    blit->raw = lm_cursor_bool_or(GET("raw"), false, reader->err);
    if (blit->mask & ~(GLbitfield)(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT))
        lm_frame_fail(reader, GET("mask"), "this has bits for more than colour, depth and stencil");
}

static void read_mipmap(lm_frame_reader *reader, lm_fields *fields, lm_recorded_command *command)
{
    const lm_recorded_texture *texture = command->mipmap.texture = LM_ENTRY(reader, GET("texture"), textures);
    lm_frame_integers(reader, GET("levels"), command->mipmap.levels, 2, 0, INT32_MAX);
    if (texture && (texture->samples || texture->format->kind != LM_TEXEL_FLOAT))
        lm_frame_fail(reader, GET("texture"), "this texture cannot be given mipmaps");
}

void lm_read_recorded_command(lm_frame_reader *reader, lm_fields *fields, void *entry)
{
    static const struct {
        const char *name;
        void (*read)(lm_frame_reader *reader, lm_fields *fields, lm_recorded_command *command);
    } ops[] = {[LM_OP_UPLOAD] = {"upload", read_upload},
               [LM_OP_CLEAR] = {"clear", read_clear},
               [LM_OP_DRAW] = {"draw", read_draw},
               [LM_OP_BLIT] = {"blit", read_blit},
               [LM_OP_MIPMAP] = {"mipmap", read_mipmap}};
    const char *name = lm_cursor_string(GET("op"), reader->err);
    const size_t op = lm_names_find(LM_NAMES(ops, LM_COUNT(ops)), name);
    if (op == LM_NONE) {
        lm_fail_unknown_at(reader->err, GET("op"), "command", name, LM_NAMES(ops, LM_COUNT(ops)));
        return;
    }
    lm_recorded_command *command = entry;
    *command = (lm_recorded_command){.at = fields->object, .op = (lm_recorded_op)op};
    ops[op].read(reader, fields, command);
}
