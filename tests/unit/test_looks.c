#include "core/base/json.h"
#include "core/look/editor.h"
#include "core/look/read.h"
#include "support.h"

enum { ROUNDS = 300 };

static const lm_looks *read_looks(lm_arena *arena, const char *text)
{
    lm_error err = {0};
    const lm_looks *looks = lm_looks_read(arena, parse_json(arena, text).document, NULL, &err);
    assert_no_error(&err);
    return looks;
}

/* One level and every channel of the grade. */
typedef struct {
    double level;
    lm_grade grade;
} values;

static values random_values(uint64_t *seed)
{
    values made = {.level = random_between(seed, 0.01, 2)};
    for (size_t i = 0; i < LM_GRADE_CHANNELS; i++)
        made.grade.channels[i] = random_between(seed, lm_grade_channels[i].min, lm_grade_channels[i].max);
    return made;
}

static const char *spell(lm_arena *arena, values given)
{
    lm_text text = {.arena = arena};
    lm_text_format(&text, "\"levels\": {\"a\": %.17g}, \"grade\": {", given.level);
    for (size_t i = 0; i < LM_GRADE_CHANNELS; i++)
        lm_text_format(&text, "\"%s\": %.17g,", lm_grade_channels[i].name, given.grade.channels[i]);
    lm_text_add(&text, "}");
    return text.chars;
}

enum { DEFAULT, FACTORY, ABSOLUTE, SAVED };

/* The default look is empty, or restates what was authored. */
static const lm_looks *make_looks(lm_arena *arena, values authored, values baseline, values literal, bool restated)
{
    return read_looks(arena,
                      lm_format(arena,
                                "{\"lookmeter\": 1, \"authored\": {%s}, \"baseline\": {%s}, \"looks\": "
                                "{\"default\": {%s}, \"theme\": {%s}, \"mine\": {\"absolute\": true, %s}}}",
                                spell(arena, authored), spell(arena, baseline), restated ? spell(arena, authored) : "",
                                spell(arena, literal), spell(arena, literal)));
}

static values values_of(const lm_looks *looks, size_t index)
{
    return (values){looks->looks.items[index].levels[0], looks->looks.items[index].grade};
}

static void assert_values(values actual, values expected, double tolerance)
{
    assert_near(actual.level, expected.level, tolerance);
    for (size_t i = 0; i < LM_GRADE_CHANNELS; i++)
        assert_near(actual.grade.channels[i], expected.grade.channels[i], tolerance);
}

/* The rule itself: a ratio for a level and an offset for a channel. Counts the values that meet a limit. */
static values rescaled(values authored, values baseline, values literal, size_t *clamped)
{
    const double level = literal.level / authored.level * baseline.level;
    values result = {.level = fmin(level, 2)};
    *clamped = level > 2;
    for (size_t i = 0; i < LM_GRADE_CHANNELS; i++) {
        const double wanted = literal.grade.channels[i] - authored.grade.channels[i] + baseline.grade.channels[i];
        result.grade.channels[i] = fmax(lm_grade_channels[i].min, fmin(wanted, lm_grade_channels[i].max));
        *clamped += result.grade.channels[i] != wanted;
    }
    return result;
}

static void looks_follow_any_baseline(void **state)
{
    uint64_t seed = 1;
    for (int round = 0; round < ROUNDS; round++) {
        const values authored = random_values(&seed), baseline = random_values(&seed), literal = random_values(&seed);
        const lm_looks *looks = make_looks(*state, authored, baseline, literal, round % 2);
        size_t clamped = 0;
        assert_values(values_of(looks, DEFAULT), baseline, 0);
        assert_values(values_of(looks, FACTORY), rescaled(authored, baseline, literal, &clamped), 1e-12);
        assert_values(values_of(looks, ABSOLUTE), literal, 0);
        assert_int_equal(looks->looks.items[DEFAULT].warnings.count, 0);
        assert_int_equal(looks->looks.items[FACTORY].warnings.count, clamped);
        assert_values(values_of(make_looks(*state, authored, authored, literal, false), FACTORY), literal, 0);
    }
}

static lm_editor editor_without_a_file(lm_arena *arena, const lm_looks *looks)
{
    lm_editor editor = {.arena = arena, .looks = looks, .root = lm_json_object(arena)};
    lm_json_add_number(arena, editor.root, "lookmeter", 1);
    return editor;
}

static void a_bake_becomes_the_default_and_a_saved_look_stays(void **state)
{
    uint64_t seed = 2;
    lm_error err = {0};
    for (int round = 0; round < ROUNDS; round++) {
        const values authored = random_values(&seed), baseline = random_values(&seed), literal = random_values(&seed);
        lm_editor editor = editor_without_a_file(*state, make_looks(*state, authored, baseline, literal, round % 2));
        const values before = values_of(editor.looks, FACTORY);
        assert_true(lm_editor_set(&editor, DEFAULT, (lm_look_key){LM_LOOK_LEVELS, 0, "a"}, "1.7", &err));
        assert_true(lm_editor_save(&editor, FACTORY, "kept", &err));
        lm_editor_bake(&editor, FACTORY);
        const lm_looks *baked = lm_editor_preview(&editor, &err);
        assert_no_error(&err);
        size_t clamped = 0;
        assert_values(values_of(baked, DEFAULT), before, 0);
        assert_values(values_of(baked, FACTORY), rescaled(authored, before, literal, &clamped), 1e-12);
        assert_values(values_of(baked, SAVED), before, 0);
        assert_int_equal(baked->warnings.count, 0);

        const lm_document *moved = make_looks(*state, authored, random_values(&seed), literal, false)->document;
        const lm_looks *shadowed = lm_looks_read(*state, moved, baked->edits, &err);
        assert_values(values_of(shadowed, DEFAULT), before, 0);
        assert_values(values_of(shadowed, SAVED), before, 0);
        assert_int_equal(shadowed->warnings.items[0].code, LM_WARNING_BAKE_SHADOWS_BASELINE);
    }
}

