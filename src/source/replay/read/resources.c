#include "source/replay/read/reader.h"

#include <string.h>

#include "core/base/limits.h"
#include "source/replay/read/rules.h"

#define GET(key) lm_fields_get(fields, key)
#define COMPARISONS LM_ENUMS(GL_NEVER, GL_LESS, GL_EQUAL, GL_LEQUAL, GL_GREATER, GL_NOTEQUAL, GL_GEQUAL, GL_ALWAYS)

enum { MOST_LAYERS = 2048, MOST_LEVELS = 15, MOST_SAMPLES = 4, MIRROR_CLAMP_TO_EDGE = 0x8743 };

/* As llvmpipe stores it: it pads rows and heights, and unpacks most compressed formats. */
static double bytes_of(const lm_recorded_texture *texture)
{
    const double row_step = 64, height_step = 4;
    const double texel = texture->format->kind == LM_TEXEL_COMPRESSED ? 4 : (double)texture->format->bytes;
    double bytes = 0;
    for (GLint level = 0; level < texture->levels; level++)
        bytes += ceil(lm_level_side(texture->width, level) * texel / row_step) * row_step *
                 ceil(lm_level_side(texture->height, level) / height_step) * height_step *
                 lm_level_layers(texture, level);
    return texture->samples ? bytes * texture->samples : bytes;
}

void lm_read_recorded_texture(lm_frame_reader *reader, lm_fields *fields, void *entry)
{
    lm_recorded_texture *texture = entry;
    lm_error *err = reader->err;
    texture->target = lm_frame_enum(reader, GET("target"),
                                    LM_ENUMS(GL_TEXTURE_2D, GL_TEXTURE_CUBE_MAP, GL_TEXTURE_3D, GL_TEXTURE_2D_ARRAY));
    const bool is_flat = texture->target == GL_TEXTURE_2D, is_cube = texture->target == GL_TEXTURE_CUBE_MAP;
    const size_t most_side = texture->target == GL_TEXTURE_3D ? MOST_LAYERS : LM_MAX_PICTURE_SIDE;
    texture->format = lm_texel_format_find(lm_frame_code(reader, GET("format")));
    texture->width = (GLsizei)lm_cursor_whole(GET("width"), 1, most_side, err);
    texture->height = (GLsizei)lm_cursor_whole(GET("height"), 1, most_side, err);
    texture->depth = (GLsizei)lm_cursor_whole(GET("depth"), 1, is_flat || is_cube ? 1 : MOST_LAYERS, err);
    texture->levels = (GLsizei)lm_cursor_whole(GET("levels"), 1, MOST_LEVELS, err);
    /* A graphics card may offer more samples than llvmpipe, which has only four. */
    texture->samples =
        lm_cursor_whole(GET("samples"), 0, is_flat && texture->levels == 1 ? 64 : 0, err) ? MOST_SAMPLES : 0;
    lm_cursor_string_or(GET("name"), NULL, err);
    if (lm_failed(err))
        return;
    texture->depth = is_cube ? 6 : texture->depth;
    if (!texture->format) {
        lm_frame_fail(reader, GET("format"), "this is not a format of WebGL's that Mesa has");
        return;
    }
    lm_frame_refuse(reader, fields->object, lm_texture_fault(texture));
    lm_frame_count_texels(reader, fields->object, bytes_of(texture));
}

static void read_swizzle(lm_frame_reader *reader, lm_cursor at, GLint swizzle[4])
{
    static const char letters[] = "rgba01";
    static const GLint sources[] = {GL_RED, GL_GREEN, GL_BLUE, GL_ALPHA, GL_ZERO, GL_ONE};
    const char *text = lm_cursor_string_or(at, "rgba", reader->err);
    if (strlen(text) != 4 || strspn(text, letters) != 4)
        lm_frame_fail(reader, at, "this is not four of the letters %s", letters);
    for (size_t i = 0; i < 4 && !lm_failed(reader->err); i++)
        swizzle[i] = sources[strchr(letters, text[i]) - letters];
}

