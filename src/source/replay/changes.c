#include "source/replay/changes.h"

#include <stddef.h>
#include <string.h>

#include "source/replay/properties.h"

static const char rebuild[] = "change it in the app and capture that";

/* A new value for a uniform, in an object's draws with one material, or with one program where there is none. */
typedef struct {
    const lm_recorded_draw *like;
    const char *uniform;
    lm_recorded_value value;
} material_change;
typedef LM_LIST(material_change) material_changes;

typedef struct {
    const lm_light_state *was; /* NULL if it has not changed */
    lm_light_state is;
    bool is_carried;
} light_change;

typedef struct {
    lm_arena *arena;
    const lm_replayed_moment *recorded;
    lm_replay_edits *edits;
    material_changes *materials; /* by object */
    light_change *lights;        /* by object */
    lm_error *err;
} finder;

static lm_command_edit *edit(finder *work, size_t command)
{
    if (!work->edits->commands)
        work->edits->commands = LM_NEW(work->arena, lm_command_edit, work->recorded->moment->end);
    work->edits->reach_past |= command < work->recorded->moment->start;
    return &work->edits->commands[command];
}

static size_t find_uniform(const lm_recorded_draw *draw, const char *name, size_t count)
{
    const size_t index = name ? lm_names_find(LM_LIST_NAMES(draw->program->uniforms), name) : LM_NONE;
    return index != LM_NONE && draw->uniforms[index].count == count ? index : LM_NONE;
}

/* The numbers of a draw's uniform, to be changed. NULL if it has none of this name and size. */
static double *edit_uniform(finder *work, size_t command, const char *name, size_t count)
{
    const lm_recorded_draw *draw = &work->recorded->recording->commands.items[command].draw;
    const size_t index = find_uniform(draw, name, count);
    if (index == LM_NONE)
        return NULL;
    lm_command_edit *edited = edit(work, command);
    if (!edited->uniforms)
        edited->uniforms =
            lm_duplicate(work->arena, draw->uniforms, draw->program->uniforms.count, sizeof *draw->uniforms);
    double *numbers = lm_duplicate(work->arena, edited->uniforms[index].items, count, sizeof *numbers);
    edited->uniforms[index].items = numbers;
    return numbers;
}

static bool same_numbers(const double *a, const double *b, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (a[i] != b[i] && !(isnan(a[i]) && isnan(b[i])))
            return false;
    return true;
}

static const double *numbers_of(const lm_material_state *state, const lm_material_value *value)
{
    return (const double *)((const char *)state + value->offset);
}

static void compare_property(finder *work, const lm_draw *was, const lm_material_state *is,
                             const lm_material_value *value)
{
    const lm_recorded_draw *like = &work->recorded->recording->commands.items[was->command].draw;
    if (same_numbers(numbers_of(&was->material->state, value), numbers_of(is, value), value->count))
        return;
    /* One uniform has the product of these two. */
    static const lm_material_value emissive = {"emissive", offsetof(lm_material_state, emissive), 3};
    const bool glows = lm_text_starts_with(value->name, emissive.name);
    const lm_material_value *carried = glows ? &emissive : value;
    const lm_recorded_property *property = lm_recorded_property_of(like->material, carried);
    if (!property || find_uniform(like, property->uniform, carried->count) == LM_NONE) {
        lm_fail(work->err, NULL, rebuild, "the recorded shader of \"%s\" has no uniform for \"%s\"", was->object->label,
                value->name);
        return;
    }
    double *numbers = lm_duplicate(work->arena, numbers_of(is, carried), carried->count, sizeof *numbers);
    /* The uniform of these has a factor of the renderer's in it: the pixel ratio, a side's sign or pi. */
    const double *before = numbers_of(&was->material->state, carried),
                 *sent = like->uniforms[find_uniform(like, property->uniform, carried->count)].items;
    const bool is_scaled = !glows && carried->count < 3;
    for (size_t i = 0; i < carried->count; i++)
        numbers[i] *= glows                                                               ? is->emissive_intensity
                      : is_scaled && before[i] != 0 && (float)before[i] != (float)sent[i] ? sent[i] / before[i]
                                                                                          : 1;
    *LM_PUSH(work->arena, work->materials[was->object->id]) =
        (material_change){like, property->uniform, {numbers, carried->count}};
}

static void compare_material(finder *work, const lm_draw *was, const lm_frame_material *is)
{
    const lm_recorded_draw *like = &work->recorded->recording->commands.items[was->command].draw;
    for (size_t i = 0; i < lm_material_value_count; i++)
        compare_property(work, was, &is->state, &lm_material_values[i]);
    for (size_t i = 0; i < is->uniforms.count; i++) {
        const lm_frame_uniform *uniform = &is->uniforms.items[i];
        const size_t index = find_uniform(like, uniform->name, uniform->number_count);
        if (index == LM_NONE)
            lm_fail(work->err, NULL, rebuild, "the recorded shader of \"%s\" has no uniform \"%s\" of %zu numbers",
                    was->object->label, uniform->name, uniform->number_count);
        else if (!same_numbers(like->uniforms[index].items, uniform->numbers, uniform->number_count))
            *LM_PUSH(work->arena, work->materials[was->object->id]) =
                (material_change){like, uniform->name, {uniform->numbers, uniform->number_count}};
    }
}

