/* base_overrides.c: a scene's overrides, applied to its copy of the base's frame. All else stays as the base has it. */
#include <string.h>

#include "source/scene/evaluate/evaluation.h"

typedef struct {
    lm_evaluation *evaluation;
    lm_frame *frame;
    lm_environment environment;
    lm_error *err;
    const lm_base_override *override;       /* the one being applied */
    lm_reach *reach;                        /* its, by object */
    lm_frame_material **materials;          /* by draw: its own copy, once it is changed */
    const lm_base_override **visibility_by; /* by object: the last to set `visible` */
    bool *wanted;                           /* by object: what that set */
} changes;

static bool evaluate(const changes *work, const lm_expr *expr, lm_value *value)
{
    return lm_expr_evaluate(expr, &work->environment, value, work->err);
}

static bool suits(const lm_property *property, int type)
{
    return !property->only_for || (property->only_for & LM_BIT(type));
}

static bool change_lights(const changes *work, lm_binding binding)
{
    lm_value value;
    if (!evaluate(work, binding.expr, &value))
        return false;
    size_t reached = 0, changed = 0;
    for (size_t i = 0; i < work->frame->lights.count; i++) {
        lm_frame_light *light = &work->frame->lights.items[i];
        if (!work->reach[light->object->id])
            continue;
        reached++;
        if (!suits(binding.property, (int)light->type))
            continue;
        changed++;
        if (!lm_property_store(binding.property, value, &light->state, work->err))
            return false;
    }
    return changed > 0 || reached == 0 ||
           lm_fail(work->err, NULL, "remove it, or name a light that has it", "no light of \"%s\" has \"%s\"",
                   work->override->at.key, binding.property->name);
}

/* Other objects may share the material, so a copy is changed. */
static lm_frame_material *own_material(const changes *work, size_t draw)
{
    lm_arena *arena = work->evaluation->arena;
    if (!work->materials[draw]) {
        lm_frame_material *copy = lm_duplicate(arena, work->frame->draws.items[draw].material, 1, sizeof *copy);
        copy->uniforms.items =
            lm_duplicate(arena, copy->uniforms.items, copy->uniforms.count, sizeof(lm_frame_uniform));
        work->frame->draws.items[draw].material = work->materials[draw] = copy;
    }
    return work->materials[draw];
}

static bool change_materials(const changes *work, lm_binding binding)
{
    lm_value value;
    if (!evaluate(work, binding.expr, &value))
        return false;
    size_t reached = 0, changed = 0;
    for (size_t i = 0; i < work->frame->draws.count; i++) {
        lm_draw *draw = &work->frame->draws.items[i];
        if (!work->reach[draw->object->id])
            continue;
        reached++;
        if (!suits(binding.property, (int)draw->material->type))
            continue;
        changed++;
        if (!lm_property_store(binding.property, value, &own_material(work, i)->state, work->err))
            return false;
        if (binding.property->offset == offsetof(lm_material_state, color))
            draw->color = draw->material->state.color;
    }
    return changed > 0 || reached == 0 ||
           lm_fail(work->err, NULL, "remove it, or set one of the shader's \"uniforms\"",
                   "no material of \"%s\" has \"%s\"", work->override->at.key, binding.property->name);
}

/* GL calls an array after its first item. */
static bool is_called(const lm_frame_uniform *uniform, const char *name)
{
    const size_t length = strlen(name);
    return strncmp(uniform->name, name, length) == 0 &&
           (!uniform->name[length] || lm_text_equal(uniform->name + length, "[0]"));
}

static bool fail_unknown_uniform(const changes *work, const char *typed)
{
    lm_arena *arena = work->evaluation->arena;
    lm_strings names = {0};
    lm_map seen = {.arena = arena};
    for (size_t i = 0; i < work->frame->draws.count; i++) {
        const lm_draw *draw = &work->frame->draws.items[i];
        for (size_t k = 0; work->reach[draw->object->id] && k < draw->material->uniforms.count; k++) {
            const char *name = draw->material->uniforms.items[k].name;
            if (!lm_map_get_text(&seen, name))
                *LM_PUSH(arena, names) = name;
            lm_map_put_text(&seen, name, name);
        }
    }
    return lm_fail_unknown(work->err, NULL, "uniform", typed, LM_STRING_NAMES(names.items, names.count));
}

static bool set_uniform(const changes *work, size_t draw, size_t index, const lm_uniform *source, lm_numbers numbers)
{
    lm_frame_uniform *uniform = (lm_frame_uniform *)&own_material(work, draw)->uniforms.items[index];
    if (numbers.count != uniform->number_count)
        return lm_fail(work->err, NULL, "give as many; a colour is three, and a matrix is a list by columns",
                       "the uniform \"%s\" of \"%s\" holds %zu number%s, and this has %zu", source->name,
                       work->frame->draws.items[draw].object->label, uniform->number_count,
                       uniform->number_count == 1 ? "" : "s", numbers.count);
    uniform->numbers = numbers.items;
    uniform->at = lm_expr_source(source->value);
    return true;
}

