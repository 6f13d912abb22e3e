/* Expected values are arithmetic on the definitions in docs/measures.md. */
#include "core/measure/kernels.h"
#include "support.h"

static void paint(lm_image image, lm_box box, unsigned rgb)
{
    const uint8_t pixel[] = {(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb};
    for (size_t y = box.y; y < box.y + box.height; y++)
        for (size_t x = box.x; x < box.x + box.width; x++)
            memcpy(lm_image_at(image, x, y), pixel, sizeof pixel);
}

static lm_area whole_area(lm_image image)
{
    return lm_measure_area(image, lm_box_whole(image), LM_DEFAULT_WARM_THRESHOLD);
}

static void means_weight_the_encoded_channels(void **state)
{
    const lm_image image = lm_image_new(*state, 2, 1);
    paint(image, (lm_box){0, 0, 1, 1}, 0x00ff00);
    paint(image, (lm_box){1, 0, 1, 1}, 0x6400c8);
    const lm_area area = whole_area(image);
    /* 0.7152 × 255, and 0.2126 × 100 + 0.0722 × 200. */
    assert_near(area.mean_luma, (182.376 + 35.7) / 2, 1e-12);
    assert_near(area.mean_r, 50, 0);
    assert_near(area.mean_g, 127.5, 0);
    assert_near(area.mean_b, 100, 0);
    assert_near(area.luma_p50, 35.7, 0);
    assert_near(area.luma_p95, 182.376, 0);
}

static void percentiles_take_the_nearest_rank(void **state)
{
    const lm_image image = lm_image_new(*state, 100, 1);
    for (unsigned x = 0; x < 100; x++)
        paint(image, (lm_box){x, 0, 1, 1}, 0x010101 * (100 - x));
    const lm_area area = whole_area(image);
    assert_near(area.luma_p5, 5, 0);
    assert_near(area.luma_p50, 50, 0);
    assert_near(area.luma_p95, 95, 0);
}

static void coverages_start_exactly_at_their_edges(void **state)
{
    static const struct {
        unsigned rgb;
        double warm, clipped, white, black;
    } cases[] = {
        {0x3c0000, .warm = 100},                  /* R − B is 60 */
        {0x3b0000, .warm = 0},                    /* 59 */
        {0xff0001, .warm = 0},                    /* G < B */
        {0x786400, .warm = 100},                  /* 6 × 20 is 120: a hue of 50° */
        {0x786500, .warm = 0},                    /* past it */
        {0xffff00, .clipped = 100},               /* blown out to yellow */
        {0x00ffff, .clipped = 100},               /* any two */
        {0xfffefe, .white = 100},                 /* one channel at 255 */
        {0xffffff, .clipped = 100, .white = 100}, /* all three */
        {0xfafafa, .white = 100},
        {0xfaf9fa, .white = 0},
        {0x050505, .black = 100},
        {0x050506, .black = 0},
    };
    /* One vector of pixels, and one left over. */
    const lm_image image = lm_image_new(*state, 9, 1);
    for (size_t i = 0; i < LM_COUNT(cases); i++) {
        paint(image, lm_box_whole(image), cases[i].rgb);
        const lm_area area = whole_area(image);
        assert_near(area.warm_coverage, cases[i].warm, 0);
        assert_near(area.clipped_coverage, cases[i].clipped, 0);
        assert_near(area.white_coverage, cases[i].white, 0);
        assert_near(area.black_coverage, cases[i].black, 0);
    }
}

static size_t random_below(uint64_t *seed, size_t limit)
{
    return (size_t)random_between(seed, 0, (double)limit);
}

/* Runs of colours, with channels often at a threshold. The fourth byte is noise, which must not count. */
static lm_image random_image(lm_arena *arena, uint64_t *seed, size_t width, size_t height)
{
    static const uint8_t edges[] = {0, 5, 6, 59, 60, 249, 250, 254, 255, 255};
    const lm_image image = lm_image_new(arena, width, height);
    const size_t usual_run = 1 + random_below(seed, 20);
    uint8_t rgb[3] = {0};
    for (size_t i = 0; i < width * height; i++) {
        if (random_below(seed, usual_run) == 0)
            for (int channel = 0; channel < 3; channel++)
                rgb[channel] = random_below(seed, 3) ? edges[random_below(seed, LM_COUNT(edges))]
                                                     : (uint8_t)random_below(seed, 256);
        memcpy(image.pixels + 4 * i, rgb, sizeof rgb);
        image.pixels[4 * i + 3] = (uint8_t)random_below(seed, 256);
    }
    return image;
}

static void vector_and_portable_kernels_agree(void **state)
{
    const lm_kernels *fast = lm_fastest_kernels(), *portable = &lm_portable_kernels;
    uint64_t seed = 1;
    for (int round = 0; round < 1000; round++) {
        const size_t count = 1 + random_below(&seed, 200);
        const uint8_t *pixels = random_image(*state, &seed, count, 1).pixels;
        const int threshold = (int)random_below(&seed, 300) - 20;
        lm_pixel_totals counts[2] = {0};
        fast->add_totals(pixels, count, threshold, &counts[0]);
        portable->add_totals(pixels, count, threshold, &counts[1]);
        assert_memory_equal(&counts[0], &counts[1], offsetof(lm_pixel_totals, bins) + sizeof counts[0].bins);

        lm_fine_bins fine[2] = {0};
        uint32_t luma = 0;
        for (int i = 0; i < LM_PERCENTILE_COUNT; i++) {
            luma = lm_pixel_weighted_luma(pixels + 4 * random_below(&seed, count));
            fine[0].bin[i] = fine[1].bin[i] = luma >> LM_BIN_SHIFT;
        }
        fast->add_fine_bins(pixels, count, &fine[0]);
        portable->add_fine_bins(pixels, count, &fine[1]);
        assert_memory_equal(&fine[0], &fine[1], sizeof fine[0]);

        const uint32_t first = lm_pixel_weighted_luma(pixels);
        assert_int_equal(fast->highest_luma(pixels, count), portable->highest_luma(pixels, count));
        assert_int_equal(fast->leading(pixels, count, luma, false), portable->leading(pixels, count, luma, false));
        assert_int_equal(fast->leading(pixels, count, first, true), portable->leading(pixels, count, first, true));
    }
}

static void a_mask_measures_as_its_pixels_alone(void **state)
{
    uint64_t seed = 2;
    for (int round = 0; round < 100; round++) {
        const lm_image image = random_image(*state, &seed, 37, 11);
        const size_t count = image.width * image.height;
        uint8_t *mask = LM_NEW(*state, uint8_t, count);
        lm_image picked = {LM_NEW(*state, uint8_t, 4 * count), 0, 1, false};
        for (size_t i = 0; i < count; i++) {
            mask[i] = (uint8_t)random_below(&seed, 2 + (size_t)round);
            if (mask[i])
                memcpy(picked.pixels + 4 * picked.width++, image.pixels + 4 * i, 4);
        }
        const lm_area masked = lm_measure_masked(image, mask, LM_DEFAULT_WARM_THRESHOLD), alone = whole_area(picked);
        assert_memory_equal(&masked, &alone, sizeof masked);
    }
}

static void an_empty_mask_gives_null(void **state)
{
    const lm_area area = lm_measure_masked(lm_image_new(*state, 3, 3), LM_NEW(*state, uint8_t, 9), 60);
    assert_true(isnan(area.mean_luma) && isnan(area.luma_p50) && isnan(area.black_coverage));
    assert_true(cJSON_IsNull(lm_area_to_json(*state, &area)));
}

static void ties_go_to_the_middle_of_the_largest_group(void **state)
{
    static const struct {
        size_t width;
        const char *rows; /* `#` and `X` are white, and `X` is the answer */
    } cases[] = {
        /* clang-format off */
        {7, "#..#X#."},                      /* not the first group */
        {6, "X#..##"},                       /* equal groups, and equal distances: the first */
        {6, "#...##" ".X...." "..#..."},     /* joined by corners */
        {6, "##...#" "....X." "...#.."},     /* and the other way */
        {3, "#X#" "#.#" "###"},              /* the centroid is in a hole */
        {7, "#.#..##" "#.#..##" "#X#..##"},  /* arms that meet only at the bottom */
        {4, "####" "#X##" "####" "####"},
        {3, "..#" "X.." "#.."},              /* a row's end does not touch the next row's start */
        {1, "#.X#"},
        /* clang-format on */
    };
    for (size_t i = 0; i < LM_COUNT(cases); i++) {
        const char *rows = cases[i].rows;
        const lm_image image = lm_image_new(*state, cases[i].width, strlen(rows) / cases[i].width);
        for (size_t at = 0; rows[at]; at++)
            memset(image.pixels + 4 * at, rows[at] == '.' ? 254 : 255, 3);
        const lm_point center = lm_brightest_pixel(image, lm_box_whole(image));
        assert_near(center.y * (double)image.width + center.x, (double)strcspn(rows, "X"), 0);
    }
}

static void quarter_turns_are_exact(void **state)
{
    /* Round (-0.5, 100) the first column is reached straight up, straight down, and by no other sample: the next
     * ones are 9.8 pixels to the side. In plain doubles, cos(3π/2) is below 0 and the top one is lost. */
    const lm_image image = lm_image_new(*state, 1, 201);
    paint(image, (lm_box){0, 0, 1, 1}, 0xc80000);
    const lm_swatch ring = lm_measure_ring(image, (lm_point){-0.5, 100}, 100);
    assert_int_equal(ring.sample_count, 2);
    assert_near(ring.r, 100, 0);
}

static void a_ring_off_the_picture_is_null(void **state)
{
    const lm_image image = lm_image_new(*state, 4, 4);
    assert_true(cJSON_IsNull(lm_measure_ring_json(*state, image, (lm_point){2, 2}, 10, 1)));
    assert_true(cJSON_IsNull(lm_measure_ring_json(*state, image, (lm_point){NAN, 1e300}, 1, 1)));
}

static void rects_round_their_edges_and_stay_on_the_picture(void **state)
{
    const lm_image image = lm_image_new(*state, 30, 20);
    lm_box box;
    assert_true(lm_box_from_rect(image, (lm_rect){1, -4, 2, 1e30}, 1.5, &box));
    assert_memory_equal(&box, &((lm_box){2, 0, 3, 20}), sizeof box);
    assert_false(lm_box_from_rect(image, (lm_rect){15, 0, 5, 5}, 2, &box));
    assert_false(lm_box_from_rect(image, (lm_rect){5, 5, -2, 2}, 1, &box));
    assert_near(lm_css_to_pixels(50, 1.1), 55, 0);
}

static void a_frame_a_fifth_darker_is_out_of_tolerance_however_dim(void **state)
{
    (void)state;
    const lm_measure *mean = lm_measure_find("sky.meanLuma");
    for (int quarters = 2; quarters <= 4 * 255; quarters++)
        assert_true(0.2 * quarters / 4 > lm_measure_tolerance(mean, quarters / 4.0));
    assert_near(lm_measure_tolerance(mean, 100), 1, 0);
    assert_true(lm_measure_tolerance(mean, 0) > 0);
    /* A halo that goes from just cool to just warm. */
    assert_true(lm_measure_tolerance(lm_measure_find("ring10.rMinusB"), -2) < 4);
    assert_null(lm_measure_find("ring10.center"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        arena_test(means_weight_the_encoded_channels),
        arena_test(percentiles_take_the_nearest_rank),
        arena_test(coverages_start_exactly_at_their_edges),
        arena_test(vector_and_portable_kernels_agree),
        arena_test(a_mask_measures_as_its_pixels_alone),
        arena_test(an_empty_mask_gives_null),
        arena_test(ties_go_to_the_middle_of_the_largest_group),
        arena_test(quarter_turns_are_exact),
        arena_test(a_ring_off_the_picture_is_null),
        arena_test(rects_round_their_edges_and_stay_on_the_picture),
        cmocka_unit_test(a_frame_a_fifth_darker_is_out_of_tolerance_however_dim),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
