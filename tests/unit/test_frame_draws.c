/* Which draws a frame has, in what order, and how they blend and cast shadows. The rules are those of three.js r185's
 * WebGLRenderLists, WebGLState and WebGLShadowMap. */
#include "frame_support.h"

#define MATERIALS                                                            \
    "`materials`: {`first`: {`type`: `basic`}, `second`: {`type`: `basic`}," \
    "`glass`: {`type`: `basic`, `transparent`: true}, `mist`: {`type`: `basic`, `transparent`: true}}, "
#define AT(name, material, z) "{`name`: `" name "`, " BOX ", `material`: `" material "`, `position`: [0, 0, " #z "]}"

static const char *order_of(void **state, const char *objects)
{
    test_shot *on = open_scene(state, lm_format(*state, CAMERA MATERIALS "`objects`: [%s]", objects));
    return names_of(on, build_frame(on)->draws);
}

static void opaque_draws_go_by_material_then_plain_before_instanced_then_near_to_far(void **state)
{
    assert_string_equal(order_of(state, "{`name`: `many`, " BOX ", `material`: `first`, `position`: [0, 0, 5],"
                                        "`instances`: {`count`: 1}}," AT("other", "second", 6) "," AT(
                                            "far", "first", -5) "," AT("near", "first", 1)),
                        "near far many other");
}

static void transparent_draws_come_last_from_far_to_near_and_ties_keep_their_order(void **state)
{
    assert_string_equal(order_of(state, AT("near", "glass", 5) "," AT("a", "mist", 0) "," AT("b", "glass", 0) "," AT(
                                            "far", "mist", -5) "," AT("wall", "first", 7)),
                        "wall far a b near");
}

static void the_nearest_group_s_order_comes_before_an_object_s_own(void **state)
{
    assert_string_equal(
        order_of(state, "{`type`: `group`, `renderOrder`: 1, `children`: [" AT(
                            "grouped", "first", 0) ","
                                                   "{`type`: `group`, `children`: [" AT(
                                                       "inner", "first", 0) "]}]},"
                                                                            "{`name`: `late`, " BOX
                                                                            ", `material`: `first`, `renderOrder`: 9}"),
        "inner late grouped");
}

static void what_is_hidden_or_wholly_out_of_view_is_left_out(void **state)
{
    /* The top plane passes through (0, 10, 0) at 45°, and a box's sphere has radius √3 / 2, so it touches that plane
     * until its centre is at y = 10 + √1.5 = 11.2247. */
    assert_string_equal(order_of(state, "{`name`: `touching`, " BOX ", `position`: [0, 11.22, 0]},"
                                        "{`name`: `above`, " BOX ", `position`: [0, 11.23, 0]},"
                                        "{`name`: `kept`, " BOX ", `position`: [0, 99, 0], `frustumCulled`: false},"
                                        "{`type`: `group`, `visible`: `=time > 0`, `children`: [{" BOX "}]},"
                                        "{" BOX ", `material`: {`type`: `basic`, `visible`: false}}," AT(
                                            "behind", "first", 11) "," AT("beyond", "first", -91)),
                        "touching kept");
}

static void groups_pick_materials_and_are_cut_by_the_draw_range(void **state)
{
    test_shot *on = open_scene(state, CAMERA MATERIALS "`objects`: [{" BOX ", `material`: [`second`, `first`, `second`,"
                                                       "`second`, `second`, `second`]}]");
    lm_geometry *geometry = (lm_geometry *)build_frame(on)->draws.items[0].geometry;
    geometry->draw_start = 3;
    geometry->draw_count = 12;
    const lm_draws draws = build_frame(on)->draws;
    const size_t expected[3][2] = {{6, 6}, {3, 3}, {12, 3}};
    assert_int_equal(draws.count, 3);
    for (size_t i = 0; i < 3; i++) {
        assert_int_equal(draws.items[i].start, expected[i][0]);
        assert_int_equal(draws.items[i].count, expected[i][1]);
    }
}

static const lm_frame *frame_of_materials(void **state, const char *first, const char *second)
{
    return build_frame(
        open_scene(state, lm_format(*state,
                                    CAMERA "`objects`: [{`name`: `a`, " BOX ", `material`: {`type`: `basic`, %s}},"
                                           "{`name`: `b`, " BOX ", `material`: {`type`: `basic`, %s}}]",
                                    first, second)));
}

static void two_sided_glass_is_drawn_back_first_unless_forced_to_one_pass(void **state)
{
    const lm_draws draws = frame_of_materials(state, "`transparent`: true, `side`: `double`",
                                              "`transparent`: true, `side`: `double`, `forceSinglePass`: true")
                               ->draws;
    assert_int_equal(draws.count, 3);
    assert_int_equal(draws.items[0].side, LM_SIDE_BACK);
    assert_int_equal(draws.items[1].side, LM_SIDE_FRONT);
    assert_int_equal(draws.items[2].side, LM_SIDE_DOUBLE);
}

static void assert_factors(lm_blend_rule rule, lm_blend_factor source, lm_blend_factor destination)
{
    assert_int_equal(rule.source, source);
    assert_int_equal(rule.destination, destination);
}

static void only_normal_blending_needs_transparent(void **state)
{
    const lm_draw *draws = frame_of_materials(state, "`opacity`: 0.5", "`blending`: `additive`")->draws.items;
    assert_true(draws[0].opaque && !draws[0].blend.enabled);
    assert_true(!draws[1].opaque && draws[1].blend.enabled);
    assert_factors(draws[1].blend.color, LM_FACTOR_SRC_ALPHA, LM_FACTOR_ONE);
}

