#include "support.h"

#include "expr_host.h"

static lm_value value_of(expr_host *host, const char *text)
{
    lm_error err = {0};
    const lm_value value = run_expression(host, text, &err);
    assert_no_error(&err);
    return value;
}

static void assert_results(expr_host *host, const char *const cases[][2], size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const char *result = lm_value_describe(host->arena, value_of(host, cases[i][0]));
        if (strcmp(result, cases[i][1]) != 0)
            fail_msg("%s is %s, not %s", cases[i][0], result, cases[i][1]);
    }
}

/* By the precedence and the mod of GLSL ES 3.00. */
static void operators_follow_glsl(void **state)
{
    const char *const cases[][2] = {
        {"1 + two * 3 - 4 / 8", "6.5"},
        {"8 - 4 - two", "2"},
        {"8 / 4 / two", "1"},
        {"-(1 + two) * +2", "-6"},
        {"-1 % 3", "2"},
        {"5.5 % -two", "-0.5"},
        {".5 + 1. + 1e3 + 2.5E-1 + 1.0f", "1002.75"},
        {"1 < two == 3 >= 3", "true"},
        {"two <= 2 && two > 1 && two != 3 && two === 2", "true"},
        {"true || false && false", "true"},
        {"true ^^ two", "false"},
        {"!zero", "true"},
        {"zero ? 1 : two ? 2 : 3", "2"},
        {"'a' == \"a\" && 'it\\'s' != 'its'", "true"},
        {"p == [1, 2, 3]", "true"},
        {"min(1, 1 / zero)", "1"},
    };
    assert_results(open_expr_host(*state), cases, LM_COUNT(cases));
}

/* By counting. */
static void vectors_lists_and_records_give_their_parts(void **state)
{
    const char *const cases[][2] = {
        {"2 * p + vec3(1)", "vec3(3, 5, 7)"},
        {"-p / p", "vec3(-1, -1, -1)"},
        {"vec4(p.zy, 0, true)", "vec4(3, 2, 0, 1)"},
        {"vec2(p)", "vec2(1, 2)"},
        {"p.bgrr", "vec4(3, 2, 1, 1)"},
        {"p[two]", "3"},
        {"[two, 5,]", "vec2(2, 5)"},
        {"['a', two, p][2].y", "2"},
        {"[1, 2, 3, 4, two]", "[1, 2, 3, 4, 2]"},
        {"[count([]), count(p), count(end)]", "vec3(0, 3, 3)"},
        {"shots['club/default'].meanLuma", "40"},
        {"[isNull(end.ring10), isNull(zero), null]", "[true, false, null]"},
        {"text('porch', 1000000 * two, ' ', 0.1 + 0.2)", "'porch2000000 0.3'"},
    };
    assert_results(open_expr_host(*state), cases, LM_COUNT(cases));
}

/* By the formulas of GLSL ES 3.00, section 8. */
static void maths_follows_glsl(void **state)
{
    const char *const cases[][2] = {
        {"[sin(PI / 6), cos(PI), tan(PI / 4), degrees(radians(30))]", "vec4(0.5, -1, 1, 30)"},
        {"degrees([asin(0.5), acos(0.5), atan(1), atan(1, -1)])", "vec4(30, 60, 45, 135)"},
        {"[sinh(log(2)), cosh(log(2)), tanh(log(2))]", "vec3(0.75, 1.25, 0.6)"},
        {"exp([asinh(0.75), acosh(1.25), atanh(0.6)])", "vec3(2, 2, 2)"},
        {"[exp2(3), log2(8), sqrt(9), inversesqrt(4)]", "vec4(8, 3, 3, 0.5)"},
        {"pow(p, 2)", "vec3(1, 4, 9)"},
        {"[floor(-1.5), ceil(-1.5), trunc(-1.5), fract(-1.25)]", "vec4(-2, -1, -1, 0.75)"},
        {"[round(2.5), roundEven(2.5), abs(-2), mod(-1, 4)]", "vec4(3, 2, 2, 3)"},
        {"sign(p - 2)", "vec3(-1, 0, 1)"},
        {"[min(3, 2, 1), max(1, 3, 2), saturate(2)]", "vec3(1, 3, 1)"},
        {"clamp(p, 1.5, 2.5)", "vec3(1.5, 2, 2.5)"},
        {"step(2, p)", "vec3(0, 1, 1)"},
        {"smoothstep(1, 5, p)", "vec3(0, 0.15625, 0.5)"},
        {"[smoothstep(5, 1, 2), smoothstep(1, 1, 1)]", "vec2(0.84375, 1)"},
        {"mix(0, 10, p / 2)", "vec3(5, 10, 15)"},
        {"mix(1, 2, true)", "2"},
        {"[length([3, 4]), distance([1, 1], [4, 5]), dot(p, p), length(-2)]", "vec4(5, 5, 14, 2)"},
        {"vec4(normalize([3, 4]), normalize(vec2(0)))", "vec4(0.6, 0.8, 0, 0)"},
        {"cross([1, 0, 0], [0, 1, 0])", "vec3(0, 0, 1)"},
        {"reflect([1, -1], [0, 1])", "vec2(1, 1)"},
        {"refract([0.8, -0.6], [0, 1], 0.75)", "vec2(0.6, -0.8)"},
        {"refract([0.8, -0.6], [0, 1], 2)", "vec2(0, 0)"},
        {"faceforward([0, 1], [0, 1], [0, 1])", "vec2(0, -1)"},
        {"[float(true), int(-2.7), bool(2)]", "[1, -2, true]"},
    };
    assert_results(open_expr_host(*state), cases, LM_COUNT(cases));
}

