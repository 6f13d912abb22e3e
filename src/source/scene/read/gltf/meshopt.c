/* Buffer views compressed with meshoptimizer. The library asserts what it is given, so all of that is checked here. */
#include <meshoptimizer.h>

#include "source/scene/read/gltf/reader.h"

enum { ATTRIBUTES, TRIANGLES, INDICES };
static const lm_choice mode_names[] = {
    {"ATTRIBUTES", ATTRIBUTES, NULL}, {"TRIANGLES", TRIANGLES, NULL}, {"INDICES", INDICES, NULL}};
static const lm_choices modes = LM_CHOICES("meshopt mode", mode_names);

enum { NONE, OCTAHEDRAL, QUATERNION, EXPONENTIAL };
static const lm_choice filter_names[] = {{"NONE", NONE, NULL},
                                         {"OCTAHEDRAL", OCTAHEDRAL, NULL},
                                         {"QUATERNION", QUATERNION, NULL},
                                         {"EXPONENTIAL", EXPONENTIAL, NULL}};
static const lm_choices filters = LM_CHOICES("meshopt filter", filter_names);

/* The first byte of attributes in the second encoding, which came with KHR_meshopt_compression. */
enum { ATTRIBUTES_VERSION_1 = 0xa1 };

bool lm_gltf_meshopt_is_readable(lm_gltf *gltf, lm_cursor compression)
{
    lm_bytes packed;
    if (!lm_gltf_read_range(gltf, compression, &packed))
        return false;
    const char *filter = lm_cursor_string_or(lm_cursor_key(compression, "filter"), NULL, gltf->err);
    return !lm_text_equal(filter, "COLOR") && !(packed.size > 0 && packed.data[0] == ATTRIBUTES_VERSION_1);
}

static bool is_valid(int mode, int filter, size_t count, size_t stride)
{
    if (mode != ATTRIBUTES)
        return filter == NONE && (stride == 2 || stride == 4) && (mode == INDICES || count % 3 == 0);
    if (filter == OCTAHEDRAL)
        return stride == 4 || stride == 8;
    return filter == QUATERNION ? stride == 8 : stride % 4 == 0;
}

static int unpack(int mode, void *out, size_t count, size_t stride, lm_bytes packed)
{
    if (mode == ATTRIBUTES)
        return meshopt_decodeVertexBuffer(out, count, stride, packed.data, packed.size);
    if (mode == TRIANGLES)
        return meshopt_decodeIndexBuffer(out, count, stride, packed.data, packed.size);
    return meshopt_decodeIndexSequence(out, count, stride, packed.data, packed.size);
}

bool lm_gltf_meshopt_decode(lm_gltf *gltf, lm_cursor compression, lm_bytes *bytes)
{
    lm_error *err = gltf->err;
    const lm_cursor filter_at = lm_cursor_key(compression, "filter");
    const int filter = lm_cursor_given(filter_at) ? lm_cursor_choice(filter_at, &filters, err) : NONE;
    const int mode = lm_cursor_choice(lm_cursor_key(compression, "mode"), &modes, err);
    const size_t count = lm_cursor_whole(lm_cursor_key(compression, "count"), 1, UINT32_MAX, err);
    const size_t stride = lm_cursor_whole(lm_cursor_key(compression, "byteStride"), 2, 256, err);
    if (!is_valid(mode, filter, count, stride))
        return lm_fail_at(err, compression, LM_GLTF_DAMAGED, "%zu items of %zu bytes do not suit mode %s and filter %s",
                          count, stride, lm_choices_name(&modes, mode), lm_choices_name(&filters, filter));
    lm_bytes packed;
    if (!lm_gltf_read_range(gltf, compression, &packed) ||
        !lm_gltf_spend(gltf, compression, (double)count * (double)stride))
        return false;

    uint8_t *out = lm_alloc(gltf->scratch, count, stride);
    if (unpack(mode, out, count, stride, packed) != 0)
        return lm_fail_at(err, compression, LM_GLTF_DAMAGED, "the meshopt data cannot be decoded");
    if (filter == OCTAHEDRAL)
        meshopt_decodeFilterOct(out, count, stride);
    else if (filter == QUATERNION)
        meshopt_decodeFilterQuat(out, count, stride);
    else if (filter == EXPONENTIAL)
        meshopt_decodeFilterExp(out, count, stride);
    *bytes = (lm_bytes){out, count * stride};
    return true;
}
