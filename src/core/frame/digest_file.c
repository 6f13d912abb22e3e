/* A digest as text. Objects stand in the order of their tree, and share materials and bounds through two tables. */
#include "core/frame/digest.h"

/* Lists of plain values are on one line already. */
static void add_json(lm_text *out, const cJSON *value)
{
    lm_json_write(out, value);
    out->chars[--out->length] = '\0';
}

static void add_key(lm_text *out, const char *before, const char *key)
{
    lm_text_add(out, before);
    add_json(out, lm_json_string(out->arena, key));
    lm_text_add(out, ": ");
}

static void add_members(lm_text *out, const cJSON *values, const char *first, const char *later)
{
    for (const cJSON *value = values->child; value; value = value->next) {
        add_key(out, value == values->child ? first : later, value->string);
        add_json(out, value);
    }
}

/* The label of one with no name. The file leaves it out, so that a new object changes no other line. */
static const char *made_up_label(lm_arena *arena, const lm_digest *digest, const lm_digest_object *object,
                                 size_t position)
{
    const char *type = lm_json_get_string(object->values, "type");
    return lm_format(arena, "%.20s %zu%s%.120s", type ? type : "", position, object->parent ? " of " : "",
                     digest->objects.items[object->parent].label);
}

/* A table whose entries are each written once, under the first name that they come with. */
typedef struct {
    lm_text text;
    lm_map by_content, names;
} table;

static table table_new(lm_arena *arena)
{
    return (table){{.arena = arena}, {.arena = arena}, {.arena = arena}};
}

static const char *add_entry(table *to, const char *wanted, const char *content)
{
    const char *name = lm_map_get_text(&to->by_content, content);
    if (name)
        return name;
    lm_map_put_text(&to->by_content, content, name = lm_unique_name_as(&to->names, wanted, " #", ""));
    add_key(&to->text, to->text.length ? ",\n    " : "\n    ", name);
    lm_text_add(&to->text, content);
    return name;
}

typedef struct {
    lm_arena *arena;
    table materials, bounds;
    lm_map material_names; /* by their values */
} writer;

/* `user` is the name of an object that has it, or NULL. */
static cJSON *name_material(writer *work, const char *user, const lm_digest_material *material)
{
    const char *name = lm_map_get_pointer(&work->material_names, material->values);
    if (!name) {
        lm_text content = {.arena = work->arena};
        add_members(&content, material->values, "{", ", ");
        lm_text_add(&content, "}");
        name = material->name && *material->name ? lm_text_as_utf8(work->arena, material->name) : user;
        name = add_entry(&work->materials, name ? name : "material", content.chars);
        lm_map_put_pointer(&work->material_names, material->values, name);
    }
    return lm_json_string(work->arena, name);
}

static void add_bounds(writer *work, const lm_digest_object *object, const char *shape)
{
    const lm_bounds box = object->bounds;
    if (lm_map_get_text(&work->bounds.by_content, shape))
        return;
    lm_map_put_text(&work->bounds.by_content, shape, shape);
    add_key(&work->bounds.text, work->bounds.text.length ? ",\n    " : "\n    ", shape);
    lm_text_format(&work->bounds.text, "[%.4g, %.4g, %.4g, %.4g, %.4g, %.4g]", box.min.x + 0.0, box.min.y + 0.0,
                   box.min.z + 0.0, box.max.x + 0.0, box.max.y + 0.0, box.max.z + 0.0);
}

/* The key of its bounds. NULL for one that draws nothing. */
static const char *shape_of(lm_arena *arena, const cJSON *values)
{
    const char *geometry = lm_json_get_string(values, "geometry"), *instances = lm_json_get_string(values, "instances");
    return geometry && instances ? lm_format(arena, "%s %s", geometry, instances) : geometry;
}

static void add_object(writer *work, lm_text *out, const lm_digest_object *object, const char *name)
{
    cJSON *materials = lm_json_array(work->arena);
    for (size_t i = 0; i < object->materials.count; i++)
        lm_json_append(materials, name_material(work, name, &object->materials.items[i]));
    if (name) {
        add_key(out, ", ", "name");
        add_json(out, lm_json_string(work->arena, name));
    }
    add_members(out, object->values, ", ", ", ");
    if (object->materials.count) {
        add_key(out, ", ", "material");
        add_json(out, object->materials.count > 1 ? materials : materials->child);
    }
    if (object->has_bounds)
        add_bounds(work, object, shape_of(work->arena, object->values));
}

