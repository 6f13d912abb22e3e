#include "source/scene/read/shapes/triangulate.h"
#include "support.h"

static lm_points ring_of(lm_arena *arena, const double (*xy)[2], size_t count)
{
    lm_points ring = {0};
    for (size_t i = 0; i < count; i++)
        *LM_PUSH(arena, ring) = (lm_vec3){xy[i][0], xy[i][1], 0};
    return ring;
}
#define RING(arena, ...) ring_of(arena, (const double[][2]){__VA_ARGS__}, LM_COUNT(((const double[][2]){__VA_ARGS__})))

/* Simple, since its points go round the centre in order, either way. */
static lm_points star(lm_arena *arena, uint64_t *seed, lm_vec3 center, double least, double most, size_t count)
{
    const double step = (random_between(seed, -1, 1) < 0 ? -2 : 2) * M_PI / (double)count;
    lm_points ring = {0};
    for (size_t i = 0; i < count; i++) {
        const double radius = random_between(seed, least, most), angle = step * (double)i;
        *LM_PUSH(arena, ring) = lm_vec3_add(center, (lm_vec3){radius * cos(angle), radius * sin(angle), 0});
    }
    return ring;
}

static bool encloses(lm_points ring, lm_vec3 p)
{
    bool inside = false;
    for (size_t i = 0; i < ring.count; i++) {
        const lm_vec3 a = ring.items[i], b = ring.items[(i + 1) % ring.count];
        inside ^= (a.y > p.y) != (b.y > p.y) && p.x < a.x + (p.y - a.y) / (b.y - a.y) * (b.x - a.x);
    }
    return inside;
}

/* The triangles have the area of the shoelace formula, and cover sample points once inside and never outside. */
static void assert_filled(lm_arena *arena, lm_rings rings, uint64_t *seed, double reach)
{
    lm_points all = {.items = LM_NEW(arena, lm_vec3, 1), .capacity = 1};
    double area = 0;
    for (size_t r = 0; r < rings.count; r++) {
        area += (r == 0 ? 1 : -1) * fabs(lm_ring_area(rings.items[r]));
        for (size_t i = 0; i < rings.items[r].count; i++)
            *LM_PUSH(arena, all) = rings.items[r].items[i];
    }
    lm_error err = {0};
    lm_triangles triangles;
    assert_true(lm_triangulate(arena, rings, &triangles, &err));
    assert_false(triangles.crosses_itself);
    lm_vec3 *corners = LM_NEW(arena, lm_vec3, triangles.corners.count);
    for (size_t i = 0; i < triangles.corners.count; i++)
        corners[i] = all.items[triangles.corners.items[i]];
    double filled = 0;
    for (size_t i = 0; i < triangles.corners.count; i += 3)
        filled += fabs(lm_ring_area((lm_points){.items = corners + i, .count = 3}));
    assert_near(filled, area, 1e-9 * area);
    for (int sample = 0; sample < 20; sample++) {
        const lm_vec3 p = {random_between(seed, -reach, reach), random_between(seed, -reach, reach), 0};
        int expected = encloses(rings.items[0], p), covers = 0;
        for (size_t r = 1; r < rings.count; r++)
            expected -= encloses(rings.items[r], p);
        for (size_t i = 0; i < triangles.corners.count; i += 3)
            covers += encloses((lm_points){.items = corners + i, .count = 3}, p);
        assert_int_equal(covers, expected);
    }
}

static void random_stars_with_holes_are_filled(void **state)
{
    uint64_t seed = 1;
    for (size_t round = 0; round < 300; round++) {
        lm_rings rings = {0};
        *LM_PUSH(*state, rings) = star(*state, &seed, (lm_vec3){0}, 7, 12, 8 + round % 40);
        for (int x = -3; x <= 3; x += 2)
            for (int y = -3; y <= 3; y += 2)
                if (random_between(&seed, 0, 1) < 0.5)
                    *LM_PUSH(*state, rings) = star(*state, &seed, (lm_vec3){x, y, 0}, 0.2, 0.95, 3 + round % 7);
        assert_filled(*state, rings, &seed, 8);
    }
}

