/* Buffers, and the views that divide them. */
#include "source/scene/read/gltf/reader.h"
#include "source/scene/read/resource.h"

const char *lm_gltf_reference(lm_gltf *gltf, lm_cursor uri)
{
    const char *typed = lm_cursor_string(uri, gltf->err);
    return lm_failed(gltf->err) ? NULL : lm_resource_unescape(gltf->scratch, typed);
}

static bool load(lm_gltf *gltf, const lm_gltf_item *buffer, lm_bytes *bytes)
{
    const lm_cursor uri = lm_cursor_key(buffer->at, "uri");
    if (!lm_cursor_given(uri) && buffer->index == 0 && gltf->binary.data) {
        *bytes = gltf->binary;
        return true;
    }
    if (!lm_cursor_given(uri))
        return lm_fail_at(gltf->err, buffer->at, LM_GLTF_DAMAGED,
                          "the buffer has no data: neither a \"uri\" nor the binary chunk of a .glb");
    const char *reference = lm_gltf_reference(gltf, uri);
    if (!reference || !lm_resource_read(gltf->scratch, gltf->root.document->path, reference, bytes, gltf->err))
        return lm_error_locate_at(gltf->err, uri);
    return lm_gltf_spend(gltf, uri, (double)bytes->size);
}

static const lm_bytes *read_buffer(lm_gltf *gltf, lm_cursor reference)
{
    lm_gltf_item *buffer = lm_gltf_follow(gltf, LM_GLTF_BUFFERS, reference);
    if (!buffer || buffer->made)
        return buffer ? buffer->made : NULL;
    lm_bytes *bytes = LM_NEW(gltf->scratch, lm_bytes, 1);
    const size_t declared = lm_gltf_size_or_zero(gltf, lm_cursor_key(buffer->at, "byteLength"));
    if (load(gltf, buffer, bytes) && bytes->size < declared)
        lm_fail_at(gltf->err, buffer->at, "copy or export the file that holds it again",
                   "the buffer is truncated: it has %zu of its %zu bytes", bytes->size, declared);
    return lm_failed(gltf->err) ? NULL : (buffer->made = bytes);
}

bool lm_gltf_read_range(lm_gltf *gltf, lm_cursor range, lm_bytes *bytes)
{
    const size_t offset = lm_gltf_size_or_zero(gltf, lm_cursor_key(range, "byteOffset"));
    const size_t length = lm_cursor_whole(lm_cursor_key(range, "byteLength"), 0, UINT32_MAX, gltf->err);
    const lm_bytes *buffer = read_buffer(gltf, lm_cursor_key(range, "buffer"));
    if (!buffer)
        return false;
    if (offset > buffer->size || length > buffer->size - offset) {
        lm_fail_at(gltf->err, range, LM_GLTF_DAMAGED,
                   "the buffer view is out of range: it ends at byte %zu of a buffer that has %zu", offset + length,
                   buffer->size);
        return false;
    }
    *bytes = (lm_bytes){buffer->data + offset, length};
    return true;
}

/* A compressed view may also point to the same data uncompressed. */
static bool has_fallback(lm_gltf *gltf, lm_cursor view)
{
    const lm_gltf_item *buffer = lm_gltf_follow(gltf, LM_GLTF_BUFFERS, lm_cursor_key(view, "buffer"));
    return buffer && lm_cursor_given(lm_cursor_key(buffer->at, "uri"));
}

static bool read_bytes(lm_gltf *gltf, lm_cursor view, lm_bytes *bytes)
{
    lm_cursor compression = lm_gltf_extension(view, "EXT_meshopt_compression");
    if (!lm_cursor_given(compression))
        compression = lm_gltf_extension(view, "KHR_meshopt_compression");
    if (!lm_cursor_given(compression))
        return lm_gltf_read_range(gltf, view, bytes);
    if (lm_gltf_meshopt_is_readable(gltf, compression))
        return lm_gltf_meshopt_decode(gltf, compression, bytes);
    if (has_fallback(gltf, view))
        return lm_gltf_read_range(gltf, view, bytes);
    return lm_fail_at(gltf->err, compression, "compress it with EXT_meshopt_compression, as `gltfpack -cc` does",
                      "lookmeter cannot decode meshopt's version 1 attributes or its COLOR filter");
}

const lm_gltf_view *lm_gltf_read_view(lm_gltf *gltf, lm_cursor reference)
{
    lm_gltf_item *item = lm_gltf_follow(gltf, LM_GLTF_VIEWS, reference);
    if (!item || item->made)
        return item ? item->made : NULL;
    lm_gltf_view *view = LM_NEW(gltf->scratch, lm_gltf_view, 1);
    view->stride = lm_gltf_size_or_zero(gltf, lm_cursor_key(item->at, "byteStride"));
    return read_bytes(gltf, item->at, &view->bytes) ? (item->made = view) : NULL;
}
