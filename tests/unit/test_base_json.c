#include "support.h"

#include "core/base/json.h"

static const char *written(lm_arena *arena, const cJSON *node)
{
    lm_text out = {.arena = arena};
    lm_json_write(&out, node);
    return lm_text_get(&out);
}

static lm_error failure_of(lm_arena *arena, const char *text, size_t size)
{
    lm_error err = {0};
    assert_null(lm_document_parse(arena, "a.json", (lm_bytes){(const uint8_t *)text, size}, &err));
    assert_int_equal(err.status, LM_BAD_INPUT);
    return err;
}

static void a_file_as_typed_reads_like_the_clean_one(void **state)
{
    const char *typed = "\xef\xbb\xbf// note\r\n{ \"a\": [.5, -.5, +5., 1.e1, ], /* \"x\": 1,\r\n */\xc2\xa0"
                        "\"b\": \"// /* \\\" \\ud83d\\ude00\t\", }\r\n// end";
    assert_string_equal(written(*state, parse_json(*state, typed).node),
                        "{\n  \"a\": [0.5, -0.5, 5, 10],\n  \"b\": \"// /* \\\" 😀\\u0009\"\n}\n");
}

static void a_broken_file_gives_the_place_and_the_cause(void **state)
{
    const char *const cases[][3] = {
        {"", "a.json", "empty"},
        {"{\"a\": 1\n \"b\": 2}", "a.json:2:2", "comma"},
        {"{\"a\": [1, 2", "a.json:1:12", "cut short"},
        {"{'a': 1}", "a.json:1:2", "double quotes"},
        {"{\"a\": 1,5}", "a.json:1:9", "decimal mark"},
        {"{\"a\": 1,\n\"a\": 2}", "a.json:2: $.a", "twice"},
        {"[1e999]", "a.json:1: $[0]", "too large"},
        {"[010]", "a.json:1:2", "start with 0"},
        {"[0xffc98a]", "a.json:1:2", "hexadecimal"},
        {"[,]", "a.json:1:2", "a value"},
        {"[NaN]", "a.json:1:2", "a value"},
        {"[\"\\u0000\"]", "a.json:1:3", "escape"},
        {"[\"\\ud800\"]", "a.json:1:3", "escape"},
        {"[\"C:\\maps\"]", "a.json:1:5", "backslash"},
        {"[\"é]", "a.json:1:2", "not closed"},
        {"[1] /* x", "a.json:1:5", "never closed"},
        {"{}}", "a.json:1:3", "too many"},
        {"version https://git-lfs.github.com", "a.json", "git lfs pull"},
        {"[\"caf\xe9\"]", "a.json:1:6", "UTF-8"},
    };
    for (size_t i = 0; i < LM_COUNT(cases); i++) {
        const lm_error err = failure_of(*state, cases[i][0], strlen(cases[i][0]));
        assert_string_equal(err.place, cases[i][1]);
        assert_contains(lm_format(*state, "%s; %s", err.message, err.hint), cases[i][2]);
    }
    const lm_error wide = failure_of(*state, "\xff\xfe{\0}\0", 6);
    assert_contains(wide.hint, "UTF-16");
    const lm_error deep = failure_of(*state, memset(lm_alloc(*state, 100000, 1), '[', 100000), 100000);
    assert_contains(deep.message, "512");
}

static void whatever_is_cut_or_changed_is_read_or_explained(void **state)
{
    const char *whole = "{\"a\": [.5, -1e3, true, null], /* c */ \"b\": {\"\\u00e9\\n\": \"é\"}, // d\n}";
    const char *bytes = "{}[],:\"\\/*.-+e0u \n\xc3";
    uint64_t seed = 4;
    for (size_t size = 0; size < strlen(whole); size++) {
        failure_of(*state, whole, size);
        for (int i = 0; i < 30; i++) {
            char *changed = lm_copy_text(*state, whole);
            changed[size] = bytes[(size_t)random_between(&seed, 0, (double)strlen(bytes))];
            lm_error err = {0};
            lm_document_parse(*state, "a.json", (lm_bytes){(const uint8_t *)changed, strlen(changed)}, &err);
            assert_string_not_equal(err.message, "this is not valid JSON");
        }
    }
}

static void a_repeated_key_is_found_among_many(void **state)
{
    lm_text text = {.arena = *state};
    for (int i = 0; i <= 100; i++)
        lm_text_format(&text, "%s\"k%d\": 0%s", i ? ",\n" : "{", i % 100, i == 100 ? "}" : "");
    const lm_error err = failure_of(*state, text.chars, text.length);
    assert_string_equal(err.place, "a.json:101: $.k0");
}

