#include "support.h"

#include "core/color/blend.h"
#include "core/color/css_names.h"
#include "core/color/tone.h"

static void assert_levels(lm_rgb encoded, double r, double g, double b, double tolerance)
{
    assert_near(255 * encoded.r, r, tolerance);
    assert_near(255 * encoded.g, g, tolerance);
    assert_near(255 * encoded.b, b, tolerance);
}

static lm_css_color parse(const char *text)
{
    lm_error err = {0};
    lm_css_color color = {0};
    lm_color_parse(text, &color, &err);
    assert_no_error(&err);
    return color;
}

static lm_rgb landed(const char *text)
{
    return lm_rgb_encode(lm_tone_map(LM_TONE_ACES, 1, lm_rgb_decode(parse(text).encoded)));
}

/* The Meadow's published figures, to their one decimal; the rest are three.js's 8-bit pixels. */
static void colors_land_where_three_js_puts_them(void **state)
{
    (void)state;
    const lm_rgb pale = landed("#ffc98a"), deep = landed("#ff8f38");
    assert_levels(pale, 228.7, 206.0, 165.6, 0.05);
    assert_levels(deep, 237.1, 165.6, 73.3, 0.05);
    assert_levels(lm_rgb_from_hex(0xffc98a), 255.0, 148.9, 64.8, 0.05);
    assert_near((pale.r - pale.b) / lm_rgb_luma(pale), 0.30, 0.005);
    assert_near((deep.r - deep.b) / lm_rgb_luma(deep), 0.94, 0.005);
    assert_near(lm_rgb_luma(lm_rgb_from_hex(0x9d4dff)), 0.20, 0.005);
    assert_levels(landed("#fff9be"), 227, 225, 204, 0.5);
    assert_levels(landed("hotpink"), 240, 128, 191, 0.5);
    assert_levels(landed("white"), 226, 226, 226, 0.5);
}

/* From r185's own tone-mapping GLSL, run in Chromium into a 32-bit float target at exposure 1.5. */
static void every_curve_matches_the_shader_of_three_js(void **state)
{
    (void)state;
    const lm_rgb inputs[] = {{0.02, 0.05, 0.01}, {0.5, 0.3, 0.1}, {4, 0.6, 1.5}};
    const lm_rgb expected[][3] = {
        [LM_TONE_NONE] = {{0.02, 0.05, 0.01}, {0.5, 0.3, 0.1}, {4, 0.6, 1.5}},
        [LM_TONE_LINEAR] = {{0.03, 0.075, 0.015}, {0.75, 0.45, 0.15}, {1, 0.9, 1}},
        [LM_TONE_REINHARD] = {{0.029126, 0.069767, 0.014778},
                              {0.428571, 0.310345, 0.130435},
                              {0.857143, 0.473684, 0.692308}},
        [LM_TONE_CINEON] = {{0.017406, 0.078726, 0.003722},
                            {0.612249, 0.470533, 0.186305},
                            {0.932817, 0.658379, 0.835641}},
        [LM_TONE_ACES] = {{0.013316, 0.0582, 0.005968}, {0.703636, 0.526689, 0.23109}, {1, 0.806729, 0.903358}},
        [LM_TONE_AGX] = {{0.03758, 0.088018, 0.014542}, {0.533558, 0.392637, 0.226836}, {0.979439, 0.675753, 0.774548}},
        [LM_TONE_NEUTRAL] = {{0.016406, 0.061406, 0.001406}, {0.71, 0.41, 0.11}, {0.989412, 0.504392, 0.63278}},
    };
    assert_int_equal(lm_tone_mappings.count, LM_COUNT(expected));
    for (size_t curve = 0; curve < LM_COUNT(expected); curve++) {
        for (size_t i = 0; i < LM_COUNT(inputs); i++) {
            const lm_rgb want = lm_rgb_scale(expected[curve][i], 255);
            assert_levels(lm_tone_map((lm_tone_mapping)curve, 1.5, inputs[i]), want.r, want.g, want.b, 0.01);
        }
    }
}

static void brighter_grey_never_maps_darker(void **state)
{
    (void)state;
    uint64_t seed = 1;
    for (int curve = LM_TONE_LINEAR; curve <= LM_TONE_NEUTRAL; curve++) {
        for (int i = 0; i < 500; i++) {
            const double grey = exp2(random_between(&seed, -8, 8));
            const double dim = lm_tone_map(curve, grey, LM_WHITE).g, bright = lm_tone_map(curve, 2 * grey, LM_WHITE).g;
            assert_true(dim >= 0 && dim <= bright && bright <= 1);
        }
    }
}

static void every_level_survives_decoding_and_encoding(void **state)
{
    (void)state;
    for (int level = 0; level < 256; level++)
        assert_near(255 * lm_srgb_encode(lm_srgb_decode(level / 255.0)), level, 0.01);
}

