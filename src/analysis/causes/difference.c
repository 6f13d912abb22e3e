#include "analysis/causes/difference.h"

#include <string.h>

#include "core/frame/transform.h"

/* What is known of an object with all that it holds. */
typedef struct {
    size_t shown, unmatched; /* the things that draw or shine, and those of them that the other frame lacks */
    bool is_said;            /* a difference of its own or of one above it accounts for its coming or going */
} subtree;

typedef struct {
    lm_arena *arena;
    const lm_match *match;
    subtree *before, *after;
    lm_value_differences found;
} finder;

static bool is_one_of(const char *text, const char *const *words)
{
    while (*words && !lm_text_equal(text, *words))
        words++;
    return *words;
}
#define IS_ONE_OF(text, ...) is_one_of(text, (const char *const[]){__VA_ARGS__, NULL})

bool lm_is_transform_property(const char *property)
{
    const char *name = lm_text_starts_with(property, "camera.") ? property + strlen("camera.") : property;
    return lm_names_find(LM_STRING_NAMES(lm_transform_names, LM_TRANSFORM_PARTS), name) != LM_NONE;
}

bool lm_difference_is_loss(const lm_difference_of_value *difference)
{
    return IS_ONE_OF(difference->property, "present", "visible", "drawn") && cJSON_IsFalse(difference->to);
}

bool lm_value_is_hash(const cJSON *value)
{
    enum { DIGITS = 8 };
    const char *text = cJSON_GetStringValue(value);
    return text && strspn(text, "0123456789abcdef") == DIGITS && !text[DIGITS];
}

/* A transform is worked out from floats, so it has their noise. */
static bool same_value(const cJSON *a, const cJSON *b, bool is_transform)
{
    if (cJSON_IsNumber(a) && cJSON_IsNumber(b))
        return fabs(a->valuedouble - b->valuedouble) <= 5e-7 * fabs(a->valuedouble) + (is_transform ? 1.5e-4 : 0);
    if (!cJSON_IsArray(a) || !cJSON_IsArray(b))
        return cJSON_Compare(a, b, true);
    for (a = a->child, b = b->child; a && b && same_value(a, b, is_transform); a = a->next)
        b = b->next;
    return !a && !b;
}

static bool same_values(const cJSON *a, const cJSON *b)
{
    for (a = a->child, b = b->child; a && b && lm_text_equal(a->string, b->string) && same_value(a, b, false);
         a = a->next)
        b = b->next;
    return !a && !b;
}

static void add(finder *work, lm_difference_of_value of, const char *property, const cJSON *from, const cJSON *to)
{
    of.property = property;
    of.from = from ? from : lm_value_default(work->arena, property);
    of.to = to ? to : lm_value_default(work->arena, property);
    if (!same_value(of.from, of.to, lm_is_transform_property(property)))
        *LM_PUSH(work->arena, work->found) = of;
}

static void add_switch(finder *work, lm_difference_of_value of, const char *property, bool to)
{
    add(work, of, property, lm_json_bool(work->arena, !to), lm_json_bool(work->arena, to));
}

/* `wanted` says which of the names to compare; NULL for all. */
static void compare_values(finder *work, lm_difference_of_value of, const char *prefix, const cJSON *from,
                           const cJSON *to, bool (*wanted)(const char *))
{
    if (same_values(from, to))
        return;
    lm_arena scratch = {0};
    lm_map left = {.arena = &scratch};
    for (const cJSON *value = from->child; value; value = value->next)
        lm_map_put_text(&left, value->string, value);
    for (const cJSON *value = to->child; value; value = value->next) {
        if (!wanted || wanted(value->string))
            add(work, of, lm_format(work->arena, "%s%s", prefix, value->string), lm_map_get_text(&left, value->string),
                value);
        lm_map_put_text(&left, value->string, NULL);
    }
    for (const cJSON *value = from->child; value; value = value->next)
        if (lm_map_get_text(&left, value->string) && (!wanted || wanted(value->string)))
            add(work, of, lm_format(work->arena, "%s%s", prefix, value->string), value, NULL);
    lm_arena_release(&scratch);
}

static bool is_shown(const lm_digest_object *object)
{
    return object->materials.count || lm_json_get(object->values, "light") ||
           lm_text_equal(lm_json_get_string(object->values, "type"), "pass");
}

