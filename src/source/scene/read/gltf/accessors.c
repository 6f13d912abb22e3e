/* Accessors: typed arrays in buffer views, which may be interleaved, quantized or sparse. */
#include <endian.h>
#include <string.h>

#include "source/scene/read/gltf/reader.h"

enum { BYTE = 5120, UNSIGNED_BYTE, SHORT, UNSIGNED_SHORT, UNSIGNED_INT = 5125, FLOAT };

static const lm_choice type_names[] = {{"SCALAR", 1, NULL}, {"VEC2", 2, NULL}, {"VEC3", 3, NULL},
                                       {"VEC4", 4, NULL},   {"MAT3", 9, NULL}, {"MAT4", 16, NULL}};
static const lm_choices types = LM_CHOICES("accessor type", type_names);

typedef struct {
    size_t component; /* BYTE to FLOAT */
    size_t size;      /* components in an item */
    size_t count;
} layout;

/* Items in a view. */
typedef struct {
    const uint8_t *first;
    size_t stride, component;
} run;

/* Takes each item of an accessor, and then those that its sparse part replaces. */
typedef void item_store(void *out, size_t index, layout shape, const uint8_t *item);

static size_t width_of(size_t component)
{
    return component <= UNSIGNED_BYTE ? 1 : component <= UNSIGNED_SHORT ? 2 : 4;
}

static uint32_t read_unsigned(const uint8_t *bytes, size_t width)
{
    uint32_t word = 0;
    if (width == 4)
        memcpy(&word, bytes, 4);
    return width == 4 ? le32toh(word) : width == 2 ? bytes[0] | (uint32_t)bytes[1] << 8 : bytes[0];
}

static float read_component(const uint8_t *bytes, size_t component)
{
    const uint32_t word = read_unsigned(bytes, width_of(component));
    float number;
    memcpy(&number, &word, sizeof number);
    if (component == FLOAT)
        return number;
    return component == BYTE ? (float)(int8_t)word : component == SHORT ? (float)(int16_t)word : (float)word;
}

static size_t read_component_type(lm_gltf *gltf, lm_cursor owner, bool is_index)
{
    const lm_cursor at = lm_cursor_key(owner, "componentType");
    const size_t component = lm_cursor_whole(at, BYTE, FLOAT, gltf->err);
    if (component == UNSIGNED_BYTE || component == UNSIGNED_SHORT || component == UNSIGNED_INT)
        return component;
    if (is_index || (component != BYTE && component != SHORT && component != FLOAT))
        lm_fail_at(gltf->err, at, LM_GLTF_DAMAGED, "%zu is not a component type that glTF allows%s", component,
                   is_index ? " for indices" : "");
    return component;
}

static size_t read_count(lm_gltf *gltf, lm_cursor owner)
{
    return lm_cursor_whole(lm_cursor_key(owner, "count"), 0, SIZE_MAX, gltf->err);
}

static layout read_layout(lm_gltf *gltf, lm_cursor accessor, bool is_index)
{
    const size_t component = read_component_type(gltf, accessor, is_index);
    const size_t size = (size_t)lm_cursor_choice(lm_cursor_key(accessor, "type"), &types, gltf->err);
    return (layout){component, size, read_count(gltf, accessor)};
}

/* Finds the items that the "bufferView" and "byteOffset" of `owner` point to. */
static bool locate(lm_gltf *gltf, lm_cursor owner, layout shape, run *found)
{
    const lm_gltf_view *view = lm_gltf_read_view(gltf, lm_cursor_key(owner, "bufferView"));
    const size_t offset = lm_gltf_size_or_zero(gltf, lm_cursor_key(owner, "byteOffset"));
    if (!view)
        return false;
    const size_t item = shape.size * width_of(shape.component);
    const size_t stride = view->stride ? view->stride : item;
    if (stride < item)
        lm_fail_at(gltf->err, owner, LM_GLTF_DAMAGED,
                   "an item takes %zu bytes, more than its buffer view's byteStride of %zu", item, stride);
    const double end = (double)offset + (shape.count ? (double)(shape.count - 1) * (double)stride + (double)item : 0);
    if (end > (double)view->bytes.size)
        lm_fail_at(gltf->err, owner, LM_GLTF_DAMAGED,
                   "the accessor is out of range: its %zu items end at byte %.0f of a buffer view that has %zu",
                   shape.count, end, view->bytes.size);
    if (lm_failed(gltf->err))
        return false;
    *found = (run){view->bytes.data + offset, stride, shape.component};
    return true;
}