/* On a lattice, slits run along sides and through corners, and holes touch each other. */
static void holes_that_line_up_or_touch_are_filled(void **state)
{
    uint64_t seed = 2;
    for (size_t round = 0; round < 600; round++) {
        lm_rings rings = {0};
        *LM_PUSH(*state, rings) = RING(*state, {-4, -4}, {0, -4}, {4, -4}, {4, 4}, {-4, 4}, {-4, 1}, {-4, 0});
        for (int x = -3; x < 3; x++) {
            for (int y = -3; y < 3; y++) {
                const bool apart = x % 2 == 0 && y % 2 == 0, corner_to_corner = (x + y) % 2 == 0;
                if ((round % 2 ? corner_to_corner : apart) && random_between(&seed, 0, 1) < 0.5)
                    *LM_PUSH(*state, rings) = random_between(&seed, 0, 1) < 0.5
                                                  ? RING(*state, {x, y}, {x + 1, y}, {x + 1, y + 1}, {x, y + 1})
                                                  : RING(*state, {x + 1, y}, {x + 1, y + 1}, {x, y + 1});
            }
        }
        assert_filled(*state, rings, &seed, 4);
    }
}

static void a_hole_may_touch_the_edge(void **state)
{
    uint64_t seed = 3;
    const lm_points holes[] = {
        RING(*state, {-2, 0}, {0, -1}, {0, 1}),   RING(*state, {2, 0}, {0, -1}, {0, 1}),
        RING(*state, {-2, -2}, {0, -1}, {-1, 0}), RING(*state, {2, 2}, {0, 1}, {1, 0}),
        RING(*state, {-2, 2}, {0, 1}, {-1, 0}),   RING(*state, {0, 2}, {1, 0}, {-1, 0}),
    };
    for (size_t i = 0; i < LM_COUNT(holes); i++) {
        lm_points both[] = {RING(*state, {-2, -2}, {2, -2}, {2, 2}, {-2, 2}), holes[i]};
        assert_filled(*state, (lm_rings){.items = both, .count = 2}, &seed, 2);
    }
}

/* It has ears only at its ends, so a search that went round for each would run out of its allowance of work. */
static void a_long_spiral_is_filled(void **state)
{
    enum { SIDE = 20000 };
    uint64_t seed = 4;
    lm_points ring = {0};
    for (int i = 0; i < 2 * SIDE; i++) {
        const double angle = 0.05 * (i < SIDE ? i : 2 * SIDE - 1 - i), radius = 10 + angle + (i < SIDE ? 0 : 0.01);
        *LM_PUSH(*state, ring) = (lm_vec3){radius * cos(angle), radius * sin(angle), 0};
    }
    assert_filled(*state, (lm_rings){.items = &ring, .count = 1}, &seed, 1000);
}

static void scribbles_end_with_corners_in_range(void **state)
{
    uint64_t seed = 5;
    for (size_t round = 0; round < 500; round++) {
        lm_points three[3] = {0};
        const size_t count = round % 23;
        for (size_t i = 0; i < count; i++)
            *LM_PUSH(*state, three[i % 4 % 3]) =
                (lm_vec3){floor(random_between(&seed, 0, 5)), floor(random_between(&seed, 0, 5)), 0};
        lm_error err = {0};
        lm_triangles triangles;
        assert_true(lm_triangulate(*state, (lm_rings){.items = three, .count = 3}, &triangles, &err));
        for (size_t i = 0; i < triangles.corners.count; i++)
            assert_true(triangles.corners.items[i] < count);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        arena_test(random_stars_with_holes_are_filled),  arena_test(holes_that_line_up_or_touch_are_filled),
        arena_test(a_hole_may_touch_the_edge),           arena_test(a_long_spiral_is_filled),
        arena_test(scribbles_end_with_corners_in_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
