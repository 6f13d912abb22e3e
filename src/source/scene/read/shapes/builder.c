#include "source/scene/read/shapes/builder.h"

#include "core/base/limits.h"

lm_fields *lm_builder_enter(lm_builder *builder, lm_cursor object)
{
    lm_fields *outer = builder->fields;
    builder->fields = LM_NEW(builder->scratch, lm_fields, 1);
    lm_fields_open(builder->fields, object, builder->err);
    return outer;
}

void lm_builder_leave(lm_builder *builder, lm_fields *outer)
{
    if (lm_builder_in_scene_file(builder))
        lm_fields_close(builder->fields);
    builder->fields = outer;
}

void lm_builder_warn(const lm_builder *builder, const char *feature)
{
    const lm_shape_source *source = builder->source;
    if (source->leave_out)
        source->leave_out(source->context, feature);
    else
        lm_warn_unsupported(&source->scene->warnings, feature,
                            lm_cursor_place(builder->scratch, source->fields->object));
}

double lm_builder_read(const lm_builder *builder, lm_cursor at)
{
    const lm_shape_source *source = builder->source;
    const double number = source->read_number ? source->read_number(source->context, at, builder->err)
                                              : lm_cursor_number(at, builder->err);
    if (isfinite(number))
        return number;
    lm_fail_at(builder->err, at, "look for a division by zero", "this is not a finite number");
    return 0;
}

double lm_builder_number(const lm_builder *builder, const char *key, double fallback)
{
    const lm_cursor at = lm_fields_get(builder->fields, key);
    return lm_cursor_given(at) ? lm_builder_read(builder, at) : fallback;
}

double lm_builder_angle(const lm_builder *builder, const char *key, double fallback)
{
    const double angle = lm_builder_number(builder, key, NAN);
    if (isnan(angle))
        return fallback;
    return builder->source->degrees ? lm_radians(angle) : angle;
}

bool lm_builder_bool(const lm_builder *builder, const char *key, bool fallback)
{
    const lm_cursor at = lm_fields_get(builder->fields, key);
    /* toJSON writes whatever the app passed, and 0 and 1 are common. */
    if (!lm_builder_in_scene_file(builder) && cJSON_IsNumber(at.node))
        return at.node->valuedouble != 0;
    return lm_cursor_bool_or(at, fallback, builder->err);
}

static size_t checked_count(const lm_builder *builder, const char *key, double count, size_t least)
{
    if (count >= (double)least && count <= LM_MAX_VERTICES)
        return (size_t)count;
    const lm_cursor at = lm_cursor_key(builder->fields->object, key);
    if (count < (double)least)
        lm_fail_at(builder->err, at, lm_format(builder->scratch, "give a whole number of %zu or more", least),
                   "%g is too few", count);
    else
        lm_fail_at(builder->err, at, "use fewer segments", "%g would pass the limit of %d vertices in a scene", count,
                   LM_MAX_VERTICES);
    return least;
}

size_t lm_builder_count(const lm_builder *builder, const char *key, size_t fallback, size_t least)
{
    return checked_count(builder, key, lm_builder_number(builder, key, (double)fallback), least);
}

size_t lm_builder_raised_count(const lm_builder *builder, const char *key, size_t fallback, size_t least)
{
    return checked_count(builder, key, fmax(lm_builder_number(builder, key, (double)fallback), (double)least), least);
}

lm_vec3 lm_builder_point(const lm_builder *builder, lm_cursor at, size_t dimensions)
{
    double parts[3] = {0};
    if (cJSON_IsObject(at.node)) {
        parts[0] = lm_builder_read(builder, lm_cursor_key(at, "x"));
        parts[1] = lm_builder_read(builder, lm_cursor_key(at, "y"));
        parts[2] = dimensions == 3 ? lm_builder_read(builder, lm_cursor_key(at, "z")) : 0;
    } else if (cJSON_IsArray(at.node) && lm_cursor_count(at) == dimensions) {
        double *part = parts;
        LM_EACH (item, at)
            *part++ = lm_builder_read(builder, item);
    } else {
        lm_fail_type(builder->err, at, dimensions == 3 ? "a point, [x, y, z]" : "a point, [x, y]");
    }
    return lm_vec3_from_doubles(parts);
}

