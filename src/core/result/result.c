#include "core/result/result.h"

#include "core/base/cursor.h"

lm_result *lm_result_new(lm_arena *arena)
{
    lm_result *result = LM_NEW(arena, lm_result, 1);
    *result = (lm_result){.arena = arena, .extras = lm_json_object(arena), .warnings = {.arena = arena}};
    return result;
}

lm_shot_result *lm_result_add_shot(lm_result *result, const char *name)
{
    lm_arena *arena = result->arena;
    lm_shot_result *shot = LM_NEW(arena, lm_shot_result, 1);
    *shot = (lm_shot_result){.name = lm_copy_text(arena, name), .pixel_ratio = 1, .warnings = {.arena = arena}};
    *LM_PUSH(arena, result->shots) = shot;
    return shot;
}

cJSON *lm_warnings_to_json(lm_arena *arena, const lm_warnings *warnings)
{
    cJSON *list = lm_json_array(arena);
    for (size_t i = 0; i < warnings->count; i++) {
        const lm_warning *warning = &warnings->items[i];
        cJSON *item = lm_json_append(list, lm_json_object(arena));
        lm_json_add_string(arena, item, "code", lm_warning_table[warning->code].name);
        lm_json_add_string(arena, item, "message", warning->message);
        if (warning->feature)
            lm_json_add_string(arena, item, "feature", warning->feature);
        lm_json_add(arena, item, "objects", lm_json_strings(arena, warning->objects));
        if (warning->evidence)
            lm_json_add(arena, item, "evidence", lm_json_copy(arena, warning->evidence));
    }
    return list;
}

/* A second node for the same value, since a node can be in only one container. */
static cJSON *borrow(lm_arena *arena, const cJSON *node)
{
    cJSON *twin = lm_duplicate(arena, node, 1, sizeof *node);
    twin->next = twin->prev = NULL;
    return twin;
}

static void add_members(lm_arena *arena, cJSON *object, const cJSON *members)
{
    const cJSON *member = NULL;
    cJSON_ArrayForEach (member, members)
        lm_json_add(arena, object, member->string, borrow(arena, member));
}

static void add_source(lm_arena *arena, cJSON *shot, const lm_shot_origin *source)
{
    lm_json_add_string(arena, shot, "scene", source->scene);
    lm_json_add_string(arena, shot, "viewport", source->viewport);
    lm_json_add_number(arena, shot, "time", source->time);
    if (source->looks_file) {
        lm_json_add_string(arena, shot, "looksFile", source->looks_file);
        lm_json_add_string(arena, shot, "editsFile", source->edits_file);
        lm_json_add(arena, shot, "lookEdited", lm_json_bool(arena, source->look_edited));
    }
    if (source->animation)
        lm_json_add_string(arena, shot, "animation", source->animation);
    lm_json_add(arena, shot, "set", borrow(arena, source->set));
    lm_json_add(arena, shot, "renderer", borrow(arena, source->renderer));
    if (source->no_overlays)
        lm_json_add(arena, shot, "overlays", lm_json_bool(arena, false));
    lm_json_add(arena, shot, "framedCamera", lm_json_bool(arena, source->framed_camera));
    lm_json_add(arena, shot, "defaultLights", lm_json_bool(arena, source->default_lights));
    if (source->default_environment)
        lm_json_add_string(arena, shot, "defaultEnvironment", source->default_environment);
    cJSON *counts = lm_json_add(arena, shot, "counts", lm_json_object(arena));
    lm_json_add_number(arena, counts, "draws", (double)source->draws);
    lm_json_add_number(arena, counts, "triangles", (double)source->triangles);
}

static cJSON *shot_to_json(lm_arena *arena, const lm_shot_result *shot)
{
    const lm_shot_origin *source = shot->origin;
    cJSON *json = lm_json_object(arena);
    lm_json_add_string(arena, json, "name", shot->name);
    lm_json_add_string(arena, json, "phase", source ? source->phase : NULL);
    lm_json_add_string(arena, json, "camera", source ? source->camera : NULL);
    lm_json_add_string(arena, json, "look", source ? source->look : NULL);
    if (source)
        add_source(arena, json, source);
    lm_json_add_string(arena, json, "image", shot->image);
    lm_json_add(arena, json, "size", lm_json_numbers(arena, (double[]){(double)shot->width, (double)shot->height}, 2));
    lm_json_add_number(arena, json, "pixelRatio", shot->pixel_ratio);
    add_members(arena, json, shot->method);
    add_members(arena, json, shot->extras);
    if (shot->sampling)
        lm_json_add(arena, json, "sampling", borrow(arena, shot->sampling));
    lm_json_add(arena, json, "measures", borrow(arena, shot->measures));
    if (shot->unmeasured)
        lm_json_add(arena, json, "unmeasured", borrow(arena, shot->unmeasured));
    lm_json_add(arena, json, "warnings", lm_warnings_to_json(arena, &shot->warnings));
    return json;
}

void lm_result_write_json(lm_text *out, const lm_result *result)
{
    lm_arena scratch = {0};
    cJSON *json = lm_json_object(&scratch);
    lm_json_add_number(&scratch, json, "lookmeter", LM_FORMAT_VERSION);
    lm_json_add_string(&scratch, json, "version", LM_VERSION);
    if (result->backend) {
        cJSON *gl = lm_json_add(&scratch, json, "gl", lm_json_object(&scratch));
        lm_json_add_string(&scratch, gl, "backend", result->backend);
        lm_json_add_string(&scratch, gl, "mesa", result->mesa);
        lm_json_add_string(&scratch, gl, "driver", result->driver);
    }
    if (result->reused.count)
        lm_json_add(&scratch, json, "reused", lm_json_strings(&scratch, result->reused));
    add_members(&scratch, json, result->extras);
    cJSON *shots = lm_json_add(&scratch, json, "shots", lm_json_array(&scratch));
    for (size_t i = 0; i < result->shots.count; i++)
        lm_json_append(shots, shot_to_json(&scratch, result->shots.items[i]));
    lm_json_add(&scratch, json, "warnings", lm_warnings_to_json(&scratch, &result->warnings));
    lm_json_write(out, json);
    lm_arena_release(&scratch);
}
