/* A three-quarter view that holds all that is drawn, from a side where there is something to see. */
#include "core/frame/triangles.h"
#include "source/scene/evaluate/evaluation.h"
#include "source/scene/evaluate/frame.h"

static const double MARGIN = 1.08;
/* A side will do if it shows this share of the surface that the best side shows. */
static const double ENOUGH = 0.6;
enum { SAMPLED_TRIANGLES = 8192, FEWEST_PER_MESH = 16, LOOP_STEPS = 12 };

/* Degrees round from +z and up from the ground, the most natural first. */
static const struct {
    double round, up;
} sides[] = {{32, 20},  {25, 52},   {62, 20},  {-32, 20}, {-62, 20},
             {148, 20}, {-148, 20}, {25, -52}, {155, 52}, {155, -52}};
enum { SIDE_COUNT = LM_COUNT(sides) };

typedef struct {
    lm_vec3 towards[SIDE_COUNT];
    double areas[SIDE_COUNT];
} survey;

static lm_vec3 box_corner(lm_bounds box, int corner)
{
    return (lm_vec3){corner & 1 ? box.max.x : box.min.x, corner & 2 ? box.max.y : box.min.y,
                     corner & 4 ? box.max.z : box.min.z};
}

static lm_bounds with_box(lm_bounds all, lm_bounds box, const lm_mat4 *matrix)
{
    for (int corner = 0; corner < 8; corner++)
        all = lm_bounds_with(all, lm_mat4_point(matrix, box_corner(box, corner)));
    return all;
}

static lm_mat4 instance_world(const lm_shown_node *object, size_t index)
{
    if (!object->instances)
        return *object->world;
    const lm_mat4 local = lm_mat4_from_floats(object->instances->matrices + 16 * index);
    return lm_mat4_multiply(object->world, &local);
}

static lm_bounds world_box(const lm_shown_node *object)
{
    if (object->node->type == LM_NODE_SPRITE) {
        const double r = object->sphere.radius;
        const lm_vec3 reach = {r, r, r};
        return (lm_bounds){lm_vec3_sub(object->sphere.center, reach), lm_vec3_add(object->sphere.center, reach)};
    }
    lm_bounds box = LM_BOUNDS_EMPTY;
    for (size_t i = 0; i < (object->instances ? object->instances->count : 1); i++) {
        const lm_mat4 world = instance_world(object, i);
        box = with_box(box, object->geometry->box, &world);
    }
    return box;
}

/* `normal` is as long as the surface is large. */
static void add_surface(survey *seen, lm_vec3 normal, lm_side side)
{
    for (int i = 0; i < SIDE_COUNT; i++) {
        const double facing = lm_vec3_dot(normal, seen->towards[i]);
        seen->areas[i] += side == LM_SIDE_DOUBLE ? fabs(facing) : fmax(side == LM_SIDE_BACK ? -facing : facing, 0);
    }
}

static void add_mesh(survey *seen, const lm_shown_node *object, size_t most)
{
    const lm_attribute *position = lm_geometry_find(object->geometry, "position");
    const size_t count = lm_geometry_triangle_count(object->geometry), taken = count < most ? count : most;
    const lm_mat4 world = instance_world(object, 0);
    const double weight = (double)(count * (object->instances ? object->instances->count : 1)) *
                          (lm_mat4_determinant(object->world) < 0 ? -1 : 1);
    for (size_t i = 0; position && i < taken; i++) {
        lm_vec3 p[3];
        for (size_t k = 0; k < 3; k++)
            p[k] = lm_mat4_point(
                &world, lm_attribute_vector(position, lm_geometry_corner(object->geometry, i * count / taken, k)));
        const lm_vec3 normal = lm_vec3_cross(lm_vec3_sub(p[1], p[0]), lm_vec3_sub(p[2], p[0]));
        add_surface(seen, lm_vec3_scale(normal, weight / (double)taken), object->node->materials.items[0]->state.side);
    }
}

