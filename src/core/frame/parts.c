#include "core/frame/parts.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static int compare_sizes(size_t a, size_t b)
{
    return (a > b) - (a < b);
}

static int in_order(const void *first, const void *second)
{
    const lm_draw_entry *a = first, *b = second;
    return a->object != b->object ? compare_sizes(a->object, b->object)
           : a->start != b->start ? compare_sizes(a->start, b->start)
                                  : compare_sizes(a->draw, b->draw);
}

lm_frame_parts lm_frame_parts_of(lm_arena *arena, const lm_frame *frame)
{
    lm_draw_entry *all = LM_NEW(arena, lm_draw_entry, frame->draws.count);
    lm_draw_entries *draws = LM_NEW(arena, lm_draw_entries, frame->objects.count);
    size_t *lights = LM_NEW(arena, size_t, frame->objects.count);
    for (size_t i = 0; i < frame->draws.count; i++)
        all[i] = (lm_draw_entry){frame->draws.items[i].object->id, frame->draws.items[i].start, i, 0};
    qsort(all, frame->draws.count, sizeof *all, in_order);
    for (size_t i = 0; i < frame->draws.count; i++) {
        lm_draw_entries *own = &draws[all[i].object];
        if (own->count++ == 0)
            own->items = &all[i];
        else
            all[i].part = all[i - 1].part + (all[i].start != all[i - 1].start);
    }
    for (size_t id = 0; id < frame->objects.count; id++)
        lights[id] = LM_NONE;
    for (size_t i = 0; i < frame->lights.count; i++)
        lights[frame->lights.items[i].object->id] = i;
    return (lm_frame_parts){draws, lights};
}

const char *lm_pass_value_name(lm_arena *arena, const char *pass, const char *uniform)
{
    if (lm_text_equal(uniform, "luminosityThreshold"))
        return "threshold";
    const size_t length = strlen(pass);
    if (!lm_text_starts_with(uniform, pass) || !isupper((unsigned char)uniform[length]))
        return uniform;
    return lm_format(arena, "%c%s", tolower(uniform[length]), uniform + length + 1);
}
