#include "core/measure/difference.h"
#include "support.h"

/* The test data of G. Sharma, W. Wu and E. N. Dalal, "The CIEDE2000 color-difference formula: implementation notes,
 * supplementary test data, and mathematical observations", Color Research and Application 30(1), 2005. */
static const struct {
    lm_lab first, second;
    double error;
} published[] = {
    {{50, 2.6772, -79.7751}, {50, 0, -82.7485}, 2.0425},
    {{50, 3.1571, -77.2803}, {50, 0, -82.7485}, 2.8615},
    {{50, 2.8361, -74.02}, {50, 0, -82.7485}, 3.4412},
    {{50, -1.3802, -84.2814}, {50, 0, -82.7485}, 1},
    {{50, -1.1848, -84.8006}, {50, 0, -82.7485}, 1},
    {{50, -0.9009, -85.5211}, {50, 0, -82.7485}, 1},
    {{50, 0, 0}, {50, -1, 2}, 2.3669},
    {{50, -1, 2}, {50, 0, 0}, 2.3669},
    {{50, 2.49, -0.001}, {50, -2.49, 0.0009}, 7.1792},
    {{50, 2.49, -0.001}, {50, -2.49, 0.001}, 7.1792},
    {{50, 2.49, -0.001}, {50, -2.49, 0.0011}, 7.2195},
    {{50, 2.49, -0.001}, {50, -2.49, 0.0012}, 7.2195},
    {{50, -0.001, 2.49}, {50, 0.0009, -2.49}, 4.8045},
    {{50, -0.001, 2.49}, {50, 0.001, -2.49}, 4.8045},
    {{50, -0.001, 2.49}, {50, 0.0011, -2.49}, 4.7461},
    {{50, 2.5, 0}, {50, 0, -2.5}, 4.3065},
    {{50, 2.5, 0}, {73, 25, -18}, 27.1492},
    {{50, 2.5, 0}, {61, -5, 29}, 22.8977},
    {{50, 2.5, 0}, {56, -27, -3}, 31.903},
    {{50, 2.5, 0}, {58, 24, 15}, 19.4535},
    {{50, 2.5, 0}, {50, 3.1736, 0.5854}, 1},
    {{50, 2.5, 0}, {50, 3.2972, 0}, 1},
    {{50, 2.5, 0}, {50, 1.8634, 0.5757}, 1},
    {{50, 2.5, 0}, {50, 3.2592, 0.335}, 1},
    {{60.2574, -34.0099, 36.2677}, {60.4626, -34.1751, 39.4387}, 1.2644},
    {{63.0109, -31.0961, -5.8663}, {62.8187, -29.7946, -4.0864}, 1.263},
    {{61.2901, 3.7196, -5.3901}, {61.4292, 2.248, -4.962}, 1.8731},
    {{35.0831, -44.1164, 3.7933}, {35.0232, -40.0716, 1.5901}, 1.8645},
    {{22.7233, 20.0904, -46.694}, {23.0331, 14.973, -42.5619}, 2.0373},
    {{36.4612, 47.858, 18.3852}, {36.2715, 50.5065, 21.2231}, 1.4146},
    {{90.8027, -2.0831, 1.441}, {91.1528, -1.6435, 0.0447}, 1.4441},
    {{90.9257, -0.5406, -0.9208}, {88.6381, -0.8985, -0.7239}, 1.5381},
    {{6.7747, -0.2908, -2.4247}, {5.8714, -0.0985, -2.2286}, 0.6377},
    {{2.0776, 0.0795, -1.135}, {0.9033, -0.0636, -0.5514}, 0.9082},
};

static void the_published_pairs_agree_both_ways(void **state)
{
    (void)state;
    for (size_t i = 0; i < LM_COUNT(published); i++) {
        assert_near(lm_delta_e(published[i].first, published[i].second), published[i].error, 0.00005);
        assert_near(lm_delta_e(published[i].second, published[i].first), published[i].error, 0.00005);
    }
}

/* CIELAB of sRGB's primaries and greys under D65. The standard's four-digit matrix moves them by up to 0.02. */
static void pixels_land_where_cielab_puts_them(void **state)
{
    (void)state;
    static const struct {
        uint8_t rgb[3];
        lm_lab lab;
    } known[] = {{{255, 0, 0}, {53.24, 80.09, 67.20}},   {{0, 255, 0}, {87.73, -86.18, 83.18}},
                 {{0, 0, 255}, {32.30, 79.19, -107.86}}, {{128, 128, 128}, {53.585, 0, 0}},
                 {{255, 255, 255}, {100, 0, 0}},         {{5, 5, 5}, {903.3 * 5 / 255 / 12.92, 0, 0}}};
    for (size_t i = 0; i < LM_COUNT(known); i++) {
        const lm_lab lab = lm_lab_from_pixel(known[i].rgb);
        assert_near(lab.l, known[i].lab.l, 0.03);
        assert_near(lab.a, known[i].lab.a, 0.03);
        assert_near(lab.b, known[i].lab.b, 0.03);
    }
}

/* There are more pairs of colours than the memo has slots. */
static void each_pixel_has_the_error_of_its_own_pair(void **state)
{
    const lm_image first = lm_image_new(*state, 300, 240), second = lm_image_new(*state, 300, 240);
    const size_t count = first.width * first.height;
    uint64_t seed = 7;
    for (size_t i = 0; i < 4 * count; i++) {
        first.pixels[i] = (uint8_t)random_between(&seed, 0, 256);
        second.pixels[i] = i % 40 < 4 ? first.pixels[i] : (uint8_t)random_between(&seed, 0, 256);
    }
    const lm_difference difference = lm_measure_difference(*state, first, second, lm_box_whole(first));
    double sum = 0, above = 0;
    for (size_t i = 0; i < count; i++) {
        const double error =
            lm_delta_e(lm_lab_from_pixel(first.pixels + 4 * i), lm_lab_from_pixel(second.pixels + 4 * i));
        assert_near(difference.errors[i], error, 1e-4);
        sum += error;
        above += error > difference.p99;
    }
    assert_near(difference.mean, sum / (double)count, 1e-4);
    assert_near(above / (double)count, 0.01, 0.0002);
    assert_near(difference.changed_coverage, 90, 0.01);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_published_pairs_agree_both_ways),
        cmocka_unit_test(pixels_land_where_cielab_puts_them),
        arena_test(each_pixel_has_the_error_of_its_own_pair),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
