#include "source/scene/read/native/dashes.h"

static bool may_have_gaps(const lm_node *node)
{
    for (size_t i = 0; i < node->materials.count; i++) {
        const lm_material *material = node->materials.items[i];
        if (material && (material->state.gap_size > 0 || lm_bindings_have(&material->bindings, "gapSize")))
            return true;
    }
    return false;
}

bool lm_measure_for_dashes(lm_reader *reader, lm_cursor at, lm_node *node)
{
    const lm_attribute *positions = node->geometry ? lm_geometry_find(node->geometry, "position") : NULL;
    if (node->type != LM_NODE_LINE || !positions || !may_have_gaps(node) ||
        lm_geometry_find(node->geometry, "lineDistance"))
        return true;
    if (node->geometry->index)
        return lm_fail_at(reader->err, at, "use a geometry with no index, or give it the attribute \"lineDistance\"",
                          "dashes cannot be measured along a line whose vertices are shared");
    lm_geometry *geometry = lm_duplicate(reader->arena, node->geometry, 1, sizeof *geometry);
    geometry->attributes.capacity = geometry->attributes.count; /* so that adding to it copies it */
    float *distances = lm_geometry_add(reader->arena, geometry, "lineDistance", 1, positions->count);
    double along = 0;
    for (size_t i = 1; i < positions->count; i++) {
        if (node->state.line_mode != LM_LINE_SEGMENTS || i % 2)
            along += lm_vec3_distance(lm_attribute_vector(positions, i - 1), lm_attribute_vector(positions, i));
        distances[i] = (float)along;
    }
    node->geometry = geometry;
    return true;
}
