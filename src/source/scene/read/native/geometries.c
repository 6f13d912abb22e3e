#include "source/scene/read/native/geometries.h"

#include "source/scene/read/native/fixed.h"
#include "source/scene/read/native/property_values.h"
#include "source/scene/read/native/vertex_limit.h"
#include "source/scene/read/native/vertices.h"
#include "source/scene/read/shapes/shapes.h"

enum { PARAMETRIC = -1, BUFFER = -2 };

static int read_type(lm_reader *reader, lm_cursor at)
{
    lm_choice words[64] = {{"parametric", PARAMETRIC, "ParametricGeometry"}, {"buffer", BUFFER, "BufferGeometry"}};
    lm_choices types = {"geometry type", words, 2};
    for (size_t i = 0; i < lm_shapes.count && types.count < LM_COUNT(words); i++)
        words[types.count++] = lm_shapes.items[i];
    return lm_cursor_choice(at, &types, reader->err);
}

static double read_number(void *reader, lm_cursor at, lm_error *err)
{
    (void)err;
    return lm_read_fixed_number(reader, at);
}

static const lm_geometry *read_inner(void *reader, lm_cursor at, lm_error *err)
{
    (void)err;
    return lm_read_geometry(reader, at);
}

static bool may_build(void *reader)
{
    return lm_may_make_vertices(reader);
}

/* What a reader that only counts gives its objects. */
static lm_geometry *empty_geometry(lm_reader *reader)
{
    lm_geometry *geometry = lm_geometry_new(reader->arena);
    lm_geometry_add(reader->arena, geometry, "position", 3, 0);
    return geometry;
}

static lm_geometry *build(lm_reader *reader, lm_fields *fields)
{
    const lm_cursor typed = lm_fields_get(fields, "type");
    const bool has_vertices =
        lm_cursor_key(fields->object, "positions").node || lm_cursor_key(fields->object, "count").node;
    const int type = !typed.node && has_vertices ? BUFFER : read_type(reader, typed);
    if (lm_failed(reader->err))
        return NULL;
    if (type == PARAMETRIC)
        return lm_read_surface(reader, fields);
    if (type == BUFFER)
        return lm_read_vertices(reader, fields);
    const lm_shape_source source = {.scene = reader->scene,
                                    .fields = fields,
                                    .degrees = true,
                                    .read_number = read_number,
                                    .read_geometry = read_inner,
                                    .may_build = may_build,
                                    .context = reader};
    return lm_shape_build(type, &source, reader->err);
}

const lm_geometry *lm_read_geometry(lm_reader *reader, lm_cursor at)
{
    static const lm_property rows[] = {LM_PROPERTY(lm_pose, "rotate", ROTATION, rotation, ),
                                       LM_PROPERTY(lm_pose, "translate", VEC3, position, )};
    if (!cJSON_IsObject(at.node)) {
        lm_fail_type(reader->err, at, "a geometry, such as {\"type\": \"box\"}");
        return NULL;
    }
    lm_fields fields;
    lm_fields_open(&fields, at, reader->err);
    lm_geometry *geometry = build(reader, &fields);
    if (!geometry && !lm_failed(reader->err))
        return empty_geometry(reader);
    lm_pose pose = LM_POSE_IDENTITY;
    if (geometry && lm_read_properties(reader, &fields, &(lm_property_table)LM_PROPERTY_TABLE(rows), 0, &pose, NULL) &&
        lm_fields_close(&fields) && (lm_cursor_key(at, "rotate").node || lm_cursor_key(at, "translate").node)) {
        const lm_mat4 matrix = lm_mat4_compose(pose.position, pose.rotation, pose.scale);
        lm_geometry_transform(geometry, &matrix);
        lm_geometry_finish(geometry, reader->err);
    }
    lm_error_locate_at(reader->err, at);
    return lm_failed(reader->err) ? NULL : geometry;
}