static subtree *count_subtrees(lm_arena *arena, const lm_match_side *side)
{
    const size_t count = side->digest->objects.count;
    subtree *all = LM_NEW(arena, subtree, count);
    for (size_t i = count - 1; i > 0; i--) {
        const lm_digest_object *object = &side->digest->objects.items[i];
        all[i].shown += is_shown(object);
        all[i].unmatched += is_shown(object) && side->others[i] == LM_NONE;
        all[object->parent].shown += all[i].shown;
        all[object->parent].unmatched += all[i].unmatched;
    }
    return all;
}

/* A group is named in place of what it holds, if all of that came or went with it. */
static void note_unmatched(finder *work, bool is_new, size_t index)
{
    const lm_digest_object *object =
        &(is_new ? &work->match->after : &work->match->before)->digest->objects.items[index];
    subtree *all = is_new ? work->after : work->before, *own = &all[index];
    const size_t others = (is_new ? &work->match->after : &work->match->before)->others[object->parent];
    own->is_said = all[object->parent].is_said && others == LM_NONE;
    if (own->is_said || !own->shown || (own->unmatched < own->shown && !is_shown(object)))
        return;
    own->is_said = true;
    add_switch(work, (lm_difference_of_value){.before = is_new ? LM_NONE : index, .after = is_new ? index : LM_NONE},
               "present", is_new);
}

/* Under another parent, it is compared by where that would have to put it to leave it as it was. */
static void compare_places(finder *work, lm_difference_of_value of)
{
    const lm_match_side *before = &work->match->before, *after = &work->match->after;
    const lm_digest_object *was = &before->digest->objects.items[of.before],
                           *is = &after->digest->objects.items[of.after];
    if (after->others[is->parent] == was->parent) {
        compare_values(work, of, "", was->values, is->values, lm_is_transform_property);
        return;
    }
    const lm_mat4 from_world = lm_mat4_invert(&after->worlds[is->parent]);
    const lm_mat4 local = lm_mat4_multiply(&from_world, &before->worlds[of.before]);
    const lm_transform from = lm_transform_of(&local);
    for (size_t part = 0; part < LM_TRANSFORM_PARTS; part++)
        add(work, of, lm_transform_names[part], lm_numbers_to_json(work->arena, from.parts[part], 3),
            lm_json_get(is->values, lm_transform_names[part]));
}

static bool is_own_value(const char *name)
{
    return !lm_is_transform_property(name) && !lm_text_equal(name, "visible");
}

static void compare_materials(finder *work, lm_difference_of_value of, const lm_digest_object *was,
                              const lm_digest_object *is)
{
    for (size_t part = 0; part < was->materials.count && part < is->materials.count; part++) {
        const cJSON *from = was->materials.items[part].values, *to = is->materials.items[part].values;
        const char *prefix = lm_material_prefix(work->arena, part);
        if (cJSON_Compare(lm_json_get(from, "type"), lm_json_get(to, "type"), true))
            compare_values(work, of, prefix, from, to, NULL);
        else
            add(work, of, lm_format(work->arena, "%stype", prefix), lm_json_get(from, "type"), lm_json_get(to, "type"));
    }
}

static void compare_objects(finder *work, lm_difference_of_value of, bool camera_changed)
{
    const lm_digest_object *was = &work->match->before.digest->objects.items[of.before];
    const lm_digest_object *is = &work->match->after.digest->objects.items[of.after];
    const size_t start = work->found.count;
    subtree *own = &work->after[of.after];
    add(work, of, "visible", lm_json_get(was->values, "visible"), lm_json_get(is->values, "visible"));
    compare_places(work, of);
    /* A recording lacks what the app culled, so one that moved right out of view cannot be brought back. */
    const bool has_left = work->found.count > start && work->before[of.before].shown && !own->shown;
    if (has_left && lm_is_transform_property(work->found.items[start].property) && !work->after[is->parent].is_said)
        add_switch(work, of, "drawn", false);
    own->is_said = work->found.count > start || work->after[is->parent].is_said;
    if (is_shown(was) && is_shown(is)) {
        compare_values(work, of, "", was->values, is->values, is_own_value);
        compare_materials(work, of, was, is);
    } else if (is_shown(was) != is_shown(is) && !own->is_said && !camera_changed) {
        add_switch(work, of, "drawn", is_shown(is));
    }
}

/* Whether it makes three.js write every lit shader anew. */
static bool rewrites_shaders(const lm_match *match, const lm_difference_of_value *each)
{
    const lm_digest_object *object = each->after != LM_NONE ? &match->after.digest->objects.items[each->after]
                                                            : &match->before.digest->objects.items[each->before];
    const bool is_mesh = object->materials.count > 0;
    if (IS_ONE_OF(each->property, "present", "visible", "castShadow", "light"))
        return !is_mesh && !lm_text_equal(lm_json_get_string(object->values, "type"), "mesh");
    return IS_ONE_OF(each->property, "renderer.engine", "renderer.toneMapping", "renderer.pipeline", "renderer.shadows",
                     "scene.fog");
}

