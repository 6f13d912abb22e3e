#include "source/scene/read/native/definitions.h"

#include <string.h>

#include "source/scene/read/native/cycles.h"
#include "source/scene/read/native/fixed.h"
#include "source/scene/read/native/property_values.h"

/* Compiling a function compiles those it calls, on the stack. */
enum { DEEPEST_CALLS = 32 };

static bool fail_recursion(lm_reader *reader, size_t index)
{
    const lm_function *functions = reader->scene->functions.items;
    lm_text others = {.arena = reader->scratch};
    for (size_t i = 0; i < reader->functions.count; i++)
        if (i != index && reader->functions.items[i].compiling)
            lm_text_format(&others, "%s\"%s\"", others.length ? ", " : ", in a chain of calls with ",
                           functions[i].name);
    return lm_fail_at(reader->err, reader->functions.items[index].at,
                      "expressions have no recursion: write the steps out, or rename a function that hides a built-in",
                      "the function \"%s\" calls itself%s", functions[index].name, lm_text_get(&others));
}

static const lm_expr *compile_body(lm_reader *reader, const lm_definition *definition)
{
    const char *text = cJSON_GetStringValue(definition->at.node);
    if (!text || text[0] != '=') {
        lm_fail_type(reader->err, definition->at, "an expression that starts with =");
        return NULL;
    }
    const lm_expr *body =
        lm_expr_compile_function(reader->arena, text + 1, definition->arguments, &reader->scope, reader->err);
    lm_error_locate_at(reader->err, definition->at);
    return body;
}

static bool compile_function(lm_reader *reader, size_t index)
{
    lm_function *function = &reader->scene->functions.items[index];
    lm_definition *definition = &reader->functions.items[index];
    if (function->body)
        return true;
    if (definition->compiling)
        return fail_recursion(reader, index);
    if (reader->function_depth == DEEPEST_CALLS)
        return lm_fail_at(reader->err, definition->at, "define each function before those that call it",
                          "functions call ones defined later more than %d deep", DEEPEST_CALLS);
    definition->compiling = true;
    reader->function_depth++;
    function->body = compile_body(reader, definition);
    reader->function_depth--;
    definition->compiling = false;
    return function->body != NULL;
}

static const char *const counting_names[] = {"index", "count"}, *const surface_names[] = {"u", "v"};

static bool resolve_in(const lm_scene *scene, const lm_locals *locals, const char *name, lm_symbol *symbol)
{
    const size_t param = lm_index_find(&locals->param_index, name);
    const size_t own = lm_names_find(LM_STRING_NAMES(locals->surface ? surface_names : counting_names, 2), name);
    *symbol = (lm_symbol){.kind = LM_SYMBOL_INSTANCE_PARAM, .index = param, .data = locals->owner};
    if (param != LM_NONE)
        return true;
    if (own == LM_NONE)
        return false;
    symbol->kind = (locals->surface ? LM_SYMBOL_U : LM_SYMBOL_INDEX) + (int)own;
    symbol->index = 0;
    /* "count": "=count" is a natural thing to write. */
    return symbol->kind != LM_SYMBOL_COUNT || lm_index_find(&scene->param_index, name) == LM_NONE;
}

static bool resolve(const void *host, const char *name, bool called, lm_symbol *symbol, lm_error *err)
{
    lm_reader *reader = (lm_reader *)host;
    for (lm_locals *locals = called ? NULL : reader->locals; locals; locals = locals->outer) {
        if (resolve_in(reader->scene, locals, name, symbol)) {
            locals->uses++;
            reader->local_uses++;
            return true;
        }
    }
    const size_t function = called ? lm_index_find(&reader->scene->function_index, name) : LM_NONE;
    if (function != LM_NONE && !compile_function(reader, function))
        return false;
    const lm_scope scene = lm_scene_scope(reader->scene);
    return scene.resolve(scene.host, name, called, symbol, err);
}

