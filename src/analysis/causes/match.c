#include "analysis/causes/match.h"

#include <stdlib.h>

#include "core/base/hash.h"
#include "core/frame/transform.h"

/* What two objects may have in common. Each is a hash. */
enum { NAME, SHAPE, LOOK, LOCAL, WORLD, PARENT, TRAIT_COUNT };
#define HAS(trait) (1U << (trait))

typedef struct {
    uint32_t traits[TRAIT_COUNT];
    size_t depth, index;
    bool is_named;
} description;

typedef struct {
    unsigned traits;
    bool needs_name;
} rule;

/* From the surest on. Under each, an object takes the nearest of those that are left. */
static const rule unchanged = {HAS(NAME) | HAS(SHAPE) | HAS(LOOK) | HAS(LOCAL) | HAS(WORLD), false};
static const rule rules[] = {
    {HAS(PARENT) | HAS(NAME) | HAS(SHAPE) | HAS(LOOK) | HAS(LOCAL), false},
    {HAS(NAME) | HAS(SHAPE) | HAS(LOOK) | HAS(WORLD), false},
    {HAS(PARENT) | HAS(NAME) | HAS(SHAPE) | HAS(LOCAL), false},
    {HAS(PARENT) | HAS(NAME) | HAS(SHAPE) | HAS(LOOK), false},
    {HAS(PARENT) | HAS(NAME) | HAS(LOOK) | HAS(LOCAL), false},
    {HAS(PARENT) | HAS(NAME) | HAS(LOCAL), false},
    {HAS(PARENT) | HAS(NAME) | HAS(SHAPE), false},
    {HAS(PARENT) | HAS(NAME), true},
    {HAS(NAME), true},
};

bool lm_label_is_made_up(const char *label)
{
    static const char *const words[] = {"object ", "group ", "mesh ",     "sprite ", "points ",
                                        "line ",   "light ", "geometry ", "draw "};
    for (size_t i = 0; i < LM_COUNT(words); i++) {
        const char *number = lm_text_starts_with(label, words[i]) ? label + strlen(words[i]) : "";
        const char *rest = number + strspn(number, "0123456789");
        if (rest > number && (!*rest || lm_text_starts_with(rest, " of ")))
            return true;
    }
    return false;
}

static uint32_t hash_value(uint32_t hash, const cJSON *value)
{
    hash = lm_hash_text(lm_hash_text(hash, value->string), cJSON_GetStringValue(value));
    hash = lm_hash_number(hash, cJSON_IsNumber(value) ? value->valuedouble : cJSON_IsTrue(value));
    for (const cJSON *item = value->child; item; item = item->next)
        hash = hash_value(hash, item);
    return hash;
}

static uint32_t hash_place(const lm_mat4 *matrix)
{
    uint32_t hash = 0;
    for (size_t i = 0; i < LM_COUNT(matrix->m); i++)
        hash = lm_hash_number(hash, round(1e3 * matrix->m[i]) + 0.0);
    return hash;
}

static description describe(const lm_match_side *side, size_t index)
{
    const lm_digest_object *object = &side->digest->objects.items[index];
    description found = {.index = index, .is_named = !lm_label_is_made_up(object->label)};
    uint32_t *traits = found.traits;
    traits[NAME] =
        lm_hash_text(lm_hash_text(0, found.is_named ? object->label : ""), lm_json_get_string(object->values, "type"));
    traits[LOCAL] = hash_place(&side->locals[index]);
    traits[WORLD] = hash_place(&side->worlds[index]);
    for (const cJSON *value = object->values->child; value; value = value->next) {
        const size_t trait =
            lm_text_equal(value->string, "geometry") || lm_text_equal(value->string, "light") ? SHAPE : LOOK;
        if (lm_names_find(LM_STRING_NAMES(lm_transform_names, LM_TRANSFORM_PARTS), value->string) == LM_NONE)
            traits[trait] = hash_value(traits[trait], value);
    }
    for (size_t i = 0; i < object->materials.count; i++)
        traits[LOOK] = hash_value(traits[LOOK], object->materials.items[i].values);
    return found;
}

