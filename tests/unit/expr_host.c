#include "expr_host.h"

#include "support.h"

static bool resolve(const void *context, const char *name, bool called, lm_symbol *symbol, lm_error *err)
{
    (void)err;
    const expr_host *host = context;
    if (!called) {
        symbol->index = lm_names_find(LM_STRING_NAMES(host->values.keys, host->values.count), name);
        return symbol->index != LM_NONE;
    }
    const lm_symbol *function = lm_map_get_text(&host->functions, name);
    if (function)
        *symbol = *function;
    return function != NULL;
}

static void list(const void *context, bool called, lm_arena *arena, lm_strings *names)
{
    const expr_host *host = context;
    if (called)
        *LM_PUSH(arena, *names) = "twice";
    for (size_t i = 0; !called && i < host->values.count; i++)
        *LM_PUSH(arena, *names) = host->values.keys[i];
}

static bool give_value(void *context, const lm_symbol *symbol, lm_value *result, lm_error *err)
{
    (void)err;
    const lm_items values = ((const expr_host *)context)->values;
    *result = lm_text_equal(values.keys[symbol->index], "nan") ? lm_value_number(NAN) : values.values[symbol->index];
    return true;
}

static bool call_twice(void *context, const lm_symbol *symbol, const lm_value *arguments, size_t count,
                       lm_value *result, lm_error *err)
{
    assert_true(count == 1 && !symbol->body);
    ((expr_host *)context)->calls++;
    double number = 0;
    const bool done = lm_value_to_number(arguments[0], &number, err);
    *result = lm_value_number(2 * number);
    return done;
}

expr_host *open_expr_host(lm_arena *arena)
{
    static const lm_symbol twice = {.min_arguments = 1, .max_arguments = 1};
    const lm_cursor values = parse_json(arena, "{\"zero\": 0, \"two\": 2, \"nan\": 0, \"halo\": \"#ffc98a\","
                                               "\"p\": [1, 2, 3], \"drive\": {\"meanLuma\": 110},"
                                               "\"end\": {\"meanLuma\": 69.1, \"ring10\": null, \"items\": []},"
                                               "\"shots\": {\"club/default\": {\"meanLuma\": 40}}}");
    expr_host *host = LM_NEW(arena, expr_host, 1);
    *host = (expr_host){.arena = arena,
                        .values = lm_value_from_json(arena, values.node).items,
                        .functions = {.arena = arena},
                        .scope = {host, resolve, list},
                        .environment = {host, arena, give_value, call_twice}};
    lm_map_put_text(&host->functions, "twice", &twice);
    return host;
}

bool define_function(expr_host *host, const char *name, const char *arguments, const char *body, lm_error *err)
{
    const lm_strings names = lm_text_split(host->arena, arguments, ',');
    const lm_symbol symbol = {.min_arguments = names.count,
                              .max_arguments = names.count,
                              .body = lm_expr_compile_function(host->arena, body, names, &host->scope, err)};
    if (symbol.body)
        lm_map_put_text(&host->functions, name, lm_duplicate(host->arena, &symbol, 1, sizeof symbol));
    return symbol.body != NULL;
}

lm_value run_expression(expr_host *host, const char *text, lm_error *err)
{
    const lm_expr *expr = lm_expr_compile(host->arena, text, &host->scope, err);
    lm_value value = {0};
    const bool done = expr && lm_expr_evaluate(expr, &host->environment, &value, err);
    assert_true(done != lm_failed(err));
    return done ? value : (lm_value){.type = LM_NULL};
}