typedef struct {
    size_t first_child, last_child, next; /* 0 for none */
    size_t children, position, depth;
} tree_node;

static const tree_node *link_tree(lm_arena *arena, const lm_digest *digest)
{
    tree_node *nodes = LM_NEW(arena, tree_node, digest->objects.count);
    for (size_t i = 1; i < digest->objects.count; i++) {
        tree_node *parent = &nodes[digest->objects.items[i].parent];
        *(parent->last_child ? &nodes[parent->last_child].next : &parent->first_child) = i;
        parent->last_child = i;
        nodes[i].position = ++parent->children;
        nodes[i].depth = parent->depth + 1;
    }
    return nodes;
}

static void add_objects(writer *work, lm_text *out, const lm_digest *digest)
{
    const tree_node *nodes = link_tree(work->arena, digest);
    for (size_t i = nodes->first_child; i;) {
        const lm_digest_object *object = &digest->objects.items[i];
        const bool is_named =
            !lm_text_equal(object->label, made_up_label(work->arena, digest, object, nodes[i].position));
        lm_text_format(out, "%s\n    {\"depth\": %zu", i == nodes->first_child ? "" : ",", nodes[i].depth);
        add_object(work, out, object, is_named ? object->label : NULL);
        lm_text_add(out, "}");
        const size_t child = nodes[i].first_child;
        while (!child && i && !nodes[i].next)
            i = digest->objects.items[i].parent;
        i = child ? child : nodes[i].next;
    }
}

static void add_frame(lm_arena *arena, lm_text *out, const lm_digest *digest)
{
    writer work = {arena, table_new(arena), table_new(arena), {.arena = arena}};
    lm_text_add(out, ",\n  \"frame\": {");
    add_members(out, digest->frame, "\n    ", ",\n    ");
    lm_text_add(out, "\n  },\n  \"objects\": [");
    add_objects(&work, out, digest);
    lm_text_format(out, "\n  ],\n  \"materials\": {%s\n  },\n  \"bounds\": {%s\n  }", lm_text_get(&work.materials.text),
                   lm_text_get(&work.bounds.text));
}

void lm_digest_write(lm_text *out, const lm_digest *digest)
{
    lm_arena scratch = {0};
    lm_text text = {.arena = &scratch};
    lm_text_format(&text, "{\n  \"lookmeterDigest\": %d", LM_DIGEST_VERSION);
    if (digest->canvas)
        lm_text_format(&text, ",\n  \"canvas\": \"%s\"", digest->canvas);
    else
        add_frame(&scratch, &text, digest);
    lm_text_format(out, "%s\n}\n", text.chars);
    lm_arena_release(&scratch);
}

typedef struct {
    lm_arena *arena;
    lm_map materials, bounds; /* by key */
    lm_error *err;
} reader;

/* An object that later ones may lie in. */
typedef struct {
    size_t index, children;
} ancestor;

static bool is_plain(const cJSON *value)
{
    for (const cJSON *item = value->child; item; item = item->next)
        if (!cJSON_IsNumber(item) && !cJSON_IsNull(item))
            return false;
    return !cJSON_IsObject(value);
}

/* All but those that tie an object to its place and its materials, if it `has_links`. */
static const cJSON *read_values(const reader *work, lm_cursor at, bool has_links)
{
    static const char *const links[] = {"depth", "name", "material"};
    cJSON *values = lm_json_object(work->arena);
    if (!lm_cursor_is_object(at, work->err))
        return values;
    LM_EACH (value, at) {
        if (has_links && lm_names_find(LM_STRING_NAMES(links, LM_COUNT(links)), value.key) != LM_NONE)
            continue;
        if (!is_plain(value.node))
            lm_fail_type(work->err, value, "a number, a list of numbers, text, true or false");
        lm_json_add(work->arena, values, value.key, lm_json_copy(work->arena, value.node));
    }
    return values;
}