static void list(const void *host, bool called, lm_arena *arena, lm_strings *names)
{
    const lm_reader *reader = host;
    for (const lm_locals *locals = called ? NULL : reader->locals; locals; locals = locals->outer) {
        for (size_t i = 0; i < locals->owner->params.count; i++)
            *LM_PUSH(arena, *names) = locals->owner->params.items[i].name;
        for (size_t i = 0; i < 2; i++)
            *LM_PUSH(arena, *names) = locals->surface ? surface_names[i] : counting_names[i];
    }
    const lm_scope scene = lm_scene_scope(reader->scene);
    scene.list(scene.host, called, arena, names);
}

lm_scope lm_reader_scope(lm_reader *reader)
{
    return (lm_scope){reader, resolve, list};
}

static bool check_name(lm_reader *reader, lm_cursor at, const char *name)
{
    return lm_expr_is_name(name) || lm_fail_at(reader->err, at, "use letters, digits and _, and start with a letter",
                                               "\"%.100s\" cannot be written as a name in an expression", name);
}

/* A name is declared again where a file extends another, which is its purpose, or by a model, where two meanings
 * would be an accident. */
static bool check_repeat(lm_reader *reader, const char *section, const char *name, lm_cursor first, lm_cursor again)
{
    const bool in_this_family = !lm_claim_entry(reader, section, name);
    if (first.parent != again.parent &&
        (in_this_family || (lm_text_equal(first.key, again.key) && cJSON_Compare(first.node, again.node, true))))
        return true;
    return lm_fail_at(reader->err, again, "rename one of them", "\"%s\" is already defined at %s", name,
                      lm_cursor_place(reader->scratch, first));
}

/* Whether `name` is new. If it is, it has the next position in `definitions`. */
static bool declare(lm_reader *reader, const char *section, const char *name, lm_definition definition, lm_map *index,
                    lm_definitions *definitions)
{
    const size_t known = lm_index_find(index, name);
    if (known != LM_NONE) {
        check_repeat(reader, section, name, definitions->items[known].at, definition.at);
        return false;
    }
    lm_claim_entry(reader, section, name);
    lm_index_put(index, name, definitions->count);
    *LM_PUSH(reader->scratch, *definitions) = definition;
    return true;
}

bool lm_declare_params(lm_reader *reader, lm_cursor params)
{
    lm_scene *scene = reader->scene;
    if (!lm_cursor_is_object(params, reader->err))
        return false;
    LM_EACH_ENTRY (entry, params)
        if (check_name(reader, entry, entry.key) &&
            declare(reader, "params", entry.key, (lm_definition){.at = entry}, &scene->param_index, &reader->params))
            *LM_PUSH(scene->arena, scene->params) = (lm_param){.name = entry.key};
    return !lm_failed(reader->err);
}

/* Splits "ground(x, z)", and returns the name. */
static const char *read_signature(lm_reader *reader, lm_cursor entry, lm_strings *arguments)
{
    const char *open = strchr(entry.key, '('), *close = open ? strchr(open, ')') : NULL;
    if (!close || close[1 + strspn(close + 1, " ")]) {
        lm_fail_at(reader->err, entry, "write it like \"ground(x, z)\"",
                   "a function's key is its name and its arguments, not \"%.100s\"", entry.key);
        return NULL;
    }
    const char *inside = lm_copy_span(reader->scratch, open + 1, (size_t)(close - open - 1));
    if (inside[strspn(inside, " ")])
        *arguments = lm_text_split(reader->arena, inside, ',');
    for (size_t i = 0; i < arguments->count && check_name(reader, entry, arguments->items[i]); i++)
        if (lm_names_find(LM_STRING_NAMES(arguments->items, i), arguments->items[i]) != LM_NONE)
            lm_fail_at(reader->err, entry, "rename one of them", "two arguments are named \"%s\"", arguments->items[i]);
    const char *start = entry.key + strspn(entry.key, " ");
    while (open > start && open[-1] == ' ')
        open--;
    const char *name = lm_copy_span(reader->arena, start, (size_t)(open - start));
    return check_name(reader, entry, name) && !lm_failed(reader->err) ? name : NULL;
}

