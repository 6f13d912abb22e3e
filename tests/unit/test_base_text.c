#include "support.h"

#include "core/base/map.h"
#include "core/base/warning.h"

static void memory_is_zeroed_aligned_and_never_shared(void **state)
{
    uint64_t seed = 6;
    unsigned char *blocks[200];
    size_t sizes[LM_COUNT(blocks)];
    for (size_t i = 0; i < LM_COUNT(blocks); i++) {
        sizes[i] = (size_t)exp2(random_between(&seed, -1, 16));
        blocks[i] = lm_alloc(*state, sizes[i], 1);
        assert_int_equal((uintptr_t)blocks[i] % 16, 0);
        for (size_t j = 0; j < sizes[i]; j++)
            blocks[i][j] += (unsigned char)(i + 1);
    }
    for (size_t i = 0; i < LM_COUNT(blocks); i++)
        for (size_t j = 0; j < sizes[i]; j++)
            assert_int_equal(blocks[i][j], i + 1);
}

static void double_it(void *number)
{
    *(int *)number *= 2;
}

static void add_one(void *number)
{
    *(int *)number += 1;
}

static void cleanups_run_once_and_latest_first(void **state)
{
    int number = 1;
    lm_arena_defer(*state, double_it, &number);
    lm_arena_defer(*state, add_one, &number);
    lm_arena_release(*state);
    lm_arena_release(*state);
    assert_int_equal(number, 4);
}

static void lists_and_maps_keep_everything_as_they_grow(void **state)
{
    lm_map map = {.arena = *state};
    lm_strings keys = {0};
    assert_null(lm_map_get_text(&map, "0"));
    for (size_t i = 0; i < 3000; i++) {
        const char *key = lm_format(*state, "%zu", i);
        *LM_PUSH(*state, keys) = key;
        lm_map_put_text(&map, key, "replaced");
        lm_map_put_text(&map, key, key);
    }
    assert_int_equal(map.count, 3000);
    for (size_t i = 0; i < 3000; i++)
        assert_ptr_equal(lm_map_get_text(&map, lm_format(*state, "%zu", i)), keys.items[i]);
    assert_null(lm_map_get_text(&map, ""));
}

static void text_cannot_steer_a_terminal(void **state)
{
    lm_text text = {.arena = *state};
    lm_text_add_printable(&text, "é\x1b[2J\n\xff\xc2\x9b");
    lm_text_add_printable(&text, (const char[]){'\xe2', '\x80', '\xae', 0});
    assert_string_equal(lm_text_get(&text), "é\\x1b[2J\\x0a\\xff\\u009b\\u202e");
}

static void numbers_and_lists_are_read_whole(void **state)
{
    double number = 0;
    assert_true(lm_text_to_number(" -.5e1\t", &number) && number == -5);
    assert_true(lm_text_to_number("7\r\n", &number) && number == 7);
    const char *const wrong[] = {"", " ", "1,5", "1px", "0x10", "nan", "inf", "1e999"};
    for (size_t i = 0; i < LM_COUNT(wrong); i++)
        assert_false(lm_text_to_number(wrong[i], &number));
    assert_string_equal(lm_number_to_text(0.1).chars, "0.1");
    assert_string_equal(lm_number_to_text(0.1 + 0.2).chars, "0.30000000000000004");
    assert_string_equal(lm_number_to_text(-0.0).chars, "0");
    const lm_strings parts = lm_text_split(*state, " a b ,,c", ',');
    assert_int_equal(parts.count, 3);
    assert_string_equal(lm_format(*state, "%s|%s|%s", parts.items[0], parts.items[1], parts.items[2]), "a b||c");
    assert_true(lm_text_ends_with("A.PNG", ".png") && !lm_text_ends_with("g", ".png"));
}

static void slips_find_their_name(void **state)
{
    (void)state;
    const char *const names[] = {"rest", NULL, "overlook", "rest", "x"};
    const lm_names all = LM_STRING_NAMES(names, LM_COUNT(names));
    assert_string_equal(lm_names_nearest(all, "rset"), "rest");
    assert_string_equal(lm_names_nearest(all, "OverLok"), "overlook");
    assert_null(lm_names_nearest(all, "drive"));
    assert_null(lm_names_nearest(all, "y"));
    lm_error err = {0};
    lm_fail_unknown(&err, "--phase", "phase", "rset", all);
    assert_string_equal(err.hint, "did you mean \"rest\"? Or choose from: rest, overlook, x");
}

static void patterns_know_only_star_and_question_mark(void **state)
{
    (void)state;
    assert_true(lm_name_matches("porch*", "porch") && lm_name_matches("*a*b", "aabab") && lm_name_matches("*", ""));
    assert_true(lm_name_matches("caf?", "café") && lm_name_matches("a[1]\\", "a[1]\\"));
    assert_false(lm_name_matches("a[1]", "a1") || lm_name_matches("a?", "a") || lm_name_matches("*a", "ab"));
}

static void a_warning_is_given_once(void **state)
{
    lm_warnings warnings = {.arena = *state}, merged = {.arena = *state};
    LM_WARN(&warnings, LM_WARNING_BLANK_FRAME, NULL, LM_FACT_NUMBERS("color", 1, 2, 255));
    LM_WARN(&warnings, LM_WARNING_BLANK_FRAME, NULL, LM_FACT_NUMBERS("color", 1, 2, 255));
    for (int i = 0; i < 40; i++)
        lm_warn_unsupported(&warnings, "clearcoat", lm_format(*state, "car%d", i / 2));
    lm_warnings_add_all(&merged, &warnings);
    lm_warnings_add_all(&merged, &warnings);
    assert_int_equal(merged.count, 2);
    assert_contains(merged.items[0].message, "#0102ff");
    assert_contains(merged.items[1].message, "clearcoat, on \"car0\", \"car1\"");
    assert_contains(merged.items[1].message, "\"car7\" and others");
}

static void base64_pads_as_the_standard_does(void **state)
{
    (void)state;
    /* RFC 4648, section 10; and the two digits past the letters and numbers. */
    static const char *const cases[][2] = {{"", ""},        {"f", "Zg=="},          {"fo", "Zm8="},
                                           {"foo", "Zm9v"}, {"foobar", "Zm9vYmFy"}, {"\xfb\xff\xbf", "+/+/"}};
    lm_arena scratch = {0};
    for (size_t i = 0; i < LM_COUNT(cases); i++) {
        lm_text text = {.arena = &scratch};
        lm_text_add_base64(&text, (lm_bytes){(const uint8_t *)cases[i][0], strlen(cases[i][0])});
        assert_string_equal(lm_text_get(&text), cases[i][1]);
    }
    lm_arena_release(&scratch);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        arena_test(memory_is_zeroed_aligned_and_never_shared),
        arena_test(cleanups_run_once_and_latest_first),
        arena_test(lists_and_maps_keep_everything_as_they_grow),
        arena_test(text_cannot_steer_a_terminal),
        arena_test(numbers_and_lists_are_read_whole),
        arena_test(slips_find_their_name),
        arena_test(patterns_know_only_star_and_question_mark),
        arena_test(a_warning_is_given_once),
        cmocka_unit_test(base64_pads_as_the_standard_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
