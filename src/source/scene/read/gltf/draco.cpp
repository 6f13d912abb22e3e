#include "source/scene/read/gltf/draco.h"

#include <cstdio>
#include <exception>

#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

static draco::Mesh *mesh_of(const lm_draco *draco)
{
    return static_cast<draco::Mesh *>(draco->mesh);
}

static bool fail(lm_draco *draco, const char *why)
{
    std::snprintf(draco->failure, sizeof draco->failure, "%s", why);
    return false;
}

static size_t read_count(draco::DecoderBuffer *buffer, bool is_varint)
{
    uint32_t count = 0;
    return (is_varint ? draco::DecodeVarint(&count, buffer) : buffer->Decode(&count)) ? count : 0;
}

/* The counts open the connectivity, after the header and any metadata. Their form changed in 2.0 and in 2.2. */
static void read_claims(draco::DecoderBuffer *buffer, lm_draco *claims)
{
    draco::DracoHeader header;
    if (!draco::PointCloudDecoder::DecodeHeader(buffer, &header).ok())
        return;
    const uint16_t version = DRACO_BITSTREAM_VERSION(header.version_major, header.version_minor);
    buffer->set_bitstream_version(version);
    draco::GeometryMetadata metadata;
    if (version >= DRACO_BITSTREAM_VERSION(1, 3) && (header.flags & METADATA_FLAG_MASK) &&
        !draco::MetadataDecoder().DecodeGeometryMetadata(buffer, &metadata))
        return;
    const bool from_2_0 = version >= DRACO_BITSTREAM_VERSION(2, 0), from_2_2 = version >= DRACO_BITSTREAM_VERSION(2, 2);
    uint8_t traversal = 0;
    if (header.encoder_method == draco::MESH_SEQUENTIAL_ENCODING) {
        claims->index_count = 3 * read_count(buffer, from_2_2);
        claims->vertex_count = read_count(buffer, from_2_2);
    } else if (buffer->Decode(&traversal)) {
        if (!from_2_2)
            read_count(buffer, from_2_0);
        claims->vertex_count = read_count(buffer, from_2_0);
        claims->index_count = 3 * read_count(buffer, from_2_0);
    }
}

lm_draco lm_draco_claims(const uint8_t *data, size_t size)
{
    lm_draco claims{};
    try {
        draco::DecoderBuffer buffer;
        buffer.Init(reinterpret_cast<const char *>(data), size);
        read_claims(&buffer, &claims);
    } catch (const std::exception &) {
        return lm_draco{};
    }
    return claims;
}

bool lm_draco_decode(const uint8_t *data, size_t size, lm_draco *draco)
{
    *draco = lm_draco{};
    try {
        draco::DecoderBuffer buffer;
        buffer.Init(reinterpret_cast<const char *>(data), size);
        auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
        if (!decoded.ok())
            return fail(draco, decoded.status().error_msg());
        draco->mesh = std::move(decoded).value().release();
    } catch (const std::exception &) {
        return fail(draco, "it declares more than fits in memory");
    }
    draco->vertex_count = mesh_of(draco)->num_points();
    draco->index_count = size_t{3} * mesh_of(draco)->num_faces();
    return true;
}

void lm_draco_free(lm_draco *draco)
{
    delete mesh_of(draco);
    draco->mesh = nullptr;
}

void lm_draco_read_indices(const lm_draco *draco, uint32_t *indices)
{
    for (draco::FaceIndex face(0); face < mesh_of(draco)->num_faces(); ++face)
        for (const draco::PointIndex &corner : mesh_of(draco)->face(face))
            *indices++ = corner.value();
}

size_t lm_draco_attribute_size(const lm_draco *draco, uint32_t id)
{
    const draco::PointAttribute *attribute = mesh_of(draco)->GetAttributeByUniqueId(id);
    return attribute ? attribute->num_components() : 0;
}

bool lm_draco_read_attribute(const lm_draco *draco, uint32_t id, float *values, bool *whole)
{
    draco::PointAttribute *attribute = mesh_of(draco)->attribute(mesh_of(draco)->GetAttributeIdByUniqueId(id));
    attribute->set_normalized(false);
    *whole = draco::IsDataTypeIntegral(attribute->data_type());
    for (draco::PointIndex point(0); point < mesh_of(draco)->num_points(); ++point) {
        if (!attribute->ConvertValue(attribute->mapped_index(point), values))
            return false;
        values += attribute->num_components();
    }
    return true;
}
