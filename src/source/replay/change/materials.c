/* A changed material, as the uniforms, state and textures that three.js would have set. */
#include <string.h>

#include "core/frame/material_table.h"
#include "source/replay/change/finder.h"

/* A new value for a uniform, in an object's draws with one material, or with one program where there is none. */
typedef struct {
    const lm_recorded_draw *like;
    const char *uniform;
    lm_recorded_value value;
} uniform_change;
typedef LM_LIST(uniform_change) uniform_changes;

typedef struct {
    lm_edit_finder *work;
    const lm_draw *was, *is;
    const lm_recorded_draw *recorded;
    uniform_changes *changes; /* its object's */
} changed_draw;

static void add_change(const changed_draw *draw, const char *uniform, const double *numbers, size_t count)
{
    *LM_PUSH(draw->work->arena, *draw->changes) = (uniform_change){draw->recorded, uniform, {numbers, count}};
}

static bool carry_property(const changed_draw *draw, const lm_value_field *field)
{
    /* One uniform has the product of these two. */
    const bool glows = lm_text_starts_with(field->name, "emissive");
    const lm_value_field *carried = glows ? lm_value_field_find(&lm_material_values, "emissive") : field;
    const lm_recorded_property *property = lm_recorded_property_of(draw->recorded->material, carried);
    const double *sent = property ? lm_recorded_numbers(draw->recorded, property->uniform, carried->count) : NULL;
    if (!sent)
        return false;
    const lm_material_state *is = &draw->is->material->state;
    double *numbers =
        lm_duplicate(draw->work->arena, lm_value_field_numbers(carried, is), carried->count, sizeof *numbers);
    /* The uniform of these has a factor of the renderer's in it: the pixel ratio, a side's sign or pi. */
    const double *before = lm_value_field_numbers(carried, &draw->was->material->state);
    const bool is_scaled = !glows && carried->count < 3;
    for (size_t i = 0; i < carried->count; i++)
        numbers[i] *= glows                                                               ? is->emissive_intensity
                      : is_scaled && before[i] != 0 && (float)before[i] != (float)sent[i] ? sent[i] / before[i]
                                                                                          : 1;
    add_change(draw, property->uniform, numbers, carried->count);
    return true;
}

/* False for a value that is not GL's state alone. */
static bool carry_state(const changed_draw *draw, const char *name)
{
    static const GLenum tests[] = {GL_NEVER, GL_ALWAYS, GL_LESS,    GL_LEQUAL,
                                   GL_EQUAL, GL_GEQUAL, GL_GREATER, GL_NOTEQUAL};
    if (!lm_text_starts_with(name, "depth") && !lm_text_starts_with(name, "polygonOffset") &&
        !lm_text_equal(name, "colorWrite"))
        return false;
    const lm_material_state *is = &draw->is->material->state;
    lm_recorded_state *state = lm_duplicate(draw->work->arena, draw->recorded->state, 1, sizeof *state);
    state->depth = is->depth_test ? tests[is->depth_func] : 0;
    state->depth_mask = is->depth_write;
    state->has_polygon_offset = is->polygon_offset;
    state->polygon_offset[0] = is->polygon_offset_factor;
    state->polygon_offset[1] = is->polygon_offset_units;
    for (size_t i = 0; i < 4 && is->color_write != draw->was->material->state.color_write; i++)
        state->color_mask[i] = is->color_write;
    lm_finder_edit(draw->work, draw->is->command)->state = state;
    return true;
}

static void compare_texture(const changed_draw *draw, const char *uniform, const lm_texture *was, const lm_texture *is)
{
    if (was == is)
        return;
    lm_edit_finder *work = draw->work;
    const lm_recording *recording = work->recorded->recording;
    const size_t index = lm_recorded_uniform_find(draw->recorded, uniform);
    const lm_recorded_binding *binding = index == LM_NONE ? NULL : lm_recorded_binding_of(draw->recorded, index, 0);
    if (binding && was && was->bitmap && is && is->stand_in) {
        lm_command_edit *edit = lm_finder_edit(work, draw->is->command);
        const lm_recorded_binding *all = draw->recorded->textures.items;
        if (!edit->textures)
            edit->textures = lm_duplicate(work->arena, all, draw->recorded->textures.count, sizeof *all);
        edit->textures[binding - all].stand_in = is;
        return;
    }
    bool can = binding && was && is && was->bitmap == is->bitmap;
    for (size_t i = 0; can && i < lm_texture_values.count; i++)
        can = lm_value_field_equal(&lm_texture_values.items[i], was, is) ||
              lm_text_equal(lm_texture_values.items[i].name, "colorSpace");
    if (can && was->srgb == is->srgb)
        return;
    const GLenum format = can && was->bitmap ? binding->texture->format->own : 0;
    if (format != GL_RGBA8 && format != GL_SRGB8_ALPHA8) {
        lm_finder_refuse(work, draw->was->object, uniform);
        return;
    }
    if (!work->edits->other_color_space)
        work->edits->other_color_space = LM_NEW(work->arena, bool, recording->textures.count);
    work->edits->other_color_space[binding->texture - recording->textures.items] = true;
}

