/* Parameters, transforms, instances and the ground: the values that a frame works out. */
#include "frame_support.h"

static void a_phase_beats_the_scene_and_the_last_setting_beats_both(void **state)
{
    test_shot *on = open_scene(state, "`params`: {`sum`: `=a + b + c`, `a`: 1, `b`: 2, `c`: 4},"
                                      "`phases`: {`late`: {`params`: {`b`: 20, `c`: 40}}}");
    assert_near(value_of(built(on), "sum").number, 7, 0);
    on->shot.phase = on->scene->phases.items;
    assert_near(value_of(built(on), "sum").number, 61, 0);
    set_value(on, "c", "300");
    set_value(on, "c", "=400 * a");
    assert_near(value_of(built(on), "sum").number, 421, 0);
}

static void the_shot_gives_time_and_size(void **state)
{
    test_shot *on = open_scene(state, "`tempo`: {`bpm`: 90}");
    on->shot.time = 4;
    on->shot.viewport = (lm_viewport){NULL, 301, 100, 1.5};
    const lm_frame *frame = build_frame(on);
    assert_vec3(vector_of(on, "vec3(time, beat, aspect)"), 4, 6, 3.01);
    assert_vec3(vector_of(on, "vec3(size, pixelRatio)"), 301, 100, 1.5);
    assert_int_equal(frame->width, 451);
    assert_int_equal(frame->height, 150);
}

static void a_cycle_names_its_path_and_nothing_that_only_leads_to_it(void **state)
{
    test_shot *on = open_scene(state, "`params`: {`lead`: `=a`, `a`: `=worldPosition('box').x`},"
                                      "`cameras`: {`main`: {`position`: [`=a`, 0, 5]}},"
                                      "`objects`: [{`name`: `box`, `type`: `group`, `position`: `=camera.position`}]");
    const lm_error *err = build_failure(on);
    assert_contains(err->message, ": a -> object \"box\" -> the camera -> a");
    assert_contains(err->place, "scene.json");
    set_value(on, "a", "3");
    assert_vec3(vector_of(built(on), "worldPosition('box')"), 3, 0, 5);
}

/* Each of 2,000 objects stands beside the one `step` further down the file. */
static test_shot *open_chain(void **state, int step)
{
    lm_text objects = {.arena = *state};
    for (int i = 1; i <= 2000; i++)
        lm_text_format(&objects, "{`name`: `o%d`, `type`: `group`, `position`: `=worldPosition('o%d') + 1`},", i,
                       i + step);
    return open_scene(
        state, lm_format(*state, "`objects`: [%s {`name`: `o0`, `type`: `group`}, {`name`: `o2001`, `type`: `group`}]",
                         objects.chars));
}

static void a_very_long_chain_is_refused_unless_it_is_written_in_order(void **state)
{
    test_shot *on = open_chain(state, -1);
    assert_vec3(vector_of(built(on), "worldPosition('o2000')"), 2000, 2000, 2000);
    assert_contains(build_failure(open_chain(state, 1))->message, "too long");
}

static void an_unknown_setting_offers_the_nearest(void **state)
{
    const test_shot *on = open_scene(state, "`params`: {`wake`: 0}");
    lm_error err = {0};
    assert_false(lm_source_find_setting(on->scene, NULL, "woke", &(lm_setting){0}, &err));
    assert_contains(err.hint, "wake");
}

static void look_at_turns_inside_a_turned_parent(void **state)
{
    test_shot *on =
        open_scene(state, "`objects`: [{`type`: `group`, `position`: [1, 2, 3], `rotation`: [10, 20, 30],"
                          "`scale`: 2, `children`: [{`name`: `eye`, `type`: `group`, `position`: [1, 0, -1],"
                          "`lookAt`: [5, -1, 2]}]}]");
    const lm_mat4 *world = &build_frame(on)->worlds[lm_names_find(LM_LIST_NAMES(on->scene->objects), "eye")];
    /* three.js r185: matrixWorld after Object3D.lookAt. */
    assert_vec3(lm_mat4_column(world, 0), 0.762557358, 0, -1.8489203);
    assert_vec3(lm_mat4_column(world, 2), 1.1084236, -1.60075285, 0.457151437);
    assert_vec3(lm_mat4_column(world, 3), 1.943555076, 3.414028107, 0.739418586);
}

