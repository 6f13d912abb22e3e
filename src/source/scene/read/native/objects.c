#include "source/scene/read/native/objects.h"

#include "core/base/limits.h"
#include "source/scene/read/native/branch.h"
#include "source/scene/read/native/dashes.h"
#include "source/scene/read/native/definitions.h"
#include "source/scene/read/native/geometries.h"
#include "source/scene/read/native/instances.h"
#include "source/scene/read/native/lights.h"
#include "source/scene/read/native/materials.h"
#include "source/scene/read/native/models.h"
#include "source/scene/read/native/property_values.h"

/* An object as written. What it draws is read before its place in the tree is known, since that decides whether GL
 * can instance it. */
typedef struct {
    lm_fields fields;
    lm_object_type type;
    const char *name;
    lm_node content;
    lm_cursor children, file, animation;
    size_t first_aim;
} description;

static bool read_list(lm_reader *reader, lm_cursor at, lm_node *parent);

static lm_node_type node_type(lm_object_type type)
{
    static const lm_node_type types[] = {[LM_OBJECT_MESH] = LM_NODE_MESH,          [LM_OBJECT_SPRITE] = LM_NODE_SPRITE,
                                         [LM_OBJECT_POINTS] = LM_NODE_POINTS,      [LM_OBJECT_LINE] = LM_NODE_LINE,
                                         [LM_OBJECT_LINE_SEGMENTS] = LM_NODE_LINE, [LM_OBJECT_LINE_LOOP] = LM_NODE_LINE,
                                         [LM_OBJECT_GROUP] = LM_NODE_GROUP,        [LM_OBJECT_MODEL] = LM_NODE_EMPTY};
    return type >= LM_OBJECT_AMBIENT_LIGHT ? LM_NODE_LIGHT : types[type];
}

lm_object_type lm_node_object_type(const lm_node *node)
{
    if (node->light)
        return (lm_object_type)(LM_OBJECT_AMBIENT_LIGHT + (int)node->light->type);
    for (lm_object_type type = LM_OBJECT_MESH; type < LM_OBJECT_GROUP; type++)
        if (node_type(type) == node->type)
            return type;
    return LM_OBJECT_GROUP;
}

bool lm_read_placement(lm_reader *reader, lm_fields *fields, lm_node *node)
{
    static const lm_choice words[] = {{"camera", true, NULL}, {"none", false, NULL}};
    static const lm_choices followed = LM_CHOICES("thing to follow", words);
    const lm_cursor follow = lm_fields_get(fields, "follow");
    if (lm_cursor_given(follow))
        node->follows_camera = lm_cursor_choice(follow, &followed, reader->err);
    for (size_t i = 0; node->matrix && i < lm_pose_properties.count; i++) {
        if (lm_cursor_given(lm_cursor_key(fields->object, lm_pose_properties.items[i].name))) {
            lm_mat4_decompose(node->matrix, &node->pose.position, &node->pose.rotation, &node->pose.scale);
            node->matrix = NULL;
        }
    }
    return lm_read_properties(reader, fields, &lm_pose_properties, 0, &node->pose, &node->pose_bindings);
}

static bool read_content(lm_reader *reader, description *d)
{
    lm_fields *fields = &d->fields;
    lm_node *content = &d->content;
    *content = (lm_node){.type = node_type(d->type), .state = LM_NODE_STATE_DEFAULTS};
    content->state.line_mode = d->type == LM_OBJECT_LINE_SEGMENTS ? LM_LINE_SEGMENTS
                               : d->type == LM_OBJECT_LINE_LOOP   ? LM_LINE_LOOP
                                                                  : LM_LINE_STRIP;
    if (!lm_read_properties(reader, fields, &lm_object_properties, (int)d->type, &content->state, &content->bindings) ||
        !lm_read_properties(reader, fields, &lm_drawing_properties, (int)d->type, &content->state, &content->bindings))
        return false;
    if (content->type == LM_NODE_LIGHT) {
        content->light = lm_light_new(reader->arena, (lm_light_type)(d->type - LM_OBJECT_AMBIENT_LIGHT));
        return lm_read_light(reader, fields, content->light);
    }
    if (d->type == LM_OBJECT_MODEL) {
        d->file = lm_fields_get(fields, "file");
        d->animation = lm_fields_get(fields, "animation");
    }
    if (d->type == LM_OBJECT_MODEL || d->type == LM_OBJECT_GROUP)
        return true;
    if (d->type != LM_OBJECT_SPRITE)
        content->geometry = lm_read_geometry(reader, lm_fields_get(fields, "geometry"));
    return !lm_failed(reader->err) && lm_read_node_materials(reader, lm_fields_get(fields, "material"), content) &&
           lm_measure_for_dashes(reader, fields->object, content);
}

static lm_node *add_node(lm_reader *reader, const description *d, lm_node *parent, lm_node_type type)
{
    lm_node *node = lm_scene_add_node(reader->scene, parent, type, d->name, reader->err);
    if (node)
        node->copy = reader->copy;
    lm_error_locate_at(reader->err, d->fields.object);
    return node;
}

/* What a model says of shadows, culling and order holds for all that it draws. */
static bool hand_down(lm_reader *reader, const description *d, size_t first_node)
{
    const lm_cursor order = lm_cursor_key(d->fields.object, "renderOrder");
    const lm_property *order_property =
        &lm_object_properties
             .items[lm_names_find(LM_NAMES(lm_object_properties.items, lm_object_properties.count), "renderOrder")];
    for (size_t id = first_node; id < reader->scene->nodes.count; id++) {
        lm_node *node = reader->scene->nodes.items[id];
        lm_fields fields;
        if (node->materials.count > 0 &&
            (!lm_fields_open(&fields, d->fields.object, reader->err) ||
             !lm_read_properties(reader, &fields, &lm_drawing_properties, (int)lm_node_object_type(node), &node->state,
                                 &node->bindings) ||
             (lm_cursor_given(order) &&
              !lm_read_property(reader, order, order_property, &node->state, &node->bindings))))
            return false;
    }
    return true;
}