void lm_read_recorded_sampler(lm_frame_reader *reader, lm_fields *fields, void *entry)
{
    lm_recorded_sampler *sampler = entry;
    sampler->min = lm_frame_enum(reader, GET("min"),
                                 LM_ENUMS(GL_NEAREST, GL_LINEAR, GL_NEAREST_MIPMAP_NEAREST, GL_NEAREST_MIPMAP_LINEAR,
                                          GL_LINEAR_MIPMAP_NEAREST, GL_LINEAR_MIPMAP_LINEAR));
    sampler->mag = lm_frame_enum(reader, GET("mag"), LM_ENUMS(GL_NEAREST, GL_LINEAR));
    lm_cursor wraps[3];
    lm_frame_tuple(reader, GET("wrap"), wraps, 3);
    for (size_t i = 0; i < 3; i++)
        sampler->wrap[i] = lm_frame_enum(
            reader, wraps[i], LM_ENUMS(GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT, MIRROR_CLAMP_TO_EDGE));
    double lod[2] = {0};
    lm_frame_floats(reader, GET("lod"), lod, 2);
    if (isnan(lod[0]) || isnan(lod[1]))
        lm_frame_fail(reader, GET("lod"), "a level of detail is not a number");
    sampler->lod[0] = (float)lod[0];
    sampler->lod[1] = (float)lod[1];
    lm_frame_integers(reader, GET("levels"), sampler->levels, 2, 0, INT32_MAX);
    sampler->anisotropy = (float)lm_cursor_number_in(GET("anisotropy"), 1, 1e6, reader->err);
    sampler->compare = lm_cursor_given(GET("compare")) ? lm_frame_enum(reader, GET("compare"), COMPARISONS) : 0;
    read_swizzle(reader, GET("swizzle"), sampler->swizzle);
}

/* Returns how many numbers it holds. */
static size_t read_uniform(lm_frame_reader *reader, lm_cursor at, lm_recorded_uniform *uniform)
{
    lm_cursor items[3];
    lm_frame_tuple(reader, at, items, 3);
    const char *name = lm_cursor_string(items[0], reader->err);
    uniform->name = lm_copy_span(reader->arena, name, strlen(name) - (lm_text_ends_with(name, "[0]") ? 3 : 0));
    uniform->type = lm_uniform_type_find(lm_frame_code(reader, items[1]));
    if (!uniform->type) {
        lm_frame_fail(reader, items[1], "this is not a type of uniform");
        return 0;
    }
    const size_t most = uniform->type->is_sampler ? LM_MOST_TEXTURE_UNITS : LM_MAX_RECORDED_UNIFORM_NUMBERS;
    uniform->size = (GLsizei)lm_cursor_whole(items[2], 1, most, reader->err);
    return (size_t)uniform->size * uniform->type->columns * uniform->type->rows;
}

static lm_glsl read_glsl(lm_frame_reader *reader, lm_cursor at)
{
    const char *text = lm_cursor_string(at, reader->err);
    if (strlen(text) > LM_MAX_RECORDED_SHADER_BYTES)
        lm_frame_fail_limit(reader, at, "the shader is over the limit of %d bytes", LM_MAX_RECORDED_SHADER_BYTES);
    return (lm_glsl){.text = text, .place = reader->recording->path};
}

void lm_read_recorded_program(lm_frame_reader *reader, lm_fields *fields, void *entry)
{
    lm_recorded_program *program = entry;
    program->at = fields->object;
    program->shader = (lm_shader){
        .vertex = read_glsl(reader, GET("vertex")), .fragment = read_glsl(reader, GET("fragment")), .raw = true};
    const lm_cursor attributes = GET("attributes"), list = GET("uniforms");
    lm_recorded_attribute_name *names = LM_NEW(reader->arena, lm_recorded_attribute_name, lm_cursor_count(attributes));
    program->attributes.items = names;
    if (lm_cursor_is_object(attributes, reader->err))
        LM_EACH (item, attributes)
            names[program->attributes.count++] = (lm_recorded_attribute_name){
                item.key, (GLuint)lm_cursor_whole(item, 0, LM_MOST_ATTRIBUTES - 1, reader->err)};
    lm_recorded_uniform *uniform =
        lm_frame_list(reader, list, sizeof *uniform, LM_MAX_RECORDED_UNIFORM_NUMBERS, &program->uniforms.count);
    program->uniforms.items = uniform;
    size_t numbers = 0;
    for (lm_cursor item = lm_cursor_first(list); item.node && !lm_failed(reader->err); item = lm_cursor_next(item))
        numbers += read_uniform(reader, item, uniform++);
    if (numbers > LM_MAX_RECORDED_UNIFORM_NUMBERS)
        lm_frame_fail_limit(reader, list, "the uniforms are over the limit of %d numbers",
                            LM_MAX_RECORDED_UNIFORM_NUMBERS);
}

static lm_recorded_image read_attachment(lm_frame_reader *reader, lm_cursor at, bool depth, bool stencil)
{
    const lm_recorded_image image = lm_cursor_given(at) ? lm_frame_image(reader, at) : (lm_recorded_image){0};
    const lm_texel_format *format = image.texture ? image.texture->format : NULL;
    if (format && !(depth ? format->has_depth : stencil ? format->has_stencil : format->kind < LM_TEXEL_DEPTH))
        lm_frame_fail(reader, at, "a texture of this format cannot be attached here");
    return image;
}

