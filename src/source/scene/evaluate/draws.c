/* Culling, ordering and blending, as three.js's WebGLRenderer does them. */
#include <stdlib.h>

#include "core/base/limits.h"
#include "core/frame/view.h"
#include "source/scene/evaluate/evaluation.h"

/* An object, or one group of its geometry, with its material. */
typedef struct {
    const lm_shown_node *object;
    const lm_frame_material *material;
    size_t start, count;
    size_t sequence; /* in the tree */
    double depth;
    int variant;
    const lm_frame_material *casts_with[2];
} part;
typedef LM_LIST(part) parts;

static size_t end_of(size_t start, size_t count)
{
    return count > SIZE_MAX - start ? SIZE_MAX : start + count;
}

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

static bool add_part(lm_evaluation *evaluation, const lm_shown_node *object, lm_group group, parts *list, lm_error *err)
{
    const lm_node *node = object->node;
    if (group.material >= node->materials.count || !node->materials.items[group.material])
        return true;
    const lm_frame_material *material =
        lm_evaluate_material(evaluation, node->materials.items[group.material], node->copy, err);
    if (!material)
        return false;
    const lm_geometry *geometry = object->geometry;
    const size_t start = group.start > geometry->draw_start ? group.start : geometry->draw_start;
    const size_t end =
        smaller(smaller(end_of(group.start, group.count), end_of(geometry->draw_start, geometry->draw_count)),
                geometry->index ? geometry->index_count : geometry->vertex_count);
    if (material->state.visible && end > start) {
        part added = {object, material, start, end - start, .sequence = list->count};
        for (size_t i = 0; i < LM_COUNT(added.casts_with); i++)
            if (node->casts_with[i])
                added.casts_with[i] = lm_evaluate_material(evaluation, node->casts_with[i], node->copy, err);
        *LM_PUSH(evaluation->arena, *list) = added;
    }
    return !lm_failed(err);
}

/* Whether it may have vertices in view that lie outside the sphere that it is culled by. */
static bool may_reach(const lm_frustum *frustum, const lm_shown_node *object)
{
    const lm_material *material = object->node->materials.items[0];
    if (material && (material->shader.vertex.text || material->maps[LM_MAP_DISPLACEMENT]))
        return true;
    const lm_bounds box = object->geometry->box;
    const lm_sphere inner = {lm_vec3_mix(box.min, box.max, 0.5),
                             fmax(box.max.x - box.min.x, fmax(box.max.y - box.min.y, box.max.z - box.min.z)) / 2};
    return lm_frustum_touches(
        frustum, lm_sphere_transform(object->instances ? object->instances->sphere : inner, object->world));
}

typedef enum { DRAWN, CASTERS, CULLED } part_choice;

static bool list_parts(lm_evaluation *evaluation, lm_shown_nodes objects, const lm_view *view, part_choice choice,
                       parts *list, lm_error *err)
{
    const lm_frustum frustum = lm_view_frustum(view);
    const lm_group whole = {.count = SIZE_MAX};
    const bool culls = !evaluation->shot->in_full;
    for (size_t i = 0; i < objects.count; i++) {
        const lm_shown_node *object = &objects.items[i];
        if (!object->geometry || (choice != DRAWN && object->node->type == LM_NODE_SPRITE) ||
            (choice == CASTERS && !lm_object_casts(&evaluation->frame->state.renderer, &object->state)))
            continue;
        const bool is_culled = culls && object->state.frustum_culled && !lm_frustum_touches(&frustum, object->sphere);
        if (choice == CULLED ? !is_culled || !may_reach(&frustum, object) : is_culled)
            continue;
        const bool grouped = object->node->uses_groups;
        for (size_t k = 0; k < (grouped ? object->geometry->groups.count : 1); k++)
            if (!add_part(evaluation, object, grouped ? object->geometry->groups.items[k] : whole, list, err))
                return false;
    }
    return true;
}

#define ORDER_BY(a, b)                 \
    do {                               \
        if ((a) != (b))                \
            return (a) < (b) ? -1 : 1; \
    } while (0)

static int compare_unsorted(const void *first, const void *second)
{
    const part *a = first, *b = second;
    ORDER_BY(lm_material_layer(&a->material->state), lm_material_layer(&b->material->state));
    ORDER_BY(a->sequence, b->sequence);
    return 0;
}

/* Among opaque draws of one material, plain meshes come first, then skinned ones, then instanced ones. */
static int variant_of(const lm_shown_node *object)
{
    return (object->instances ? 2 : 0) + (object->node->skin ? 1 : 0);
}