static description *open_side(lm_arena *arena, const lm_digest *digest, lm_match_side *side)
{
    const size_t count = digest->objects.count;
    *side = (lm_match_side){digest, LM_NEW(arena, lm_mat4, count), LM_NEW(arena, lm_mat4, count),
                            LM_NEW(arena, size_t, count)};
    description *all = LM_NEW(arena, description, count);
    side->locals[0] = side->worlds[0] = LM_MAT4_IDENTITY;
    for (size_t i = 1; i < count; i++) {
        const lm_digest_object *object = &digest->objects.items[i];
        lm_transform transform = {.parts[LM_SCALE] = {1, 1, 1}};
        for (size_t part = 0; part < LM_TRANSFORM_PARTS; part++)
            lm_numbers_from_json(lm_json_get(object->values, lm_transform_names[part]), transform.parts[part], 3);
        side->locals[i] = lm_transform_matrix(&transform);
        side->worlds[i] = lm_mat4_multiply(&side->worlds[object->parent], &side->locals[i]);
        side->others[i] = LM_NONE;
        all[i] = describe(side, i);
        all[i].depth = all[object->parent].depth + 1;
    }
    /* A group is known by what it holds, in any order. */
    for (size_t i = count - 1; i > 0; i--) {
        const size_t parent = digest->objects.items[i].parent;
        if (!digest->objects.items[parent].materials.count)
            all[parent].traits[SHAPE] += lm_hash_number(all[i].traits[NAME], all[i].traits[SHAPE]);
    }
    return all;
}

/* The earlier objects that have the same traits, in order. Those before `first` are taken. */
typedef struct {
    LM_LIST(size_t) indices;
    size_t first;
} candidates;

typedef struct {
    lm_arena *arena;
    lm_match *match;
    description *before;
} matcher;

/* `parent` is one of the earlier digest. */
static void key_of(rule by, const description *object, size_t parent, uint32_t key[TRAIT_COUNT])
{
    for (size_t trait = 0; trait < TRAIT_COUNT; trait++)
        key[trait] = !(by.traits & HAS(trait)) ? 0 : trait == PARENT ? (uint32_t)parent : object->traits[trait];
}

static lm_map list_candidates(const matcher *work, rule by)
{
    const lm_match_side *before = &work->match->before;
    lm_map lists = {.arena = work->arena};
    for (size_t i = 1; i < before->digest->objects.count; i++) {
        if (before->others[i] != LM_NONE)
            continue;
        uint32_t key[TRAIT_COUNT];
        key_of(by, &work->before[i], before->digest->objects.items[i].parent, key);
        candidates *list = lm_map_get(&lists, key, sizeof key);
        if (!list)
            lm_map_put(&lists, key, sizeof key, list = LM_NEW(work->arena, candidates, 1));
        *LM_PUSH(work->arena, list->indices) = i;
    }
    return lists;
}

static void match_object(const matcher *work, rule by, const lm_map *lists, const description *object)
{
    enum { MOST_TRIED = 256 };
    const lm_match_side *before = &work->match->before, *after = &work->match->after;
    uint32_t key[TRAIT_COUNT];
    key_of(by, object, after->others[after->digest->objects.items[object->index].parent], key);
    candidates *list = lm_map_get(lists, key, sizeof key);
    if (!list || after->others[object->index] != LM_NONE || (by.needs_name && !object->is_named))
        return;
    while (list->first < list->indices.count && before->others[list->indices.items[list->first]] != LM_NONE)
        list->first++;
    size_t nearest = LM_NONE;
    double least = INFINITY;
    for (size_t i = list->first; i < list->indices.count && i < list->first + MOST_TRIED && least > 0; i++) {
        const size_t other = list->indices.items[i];
        const double distance = lm_vec3_distance(lm_mat4_column(&before->locals[other], 3),
                                                 lm_mat4_column(&after->locals[object->index], 3));
        if (before->others[other] == LM_NONE && (nearest == LM_NONE || distance < least)) {
            nearest = other;
            least = distance;
        }
    }
    after->others[object->index] = nearest;
    if (nearest != LM_NONE)
        before->others[nearest] = object->index;
}

static int shallowest_first(const void *first, const void *second)
{
    const description *a = first, *b = second;
    return a->depth != b->depth ? (a->depth > b->depth) - (a->depth < b->depth)
                                : (a->index > b->index) - (a->index < b->index);
}

lm_match lm_match_digests(lm_arena *arena, const lm_digest *before, const lm_digest *after)
{
    lm_match match;
    lm_arena scratch = {0};
    const matcher work = {&scratch, &match, open_side(arena, before, &match.before)};
    description *later = open_side(arena, after, &match.after);
    const size_t count = after->objects.count;
    const lm_map same = list_candidates(&work, unchanged);
    for (size_t i = 1; i < count; i++)
        match_object(&work, unchanged, &same, &later[i]);

    lm_map lists[LM_COUNT(rules)];
    for (size_t r = 0; r < LM_COUNT(rules); r++)
        lists[r] = list_candidates(&work, rules[r]);
    /* Level by level, since an object is sought among the children of its parent's match. */
    qsort(later, count, sizeof *later, shallowest_first);
    for (size_t start = 1, end = 1; start < count; start = end) {
        while (end < count && later[end].depth == later[start].depth)
            end++;
        for (size_t r = 0; r < LM_COUNT(rules); r++)
            for (size_t i = start; i < end; i++)
                match_object(&work, rules[r], &lists[r], &later[i]);
    }
    lm_arena_release(&scratch);
    return match;
}
