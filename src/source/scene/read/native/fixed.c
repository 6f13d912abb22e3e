#include "source/scene/read/native/fixed.h"

#include <string.h>

static bool evaluate(lm_generator *generator, const lm_expr *expr, lm_value *value);

static bool fail_not_fixed(const lm_generator *generator, const lm_symbol *symbol)
{
    lm_reader *reader = generator->reader;
    const char *name = lm_symbol_shot_name(symbol->kind);
    if (!name)
        return lm_fail_at(reader->err, generator->asker, "give each instance its own scale, colour or attributes",
                          "this is built once for all the instances, so it cannot use their index or parameters");
    const char *through =
        generator->through ? lm_format(reader->scratch, " (through the parameter \"%s\")", generator->through) : "";
    return lm_fail_at(reader->err, generator->asker,
                      "let it drive a scale, a position, \"visible\" or a shader's uniform instead",
                      "this is built once for all shots, so it cannot depend on \"%s\"%s", name, through);
}

static bool scene_param(lm_generator *generator, size_t index, lm_value *result)
{
    lm_reader *reader = generator->reader;
    lm_definition *definition = &reader->params.items[index];
    if (!definition->fixed) {
        lm_param *param = &reader->scene->params.items[index];
        const char *outer = generator->through;
        generator->through = param->name;
        const bool done = evaluate(generator, param->value, result);
        generator->through = outer;
        if (!done)
            return false;
        *result = lm_value_copy(reader->arena, *result);
        definition->fixed = lm_duplicate(reader->scratch, result, 1, sizeof *result);
        param->fixed_by = lm_duplicate(reader->arena, &generator->asker, 1, sizeof generator->asker);
    }
    *result = *definition->fixed;
    return true;
}

static bool own_param(lm_generator *generator, size_t index, lm_value *result)
{
    if (!generator->param_known[index] &&
        !evaluate(generator, generator->owner->params.items[index].value, &generator->param_values[index]))
        return false;
    generator->param_known[index] = true;
    *result = generator->param_values[index];
    return true;
}

static bool give_value(void *host, const lm_symbol *symbol, lm_value *result, lm_error *err)
{
    (void)err;
    lm_generator *generator = host;
    if (symbol->kind == LM_SYMBOL_PARAM)
        return scene_param(generator, symbol->index, result);
    if (!generator->owner || symbol->data != generator->owner)
        return fail_not_fixed(generator, symbol);
    if (symbol->kind == LM_SYMBOL_INSTANCE_PARAM)
        return own_param(generator, symbol->index, result);
    *result = lm_value_number(symbol->kind == LM_SYMBOL_U       ? generator->u
                              : symbol->kind == LM_SYMBOL_V     ? generator->v
                              : symbol->kind == LM_SYMBOL_INDEX ? generator->index
                                                                : (double)generator->owner->count);
    return true;
}

static bool call(void *host, const lm_symbol *symbol, const lm_value *arguments, size_t count, lm_value *result,
                 lm_error *err)
{
    (void)count;
    const lm_generator *generator = host;
    const lm_symbol_kind kind = (lm_symbol_kind)symbol->kind;
    if (kind == LM_SYMBOL_POINT_AT || kind == LM_SYMBOL_TANGENT_AT || kind == LM_SYMBOL_CURVE_LENGTH)
        return lm_scene_call_curve(generator->reader->scene, kind, arguments, result, err);
    return fail_not_fixed(generator, symbol);
}

static bool evaluate(lm_generator *generator, const lm_expr *expr, lm_value *value)
{
    const lm_environment environment = {generator, &generator->arena, give_value, call};
    return lm_expr_evaluate(expr, &environment, value, generator->reader->err);
}

lm_generator lm_generator_start(lm_reader *reader, const lm_instances *owner)
{
    return (lm_generator){.reader = reader,
                          .owner = owner,
                          .param_values = LM_NEW(reader->scratch, lm_value, owner->params.count),
                          .param_known = LM_NEW(reader->scratch, bool, owner->params.count)};
}

void lm_generator_move(lm_generator *generator, double index, double u, double v)
{
    generator->index = index;
    generator->u = u;
    generator->v = v;
    memset(generator->param_known, 0, generator->owner->params.count * sizeof(bool));
    lm_arena_release(&generator->arena);
}

bool lm_generator_evaluate(lm_generator *generator, const lm_expr *expr, lm_value *value)
{
    generator->asker = lm_expr_source(expr);
    return evaluate(generator, expr, value);
}

bool lm_read_fixed(lm_reader *reader, lm_cursor at, lm_value *value)
{
    if (at.node && cJSON_IsNumber(at.node)) {
        *value = lm_value_number(at.node->valuedouble);
        return !lm_failed(reader->err);
    }
    const lm_expr *expr = lm_read_expr(reader, at);
    lm_generator generator = {.reader = reader};
    const bool done = expr && lm_generator_evaluate(&generator, expr, value);
    if (done)
        *value = lm_value_copy(reader->arena, *value);
    lm_arena_release(&generator.arena);
    return done;
}

static bool is_expression(lm_cursor at)
{
    const char *text = cJSON_GetStringValue(at.node);
    return text && text[0] == '=';
}

double lm_read_fixed_number(lm_reader *reader, lm_cursor at)
{
    if (!is_expression(at))
        return lm_cursor_number(at, reader->err);
    lm_value value;
    double number = 0;
    if (lm_read_fixed(reader, at, &value) && lm_value_to_number(value, &number, reader->err))
        return number;
    lm_error_locate_at(reader->err, at);
    return 0;
}

size_t lm_read_fixed_whole(lm_reader *reader, lm_cursor at, size_t min, size_t max)
{
    const double number = lm_read_fixed_number(reader, at);
    if (number != floor(number))
        lm_fail_at(reader->err, at, "give a whole number; in an expression, use floor() or round()",
                   "%.15g is not a whole number", number);
    else if (number < (double)min || number > (double)max)
        lm_fail_at(reader->err, at, "give a number within these limits", "%.15g is not between %zu and %zu", number,
                   min, max);
    return lm_failed(reader->err) ? min : (size_t)number;
}

bool lm_read_fixed_vector(lm_reader *reader, lm_cursor at, size_t count, double *components)
{
    lm_value value;
    return (lm_read_fixed(reader, at, &value) && lm_value_to_vector(value, count, components, reader->err)) ||
           lm_error_locate_at(reader->err, at);
}
