/* Sets of instances, kept from frame to frame for as long as what their expressions read stays the same. */
#include <stdatomic.h>
#include <string.h>

#include "core/frame/view.h"
#include "source/scene/evaluate/evaluation.h"

enum { INSTANCES_PER_SCRATCH = 1024, MAX_ATTRIBUTE_SIZE = 4 };

typedef struct lm_instance_set {
    const lm_node *owner; /* the mesh, or the holder of the copies */
    const lm_instances *source;
    lm_step_state progress;
    uint64_t frame_number; /* of the last frame that used it; 0 while it holds nothing good */
    lm_reads reads;
    lm_placement *placements; /* for copies; the rest is for a mesh */
    lm_frame_instances packed;
    float *matrices, *colors;
    uint32_t *indices;
    lm_attribute *attributes;
} lm_instance_set;

/* Counted across evaluators, since one renderer may draw the frames of several. */
uint64_t lm_next_version(void)
{
    static atomic_uint_least64_t latest;
    return atomic_fetch_add(&latest, 1) + 1;
}

static void release_set(void *set)
{
    lm_reads_clear(&((lm_instance_set *)set)->reads);
}

static void allocate_packed(lm_arena *arena, lm_instance_set *set)
{
    const lm_instances *source = set->source;
    if (source->matrices) {
        set->packed =
            (lm_frame_instances){.matrices = source->matrices, .colors = source->colored ? source->colors : NULL};
        return;
    }
    const lm_params attributes = source->rules.count > 0 ? source->rules.items[0].attributes : (lm_params){0};
    set->matrices = LM_NEW(arena, float, 16 * source->count);
    set->colors = source->colored ? LM_NEW(arena, float, 3 * source->count) : NULL;
    set->indices = LM_NEW(arena, uint32_t, source->count);
    set->attributes = LM_NEW(arena, lm_attribute, attributes.count);
    for (size_t i = 0; i < attributes.count; i++)
        set->attributes[i] = (lm_attribute){.name = attributes.items[i].name,
                                            .values = LM_NEW(arena, float, source->count *MAX_ATTRIBUTE_SIZE),
                                            .divisor = 1};
    set->packed = (lm_frame_instances){.matrices = set->matrices,
                                       .colors = set->colors,
                                       .attributes = set->attributes,
                                       .attribute_count = attributes.count};
}

static lm_instance_set *set_of(lm_evaluator *evaluator, const lm_node *owner, const lm_instances *source, bool copies)
{
    lm_instance_set **kept = &evaluator->nodes[owner->id].instances;
    if (!*kept) {
        lm_instance_set *set = *kept = LM_NEW(evaluator->arena, lm_instance_set, 1);
        set->owner = owner;
        set->source = source;
        lm_arena_defer(evaluator->arena, release_set, set);
        if (copies)
            set->placements = LM_NEW(evaluator->arena, lm_placement, source->count);
        else
            allocate_packed(evaluator->arena, set);
    }
    return *kept;
}

static const lm_instance_rule *rule_of(const lm_context *context)
{
    return &context->instances->rules.items[context->instances->rules.count == 1 ? 0 : context->index];
}

static bool place(lm_context *context, const lm_node *owner, lm_placement *placement, lm_error *err)
{
    const lm_instances *source = context->instances;
    *placement = (lm_placement){.color = {1, 1, 1}, .visible = true};
    if (source->matrices) {
        placement->local = lm_mat4_from_floats(source->matrices + 16 * context->index);
        if (source->colored) {
            const float *color = source->colors + 3 * context->index;
            placement->color = (lm_rgb){color[0], color[1], color[2]};
        }
        return true;
    }
    lm_instance_state state = rule_of(context)->state;
    if (!lm_context_apply(context, &rule_of(context)->bindings, &state, err))
        return false;
    const lm_mat4 *parent = NULL;
    if (!isnan(state.pose.look_at.x)) {
        parent = lm_evaluate_world(context->evaluation, owner, err);
        if (!parent)
            return false;
        lm_reads_add_world(context->reads, owner, parent);
    }
    placement->local = lm_pose_matrix(&state.pose, parent);
    placement->visible = state.visible;
    if (source->colored)
        placement->color = state.color;
    return true;
}