static void a_tint_keeps_its_hue_and_gains_what_it_may(void **state)
{
    (void)state;
    uint64_t seed = 3;
    lm_error err = {0};
    for (int round = 0; round < ROUNDS; round++) {
        const lm_rgb c = {random_between(&seed, 0, 1), random_between(&seed, 0, 1), random_between(&seed, 0, 1)};
        const double luminance = 0.2126 * c.r + 0.7152 * c.g + 0.0722 * c.b;
        const double boost = lm_clamp(0.72 / luminance, 1, 2.2);
        lm_look look = lm_look_neutral();
        assert_true(lm_look_set(&look, (lm_look_key){.section = LM_LOOK_TINT}, lm_value_color(c), &err));
        assert_near(look.tint.linear.r, c.r * boost, 1e-12);
        assert_near(look.tint.linear.g, c.g * boost, 1e-12);
        assert_near(look.tint.linear.b, c.b * boost, 1e-12);
        assert_int_equal(look.tint.capped, boost == 2.2);
    }
}

static void sequences_have_their_shapes(void **state)
{
    (void)state;
    /* 1 − 0.9 (1 − w), over 4 bars. */
    static const struct {
        lm_sequence_type type;
        int side;
        double bars_passed, at, gain;
    } cases[] = {
        {LM_SEQUENCE_UNIFIED, 1, 1.3, 0.5, 1},  {LM_SEQUENCE_BREATH, 0, 0, 0, 1},
        {LM_SEQUENCE_BREATH, 0, 1, 0, 0.55},    {LM_SEQUENCE_BREATH, 1, 2, 0.5, 0.1},
        {LM_SEQUENCE_BREATH, 0, -6, 0, 0.1},    {LM_SEQUENCE_TRADE, 0, 0, 0.5, 1},
        {LM_SEQUENCE_TRADE, 1, 0, 0, 0.1},      {LM_SEQUENCE_TRADE, 1, 6, 0, 1},
        {LM_SEQUENCE_SWEEP, 1, 1, 0.25, 1},     {LM_SEQUENCE_SWEEP, 0, 1.5, 0.25, 0.55},
        {LM_SEQUENCE_SWEEP, 0, 2.5, 0.25, 0.1}, {LM_SEQUENCE_SWEEP, 0, 3.5, 0, 0.55},
        {LM_SEQUENCE_SWEEP, 0, 0, 1, 1},
    };
    for (size_t i = 0; i < LM_COUNT(cases); i++) {
        const lm_sequence sequence = {cases[i].type, 4, 0.9};
        assert_near(lm_sequence_gain(&sequence, cases[i].bars_passed, cases[i].at, cases[i].side), cases[i].gain,
                    1e-12);
    }
    assert_near(lm_sequence_seconds(&(lm_sequence){LM_SEQUENCE_SWEEP, 4, 0.9}, 114, 4), 16 * 60 / 114.0, 1e-12);
    assert_near(lm_sequence_seconds(&(lm_sequence){LM_SEQUENCE_UNIFIED, 4, 0.9}, 114, 4), 0, 0);
}

static void taking_every_difference_turns_one_look_into_another(void **state)
{
    lm_arena *arena = *state;
    const lm_looks *looks = read_looks(
        arena,
        "{\"lookmeter\": 1, \"authored\": {\"levels\": {\"a\": 1, \"b\": 1}}, \"looks\": {"
        "\"x\": {},"
        "\"y\": {\"levels\": {\"b\": 0.5}, \"grade\": {\"hue\": 9}, \"tint\": \"red\", \"sequence\": \"trade\"}}}");
    const lm_look *x = &looks->looks.items[0], *y = &looks->looks.items[1];
    const lm_look_keys keys = lm_look_own_keys(arena, x);
    lm_look mixed = lm_look_copy(arena, x);
    size_t differences = 0;
    for (size_t i = 0; i < keys.count; i++) {
        lm_look_take(&mixed, y, keys.items[i]);
        for (size_t k = 0; k < keys.count; k++)
            assert_true(lm_value_equal(lm_look_get(&mixed, keys.items[k]), lm_look_get(k <= i ? y : x, keys.items[k])));
        differences += !lm_value_equal(lm_look_get(x, keys.items[i]), lm_look_get(y, keys.items[i]));
    }
    assert_int_equal(differences, 4); /* a level, the hue, the tint and the sequence */
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        arena_test(looks_follow_any_baseline),
        arena_test(a_bake_becomes_the_default_and_a_saved_look_stays),
        cmocka_unit_test(a_tint_keeps_its_hue_and_gains_what_it_may),
        cmocka_unit_test(sequences_have_their_shapes),
        arena_test(taking_every_difference_turns_one_look_into_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
