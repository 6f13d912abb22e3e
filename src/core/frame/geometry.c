#include "core/frame/geometry.h"

#include <string.h>

lm_geometry *lm_geometry_new(lm_arena *arena)
{
    lm_geometry *geometry = LM_NEW(arena, lm_geometry, 1);
    geometry->draw_count = SIZE_MAX;
    geometry->sphere.radius = -1;
    return geometry;
}

static lm_attribute *find(const lm_geometry *geometry, const char *name)
{
    for (size_t i = 0; i < geometry->attributes.count; i++)
        if (strcmp(geometry->attributes.items[i].name, name) == 0)
            return &geometry->attributes.items[i];
    return NULL;
}

const lm_attribute *lm_geometry_find(const lm_geometry *geometry, const char *name)
{
    return find(geometry, name);
}

float *lm_geometry_add(lm_arena *arena, lm_geometry *geometry, const char *name, size_t size, size_t count)
{
    lm_attribute *attribute = find(geometry, name);
    if (!attribute)
        attribute = LM_PUSH(arena, geometry->attributes);
    *attribute = (lm_attribute){.name = lm_copy_text(arena, name),
                                .size = size,
                                .count = count,
                                .values = lm_alloc(arena, count, size * sizeof(float))};
    return attribute->values;
}

lm_vec3 lm_attribute_vector(const lm_attribute *attribute, size_t item)
{
    const float *values = attribute->values + item * attribute->size;
    return (lm_vec3){values[0], attribute->size > 1 ? values[1] : 0, attribute->size > 2 ? values[2] : 0};
}

void lm_geometry_compute_normals(lm_arena *arena, lm_geometry *geometry)
{
    const lm_attribute *found = find(geometry, "position");
    if (!found)
        return;
    const lm_attribute position = *found; /* adding an attribute may move the list */
    float *normals = lm_geometry_add(arena, geometry, "normal", 3, position.count);
    const size_t corners = geometry->index ? geometry->index_count : position.count;
    for (size_t i = 0; i + 2 < corners; i += 3) {
        size_t at[3];
        for (size_t k = 0; k < 3; k++)
            at[k] = geometry->index ? geometry->index[i + k] : i + k;
        if (at[0] >= position.count || at[1] >= position.count || at[2] >= position.count)
            continue; /* lm_geometry_finish refuses it */
        const lm_vec3 middle = lm_attribute_vector(&position, at[1]);
        const lm_vec3 face = lm_vec3_cross(lm_vec3_sub(lm_attribute_vector(&position, at[2]), middle),
                                           lm_vec3_sub(lm_attribute_vector(&position, at[0]), middle));
        for (size_t k = 0; k < 3; k++)
            lm_vec3_to_floats(lm_vec3_add(lm_vec3_from_floats(normals + 3 * at[k]), face), normals + 3 * at[k]);
    }
    for (size_t i = 0; i < position.count; i++)
        lm_vec3_to_floats(lm_vec3_normalize(lm_vec3_from_floats(normals + 3 * i)), normals + 3 * i);
}

static lm_vec3 turn(const lm_mat4 *matrix, lm_vec3 direction)
{
    return lm_vec3_normalize(lm_mat4_direction(matrix, direction));
}

static void apply(const lm_attribute *attribute, lm_vec3 (*move)(const lm_mat4 *, lm_vec3), const lm_mat4 *matrix)
{
    for (size_t i = 0; attribute && i < attribute->count; i++) {
        float moved[3];
        lm_vec3_to_floats(move(matrix, lm_attribute_vector(attribute, i)), moved);
        memcpy(attribute->values + i * attribute->size, moved,
               (attribute->size < 3 ? attribute->size : 3) * sizeof(float));
    }
}

void lm_geometry_transform(lm_geometry *geometry, const lm_mat4 *matrix)
{
    const lm_mat4 inverse = lm_mat4_invert(matrix);
    lm_mat4 for_normals;
    for (int i = 0; i < 16; i++)
        for_normals.m[i] = inverse.m[i % 4 * 4 + i / 4];
    apply(find(geometry, "position"), lm_mat4_point, matrix);
    apply(find(geometry, "normal"), turn, &for_normals);
    apply(find(geometry, "tangent"), turn, matrix);
}

static bool check_attributes(const lm_geometry *geometry, lm_error *err)
{
    for (size_t i = 0; i < geometry->attributes.count; i++) {
        const lm_attribute *attribute = &geometry->attributes.items[i];
        if (attribute->size < 1 || (attribute->size > 4 && attribute->size != 9 && attribute->size != 16))
            return lm_fail(err, NULL, "an item has 1 to 4 numbers, or 9 or 16 for a matrix",
                           "the attribute \"%s\" has %zu numbers in each item", attribute->name, attribute->size);
        if (attribute->divisor == 0 && attribute->count < geometry->vertex_count)
            return lm_fail(err, NULL, "give it one item for each position",
                           "the attribute \"%s\" has %zu items for %zu vertices", attribute->name, attribute->count,
                           geometry->vertex_count);
    }
    return true;
}

static bool check_index(const lm_geometry *geometry, lm_error *err)
{
    for (size_t i = 0; geometry->index && i < geometry->index_count; i++)
        if (geometry->index[i] >= geometry->vertex_count)
            return lm_fail(err, NULL, "indices count vertices from 0", "index %zu is %u, out of range for %zu vertices",
                           i, geometry->index[i], geometry->vertex_count);
    return true;
}

static bool set_bounds(lm_geometry *geometry, const lm_attribute *position, lm_error *err)
{
    lm_bounds box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (size_t i = 0; i < position->count; i++) {
        const lm_vec3 p = lm_attribute_vector(position, i);
        if (!isfinite(p.x + p.y + p.z))
            return lm_fail(err, NULL, "look for a division by zero, or a size past 3e38",
                           "the position of vertex %zu is not a finite number", i);
        box.min = (lm_vec3){fmin(box.min.x, p.x), fmin(box.min.y, p.y), fmin(box.min.z, p.z)};
        box.max = (lm_vec3){fmax(box.max.x, p.x), fmax(box.max.y, p.y), fmax(box.max.z, p.z)};
    }
    const lm_vec3 center = lm_vec3_scale(lm_vec3_add(box.min, box.max), 0.5);
    double farthest = 0;
    for (size_t i = 0; i < position->count; i++) {
        const lm_vec3 offset = lm_vec3_sub(lm_attribute_vector(position, i), center);
        farthest = fmax(farthest, lm_vec3_dot(offset, offset));
    }
    geometry->box = box;
    geometry->sphere = (lm_sphere){center, sqrt(farthest)};
    return true;
}

bool lm_geometry_finish(lm_geometry *geometry, lm_error *err)
{
    const lm_attribute *position = find(geometry, "position");
    geometry->vertex_count = position ? position->count : 0;
    geometry->box = (lm_bounds){0};
    geometry->sphere = (lm_sphere){.radius = -1};
    if (!check_attributes(geometry, err) || !check_index(geometry, err))
        return false;
    return !position || position->count == 0 || set_bounds(geometry, position, err);
}