bool lm_declare_functions(lm_reader *reader, lm_cursor functions)
{
    lm_scene *scene = reader->scene;
    if (!lm_cursor_is_object(functions, reader->err))
        return false;
    LM_EACH_ENTRY (entry, functions) {
        lm_definition definition = {.at = entry};
        const char *name = read_signature(reader, entry, &definition.arguments);
        if (name && declare(reader, "functions", name, definition, &scene->function_index, &reader->functions))
            *LM_PUSH(scene->arena, scene->functions) =
                (lm_function){.name = name, .argument_count = definition.arguments.count};
    }
    return !lm_failed(reader->err);
}

bool lm_compile_definitions(lm_reader *reader)
{
    lm_scene *scene = reader->scene;
    for (size_t i = 0; i < scene->functions.count; i++)
        if (!compile_function(reader, i))
            return false;
    for (size_t i = 0; i < scene->params.count; i++)
        if (!scene->params.items[i].value)
            scene->params.items[i].value = lm_read_expr(reader, reader->params.items[i].at);
    return !lm_failed(reader->err) && lm_check_param_cycles(&scene->params, NULL, reader->err);
}

static bool read_curve_points(lm_reader *reader, lm_cursor at, lm_curve *curve)
{
    if (!cJSON_IsArray(at.node) || lm_cursor_count(at) < 2)
        return lm_fail_type(reader->err, at, "a list of two or more points, each [x, y, z]");
    lm_vec3 *points = LM_NEW(reader->arena, lm_vec3, lm_cursor_count(at));
    curve->points = points;
    LM_EACH (item, at) {
        double point[3];
        if (!lm_read_fixed_vector(reader, item, 3, point))
            return false;
        points[curve->point_count++] = lm_vec3_from_doubles(point);
    }
    return true;
}

static bool read_curve(lm_reader *reader, lm_cursor at, lm_curve *curve)
{
    static const lm_property rows[] = {
        LM_PROPERTY(lm_curve, "closed", BOOL, closed, ),
        LM_PROPERTY(lm_curve, "curveType", CHOICE, type, .choices = &lm_curve_types),
        LM_PROPERTY(lm_curve, "type", CHOICE, type, .choices = &lm_curve_types),
        LM_PROPERTY(lm_curve, "tension", NUMBER, tension, ),
    };
    *curve = (lm_curve){.name = at.key, .tension = 0.5};
    lm_fields fields;
    if (!lm_fields_open(&fields, at, reader->err) ||
        !read_curve_points(reader, lm_fields_get(&fields, "points"), curve) ||
        !lm_read_properties(reader, &fields, &(lm_property_table)LM_PROPERTY_TABLE(rows), 0, curve, NULL) ||
        !lm_fields_close(&fields))
        return false;
    lm_curve_measure(reader->arena, curve);
    return true;
}

bool lm_read_curves(lm_reader *reader, lm_cursor curves)
{
    lm_scene *scene = reader->scene;
    if (!lm_cursor_is_object(curves, reader->err))
        return false;
    LM_EACH_ENTRY (entry, curves) {
        lm_curve curve;
        if (!read_curve(reader, entry, &curve))
            return false;
        if (declare(reader, "curves", entry.key, (lm_definition){.at = entry}, &scene->curve_index, &reader->curves))
            *LM_PUSH(scene->arena, scene->curves) = curve;
    }
    return !lm_failed(reader->err);
}

bool lm_locals_open(lm_reader *reader, lm_locals *locals, lm_cursor params)
{
    lm_params *own = &locals->owner->params;
    locals->param_index = (lm_map){.arena = reader->scratch};
    locals->outer = reader->locals;
    reader->locals = locals;
    if (!lm_cursor_given(params))
        return true;
    if (!lm_cursor_is_object(params, reader->err))
        return false;
    LM_EACH_ENTRY (entry, params) {
        check_name(reader, entry, entry.key);
        lm_index_put(&locals->param_index, entry.key, own->count);
        *LM_PUSH(reader->arena, *own) = (lm_param){.name = entry.key};
    }
    size_t position = 0;
    LM_EACH_ENTRY (entry, params)
        own->items[position++].value = lm_read_expr(reader, entry);
    return !lm_failed(reader->err) && lm_check_param_cycles(own, locals->owner, reader->err);
}

void lm_locals_close(lm_reader *reader, const lm_locals *locals)
{
    reader->locals = locals->outer;
}
