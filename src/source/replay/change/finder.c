#include "source/replay/change/finder.h"

#include <string.h>

lm_command_edit *lm_finder_edit(lm_edit_finder *work, size_t command)
{
    if (!work->edits->commands)
        work->edits->commands = LM_NEW(work->arena, lm_command_edit, work->recorded->moment->end);
    return &work->edits->commands[command];
}

double *lm_finder_uniform(lm_edit_finder *work, size_t command, const char *name, size_t count)
{
    const lm_recorded_draw *draw = lm_finder_draw(work, command);
    const size_t index = lm_recorded_uniform_find(draw, name);
    if (index == LM_NONE || draw->uniforms[index].count < count ||
        draw->program->uniforms.items[index].type->is_sampler)
        return NULL;
    lm_command_edit *edited = lm_finder_edit(work, command);
    if (!edited->uniforms)
        edited->uniforms =
            lm_duplicate(work->arena, draw->uniforms, draw->program->uniforms.count, sizeof *draw->uniforms);
    lm_recorded_value *value = &edited->uniforms[index];
    if (value->items == draw->uniforms[index].items)
        value->items = lm_duplicate(work->arena, value->items, value->count, sizeof *value->items);
    return (double *)value->items;
}

bool lm_finder_set(lm_edit_finder *work, size_t command, const char *name, const double *numbers, size_t count)
{
    double *uniform = lm_finder_uniform(work, command, name, count);
    if (uniform)
        memcpy(uniform, numbers, count * sizeof *numbers);
    return uniform;
}

void lm_finder_refuse(lm_edit_finder *work, const lm_object *owner, const char *value)
{
    static const char rebuild[] = "change it in the app and capture that";
    if (owner)
        lm_fail(work->err, NULL, rebuild, "the recorded shaders have no uniform for \"%s\" of \"%s\"", value,
                owner->label);
    else
        lm_fail(work->err, NULL, rebuild, "a recording's %s cannot change", value);
}

bool lm_same_numbers(const double *a, const double *b, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (a[i] != b[i] && !(isnan(a[i]) && isnan(b[i])))
            return false;
    return true;
}
