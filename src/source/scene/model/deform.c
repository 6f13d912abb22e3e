#include "source/scene/model/deform.h"

enum { JOINTS_A_VERTEX = 4 };

bool lm_morph_check(const lm_morph *morph, const lm_geometry *geometry, lm_error *err)
{
    for (size_t i = 0; i < morph->count; i++)
        for (size_t kind = 0; kind < LM_MORPH_KINDS; kind++) {
            const lm_attribute *attribute = &morph->targets[i].attributes[kind];
            if (!attribute->values)
                continue;
            if (attribute->count < geometry->vertex_count)
                return lm_fail(err, NULL, "export the model again", "morph target %zu has %zu vertices, not %zu", i,
                               attribute->count, geometry->vertex_count);
            if (attribute->size != 3 && (attribute->size != 4 || kind != LM_MORPH_COLOR))
                return lm_fail(err, NULL, "export the model again", "morph target %zu has %zu numbers a vertex, not 3",
                               i, attribute->size);
        }
    return true;
}

bool lm_skin_check(const lm_skin *skin, const lm_geometry *geometry, lm_error *err)
{
    const lm_attribute *joints = lm_geometry_find(geometry, "skinIndex");
    const lm_attribute *weights = lm_geometry_find(geometry, "skinWeight");
    if (!joints || !weights || joints->size != JOINTS_A_VERTEX || weights->size != JOINTS_A_VERTEX ||
        joints->count < geometry->vertex_count || weights->count < geometry->vertex_count)
        return lm_fail(err, NULL, "export the model again, with its skin",
                       "a skinned mesh needs four joints and four weights for each vertex");
    /* Exporters leave any number in a slot that has no weight. */
    for (size_t i = 0; i < JOINTS_A_VERTEX * geometry->vertex_count; i++)
        if (weights->values[i] != 0 && !(joints->values[i] >= 0 && joints->values[i] < (double)skin->joint_count))
            return lm_fail(err, NULL, "export the model again", "vertex %zu follows joint %g, but the skin has %zu",
                           i / JOINTS_A_VERTEX, joints->values[i], skin->joint_count);
    return true;
}

void lm_skin_normalize_weights(lm_geometry *geometry)
{
    const lm_attribute *weights = lm_geometry_find(geometry, "skinWeight");
    if (!weights || weights->size != JOINTS_A_VERTEX)
        return;
    for (size_t i = 0; i < weights->count; i++) {
        float *w = weights->values + JOINTS_A_VERTEX * i;
        const double sum = (double)fabsf(w[0]) + fabsf(w[1]) + fabsf(w[2]) + fabsf(w[3]);
        for (size_t k = 0; k < JOINTS_A_VERTEX; k++)
            w[k] = sum > 0 ? (float)(w[k] / sum) : (float)(k == 0);
    }
}
