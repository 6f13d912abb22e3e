#include "core/color/grade.h"
#include "support.h"

static lm_grade grade_with(size_t channel, double value)
{
    lm_grade grade = lm_grade_neutral();
    grade.channels[channel] = value;
    return grade;
}

static void assert_graded(lm_grade grade, lm_rgb from, lm_rgb expected)
{
    const lm_rgb graded = lm_grade_color(&grade, from);
    assert_near(graded.r, expected.r, 1e-12);
    assert_near(graded.g, expected.g, 1e-12);
    assert_near(graded.b, expected.b, 1e-12);
}

static void each_channel_does_its_arithmetic(void **state)
{
    (void)state;
    const lm_rgb c = {0.64, 0.25, 0.09};
    /* A third of a turn about the grey axis passes each channel to the next. */
    assert_graded(grade_with(LM_GRADE_HUE, 120), c, (lm_rgb){0.09, 0.64, 0.25});
    assert_graded(grade_with(LM_GRADE_HUE, -120), c, (lm_rgb){0.25, 0.09, 0.64});
    /* 0.2126 × 0.64 + 0.7152 × 0.25 + 0.0722 × 0.09 */
    assert_graded(grade_with(LM_GRADE_SATURATION, -1), c, (lm_rgb){0.321362, 0.321362, 0.321362});
    assert_graded(grade_with(LM_GRADE_BRIGHTNESS, -0.1), c, (lm_rgb){0.54, 0.15, 0});
    assert_graded(grade_with(LM_GRADE_CONTRAST, 1), c, (lm_rgb){0.78, 0, 0});
    assert_graded(grade_with(LM_GRADE_GAMMA, 2), c, (lm_rgb){0.8, 0.5, 0.3});
}

static void the_clamp_comes_after_the_contrast_and_before_the_gamma(void **state)
{
    (void)state;
    lm_grade grade = grade_with(LM_GRADE_BRIGHTNESS, 0.5);
    grade.channels[LM_GRADE_CONTRAST] = -0.5;
    grade.channels[LM_GRADE_GAMMA] = 0.5;
    /* 0.8 becomes 1.3, 0.9 and 0.81. Clamped after the brightness, it would be 0.5625. */
    assert_graded(grade, (lm_rgb){0.8, 0, 0.2}, (lm_rgb){0.81, 0.25, 0.36});
}

static lm_grade random_grade(uint64_t *seed)
{
    lm_grade grade = lm_grade_neutral();
    for (size_t i = 0; i < LM_GRADE_CHANNELS; i++) {
        const lm_grade_channel *channel = &lm_grade_channels[i];
        const double choice = random_between(seed, 0, 1);
        if (choice < 0.4)
            grade.channels[i] = random_between(seed, channel->min, channel->max);
        else if (choice < 0.55)
            grade.channels[i] = choice < 0.45 ? channel->min : channel->max;
    }
    return grade;
}

static void pixels_are_the_arithmetic_rounded(void **state)
{
    (void)state;
    enum { COUNT = 2048 };
    static uint8_t before[COUNT][4], after[COUNT][4];
    uint64_t seed = 4;
    for (int round = 0; round < 200; round++) {
        const lm_grade grade = random_grade(&seed);
        /* The greys, then dark colours, where a gamma is steepest, then any. */
        for (int i = 0; i < COUNT; i++)
            for (int k = 0; k < 4; k++)
                before[i][k] = (uint8_t)(i < 256 ? i : random_between(&seed, 0, i < 512 ? 4 : 256));
        memcpy(after, before, sizeof after);
        lm_grade_pixels(&grade, after[0], COUNT);
        for (int i = 0; i < COUNT; i++) {
            const lm_rgb from = {before[i][0] / 255.0, before[i][1] / 255.0, before[i][2] / 255.0};
            const lm_rgb exact = lm_rgb_scale(lm_grade_color(&grade, from), 255);
            assert_near(after[i][0], exact.r, 0.5001);
            assert_near(after[i][1], exact.g, 0.5001);
            assert_near(after[i][2], exact.b, 0.5001);
            assert_int_equal(after[i][3], before[i][3]);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_channel_does_its_arithmetic),
        cmocka_unit_test(the_clamp_comes_after_the_contrast_and_before_the_gamma),
        cmocka_unit_test(pixels_are_the_arithmetic_rounded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
