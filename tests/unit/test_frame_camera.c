/* Cameras: a scene's own, those of imported files, and the one made for a file with none. */
#include "frame_support.h"

static void screen_is_what_three_js_projects(void **state)
{
    test_shot *on = open_scene(state, "`cameras`: {`main`: {`position`: [3, 4, 10], `target`: [0, 1, 0], `fov`: 40,"
                                      "`near`: 0.5, `far`: 100, `zoom`: 1.5}},"
                                      "`objects`: [{`name`: `dot`, `type`: `group`, `position`: [1, 2, -3]}]");
    const lm_frame *frame = build_frame(on);
    /* three.js r185: Vector3.project. */
    assert_vec3(vector_of(on, "screen('dot')"), 0.286872162, 0.528174462, 0.933167383);
    lm_vec3 on_picture;
    assert_true(lm_frame_project(frame, (lm_vec3){1, 2, -3}, &on_picture));
    assert_vec3(on_picture, 100 * 1.286872162, 50 * (1 - 0.528174462), 0.933167383);
    assert_false(lm_frame_project(frame, (lm_vec3){3, 4, 20}, &on_picture));
}

static void settings_move_the_camera_in_the_order_given(void **state)
{
    test_shot *on = open_scene(state, CAMERA "`objects`: []");
    set_value(on, "camera.position", "1,2,3");
    set_value(on, "camera.position.y", "7");
    set_value(on, "camera.target.x", "4");
    set_value(on, "camera.fov", "60");
    const lm_frame *frame = build_frame(on);
    assert_vec3(vector_of(on, "camera.position"), 1, 7, 3);
    assert_vec3(vector_of(on, "camera.target"), 4, 0, 0);
    assert_near(frame->view.projection.m[5], sqrt(3), 1e-12);
    set_value(on, "camera.fov", "180");
    assert_string_equal(build_failure(on)->place, "--set camera.fov");
}

static void a_camera_that_can_see_nothing_is_refused(void **state)
{
    test_shot *on = open_scene(state, "`cameras`: {`main`: {`near`: 5, `far`: `=5 + time`}}");
    assert_contains(build_failure(on)->message, "far plane is not beyond");
}

/* A camera at (0, 0, 10), in a group that doubles it, with a lamp one of its units ahead. */
static test_shot *open_imported(void **state, const char *camera)
{
    return open_scene_on_file(
        state, lm_format(*state,
                         "{`metadata`: {`version`: 4.7, `type`: `Object`}, `object`: {`uuid`: `s`, `type`: `Scene`,"
                         "`children`: [{`uuid`: `g`, `type`: `Group`, `matrix`: [2,0,0,0, 0,2,0,0, 0,0,2,0, 0,0,0,1],"
                         "`children`: [{`uuid`: `c`, `name`: `eye`, %s, `near`: 1, `far`: 100,"
                         "`matrix`: [1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,5,1], `children`: [{`uuid`: `l`, `name`: `lamp`,"
                         "`type`: `Group`, `matrix`: [1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,-1,1]}]}]}]}}",
                         camera));
}

static double shape_of(const lm_frame *frame)
{
    return frame->view.projection.m[5] / frame->view.projection.m[0];
}

static void a_file_s_shape_holds_only_on_a_picture_of_about_that_shape(void **state)
{
    const char *cameras[] = {
        "`type`: `PerspectiveCamera`, `fov`: 90, `aspect`: 2.01",
        "`type`: `OrthographicCamera`, `left`: -2.01, `right`: 2.01, `top`: 1, `bottom`: -1",
    };
    for (size_t i = 0; i < LM_COUNT(cameras); i++) {
        test_shot *on = open_imported(state, cameras[i]);
        assert_near(shape_of(build_frame(on)), 2.01, 1e-12);
        on->shot.viewport.width = 50;
        const lm_frame *narrow = build_frame(on);
        assert_near(shape_of(narrow), 0.5, 1e-12);
        assert_near(narrow->view.projection.m[5], 1, 1e-12);
    }
}

static void an_imported_camera_has_no_scale_and_carries_its_children_when_set(void **state)
{
    test_shot *on = open_imported(state, "`type`: `PerspectiveCamera`, `fov`: 90, `aspect`: 2");
    assert_vec3(lm_mat4_point(&build_frame(on)->view.view, (lm_vec3){1, 0, 0}), 1, 0, -10);
    set_value(on, "camera.position.x", "3");
    build_frame(on);
    assert_vec3(vector_of(on, "camera.direction"), 0, 0, -1);
    assert_vec3(vector_of(on, "worldPosition('lamp')"), 3, 0, 8);
    set_value(on, "camera.target", "9,0,10");
    build_frame(on);
    assert_vec3(vector_of(on, "camera.direction"), 1, 0, 0);
    assert_vec3(vector_of(on, "worldPosition('lamp')"), 5, 0, 10);
    on->shot.settings.count = 0;
    assert_vec3(vector_of(built(on), "worldPosition('lamp')"), 0, 0, 8);
}

