#include "frame_support.h"

test_shot *open_scene_on_file(void **state, const char *text)
{
    lm_arena *arena = *state;
    char *json = lm_copy_text(arena, text);
    for (char *quote = strchr(json, '`'); quote; quote = strchr(quote, '`'))
        *quote = '"';
    lm_error err = {0};
    test_shot *on = LM_NEW(arena, test_shot, 1);
    on->arena = arena;
    on->scene = lm_loader_open(lm_loader_new(arena, LM_GL_AUTO), write_test_file(arena, "scene.json", json), &err);
    assert_no_error(&err);
    on->shot = (lm_shot){.camera = on->scene->cameras.items, .viewport = {NULL, 200, 100, 1}};
    return on;
}

test_shot *open_scene(void **state, const char *keys)
{
    return open_scene_on_file(state, lm_format(*state, "{`lookmeter`: 1, %s}", keys));
}

void set_value(test_shot *on, const char *name, const char *value)
{
    lm_error err = {0};
    lm_setting setting = {.value = lm_expr_from_argument(on->arena, value, &on->scene->scope, &err)};
    lm_source_find_setting(on->scene, NULL, name, &setting, &err);
    assert_no_error(&err);
    *LM_PUSH(on->arena, on->shot.settings) = setting;
}

const lm_frame *build_frame(test_shot *on)
{
    lm_error err = {0};
    lm_source_evaluate(on->scene, on->arena, &on->shot, &on->evaluated, &err);
    assert_no_error(&err);
    return on->evaluated.frame;
}

const test_shot *built(test_shot *on)
{
    build_frame(on);
    return on;
}

const lm_error *build_failure(test_shot *on)
{
    lm_error *err = LM_NEW(on->arena, lm_error, 1);
    assert_false(lm_source_evaluate(on->scene, on->arena, &on->shot, &on->evaluated, err));
    assert_int_equal(err->status, LM_BAD_INPUT);
    return err;
}

const char *names_of(const test_shot *on, lm_draws draws)
{
    lm_text names = {.arena = on->arena};
    for (size_t i = 0; i < draws.count; i++)
        lm_text_format(&names, "%s%s", i ? " " : "", draws.items[i].object->name);
    return lm_text_get(&names);
}

lm_value value_of(const test_shot *on, const char *expression)
{
    lm_error err = {0};
    const lm_expr *expr = lm_expr_compile(on->arena, expression, &on->scene->scope, &err);
    lm_value value = {0};
    if (expr)
        lm_expr_evaluate(expr, &on->evaluated.environment, &value, &err);
    assert_no_error(&err);
    return value;
}

lm_vec3 vector_of(const test_shot *on, const char *expression)
{
    const lm_value value = value_of(on, expression);
    assert_int_equal(value.type, LM_VEC3);
    return lm_vec3_from_doubles(value.v);
}