/* By CSS Color 4. */
static void colors_are_read_as_people_type_them(void **state)
{
    (void)state;
    const struct {
        const char *text;
        double r, g, b, alpha;
    } cases[] = {
        {"#FFF", 255, 255, 255, 1},
        {"#1a38", 17, 170, 51, 136 / 255.0},
        {" #ffC98a\r\n", 255, 201, 138, 1},
        {"#ffffff00", 255, 255, 255, 0},
        {"0XFFC98A", 255, 201, 138, 1},
        {"RebeccaPurple", 102, 51, 153, 1},
        {"transparent", 0, 0, 0, 0},
        {"rgb(17.9,36.9,57.3)", 17.9, 36.9, 57.3, 1},
        {"RGBA( 26 , 15, 20, .72 )", 26, 15, 20, 0.72},
        {"rgb(100% 50% 0% / 25%)", 255, 127.5, 0, 0.25},
        {"hsl(30, 100%, 50%)", 255, 127.5, 0, 1},
        {"hsl(-120deg 100% 25%)", 0, 0, 127.5, 1},
        {"hsla(0.5turn, 50%, 75%, 0.5)", 159.375, 223.125, 223.125, 0.5},
        {"hsl(100grad, 100%, 50%)", 127.5, 255, 0, 1},
    };
    for (size_t i = 0; i < LM_COUNT(cases); i++) {
        const lm_css_color color = parse(cases[i].text);
        assert_levels(color.encoded, cases[i].r, cases[i].g, cases[i].b, 1e-9);
        assert_near(color.alpha, cases[i].alpha, 1e-12);
    }
    const lm_names names = lm_css_names();
    assert_int_equal(names.count, 148);
    for (size_t i = 0; i < names.count; i++)
        assert_string_equal(lm_css_name_find(lm_names_at(names, i))->name, lm_names_at(names, i));
}

static void a_wrong_color_is_refused_with_a_way_out(void **state)
{
    (void)state;
    const char *const cases[][2] = {
        {"", "#ffc98a"},
        {"ffc98a", "did you mean \"#ffc98a\""},
        {"hotpnik", "did you mean \"hotpink\""},
        {"#ffc98", "3, 4, 6 or 8"},
        {"#ggg", "hexadecimal"},
        {"0xfff", "6 hexadecimal"},
        {"rgb(1, 2)", "three numbers"},
        {"rgb(1, 2, 3", "three numbers"},
        {"rgb(1, 2, 3) x", "three numbers"},
        {"rgb(1, 2, 3, 1, 1)", "three numbers"},
        {"rgb(300, 0, 0)", "0 to 255"},
        {"rgb(nan, 0, 0)", "0 to 255"},
        {"rgba(0, 0, 0, 50)", "alpha"},
        {"hsl(120, 0.5, 0.5)", "% sign"},
        {"hsl(inf, 5%, 5%)", "degrees"},
    };
    for (size_t i = 0; i < LM_COUNT(cases); i++) {
        lm_error err = {0};
        assert_false(lm_color_parse(cases[i][0], &(lm_css_color){0}, &err));
        assert_contains(err.message, "is not a colour");
        assert_contains(err.hint, cases[i][1]);
    }
}

static int choose(const lm_choices *choices, const char *typed)
{
    lm_error err = {0};
    int value = -1;
    lm_choices_parse(choices, typed, &value, &err);
    return value;
}

/* The numbers are those of three.js's constants. */
static void the_spellings_of_three_js_are_understood(void **state)
{
    (void)state;
    assert_int_equal(choose(&lm_tone_mappings, "THREE.ACESFilmicToneMapping"), LM_TONE_ACES);
    assert_int_equal(choose(&lm_tone_mappings, "NoToneMapping"), LM_TONE_NONE);
    assert_int_equal(choose(&lm_tone_mappings, "AgX"), LM_TONE_AGX);
    assert_int_equal(choose(&lm_blendings, "NoBlending"), 0);
    assert_int_equal(choose(&lm_blendings, "AdditiveBlending"), 2);
    assert_int_equal(200 + choose(&lm_blend_factors, "SrcAlphaFactor"), 204);
    assert_int_equal(200 + choose(&lm_blend_factors, "ONE_MINUS_DST_COLOR"), 209);
    assert_int_equal(200 + choose(&lm_blend_factors, "OneMinusConstantAlphaFactor"), 214);
    assert_int_equal(100 + choose(&lm_blend_equations, "AddEquation"), 100);
    assert_int_equal(100 + choose(&lm_blend_equations, "ReverseSubtractEquation"), 102);
}

/* As r185's WebGLState sets them. */
static void presets_have_the_factors_of_three_js(void **state)
{
    const struct {
        lm_blending mode;
        bool premultiplied;
        const char *factors;
    } cases[] = {
        {LM_BLEND_NORMAL, false, "srcAlpha oneMinusSrcAlpha one oneMinusSrcAlpha"},
        {LM_BLEND_NORMAL, true, "one oneMinusSrcAlpha one oneMinusSrcAlpha"},
        {LM_BLEND_ADDITIVE, false, "srcAlpha one one one"},
        {LM_BLEND_ADDITIVE, true, "one one one one"},
        {LM_BLEND_SUBTRACTIVE, true, "zero oneMinusSrcColor zero one"},
        {LM_BLEND_MULTIPLY, true, "dstColor oneMinusSrcAlpha zero one"},
    };
    const lm_choices *names = &lm_blend_factors;
    for (size_t i = 0; i < LM_COUNT(cases); i++) {
        const lm_blend b = lm_blend_preset(cases[i].mode, cases[i].premultiplied);
        assert_true(b.enabled && b.color.equation == LM_EQUATION_ADD && b.alpha.equation == LM_EQUATION_ADD);
        assert_string_equal(lm_format(*state, "%s %s %s %s", lm_choices_name(names, b.color.source),
                                      lm_choices_name(names, b.color.destination),
                                      lm_choices_name(names, b.alpha.source),
                                      lm_choices_name(names, b.alpha.destination)),
                            cases[i].factors);
    }
    assert_false(lm_blend_preset(LM_BLEND_NONE, false).enabled);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        arena_test(colors_land_where_three_js_puts_them),     arena_test(every_curve_matches_the_shader_of_three_js),
        arena_test(brighter_grey_never_maps_darker),          arena_test(every_level_survives_decoding_and_encoding),
        arena_test(colors_are_read_as_people_type_them),      arena_test(a_wrong_color_is_refused_with_a_way_out),
        arena_test(the_spellings_of_three_js_are_understood), arena_test(presets_have_the_factors_of_three_js),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