static test_shot *open_unframed(void **state, const char *keys)
{
    test_shot *on = open_scene(state, keys);
    lm_camera *camera = lm_duplicate(on->arena, on->shot.camera, 1, sizeof *camera);
    camera->framed = true;
    on->shot.camera = camera;
    return on;
}

static void a_framed_box_of_any_size_is_whole_and_fills_the_picture(void **state)
{
    test_shot *on = open_unframed(state, "`params`: {`extent`: [1, 1, 1], `at`: [0, 0, 0]}, `objects`: ["
                                         "{" BOX ", `scale`: `=extent`, `position`: `=at`},"
                                         "{" BOX ", `scale`: 1e9, `visible`: false}]");
    uint64_t seed = 3;
    for (int round = 0; round < 40; round++) {
        const double unit = pow(10, random_between(&seed, -3, 4));
        double v[6];
        for (int i = 0; i < 6; i++)
            v[i] = unit * (i < 3 ? random_between(&seed, 0.2, 1) : random_between(&seed, -9, 9));
        set_value(on, "extent", lm_format(on->arena, "%.9f,%.9f,%.9f", v[0], v[1], v[2]));
        set_value(on, "at", lm_format(on->arena, "%.9f,%.9f,%.9f", v[3], v[4], v[5]));
        on->shot.viewport.width = round % 2 ? 50 : 200;
        const lm_frame *frame = build_frame(on);
        double reach = 0;
        for (int corner = 0; corner < 8; corner++) {
            const lm_vec3 local = {corner & 1 ? 0.5 : -0.5, corner & 2 ? 0.5 : -0.5, corner & 4 ? 0.5 : -0.5};
            lm_vec3 seen;
            assert_true(lm_frame_project(frame, lm_mat4_point(&frame->draws.items[0].world, local), &seen));
            assert_near(seen.z, 0, 1);
            reach = fmax(reach, fmax(fabs(2 * seen.x / on->shot.viewport.width - 1), fabs(2 * seen.y / 100 - 1)));
        }
        assert_near(reach, 0.85, 0.15);
    }
}

static void a_framed_sheet_is_seen_from_its_front_however_it_is_turned(void **state)
{
    test_shot *on =
        open_unframed(state, "`params`: {`turn`: [0, 0, 0]},"
                             "`objects`: [{`type`: `mesh`, `geometry`: {`type`: `plane`}, `rotation`: `=turn`}]");
    for (int x = -90; x <= 90; x += 30)
        for (int y = 0; y < 360; y += 30) {
            set_value(on, "turn", lm_format(on->arena, "%d,%d,0", x, y));
            const lm_frame *frame = build_frame(on);
            const lm_vec3 normal = lm_mat4_column(&frame->draws.items[0].world, 2);
            assert_true(lm_vec3_dot(normal, lm_mat4_column(&frame->view.world, 2)) > 0.35);
        }
}

static void a_sky_that_follows_a_framed_camera_is_reached_but_not_framed(void **state)
{
    test_shot *on = open_unframed(state, "`objects`: [{" BOX "}, {`type`: `mesh`, `follow`: `camera`,"
                                         "`geometry`: {`type`: `sphere`, `radius`: 500}}]");
    const lm_frame *frame = build_frame(on);
    assert_true(lm_vec3_length(lm_mat4_column(&frame->view.world, 3)) < 5);
    assert_true(frame->view.far > 500);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        arena_test(screen_is_what_three_js_projects),
        arena_test(settings_move_the_camera_in_the_order_given),
        arena_test(a_camera_that_can_see_nothing_is_refused),
        arena_test(a_file_s_shape_holds_only_on_a_picture_of_about_that_shape),
        arena_test(an_imported_camera_has_no_scale_and_carries_its_children_when_set),
        arena_test(a_framed_box_of_any_size_is_whole_and_fills_the_picture),
        arena_test(a_framed_sheet_is_seen_from_its_front_however_it_is_turned),
        arena_test(a_sky_that_follows_a_framed_camera_is_reached_but_not_framed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