static void multiply_without_premultiplied_alpha_warns_and_keeps_the_factors_before_it(void **state)
{
    const lm_frame *after = frame_of_materials(state, "`blending`: `additive`", "`blending`: `multiply`");
    assert_factors(after->draws.items[1].blend.color, LM_FACTOR_SRC_ALPHA, LM_FACTOR_ONE);
    assert_int_equal(after->warnings.count, 1);
    assert_int_equal(after->warnings.items[0].code, LM_WARNING_BLEND_NEEDS_PREMULTIPLIED);
    assert_string_equal(after->warnings.items[0].objects.items[0], "b");

    const lm_frame *first =
        frame_of_materials(state, "`blending`: `subtractive`", "`blending`: `multiply`, `premultipliedAlpha`: true");
    assert_factors(first->draws.items[0].blend.color, LM_FACTOR_ONE, LM_FACTOR_ZERO);
    assert_factors(first->draws.items[1].blend.color, LM_FACTOR_DST_COLOR, LM_FACTOR_ONE_MINUS_SRC_ALPHA);
    assert_int_equal(first->warnings.count, 1);
}

static void custom_alpha_factors_follow_the_colour_s(void **state)
{
    const lm_draw *draws = frame_of_materials(state, "`blending`: `custom`, `blendSrc`: `one`, `blendDst`: `srcColor`",
                                              "`blending`: `custom`, `blendSrc`: `one`, `blendDstAlpha`: `zero`")
                               ->draws.items;
    assert_true(draws[0].blend.enabled);
    assert_factors(draws[0].blend.alpha, LM_FACTOR_ONE, LM_FACTOR_SRC_COLOR);
    assert_factors(draws[1].blend.alpha, LM_FACTOR_ONE, LM_FACTOR_ZERO);
}

static lm_vec3 seen_by(const lm_view *view, lm_vec3 point)
{
    const lm_mat4 clip = lm_mat4_multiply(&view->projection, &view->view);
    return lm_vec3_scale(lm_mat4_point(&clip, point), 1 / lm_mat4_point_w(&clip, point));
}

#define AIMED "`position`: [2, 6, 3], `target`: [1, 0, 0], `castShadow`: true, `shadow`: {`mapSize`: [512, 256]}"

static void shadow_cameras_are_three_js_s_and_exist_only_when_shadows_are_on(void **state)
{
    test_shot *on = open_scene(state, CAMERA "`objects`: [{`type`: `directionalLight`, " AIMED "},"
                                             "{`type`: `spotLight`, `distance`: 20, `angle`: 30, " AIMED "}]");
    assert_null(build_frame(on)->lights.items[0].shadow);
    on->shot.renderer = (lm_render_overrides){.values.shadows = true, .shadows = true};
    const lm_frame_light *lights = build_frame(on)->lights.items;
    assert_vec3(lights[0].direction, 1 / sqrt(46), 6 / sqrt(46), 3 / sqrt(46));
    /* three.js r185: the point projected by each light's shadow.camera. */
    assert_vec3(seen_by(lights[0].shadow->views, (lm_vec3){0.5, 1, -0.5}), -0.063245553, 0.205151058, -0.977206958);
    assert_vec3(seen_by(lights[1].shadow->views, (lm_vec3){0.5, 1, -0.5}), -0.044224228, 0.286902292, 0.885657387);
}

static void a_point_light_s_faces_are_gl_s_and_each_has_its_own_casters(void **state)
{
    test_shot *on = open_scene(state, CAMERA "`renderer`: {`shadows`: true}, `objects`: ["
                                             "{`type`: `pointLight`, `castShadow`: true},"
                                             "{`name`: `unseen`, " BOX ", `position`: [0, 0, 30], `castShadow`: true},"
                                             "{" BOX ", `position`: [5, 0, 0]}]");
    const lm_frame_shadow *shadow = build_frame(on)->lights.items[0].shadow;
    /* The GL specification's table of cube faces: the direction whose (sc, tc) / |ma| is (0.25, 0.5). */
    const lm_vec3 directions[6] = {{4, -2, -1}, {-4, -2, 1}, {1, 4, 2}, {1, -4, -2}, {1, -2, 4}, {-1, -2, -4}};
    assert_int_equal(shadow->view_count, 6);
    for (size_t face = 0; face < 6; face++) {
        assert_near(seen_by(&shadow->views[face], directions[face]).x, 0.25, 1e-9);
        assert_near(seen_by(&shadow->views[face], directions[face]).y, 0.5, 1e-9);
        assert_string_equal(names_of(on, shadow->casters[face]), face == 4 ? "unseen" : "");
    }
    assert_int_equal(shadow->casters[4].items[0].side, LM_SIDE_BACK);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        arena_test(opaque_draws_go_by_material_then_plain_before_instanced_then_near_to_far),
        arena_test(transparent_draws_come_last_from_far_to_near_and_ties_keep_their_order),
        arena_test(the_nearest_group_s_order_comes_before_an_object_s_own),
        arena_test(what_is_hidden_or_wholly_out_of_view_is_left_out),
        arena_test(groups_pick_materials_and_are_cut_by_the_draw_range),
        arena_test(two_sided_glass_is_drawn_back_first_unless_forced_to_one_pass),
        arena_test(only_normal_blending_needs_transparent),
        arena_test(multiply_without_premultiplied_alpha_warns_and_keeps_the_factors_before_it),
        arena_test(custom_alpha_factors_follow_the_colour_s),
        arena_test(shadow_cameras_are_three_js_s_and_exist_only_when_shadows_are_on),
        arena_test(a_point_light_s_faces_are_gl_s_and_each_has_its_own_casters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
