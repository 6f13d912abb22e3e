#include "source/replay/replay_source.h"

#include "core/frame/page.h"
#include "platform/signals.h"
#include "source/replay/change/changes.h"
#include "source/replay/evaluate/frame.h"
#include "source/replay/inspect/inspect.h"
#include "source/replay/read/read.h"

typedef struct {
    lm_gl_context *gl;
    lm_replayed_moment now; /* the last that was evaluated */
    lm_arena *memory;       /* of its frame */
} replay_state;

static const char capture_again[] = "change it in the app and capture that";

static const lm_recorded_moment *find_moment(const lm_source *source, double time, lm_error *err)
{
    const lm_recording *recording = ((const replay_state *)source->state)->now.recording;
    const lm_recorded_moment *first = recording->moments.items, *last = first + recording->moments.count - 1;
    const lm_recorded_moment *nearest =
        first + (lm_source_browser_picture(source, time) - source->browser_pictures.items);
    const double half_a_frame = 1.0 / 120;
    if (time == 0 || fabs(nearest->time - time) <= half_a_frame + 1e-6)
        return nearest;
    const char *hint = "record it with `lookmeter capture --time T`, or `--time FROM..TO:STEP` for several";
    if (first == last)
        lm_fail(err, source->path, hint, "the recording has no moment at %g s, only one at %g s", time, first->time);
    else
        lm_fail(err, source->path, hint,
                "the recording has no moment at %g s: it has %zu from %g to %g s, and the nearest is at %g s", time,
                recording->moments.count, first->time, last->time, nearest->time);
    return NULL;
}

static bool check_shot(const lm_source *source, const lm_shot *shot, lm_error *err)
{
    const lm_render_overrides *given = &shot->renderer;
    const lm_viewport *asked = &shot->viewport, *own = &source->size;
    if (asked->width != own->width || asked->height != own->height || asked->pixel_ratio != own->pixel_ratio)
        return lm_fail(err, source->path, "give that size to `lookmeter capture`",
                       "a recording has only the size that it was captured at: %g×%g, at a pixel ratio of %g",
                       own->width, own->height, own->pixel_ratio);
    for (size_t i = 0; i < shot->settings.count; i++)
        if (shot->settings.items[i].kind != LM_SET_PARAM && shot->settings.items[i].kind != LM_SET_LOOK)
            return lm_fail(err, source->path, "move it in the app and capture that, or use the export",
                           "a recording's camera cannot change, since the app left out what it did not see");
    const char *fixed = given->tone_mapping ? "tone mapping"
                        : given->samples    ? "samples"
                        : given->shadows    ? "shadows"
                        : given->pipeline   ? "pipeline"
                        : shot->animation   ? "animation"
                                            : NULL;
    return !fixed || lm_fail(err, source->path, capture_again, "a recording's %s cannot change", fixed);
}

static bool evaluate(const lm_source *source, lm_arena *arena, const lm_shot *shot, lm_evaluated_shot *evaluated,
                     lm_error *err)
{
    static const lm_clock_use still = 0, moving = LM_USES_TIME;
    replay_state *state = source->state;
    const lm_recording *recording = state->now.recording;
    const lm_recorded_moment *moment = check_shot(source, shot, err) ? find_moment(source, shot->time, err) : NULL;
    if (!moment)
        return false;
    if (moment != state->now.moment || (shot->in_full && !state->now.has_hashes)) {
        lm_arena_release(state->memory);
        state->now.moment = moment;
        state->now.has_hashes = shot->in_full;
        lm_replay_evaluate(state->memory, &state->now);
    }
    lm_look *look = LM_NEW(arena, lm_look, 1);
    lm_frame *frame = lm_duplicate(arena, &state->now.frame, 1, sizeof *frame);
    *look = lm_look_neutral();
    frame->viewport = shot->viewport;
    frame->grade = look->grade;
    frame->warnings = (lm_warnings){.arena = arena};
    for (size_t i = 0; i < recording->unsupported.count; i++)
        lm_warn_unsupported(&frame->warnings, recording->unsupported.items[i], NULL);
    if (shot->renderer.exposure)
        frame->state.renderer.exposure = shot->renderer.values.exposure;
    *evaluated = (lm_evaluated_shot){
        .shot = shot, .frame = frame, .look = look, .clock_use = recording->moments.count > 1 ? &moving : &still};
    return true;
}

