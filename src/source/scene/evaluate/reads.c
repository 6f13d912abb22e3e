#include "source/scene/evaluate/evaluation.h"

struct lm_read {
    const lm_node *node; /* if set, its world transform was read */
    lm_mat4 world;
    lm_symbol symbol;
    const char *name;
    lm_value value;
};

void lm_reads_clear(lm_reads *reads)
{
    lm_arena_release(&reads->arena);
    *reads = (lm_reads){0};
    reads->seen.arena = reads->names.arena = &reads->arena;
}

/* A new entry, or NULL if there is one with this key. */
static struct lm_read *add_once(lm_reads *reads, const uintptr_t *key, size_t count)
{
    if (lm_map_get(&reads->seen, key, count * sizeof *key))
        return NULL;
    lm_map_put(&reads->seen, key, count * sizeof *key, reads);
    return LM_PUSH(&reads->arena, reads->list);
}

/* The one copy of a name that these reads keep, whose address can then stand for it. */
static const char *intern(lm_reads *reads, const char *name)
{
    const char *kept = lm_map_get_text(&reads->names, name);
    if (!kept) {
        kept = lm_copy_text(&reads->arena, name);
        lm_map_put_text(&reads->names, name, kept);
    }
    return kept;
}

void lm_reads_add_value(lm_reads *reads, const lm_symbol *symbol, const char *name, lm_value value)
{
    if (!reads)
        return;
    const char *kept = name ? intern(reads, name) : NULL;
    const uintptr_t key[] = {(uintptr_t)symbol->kind, symbol->index, (uintptr_t)symbol->data, (uintptr_t)kept};
    struct lm_read *read = add_once(reads, key, LM_COUNT(key));
    if (read)
        *read = (struct lm_read){.symbol = *symbol, .name = kept, .value = lm_value_copy(&reads->arena, value)};
}

void lm_reads_add_world(lm_reads *reads, const lm_node *node, const lm_mat4 *world)
{
    const uintptr_t key = node->id;
    struct lm_read *read = reads ? add_once(reads, &key, 1) : NULL;
    if (read)
        *read = (struct lm_read){.node = node, .world = *world};
}

static bool holds(const struct lm_read *read, lm_context *context, lm_error *err)
{
    if (read->node) {
        const lm_mat4 *world = lm_evaluate_world(context->evaluation, read->node, err);
        return world && lm_same_numbers(world->m, read->world.m, 16);
    }
    const lm_environment environment = lm_context_environment(context);
    const lm_value argument = lm_value_string(read->name);
    lm_value now;
    const bool ok = read->name ? environment.call(context, &read->symbol, &argument, 1, &now, err)
                               : environment.value(context, &read->symbol, &now, err);
    return ok && now.type == read->value.type && lm_value_equal(now, read->value);
}

/* In the order of reading, and no further than the first change: nothing is asked for that the work itself would not
 * ask for, which might fail or close a cycle. */
bool lm_reads_hold(const lm_reads *reads, lm_context *context, lm_error *err)
{
    for (size_t i = 0; i < reads->list.count; i++)
        if (!holds(&reads->list.items[i], context, err))
            return false;
    return true;
}
