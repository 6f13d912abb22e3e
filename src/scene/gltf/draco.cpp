#include "scene/gltf/draco.h"

#include <cstdio>
#include <exception>

#include <draco/compression/decode.h>

static draco::Mesh *mesh_of(const lm_draco *draco)
{
    return static_cast<draco::Mesh *>(draco->mesh);
}

static bool fail(lm_draco *draco, const char *why)
{
    std::snprintf(draco->failure, sizeof draco->failure, "%s", why);
    return false;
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