static bool pack_attribute(lm_context *context, lm_attribute *attribute, lm_error *err)
{
    const lm_params given = rule_of(context)->attributes;
    const lm_expr *expr = given.items[lm_names_find(LM_LIST_NAMES(given), attribute->name)].value;
    const lm_environment environment = lm_context_environment(context);
    lm_value value;
    lm_numbers numbers = {0};
    if (!lm_expr_evaluate(expr, &environment, &value, err) || !lm_value_flatten(context->arena, value, &numbers, err))
        return lm_error_locate_at(err, lm_expr_source(expr));
    if (attribute->count == 0)
        attribute->size = numbers.count;
    if (numbers.count == 0 || numbers.count > MAX_ATTRIBUTE_SIZE || numbers.count != attribute->size)
        return lm_fail_at(err, lm_expr_source(expr), "give every instance a number, a vector or a colour, of one size",
                          "attribute \"%s\" of instance %zu has %zu numbers", attribute->name, context->index,
                          numbers.count);
    for (size_t i = 0; i < numbers.count; i++)
        attribute->values[attribute->count * attribute->size + i] = (float)numbers.items[i];
    attribute->count++;
    return true;
}

static bool pack(lm_context *context, lm_instance_set *set, const lm_placement *placement, lm_error *err)
{
    if (!placement->visible)
        return true;
    const size_t slot = set->packed.count++;
    if (!set->matrices)
        return true;
    lm_mat4_to_floats(&placement->local, set->matrices + 16 * slot);
    set->indices[slot] = (uint32_t)context->index;
    if (set->colors)
        lm_vec3_to_floats((lm_vec3){placement->color.r, placement->color.g, placement->color.b},
                          set->colors + 3 * slot);
    for (size_t i = 0; i < set->packed.attribute_count; i++)
        if (!pack_attribute(context, &set->attributes[i], err))
            return false;
    return true;
}

static void finish_packed(lm_instance_set *set)
{
    lm_frame_instances *packed = &set->packed;
    packed->indices = packed->count < set->source->count ? set->indices : NULL;
    packed->version = lm_next_version();
    packed->sphere = (lm_sphere){.radius = -1};
    for (size_t i = 0; i < packed->count; i++) {
        const lm_mat4 matrix = lm_mat4_from_floats(packed->matrices + 16 * i);
        packed->sphere = lm_sphere_join(packed->sphere, lm_sphere_transform(set->owner->geometry->sphere, &matrix));
    }
}

static bool fill(lm_instance_set *set, lm_context *outer, lm_error *err)
{
    const lm_instances *source = set->source;
    lm_arena scratch = {0};
    lm_context context = {.evaluation = outer->evaluation,
                          .arena = &scratch,
                          .instances = source,
                          .params = LM_NEW(outer->arena, lm_slot, source->params.count),
                          .outer = outer,
                          .reads = &set->reads};
    lm_reads_clear(&set->reads);
    set->frame_number = 0;
    set->packed.count = 0;
    for (size_t i = 0; i < set->packed.attribute_count; i++)
        set->attributes[i].count = 0;

    bool ok = true;
    for (; ok && context.index < source->count; context.index++) {
        if (context.index % INSTANCES_PER_SCRATCH == 0)
            lm_arena_release(&scratch);
        memset(context.params, 0, source->params.count * sizeof *context.params);
        lm_placement placement;
        ok = set->placements ? place(&context, set->owner, &set->placements[context.index], err)
                             : place(&context, set->owner, &placement, err) && pack(&context, set, &placement, err);
    }
    lm_arena_release(&scratch);
    if (ok && !set->placements)
        finish_packed(set);
    return ok;
}

static bool bring_up_to_date(lm_evaluation *evaluation, lm_instance_set *set, lm_error *err)
{
    if (set->frame_number == evaluation->evaluator->frame_number)
        return true;
    if (!lm_step_begin(evaluation, &set->progress, "the instances of", set->owner->label, err))
        return false;
    lm_context *outer = lm_context_of(evaluation, set->owner->copy);
    const bool unchanged = set->frame_number != 0 && lm_reads_hold(&set->reads, outer, err);
    if (!lm_step_end(evaluation, &set->progress, unchanged || (!lm_failed(err) && fill(set, outer, err))))
        return false;
    set->frame_number = evaluation->evaluator->frame_number;
    return true;
}

const lm_placement *lm_evaluate_copy(lm_evaluation *evaluation, const lm_node *copy_root, lm_error *err)
{
    lm_instance_set *set = set_of(evaluation->evaluator, copy_root->parent, copy_root->copy->instances, true);
    return bring_up_to_date(evaluation, set, err) ? &set->placements[copy_root->copy->index] : NULL;
}

const lm_frame_instances *lm_evaluate_instances(lm_evaluation *evaluation, const lm_node *mesh, lm_error *err)
{
    lm_instance_set *set = set_of(evaluation->evaluator, mesh, mesh->instances, false);
    return bring_up_to_date(evaluation, set, err) ? &set->packed : NULL;
}