void lm_read_recorded_target(lm_frame_reader *reader, lm_fields *fields, void *entry)
{
    lm_recorded_target *target = entry;
    const lm_cursor colors = GET("color");
    lm_frame_list(reader, colors, 0, LM_MOST_DRAW_BUFFERS, &target->color_count);
    lm_cursor item = lm_cursor_first(colors);
    for (size_t i = 0; i < target->color_count; i++, item = lm_cursor_next(item))
        target->color[i] = read_attachment(reader, item, false, false);
    target->depth = read_attachment(reader, GET("depth"), true, false);
    target->stencil = read_attachment(reader, GET("stencil"), false, true);
    if (!lm_failed(reader->err))
        lm_frame_refuse(reader, fields->object, lm_target_fault(target));
}

static void read_blend(lm_frame_reader *reader, lm_cursor at, GLenum blend[6])
{
    lm_cursor items[6];
    lm_frame_tuple(reader, at, items, 6);
    const GLenum *equations = LM_ENUMS(GL_FUNC_ADD, GL_FUNC_SUBTRACT, GL_FUNC_REVERSE_SUBTRACT, GL_MIN, GL_MAX);
    const GLenum *factors =
        LM_ENUMS(GL_ZERO, GL_ONE, GL_SRC_COLOR, GL_ONE_MINUS_SRC_COLOR, GL_DST_COLOR, GL_ONE_MINUS_DST_COLOR,
                 GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_DST_ALPHA, GL_ONE_MINUS_DST_ALPHA, GL_CONSTANT_COLOR,
                 GL_ONE_MINUS_CONSTANT_COLOR, GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA, GL_SRC_ALPHA_SATURATE,
                 GL_SRC1_COLOR, GL_ONE_MINUS_SRC1_COLOR, GL_SRC1_ALPHA, GL_ONE_MINUS_SRC1_ALPHA);
    for (size_t i = 0; i < 6; i++)
        blend[i] = lm_frame_enum(reader, items[i], i < 2 ? equations : factors);
}

static void read_output(lm_frame_reader *reader, lm_fields *fields, void *entry)
{
    lm_recorded_output *output = entry;
    output->is_given = lm_cursor_given(GET("colorMask")) || lm_cursor_given(GET("blend"));
    if (output->is_given)
        lm_frame_color_mask(reader, GET("colorMask"), output->color_mask);
    if (lm_cursor_given(GET("blend")))
        read_blend(reader, GET("blend"), output->blend);
}

/* JavaScript may spell a mask as a signed number. */
static GLuint read_bits(lm_frame_reader *reader, lm_cursor at)
{
    return (GLuint)(int64_t)lm_cursor_number_in(at, INT32_MIN, UINT32_MAX, reader->err);
}

static lm_recorded_stencil read_stencil(lm_frame_reader *reader, lm_cursor at)
{
    lm_cursor items[7];
    lm_frame_tuple(reader, at, items, 7);
    const GLenum *steps =
        LM_ENUMS(GL_KEEP, GL_ZERO, GL_REPLACE, GL_INCR, GL_INCR_WRAP, GL_DECR, GL_DECR_WRAP, GL_INVERT);
    lm_recorded_stencil stencil = {.function = lm_frame_enum(reader, items[0], COMPARISONS)};
    stencil.reference = read_bits(reader, items[1]);
    stencil.mask = read_bits(reader, items[2]);
    stencil.fail = lm_frame_enum(reader, items[3], steps);
    stencil.depth_fail = lm_frame_enum(reader, items[4], steps);
    stencil.pass = lm_frame_enum(reader, items[5], steps);
    stencil.write_mask = read_bits(reader, items[6]);
    return stencil;
}

/* Whether they are given. */
static bool read_floats_if_given(lm_frame_reader *reader, lm_cursor at, double *numbers, size_t count)
{
    if (lm_cursor_given(at))
        lm_frame_floats(reader, at, numbers, count);
    return lm_cursor_given(at);
}

