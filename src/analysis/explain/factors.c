#include "analysis/explain/factors.h"

#include <string.h>

/* In the order of their kinds of setting. */
static const char *const camera_parts[] = {"position", "target", "fov"};

/* What the factors need of one shot. A frame is good only until the next, so this is copied out of it. */
typedef struct {
    const lm_shot *shot;
    lm_look look; /* with its settings */
    cJSON *camera, **params;
} side;

typedef struct {
    lm_arena *arena;
    const lm_source *source;
    side from, to;
    lm_factors *factors;
} finder;

static const lm_expr *param_source(const lm_source *source, const lm_shot *shot, size_t index)
{
    const char *name = source->params.items[index].name;
    for (size_t i = shot->settings.count; i-- > 0;)
        if (shot->settings.items[i].kind == LM_SET_PARAM && shot->settings.items[i].index == index)
            return shot->settings.items[i].value;
    const size_t of_phase = shot->phase ? lm_names_find(LM_LIST_NAMES(shot->phase->params), name) : LM_NONE;
    if (of_phase != LM_NONE)
        return shot->phase->params.items[of_phase].value;
    const lm_look_param *of_look = shot->look ? lm_look_find_param(shot->look, name) : NULL;
    return of_look ? of_look->value : source->params.items[index].value;
}

static cJSON *evaluate_to_json(lm_arena *arena, const lm_environment *environment, const lm_expr *expr, lm_error *err)
{
    lm_value value;
    return expr && lm_expr_evaluate(expr, environment, &value, err) ? lm_value_to_json(arena, value) : NULL;
}

static bool read_side(lm_arena *arena, const lm_planned_shot *planned, side *read, lm_error *err)
{
    const lm_source *source = planned->source;
    lm_evaluated_shot evaluated;
    if (!lm_source_evaluate(source, arena, &planned->shot, &evaluated, err))
        return false;
    *read = (side){
        &planned->shot, lm_look_copy(arena, evaluated.look),
        evaluate_to_json(arena, &evaluated.environment, lm_expr_compile(arena, "camera", &source->scope, err), err),
        LM_NEW(arena, cJSON *, source->params.count)};
    for (size_t i = 0; i < source->params.count; i++)
        read->params[i] = evaluate_to_json(arena, &evaluated.environment, param_source(source, &planned->shot, i), err);
    return !lm_failed(err);
}

static void add(const finder *work, lm_factor factor)
{
    *LM_PUSH(work->arena, work->factors->list) = factor;
}

static bool same_expr(const lm_expr *a, const lm_expr *b)
{
    if (a == b || !a || !b)
        return a == b;
    const lm_value *x = lm_expr_constant_value(a), *y = lm_expr_constant_value(b);
    return x && y ? lm_value_equal(*x, *y) : cJSON_Compare(lm_expr_source(a).node, lm_expr_source(b).node, true);
}

static void add_params(const finder *work)
{
    for (size_t i = 0; i < work->source->params.count; i++) {
        const char *name = work->source->params.items[i].name;
        const lm_expr *from = param_source(work->source, work->from.shot, i);
        const lm_expr *to = param_source(work->source, work->to.shot, i);
        if (!same_expr(from, to))
            add(work, (lm_factor){name,
                                  "params",
                                  work->from.params[i],
                                  work->to.params[i],
                                  LM_DIFFERS_PARAM,
                                  {.name = name, .kind = LM_SET_PARAM, .index = i},
                                  {from, to}});
    }
}

static bool sets_the_same(const lm_setting *a, const lm_setting *b)
{
    if (a->kind != b->kind)
        return false;
    if (a->kind == LM_SET_VALUE)
        return lm_text_equal(a->name, b->name);
    if (a->kind == LM_SET_LOOK)
        return a->key.section == b->key.section && (a->key.section == LM_LOOK_TINT || a->key.index == b->key.index);
    return a->kind != LM_SET_PARAM || a->index == b->index;
}

/* The last that sets `what`, from position `first` on; or NULL. */
static const lm_setting *find_setting(const lm_shot *shot, size_t first, const lm_setting *what)
{
    for (size_t i = shot->settings.count; i-- > first;)
        if (sets_the_same(&shot->settings.items[i], what))
            return &shot->settings.items[i];
    return NULL;
}

static bool is_set_in_from_alone(const finder *work, const lm_setting *what)
{
    return find_setting(work->from.shot, work->to.shot->settings.count, what) != NULL;
}

/* Null where the shot does not draw its object. */
static cJSON *value_in(const finder *work, const lm_shot *shot, const char *name, lm_error *err)
{
    lm_arena scratch = {0};
    lm_shot full = *shot;
    full.in_full = true;
    lm_evaluated_shot evaluated;
    lm_named_values found = {0};
    if (lm_source_evaluate(work->source, &scratch, &full, &evaluated, err)) {
        lm_value_reader reader = lm_value_reader_new(&scratch, evaluated.frame, true);
        found = lm_named_values_find(&reader, name);
    }
    cJSON *value =
        found.count ? lm_json_copy(work->arena, lm_named_value_get(&scratch, found.items)) : lm_json_null(work->arena);
    lm_arena_release(&scratch);
    return value;
}

