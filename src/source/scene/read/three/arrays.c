/* arrays.c: JavaScript's typed arrays as JSON holds them, and the vertex attributes made of them. */
#include <float.h>
#include <string.h>

#include "source/scene/read/three/reader.h"

static const lm_three_array_type array_types[] = {
    {"Int8Array", 1, false, true},    {"Uint8Array", 1, false, false},  {"Uint8ClampedArray", 1, false, false},
    {"Int16Array", 2, false, true},   {"Uint16Array", 2, false, false}, {"Int32Array", 4, false, true},
    {"Uint32Array", 4, false, false}, {"Float32Array", 4, true, true},  {"Float64Array", 8, true, true},
};

typedef struct {
    uint8_t *bytes;
    size_t size;
} array_buffer;

const lm_three_array_type *lm_three_array_type_at(lm_cursor at, lm_error *err)
{
    const char *name = lm_cursor_string(at, err);
    if (lm_failed(err))
        return NULL;
    const lm_names names = LM_NAMES(array_types, LM_COUNT(array_types));
    const size_t found = lm_names_find(names, name);
    if (found != LM_NONE)
        return &array_types[found];
    lm_fail_unknown_at(err, at, "array type", name, names);
    return NULL;
}

float *lm_three_floats(lm_arena *arena, lm_cursor array, size_t *count, lm_error *err)
{
    *count = 0;
    if (!lm_cursor_is_array(array, err))
        return NULL;
    float *values = LM_NEW(arena, float, lm_cursor_count(array));
    size_t read = 0;
    LM_EACH (item, array) {
        const double value = cJSON_IsNull(item.node) ? 0 : lm_cursor_number_in(item, -FLT_MAX, FLT_MAX, err);
        if (lm_failed(err))
            return NULL;
        values[read++] = (float)value;
    }
    *count = read;
    return values;
}

/* An interleaved buffer's bytes are saved as little-endian 32-bit words, whatever they hold. */
static const array_buffer *use_buffer(lm_three *three, lm_cursor words, lm_map *buffers)
{
    array_buffer *buffer = lm_map_get_pointer(buffers, words.node);
    if (buffer)
        return buffer;
    if (!lm_cursor_is_array(words, three->err))
        return NULL;
    buffer = LM_NEW(three->scratch, array_buffer, 1);
    buffer->bytes = lm_alloc(three->scratch, lm_cursor_count(words), 4);
    LM_EACH (item, words) {
        const size_t word = lm_cursor_whole(item, 0, UINT32_MAX, three->err);
        for (unsigned shift = 0; shift < 32; shift += 8)
            buffer->bytes[buffer->size++] = (uint8_t)(word >> shift);
    }
    lm_map_put_pointer(buffers, words.node, buffer);
    return lm_failed(three->err) ? NULL : buffer;
}

static float read_element(const uint8_t *bytes, const lm_three_array_type *type)
{
    uint64_t bits = 0;
    for (size_t i = 0; i < type->bytes; i++)
        bits |= (uint64_t)bytes[i] << (8 * i);
    if (!type->is_float) {
        const double range = ldexp(1, 8 * (int)type->bytes), value = (double)bits;
        return (float)(type->is_signed && value >= range / 2 ? value - range : value);
    }
    if (type->bytes == sizeof(double)) {
        double wide;
        memcpy(&wide, &bits, sizeof wide);
        return (float)lm_clamp(wide, -FLT_MAX, FLT_MAX);
    }
    const uint32_t word = (uint32_t)bits;
    float value;
    memcpy(&value, &word, sizeof value);
    return value;
}

/* The member of `data[list]` that the uuid at `at` names. */
static lm_cursor named_member(lm_cursor data, const char *list, lm_cursor at, lm_error *err)
{
    const char *uuid = lm_cursor_string(at, err);
    const lm_cursor member = lm_cursor_key(lm_cursor_key(data, list), lm_failed(err) ? "" : uuid);
    if (!lm_failed(err) && !member.node)
        lm_fail_at(err, at, "a part of the file is missing; export the scene again",
                   "the geometry's \"%s\" have no \"%s\"", list, uuid);
    return member;
}