static void a_place_has_the_line_with_any_line_ending(void **state)
{
    const char *const endings[] = {"\n", "\r\n", "\r"};
    for (size_t i = 0; i < LM_COUNT(endings); i++) {
        const char *e = endings[i];
        const lm_cursor root = parse_json(
            *state, lm_format(*state, "{ /* %s */ \"s\": \"]\\\":\", // x%s\"a b\"%s: [{},%s7] }", e, e, e, e));
        const lm_cursor seven = lm_cursor_next(lm_cursor_first(lm_cursor_key(root, "a b")));
        assert_string_equal(lm_cursor_place(*state, seven), "test.json:5: $[\"a b\"][1]");
    }
}

static void readers_check_types_and_keep_the_first_failure(void **state)
{
    const lm_cursor root =
        parse_json(*state, "{\"n\": 2.5, \"q\": \"3\", \"none\": null, \"v\": [1, 2], \"raduis\": 1}");
    lm_error fine = {0}, quoted = {0}, broken = {0}, outside = {0}, few = {0}, missing = {0};
    double pair[3] = {0};
    assert_near(lm_cursor_number_or(lm_cursor_key(root, "none"), 7, &fine), 7, 0);
    assert_true(lm_cursor_numbers(lm_cursor_key(root, "v"), pair, 2, &fine) && pair[1] == 2);
    lm_cursor_number_or(lm_cursor_key(root, "q"), 7, &quoted);
    lm_cursor_bool(lm_cursor_key(root, "n"), &quoted);
    assert_string_equal(quoted.place, "test.json:1: $.q");
    assert_contains(quoted.hint, "without quotes");
    lm_cursor_whole(lm_cursor_key(root, "n"), 0, 9, &broken);
    assert_contains(broken.message, "whole number");
    lm_cursor_number_in(lm_cursor_key(root, "n"), 0, 1, &outside);
    assert_contains(outside.message, "2.5 is not between 0 and 1");
    lm_cursor_numbers(lm_cursor_key(root, "v"), pair, 3, &few);
    assert_contains(few.message, "3 numbers, found a list of 2");
    lm_cursor_number(lm_cursor_key(root, "radius"), &missing);
    assert_contains(missing.hint, "where it says \"raduis\"");
}

static void a_key_never_asked_for_is_a_failure(void **state)
{
    lm_error err = {0};
    lm_fields fields;
    assert_true(
        lm_fields_open(&fields, parse_json(*state, "{\"lookmeter\": 1, \"comment\": 0,\n\"colour\": 0}"), &err));
    assert_true(lm_fields_check_version(&fields));
    lm_fields_get(&fields, "color");
    assert_false(lm_fields_close(&fields));
    assert_string_equal(err.place, "test.json:2: $.colour");
    assert_contains(err.hint, "did you mean \"color\"");

    lm_error newer = {0};
    lm_fields_open(&fields, parse_json(*state, "{\"lookmeter\": 2}"), &newer);
    assert_false(lm_fields_check_version(&fields));
}

static void written_json_keeps_every_bit_and_is_utf8(void **state)
{
    uint64_t seed = 5;
    double numbers[500];
    for (size_t i = 0; i < LM_COUNT(numbers); i++)
        numbers[i] = random_between(&seed, -1, 1) * pow(10, random_between(&seed, -300, 300));
    const cJSON *list = lm_json_copy(*state, lm_json_numbers(*state, numbers, LM_COUNT(numbers)));
    double read[LM_COUNT(numbers)];
    assert_true(lm_cursor_numbers(parse_json(*state, written(*state, list)), read, LM_COUNT(read), &(lm_error){0}));
    assert_memory_equal(read, numbers, sizeof read);

    cJSON *object = lm_json_object(*state);
    lm_json_add_number(*state, object, "n", NAN);
    lm_json_add_string(*state, object, "s", "\xff\\");
    assert_string_equal(written(*state, object), "{\n  \"n\": null,\n  \"s\": \"\\\\xff\\\\\"\n}\n");
    assert_true(isnan(lm_json_get_number(object, "n")) && isnan(lm_json_get_number(NULL, "n")));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        arena_test(a_file_as_typed_reads_like_the_clean_one),
        arena_test(a_broken_file_gives_the_place_and_the_cause),
        arena_test(whatever_is_cut_or_changed_is_read_or_explained),
        arena_test(a_repeated_key_is_found_among_many),
        arena_test(a_place_has_the_line_with_any_line_ending),
        arena_test(readers_check_types_and_keep_the_first_failure),
        arena_test(a_key_never_asked_for_is_a_failure),
        arena_test(written_json_keeps_every_bit_and_is_utf8),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
