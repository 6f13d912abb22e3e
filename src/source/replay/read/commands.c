#include "source/replay/read/reader.h"

#include "core/base/limits.h"
#include "source/replay/read/rules.h"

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
    lm_frame_refuse(reader, fields->object, lm_upload_layout_fault(upload));
    lm_frame_refuse(reader, GET("box"), lm_upload_box_fault(upload));
    const size_t size =
        unit * blocks_in(box[2], format->block_width) * blocks_in(box[3], format->block_height) * (size_t)box[4];
    if (upload->blob->size != size)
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

/* Which vertices its indices reach is checked with the blobs' contents. */
static void check_range(lm_frame_reader *reader, lm_cursor at, const lm_recorded_draw *draw, lm_recorded_range range)
{
    const lm_bytes *index = draw->vertices->index;
    const size_t bytes = lm_item_bytes(draw->index_type, 1), end = range.first + range.count;
    reader->vertices += (double)range.count * (double)range.instances;
    if (reader->vertices > LM_MAX_RECORDED_VERTICES)
        lm_frame_fail_limit(reader, at, "this brings the draws to over the limit of %d vertices",
                            LM_MAX_RECORDED_VERTICES);
    if (end > INT32_MAX)
        lm_frame_fail(reader, at, "the range ends past the last vertex that GL can number");
    if (bytes && (!index || end * bytes > index->size))
        lm_frame_fail(reader, at, "the range reaches past the indices");
}

static void read_ranges(lm_frame_reader *reader, lm_cursor at, lm_recorded_draw *draw)
{
    lm_cursor_is_array(at, reader->err);
    lm_recorded_range *range = lm_frame_list(reader, at, sizeof *range, LM_MAX_RECORDED_COMMANDS, &draw->ranges.count);
    draw->ranges.items = range;
    for (lm_cursor item = lm_cursor_first(at); item.node && !lm_failed(reader->err); item = lm_cursor_next(item)) {
        GLint numbers[3];
        lm_frame_integers(reader, item, numbers, 3, 0, INT32_MAX);
        *range = (lm_recorded_range){(size_t)numbers[0], (size_t)numbers[1], (size_t)numbers[2]};
        check_range(reader, item, draw, *range++);
    }
}

/* `units` has the draw's bindings by unit. A sampler that has none reads black. */
static void check_sampler(lm_frame_reader *reader, lm_cursor at, const lm_recorded_uniform *uniform,
                          const double *value, const lm_recorded_binding *const *units)
{
    for (GLsizei i = 0; i < uniform->size; i++) {
        const bool is_unit = value[i] >= 0 && value[i] < LM_MOST_TEXTURE_UNITS && value[i] == floor(value[i]);
        const lm_recorded_binding *binding = is_unit ? units[(size_t)value[i]] : NULL;
        const char *fault = !is_unit  ? "there is no such texture unit"
                            : binding ? lm_sampling_fault(uniform->type->type, binding)
                                      : NULL;
        if (fault)
            lm_frame_fail(reader, at, "the sampler \"%.200s\" is set to %g, and %s", uniform->name, value[i], fault);
    }
}

static void read_uniforms(lm_frame_reader *reader, lm_cursor at, lm_recorded_draw *draw,
                          const lm_recorded_binding *const *units)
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
        lm_cursor_number(item, reader->err); /* it may not be null */
        values[i].items = lm_frame_value(reader, item, values[i].count);
        if (values[i].items && uniform->type->is_sampler)
            check_sampler(reader, item, uniform, values[i].items, units);
    }
}

static void read_bindings(lm_frame_reader *reader, lm_cursor at, lm_recorded_command *command,
                          const lm_recorded_binding **units)
{
    lm_recorded_draw *draw = &command->draw;
    lm_recorded_binding *binding =
        lm_frame_list(reader, at, sizeof *binding, LM_MOST_TEXTURE_UNITS, &draw->textures.count);
    draw->textures.items = binding;
    for (lm_cursor item = lm_cursor_first(at); item.node && !lm_failed(reader->err);
         item = lm_cursor_next(item), binding++) {
        lm_cursor parts[3];
        lm_frame_tuple(reader, item, parts, 3);
        binding->unit = (GLuint)lm_cursor_whole(parts[0], 0, LM_MOST_TEXTURE_UNITS - 1, reader->err);
        binding->texture = LM_ENTRY(reader, parts[1], textures);
        binding->sampler = LM_ENTRY(reader, parts[2], samplers);
        if (units[binding->unit])
            lm_frame_fail(reader, item, "there are two textures on unit %u", binding->unit);
        units[binding->unit] = binding;
        if (!lm_failed(reader->err))
            lm_frame_refuse(reader, item, lm_binding_fault(binding, command->target));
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
    const lm_recorded_binding *units[LM_MOST_TEXTURE_UNITS] = {0};
    read_bindings(reader, GET("textures"), command, units);
    read_uniforms(reader, GET("uniforms"), draw, units);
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
    if (!lm_failed(reader->err))
        lm_frame_refuse(reader, fields->object, lm_blit_fault(blit, command->target));
}

static void read_mipmap(lm_frame_reader *reader, lm_fields *fields, lm_recorded_command *command)
{
    const lm_recorded_texture *texture = command->mipmap.texture = LM_ENTRY(reader, GET("texture"), textures);
    lm_frame_integers(reader, GET("levels"), command->mipmap.levels, 2, 0, INT32_MAX);
    if (texture && command->mipmap.levels[0] >= texture->levels)
        lm_frame_fail(reader, GET("levels"), "the texture has no level %d", command->mipmap.levels[0]);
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