static const lm_three_array_type *read_interleaved(lm_three *three, lm_cursor data, lm_cursor at, lm_map *buffers,
                                                   lm_attribute *attribute)
{
    lm_error *err = three->err;
    const lm_cursor layout = named_member(data, "interleavedBuffers", lm_cursor_key(at, "data"), err);
    const lm_cursor words = named_member(data, "arrayBuffers", lm_cursor_key(layout, "buffer"), err);
    const lm_three_array_type *type = lm_three_array_type_at(lm_cursor_key(layout, "type"), err);
    const size_t stride = lm_cursor_whole(lm_cursor_key(layout, "stride"), attribute->size, UINT16_MAX, err);
    const size_t offset = lm_cursor_whole(lm_cursor_key(at, "offset"), 0, stride - attribute->size, err);
    const array_buffer *buffer = lm_failed(err) ? NULL : use_buffer(three, words, buffers);
    if (!buffer)
        return NULL;
    attribute->count = buffer->size / type->bytes / stride;
    attribute->values = LM_NEW(three->scene->arena, float, attribute->count * attribute->size);
    for (size_t i = 0; i < attribute->count; i++)
        for (size_t k = 0; k < attribute->size; k++)
            attribute->values[i * attribute->size + k] =
                read_element(buffer->bytes + (i * stride + offset + k) * type->bytes, type);
    if (lm_three_is_set(layout, "isInstancedInterleavedBuffer"))
        attribute->divisor = (size_t)lm_three_constant(layout, "meshPerAttribute", 1, INT32_MAX - 1, 0, err) + 1;
    return type;
}

static const lm_three_array_type *read_plain(lm_three *three, lm_cursor at, lm_attribute *attribute)
{
    lm_error *err = three->err;
    const lm_three_array_type *type = lm_three_array_type_at(lm_cursor_key(at, "type"), err);
    const lm_cursor array = lm_cursor_key(at, "array");
    size_t length;
    attribute->values = lm_three_floats(three->scene->arena, array, &length, err);
    attribute->count = length / attribute->size;
    if (length % attribute->size)
        lm_fail_at(err, array, NULL, "%zu numbers do not make whole items of %zu", length, attribute->size);
    if (lm_three_is_set(at, "isInstancedBufferAttribute"))
        attribute->divisor = (size_t)lm_three_constant(at, "meshPerAttribute", 1, INT32_MAX - 1, 0, err) + 1;
    return type;
}

/* As GL does: the largest value becomes 1, and both of the lowest signed ones −1. */
static void normalize(lm_attribute *attribute, const lm_three_array_type *type)
{
    const double largest = ldexp(1, 8 * (int)type->bytes - (type->is_signed ? 1 : 0)) - 1;
    for (size_t i = 0; i < attribute->count * attribute->size; i++)
        attribute->values[i] = (float)fmax(attribute->values[i] / largest, -1);
}

bool lm_three_attribute(lm_three *three, lm_cursor data, lm_cursor at, lm_map *buffers, lm_attribute *attribute)
{
    if (!lm_cursor_is_object(at, three->err))
        return false;
    attribute->size = lm_cursor_whole(lm_cursor_key(at, "itemSize"), 1, 16, three->err);
    if (lm_failed(three->err))
        return false;
    const lm_three_array_type *type = lm_three_is_set(at, "isInterleavedBufferAttribute")
                                          ? read_interleaved(three, data, at, buffers, attribute)
                                          : read_plain(three, at, attribute);
    if (!type || lm_failed(three->err))
        return false;
    if (!type->is_float && lm_three_is_set(at, "normalized"))
        normalize(attribute, type);
    return true;
}