/* A player that is set up for GL, and the frame's edits. End it with `finish`, even if it is NULL. */
typedef struct {
    lm_arena scratch;
    lm_player *player;
    lm_replay_edits edits;
    const lm_recorded_moment *moment;
} playing;

static bool start(const lm_source *source, const lm_frame *frame, bool is_preview, playing *work, lm_error *err)
{
    const replay_state *state = source->state;
    *work = (playing){.moment = state->now.moment};
    if (!lm_replay_find_edits(&work->scratch, &state->now, frame, is_preview, &work->edits, err))
        return lm_error_locate(err, source->path);
    lm_timeout_note(lm_format(&work->scratch, "replaying %.200s (time %g)", source->path, work->moment->time));
    work->player = lm_player_of(state->gl, state->now.recording, err);
    if (work->player)
        lm_player_begin();
    return work->player;
}

static bool finish(playing *work, lm_error *err)
{
    if (work->player)
        lm_player_end();
    lm_arena_release(&work->scratch);
    return !lm_failed(err);
}

static bool play(playing *work, lm_error *err)
{
    return lm_player_play(work->player, work->moment, work->moment->end, &work->edits, err);
}

/* Leaves the moment's shadow maps and reflections in their textures: those of the picture drawn last, if it has any. */
static bool has_played(playing *work, lm_error *err)
{
    const lm_replay_edits edits = {.other_color_space = work->edits.other_color_space};
    return (!lm_player_set_color_spaces(work->player, &edits) && work->player->moment == work->moment) ||
           lm_player_play(work->player, work->moment, work->moment->end, &edits, err);
}

static bool redraw(const lm_source *source, const lm_frame *frame, lm_redraw part, lm_image image, lm_error *err)
{
    playing work;
    const bool has_started = start(source, frame, part.is_preview, &work, err);
    if (has_started && part.is_preview) {
        if (has_played(&work, err))
            lm_replay_preview((lm_inspection){work.player, &work.edits, frame}, part, image, err);
    } else if (has_started && play(&work, err) && lm_player_resolve(work.player, work.moment->canvas, err)) {
        lm_target_read(part.left, frame->height - part.top - image.height, image.width, image.height, GL_RGBA,
                       GL_UNSIGNED_BYTE, image.pixels);
        lm_frame_lay_over_page(frame, part.left, part.top, image);
    }
    return finish(&work, err);
}

static bool draw(const lm_evaluated_shot *evaluated, lm_arena *arena, lm_image *image, lm_warnings *warnings,
                 lm_error *err)
{
    (void)warnings;
    const replay_state *state = evaluated->source->state;
    lm_player *player = state->gl->reuses ? NULL : lm_player_of(state->gl, state->now.recording, err);
    if (player)
        lm_parts_spoil_all(&player->parts);
    if (lm_failed(err))
        return false;
    *image = lm_image_new(arena, evaluated->frame->width, evaluated->frame->height);
    return redraw(evaluated->source, evaluated->frame, (lm_redraw){0}, *image, err);
}

static bool identify(const lm_source *source, const lm_frame *frame, const bool *marked, lm_arena *arena,
                     lm_id_image *ids, lm_error *err)
{
    playing work;
    if (start(source, frame, true, &work, err) && has_played(&work, err))
        lm_replay_ids((lm_inspection){work.player, &work.edits, frame}, marked, arena, ids, err);
    return finish(&work, err);
}

