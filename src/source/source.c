#include "source/source.h"

#include "core/shot/value_settings.h"

static bool fail_to_offer(const lm_source *source, const char *what, const char *hint, lm_error *err)
{
    return lm_fail(err, NULL, hint, "%s has no %s", source->kind->noun, what);
}

static bool has_draws(const lm_source *source, lm_error *err)
{
    return lm_source_has_draws(source) || fail_to_offer(source, "draws", "give a scene", err);
}

static void settle(const lm_source *source)
{
    if (source->reuse && source->reuse->undrawn.source == source)
        source->reuse->undrawn = (lm_evaluated_shot){0};
}

/* An experiment reads what the picture left in GL, such as its shadow maps. */
static bool is_drawn(const lm_source *source, lm_error *err)
{
    if (!has_draws(source, err) || !source->reuse || source->reuse->undrawn.source != source)
        return !lm_failed(err);
    lm_arena scratch = {0};
    const lm_evaluated_shot undrawn = source->reuse->undrawn;
    lm_source_draw(&undrawn, &scratch, &(lm_image){0}, &(lm_warnings){.arena = &scratch}, err);
    lm_arena_release(&scratch);
    return !lm_failed(err);
}

static bool same_matrix(const lm_mat4 *a, const lm_mat4 *b)
{
    for (size_t i = 0; i < LM_COUNT(a->m); i++)
        if (a->m[i] != b->m[i])
            return false;
    return true;
}

/* Values are set on a frame in full. What the camera had culled, and has not moved, is left out again. */
static const lm_frame *cull_again(lm_arena *arena, const lm_frame *full, const lm_frame *edited, const bool *was_drawn)
{
    if (!same_matrix(&full->view.view, &edited->view.view) ||
        !same_matrix(&full->view.projection, &edited->view.projection))
        return edited;
    lm_frame *culled = lm_duplicate(arena, edited, 1, sizeof *culled);
    culled->draws = (lm_draws){0};
    for (size_t i = 0; i < edited->draws.count; i++) {
        const size_t id = edited->draws.items[i].object->id;
        if (was_drawn[id] || !same_matrix(&full->worlds[id], &edited->worlds[id]))
            *LM_PUSH(arena, culled->draws) = edited->draws.items[i];
    }
    return culled;
}

static bool evaluate_with_values(const lm_source *source, lm_arena *arena, const lm_shot *shot, lm_shot *plain,
                                 lm_evaluated_shot *evaluated, lm_error *err)
{
    if (!has_draws(source, err) || !source->kind->evaluate(source, arena, plain, evaluated, err))
        return false;
    bool *was_drawn = LM_NEW(arena, bool, source->objects.count);
    for (size_t i = 0; i < evaluated->frame->draws.count; i++)
        was_drawn[evaluated->frame->draws.items[i].object->id] = true;
    plain->in_full = true;
    if (!shot->in_full && !source->kind->evaluate(source, arena, plain, evaluated, err))
        return false;
    const lm_frame *edited = lm_shot_set_values(arena, shot, evaluated->frame, &evaluated->environment, err);
    if (!edited || !lm_source_can_draw(source, edited, err))
        return lm_error_locate(err, source->path);
    evaluated->frame = cull_again(arena, evaluated->frame, edited, was_drawn);
    evaluated->shot = shot;
    return true;
}

bool lm_source_evaluate(const lm_source *source, lm_arena *arena, const lm_shot *shot, lm_evaluated_shot *evaluated,
                        lm_error *err)
{
    settle(source);
    const lm_shot plain = lm_shot_without_values(arena, shot);
    const bool done =
        plain.settings.count == shot->settings.count
            ? source->kind->evaluate(source, arena, shot, evaluated, err)
            : evaluate_with_values(source, arena, shot, lm_duplicate(arena, &plain, 1, sizeof plain), evaluated, err);
    evaluated->source = source;
    return done;
}

bool lm_source_draw(const lm_evaluated_shot *evaluated, lm_arena *arena, lm_image *image, lm_warnings *warnings,
                    lm_error *err)
{
    settle(evaluated->source);
    return evaluated->source->kind->draw(evaluated, arena, image, warnings, err);
}

bool lm_source_identity(const lm_source *source, const lm_frame *frame, lm_hasher *hasher, lm_error *err)
{
    return has_draws(source, err) && source->kind->identity(source, frame, hasher, err);
}

