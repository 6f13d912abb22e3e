#include "core/gate/shot_list.h"

#include <string.h>

#include "core/base/path.h"

const char *lm_golden_picture_path(lm_arena *arena, const lm_suite *suite, const char *name)
{
    return lm_path_join(arena, suite->pictures_folder, lm_format(arena, "%s.png", lm_path_safe_name(arena, name)));
}

const char *lm_golden_digest_path(lm_arena *arena, const char *picture)
{
    return lm_format(arena, "%.*s.digest.json", (int)(strlen(picture) - strlen(".png")), picture);
}

const char *lm_shot_picture_to_match(const lm_suite_shot *shot, bool updating)
{
    const lm_entry *entry = shot->entry;
    const bool wanted = updating || entry->rules.pictures_asked || (shot->golden && shot->golden->has_picture);
    return entry->reference ? entry->reference : wanted ? shot->golden_picture : NULL;
}

size_t lm_shot_list_siblings(const lm_shot_list *shot_list, size_t first)
{
    size_t end = first;
    while (end < shot_list->shots.count && shot_list->shots.items[end]->entry == shot_list->shots.items[first]->entry)
        end++;
    return end - first;
}
