#include "support.h"

#include "expr_host.h"

static void mistakes_are_quoted_with_a_column_and_a_way_out(void **state)
{
    const char *const cases[][3] = {
        {"1 + hallo", "unknown name \"hallo\", at column 5 of \"1 + hallo\"", "did you mean \"halo\""},
        {"smoothStep(0, 1, 2)", "unknown function", "did you mean \"smoothstep\""},
        {"end.meanLum", "unknown member \"meanLum\", at column 5", "meanLuma, ring10, items"},
        {"shots['club/defualt']", "unknown member", "did you mean \"club/default\""},
        {"'é' == é", "column 8", "choose from"},
        {"", "expected a value, but the expression ends", "give a number"},
        {"(1 + 2", "expected \")\"", "missing bracket"},
        {"1 + 2)", "found \")\", at column 6", "too many"},
        {"two ? 1", "expected \":\"", "a : b"},
        {"two and zero", "found \"and\"", "&&"},
        {"two = 2", "unexpected \"=\"", "=="},
        {"two ** 2", "unexpected \"**\"", "pow"},
        {"two^2", "unexpected \"^\"", "pow"},
        {"two ≥ 2", "column 5", ">="},
        {"#fff", "unexpected \"#\"", "in quotes"},
        {"two @", "U+0040", "remove"},
        {"'abc", "never closed", "quote"},
        {"'a\\q'", "unknown escape", "escapes are"},
        {"2two", "runs into", "2 * x"},
        {"010", "leading zero", "zero out"},
        {"1e999", "too large", "1e308"},
        {"0xfff", "starts a colour", "6 hex"},
        {"0 < two < 3", "chained", "&&"},
        {"Math.sin(1)", "unknown name", "\"Math.\" out"},
        {"sqrt + 1", "is a function", "brackets"},
        {"two(1)", "not a function", "brackets"},
        {"clamp(1, 2)", "clamp() takes 3 arguments, not 2", "comma"},
        {"twice('a')", "expected a number, found a string: 'a', at column 1", "give a number"},
        {"p + [1, 2]", "a vec3 with a vec2, at column 3", "swizzle"},
        {"dot(p, 1)", "a vec3 with a number", "as many"},
        {"vec3(1, 2)", "needs 3 components, not 2", "every component"},
        {"p.w", "a vec3 has no member \"w\"", "x, y, z"},
        {"p.xg", "no member", "x, y, z"},
        {"p[0.5]", "cannot be an index", "floor"},
        {"p < 1", "found a vec3", "give a number"},
        {"two == '2'", "a number with a string", "same type"},
        {"true + 1", "cannot calculate with true", "float(x)"},
        {"'porch' + two", "not a colour", "text(a, b)"},
        {"two ? 1 : mix('#ggg', halo, 1)", "not a colour, at column 15", "hexadecimal"},
        {"'#ffffff80' * two", "would be lost", "opacity"},
        {"hsl(30, 100, 50)", "saturation, 100", "degrees"},
        {"noise(p, 1)", "1 to 3 dimensions", "vec3"},
    };
    expr_host *host = open_expr_host(*state);
    for (size_t i = 0; i < LM_COUNT(cases); i++) {
        lm_error err = {0};
        run_expression(host, cases[i][0], &err);
        assert_contains(err.message, cases[i][1]);
        assert_contains(err.hint, cases[i][2]);
        assert_true(err.status == LM_BAD_INPUT && !err.no_value);
    }
}