bool lm_source_can_draw(const lm_source *source, const lm_frame *frame, lm_error *err)
{
    return has_draws(source, err) && (!source->kind->can_draw || source->kind->can_draw(source, frame, err));
}

bool lm_source_redraw(const lm_source *source, const lm_frame *frame, lm_redraw redraw, lm_image image, lm_error *err)
{
    return is_drawn(source, err) && source->kind->redraw(source, frame, redraw, image, err);
}

bool lm_source_identify(const lm_source *source, const lm_frame *frame, const bool *marked, lm_arena *arena,
                        lm_id_image *ids, lm_error *err)
{
    return is_drawn(source, err) && source->kind->identify(source, frame, marked, arena, ids, err);
}

bool lm_source_trace(const lm_source *source, const lm_frame *frame, size_t x, size_t y, lm_arena *arena,
                     lm_trace *trace, lm_error *err)
{
    return source->kind->trace ? is_drawn(source, err) && source->kind->trace(source, frame, x, y, arena, trace, err)
                               : fail_to_offer(source, "draws to trace", "give a scene", err);
}

bool lm_source_sample(const lm_source *source, const lm_frame *frame, lm_shader_sample sample, lm_rgb *color,
                      lm_error *err)
{
    return is_drawn(source, err) && source->kind->sample && source->kind->sample(source, frame, sample, color, err);
}

bool lm_source_cuts_loops(const lm_source *source, const lm_frame *frame, const lm_draw *draw, lm_error *err)
{
    return is_drawn(source, err) && source->kind->cuts_loops && source->kind->cuts_loops(source, frame, draw, err);
}

const lm_source *lm_source_twin(const lm_source *source, lm_arena *arena)
{
    lm_source *twin = lm_duplicate(arena, source, 1, sizeof *source);
    if (source->kind->second_state)
        twin->state = source->kind->second_state(source, arena);
    return twin;
}

const lm_source *lm_source_original(const lm_source *source, lm_error *err)
{
    if (source->browser_pictures.count)
        return source;
    return source->kind->original ? source->kind->original(source, err) : NULL;
}

lm_browser_picture *lm_source_browser_picture(const lm_source *source, double time)
{
    lm_browser_picture *nearest = source->browser_pictures.items;
    const lm_browser_picture *last = nearest + source->browser_pictures.count - 1;
    while (nearest < last && time > (nearest[0].time + nearest[1].time) / 2)
        nearest++;
    return nearest;
}

bool lm_source_check_animation(const lm_source *source, const char *name, lm_error *err)
{
    return source->kind->check_animation ? source->kind->check_animation(source, name, err)
                                         : fail_to_offer(source, "animations", "leave it out", err);
}

const bool *lm_source_match_objects(const lm_source *source, lm_arena *arena, const char *pattern, lm_error *err)
{
    if (lm_source_has_draws(source))
        return lm_objects_match(arena, source->objects, pattern, err);
    fail_to_offer(source, "objects", "say where to measure with \"at\" or \"rect\"", err);
    return NULL;
}

static void check_probe(const lm_source *source, const lm_probe *probe, lm_error *err)
{
    lm_arena scratch = {0};
    if (probe->object && !lm_source_match_objects(source, &scratch, probe->object, err))
        lm_error_locate_at(err, lm_cursor_key(probe->source, "object"));
    if (probe->behind && !lm_file_exists(probe->behind))
        lm_fail_at(err, lm_cursor_key(probe->source, "behind"), "a path is relative to the file that holds it",
                   "there is no file %s", probe->behind);
    lm_arena_release(&scratch);
}

bool lm_source_read_probes(const lm_source *source, lm_arena *arena, lm_cursor at, lm_probes *probes, lm_error *err)
{
    *probes = (lm_probes){0};
    for (size_t i = 0; i < source->probes.count; i++)
        if (!lm_cursor_key(at, source->probes.items[i].name).node)
            *LM_PUSH(arena, *probes) = source->probes.items[i];
    if (!lm_cursor_given(at) || !lm_cursor_is_object(at, err) || !lm_probes_fit(probes, at, err))
        return !lm_failed(err);
    LM_EACH_ENTRY (entry, at) {
        lm_probe *probe = LM_PUSH(arena, *probes);
        if (!lm_failed(err) && lm_probe_read(arena, &source->scope, entry, probe, err))
            check_probe(source, probe, err);
    }
    return !lm_failed(err);
}
