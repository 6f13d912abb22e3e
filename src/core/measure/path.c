#include "core/measure/path.h"

#include <math.h>
#include <string.h>

#include "core/base/names.h"

/* A probe's name may hold a dot, so each key is tried against the start of the path. */
static const cJSON *find_path(const cJSON *node, const char *path)
{
    const cJSON *member = NULL;
    size_t index = 0;
    cJSON_ArrayForEach (member, node) {
        const lm_number_text position = lm_number_to_text((double)index++);
        const char *key = cJSON_IsObject(node) ? member->string : position.chars;
        const char *rest = lm_text_starts_with(path, key) ? path + strlen(key) : NULL;
        if (!rest || (*rest && *rest != '.'))
            continue;
        const cJSON *found = !*rest || cJSON_IsNull(member) ? member : find_path(member, rest + 1);
        if (found)
            return found;
    }
    return NULL;
}

double lm_measures_at(const cJSON *measures, const char *path)
{
    const cJSON *found = find_path(measures, path);
    return cJSON_IsNumber(found) ? found->valuedouble : NAN;
}

static void list_paths(lm_arena *arena, const cJSON *object, const char *prefix, lm_strings *paths)
{
    const cJSON *member = NULL;
    cJSON_ArrayForEach (member, object) {
        const char *path = lm_format(arena, "%s%s", prefix, member->string);
        if (cJSON_IsObject(member))
            list_paths(arena, member, lm_format(arena, "%s.", path), paths);
        else if (cJSON_IsNumber(member))
            *LM_PUSH(arena, *paths) = path;
    }
}

bool lm_measures_check_path(const cJSON *measures, const char *path, const char *shot, lm_error *err)
{
    const cJSON *found = find_path(measures, path);
    if (cJSON_IsNumber(found))
        return true;
    if (cJSON_IsNull(found))
        return lm_fail(err, NULL, "choose a measure that both shots have", "%.200s has no value in the shot \"%.200s\"",
                       path, shot);
    lm_arena scratch = {0};
    lm_strings paths = {0};
    list_paths(&scratch, measures, "", &paths);
    lm_fail_unknown(err, NULL, "measure", path, LM_STRING_NAMES(paths.items, paths.count));
    lm_arena_release(&scratch);
    return false;
}