static void null_and_nan_never_give_an_answer(void **state)
{
    const char *const sources[] = {"end.ring10", "end.ring10.r",  "end.items[0]", "nan",
                                   "null",       "(zero / zero)", "sqrt(-1)"};
    /* The text before and after the source. */
    const char *const uses[][2] = {{"", " > 1"},      {"1 <= ", ""},    {"", " == 1"},
                                   {"", " != 1"},     {"", " == null"}, {"!", ""},
                                   {"-", ""},         {"", " ? 1 : 2"}, {"", " || true"},
                                   {"0 * ", ""},      {"max(1, ", ")"}, {"clamp(", ", 0, 1)"},
                                   {"step(1, ", ")"}, {"pow(", ", 0)"}, {"sign(", ")"},
                                   {"vec2(", ")"},    {"random(", ")"}, {"noise(", ")"},
                                   {"length(", ")"},  {"text(", ")"},   {"[1, ", "] != [1, 2]"},
                                   {"p[", "]"}};
    expr_host *host = open_expr_host(*state);
    for (size_t i = 0; i < LM_COUNT(sources); i++) {
        for (size_t j = 0; j < LM_COUNT(uses); j++) {
            lm_error err = {0};
            const char *text = lm_format(*state, "%s%s%s", uses[j][0], sources[i], uses[j][1]);
            run_expression(host, text, &err);
            if (!err.no_value)
                fail_msg("%s gave \"%s\"", text, err.message);
        }
    }
    lm_error err = {0};
    run_expression(host, "end.meanLuma / zero > 0.9", &err);
    assert_true(err.no_value);
}

static void failures_carry_their_place(void **state)
{
    expr_host *host = open_expr_host(*state);
    lm_error err = {0};
    assert_true(define_function(host, "root", "x", "1 + sqrt(x)", &err));
    const lm_cursor file = parse_json(*state, "{\"position\": [0,\n\"=2 * root(-two)\", 0]}");
    const lm_expr *expr = lm_expr_read(*state, file, &host->scope, &err);
    assert_false(lm_expr_evaluate(expr, &host->environment, &(lm_value){0}, &err));
    assert_string_equal(err.place, "test.json:2: $.position[1]");
    assert_contains(err.message, "at column 5 of \"1 + sqrt(x)\", called at column 5 of \"2 * root(-two)\"");
}

static const char *repeated(lm_arena *arena, const char *before, const char *after, int times)
{
    lm_text text = {.arena = arena};
    for (int i = 0; i <= 2 * times; i++)
        lm_text_add(&text, i == times ? "two" : (i < times ? before : after));
    return lm_text_get(&text);
}

static void depth_is_limited_when_compiling(void **state)
{
    const char *const shapes[][2] = {{"(", ")"}, {"-", ""},    {"+", ""}, {"abs(", ")"},
                                     {"", "+1"}, {"1?1:", ""}, {"[", "]"}};
    expr_host *host = open_expr_host(*state);
    for (size_t i = 0; i < LM_COUNT(shapes); i++) {
        lm_error err = {0};
        run_expression(host, repeated(*state, shapes[i][0], shapes[i][1], 199), &err);
        assert_no_error(&err);
        assert_null(lm_expr_compile(*state, repeated(*state, shapes[i][0], shapes[i][1], 20000), &host->scope, &err));
        assert_contains(err.message, "more than 200 deep");
    }
}

/* Redefines f(x) in terms of itself until that is refused, and returns how many were accepted. */
static int redefinitions(lm_arena *arena, const char *body, lm_error *err)
{
    expr_host *host = open_expr_host(arena);
    assert_true(define_function(host, "f", "x", "x", err));
    int count = 0;
    while (count < 1000 && define_function(host, "f", "x", body, err))
        count++;
    return count;
}

static void limits_hold_through_functions(void **state)
{
    lm_error deep = {0}, costly = {0};
    assert_int_equal(redefinitions(*state, "f(x)", &deep), 199);
    assert_contains(deep.message, "200 deep");
    /* Each costs twice the last and 5 more: 6 × 2^n − 5, which passes 100000 at n = 15. */
    assert_int_equal(redefinitions(*state, "f(x) + f(x)", &costly), 14);
    assert_contains(costly.message, "100000 operations");
}