static lm_vec3 choose_side(lm_shown_nodes objects, lm_bounds box)
{
    survey seen = {0};
    for (int i = 0; i < SIDE_COUNT; i++) {
        const double round = lm_radians(sides[i].round), up = lm_radians(sides[i].up);
        seen.towards[i] = (lm_vec3){sin(round) * cos(up), sin(up), cos(round) * cos(up)};
    }
    bool any_mesh = false;
    for (size_t i = 0; i < objects.count; i++)
        if (objects.items[i].node->type == LM_NODE_MESH) {
            add_mesh(&seen, &objects.items[i], FEWEST_PER_MESH + SAMPLED_TRIANGLES / objects.count);
            any_mesh = true;
        }
    if (!any_mesh) {
        const lm_vec3 size = lm_vec3_sub(box.max, box.min);
        add_surface(&seen, (lm_vec3){size.y * size.z, 0, 0}, LM_SIDE_DOUBLE);
        add_surface(&seen, (lm_vec3){0, size.x * size.z, 0}, LM_SIDE_DOUBLE);
        add_surface(&seen, (lm_vec3){0, 0, size.x * size.y}, LM_SIDE_DOUBLE);
    }
    double best = 0;
    for (int i = 0; i < SIDE_COUNT; i++)
        best = fmax(best, seen.areas[i]);
    for (int i = 0; i < SIDE_COUNT; i++)
        if (seen.areas[i] >= ENOUGH * best)
            return seen.towards[i];
    return seen.towards[0];
}

static bool shows(const lm_shown_node *object)
{
    if (!object->geometry || object->sphere.radius < 0)
        return false;
    for (size_t i = 0; i < object->node->materials.count; i++)
        if (object->node->materials.items[i] && object->node->materials.items[i]->state.visible)
            return object->node->materials.items[0] != NULL;
    return false;
}

/* How far from `center` a camera with these axes must stand to see every box. */
static double distance_to_fit(const lm_bounds *boxes, size_t count, lm_vec3 center, const lm_mat4 *axes, double slope_y,
                              double slope_x)
{
    double distance = 0;
    for (size_t i = 0; i < count; i++)
        for (int corner = 0; corner < 8; corner++) {
            const lm_vec3 point = lm_vec3_sub(box_corner(boxes[i], corner), center);
            const double across = fabs(lm_vec3_dot(point, lm_mat4_column(axes, 0))) / slope_x;
            const double upward = fabs(lm_vec3_dot(point, lm_mat4_column(axes, 1))) / slope_y;
            distance = fmax(distance, lm_vec3_dot(point, lm_mat4_column(axes, 2)) + MARGIN * fmax(across, upward));
        }
    return distance;
}

/* Where each object is, and the side to see them from. */
typedef struct lm_layout {
    lm_bounds *boxes; /* by node until they are packed */
    size_t count;
    lm_bounds all;
    lm_vec3 side;
} lm_layout;

static bool add_objects(lm_evaluation *evaluation, bool is_first, lm_layout *layout, lm_error *err)
{
    lm_shown_nodes objects = {0};
    if (!lm_gather_objects(evaluation, &objects, NULL, err))
        return false;
    size_t count = 0;
    for (size_t i = 0; i < objects.count; i++)
        if (shows(&objects.items[i])) {
            const lm_bounds box = world_box(&objects.items[i]);
            lm_bounds *kept = &layout->boxes[objects.items[i].node->id];
            *kept = lm_bounds_with(lm_bounds_with(*kept, box.min), box.max);
            layout->all = lm_bounds_with(lm_bounds_with(layout->all, box.min), box.max);
            objects.items[count++] = objects.items[i];
        }
    objects.count = count;
    if (is_first)
        layout->side = choose_side(objects, count > 0 ? layout->all : (lm_bounds){0});
    return true;
}

/* A camera that followed an animation would hide its motion, so the whole loop is framed. */
static bool add_whole_loop(lm_evaluation *evaluation, lm_layout *layout, lm_error *err)
{
    lm_arena memory = {0};
    lm_evaluator *evaluator = lm_evaluator_new(&memory, evaluation->scene);
    bool ok = true;
    for (int step = 0; ok && step <= LOOP_STEPS; step++) {
        lm_arena scratch = {0};
        ok = add_objects(lm_evaluation_in_loop(evaluation, evaluator, &scratch, (double)step / LOOP_STEPS), step == 0,
                         layout, err);
        lm_arena_release(&scratch);
    }
    lm_arena_release(&memory);
    return ok;
}