static bool store_sparse(lm_gltf *gltf, lm_cursor sparse, layout shape, item_store *store, void *out)
{
    const lm_cursor indices_at = lm_cursor_key(sparse, "indices");
    const size_t count = read_count(gltf, sparse);
    run indices = {0}, values = {0};
    if (!locate(gltf, indices_at, (layout){read_component_type(gltf, indices_at, true), 1, count}, &indices) ||
        !locate(gltf, lm_cursor_key(sparse, "values"), (layout){shape.component, shape.size, count}, &values))
        return false;
    for (size_t i = 0; i < count; i++) {
        const size_t index = read_unsigned(indices.first + i * indices.stride, width_of(indices.component));
        if (index >= shape.count)
            return lm_fail_at(gltf->err, indices_at, LM_GLTF_DAMAGED,
                              "sparse index %zu is out of range: the accessor has %zu items", index, shape.count);
        store(out, index, shape, values.first + i * values.stride);
    }
    return true;
}

/* Gives four bytes for each component. An accessor with no view starts as zeros. */
static void *unpack(lm_gltf *gltf, lm_cursor accessor, layout shape, item_store *store)
{
    const bool has_view = lm_cursor_given(lm_cursor_key(accessor, "bufferView"));
    run items = {0};
    if ((has_view && !locate(gltf, accessor, shape, &items)) ||
        !lm_gltf_spend(gltf, accessor, 4 * (double)shape.count * (double)shape.size))
        return NULL;
    void *out = lm_alloc(gltf->scene->arena, shape.count * shape.size, 4);
    for (size_t i = 0; has_view && i < shape.count; i++)
        store(out, i, shape, items.first + i * items.stride);
    const lm_cursor sparse = lm_cursor_key(accessor, "sparse");
    return !lm_cursor_given(sparse) || store_sparse(gltf, sparse, shape, store, out) ? out : NULL;
}

static void store_floats(void *out, size_t index, layout shape, const uint8_t *item)
{
    const size_t width = width_of(shape.component);
    for (size_t i = 0; i < shape.size; i++)
        ((float *)out)[index * shape.size + i] = read_component(item + i * width, shape.component);
}

static void store_index(void *out, size_t index, layout shape, const uint8_t *item)
{
    ((uint32_t *)out)[index] = read_unsigned(item, width_of(shape.component));
}

void lm_gltf_normalize(lm_gltf *gltf, lm_cursor accessor, float *values, size_t count)
{
    const size_t component = read_component_type(gltf, accessor, false);
    if (!lm_cursor_bool_or(lm_cursor_key(accessor, "normalized"), false, gltf->err) || component > UNSIGNED_SHORT)
        return;
    static const float largest[] = {127, 255, 32767, 65535};
    for (size_t i = 0; i < count; i++)
        values[i] = fmaxf(values[i] / largest[component - BYTE], -1);
}

size_t lm_gltf_accessor_count(lm_gltf *gltf, lm_cursor reference)
{
    const lm_gltf_item *accessor = lm_gltf_follow(gltf, LM_GLTF_ACCESSORS, reference);
    return accessor ? read_count(gltf, accessor->at) : 0;
}

static bool check_size(lm_gltf *gltf, lm_cursor reference, size_t size, size_t least, size_t most)
{
    if (size < least || size > most)
        lm_fail_at(gltf->err, reference, LM_GLTF_DAMAGED, "this needs an accessor of type %s, not %s",
                   lm_choices_name(&types, (int)least), lm_choices_name(&types, (int)size));
    return !lm_failed(gltf->err);
}

const lm_attribute *lm_gltf_read_floats(lm_gltf *gltf, lm_cursor reference, size_t least, size_t most)
{
    lm_gltf_item *accessor = lm_gltf_follow(gltf, LM_GLTF_ACCESSORS, reference);
    if (!accessor)
        return NULL;
    const layout shape = read_layout(gltf, accessor->at, false);
    if (!check_size(gltf, reference, shape.size, least, most))
        return NULL;
    if (!accessor->made) {
        const lm_attribute made = {
            .size = shape.size, .count = shape.count, .values = unpack(gltf, accessor->at, shape, store_floats)};
        if (!made.values)
            return NULL;
        lm_gltf_normalize(gltf, accessor->at, made.values, made.size * made.count);
        accessor->made = lm_duplicate(gltf->scratch, &made, 1, sizeof made);
    }
    return accessor->made;
}

uint32_t *lm_gltf_read_indices(lm_gltf *gltf, lm_cursor reference)
{
    const lm_gltf_item *accessor = lm_gltf_follow(gltf, LM_GLTF_ACCESSORS, reference);
    if (!accessor)
        return NULL;
    uint32_t *indices = lm_map_get_pointer(&gltf->indices, accessor);
    const layout shape = read_layout(gltf, accessor->at, true);
    if (!indices && check_size(gltf, reference, shape.size, 1, 1)) {
        indices = unpack(gltf, accessor->at, shape, store_index);
        lm_map_put_pointer(&gltf->indices, accessor, indices);
    }
    return indices;
}