static void a_follower_and_its_children_move_with_the_camera(void **state)
{
    test_shot *on =
        open_scene(state, CAMERA "`objects`: [{`type`: `group`, `position`: [50, 0, 0], `children`: ["
                                 "{`type`: `group`, `follow`: `camera`, `position`: [0, 1, 0], `children`: ["
                                 "{`name`: `moon`, `type`: `group`, `position`: [2, 0, 0]}]}]}]");
    assert_vec3(vector_of(built(on), "worldPosition('moon')"), 2, 1, 10);
    set_value(on, "camera.position.z", "30");
    assert_vec3(vector_of(built(on), "worldPosition('moon')"), 2, 1, 30);
}

static void instances_have_the_sphere_that_three_js_sorts_by(void **state)
{
    test_shot *on = open_scene(state, CAMERA "`objects`: [{" BOX ", `instances`: {`count`: 4, `scale`: `=1 + index`,"
                                             "`position`: `=vec3(index * index, 3 * mod(index, 2), -index)`}}]");
    const lm_sphere sphere = build_frame(on)->draws.items[0].instances->sphere;
    /* three.js r185: InstancedMesh.computeBoundingSphere. */
    assert_vec3(sphere.center, 4.947690452, 1.830827616, -1.965193454);
    assert_near(sphere.radius, 7.806796783, 1e-5);
}

static void hidden_instances_are_packed_away(void **state)
{
    test_shot *on = open_scene(
        state, CAMERA "`objects`: [{" BOX ", `material`: {`type`: `shader`, `fragmentShader`: `void main() {}`},"
                      "`instances`: {`count`: 5, `visible`: `=index > time`,"
                      "`color`: `=vec3(index, count, 0)`, `attributes`: {`pair`: `=vec2(index, 7)`}}}]");
    on->shot.time = 2;
    const lm_frame_instances *instances = build_frame(on)->draws.items[0].instances;
    assert_int_equal(instances->count, 2);
    assert_memory_equal(instances->indices, ((uint32_t[]){3, 4}), 2 * sizeof(uint32_t));
    assert_memory_equal(instances->colors, ((float[]){3, 5, 0, 4, 5, 0}), 6 * sizeof(float));
    assert_int_equal(instances->attributes[0].size, 2);
    assert_memory_equal(instances->attributes[0].values, ((float[]){3, 7, 4, 7}), 4 * sizeof(float));
    on->shot.time = -1;
    assert_null(build_frame(on)->draws.items[0].instances->indices);
    on->shot.time = 9;
    assert_int_equal(build_frame(on)->draws.count, 0);
}

static void instances_keep_their_version_until_something_they_read_changes(void **state)
{
    test_shot *on = open_scene(state, CAMERA "`params`: {`step`: `=floor(time)`}, `objects`: [{" BOX
                                             ", `instances`: {`count`: 2, `position`: [`=index * step`, 0, 0]}}]");
    const uint64_t first = build_frame(on)->draws.items[0].instances->version;
    on->shot.time = 0.5;
    assert_int_equal(build_frame(on)->draws.items[0].instances->version, first);
    on->shot.time = 3;
    const lm_frame_instances *moved = build_frame(on)->draws.items[0].instances;
    assert_int_not_equal(moved->version, first);
    assert_near(moved->matrices[16 + 12], 3, 0);
}