static bool add_values(const finder *work, lm_error *err)
{
    const lm_shot *from = work->from.shot, *to = work->to.shot;
    for (size_t i = to->settings.count; i < from->settings.count; i++) {
        const lm_setting *setting = &from->settings.items[i];
        if (setting->kind == LM_SET_VALUE && find_setting(from, 0, setting) == setting)
            add(work, (lm_factor){setting->name,
                                  "values",
                                  value_in(work, from, setting->name, err),
                                  value_in(work, to, setting->name, err),
                                  LM_DIFFERS_VALUE,
                                  {.name = setting->name, .kind = LM_SET_VALUE},
                                  {0}});
    }
    return !lm_failed(err);
}

static bool is_constant_in(const lm_shot *shot, const lm_setting *what)
{
    const lm_setting *setting = find_setting(shot, 0, what);
    return !setting || lm_expr_constant_value(setting->value);
}

static bool look_differs_at(const finder *work, const lm_setting *what)
{
    const lm_look *a = &work->from.look, *b = &work->to.look;
    if (!is_set_in_from_alone(work, what) && find_setting(work->to.shot, 0, what))
        return false;
    if (!is_constant_in(work->from.shot, what) || !is_constant_in(work->to.shot, what))
        return true;
    if (what->key.section == LM_LOOK_TINT)
        return !lm_value_equal(lm_value_color(a->tint.linear), lm_value_color(b->tint.linear));
    return !lm_value_equal(lm_look_get(a, what->key), lm_look_get(b, what->key));
}

static void add_look_keys(const finder *work, bool regraded)
{
    lm_arena *arena = work->arena;
    const lm_look_keys keys = lm_look_own_keys(arena, &work->from.look);
    for (size_t i = 0; i < keys.count; i++) {
        const lm_look_key key = keys.items[i];
        const lm_setting what = {.name = lm_look_key_name(arena, key), .kind = LM_SET_LOOK, .key = key};
        const bool only_regrades = key.section == LM_LOOK_GRADE && is_constant_in(work->from.shot, &what) &&
                                   is_constant_in(work->to.shot, &what);
        if (only_regrades != regraded || !look_differs_at(work, &what))
            continue;
        add(work, (lm_factor){what.name,
                              lm_look_section_names[key.section],
                              lm_value_to_json(arena, lm_look_get(&work->from.look, key)),
                              lm_value_to_json(arena, lm_look_get(&work->to.look, key)),
                              LM_DIFFERS_LOOK,
                              what,
                              {0}});
        work->factors->regraded += regraded;
    }
}

static const lm_binding *find_binding(const lm_camera *camera, const char *name)
{
    for (size_t i = 0; i < camera->bindings.count; i++)
        if (lm_text_equal(camera->bindings.items[i].property->name, name))
            return &camera->bindings.items[i];
    return NULL;
}

static void take_camera_part(lm_arena *arena, lm_camera *camera, const lm_camera *other, lm_setting_kind kind)
{
    const char *name = camera_parts[kind - LM_SET_CAMERA_POSITION];
    const lm_binding *theirs = find_binding(other, name), *ours = find_binding(camera, name);
    lm_bindings bindings = {0};
    for (size_t i = 0; i < camera->bindings.count; i++)
        if (&camera->bindings.items[i] != ours)
            *LM_PUSH(arena, bindings) = camera->bindings.items[i];
    if (theirs)
        *LM_PUSH(arena, bindings) = *theirs;
    camera->bindings = bindings;
    if (kind == LM_SET_CAMERA_POSITION)
        camera->state.position = other->state.position;
    else if (kind == LM_SET_CAMERA_TARGET)
        camera->state.target = other->state.target;
    else
        camera->state.fov = other->state.fov;
}

/* Of two cameras that stand free. The states are compared as bytes, since a bound may be NaN. */
static bool same_camera(const lm_camera *a, const lm_camera *b)
{
    for (size_t i = 0; i < a->bindings.count; i++) {
        const lm_binding *theirs = find_binding(b, a->bindings.items[i].property->name);
        if (!theirs || !same_expr(a->bindings.items[i].expr, theirs->expr))
            return false;
    }
    return a->bindings.count == b->bindings.count &&
           memcmp((const char *)&a->state, (const char *)&b->state, sizeof a->state) == 0;
}

