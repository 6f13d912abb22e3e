#include "source/scene/read/native/cycles.h"

#include "core/base/limits.h"

/* Parameters are evaluated on the stack, one inside another. */
enum { LONGEST_CHAIN = LM_MAX_EXPRESSION_DEPTH };

typedef struct {
    const lm_params *params;
    const lm_instances *owner;
    lm_arena arena;
    size_t *chain_lengths; /* of the longest chain that starts at each; 0 until it is known */
    size_t path[LONGEST_CHAIN], depth;
    size_t longest_used; /* among those that the last of the path uses */
    lm_error *err;
} search;

static void fail_cycle(search *s, size_t from)
{
    const lm_param *first = &s->params->items[s->path[from]];
    lm_text cycle = {.arena = &s->arena};
    for (size_t i = from; i < s->depth; i++)
        lm_text_format(&cycle, "%s -> ", s->params->items[s->path[i]].name);
    lm_fail_at(s->err, lm_expr_source(first->value), "give one of them a value that does not use the others",
               "parameters depend on each other in a cycle: %s%s", lm_text_get(&cycle), first->name);
}

static void visit_symbol(void *context, const lm_symbol *symbol);

static void visit_param(search *s, size_t index)
{
    const lm_param *param = &s->params->items[index];
    const size_t known = s->chain_lengths[index];
    for (size_t i = 0; !known && i < s->depth; i++)
        if (s->path[i] == index)
            fail_cycle(s, i);
    if (s->depth + (known ? known : 1) > LONGEST_CHAIN)
        lm_fail_at(s->err, lm_expr_source(param->value), "join some of the steps into one expression",
                   "parameters depend on each other in a chain of more than %d", LONGEST_CHAIN);
    if (lm_failed(s->err))
        return;
    const size_t longest_before = s->longest_used;
    if (!known) {
        s->path[s->depth++] = index;
        s->longest_used = 0;
        lm_expr_each_symbol(param->value, visit_symbol, s);
        s->chain_lengths[index] = s->longest_used + 1;
        s->depth--;
    }
    s->longest_used = longest_before > s->chain_lengths[index] ? longest_before : s->chain_lengths[index];
}

static void visit_symbol(void *context, const lm_symbol *symbol)
{
    search *s = context;
    const bool is_ours = s->owner ? symbol->kind == LM_SYMBOL_INSTANCE_PARAM && symbol->data == s->owner
                                  : symbol->kind == LM_SYMBOL_PARAM;
    if (is_ours && !lm_failed(s->err))
        visit_param(s, symbol->index);
}

bool lm_check_param_cycles(const lm_params *params, const lm_instances *owner, lm_error *err)
{
    search s = {.params = params, .owner = owner, .err = err};
    s.chain_lengths = LM_NEW(&s.arena, size_t, params->count);
    for (size_t i = 0; i < params->count && !lm_failed(err); i++)
        visit_param(&s, i);
    lm_arena_release(&s.arena);
    return !lm_failed(err);
}
