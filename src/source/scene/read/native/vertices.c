#include "source/scene/read/native/vertices.h"

#include "core/base/limits.h"
#include "source/scene/read/native/definitions.h"
#include "source/scene/read/native/fixed.h"
#include "source/scene/read/native/vertex_limit.h"

/* The attributes that three.js names. The plural key takes a list, and the singular an expression. */
static const struct {
    const char *name, *plural;
    size_t size;
} usual[] = {{"position", "positions", 3}, {"normal", "normals", 3}, {"uv", "uvs", 2}, {"color", "colors", 3}};

/* An attribute as it is being filled. Its size is that of its first item unless known before. */
typedef struct {
    const char *name;
    lm_cursor at;
    const lm_expr *expr;
    size_t size;
    float *values;
} column;

typedef struct {
    lm_reader *reader;
    lm_geometry *geometry;
    size_t count;
    LM_LIST(column) rules; /* "position" first */
} builder;

static size_t components_of(lm_value value, double *components, lm_error *err)
{
    if (value.type == LM_STRING || value.type == LM_COLOR) {
        lm_rgb color = {0};
        lm_value_to_color(value, &color, &components[3], err);
        components[0] = color.r;
        components[1] = color.g;
        components[2] = color.b;
        return 3;
    }
    const size_t size = value.type == LM_VEC2 ? 2 : value.type == LM_VEC3 ? 3 : value.type == LM_VEC4 ? 4 : 1;
    if (size == 1)
        lm_value_to_number(value, components, err);
    else
        lm_value_to_vector(value, size, components, err);
    return size;
}

static bool store(builder *b, column *c, size_t vertex, lm_value value, lm_cursor at)
{
    lm_error *err = b->reader->err;
    const bool is_color = lm_text_equal(c->name, "color");
    double components[4] = {0, 0, 0, 1};
    const size_t size = components_of(value, components, err);
    if (lm_failed(err))
        return lm_error_locate_at(err, at);
    if (!c->values && (!c->size || (is_color && size == 4)))
        c->size = size;
    if (size != c->size && !(is_color && size == 3))
        return lm_fail_at(err, at, "give every vertex the same kind of value",
                          "%s needs %zu numbers for a vertex, and this gives %zu", c->name, c->size, size);
    if (value.type == LM_STRING && c->size == 3 && components[3] != 1)
        return lm_fail_at(err, at, "write the vertices' colours as [r, g, b, a]", "this colour's alpha would be lost");
    if (!c->values)
        c->values = lm_geometry_add(b->reader->arena, b->geometry, c->name, c->size, b->count);
    for (size_t i = 0; i < c->size; i++)
        c->values[vertex * c->size + i] = (float)components[i];
    return true;
}

static bool is_flat(lm_cursor list)
{
    return cJSON_IsNumber(lm_cursor_first(list).node);
}

static bool read_flat_list(builder *b, column c)
{
    const size_t length = lm_cursor_count(c.at);
    const bool any_size = !c.size || (lm_text_equal(c.name, "color") && length == 4 * b->count);
    const size_t size = any_size ? length / b->count : c.size;
    if (length != size * b->count || size > 4)
        return lm_fail_at(b->reader->err, c.at, "give the same count of numbers for each vertex",
                          "%zu numbers do not fit the %s of %zu vertices", length, c.name, b->count);
    float *values = lm_geometry_add(b->reader->arena, b->geometry, c.name, size, b->count);
    LM_EACH (item, c.at)
        *values++ = (float)lm_read_fixed_number(b->reader, item);
    return !lm_failed(b->reader->err);
}

/* Long lists are plain numbers, which need not be compiled. */
static bool read_item(lm_reader *reader, lm_cursor item, lm_value *value)
{
    const size_t size = cJSON_IsArray(item.node) ? lm_cursor_count(item) : 0;
    if (size < 2 || size > 4)
        return lm_read_fixed(reader, item, value);
    *value = (lm_value){.type = size == 2 ? LM_VEC2 : size == 3 ? LM_VEC3 : LM_VEC4};
    double *component = value->v;
    LM_EACH (part, item)
        *component++ = lm_read_fixed_number(reader, part);
    return !lm_failed(reader->err);
}

static bool read_list(builder *b, column c)
{
    lm_error *err = b->reader->err;
    if (!lm_cursor_is_array(c.at, err))
        return false;
    if (is_flat(c.at))
        return read_flat_list(b, c);
    if (lm_cursor_count(c.at) != b->count)
        return lm_fail_at(err, c.at, "give one for each position", "the list has %zu items for %zu vertices",
                          lm_cursor_count(c.at), b->count);
    size_t vertex = 0;
    LM_EACH (item, c.at) {
        lm_value value;
        if (!read_item(b->reader, item, &value) || !store(b, &c, vertex++, value, item))
            return false;
    }
    return true;
}