static void add_camera(const finder *work, bool split)
{
    lm_arena *arena = work->arena;
    const lm_camera *from = work->from.shot->camera, *to = work->to.shot->camera;
    split =
        split && !from->object && !to->object && !from->framed && !to->framed && from->orthographic == to->orthographic;
    lm_camera moved = *from;
    for (size_t i = 0; i < LM_COUNT(camera_parts); i++) {
        const lm_setting what = {.name = lm_format(arena, "camera.%s", camera_parts[i]),
                                 .kind = (lm_setting_kind)(LM_SET_CAMERA_POSITION + i)};
        const lm_camera before = moved;
        take_camera_part(arena, &moved, to, what.kind);
        if (is_set_in_from_alone(work, &what) || (split && !same_camera(&before, &moved)))
            add(work, (lm_factor){what.name,
                                  "camera",
                                  lm_json_get(work->from.camera, camera_parts[i]),
                                  lm_json_get(work->to.camera, camera_parts[i]),
                                  LM_DIFFERS_CAMERA_PART,
                                  what,
                                  {0}});
    }
    if (from != to && !(split && same_camera(&moved, to)))
        add(work, (lm_factor){"camera", "camera", lm_json_string(arena, from->name), lm_json_string(arena, to->name),
                              .kind = LM_DIFFERS_CAMERA});
}

bool lm_factors_find(lm_arena *arena, const lm_planned_shot *from, const lm_planned_shot *to, bool split_camera,
                     lm_factors *factors, lm_error *err)
{
    *factors = (lm_factors){.from = from, .to = to};
    finder work = {.arena = arena, .source = to->source, .factors = factors};
    if (!read_side(arena, from, &work.from, err) || !read_side(arena, to, &work.to, err))
        return false;
    add_look_keys(&work, false);
    add_params(&work);
    if (!add_values(&work, err))
        return false;
    add_camera(&work, split_camera);
    const char *before = from->labels[LM_AXIS_VIEWPORT], *after = to->labels[LM_AXIS_VIEWPORT];
    if (!lm_text_equal(before, after))
        add(&work, (lm_factor){"viewport", "viewport", lm_json_string(arena, before), lm_json_string(arena, after),
                               .kind = LM_DIFFERS_VIEWPORT});
    if (from->shot.time != to->shot.time)
        add(&work, (lm_factor){"time", "time", lm_json_number(arena, from->shot.time),
                               lm_json_number(arena, to->shot.time), .kind = LM_DIFFERS_TIME});
    add_look_keys(&work, true);
    return true;
}

/* A camera's name, which expressions can read, changes with the last of its factors. */
static const lm_camera *mix_camera(lm_arena *arena, const lm_factors *factors, const bool *on)
{
    const lm_camera *from = factors->from->shot.camera, *to = factors->to->shot.camera;
    bool rest_on = true;
    for (size_t i = 0; i < lm_factors_count_drawn(factors); i++)
        if (factors->list.items[i].kind == LM_DIFFERS_CAMERA)
            rest_on = on[i];
        else if (factors->list.items[i].kind == LM_DIFFERS_CAMERA_PART)
            rest_on &= on[i];
    lm_camera *camera = lm_duplicate(arena, rest_on ? to : from, 1, sizeof *camera);
    for (size_t i = 0; i < lm_factors_count_drawn(factors) && !from->object && !to->object; i++)
        if (factors->list.items[i].kind == LM_DIFFERS_CAMERA_PART)
            take_camera_part(arena, camera, on[i] ? to : from, factors->list.items[i].setting.kind);
    return camera;
}

static bool is_switched(const lm_factors *factors, const bool *on, const lm_setting *setting)
{
    for (size_t i = 0; i < lm_factors_count_drawn(factors); i++)
        if (factors->list.items[i].setting.name && sets_the_same(&factors->list.items[i].setting, setting))
            return on[i];
    return false;
}

lm_shot lm_factors_mix(lm_arena *arena, const lm_factors *factors, const bool *on)
{
    const lm_shot *from = &factors->from->shot, *to = &factors->to->shot;
    lm_shot shot = *from;
    lm_look *look = LM_NEW(arena, lm_look, 1);
    if (from->look) {
        *look = lm_look_copy(arena, from->look);
        shot.look = look;
    }
    shot.camera = mix_camera(arena, factors, on);
    shot.settings = (lm_settings){0};
    for (size_t i = 0; i < from->settings.count; i++)
        if (i < to->settings.count || !is_switched(factors, on, &from->settings.items[i]))
            *LM_PUSH(arena, shot.settings) = from->settings.items[i];
    for (size_t i = 0; i < lm_factors_count_drawn(factors); i++) {
        const lm_factor *factor = &factors->list.items[i];
        lm_setting setting = factor->setting;
        setting.value = factor->values[on[i]];
        if (factor->kind == LM_DIFFERS_PARAM)
            *LM_PUSH(arena, shot.settings) = setting;
        else if (on[i] && factor->kind == LM_DIFFERS_LOOK && to->look)
            lm_look_take(look, to->look, setting.key);
        else if (on[i] && factor->kind == LM_DIFFERS_VIEWPORT)
            shot.viewport = to->viewport;
        else if (on[i] && factor->kind == LM_DIFFERS_TIME)
            shot.time = to->time;
    }
    return shot;
}
