#include "core/report/warning_groups.h"

typedef struct {
    lm_warning_group entry;
    const char *first_message;
    const lm_shot_result *last_shot;
} open_group;

typedef struct {
    lm_arena *arena;
    lm_warning_groups groups;
    lm_map by_message, by_gist;
} grouping;

static open_group *begin(grouping *work, const lm_warning *warning)
{
    open_group *group = LM_NEW(work->arena, open_group, 1);
    *group = (open_group){{.code = lm_warning_table[warning->code].name, .message = warning->message},
                          .first_message = warning->message};
    *LM_PUSH(work->arena, work->groups) = &group->entry;
    lm_map_put_text(&work->by_message, warning->message, group);
    return group;
}

static void add_of_shot(grouping *work, const lm_shot_result *shot, const lm_warning *warning)
{
    open_group *group = lm_map_get_text(&work->by_message, warning->message);
    /* A checked shot repeats the warnings of its scene, which the run has too. */
    if (group && !group->last_shot)
        return;
    if (!group) {
        const char *gist = lm_warning_gist(work->arena, warning);
        group = lm_map_get_text(&work->by_gist, gist);
        /* Two from one shot are two things, however like. */
        if (!group || group->last_shot == shot)
            lm_map_put_text(&work->by_gist, gist, group = begin(work, warning));
        else if (group->entry.message == group->first_message)
            group->entry.message =
                lm_format(work->arena, "%s. These figures are from \"%s\"; --json has each shot's own",
                          group->first_message, group->entry.shots.items[0]);
    }
    if (group->last_shot != shot)
        *LM_PUSH(work->arena, group->entry.shots) = shot->name;
    group->last_shot = shot;
}

lm_warning_groups lm_group_warnings(lm_arena *arena, const lm_result *result)
{
    grouping work = {arena, .by_message = {.arena = arena}, .by_gist = {.arena = arena}};
    for (size_t i = 0; i < result->warnings.count; i++)
        begin(&work, &result->warnings.items[i]);
    for (size_t i = 0; i < result->shots.count; i++)
        for (size_t k = 0; k < result->shots.items[i]->warnings.count; k++)
            add_of_shot(&work, result->shots.items[i], &result->shots.items[i]->warnings.items[k]);
    return work.groups;
}
