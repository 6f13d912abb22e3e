#include "core/frame/geometry.h"
#include "source/scene/model/curve.h"
#include "support.h"

static void assert_vector(lm_vec3 actual, lm_vec3 expected, double tolerance)
{
    assert_near(actual.x, expected.x, tolerance);
    assert_near(actual.y, expected.y, tolerance);
    assert_near(actual.z, expected.z, tolerance);
}

/* Two triangles on one edge: of area 1 facing +z, and of area 3 facing +x. */
static lm_geometry *hinge(lm_arena *arena)
{
    static const float positions[] = {0, 0, 0, 2, 0, 0, 0, 1, 0, 0, 0, 6};
    static const uint32_t index[] = {0, 1, 2, 0, 2, 3};
    lm_geometry *geometry = lm_geometry_new(arena);
    memcpy(lm_geometry_add(arena, geometry, "position", 3, 4), positions, sizeof positions);
    geometry->index = lm_duplicate(arena, index, LM_COUNT(index), sizeof index[0]);
    geometry->index_count = LM_COUNT(index);
    return geometry;
}

static void normals_are_weighted_by_area_and_replace_the_old(void **state)
{
    lm_geometry *geometry = hinge(*state);
    lm_geometry_add(*state, geometry, "normal", 3, 1)[0] = 9;
    lm_geometry_compute_normals(*state, geometry);
    assert_int_equal(geometry->attributes.count, 2);
    const lm_attribute *normal = lm_geometry_find(geometry, "normal");
    assert_vector(lm_attribute_vector(normal, 0), (lm_vec3){3 / sqrt(10), 0, 1 / sqrt(10)}, 1e-7);
    assert_vector(lm_attribute_vector(normal, 1), (lm_vec3){0, 0, 1}, 0);
}

static void normals_take_the_inverse_of_a_stretch(void **state)
{
    lm_geometry *geometry = hinge(*state);
    lm_geometry_compute_normals(*state, geometry);
    const lm_mat4 matrix =
        lm_mat4_compose((lm_vec3){0, 0, 5}, lm_quat_from_axis((lm_vec3){0, 0, 1}, M_PI / 2), (lm_vec3){3, 1, 1});
    lm_geometry_transform(geometry, &matrix);
    assert_vector(lm_attribute_vector(lm_geometry_find(geometry, "position"), 1), (lm_vec3){0, 6, 5}, 1e-6);
    assert_vector(lm_attribute_vector(lm_geometry_find(geometry, "normal"), 0), (lm_vec3){0, M_SQRT1_2, M_SQRT1_2},
                  1e-6);
}

static void the_sphere_is_round_the_centre_of_the_box(void **state)
{
    lm_error err = {0};
    lm_geometry *geometry = hinge(*state), *empty = lm_geometry_new(*state);
    assert_true(lm_geometry_finish(geometry, &err) && lm_geometry_finish(empty, &err));
    assert_vector(geometry->box.max, (lm_vec3){2, 1, 6}, 0);
    assert_vector(geometry->sphere.center, (lm_vec3){1, 0.5, 3}, 0);
    assert_near(geometry->sphere.radius, sqrt(1 + 0.25 + 9), 1e-12);
    assert_true(empty->sphere.radius < 0);
}

static void assert_refused(lm_geometry *geometry, const char *cause)
{
    lm_error err = {0};
    assert_false(lm_geometry_finish(geometry, &err));
    assert_contains(err.message, cause);
}

static void what_would_be_read_out_of_range_is_refused(void **state)
{
    lm_geometry *geometry = hinge(*state);
    geometry->index[5] = 4;
    lm_geometry_compute_normals(*state, geometry);
    assert_refused(geometry, "index 5 is 4");

    geometry = hinge(*state);
    lm_geometry_add(*state, geometry, "uv", 2, 3);
    assert_refused(geometry, "\"uv\" has 3 items for 4 vertices");

    geometry = hinge(*state);
    geometry->attributes.items[0].values[7] = NAN;
    assert_refused(geometry, "vertex 2");
}

static void a_linear_curve_clamps_or_wraps(void **state)
{
    static const lm_vec3 points[] = {{0, 0, 0}, {3, 0, 0}, {3, 4, 0}, {3, 4, 0}};
    lm_curve curve = {.points = points, .point_count = 4, .type = LM_CURVE_LINEAR};
    lm_curve_measure(*state, &curve);
    assert_near(curve.length, 7, 1e-12);
    assert_vector(lm_curve_point_at(&curve, 4), (lm_vec3){3, 1, 0}, 1e-12);
    assert_vector(lm_curve_point_at(&curve, -1), points[0], 0);
    assert_vector(lm_curve_point_at(&curve, 99), points[2], 1e-12);
    assert_vector(lm_curve_tangent_at(&curve, 99), (lm_vec3){0, 1, 0}, 1e-9);
    curve.closed = true;
    lm_curve_measure(*state, &curve);
    assert_near(curve.length, 12, 1e-12);
    assert_vector(lm_curve_point_at(&curve, 25), (lm_vec3){1, 0, 0}, 1e-12);
    assert_vector(lm_curve_point_at(&curve, -2.5), (lm_vec3){1.5, 2, 0}, 1e-12);
}

static void distance_along_a_straight_curve_is_exact_however_its_points_are_spaced(void **state)
{
    static const lm_vec3 points[] = {{0, 0, 0}, {0, 0, 10}, {0, 0, 100}, {0, 0, 900}};
    lm_curve curve = {.points = points, .point_count = 4};
    lm_curve_measure(*state, &curve);
    uint64_t seed = 1;
    for (int i = 0; i < 200; i++) {
        const double distance = random_between(&seed, 0, 900);
        assert_vector(lm_curve_point_at(&curve, distance), (lm_vec3){0, 0, distance}, 1e-3);
    }
}

static void a_closed_curve_through_a_circle_is_that_circle(void **state)
{
    lm_vec3 points[64];
    for (int i = 0; i < 64; i++)
        points[i] = (lm_vec3){cos(i * M_PI / 32), sin(i * M_PI / 32), 0};
    for (lm_curve_type type = 0; type < LM_CURVE_LINEAR; type++) {
        lm_curve curve = {.points = points, .point_count = 64, .closed = true, .type = type, .tension = 0.5};
        lm_curve_measure(*state, &curve);
        assert_near(curve.length, 2 * M_PI, 1e-4);
        for (int angle = -7; angle <= 7; angle++) {
            assert_vector(lm_curve_point_at(&curve, angle), (lm_vec3){cos(angle), sin(angle), 0}, 1e-4);
            assert_vector(lm_curve_tangent_at(&curve, angle), (lm_vec3){-sin(angle), cos(angle), 0}, 2e-4);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        arena_test(normals_are_weighted_by_area_and_replace_the_old),
        arena_test(normals_take_the_inverse_of_a_stretch),
        arena_test(the_sphere_is_round_the_centre_of_the_box),
        arena_test(what_would_be_read_out_of_range_is_refused),
        arena_test(a_linear_curve_clamps_or_wraps),
        arena_test(distance_along_a_straight_curve_is_exact_however_its_points_are_spaced),
        arena_test(a_closed_curve_through_a_circle_is_that_circle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
