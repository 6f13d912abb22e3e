/* Where a recorded draw lies: its bounds, its instances and, for one that blends, its vertices. */
#include <string.h>

#include "core/base/hash.h"
#include "source/replay/evaluate/builder.h"
#include "source/replay/evaluate/uniforms.h"

/* Past this, further draws go without, as those with packed numbers do. */
enum { MOST_FLOATS = 1 << 24 };

static const lm_recorded_attribute *attribute_at(const lm_recorded_draw *draw, const char *name, GLuint column)
{
    const size_t index = lm_names_find(LM_LIST_NAMES(draw->program->attributes), name);
    for (size_t i = 0; index != LM_NONE && i < draw->vertices->attributes.count; i++) {
        const lm_recorded_attribute *attribute = &draw->vertices->attributes.items[i];
        if (attribute->location == draw->program->attributes.items[index].location + column)
            return attribute->blob && attribute->type == GL_FLOAT &&
                           attribute->offset + attribute->bytes <= attribute->blob->size
                       ? attribute
                       : NULL;
    }
    return NULL;
}

/* The first `size` numbers of each item. They may reach past the attribute's own, as a matrix's columns do. */
static lm_attribute unpack(lm_frame_builder *builder, const lm_recorded_draw *draw, const char *name, size_t size)
{
    const lm_recorded_attribute *from = attribute_at(draw, name, 0);
    const size_t bytes = size * sizeof(float);
    if (!from || (from->bytes < bytes && from->stride < bytes) || from->offset + bytes > from->blob->size)
        return (lm_attribute){0};
    const size_t key[] = {(size_t)from->blob, from->offset, from->stride, size};
    lm_attribute attribute = {name, size, (from->blob->size - from->offset - bytes) / from->stride + 1,
                              lm_map_get(&builder->attributes, key, sizeof key), from->divisor};
    if (attribute.values)
        return attribute;
    if (builder->floats + size * attribute.count > MOST_FLOATS)
        return (lm_attribute){0};
    builder->floats += size * attribute.count;
    lm_map_put(&builder->attributes, key, sizeof key,
               attribute.values = LM_NEW(builder->arena, float, size *attribute.count));
    for (size_t i = 0; i < attribute.count; i++)
        memcpy(attribute.values + size * i, from->blob->data + from->offset + from->stride * i, bytes);
    return attribute;
}

/* Gives the geometry the draw's positions, and indices into them. The reader has checked the range. */
static void add_vertices(lm_frame_builder *builder, const lm_recorded_draw *recorded, lm_geometry *geometry)
{
    const lm_recorded_range range = recorded->ranges.items[0];
    const size_t end = range.first + range.count, size = lm_item_bytes(recorded->index_type, 1);
    const lm_attribute positions = unpack(builder, recorded, "position", 3),
                       colors = unpack(builder, recorded, "color", 3);
    if (!positions.values || !range.count || builder->floats + end > MOST_FLOATS ||
        (!recorded->index_type && end > positions.count))
        return;
    *LM_PUSH(builder->arena, geometry->attributes) = positions;
    if (colors.values)
        *LM_PUSH(builder->arena, geometry->attributes) = colors;
    geometry->vertex_count = positions.count;
    if (!recorded->index_type)
        return;
    builder->floats += end;
    geometry->index = LM_NEW(builder->arena, uint32_t, end);
    geometry->index_count = end;
    for (size_t i = range.first; i < end; i++) {
        uint32_t index = 0;
        memcpy(&index, recorded->vertices->index->data + size * i, size);
        geometry->index[i] = index < positions.count ? index : 0;
    }
}

static const lm_frame_instances *instances_of(lm_frame_builder *builder, const lm_recorded_draw *recorded,
                                              lm_sphere sphere)
{
    lm_frame_instances *instances = LM_NEW(builder->arena, lm_frame_instances, 1);
    const lm_attribute matrices = unpack(builder, recorded, "instanceMatrix", 16);
    const lm_attribute colors = unpack(builder, recorded, "instanceColor", 3);
    const size_t count = recorded->ranges.items[0].instances;
    if (matrices.divisor != 1 || matrices.count < count || builder->floats + count > MOST_FLOATS)
        return NULL;
    builder->floats += count;
    *instances = (lm_frame_instances){.count = count,
                                      .matrices = matrices.values,
                                      .colors = colors.divisor == 1 && colors.count >= count ? colors.values : NULL,
                                      .sphere.radius = -1,
                                      .hash = lm_hash_recorded_vertices(builder, recorded, true)};
    for (size_t i = 0; i < count; i++) {
        const lm_mat4 local = lm_mat4_from_floats(matrices.values + 16 * i);
        instances->sphere = lm_sphere_join(instances->sphere, lm_sphere_transform(sphere, &local));
    }
    return instances;
}

static void set_bounds(lm_geometry *geometry, const double *bounds)
{
    const double anywhere = 1e30;
    geometry->box = bounds ? (lm_bounds){{bounds[0], bounds[1], bounds[2]}, {bounds[3], bounds[4], bounds[5]}}
                           : (lm_bounds){{-anywhere, -anywhere, -anywhere}, {anywhere, anywhere, anywhere}};
    geometry->sphere = (lm_sphere){lm_vec3_scale(lm_vec3_add(geometry->box.min, geometry->box.max), 0.5),
                                   lm_vec3_distance(geometry->box.min, geometry->box.max) / 2};
}

void lm_build_recorded_shape(lm_frame_builder *builder, const lm_recorded_draw *recorded, lm_draw *draw)
{
    lm_geometry *geometry = LM_NEW(builder->arena, lm_geometry, 1);
    const bool is_simple = recorded->ranges.count == 1 && recorded->bounds && recorded->world;
    const bool is_instanced = lm_names_find(LM_LIST_NAMES(recorded->program->attributes), "instanceMatrix") != LM_NONE;
    draw->geometry = geometry;
    draw->start = recorded->ranges.count ? recorded->ranges.items[0].first : 0;
    for (size_t i = 0; i < recorded->ranges.count; i++)
        draw->count += recorded->ranges.items[i].count;
    draw->copies = recorded->ranges.count ? recorded->ranges.items[0].instances : 0;
    set_bounds(geometry, recorded->bounds);
    draw->instances = is_simple && is_instanced ? instances_of(builder, recorded, geometry->sphere) : NULL;
    const bool is_bounded =
        is_simple && (draw->instances || (!is_instanced && recorded->ranges.items[0].instances == 1));
    draw->is_unplaced = !is_bounded || !recorded->view || recorded->view != builder->now->view;
    if (draw->is_unplaced && !is_bounded)
        set_bounds(geometry, NULL);
    if (!draw->is_unplaced && recorded->state->blend[0])
        add_vertices(builder, recorded, geometry);
    geometry->hash = lm_hash_recorded_vertices(builder, recorded, false);
    for (size_t i = 0; i < recorded->ranges.count && !draw->instances && builder->now->has_hashes; i++)
        geometry->hash = lm_hash_number(geometry->hash + (i ? 0 : lm_hash_recorded_vertices(builder, recorded, true)),
                                        (double)recorded->ranges.items[i].instances);
}