lm_points lm_builder_points(const lm_builder *builder, lm_cursor at, size_t dimensions, size_t least)
{
    lm_points points = {0};
    if (!lm_cursor_is_array(at, builder->err))
        return points;
    LM_EACH (item, at)
        *LM_PUSH(builder->scratch, points) = lm_builder_point(builder, item, dimensions);
    if (points.count < least)
        lm_fail_at(builder->err, at, "add points to the list", "this needs at least %zu points, and has %zu", least,
                   points.count);
    return points;
}

void lm_points_add_new(lm_arena *arena, lm_points *points, lm_vec3 point)
{
    if (points->count == 0 || lm_vec3_distance(points->items[points->count - 1], point) != 0)
        *LM_PUSH(arena, *points) = point;
}

bool lm_builder_spend(lm_builder *builder, double points)
{
    builder->spent += points;
    if (builder->spent > LM_MAX_VERTICES)
        lm_fail(builder->err, NULL, "use fewer segments", "this geometry's curves pass the limit of %d points",
                LM_MAX_VERTICES);
    return !lm_failed(builder->err);
}

bool lm_builder_start(lm_builder *builder, double vertices, double most_triangles)
{
    lm_scene *scene = builder->source->scene;
    if (lm_failed(builder->err) || !lm_scene_count_vertices(scene, vertices, builder->err))
        return false;
    builder->declined = builder->source->may_build && !builder->source->may_build(builder->source->context);
    if (builder->declined)
        return false;
    lm_geometry *geometry = builder->geometry;
    builder->positions = lm_geometry_add(scene->arena, geometry, "position", 3, (size_t)vertices);
    builder->normals = lm_geometry_add(scene->arena, geometry, "normal", 3, (size_t)vertices);
    builder->uvs = lm_geometry_add(scene->arena, geometry, "uv", 2, (size_t)vertices);
    if (most_triangles > 0)
        geometry->index = LM_NEW(scene->arena, uint32_t, 3 * (size_t)most_triangles);
    return true;
}

void lm_builder_vertex(lm_builder *builder, lm_vec3 position, lm_vec3 normal, double u, double v)
{
    const size_t at = builder->vertex_count++;
    lm_vec3_to_floats(position, builder->positions + 3 * at);
    lm_vec3_to_floats(normal, builder->normals + 3 * at);
    builder->uvs[2 * at] = (float)u;
    builder->uvs[2 * at + 1] = (float)v;
}

void lm_builder_triangle(lm_builder *builder, size_t a, size_t b, size_t c)
{
    uint32_t *corners = builder->geometry->index + builder->geometry->index_count;
    corners[0] = (uint32_t)a;
    corners[1] = (uint32_t)b;
    corners[2] = (uint32_t)c;
    builder->geometry->index_count += 3;
}

void lm_builder_group(lm_builder *builder, size_t material)
{
    lm_geometry *geometry = builder->geometry;
    const size_t end = geometry->index ? geometry->index_count : builder->vertex_count;
    *LM_PUSH(builder->source->scene->arena, geometry->groups) =
        (lm_group){builder->grouped_count, end - builder->grouped_count, material};
    builder->grouped_count = end;
}

double lm_grid_vertices(lm_grid grid)
{
    return (double)(grid.columns + 1) * (double)(grid.rows + 1);
}

bool lm_builder_start_grid(lm_builder *builder, lm_grid grid)
{
    return lm_builder_start(builder, lm_grid_vertices(grid), 2 * (double)grid.columns * (double)grid.rows);
}

void lm_builder_grid(lm_builder *builder, lm_grid grid)
{
    const size_t stride = grid.columns + 1, first = builder->vertex_count - stride * (grid.rows + 1);
    for (size_t cell = 0; cell < grid.columns * grid.rows; cell++) {
        const size_t row = grid.by_column ? cell % grid.rows : cell / grid.columns;
        const size_t column = grid.by_column ? cell / grid.rows : cell % grid.columns;
        const size_t corner = first + row * stride + column;
        const size_t corners[] = {corner, corner + 1, corner + stride, corner + stride + 1};
        size_t at[6];
        for (size_t i = 0; i < 6; i++)
            at[i] = corners[grid.cell[i] - '0'];
        if (!grid.first_is_tip || row > 0)
            lm_builder_triangle(builder, at[0], at[1], at[2]);
        if (!grid.last_is_tip || row + 1 < grid.rows)
            lm_builder_triangle(builder, at[3], at[4], at[5]);
    }
}