static const char *last_name(const char *property)
{
    const char *dot = strrchr(property, '.');
    return dot ? dot + 1 : property;
}

/* Whether another difference of the same object accounts for it. */
static bool follows_from(const lm_difference_of_value *each, const lm_difference_of_value *other)
{
    const bool came_or_went = cJSON_IsNull(other->from) || cJSON_IsNull(other->to);
    const char *own = last_name(each->property), *others = last_name(other->property);
    if (lm_text_equal(own, "otherUniforms"))
        return !lm_text_equal(others, "otherUniforms");
    if (lm_text_equal(own, "shader"))
        return !IS_ONE_OF(others, "shader", "otherUniforms") &&
               (cJSON_IsBool(other->to) ||
                (came_or_went && lm_value_is_hash(cJSON_IsNull(other->to) ? other->from : other->to)) ||
                IS_ONE_OF(others, "side", "blending", "count"));
    if (lm_text_equal(each->property, "instances"))
        return lm_text_equal(other->property, "count");
    /* The settings of a map that came or went, or of a shadow. */
    const size_t length = strlen(other->property);
    return (came_or_went && lm_text_starts_with(each->property, other->property) && each->property[length] == '.') ||
           (lm_text_equal(other->property, "castShadow") && lm_text_starts_with(each->property, "shadow."));
}

static bool is_derived(const finder *work, size_t index, bool shaders_are_new, bool reaches_all)
{
    enum { MOST_COMPARED = 256 };
    const lm_difference_of_value *all = work->found.items, *each = &all[index];
    const bool came_or_went = cJSON_IsNull(each->from) || cJSON_IsNull(each->to);
    const char *own = last_name(each->property);
    bool has_new_shader = shaders_are_new;
    if ((lm_text_equal(own, "shader") && (shaders_are_new || came_or_went)) ||
        (lm_text_equal(own, "otherUniforms") && reaches_all))
        return true;
    for (size_t i = index > MOST_COMPARED ? index - MOST_COMPARED : 0;
         i < work->found.count && i < index + MOST_COMPARED; i++) {
        if (i == index || all[i].before != each->before || all[i].after != each->after)
            continue;
        if (follows_from(each, &all[i]))
            return true;
        has_new_shader |= lm_text_equal(last_name(all[i].property), "shader");
    }
    /* A new shader has other uniforms. Only a texture of the material's own is news. */
    const bool is_texture = lm_value_is_hash(each->from) || lm_value_is_hash(each->to);
    return came_or_went && has_new_shader && each->before != 0 && !is_texture;
}

static lm_value_differences without_derived(const finder *work)
{
    bool shaders_are_new = false, reaches_all = false;
    for (size_t i = 0; i < work->found.count; i++) {
        const lm_difference_of_value *each = &work->found.items[i];
        const bool is_matched = each->after != LM_NONE && each->before != LM_NONE;
        shaders_are_new |= rewrites_shaders(work->match, each);
        reaches_all |=
            shaders_are_new || each->before == 0 ||
            (is_matched && lm_json_get(work->match->after.digest->objects.items[each->after].values, "light"));
    }
    lm_value_differences kept = {0};
    for (size_t i = 0; i < work->found.count; i++)
        if (!is_derived(work, i, shaders_are_new, reaches_all))
            *LM_PUSH(work->arena, kept) = work->found.items[i];
    return kept;
}

lm_value_differences lm_find_differences(lm_arena *arena, const lm_match *match)
{
    finder work = {arena, match, count_subtrees(arena, &match->before), count_subtrees(arena, &match->after), {0}};
    compare_values(&work, (lm_difference_of_value){0}, "", match->before.digest->frame, match->after.digest->frame,
                   NULL);
    bool camera_changed = false;
    for (size_t i = 0; i < work.found.count; i++)
        camera_changed |= lm_text_starts_with(work.found.items[i].property, "camera.");
    for (size_t i = 1; i < match->after.digest->objects.count; i++) {
        if (match->after.others[i] == LM_NONE)
            note_unmatched(&work, true, i);
        else
            compare_objects(&work, (lm_difference_of_value){.before = match->after.others[i], .after = i},
                            camera_changed);
    }
    for (size_t i = 1; i < match->before.digest->objects.count; i++)
        if (match->before.others[i] == LM_NONE)
            note_unmatched(&work, false, i);
    return without_derived(&work);
}
