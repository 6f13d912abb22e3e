#include "source/scene/read/native/overrides.h"

#include <string.h>

#include "source/scene/read/native/lights.h"
#include "source/scene/read/native/materials.h"
#include "source/scene/read/native/objects.h"
#include "source/scene/read/native/post.h"
#include "source/scene/read/native/property_values.h"

/* A pattern may match objects of several kinds. Each takes the keys that it has, and a key that none has is an
 * error, so the keys asked for are gathered over all of them. */
typedef struct {
    lm_reader *reader;
    lm_cursor entry, material;
    lm_fields keys, material_keys;
    lm_map remade;           /* the changed copy of each material */
    lm_map changed_uniforms; /* the entries that some shader had */
    lm_strings uniform_names;
    lm_node replacements[LM_NODE_LIGHT]; /* by the type of node: the materials that take the place of its own */
    size_t matches;
} override;

static void gather_keys(lm_fields *all, const lm_fields *one)
{
    for (size_t i = 0; i < one->asked_count; i++)
        if (lm_names_find(LM_STRING_NAMES(all->asked, all->asked_count), one->asked[i]) == LM_NONE)
            lm_fields_get(all, one->asked[i]);
}

static bool replaces_material(const override *o)
{
    return !cJSON_IsObject(o->material.node) || lm_cursor_key(o->material, "type").node;
}

/* Other objects may share the material, so a copy is changed. It keeps its place in the order of drawing. */
static const lm_material *remake_material(override *o, const lm_material *source)
{
    lm_reader *reader = o->reader;
    lm_material *material = lm_map_get_pointer(&o->remade, source);
    if (material)
        return material;
    material = lm_duplicate(reader->arena, source, 1, sizeof *source);
    lm_map_put_pointer(&o->remade, source, material);
    lm_fields fields;
    lm_fields_open(&fields, o->material, reader->err);
    lm_read_material_fields(reader, &fields, material, &o->changed_uniforms);
    gather_keys(&o->material_keys, &fields);
    for (size_t i = 0; i < source->uniforms.count; i++)
        *LM_PUSH(reader->scratch, o->uniform_names) = source->uniforms.items[i].name;
    return material;
}

static void change_materials(override *o, lm_node *node)
{
    lm_reader *reader = o->reader;
    if (replaces_material(o)) {
        lm_node *replacement = &o->replacements[node->type];
        if (replacement->materials.count == 0 || cJSON_IsArray(o->material.node)) {
            *replacement = *node;
            lm_read_node_materials(reader, o->material, replacement);
        }
        node->materials = replacement->materials;
        node->uses_groups = replacement->uses_groups;
        return;
    }
    const size_t count = node->materials.count;
    const lm_material **materials = LM_NEW(reader->arena, const lm_material *, count);
    for (size_t i = 0; i < count; i++)
        materials[i] = node->materials.items[i] ? remake_material(o, node->materials.items[i]) : NULL;
    node->materials = (__typeof__(node->materials)){materials, count, count};
}

/* The pose and visibility are the named object's alone, since its children follow it. The rest reaches inside. */
static void change_node(override *o, lm_node *node, bool named)
{
    lm_reader *reader = o->reader;
    const int type = (int)lm_node_object_type(node);
    lm_fields fields;
    lm_fields_open(&fields, o->entry, reader->err);
    if (named && !node->is_copy_root)
        lm_read_placement(reader, &fields, node);
    if (named)
        lm_read_properties(reader, &fields, &lm_object_properties, type, &node->state, &node->bindings);
    if (named || !node->light)
        lm_read_properties(reader, &fields, &lm_drawing_properties, type, &node->state, &node->bindings);
    if (node->light) {
        node->light = lm_duplicate(reader->arena, node->light, 1, sizeof *node->light);
        lm_read_light(reader, &fields, node->light);
    }
    if (node->materials.count > 0 && lm_cursor_given(lm_fields_get(&fields, "material")))
        change_materials(o, node);
    gather_keys(&o->keys, &fields);
}