static void compare_draws(finder *work, const lm_frame *changed)
{
    const lm_draw *was = work->recorded->frame.draws.items;
    for (size_t i = 0; i < changed->draws.count; i++) {
        const lm_draw *is = &changed->draws.items[i];
        while (was->command != is->command)
            was++;
        if (!lm_frame_keeps(changed, i) && !is->is_pass)
            edit(work, is->command)->dropped = true;
        if (is->material != was->material)
            compare_material(work, was, is->material);
    }
}

static bool same_color(lm_rgb a, lm_rgb b)
{
    return a.r == b.r && a.g == b.g && a.b == b.b;
}

static void compare_lights(finder *work, const lm_frame *changed)
{
    const lm_frame *frame = &work->recorded->frame;
    /* One that is no longer listed keeps an intensity of 0. */
    for (size_t i = 0; i < changed->lights.count; i++)
        if (changed->visible[changed->lights.items[i].object->id])
            work->lights[changed->lights.items[i].object->id].is = changed->lights.items[i].state;
    for (size_t i = 0; i < frame->lights.count; i++) {
        const lm_light_state *was = &frame->lights.items[i].state;
        light_change *change = &work->lights[frame->lights.items[i].object->id];
        if (was->intensity != change->is.intensity || !same_color(was->color, change->is.color) ||
            !same_color(was->ground_color, change->is.ground_color))
            change->was = was;
    }
}

/* Ambient lights share a uniform, which is why this adds the difference for them. */
static bool relight(finder *work, size_t command, const lm_recorded_light *light, const char *uniform, lm_rgb from,
                    lm_rgb to, double intensity)
{
    double *numbers = edit_uniform(work, command, uniform, 3);
    const double old[] = {from.r, from.g, from.b}, new[] = {to.r, to.g, to.b};
    for (size_t i = 0; numbers && i < 3; i++)
        numbers[i] =
            new[i] * intensity * light->scale +
            (light->type == LM_LIGHT_AMBIENT ? fmax(0, numbers[i] - old[i] * light->intensity * light->scale) : 0);
    return numbers;
}

/* What has not changed keeps the value that it had at this draw. */
static void edit_lights(finder *work, size_t command, const lm_recorded_view *view)
{
    for (size_t i = 0; i < view->lights.count; i++) {
        const lm_recorded_light *light = &view->lights.items[i];
        light_change *change = &work->lights[light->object->id];
        const lm_light_state *was = change->was, *is = &change->is;
        if (!was)
            continue;
        const double intensity = was->intensity == is->intensity ? light->intensity : is->intensity;
        change->is_carried |= relight(work, command, light, light->uniform, light->color,
                                      same_color(was->color, is->color) ? light->color : is->color, intensity);
        relight(work, command, light, light->ground_uniform, light->ground_color,
                same_color(was->ground_color, is->ground_color) ? light->ground_color : is->ground_color, intensity);
    }
}

static void edit_material(finder *work, size_t command, const lm_recorded_draw *draw, material_changes changes)
{
    for (size_t i = 0; i < changes.count; i++) {
        const material_change *change = &changes.items[i];
        const bool fits =
            change->like->material == draw->material && (draw->material || change->like->program == draw->program);
        double *numbers = fits ? edit_uniform(work, command, change->uniform, change->value.count) : NULL;
        if (numbers)
            memcpy(numbers, change->value.items, change->value.count * sizeof *numbers);
    }
}

/* False if the exposure has changed and no draw has three.js's uniform for it. */
static bool edit_draws(finder *work, const lm_frame *changed)
{
    const lm_replayed_moment *recorded = work->recorded;
    const bool exposes = changed->state.renderer.exposure != recorded->frame.state.renderer.exposure;
    bool is_exposed = !exposes;
    for (size_t i = 0; i < recorded->moment->end; i++) {
        const lm_object *owner = recorded->names->owners[i];
        if (!owner)
            continue;
        const lm_recorded_draw *draw = &recorded->recording->commands.items[i].draw;
        if (recorded->frame.visible[owner->id] && !changed->visible[owner->id])
            edit(work, i)->dropped = true;
        if (draw->view)
            edit_lights(work, i, draw->view);
        edit_material(work, i, draw, work->materials[owner->id]);
        double *exposure = exposes ? edit_uniform(work, i, "toneMappingExposure", 1) : NULL;
        if (exposure) {
            *exposure = changed->state.renderer.exposure;
            is_exposed = true;
        }
    }
    return is_exposed;
}

bool lm_replay_find_edits(lm_arena *arena, const lm_replayed_moment *recorded, const lm_frame *changed,
                          lm_replay_edits *edits, lm_error *err)
{
    const lm_objects objects = recorded->frame.objects;
    *edits = (lm_replay_edits){0};
    finder work = {arena,
                   recorded,
                   edits,
                   LM_NEW(arena, material_changes, objects.count),
                   LM_NEW(arena, light_change, objects.count),
                   err};
    compare_draws(&work, changed);
    compare_lights(&work, changed);
    if (!edit_draws(&work, changed))
        lm_fail(err, NULL, "a look's grade can make the picture brighter or darker",
                "no recorded shader has an exposure: the app does not use three.js's tone mapping");
    for (size_t id = 0; id < objects.count; id++)
        if (work.lights[id].was && !work.lights[id].is_carried)
            lm_fail(err, NULL, rebuild, "no recorded shader has a uniform for the light \"%s\"",
                    objects.items[id].label);
    return !lm_failed(err);
}