static void values_cannot_double_without_end(void **state)
{
    const char *const cases[][2] = {{"[x, x]", "100000 values"}, {"text(x, x)", "1024 bytes"}};
    for (size_t i = 0; i < LM_COUNT(cases); i++) {
        expr_host *host = open_expr_host(*state);
        lm_error err = {0};
        assert_true(define_function(host, "f", "x", cases[i][0], &err));
        run_expression(host, repeated(*state, "f(", ")", 60), &err);
        assert_contains(err.message, cases[i][1]);
    }
}

static void any_run_of_words_gives_a_value_or_a_column(void **state)
{
    const char *const words[] = {"two", "p", "end", "halo", "1",     "null",   "'red'", "(",  ")",    "[",
                                 "]",   ",", ".x",  ".",    "-",     "*",      "%",     "==", "<",    "&&",
                                 "!",   "?", ":",   "mix(", "vec3(", "twice(", "'",     "\\", "\xc3", " "};
    const size_t word_count = LM_COUNT(words);
    expr_host *host = open_expr_host(*state);
    uint64_t seed = 3;
    for (int i = 0; i < 5000; i++) {
        lm_text text = {.arena = *state};
        for (int j = 0; j <= i % 7; j++)
            lm_text_add(&text, words[(size_t)random_between(&seed, 0, (double)word_count)]);
        lm_error err = {0};
        run_expression(host, lm_text_get(&text), &err);
        if (lm_failed(&err))
            assert_contains(err.message, "at column");
    }
}

static const char *explained(expr_host *host, const char *text)
{
    lm_error err = {0};
    lm_arena *arena = host->arena;
    const lm_expr_explanation why =
        lm_expr_explain(lm_expr_compile(arena, text, &host->scope, &err), &host->environment);
    lm_text out = {.arena = arena};
    for (size_t i = 0; i < why.values.count; i++)
        lm_text_format(&out, "%s = %s; ", why.values.items[i].text,
                       lm_value_describe(arena, why.values.items[i].value));
    for (size_t i = 0; i < why.comparisons.count; i++) {
        const lm_expr_comparison *c = &why.comparisons.items[i];
        lm_text_format(&out, "{%s: %s %s %s: %s}", c->left.text, lm_value_describe(arena, c->left.value), c->relation,
                       c->right.text, lm_value_describe(arena, c->right.value));
    }
    return lm_text_get(&out);
}

static void an_expectation_shows_its_values_and_the_sides_that_decided(void **state)
{
    const char *const cases[][2] = {
        {"end.meanLuma >= 0.9 * drive.meanLuma",
         "end.meanLuma = 69.1; drive.meanLuma = 110; {end.meanLuma: 69.1 >= 0.9 * drive.meanLuma: 99}"},
        {"two > 1 && (two + 1) * 2 < 5", "two = 2; {(two + 1) * 2: 6 < 5: 5}"},
        {"two > 3 && two > 4", "two = 2; {two: 2 > 3: 3}"},
        {"two > 3 || !(two == 2)", "two = 2; {two: 2 > 3: 3}{two: 2 == 2: 2}"},
        {"zero ? two < 0 : twice(two) < 1", "zero = 0; two = 2; twice(two) = 4; {twice(two): 4 < 1: 1}"},
        {"end.ring10.r > shots['club/default'].meanLuma", "end.ring10 = null; shots['club/default'].meanLuma = 40; "},
    };
    expr_host *host = open_expr_host(*state);
    for (size_t i = 0; i < LM_COUNT(cases); i++)
        assert_string_equal(explained(host, cases[i][0]), cases[i][1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        arena_test(mistakes_are_quoted_with_a_column_and_a_way_out),
        arena_test(null_and_nan_never_give_an_answer),
        arena_test(failures_carry_their_place),
        arena_test(depth_is_limited_when_compiling),
        arena_test(limits_hold_through_functions),
        arena_test(values_cannot_double_without_end),
        arena_test(any_run_of_words_gives_a_value_or_a_column),
        arena_test(an_expectation_shows_its_values_and_the_sides_that_decided),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
