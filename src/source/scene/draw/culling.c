#include "source/scene/draw/culling.h"

#include <cglm/frustum.h>
#include <cglm/mat4.h>
#include <string.h>

/* A gap with fewer vertices than this costs less to draw than a second call would. */
enum { SMALLEST_GAP = 128, FEWEST_CULLED = 16 };

/* Only then does every vertex stay inside its geometry's sphere. */
static bool keeps_its_shape(const lm_draw *draw)
{
    const lm_frame_material *material = draw->material;
    return draw->object->type == LM_NODE_MESH && material->type != LM_MATERIAL_SHADER &&
           !material->maps[LM_MAP_DISPLACEMENT] && draw->geometry_version == 0;
}

/* The planes are in the object's space. The matrix's Frobenius norm bounds its stretch, shear included. */
static bool is_in_view(vec4 planes[6], lm_sphere sphere, const float *instance)
{
    mat4 matrix;
    vec3 center;
    memcpy(matrix, instance, sizeof matrix);
    lm_vec3_to_floats(sphere.center, center);
    glm_mat4_mulv3(matrix, center, 1, center);
    const float stretch = sqrtf(glm_vec3_norm2(matrix[0]) + glm_vec3_norm2(matrix[1]) + glm_vec3_norm2(matrix[2]));
    const float reach = (float)sphere.radius * stretch + 1e-4F * glm_vec3_norm(center);
    /* The far plane is left out: floats place it too roughly. */
    for (size_t i = 0; i < GLM_FAR; i++)
        if (glm_vec3_dot(planes[i], center) + planes[i][3] < -reach)
            return false;
    return true;
}

size_t lm_instance_count(const lm_draw *draw)
{
    if (draw->instances)
        return draw->instances->count;
    const lm_geometry *geometry = draw->geometry;
    size_t limit = SIZE_MAX;
    for (size_t i = 0; i < geometry->attributes.count; i++) {
        const lm_attribute *attribute = &geometry->attributes.items[i];
        if (attribute->divisor && attribute->count * attribute->divisor < limit)
            limit = attribute->count * attribute->divisor;
    }
    return limit == SIZE_MAX ? 1 : limit;
}

lm_instance_runs lm_instances_in_view(lm_arena *arena, const lm_draw *draw, const lm_view *view)
{
    const size_t count = lm_instance_count(draw);
    lm_instance_runs runs = {0};
    if (!draw->instances || count < FEWEST_CULLED || !keeps_its_shape(draw)) {
        *LM_PUSH(arena, runs) = (lm_instance_run){0, count};
        return runs;
    }
    const lm_mat4 to_view = lm_mat4_multiply(&view->view, &draw->world);
    const lm_mat4 to_clip = lm_mat4_multiply(&view->projection, &to_view);
    mat4 matrix;
    vec4 planes[6];
    lm_mat4_to_floats(&to_clip, (float *)matrix);
    glm_frustum_planes(matrix, planes);
    for (size_t i = 0; i < count; i++) {
        if (!is_in_view(planes, draw->geometry->sphere, draw->instances->matrices + 16 * i))
            continue;
        lm_instance_run *last = runs.count ? &runs.items[runs.count - 1] : NULL;
        if (last && (i - last->first - last->count) * draw->count < SMALLEST_GAP)
            last->count = i + 1 - last->first;
        else
            *LM_PUSH(arena, runs) = (lm_instance_run){i, 1};
    }
    return runs;
}