static void copies_see_their_own_index_and_that_of_the_copy_around_them(void **state)
{
    test_shot *on =
        open_scene(state, CAMERA
                   "`objects`: [{`type`: `group`, `position`: [0, 0, 1], `instances`: {`count`: 3,"
                   "`params`: {`house`: `=index`}, `position`: [`=index`, 0, 0], `visible`: `=index != 1`,"
                   "`color`: `=vec3(0.5, index, 1)`}, `children`: [{" BOX ","
                   "`material`: {`type`: `basic`, `color`: [0.5, 1, 1], `opacity`: `=house / 4`},"
                   "`instances`: {`count`: 2, `position`: [0, `=10 * house + index`, 0]}, `frustumCulled`: false}]}]");
    const lm_draws draws = build_frame(on)->draws;
    assert_int_equal(draws.count, 2);
    const lm_draw *last = &draws.items[draws.items[0].world.m[12] > 0 ? 0 : 1];
    assert_vec3(lm_mat4_column(&last->world, 3), 2, 0, 1);
    assert_near(last->instances->matrices[16 + 13], 21, 0);
    assert_near(last->material->state.opacity, 0.5, 0);
    assert_vec3(((lm_vec3){last->color.r, last->color.g, last->color.b}), 0.25, 2, 1);
}

/* Everything that is kept between frames, reading everything that can change. */
static const char *const changing_scene =
    "`params`: {`a`: 0, `b`: 0, `c`: 0, `d`: 0}, `cameras`: {`main`: {`position`: [`=d`, 5, 30]}}, `objects`: ["
    "{`name`: `ground`, `type`: `mesh`, `geometry`: {`type`: `plane`, `width`: 90, `height`: 90, `widthSegments`: 5},"
    " `rotation`: [`=-90 + 9 * a`, 0, 0], `position`: [0, `=b`, 0]},"
    "{`name`: `mark`, `type`: `group`, `position`: [`=c`, 1, 0]},"
    "{" BOX ", `instances`: {`count`: 2, `position`: [0, `=heightAt('ground', 1, 2 + index)`, 0]}},"
    "{" BOX ", `instances`: {`count`: 2, `position`: `=a > 0 ? screen('mark') : worldPosition('mark')`}},"
    "{" BOX ", `position`: [`=b`, 0, 0], `instances`: [{`lookAt`: [1, 2, 3]}, {`position`: [1, 0, 0]}]},"
    "{`type`: `sprite`, `material`: {`type`: `sprite`, `opacity`: `=c`},"
    " `instances`: {`count`: 2, `position`: [`=camera.position.x + index`, 0, 0]}}]";

static void assert_same_draw(const lm_draw *a, const lm_draw *b)
{
    assert_int_equal(a->object->id, b->object->id);
    assert_memory_equal(&a->world, &b->world, sizeof a->world);
    assert_near(a->material->state.opacity, b->material->state.opacity, 0);
    if (a->instances)
        assert_memory_equal(a->instances->matrices, b->instances->matrices, 16 * a->instances->count * sizeof(float));
}

static void a_frame_does_not_depend_on_the_frames_before_it(void **state)
{
    test_shot *used = open_scene(state, changing_scene);
    uint64_t seed = 1;
    for (int round = 0; round < 60; round++) {
        const char name[] = {(char)('a' + (int)random_between(&seed, 0, 4)), 0};
        set_value(used, name, random_between(&seed, 0, 1) < 0.5 ? "0" : "1");
        test_shot fresh = *used;
        fresh.scene = lm_source_twin(used->scene, used->arena);
        const lm_draws kept = build_frame(used)->draws, made = build_frame(&fresh)->draws;
        assert_int_equal(kept.count, 6);
        assert_int_equal(made.count, 6);
        for (size_t i = 0; i < kept.count; i++)
            assert_same_draw(&kept.items[i], &made.items[i]);
    }
}

static void height_at_finds_a_tilted_plane_everywhere_up_to_its_edges(void **state)
{
    /* Turned by −45° about x, the plane is y = −z, and reaches 20 cos 45° along z. */
    test_shot *on =
        open_scene(state, "`objects`: [{`name`: `slope`, `type`: `mesh`, `rotation`: [-45, 0, 0],"
                          "`position`: [100, 3, 0], `geometry`: {`type`: `plane`, `width`: 20, `height`: 40,"
                          "`widthSegments`: 17, `heightSegments`: 31}}]");
    build_frame(on);
    uint64_t seed = 2;
    for (int i = 0; i < 300; i++) {
        const double x = lm_clamp(random_between(&seed, 89, 111), 90, 110);
        const double z = lm_clamp(random_between(&seed, -16, 16), -20 * M_SQRT1_2, 20 * M_SQRT1_2);
        const char *call = lm_format(on->arena, "heightAt('slope', %.17g, %.17g)", x, z);
        assert_near(value_of(on, call).number, 3 - z, 1e-5);
    }
}