static int compare_opaque(const part *a, const part *b)
{
    ORDER_BY(a->material->order, b->material->order);
    ORDER_BY(a->variant, b->variant);
    ORDER_BY(a->depth, b->depth);
    return 0;
}

static int compare_sorted(const void *first, const void *second)
{
    const part *a = first, *b = second;
    ORDER_BY(lm_material_layer(&a->material->state), lm_material_layer(&b->material->state));
    ORDER_BY(a->object->group_order, b->object->group_order);
    ORDER_BY(a->object->state.render_order, b->object->state.render_order);
    if (lm_material_layer(&a->material->state) > 0)
        ORDER_BY(b->depth, a->depth);
    else
        ORDER_BY(compare_opaque(a, b), 0);
    ORDER_BY(a->object->node->order, b->object->node->order);
    return compare_unsorted(a, b);
}

static void sort_parts(const lm_frame *frame, parts list)
{
    const int revision = frame->state.renderer.revision;
    const lm_mat4 clip = lm_mat4_multiply(&frame->view.projection, &frame->view.view);
    for (size_t i = 0; i < list.count; i++) {
        const lm_shown_node *object = list.items[i].object;
        const lm_vec3 place =
            LM_BEFORE(revision, SORTING_BY_SPHERE) ? lm_mat4_column(object->world, 3) : object->sphere.center;
        const double w = LM_BEFORE(revision, SORTING_IN_CLIP_SPACE) ? lm_mat4_point_w(&clip, place) : 1;
        const double depth = lm_mat4_point(&clip, place).z / w;
        list.items[i].variant = LM_BEFORE(revision, SORTING_BY_VARIANT) ? 0 : variant_of(object);
        list.items[i].depth = isnan(depth) ? 0 : depth;
    }
    if (list.count > 0)
        qsort(list.items, list.count, sizeof(part),
              frame->state.renderer.sort_objects ? compare_sorted : compare_unsorted);
}

static lm_draw draw_of(const part *from, lm_side side)
{
    const lm_shown_node *object = from->object;
    const lm_material_state *state = &from->material->state;
    const lm_rgb color = state->color, tint = object->tint;
    return (lm_draw){.object = object->object,
                     .state = object->state,
                     .material = from->material,
                     .casts_with = {from->casts_with[0], from->casts_with[1]},
                     .color = {color.r * tint.r, color.g * tint.g, color.b * tint.b},
                     .geometry = object->geometry,
                     .geometry_version = object->geometry_version,
                     .start = from->start,
                     .count = from->count,
                     .instances = object->instances,
                     .world = *object->world,
                     .side = side,
                     .opaque = !state->transparent && state->blending == LM_BLEND_NORMAL && !state->alpha_to_coverage};
}

static lm_blend custom_blend(lm_blend blend)
{
    blend.enabled = true;
    if ((int)blend.alpha.equation == -1)
        blend.alpha.equation = blend.color.equation;
    if ((int)blend.alpha.source == -1)
        blend.alpha.source = blend.color.source;
    if ((int)blend.alpha.destination == -1)
        blend.alpha.destination = blend.color.destination;
    return blend;
}

lm_blend lm_blend_of_material(const lm_material_state *state, int revision)
{
    if (state->blending == LM_BLEND_NONE || (state->blending == LM_BLEND_NORMAL && !state->transparent))
        return lm_blend_preset(LM_BLEND_NONE, false);
    if (state->blending == LM_BLEND_CUSTOM)
        return custom_blend(state->custom_blend);
    return LM_BEFORE(revision, PREMULTIPLIED_BLENDS)
               ? lm_blend_preset_before_r178(state->blending, state->premultiplied_alpha)
               : lm_blend_preset(state->blending, state->premultiplied_alpha);
}

/* `latest` has the factors that GL was last given, which a mode that three.js refuses goes on using. */
static lm_blend blend_of(lm_frame *frame, const part *from, lm_blend *latest, lm_map *warned)
{
    const lm_material_state *state = &from->material->state;
    const int revision = frame->state.renderer.revision;
    const lm_blend blend = lm_blend_of_material(state, revision);
    if (state->blending == LM_BLEND_NONE || (state->blending == LM_BLEND_NORMAL && !state->transparent))
        return blend;
    if (state->blending == LM_BLEND_CUSTOM || LM_BEFORE(revision, PREMULTIPLIED_BLENDS) || state->premultiplied_alpha ||
        state->blending == LM_BLEND_NORMAL || state->blending == LM_BLEND_ADDITIVE)
        return *latest = blend;

    const char *label = from->object->node->label;
    if (!lm_map_get_pointer(warned, from->material->shader))
        LM_WARN(&frame->warnings, LM_WARNING_BLEND_NEEDS_PREMULTIPLIED, label,
                LM_FACT_TEXT("blending", lm_choices_name(&lm_blendings, (int)state->blending)));
    lm_map_put_pointer(warned, from->material->shader, label);
    latest->color.equation = latest->alpha.equation = LM_EQUATION_ADD;
    return *latest;
}