static bool add_rule(builder *b, column c)
{
    c.expr = lm_read_expr(b->reader, c.at);
    *LM_PUSH(b->reader->scratch, b->rules) = c;
    return c.expr != NULL;
}

/* Calls `take` for the usual attributes and the user's own. Only the position is required. */
static bool read_columns(builder *b, lm_fields *fields, bool plural, bool (*take)(builder *, column))
{
    for (size_t i = 0; i < LM_COUNT(usual); i++) {
        const lm_cursor at = lm_fields_get(fields, plural ? usual[i].plural : usual[i].name);
        if ((i == 0 || lm_cursor_given(at)) &&
            !take(b, (column){.name = usual[i].name, .at = at, .size = usual[i].size}))
            return false;
    }
    const lm_cursor own = lm_fields_get(fields, "attributes");
    if (lm_cursor_given(own) && !lm_cursor_is_object(own, b->reader->err))
        return false;
    LM_EACH_ENTRY (entry, own) {
        const size_t known = lm_names_find(LM_NAMES(usual, LM_COUNT(usual)), entry.key);
        if (known != LM_NONE)
            return lm_fail_at(b->reader->err, entry,
                              lm_format(b->reader->scratch, "give it as the geometry's \"%s\"",
                                        plural ? usual[known].plural : usual[known].name),
                              "\"%s\" is not an attribute of your own", entry.key);
        if (!take(b, (column){.name = entry.key, .at = entry}))
            return false;
    }
    return true;
}

static bool apply_rules(builder *b, lm_generator *generator, size_t vertex)
{
    for (size_t i = 0; i < b->rules.count; i++) {
        column *c = &b->rules.items[i];
        lm_value value;
        if (!lm_generator_evaluate(generator, c->expr, &value) || !store(b, c, vertex, value, c->at))
            return false;
    }
    return true;
}

static bool generate_cloud(builder *b, lm_generator *generator)
{
    for (size_t i = 0; i < b->count; i++) {
        lm_generator_move(generator, (double)i, 0, 0);
        if (!apply_rules(b, generator, i))
            return false;
    }
    return true;
}

static lm_vec3 surface_at(builder *b, lm_generator *generator, double u, double v)
{
    const column *position = &b->rules.items[0];
    lm_value value;
    double point[3] = {0};
    lm_generator_move(generator, 0, u, v);
    if (lm_generator_evaluate(generator, position->expr, &value) &&
        !lm_value_to_vector(value, 3, point, b->reader->err))
        lm_error_locate_at(b->reader->err, position->at);
    return lm_vec3_from_doubles(point);
}

/* From differences in doubles, taken backwards except at the first row and column. */
static lm_vec3 surface_normal(builder *b, lm_generator *generator, double u, double v)
{
    const double step = 1e-5, du = u >= step ? -step : step, dv = v >= step ? -step : step;
    const lm_vec3 here = surface_at(b, generator, u, v);
    const lm_vec3 along_u = lm_vec3_scale(lm_vec3_sub(surface_at(b, generator, u + du, v), here), 1 / du);
    const lm_vec3 along_v = lm_vec3_scale(lm_vec3_sub(surface_at(b, generator, u, v + dv), here), 1 / dv);
    return lm_vec3_normalize(lm_vec3_cross(along_u, along_v));
}

static float *add_unless_ruled(builder *b, const char *name, size_t size)
{
    const bool ruled = lm_names_find(LM_LIST_NAMES(b->rules), name) != LM_NONE;
    return ruled ? NULL : lm_geometry_add(b->reader->arena, b->geometry, name, size, b->count);
}

static bool generate_surface(builder *b, lm_generator *generator, size_t row_length)
{
    float *normals = add_unless_ruled(b, "normal", 3), *uvs = add_unless_ruled(b, "uv", 2);
    const size_t rows = b->count / row_length;
    for (size_t i = 0; i < b->count && !lm_failed(b->reader->err); i++) {
        const size_t row = i / row_length;
        const double u = (double)(i % row_length) / (double)(row_length - 1), v = (double)row / (double)(rows - 1);
        lm_generator_move(generator, 0, u, v);
        if (apply_rules(b, generator, i) && normals)
            lm_vec3_to_floats(surface_normal(b, generator, u, v), normals + 3 * i);
        if (uvs) {
            uvs[2 * i] = (float)u;
            uvs[2 * i + 1] = (float)v;
        }
    }
    return !lm_failed(b->reader->err);
}

