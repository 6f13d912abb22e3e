#include "core/result/read.h"

#include "core/base/limits.h"

/* The largest whole number that a double holds exactly. */
static const size_t most_counted = SIZE_MAX < 1ULL << 53 ? SIZE_MAX - 1 : (size_t)(1ULL << 53);

static const char *text_at(lm_arena *arena, lm_cursor at, lm_error *err)
{
    return lm_copy_text(arena, lm_cursor_string_or(at, NULL, err));
}

static cJSON *object_at(lm_arena *arena, lm_cursor at, lm_error *err)
{
    return lm_cursor_is_object(at, err) ? lm_json_copy(arena, at.node) : NULL;
}

bool lm_warnings_read(lm_warnings *warnings, lm_cursor list, lm_error *err)
{
    if (!lm_cursor_is_array(list, err))
        return false;
    LM_EACH (item, list) {
        lm_arena scratch = {0};
        const lm_cursor code = lm_cursor_key(item, "code"), evidence = lm_cursor_key(item, "evidence");
        const char *name = lm_cursor_string(code, err);
        const size_t index = lm_names_find(LM_WARNING_NAMES, name);
        if (index == LM_NONE)
            return lm_fail_unknown_at(err, code, "warning code", name, LM_WARNING_NAMES);
        lm_warning warning = {
            .code = (lm_warning_code)index,
            .evidence = lm_cursor_given(evidence) && lm_cursor_is_object(evidence, err) ? evidence.node : NULL,
            .message = lm_cursor_string(lm_cursor_key(item, "message"), err),
            .feature = lm_cursor_string_or(lm_cursor_key(item, "feature"), NULL, err)};
        LM_EACH (object, lm_cursor_key(item, "objects"))
            *LM_PUSH(&scratch, warning.objects) = lm_cursor_string(object, err);
        if (!lm_failed(err))
            lm_warnings_add(warnings, &warning);
        lm_arena_release(&scratch);
    }
    return !lm_failed(err);
}

bool lm_result_read_gl(lm_result *result, lm_cursor report, lm_error *err)
{
    const lm_cursor gl = lm_cursor_key(report, "gl");
    if (!lm_cursor_given(gl) || result->backend)
        return true;
    result->backend = lm_copy_text(result->arena, lm_cursor_string(lm_cursor_key(gl, "backend"), err));
    result->mesa = lm_copy_text(result->arena, lm_cursor_string(lm_cursor_key(gl, "mesa"), err));
    result->driver = lm_copy_text(result->arena, lm_cursor_string(lm_cursor_key(gl, "driver"), err));
    return !lm_failed(err);
}

static const lm_shot_origin *read_source(lm_arena *arena, lm_fields *fields)
{
    lm_error *err = fields->err;
    lm_shot_origin *source = LM_NEW(arena, lm_shot_origin, 1);
    source->phase = text_at(arena, lm_fields_get(fields, "phase"), err);
    source->camera = text_at(arena, lm_fields_get(fields, "camera"), err);
    source->look = text_at(arena, lm_fields_get(fields, "look"), err);
    source->scene = text_at(arena, lm_fields_get(fields, "scene"), err);
    if (!source->scene)
        return NULL;
    source->viewport = text_at(arena, lm_fields_get(fields, "viewport"), err);
    source->time = lm_cursor_number(lm_fields_get(fields, "time"), err);
    source->looks_file = text_at(arena, lm_fields_get(fields, "looksFile"), err);
    source->edits_file = text_at(arena, lm_fields_get(fields, "editsFile"), err);
    source->look_edited = lm_cursor_bool_or(lm_fields_get(fields, "lookEdited"), false, err);
    source->animation = text_at(arena, lm_fields_get(fields, "animation"), err);
    source->set = object_at(arena, lm_fields_get(fields, "set"), err);
    source->renderer = object_at(arena, lm_fields_get(fields, "renderer"), err);
    source->no_overlays = !lm_cursor_bool_or(lm_fields_get(fields, "overlays"), true, err);
    source->framed_camera = lm_cursor_bool(lm_fields_get(fields, "framedCamera"), err);
    source->default_lights = lm_cursor_bool(lm_fields_get(fields, "defaultLights"), err);
    source->default_environment = text_at(arena, lm_fields_get(fields, "defaultEnvironment"), err);
    const lm_cursor counts = lm_fields_get(fields, "counts");
    source->draws = lm_cursor_whole(lm_cursor_key(counts, "draws"), 0, most_counted, err);
    source->triangles = lm_cursor_whole(lm_cursor_key(counts, "triangles"), 0, most_counted, err);
    return source;
}

static void read_other_keys(lm_arena *arena, const lm_fields *fields, const cJSON *method, lm_shot_result *shot)
{
    shot->method = lm_json_object(arena);
    shot->extras = lm_json_object(arena);
    LM_EACH (member, fields->object)
        if (lm_names_find(LM_STRING_NAMES(fields->asked, fields->asked_count), member.key) == LM_NONE)
            lm_json_add(arena, lm_json_get(method, member.key) ? shot->method : shot->extras, member.key,
                        lm_json_copy(arena, member.node));
}

lm_shot_result *lm_result_read_shot(lm_result *result, lm_cursor at, const cJSON *method, lm_error *err)
{
    lm_arena *arena = result->arena;
    lm_fields fields;
    if (!lm_fields_open(&fields, at, err))
        return NULL;
    lm_shot_result *shot = lm_result_add_shot(result, lm_cursor_string(lm_fields_get(&fields, "name"), err));
    shot->origin = read_source(arena, &fields);
    const char *image = lm_cursor_string_or(lm_fields_get(&fields, "image"), NULL, err);
    shot->image = image ? lm_text_from_utf8(arena, image) : NULL;
    const lm_cursor width = lm_cursor_first(lm_fields_get(&fields, "size"));
    shot->width = lm_cursor_whole(width, 1, LM_MAX_PICTURE_SIDE, err);
    shot->height = width.node ? lm_cursor_whole(lm_cursor_next(width), 1, LM_MAX_PICTURE_SIDE, err) : 0;
    shot->pixel_ratio = lm_cursor_number(lm_fields_get(&fields, "pixelRatio"), err);
    const lm_cursor sampling = lm_fields_get(&fields, "sampling");
    shot->sampling = sampling.node ? object_at(arena, sampling, err) : NULL;
    shot->measures = object_at(arena, lm_fields_get(&fields, "measures"), err);
    const lm_cursor unmeasured = lm_fields_get(&fields, "unmeasured");
    shot->unmeasured = unmeasured.node ? object_at(arena, unmeasured, err) : NULL;
    lm_warnings_read(&shot->warnings, lm_fields_get(&fields, "warnings"), err);
    read_other_keys(arena, &fields, method, shot);
    return lm_failed(err) ? NULL : shot;
}