static bool drawn_twice(const lm_material_state *state)
{
    return state->transparent && state->side == LM_SIDE_DOUBLE && !state->force_single_pass;
}

static bool check_triangles(const lm_draws *draws, lm_error *err)
{
    double triangles = 0;
    for (const lm_draw *draw = draws->items; draw < draws->items + draws->count; draw++) {
        triangles += (double)draw->count / 3 * (draw->instances ? (double)draw->instances->count : 1);
        if (triangles > LM_MAX_TRIANGLES)
            return lm_fail(err, NULL, "use fewer instances, or a simpler geometry",
                           "\"%s\" brings the shot to %.0f triangles, over the limit of %d", draw->object->label,
                           triangles, LM_MAX_TRIANGLES);
    }
    return true;
}

/* The picture does not need these, so a material that has no value is no failure. */
static void list_culled(lm_evaluation *evaluation, lm_shown_nodes objects)
{
    lm_frame *frame = evaluation->frame;
    parts list = {0};
    list_parts(evaluation, objects, &frame->view, CULLED, &list, &(lm_error){0});
    for (size_t i = 0; i < list.count; i++) {
        const lm_material_state *state = &list.items[i].material->state;
        lm_draw draw = draw_of(&list.items[i], state->side);
        draw.blend = state->blending == LM_BLEND_CUSTOM
                         ? custom_blend(state->custom_blend)
                         : lm_blend_preset(draw.opaque ? LM_BLEND_NONE : state->blending, state->premultiplied_alpha);
        *LM_PUSH(evaluation->arena, frame->culled) = draw;
    }
}

bool lm_list_draws(lm_evaluation *evaluation, lm_shown_nodes objects, lm_error *err)
{
    lm_frame *frame = evaluation->frame;
    lm_arena *arena = evaluation->arena;
    parts list = {.items = LM_NEW(arena, part, objects.count), .capacity = objects.count};
    if (!list_parts(evaluation, objects, &frame->view, DRAWN, &list, err))
        return false;
    sort_parts(frame, list);

    size_t count = list.count;
    for (size_t i = 0; i < list.count; i++)
        count += drawn_twice(&list.items[i].material->state);
    frame->draws = (lm_draws){.items = LM_NEW(arena, lm_draw, count), .count = count, .capacity = count};

    const lm_blend_rule replace = {LM_EQUATION_ADD, LM_FACTOR_ONE, LM_FACTOR_ZERO};
    lm_blend latest = {.enabled = true, .color = replace, .alpha = replace};
    lm_map warned = {.arena = arena};
    lm_draw *next = frame->draws.items;
    for (size_t i = 0; i < list.count; i++) {
        const lm_material_state *state = &list.items[i].material->state;
        lm_draw draw = draw_of(&list.items[i], state->side);
        if (LM_BEFORE(frame->state.renderer.revision, SMOOTH_COVERAGE))
            draw.opaque = !state->transparent && state->blending == LM_BLEND_NORMAL &&
                          !LM_BEFORE(frame->state.renderer.revision, OPAQUE_ALPHA);
        draw.blend = blend_of(frame, &list.items[i], &latest, &warned);
        if (drawn_twice(state)) {
            draw.side = LM_SIDE_BACK;
            *next++ = draw;
            draw.side = LM_SIDE_FRONT;
        }
        *next++ = draw;
    }
    list_culled(evaluation, objects);
    return check_triangles(&frame->draws, err);
}

bool lm_list_casters(lm_evaluation *evaluation, lm_shown_nodes objects, const lm_view *view, lm_draws *casters,
                     lm_error *err)
{
    parts list = {0};
    if (!list_parts(evaluation, objects, view, CASTERS, &list, err))
        return false;
    *casters = (lm_draws){LM_NEW(evaluation->arena, lm_draw, list.count), list.count, list.count};
    for (size_t i = 0; i < list.count; i++)
        casters->items[i] = draw_of(
            &list.items[i], lm_casting_side(&evaluation->frame->state.renderer, &list.items[i].material->state));
    return check_triangles(casters, err);
}