static void change_pass(override *o, lm_node *pass)
{
    lm_fields fields;
    lm_fields_open(&fields, o->entry, o->reader->err);
    lm_read_pass_visible(o->reader, &fields, pass);
    if (lm_cursor_given(lm_fields_get(&fields, "material")) && replaces_material(o))
        lm_fail_at(o->reader->err, o->material, "change its values, or give the scene another \"post\"",
                   "a pass's material cannot be replaced");
    else if (lm_cursor_given(o->material))
        change_materials(o, pass);
    gather_keys(&o->keys, &fields);
}

static void change_tree(override *o, lm_node *node, bool inside)
{
    /* `*` takes in what is drawn or shines with no name, but not the unnamed holders that importing adds. */
    const bool may_be_named = node->name[0] || (!inside && (node->materials.count > 0 || node->light));
    const bool named = may_be_named && lm_name_matches(o->entry.key, node->name);
    o->matches += named;
    if (node->steps.count)
        change_pass(o, node);
    else if (named || inside)
        change_node(o, node, named);
    for (size_t i = 0; i < node->children.count && !lm_failed(o->reader->err); i++)
        change_tree(o, node->children.items[i], named || inside);
}

typedef LM_LIST(lm_node *) node_list;

static lm_map index_by_name(const lm_reader *reader)
{
    lm_map by_name = {.arena = reader->scratch};
    for (size_t id = reader->file_group->first_node; id < reader->scene->nodes.count; id++) {
        lm_node *node = reader->scene->nodes.items[id];
        if (!node->name[0])
            continue;
        node_list *same = lm_map_get_text(&by_name, node->name);
        if (!same) {
            same = LM_NEW(reader->scratch, node_list, 1);
            lm_map_put_text(&by_name, node->name, same);
        }
        *LM_PUSH(reader->scratch, *same) = node;
    }
    return by_name;
}

static bool is_inside_namesake(const lm_node *node, const lm_node *top)
{
    for (const lm_node *above = node->parent; above && above != top; above = above->parent)
        if (lm_text_equal(above->name, node->name))
            return true;
    return false;
}

/* A plain name is looked up, so that an override for each of many objects does not search them all each time. */
static void change_matches(override *o, const lm_map *by_name)
{
    const lm_node *top = o->reader->file_group->parent;
    if (strpbrk(o->entry.key, "*?")) {
        for (size_t i = 0; i < top->children.count; i++)
            change_tree(o, top->children.items[i], false);
        return;
    }
    const node_list *same = lm_map_get_text(by_name, o->entry.key);
    for (size_t i = 0; same && i < same->count; i++)
        if (!is_inside_namesake(same->items[i], top))
            change_tree(o, same->items[i], false);
}

static bool check_uniforms(override *o)
{
    LM_EACH_ENTRY (entry, lm_cursor_key(o->material, "uniforms"))
        if (lm_cursor_given(entry) && !lm_map_get_pointer(&o->changed_uniforms, entry.node))
            return lm_fail_unknown_at(o->reader->err, entry, "uniform", entry.key,
                                      LM_STRING_NAMES(o->uniform_names.items, o->uniform_names.count));
    return true;
}

static bool read_override(lm_reader *reader, lm_cursor entry, const lm_map *by_name)
{
    override o = {.reader = reader,
                  .entry = entry,
                  .material = lm_cursor_key(entry, "material"),
                  .remade = {.arena = reader->scratch},
                  .changed_uniforms = {.arena = reader->scratch}};
    const bool changes_material = lm_cursor_given(o.material) && !replaces_material(&o);
    if (!lm_fields_open(&o.keys, entry, reader->err))
        return false;
    if (changes_material)
        lm_fields_open(&o.material_keys, o.material, reader->err);
    const size_t first_aim = reader->aims.count;
    change_matches(&o, by_name);
    if (o.matches == 0) {
        lm_scene_fail_unknown_node(reader->scene, entry.key, reader->err);
        return lm_error_locate_at(reader->err, entry);
    }
    return lm_fields_close(&o.keys) &&
           (!changes_material || (lm_fields_close(&o.material_keys) && check_uniforms(&o))) &&
           lm_aim_lights(reader, first_aim, reader->file_group->first_node, true);
}

bool lm_read_overrides(lm_reader *reader, lm_cursor at)
{
    if (!lm_cursor_is_object(at, reader->err))
        return false;
    const lm_map by_name = index_by_name(reader);
    LM_EACH_ENTRY (entry, at)
        if (!read_override(reader, entry, &by_name))
            return false;
    return true;
}