static bool change_uniforms(const changes *work, const lm_uniform *source)
{
    lm_value value;
    lm_numbers numbers = {0};
    if (!evaluate(work, source->value, &value) ||
        !lm_value_flatten(work->evaluation->arena, value, &numbers, work->err))
        return false;
    size_t reached = 0, changed = 0;
    for (size_t i = 0; i < work->frame->draws.count; i++) {
        const lm_draw *draw = &work->frame->draws.items[i];
        if (!work->reach[draw->object->id])
            continue;
        reached++;
        for (size_t k = 0; k < draw->material->uniforms.count; k++) {
            if (!is_called(&draw->material->uniforms.items[k], source->name))
                continue;
            changed++;
            if (!set_uniform(work, i, k, source, numbers))
                return false;
        }
    }
    return changed > 0 || reached == 0 || fail_unknown_uniform(work, source->name);
}

static bool reaches_anything_shown(const changes *work)
{
    const lm_frame *frame = work->frame;
    for (size_t i = 0; i < frame->draws.count; i++)
        if (work->reach[frame->draws.items[i].object->id])
            return true;
    for (size_t i = 0; i < frame->lights.count; i++)
        if (work->reach[frame->lights.items[i].object->id])
            return true;
    return false;
}

static bool note_visibility(const changes *work, const lm_expr *expr)
{
    lm_value value;
    bool wanted = false;
    if (!evaluate(work, expr, &value) || !lm_value_to_bool(value, &wanted, work->err))
        return false;
    /* An expression is there to hide it at times, and must hold too when it has left the view. */
    if (wanted && lm_expr_constant_value(expr) && !reaches_anything_shown(work))
        return lm_fail(work->err, NULL, LM_BASE_WAY_OUT, "a recording cannot show \"%s\", which the app hid or culled",
                       work->override->at.key);
    for (size_t id = 0; id < work->frame->objects.count; id++)
        if (work->reach[id] == LM_REACH_NAMED) {
            work->visibility_by[id] = work->override;
            work->wanted[id] = wanted;
        }
    return true;
}

static bool fail_at(const changes *work, const lm_expr *expr)
{
    return lm_error_locate_at(work->err, lm_expr_source(expr));
}

static bool apply(changes *work, const lm_base_override *override)
{
    work->override = override;
    lm_base_override_reach(override, work->frame->objects, work->reach);
    if (override->visible && !note_visibility(work, override->visible))
        return fail_at(work, override->visible);
    for (size_t i = 0; i < override->light.count; i++)
        if (!change_lights(work, override->light.items[i]))
            return fail_at(work, override->light.items[i].expr);
    for (size_t i = 0; i < override->material.count; i++)
        if (!change_materials(work, override->material.items[i]))
            return fail_at(work, override->material.items[i].expr);
    for (size_t i = 0; i < override->uniforms.count; i++)
        if (!change_uniforms(work, &override->uniforms.items[i]))
            return fail_at(work, override->uniforms.items[i].value);
    return true;
}

/* By object: whether an override hides it or one above it. NULL on failure. */
static const bool *settle_visibility(const changes *work)
{
    lm_frame *frame = work->frame;
    const size_t count = frame->objects.count;
    bool *hidden = LM_NEW(work->evaluation->arena, bool, count);
    bool *visible = lm_duplicate(work->evaluation->arena, frame->visible, count, sizeof *visible);
    for (size_t id = 1; id < count; id++) {
        const lm_object *object = &frame->objects.items[id];
        const lm_base_override *by = work->visibility_by[id];
        hidden[id] = hidden[object->parent->id] || (by && !work->wanted[id]);
        if (by && !hidden[id] && !visible[id]) {
            lm_fail_at(work->err, lm_expr_source(by->visible), LM_BASE_WAY_OUT,
                       "a recording cannot show \"%s\", which the app hid or culled", object->label);
            return NULL;
        }
        visible[id] = visible[id] && !hidden[id];
    }
    frame->visible = visible;
    return hidden;
}

static void remove_hidden(lm_frame *frame, const bool *hidden)
{
    size_t draws = 0, lights = 0;
    for (size_t i = 0; i < frame->draws.count; i++)
        if (!hidden[frame->draws.items[i].object->id])
            frame->draws.items[draws++] = frame->draws.items[i];
    for (size_t i = 0; i < frame->lights.count; i++)
        if (!hidden[frame->lights.items[i].object->id])
            frame->lights.items[lights++] = frame->lights.items[i];
    frame->draws.count = draws;
    frame->lights.count = lights;
}

bool lm_apply_base_overrides(lm_evaluation *evaluation, lm_error *err)
{
    const lm_base *base = &evaluation->scene->base;
    if (base->overrides.count == 0)
        return true;
    lm_arena *arena = evaluation->arena;
    lm_frame *frame = evaluation->frame;
    frame->draws.items = lm_duplicate(arena, frame->draws.items, frame->draws.count, sizeof(lm_draw));
    frame->draws.capacity = frame->draws.count;
    frame->lights.items = lm_duplicate(arena, frame->lights.items, frame->lights.count, sizeof(lm_frame_light));
    frame->lights.capacity = frame->lights.count;
    changes work = {.evaluation = evaluation,
                    .frame = frame,
                    .environment = lm_context_environment(&evaluation->context),
                    .err = err,
                    .reach = LM_NEW(arena, lm_reach, frame->objects.count),
                    .materials = LM_NEW(arena, lm_frame_material *, frame->draws.count),
                    .visibility_by = LM_NEW(arena, const lm_base_override *, frame->objects.count),
                    .wanted = LM_NEW(arena, bool, frame->objects.count)};
    for (size_t i = 0; i < base->overrides.count; i++)
        if (!apply(&work, &base->overrides.items[i]))
            return false;
    const bool *hidden = settle_visibility(&work);
    if (hidden)
        remove_hidden(frame, hidden);
    return hidden != NULL;
}