static void height_at_takes_the_top_of_a_group_and_refuses_thin_air(void **state)
{
    test_shot *on =
        open_scene(state, "`params`: {`x`: 0, `top`: `=heightAt('steps', x, 0)`},"
                          "`objects`: [{`name`: `steps`, `type`: `group`, `children`: [{" BOX ", `scale`: [9, 1, 9]},"
                          "{" BOX ", `position`: [0, 2, 0]}]}]");
    assert_near(value_of(built(on), "top").number, 2.5, 1e-9);
    set_value(on, "x", "3");
    assert_near(value_of(built(on), "top").number, 0.5, 1e-9);
    set_value(on, "x", "5");
    assert_contains(build_failure(on)->message, "\"steps\" has no surface at x = 5, z = 0");
}

static void uniforms_are_flattened_with_colours_linear(void **state)
{
    test_shot *on = open_scene(state, CAMERA "`objects`: [{" BOX ", `material`: {`type`: `shader`,"
                                             "`fragmentShader`: `void main() {}`,"
                                             "`uniforms`: {`colors`: [`#ff8000`, `=vec3(time, 2, 3)`], `on`: true}}}]");
    on->shot.time = 5;
    const lm_frame_uniform *uniforms = build_frame(on)->draws.items[0].material->uniforms.items;
    assert_int_equal(uniforms[0].number_count, 6);
    assert_vec3(lm_vec3_from_doubles(uniforms[0].numbers), 1, pow((128.0 / 255 + 0.055) / 1.055, 2.4), 0);
    assert_vec3(lm_vec3_from_doubles(uniforms[0].numbers + 3), 5, 2, 3);
    assert_near(uniforms[1].numbers[0], 1, 0);
}

static void a_map_is_placed_as_three_js_places_it(void **state)
{
    test_shot *on =
        open_scene(state, CAMERA "`objects`: [{" BOX ", `material`: {`type`: `basic`, `map`: {`type`: `radial`,"
                                 "`stops`: [[0, `red`], [1, `blue`]], `offset`: [0.1, 0.2], `repeat`: [2, 3],"
                                 "`rotation`: `=30 * time`, `center`: [0.5, 0.25]}}}]");
    build_frame(on);
    on->shot.time = 1;
    const double *transform = build_frame(on)->draws.items[0].material->map_transforms[LM_MAP_COLOR];
    /* three.js r185: Matrix3.setUvTransform. */
    const double expected[9] = {1.732050808, -1.5, 0, 1, 2.598076211, 0, -0.516025404, 0.550480947, 1};
    for (int i = 0; i < 9; i++)
        assert_near(transform[i], expected[i], 1e-8);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        arena_test(a_phase_beats_the_scene_and_the_last_setting_beats_both),
        arena_test(the_shot_gives_time_and_size),
        arena_test(a_cycle_names_its_path_and_nothing_that_only_leads_to_it),
        arena_test(a_very_long_chain_is_refused_unless_it_is_written_in_order),
        arena_test(an_unknown_setting_offers_the_nearest),
        arena_test(look_at_turns_inside_a_turned_parent),
        arena_test(a_follower_and_its_children_move_with_the_camera),
        arena_test(instances_have_the_sphere_that_three_js_sorts_by),
        arena_test(hidden_instances_are_packed_away),
        arena_test(instances_keep_their_version_until_something_they_read_changes),
        arena_test(copies_see_their_own_index_and_that_of_the_copy_around_them),
        arena_test(a_frame_does_not_depend_on_the_frames_before_it),
        arena_test(height_at_finds_a_tilted_plane_everywhere_up_to_its_edges),
        arena_test(height_at_takes_the_top_of_a_group_and_refuses_thin_air),
        arena_test(uniforms_are_flattened_with_colours_linear),
        arena_test(a_map_is_placed_as_three_js_places_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