static void compare_material(const changed_draw *draw)
{
    const lm_frame_material *was = draw->was->material, *is = draw->is->material;
    for (const lm_value_field *field = lm_material_values.items;
         field < lm_material_values.items + lm_material_values.count; field++)
        if (!lm_value_field_equal(field, &was->state, &is->state) && !carry_state(draw, field->name) &&
            !carry_property(draw, field))
            lm_finder_refuse(draw->work, draw->was->object, field->name);
    for (size_t slot = 0; slot < LM_MAP_COUNT; slot++)
        compare_texture(draw, lm_map_rows[slot].name, was->maps[slot], is->maps[slot]);
    for (size_t i = 0; i < is->uniforms.count; i++) {
        const lm_frame_uniform *before = &was->uniforms.items[i], *after = &is->uniforms.items[i];
        if (before->textures.count == 1)
            compare_texture(draw, after->name, before->textures.items[0], after->textures.items[0]);
        if (!lm_same_numbers(before->numbers, after->numbers, after->number_count))
            add_change(draw, after->name, after->numbers, after->number_count);
    }
}

/* `stops_casting` is its object's. */
static void compare_node(const changed_draw *draw, bool *stops_casting)
{
    const lm_node_state *was = &draw->was->state, *is = &draw->is->state;
    *stops_casting |= was->cast_shadow && !is->cast_shadow;
    if (!was->cast_shadow && is->cast_shadow)
        lm_finder_refuse(draw->work, draw->was->object, "castShadow");
    if (was->render_order != is->render_order)
        lm_finder_refuse(draw->work, draw->was->object, "renderOrder");
    if (was->receive_shadow != is->receive_shadow)
        add_change(draw, "receiveShadow",
                   lm_duplicate(draw->work->arena, &(double){is->receive_shadow}, 1, sizeof(double)), 1);
    if (!lm_same_numbers(was->center, is->center, 2))
        add_change(draw, "center", is->center, 2);
}

static void edit_uniforms(lm_edit_finder *work, size_t command, const lm_recorded_draw *draw, uniform_changes changes)
{
    for (size_t i = 0; i < changes.count; i++) {
        const uniform_change *change = &changes.items[i];
        if (change->like->material == draw->material && (draw->material || change->like->program == draw->program) &&
            lm_recorded_numbers(draw, change->uniform, change->value.count))
            lm_finder_set(work, command, change->uniform, change->value.items, change->value.count);
    }
}

void lm_find_material_edits(lm_edit_finder *work)
{
    uniform_changes *changes = LM_NEW(work->arena, uniform_changes, work->was->objects.count);
    bool *stops_casting = LM_NEW(work->arena, bool, work->was->objects.count);
    const lm_draw *was = work->was->draws.items;
    for (size_t i = 0; i < work->is->draws.count; i++) {
        const lm_draw *is = &work->is->draws.items[i];
        while (was->command != is->command)
            was++;
        const changed_draw draw = {work, was, is, lm_finder_draw(work, is->command), &changes[was->object->id]};
        if (!lm_frame_keeps(work->is, i) && !is->is_pass)
            lm_finder_edit(work, is->command)->dropped = true;
        if (draw.recorded && is->material != was->material)
            compare_material(&draw);
        compare_node(&draw, &stops_casting[was->object->id]);
    }
    for (size_t i = 0; i < work->recorded->moment->end; i++) {
        const lm_object *owner = work->recorded->names->owners[i];
        if (!owner)
            continue;
        edit_uniforms(work, i, lm_finder_draw(work, i), changes[owner->id]);
        if ((work->was->visible[owner->id] && !work->is->visible[owner->id]) ||
            (stops_casting[owner->id] && lm_text_equal(lm_finder_draw(work, i)->pass, "shadow")))
            lm_finder_edit(work, i)->dropped = true;
    }
}
