#include "support.h"

#include "core/base/matrix.h"

static void assert_matrix(lm_mat4 actual, lm_mat4 expected)
{
    for (size_t i = 0; i < 16; i++)
        assert_near(actual.m[i], expected.m[i], 1e-9);
}

static void assert_point(lm_vec3 actual, lm_vec3 expected)
{
    assert_near(lm_vec3_distance(actual, expected), 0, 1e-9);
}

/* From r185's Matrix4.compose and lookAt. */
static void transforms_match_three_js(void **state)
{
    (void)state;
    const lm_vec3 at = {1, 2, 3}, up = {0, 1, 0};
    assert_matrix(lm_mat4_compose(at, lm_quat_from_euler((lm_vec3){0.3, -0.7, 1.1}), (lm_vec3){2, 3, -4}),
                  (lm_mat4){{0.69385889931, 1.53009515675, 1.08506619113, 0, -2.04489895978, 1.80901319628,
                             -1.24332598299, 0, 2.57687074895, 0.904105284998, -2.92272659974, 0, 1, 2, 3, 1}});
    assert_matrix(lm_mat4_look_at(at, (lm_vec3){-2, 0, 1}, up),
                  (lm_mat4){{0.554700196225, 0, -0.832050294338, 0, -0.403603676398, 0.874474632195, -0.269069117599, 0,
                             0.727606875109, 0.485071250073, 0.485071250073, 0, 1, 2, 3, 1}});
    assert_matrix(lm_mat4_look_at((lm_vec3){0, 5, 0}, (lm_vec3){0}, up),
                  (lm_mat4){{1, 0, 0, 0, 0, 0.0001, -0.999999995, 0, 0, 0.999999995, 0.0001, 0, 0, 5, 0, 1}});
}

static lm_vec3 projected(const lm_mat4 *matrix, lm_vec3 point)
{
    return lm_vec3_scale(lm_mat4_point(matrix, point), 1 / lm_mat4_point_w(matrix, point));
}

static void projections_take_their_corners_to_the_unit_cube(void **state)
{
    (void)state;
    const lm_mat4 perspective = lm_mat4_perspective(-1, 3, 2, -4, 2, 20),
                  box = lm_mat4_orthographic(-1, 3, 2, -4, 2, 20);
    assert_point(projected(&perspective, (lm_vec3){-1, -4, -2}), (lm_vec3){-1, -1, -1});
    assert_point(projected(&perspective, (lm_vec3){30, 20, -20}), (lm_vec3){1, 1, 1});
    assert_point(projected(&box, (lm_vec3){-1, -4, -2}), (lm_vec3){-1, -1, -1});
    assert_point(projected(&box, (lm_vec3){3, 2, -20}), (lm_vec3){1, 1, 1});
}

static lm_vec3 random_vector(uint64_t *seed)
{
    const double x = random_between(seed, -4, 4), y = random_between(seed, -4, 4);
    return (lm_vec3){x, y, random_between(seed, -4, 4)};
}

static void decomposing_and_inverting_undo_composing(void **state)
{
    (void)state;
    uint64_t seed = 7;
    const lm_mat4 projection = lm_mat4_perspective(-1, 3, 2, -4, 2, 20);
    for (int i = 0; i < 500; i++) {
        lm_vec3 position = random_vector(&seed), scale = random_vector(&seed);
        lm_quat rotation = lm_quat_from_euler(random_vector(&seed));
        const lm_mat4 matrix = lm_mat4_compose(position, rotation, scale);
        assert_near(lm_mat4_determinant(&matrix), scale.x * scale.y * scale.z, 1e-9);
        assert_near(lm_mat4_largest_scale(&matrix), fmax(fabs(scale.x), fmax(fabs(scale.y), fabs(scale.z))), 1e-9);
        lm_mat4_decompose(&matrix, &position, &rotation, &scale);
        assert_matrix(lm_mat4_compose(position, rotation, scale), matrix);
        const lm_mat4 full = lm_mat4_multiply(&projection, &matrix), inverse = lm_mat4_invert(&full);
        assert_matrix(lm_mat4_multiply(&inverse, &full), LM_MAT4_IDENTITY);
    }
    assert_matrix(lm_mat4_invert(&(lm_mat4){{1, 2, 3}}), (lm_mat4){0});
}

static void a_flattened_object_keeps_its_rotation(void **state)
{
    (void)state;
    uint64_t seed = 8;
    for (int flat = 1; flat < 8; flat++) {
        lm_vec3 position = random_vector(&seed), scale = {flat & 1 ? 0 : 2, flat & 2 ? 0 : -3, flat & 4 ? 0 : 4};
        lm_quat rotation = lm_quat_from_euler(random_vector(&seed));
        const lm_mat4 matrix = lm_mat4_compose(position, rotation, scale);
        lm_mat4_decompose(&matrix, &position, &rotation, &scale);
        assert_matrix(lm_mat4_compose(position, rotation, scale), matrix);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        arena_test(transforms_match_three_js),
        arena_test(projections_take_their_corners_to_the_unit_cube),
        arena_test(decomposing_and_inverting_undo_composing),
        arena_test(a_flattened_object_keeps_its_rotation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
