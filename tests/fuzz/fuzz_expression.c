/* An expression, on its own and as a value typed after --set; then the body of a function that it may call. */
#include <string.h>

#include "core/base/json.h"
#include "harness.h"

static const char values_text[] =
    "{\"zero\": 0, \"two\": 2, \"halo\": \"#ffc98a\", \"p\": [1, 2, 3], \"end\": "
    "{\"meanLuma\": 69.1, \"ring10\": null, \"items\": [], \"list\": [true, {\"a\": 1}]}}";

typedef struct {
    lm_items values;
    lm_symbol function; /* `f(x)`, if it has a body */
} host;

static bool resolve(const void *context, const char *name, bool called, lm_symbol *symbol, lm_error *err)
{
    (void)err;
    const host *own = context;
    if (called) {
        *symbol = own->function;
        return own->function.body && lm_text_equal(name, "f");
    }
    symbol->index = lm_names_find(LM_STRING_NAMES(own->values.keys, own->values.count), name);
    return symbol->index != LM_NONE;
}

static void list(const void *context, bool called, lm_arena *arena, lm_strings *names)
{
    (void)context;
    *LM_PUSH(arena, *names) = called ? "f" : "two";
}

static bool give_value(void *context, const lm_symbol *symbol, lm_value *result, lm_error *err)
{
    (void)err;
    *result = ((const host *)context)->values.values[symbol->index];
    return true;
}

static void ignore_read(void *context, const lm_value *owner, const lm_error *failure)
{
    (void)context;
    (void)owner;
    (void)failure;
}

static void evaluate(const lm_expr *expr, const lm_environment *environment)
{
    if (!expr)
        return;
    lm_error err = {0};
    lm_value value;
    const bool done = lm_expr_evaluate(expr, environment, &value, &err);
    REQUIRE(done != lm_failed(&err));
    if (done) {
        lm_text text = {.arena = environment->arena};
        lm_json_write(&text, lm_value_to_json(environment->arena, value));
    }
    lm_expr_explain(expr, environment);
    lm_expr_each_read(expr, environment, ignore_read, NULL);
}

static const char *next_text(lm_arena *arena, lm_bytes *input)
{
    const lm_bytes file = next_file(input);
    return lm_copy_span(arena, (const char *)file.data, file.size);
}

void fuzz_one(lm_arena *arena, lm_bytes input)
{
    const char *text = next_text(arena, &input), *body = next_text(arena, &input);
    const lm_bytes values = {(const uint8_t *)values_text, strlen(values_text)};
    const lm_document *document = lm_document_parse(arena, "values", values, &(lm_error){0});
    host own = {lm_value_from_json(arena, document->root).items, {.min_arguments = 1, .max_arguments = 1}};
    const lm_scope scope = {&own, resolve, list};
    const lm_environment environment = {&own, arena, give_value, NULL};
    if (body[0])
        own.function.body =
            lm_expr_compile_function(arena, body, lm_text_split(arena, "x", ','), &scope, &(lm_error){0});
    evaluate(lm_expr_compile(arena, text, &scope, &(lm_error){0}), &environment);
    evaluate(lm_expr_from_argument(arena, text, &scope, &(lm_error){0}), &environment);
}