/* sRGB decodes 0xc9 to 0.584078, 0x8a to 0.254152 and 0.5 to 0.214041. */
static void color_arithmetic_is_linear(void **state)
{
    const char *const cases[][2] = {
        {"halo", "'#ffc98a'"},
        {"color(halo)", "color(1, 0.584078, 0.254152)"},
        {"halo * 2", "color(2, 1.16816, 0.508304)"},
        {"'red' + '#00f' + p", "color(2, 2, 4)"},
        {"mix('#000', 'white', two / 4)", "color(0.5, 0.5, 0.5)"},
        {"mix('#fff', '#ffffff00', 0.25)", "vec4(1, 1, 1, 0.75)"},
        {"vec4('#ff000033')", "vec4(1, 0, 0, 0.2)"},
        {"vec4(halo, 0.5).ga", "vec2(0.584078, 0.5)"},
        {"halo.b", "0.254152"},
        {"0xffc98a == halo && [1, 1, 1] == 'white' && 'white' == [1, 1, 1]", "true"},
        {"hsl(30, 1, 0.5)", "color(1, 0.214041, 0)"},
        {"luminance('lime')", "0.7152"},
    };
    assert_results(open_expr_host(*state), cases, LM_COUNT(cases));
}

static void branches_not_taken_are_not_run(void **state)
{
    expr_host *host = open_expr_host(*state);
    assert_false(value_of(host, "zero && twice(1)").boolean);
    assert_true(value_of(host, "isNull(end.ring10) || end.ring10.r > twice(1)").boolean);
    assert_near(value_of(host, "two ? 1 : twice(sqrt(-1))").number, 1, 0);
    assert_int_equal(host->calls, 0);
    assert_true(value_of(host, "two && twice(1)").boolean);
    assert_int_equal(host->calls, 1);
}

static void count_symbol(void *count, const lm_symbol *symbol)
{
    (void)symbol;
    ++*(int *)count;
}

static void functions_shadow_and_fold(void **state)
{
    expr_host *host = open_expr_host(*state);
    lm_error err = {0};
    assert_true(define_function(host, "sin", "two, b", "two - b", &err));
    assert_true(define_function(host, "lift", "x", "sin(10, x) * two + x", &err));
    assert_near(value_of(host, "lift(lift(9))").number, 9, 0); /* lift(x) is 20 - x */
    assert_near(lm_expr_constant_value(lm_expr_compile(*state, "sin(5, 1) * 2", &host->scope, &err))->number, 8, 0);

    const lm_expr *varying = lm_expr_compile(*state, "lift(1)", &host->scope, &err);
    assert_null(lm_expr_constant_value(varying));
    int symbols = 0;
    lm_expr_each_symbol(varying, count_symbol, &symbols);
    assert_int_equal(symbols, 3); /* lift, sin and two */
}

static void numbers_vectors_and_colors_need_no_memory(void **state)
{
    expr_host *host = open_expr_host(*state);
    lm_arena untouched = {0};
    host->environment.arena = &untouched;
    value_of(host, "mix(halo, 'red', noise(p.xz) * random(two)) * [two, end.meanLuma, twice(p[1])]");
    assert_null(untouched.blocks);
}

/* From a separate Python program with the same definition. Changing any of these changes users' scenes. */
static void random_and_noise_are_fixed_for_ever(void **state)
{
    expr_host *host = open_expr_host(*state);
    assert_near(value_of(host, "random(0)").number, 0.8833108082136426, 0);
    assert_near(value_of(host, "random(-zero)").number, 0.8833108082136426, 0);
    assert_near(value_of(host, "random(1)").number, 0.5345422839126993, 0);
    assert_near(value_of(host, "random(-2.5)").number, 0.8753825549010975, 0);
    assert_near(value_of(host, "random(7, 3)").number, 0.09396863161535085, 0);
    assert_near(value_of(host, "random(vec2(7, 3))").number, 0.09396863161535085, 0);
    assert_near(value_of(host, "random('tree', 4)").number, 0.08964559534129779, 0);
    assert_near(value_of(host, "noise(0.3)").number, 0.6528672745412897, 1e-14);
    assert_near(value_of(host, "noise(vec2(-1.25, 7.5))").number, 0.5656112110495514, 1e-14);
    assert_near(value_of(host, "noise(10.1, -0.2, 3.7)").number, -0.3763000008231205, 1e-14);
}