static bool trace(const lm_source *source, const lm_frame *frame, size_t x, size_t y, lm_arena *arena, lm_trace *steps,
                  lm_error *err)
{
    playing work;
    if (start(source, frame, false, &work, err) && has_played(&work, err))
        lm_replay_trace((lm_inspection){work.player, &work.edits, frame}, x, y, arena, steps, err);
    return finish(&work, err);
}

static bool sample(const lm_source *source, const lm_frame *frame, lm_shader_sample at, lm_rgb *color, lm_error *err)
{
    playing work;
    const bool is_found = start(source, frame, false, &work, err) && has_played(&work, err) &&
                          lm_replay_sample((lm_inspection){work.player, &work.edits, frame}, at, color, err);
    return finish(&work, err) && is_found;
}

static bool can_draw(const lm_source *source, const lm_frame *frame, lm_error *err)
{
    lm_arena scratch = {0};
    lm_replay_edits edits;
    lm_replay_find_edits(&scratch, &((const replay_state *)source->state)->now, frame, false, &edits, err);
    lm_arena_release(&scratch);
    return !lm_failed(err);
}

static bool identity(const lm_source *source, const lm_frame *frame, lm_hasher *hasher, lm_error *err)
{
    (void)frame;
    const replay_state *state = source->state;
    if (!lm_gl_context_open(state->gl, err))
        return false;
    lm_hasher_add_fingerprint(hasher, lm_gl_identity(state->gl));
    lm_hasher_add_fingerprint(hasher, state->now.recording->fingerprint);
    LM_HASH(hasher, state->now.moment->time);
    return true;
}

static void release_memory(void *memory)
{
    lm_arena_release(memory);
}

static void *new_state(lm_arena *arena, lm_gl_context *gl, const lm_recording *recording, const lm_replay_names *names)
{
    replay_state *state = LM_NEW(arena, replay_state, 1);
    *state = (replay_state){gl, {.recording = recording, .names = names}, LM_NEW(arena, lm_arena, 1)};
    lm_arena_defer(arena, release_memory, state->memory);
    return state;
}

static void *second_state(const lm_source *source, lm_arena *arena)
{
    const replay_state *state = source->state;
    return new_state(arena, state->gl, state->now.recording, state->now.names);
}

static const lm_source_kind replay_kind = {.noun = "a recording",
                                           .evaluate = evaluate,
                                           .draw = draw,
                                           .redraw = redraw,
                                           .identify = identify,
                                           .trace = trace,
                                           .sample = sample,
                                           .can_draw = can_draw,
                                           .identity = identity,
                                           .second_state = second_state};

bool lm_replay_recognises(lm_bytes file)
{
    return lm_recording_recognises(file);
}

const lm_source *lm_replay_open(lm_arena *arena, const char *path, lm_bytes file, lm_gl_context *gl, lm_reuse *reuse,
                                lm_error *err)
{
    const lm_recording *recording = lm_recording_read(arena, path, file, err);
    if (!recording)
        return NULL;
    lm_replay_names *names = LM_NEW(arena, lm_replay_names, 1);
    lm_source *source = LM_NEW(arena, lm_source, 1);
    *names = lm_replay_name_draws(arena, recording);
    *source = (lm_source){.kind = &replay_kind,
                          .state = new_state(arena, gl, recording, names),
                          .reuse = reuse,
                          .path = path,
                          .warnings = {.arena = arena},
                          .size = recording->size,
                          .param_index = {.arena = arena},
                          .objects = names->objects};
    *LM_PUSH(arena, source->cameras) = (lm_camera){.name = "default"};
    for (size_t i = 0; i < recording->moments.count; i++) {
        const lm_recorded_moment *moment = &recording->moments.items[i];
        *LM_PUSH(arena, source->moments) = moment->time;
        *LM_PUSH(arena, source->browser_pictures) =
            (lm_browser_picture){.png = moment->picture,
                                 .time = moment->time,
                                 .is_exact = recording->mediump,
                                 .place = lm_format(arena, "%s: $.moments[%zu].picture", path, i)};
    }
    return source;
}
