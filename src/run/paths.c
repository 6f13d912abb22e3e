#include "run/paths.h"

#include <string.h>

bool lm_paths_name_pictures(const char *output)
{
    return lm_text_ends_with(output, ".png");
}

static const char *fill_placeholder(lm_arena *scratch, const char *word, const lm_planned_shot *shot, lm_error *err)
{
    const char *words[LM_AXIS_COUNT + 1] = {[LM_AXIS_COUNT] = "name"};
    for (size_t axis = 0; axis < LM_AXIS_COUNT; axis++)
        words[axis] = lm_axis_names[axis];
    const size_t index = lm_names_find(LM_STRING_NAMES(words, LM_COUNT(words)), word);
    if (index == LM_NONE) {
        lm_fail_unknown(err, NULL, "placeholder", word, LM_STRING_NAMES(words, LM_COUNT(words)));
        return "";
    }
    const char *label = index == LM_AXIS_COUNT ? shot->name : shot->labels[index];
    return lm_path_safe_name(scratch, label ? label : "default");
}

static const char *fill_pattern(lm_arena *scratch, const char *pattern, const lm_planned_shot *shot, lm_error *err)
{
    lm_text path = {.arena = scratch};
    for (const char *open = strchr(pattern, '{'); open && strchr(open, '}'); open = strchr(pattern, '{')) {
        const char *word = lm_copy_span(scratch, open + 1, strcspn(open + 1, "}"));
        lm_text_add_span(&path, pattern, (size_t)(open - pattern));
        lm_text_add(&path, fill_placeholder(scratch, word, shot, err));
        pattern = strchr(open, '}') + 1;
    }
    lm_text_add(&path, pattern);
    return lm_text_get(&path);
}

static const char *path_of(lm_arena *arena, const char *output, const lm_planned_shot *shot, lm_error *err)
{
    lm_arena scratch = {0};
    const char *path =
        lm_paths_name_pictures(output)
            ? fill_pattern(&scratch, output, shot, err)
            : lm_path_join(&scratch, output, lm_format(&scratch, "%s.png", lm_path_safe_name(&scratch, shot->name)));
    path = lm_copy_text(arena, path);
    lm_arena_release(&scratch);
    return path;
}

static const char *collision_hint(lm_arena *arena, const char *output, const lm_planned_shot *a,
                                  const lm_planned_shot *b)
{
    bool same = true;
    for (size_t axis = 0; axis < LM_AXIS_COUNT; axis++) {
        if (lm_text_equal(a->labels[axis], b->labels[axis]))
            continue;
        same = false;
        const char *placeholder = lm_format(arena, "{%s}", lm_axis_names[axis]);
        if (lm_paths_name_pictures(output) && !strstr(output, placeholder))
            return lm_format(arena, "put %s in the name, or give a folder", placeholder);
    }
    return same ? "ask for each shot once" : "rename one of them, or render them in separate runs";
}

static bool holds_placeholder(lm_arena *arena, const char *output)
{
    for (size_t axis = 0; axis < LM_AXIS_COUNT; axis++)
        if (strstr(output, lm_format(arena, "{%s}", lm_axis_names[axis])))
            return true;
    return strstr(output, "{name}") != NULL;
}

const char **lm_paths_of_pictures(lm_arena *arena, const lm_plan *plan, const char *output, lm_error *err)
{
    if (!lm_paths_name_pictures(output) && holds_placeholder(arena, output))
        lm_fail(err, NULL, "end it with .png", "\"%.500s\" has a placeholder, but names a folder", output);
    const char **paths = LM_NEW(arena, const char *, plan->count);
    lm_map writers = {.arena = arena};
    for (size_t i = 0; i < plan->count && !lm_failed(err); i++) {
        const lm_planned_shot *shot = &plan->shots[i];
        paths[i] = path_of(arena, output, shot, err);
        const lm_planned_shot *earlier = lm_map_get_text(&writers, paths[i]);
        if (earlier)
            lm_fail(err, NULL, collision_hint(arena, output, earlier, shot),
                    "the shots \"%.200s\" and \"%.200s\" would both write %s", earlier->name, shot->name, paths[i]);
        lm_map_put_text(&writers, paths[i], shot);
    }
    return lm_failed(err) ? NULL : paths;
}