static bool fill(lm_reader *reader, const description *d, lm_node *node)
{
    const lm_node *content = &d->content;
    node->state = content->state;
    node->bindings = content->bindings;
    node->geometry = content->geometry;
    node->materials = content->materials;
    node->uses_groups = content->uses_groups;
    node->light = content->light;
    const size_t first_inside = reader->scene->nodes.count;
    if (d->type == LM_OBJECT_MODEL &&
        (!lm_read_model(reader, d->file, d->animation, node) || !hand_down(reader, d, first_inside)))
        return false;
    return !lm_cursor_given(d->children) || read_list(reader, d->children, node);
}

/* The first copy is read even when there are none, so that its mistakes do not wait for a larger count. */
static bool add_copies(lm_reader *reader, const description *d, lm_node *holder, const lm_instances *instances)
{
    lm_scene *scene = reader->scene;
    const lm_copy *outer = reader->copy;
    reader->copy = lm_copy_new(scene, instances, 0, outer);
    lm_branch branch = lm_branch_start(scene, holder, reader->copy);
    lm_node *first = add_node(reader, d, holder, d->content.type);
    if (first) {
        first->is_copy_root = true;
        first->label = holder->label;
    }
    const bool read = first && fill(reader, d, first) && lm_aim_lights(reader, d->first_aim, branch.first_node, false);
    reader->copy = outer;
    if (!read)
        return false;
    lm_branch_end(&branch, scene, reader->scratch);
    if (instances->count * branch.node_count > LM_MAX_OBJECTS)
        return lm_fail_at(reader->err, lm_cursor_key(d->fields.object, "instances"),
                          "use fewer, or points, or instances of a mesh with no children",
                          "these instances make %zu objects, over the limit of %d",
                          instances->count * branch.node_count, LM_MAX_OBJECTS);
    if (instances->count == 0)
        lm_branch_remove(&branch, scene, holder);
    for (size_t i = 1; i < instances->count; i++)
        if (!lm_branch_repeat(&branch, scene, holder, lm_copy_new(scene, instances, i, outer), reader->err))
            return lm_error_locate_at(reader->err, lm_cursor_key(d->fields.object, "instances"));
    return true;
}

static bool read_instanced(lm_reader *reader, description *d, lm_node *node, lm_locals *locals)
{
    const lm_instances *instances = locals->owner;
    const size_t uses_before = locals->uses;
    const double cost_before = reader->cost;
    if (!read_content(reader, d) || !lm_fields_close(&d->fields))
        return false;
    if (d->type == LM_OBJECT_MESH && !lm_cursor_first(d->children).node && locals->uses == uses_before) {
        node->instances = instances;
        return fill(reader, d, node);
    }
    if (instances->rules.count > 0 && instances->rules.items[0].attributes.count > 0)
        return lm_fail_at(reader->err, lm_cursor_key(d->fields.object, "instances"),
                          "use a uniform, which here may read the instance's index and parameters",
                          "attributes are for a mesh with no children whose material is the same for every instance");
    node->type = LM_NODE_EMPTY;
    return add_copies(reader, d, node, instances) &&
           lm_repeat_cost(reader, cost_before, (double)instances->count, lm_cursor_key(d->fields.object, "instances"));
}

static bool read_object(lm_reader *reader, lm_cursor at, lm_node *parent)
{
    description d = {.first_aim = reader->aims.count};
    if (!lm_fields_open(&d.fields, at, reader->err))
        return false;
    d.type = (lm_object_type)lm_cursor_choice(lm_fields_get(&d.fields, "type"), &lm_object_types, reader->err);
    d.name = lm_cursor_string_or(lm_fields_get(&d.fields, "name"), NULL, reader->err);
    d.children = lm_fields_get(&d.fields, "children");
    const lm_cursor instances = lm_fields_get(&d.fields, "instances");
    lm_node *node = lm_failed(reader->err) ? NULL : add_node(reader, &d, parent, node_type(d.type));
    if (!node)
        return false;
    const bool starts_above =
        d.type == LM_OBJECT_HEMISPHERE_LIGHT || d.type == LM_OBJECT_DIRECTIONAL_LIGHT || d.type == LM_OBJECT_SPOT_LIGHT;
    if (starts_above && !lm_cursor_given(instances))
        node->pose.position.y = 1;
    node->pose.faces_back = d.type == LM_OBJECT_RECT_AREA_LIGHT;
    if (!lm_read_placement(reader, &d.fields, node))
        return false;
    if (!lm_cursor_given(instances))
        return read_content(reader, &d) && lm_fields_close(&d.fields) && fill(reader, &d, node);
    lm_locals locals = {.owner = LM_NEW(reader->arena, lm_instances, 1)};
    const bool done = lm_read_instances(reader, instances, &locals) && read_instanced(reader, &d, node, &locals);
    lm_locals_close(reader, &locals);
    return done;
}

static bool read_list(lm_reader *reader, lm_cursor at, lm_node *parent)
{
    if (!lm_cursor_is_array(at, reader->err))
        return false;
    LM_EACH (item, at)
        if (!read_object(reader, item, parent))
            return false;
    return true;
}

bool lm_read_objects(lm_reader *reader, lm_cursor at)
{
    const size_t first_aim = reader->aims.count;
    return read_list(reader, at, reader->file_group->parent) &&
           lm_aim_lights(reader, first_aim, reader->file_group->first_node, true);
}