/* A `row_length` makes it a surface. */
static bool generate(builder *b, lm_fields *fields, size_t row_length)
{
    lm_reader *reader = b->reader;
    lm_locals locals = {.owner = LM_NEW(reader->arena, lm_instances, 1), .surface = row_length > 0};
    locals.owner->count = b->count;
    const double before = reader->cost;
    bool read =
        lm_locals_open(reader, &locals, lm_fields_get(fields, "params")) && read_columns(b, fields, false, add_rule);
    /* A normal that is not given takes three more points. */
    const bool makes_normals = row_length && !lm_cursor_given(lm_cursor_key(fields->object, "normal"));
    read = read && lm_repeat_cost(reader, before, (double)b->count * (makes_normals ? 4 : 1), fields->object);
    reader->built_cost += reader->cost - before;
    reader->cost = before;
    lm_locals_close(reader, &locals);
    lm_generator generator = lm_generator_start(reader, locals.owner);
    const bool done =
        read && (row_length ? generate_surface(b, &generator, row_length) : generate_cloud(b, &generator));
    lm_arena_release(&generator.arena);
    return done;
}

static bool read_index(builder *b, lm_cursor at)
{
    if (!lm_cursor_given(at))
        return true;
    if (!lm_cursor_is_array(at, b->reader->err))
        return false;
    lm_geometry *geometry = b->geometry;
    geometry->index = LM_NEW(b->reader->arena, uint32_t, lm_cursor_count(at));
    LM_EACH (item, at)
        geometry->index[geometry->index_count++] = (uint32_t)lm_cursor_whole(item, 0, b->count - 1, b->reader->err);
    return !lm_failed(b->reader->err);
}

static size_t count_positions(lm_reader *reader, lm_cursor at)
{
    const size_t length = cJSON_IsArray(at.node) ? lm_cursor_count(at) : 0;
    if (length == 0)
        lm_fail_type(reader->err, at, "a list of points, each [x, y, z]");
    else if (is_flat(at) && length % 3 != 0)
        lm_fail_at(reader->err, at, "give x, y and z for each point", "%zu numbers are not whole points", length);
    return is_flat(at) ? length / 3 : length;
}

lm_geometry *lm_read_vertices(lm_reader *reader, lm_fields *fields)
{
    const lm_cursor positions = lm_cursor_key(fields->object, "positions");
    const bool generated = !positions.node && (lm_cursor_key(fields->object, "count").node ||
                                               lm_cursor_key(fields->object, "position").node);
    builder b = {.reader = reader, .geometry = lm_geometry_new(reader->arena)};
    b.count = generated ? lm_read_fixed_whole(reader, lm_fields_get(fields, "count"), 1, LM_MAX_VERTICES)
                        : count_positions(reader, positions);
    const bool done = !lm_failed(reader->err) && lm_scene_count_vertices(reader->scene, (double)b.count, reader->err) &&
                      lm_may_make_vertices(reader) &&
                      (generated ? generate(&b, fields, 0) : read_columns(&b, fields, true, read_list)) &&
                      read_index(&b, lm_fields_get(fields, "index")) && lm_geometry_finish(b.geometry, reader->err);
    return done ? b.geometry : NULL;
}

static void index_grid(lm_arena *arena, lm_geometry *geometry, size_t slices, size_t stacks)
{
    geometry->index = LM_NEW(arena, uint32_t, 6 * slices * stacks);
    for (size_t row = 0; row < stacks; row++) {
        for (size_t i = 0; i < slices; i++) {
            const size_t corner = row * (slices + 1) + i, above = corner + slices + 1;
            const size_t quad[] = {corner, corner + 1, above, corner + 1, above + 1, above};
            for (size_t k = 0; k < LM_COUNT(quad); k++)
                geometry->index[geometry->index_count++] = (uint32_t)quad[k];
        }
    }
}

static size_t read_divisions(lm_reader *reader, lm_cursor at)
{
    return lm_cursor_given(at) ? lm_read_fixed_whole(reader, at, 1, LM_MAX_VERTICES) : 8;
}

lm_geometry *lm_read_surface(lm_reader *reader, lm_fields *fields)
{
    const size_t slices = read_divisions(reader, lm_fields_get(fields, "slices"));
    const size_t stacks = read_divisions(reader, lm_fields_get(fields, "stacks"));
    if (lm_failed(reader->err) ||
        !lm_scene_count_vertices(reader->scene, (double)(slices + 1) * (double)(stacks + 1), reader->err) ||
        !lm_may_make_vertices(reader))
        return NULL;
    builder b = {.reader = reader, .geometry = lm_geometry_new(reader->arena), .count = (slices + 1) * (stacks + 1)};
    if (!generate(&b, fields, slices + 1))
        return NULL;
    index_grid(reader->arena, b.geometry, slices, stacks);
    return lm_geometry_finish(b.geometry, reader->err) ? b.geometry : NULL;
}