void lm_read_recorded_state(lm_frame_reader *reader, lm_fields *fields, void *entry)
{
    lm_recorded_state *state = entry;
    lm_error *err = reader->err;
    lm_frame_box(reader, GET("viewport"), state->viewport);
    state->scissor = lm_frame_scissor(reader, GET("scissor"));
    lm_frame_color_mask(reader, GET("colorMask"), state->color_mask);
    state->depth_mask = lm_cursor_bool(GET("depthMask"), err);
    lm_frame_floats(reader, GET("depthRange"), state->depth_range, 2);
    state->front_face = lm_frame_enum(reader, GET("frontFace"), LM_ENUMS(GL_CCW, GL_CW));
    state->line_width = lm_cursor_number_in(GET("lineWidth"), 1e-9, 1e9, err);
    if (lm_cursor_given(GET("blend")))
        read_blend(reader, GET("blend"), state->blend);
    LM_READ_TABLE(reader, GET("outputs"), read_output, state->outputs, LM_MOST_DRAW_BUFFERS);
    read_floats_if_given(reader, GET("blendColor"), state->blend_color, 4);
    state->depth = lm_cursor_given(GET("depth")) ? lm_frame_enum(reader, GET("depth"), COMPARISONS) : 0;
    state->cull = lm_cursor_given(GET("cull"))
                      ? lm_frame_enum(reader, GET("cull"), LM_ENUMS(GL_BACK, GL_FRONT, GL_FRONT_AND_BACK))
                      : 0;
    if (lm_cursor_given(GET("stencil"))) {
        lm_cursor faces[2];
        lm_frame_tuple(reader, GET("stencil"), faces, 2);
        for (size_t i = 0; i < 2; i++)
            state->stencil[i] = read_stencil(reader, faces[i]);
    }
    state->has_polygon_offset = read_floats_if_given(reader, GET("polygonOffset"), state->polygon_offset, 2);
    state->has_sample_coverage = read_floats_if_given(reader, GET("sampleCoverage"), state->sample_coverage, 2);
    state->alpha_to_coverage = lm_cursor_bool_or(GET("alphaToCoverage"), false, err);
    state->depth_clamp = lm_cursor_bool_or(GET("depthClamp"), false, err);
    state->zero_to_one_depth = lm_cursor_bool_or(GET("zeroToOneDepth"), false, err);
    state->clip_distances =
        lm_cursor_given(GET("clipDistances")) ? (unsigned)lm_cursor_whole(GET("clipDistances"), 0, 255, err) : 0;
}

static void read_attribute(lm_frame_reader *reader, lm_fields *fields, void *entry)
{
    enum { MOST_STRIDE = 255 };
    lm_recorded_attribute *attribute = entry;
    lm_error *err = reader->err;
    attribute->location = (GLuint)lm_cursor_whole(GET("location"), 0, LM_MOST_ATTRIBUTES - 1, err);
    if (lm_cursor_given(GET("value"))) {
        attribute->type = lm_frame_enum(reader, GET("type"), LM_ENUMS(GL_FLOAT, GL_INT, GL_UNSIGNED_INT));
        lm_frame_floats(reader, GET("value"), attribute->value, 4);
        return;
    }
    attribute->blob = LM_ENTRY(reader, GET("blob"), blobs);
    attribute->integer = lm_cursor_bool(GET("integer"), err);
#define WHOLE_TYPES GL_BYTE, GL_UNSIGNED_BYTE, GL_SHORT, GL_UNSIGNED_SHORT, GL_INT, GL_UNSIGNED_INT
    attribute->type =
        lm_frame_enum(reader, GET("type"),
                      attribute->integer ? LM_ENUMS(WHOLE_TYPES)
                                         : LM_ENUMS(WHOLE_TYPES, GL_FLOAT, GL_HALF_FLOAT, GL_INT_2_10_10_10_REV,
                                                    GL_UNSIGNED_INT_2_10_10_10_REV));
    attribute->size = (GLint)lm_cursor_whole(GET("size"), 1, 4, err);
    attribute->bytes = lm_item_bytes(attribute->type, (size_t)attribute->size);
    attribute->normalized = lm_cursor_bool(GET("normalized"), err);
    const size_t stride = lm_cursor_whole(GET("stride"), 0, MOST_STRIDE, err);
    attribute->stride = stride ? stride : attribute->bytes;
    attribute->offset = lm_cursor_whole(GET("offset"), 0, INT32_MAX, err);
    attribute->divisor = (GLuint)lm_cursor_whole(GET("divisor"), 0, UINT32_MAX, err);
    const size_t plain = lm_item_bytes(attribute->type, 1), step = plain ? plain : 4;
    if (!attribute->bytes)
        lm_frame_fail(reader, GET("size"), "a packed type has a size of 4");
    if (attribute->offset % step || stride % step)
        lm_frame_fail(reader, fields->object, "the offset and the stride must be multiples of %zu bytes", step);
}

void lm_read_recorded_vertices(lm_frame_reader *reader, lm_fields *fields, void *entry)
{
    lm_recorded_vertices *vertices = entry;
    LM_READ_TABLE(reader, GET("attributes"), read_attribute, vertices->attributes, LM_MOST_ATTRIBUTES);
    unsigned taken = 0;
    for (size_t i = 0; i < vertices->attributes.count; i++) {
        const GLuint location = vertices->attributes.items[i].location;
        if (taken >> location & 1)
            lm_frame_fail(reader, GET("attributes"), "there are two attributes at location %u", location);
        taken |= 1U << location;
    }
    vertices->index = LM_ENTRY_OR_NULL(reader, GET("index"), blobs);
}
