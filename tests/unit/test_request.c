#include "support.h"

#include "core/shot/request.h"

static lm_request from_flag(lm_arena *arena, const char *key, const char *text)
{
    lm_error err = {0};
    lm_request request = lm_request_new(arena);
    lm_request_set(&request, key, (lm_input){.flag = "--flag", .text = text}, &err);
    assert_no_error(&err);
    return request;
}

static lm_request from_json(lm_arena *arena, const char *json, lm_request_subject subject, lm_error *err)
{
    lm_request request = lm_request_new(arena);
    lm_fields fields;
    if (lm_fields_open(&fields, parse_json(arena, json), err) && lm_request_read(&request, &fields, subject))
        lm_fields_close(&fields);
    return request;
}

static void assert_times(lm_arena *arena, const char *text, const double *expected, size_t count)
{
    const lm_request request = from_flag(arena, "time", text);
    assert_int_equal(request.times.count, count);
    for (size_t i = 0; i < count; i++)
        assert_near(request.times.items[i], expected[i], 0);
}

static void a_range_has_both_ends_and_the_times_that_one_would_type(void **state)
{
    assert_times(*state, "-0.3..0.3:0.1", (double[]){-0.3, -0.2, -0.1, 0, 0.1, 0.2, 0.3}, 7);
    assert_times(*state, "0..1:0.4", (double[]){0, 0.4, 0.8, 1}, 4);
    assert_times(*state, "2..2:1", (double[]){2}, 1);
    assert_times(*state, "0..1:1e9", (double[]){0, 1}, 2);
    assert_times(*state, "5, 0..1:1", (double[]){5, 0, 1}, 3);
}

static void a_range_of_whole_steps_gains_and_loses_no_time(void **state)
{
    uint64_t seed = 1;
    for (int round = 0; round < 300; round++) {
        /* In thousandths of a second, where the arithmetic is exact. */
        const double from = floor(random_between(&seed, -50000, 50000)), step = floor(random_between(&seed, 1, 3000));
        const size_t count = (size_t)random_between(&seed, 1, 40);
        double expected[40] = {0};
        for (size_t i = 0; i < count; i++)
            expected[i] = (from + step * (double)i) / 1000;
        assert_times(*state, lm_format(*state, "%.3f..%.3f:%.3f", from / 1000, expected[count - 1], step / 1000),
                     expected, count);
    }
}

static void a_size_is_read_as_people_write_it(void **state)
{
    const char *const spellings[] = {"640x360", "640X360", "640 × 360", "640,360"};
    for (size_t i = 0; i < LM_COUNT(spellings); i++) {
        const lm_request request = from_flag(*state, "size", spellings[i]);
        assert_true(request.width == 640 && request.height == 360);
    }
}

static void json_takes_lists_or_the_text_of_a_flag(void **state)
{
    const char *const forms[] = {
        "{\"size\": [64, 48], \"time\": [0, \"1..2:1\"], \"ring\": [5, 7], \"at\": [1.5, 2], \"samples\": 1,"
        " \"region\": [1, 2, 3, 4], \"shadows\": true, \"pixel\": [[1, 2], [3, 4]], \"set\": {\"wake\": 1}}",
        "{\"size\": \"64x48\", \"time\": \"0..2:1\", \"ring\": \"5,7\", \"at\": \"1.5,2\", \"samples\": \"1\","
        " \"region\": \"1,2,3,4\", \"shadows\": true, \"pixel\": [\"1,2\", \"3,4\"], \"set\": {\"wake\": \"=1\"}}"};
    for (size_t i = 0; i < LM_COUNT(forms); i++) {
        lm_error err = {0};
        const lm_request request = from_json(*state, forms[i], LM_FOR_SCENE, &err);
        assert_no_error(&err);
        const lm_measure_options *measures = &request.measures;
        assert_true(request.width == 64 && request.height == 48);
        assert_true(request.times.count == 3 && request.times.items[2] == 2);
        assert_true(measures->ring_count == 2 && measures->rings[1] == 7);
        assert_true(measures->has_at && measures->at.x == 1.5);
        assert_true(measures->has_region && measures->region.height == 4);
        assert_true(measures->pixel_count == 2 && measures->pixels[1].y == 4);
        assert_true(request.renderer.samples && request.renderer.values.samples == 1);
        assert_true(request.renderer.shadows && request.renderer.values.shadows && !request.renderer.exposure);
        assert_string_equal(request.assignments.items[0].name, "wake");
    }
}

static void a_fault_in_json_has_its_own_place(void **state)
{
    const struct {
        const char *json;
        lm_request_subject subject;
        const char *place, *message;
    } cases[] = {
        {"{\n\"ring\": [5,\n2.5]}", LM_FOR_SCENE, "test.json:3: $.ring[1]", "not a whole number"},
        {"{\"ring\": []}", LM_FOR_SCENE, "$.ring", "empty"},
        {"{\"size\": [0, 5]}", LM_FOR_SCENE, "$.size", "out of range"},
        {"{\"exposure\": true}", LM_FOR_SCENE, "$.exposure", "a number"},
        {"{\"shadows\": \"yes\"}", LM_FOR_SCENE, "$.shadows", "true"},
        {"{\"set\": \"wake=1\"}", LM_FOR_SCENE, "$.set", "an object"},
        {"{\"toneMapping\": \"acse\"}", LM_FOR_SCENE, "$.toneMapping", "acse"},
        {"{\"raw\": true}", LM_FOR_SCENE, "$.raw", "raw"},
        {"{\"phase\": \"rest\"}", LM_FOR_PICTURE, "$.phase", "phase"},
    };
    for (size_t i = 0; i < LM_COUNT(cases); i++) {
        lm_error err = {0};
        from_json(*state, cases[i].json, cases[i].subject, &err);
        assert_int_equal(err.status, LM_BAD_INPUT);
        assert_contains(err.place, cases[i].place);
        assert_contains(err.message, cases[i].message);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        arena_test(a_range_has_both_ends_and_the_times_that_one_would_type),
        arena_test(a_range_of_whole_steps_gains_and_loses_no_time),
        arena_test(a_size_is_read_as_people_write_it),
        arena_test(json_takes_lists_or_the_text_of_a_flag),
        arena_test(a_fault_in_json_has_its_own_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