static void read_material(const reader *work, lm_cursor at, lm_digest_object *object)
{
    const char *name = lm_cursor_string(at, work->err);
    const cJSON *values = lm_map_get_text(&work->materials, name);
    if (values)
        *LM_PUSH(work->arena, object->materials) = (lm_digest_material){name, values};
    else
        lm_fail_at(work->err, at, NULL, "there is no material \"%.200s\"", name);
}

static lm_digest_object read_object(const reader *work, lm_cursor at, const lm_digest *digest, ancestor *parent)
{
    const lm_cursor material = lm_cursor_key(at, "material");
    lm_digest_object object = {lm_cursor_string_or(lm_cursor_key(at, "name"), NULL, work->err), parent->index,
                               .values = read_values(work, at, true)};
    lm_cursor_string(lm_cursor_key(at, "type"), work->err);
    parent->children++;
    object.label = object.label ? object.label : made_up_label(work->arena, digest, &object, parent->children);
    if (cJSON_IsArray(material.node)) {
        LM_EACH (each, material)
            read_material(work, each, &object);
    } else if (material.node) {
        read_material(work, material, &object);
    }
    const char *shape = shape_of(work->arena, object.values);
    const double *box = shape ? lm_map_get_text(&work->bounds, shape) : NULL;
    object.has_bounds = box;
    if (box)
        object.bounds = (lm_bounds){lm_vec3_from_doubles(box), lm_vec3_from_doubles(box + 3)};
    return object;
}

static void read_frame(reader *work, lm_fields *fields, lm_digest *digest)
{
    const lm_cursor materials = lm_fields_get(fields, "materials"), bounds = lm_fields_get(fields, "bounds");
    const lm_cursor objects = lm_fields_get(fields, "objects");
    digest->frame = read_values(work, lm_fields_get(fields, "frame"), false);
    if (!lm_cursor_is_object(materials, work->err) || !lm_cursor_is_object(bounds, work->err) ||
        !lm_cursor_is_array(objects, work->err))
        return;
    LM_EACH (material, materials)
        lm_map_put_text(&work->materials, material.key, read_values(work, material, false));
    LM_EACH (shape, bounds) {
        double *box = LM_NEW(work->arena, double, 6);
        lm_cursor_numbers(shape, box, 6, work->err);
        lm_map_put_text(&work->bounds, shape.key, box);
    }
    *LM_PUSH(work->arena, digest->objects) = (lm_digest_object){.label = "", .values = lm_json_object(work->arena)};
    LM_LIST(ancestor) above = {0};
    *LM_PUSH(work->arena, above) = (ancestor){0};
    for (lm_cursor at = lm_cursor_first(objects); at.node && lm_cursor_is_object(at, work->err);
         at = lm_cursor_next(at)) {
        above.count = lm_cursor_whole(lm_cursor_key(at, "depth"), 1, above.count, work->err);
        if (lm_failed(work->err))
            return;
        const lm_digest_object object = read_object(work, at, digest, &above.items[above.count - 1]);
        *LM_PUSH(work->arena, above) = (ancestor){digest->objects.count, 0};
        *LM_PUSH(work->arena, digest->objects) = object;
    }
}

bool lm_digest_read(lm_arena *arena, const lm_document *document, lm_digest *digest, lm_error *err)
{
    reader work = {arena, {.arena = arena}, {.arena = arena}, err};
    lm_fields fields;
    *digest = (lm_digest){0};
    if (!lm_fields_open(&fields, lm_cursor_root(document), err))
        return false;
    const lm_cursor version = lm_fields_get(&fields, "lookmeterDigest");
    if (lm_cursor_number(version, err) != LM_DIGEST_VERSION)
        return lm_fail_at(err, version, "upgrade lookmeter", "this program reads version %d of a digest",
                          LM_DIGEST_VERSION);
    digest->canvas = lm_cursor_string_or(lm_fields_get(&fields, "canvas"), NULL, err);
    if (!digest->canvas)
        read_frame(&work, &fields, digest);
    return lm_fields_close(&fields);
}