static void random_is_even_and_noise_is_smooth(void **state)
{
    expr_host *host = open_expr_host(*state);
    int cells[16] = {0};
    uint64_t seed = 2;
    for (int i = 0; i < 1600; i++) {
        const lm_value pair = value_of(host, lm_format(*state, "floor(4 * [random(%d, 0), random(%d, 1)])", i, i));
        cells[(int)(4 * pair.v[0] + pair.v[1])]++;
        const double x = round(random_between(&seed, -50, 50)), y = random_between(&seed, -50, 50);
        const lm_value sides =
            value_of(host, lm_format(*state, "[noise(%g - 1e-6, %g), noise(%g + 1e-6, %g)]", x, y, x, y));
        assert_near(sides.v[0], 0, 1);
        assert_near(sides.v[0], sides.v[1], 1e-9);
    }
    for (size_t i = 0; i < LM_COUNT(cells); i++)
        assert_near(cells[i], 100, 40); /* four standard deviations */
}

static const char *describe_result(expr_host *host, const lm_expr *expr)
{
    lm_error err = {0};
    lm_value value;
    assert_non_null(expr);
    assert_true(lm_expr_evaluate(expr, &host->environment, &value, &err));
    return lm_value_describe(host->arena, value);
}

static void json_may_hold_expressions_at_any_depth(void **state)
{
    expr_host *host = open_expr_host(*state);
    lm_error err = {0};
    const lm_cursor root = parse_json(*state, "{\"a\": [1, \"=two\"], \"b\": [\"==x\", \"two\", {\"c\": null}]}");
    const lm_expr *expr = lm_expr_read(*state, root, &host->scope, &err);
    assert_string_equal(describe_result(host, expr), "{a: vec2(1, 2), b: ['=x', 'two', {c: null}]}");
    assert_ptr_equal(lm_expr_source(expr).node, root.node);
    assert_non_null(lm_expr_constant_value(lm_expr_read(*state, lm_cursor_key(root, "b"), NULL, &err)));
}

static void command_line_values_need_no_quotes(void **state)
{
    const char *const cases[][2] = {
        {"0.5", "0.5"},    {"true", "true"},    {"1, -2,3", "vec3(1, -2, 3)"}, {"[1,2]", "vec2(1, 2)"},
        {"=two * 2", "4"}, {"==two", "'=two'"}, {"0xffc98a", "'0xffc98a'"},    {"rgb(1,2,3)", "'rgb(1,2,3)'"},
        {"nan", "'nan'"},
    };
    expr_host *host = open_expr_host(*state);
    lm_error err = {0};
    for (size_t i = 0; i < LM_COUNT(cases); i++)
        assert_string_equal(describe_result(host, lm_expr_from_argument(*state, cases[i][0], &host->scope, &err)),
                            cases[i][1]);
}

static void values_survive_copying_and_json(void **state)
{
    lm_arena brief = {0};
    const char *text = "{\"a\": [1, 2], \"b\": [\"x\", true, null, 0.1], \"c\": {}}";
    const lm_value copy = lm_value_copy(*state, lm_value_from_json(&brief, parse_json(&brief, text).node));
    lm_arena_release(&brief);
    assert_true(cJSON_Compare(lm_value_to_json(*state, copy), parse_json(*state, text).node, true));
    const char *reordered = "{\"c\": {}, \"b\": [\"x\", true, null, 0.1], \"a\": [1, 2]}";
    assert_true(lm_value_equal(copy, lm_value_from_json(*state, parse_json(*state, reordered).node)));
    assert_false(lm_value_equal(copy.items.values[0], lm_value_vec2(1, 3)));
}

static void names_are_letters_digits_and_underscores(void **state)
{
    (void)state;
    assert_true(lm_expr_is_name("_wake2") && lm_expr_is_name("höhe") && lm_expr_is_name("PI"));
    assert_false(lm_expr_is_name("") || lm_expr_is_name("2a") || lm_expr_is_name("a-b") || lm_expr_is_name("true"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        arena_test(operators_follow_glsl),
        arena_test(vectors_lists_and_records_give_their_parts),
        arena_test(maths_follows_glsl),
        arena_test(color_arithmetic_is_linear),
        arena_test(branches_not_taken_are_not_run),
        arena_test(functions_shadow_and_fold),
        arena_test(numbers_vectors_and_colors_need_no_memory),
        arena_test(random_and_noise_are_fixed_for_ever),
        arena_test(random_is_even_and_noise_is_smooth),
        arena_test(json_may_hold_expressions_at_any_depth),
        arena_test(command_line_values_need_no_quotes),
        arena_test(values_survive_copying_and_json),
        arena_test(names_are_letters_digits_and_underscores),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