static const lm_layout *lay_out(lm_evaluation *evaluation, lm_arena *arena, lm_error *err)
{
    const size_t node_count = evaluation->scene->nodes.count;
    lm_layout *layout = LM_NEW(arena, lm_layout, 1);
    *layout = (lm_layout){.boxes = LM_NEW(arena, lm_bounds, node_count), .all = LM_BOUNDS_EMPTY};
    for (size_t id = 0; id < node_count; id++)
        layout->boxes[id] = LM_BOUNDS_EMPTY;
    if (!(evaluation->playing && !evaluation->is_loop_sample ? add_whole_loop(evaluation, layout, err)
                                                             : add_objects(evaluation, true, layout, err)))
        return NULL;
    for (size_t id = 0; id < node_count; id++)
        if (layout->boxes[id].min.x <= layout->boxes[id].max.x)
            layout->boxes[layout->count++] = layout->boxes[id];

    /* Nothing at all, or a single point, is framed as a cube round it would be. */
    if (layout->count == 0 || lm_vec3_distance(layout->all.min, layout->all.max) == 0) {
        const lm_vec3 center = layout->count > 0 ? layout->all.min : (lm_vec3){0}, reach = {1, 1, 1};
        layout->all = layout->boxes[0] = (lm_bounds){lm_vec3_sub(center, reach), lm_vec3_add(center, reach)};
        layout->count = 1;
    }
    return layout;
}

static bool only_animations_move(const lm_scene *scene)
{
    for (size_t id = 0; id < scene->nodes.count; id++) {
        const lm_node *node = scene->nodes.items[id];
        if (node->pose_bindings.count > 0 || node->bindings.count > 0 || node->is_copy_root ||
            (node->instances && !node->instances->matrices))
            return false;
    }
    return true;
}

/* A loop's layout is kept for the next frame, unless an expression could change it. */
static const lm_layout *layout_of(lm_evaluation *evaluation, lm_error *err)
{
    if (!evaluation->playing || !only_animations_move(evaluation->scene))
        return lay_out(evaluation, evaluation->arena, err);
    lm_evaluator *evaluator = evaluation->evaluator;
    const char *animation = evaluation->shot->animation ? evaluation->shot->animation : "";
    const lm_layout *layout = lm_map_get_text(&evaluator->layouts, animation);
    if (!layout) {
        layout = lay_out(evaluation, evaluator->arena, err);
        lm_map_put_text(&evaluator->layouts, animation, layout);
    }
    return layout;
}

bool lm_framing_place(lm_evaluation *evaluation, double aspect, lm_camera_state *camera, lm_sphere *subject,
                      lm_error *err)
{
    const lm_layout *layout = layout_of(evaluation, err);
    if (!layout)
        return false;
    const lm_vec3 center = lm_vec3_mix(layout->all.min, layout->all.max, 0.5);
    *subject = (lm_sphere){center, lm_vec3_distance(layout->all.min, layout->all.max) / 2};

    const lm_mat4 axes = lm_mat4_look_at(layout->side, (lm_vec3){0}, camera->up);
    const double slope = tan(lm_radians(camera->fov) / 2) / camera->zoom;
    const double distance = distance_to_fit(layout->boxes, layout->count, center, &axes, slope, slope * aspect);
    camera->target = center;
    camera->position = lm_vec3_add(center, lm_vec3_scale(layout->side, fmax(distance, 1.05 * subject->radius)));
    return true;
}

/* How far from the camera the objects that follow it reach, such as a sky, going by their constant poses. */
static double reach_of_followers(const lm_node *node, bool following)
{
    following = following || node->follows_camera;
    double reach =
        following && node->geometry ? lm_vec3_length(node->geometry->sphere.center) + node->geometry->sphere.radius : 0;
    for (size_t i = 0; i < node->children.count; i++)
        reach = fmax(reach, reach_of_followers(node->children.items[i], following));
    const lm_vec3 scale = node->pose.scale;
    return reach * fmax(fmax(fabs(scale.x), fabs(scale.y)), fabs(scale.z)) +
           (following ? lm_vec3_length(node->pose.position) : 0);
}

void lm_framing_set_depth(const lm_scene *scene, lm_sphere subject, lm_camera_state *camera)
{
    const double distance = lm_vec3_distance(camera->position, subject.center);
    camera->near = fmax((distance - subject.radius) / 4, subject.radius / 200);
    camera->far = 2 * fmax(distance + subject.radius, reach_of_followers(scene->root, false));
}
