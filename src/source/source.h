/* source.h: a Source, anything that has frames to give: a scene, a recording or a picture. This is all that analysis
 * knows of one. A source says what it offers, and asking it for more is a failure that says so. */
#ifndef LM_SOURCE_SOURCE_H
#define LM_SOURCE_SOURCE_H

#include "core/frame/frame.h"
#include "core/frame/readback.h"
#include "core/frame/value_names.h"
#include "core/measure/same_frame.h"
#include "core/shot/overlay.h"
#include "core/shot/probe.h"
#include "core/shot/shot.h"
#include "platform/file.h"

typedef struct lm_source lm_source;

/* A shot with all its values worked out. It is good until its source evaluates the next. */
typedef struct {
    const lm_source *source;
    const lm_shot *shot;
    const lm_frame *frame;
    const lm_look *look;           /* the shot's with its settings, or a neutral one: never NULL */
    lm_environment environment;    /* gives this moment's values to expressions compiled in the source's scope */
    const lm_clock_use *clock_use; /* grows as those are evaluated */
} lm_evaluated_shot;

enum { LM_PICTURE_BANDS = 64 };

/* What the sources of a run share about the cache of earlier runs, which analysis/memo.h uses. */
typedef struct {
    bool is_on;
    bool is_compact;           /* pictures are to be stored small, and not quickly */
    uint64_t run;              /* tells this run's entries from the others */
    lm_map known;              /* for core/frame/fingerprints.h */
    size_t reused, drawn;      /* pictures, so far; one that this same run stored counts as drawn */
    size_t raw_bytes;          /* that were stored quickly */
    lm_evaluated_shot undrawn; /* the last, if its picture came from the cache; otherwise zeroed */
    /* The last picture that was stored quickly and whole: its entry, and its rows from the top. */
    lm_fingerprint base, base_bands[LM_PICTURE_BANDS];
} lm_reuse;

/* What the browser drew of a source's unchanged frame. */
typedef struct {
    lm_bytes png;
    const char *place;
    double time;
    bool is_exact; /* it too drew on Mesa, with the same shaders */
    bool is_matched;
    lm_frame_likeness likeness; /* of our picture to it, once it is matched */
} lm_browser_picture;

typedef enum {
    LM_SAMPLE_TEXEL,  /* of its `map`, filtered and decoded */
    LM_SAMPLE_LIGHT,  /* linear, before tone mapping, encoding and fog */
    LM_SAMPLE_OUTPUT, /* as it leaves the shader */
} lm_shader_stage;

typedef struct {
    size_t x, y;               /* from the top left */
    const lm_trace_step *step; /* the draw, from a trace of that pixel */
    lm_shader_stage stage;
} lm_shader_sample;

/* What a kind of source does. Each function is described where it is called, below. */
typedef struct {
    const char *noun; /* for messages: "a screenshot" */
    bool (*evaluate)(const lm_source *source, lm_arena *arena, const lm_shot *shot, lm_evaluated_shot *evaluated,
                     lm_error *err);
    bool (*draw)(const lm_evaluated_shot *evaluated, lm_arena *arena, lm_image *image, lm_warnings *warnings,
                 lm_error *err);

    /* The rest are NULL for a kind whose frames have no draws. */
    bool (*redraw)(const lm_source *source, const lm_frame *frame, lm_redraw redraw, lm_image image, lm_error *err);
    bool (*identify)(const lm_source *source, const lm_frame *frame, const bool *marked, lm_arena *arena,
                     lm_id_image *ids, lm_error *err);
    bool (*trace)(const lm_source *source, const lm_frame *frame, size_t x, size_t y, lm_arena *arena, lm_trace *trace,
                  lm_error *err);
    bool (*cuts_loops)(const lm_source *source, const lm_frame *frame, const lm_draw *draw, lm_error *err);
    bool (*check_animation)(const lm_source *source, const char *name, lm_error *err);
    void *(*second_state)(const lm_source *source, lm_arena *arena);
    const lm_source *(*original)(const lm_source *source, lm_error *err);
    bool (*can_draw)(const lm_source *source, const lm_frame *frame, lm_error *err); /* NULL if it can draw any */
    bool (*sample)(const lm_source *source, const lm_frame *frame, lm_shader_sample sample, lm_rgb *color,
                   lm_error *err);
    bool (*identity)(const lm_source *source, const lm_frame *frame, lm_hasher *hasher, lm_error *err);
} lm_source_kind;

/* It never changes once it is open, and a list that a kind has no use for is empty. */
struct lm_source {
    const lm_source_kind *kind;
    void *state;     /* the kind's own */
    lm_reuse *reuse; /* NULL for one that draws nothing */
    const char *path;
    lm_warnings warnings; /* from reading it */

    /* What a shot may choose. */
    lm_viewport size; /* where there are no viewports */
    lm_viewports viewports;
    lm_cameras cameras;
    lm_phases phases;
    lm_params params;
    lm_map param_index;     /* their positions, for lm_index_find */
    const char *looks_path; /* NULL if it names no looks file */
    lm_cursor looks_at;

    /* What probes and expressions may name. */
    lm_objects objects;
    lm_overlays overlays;
    lm_probes probes;
    lm_scope scope;

    LM_LIST(double) moments; /* the only times that it has, in order; none if it has any time */
    double bpm, beats_per_bar;
    double cycle;        /* the seconds that an average spans; 0 if it does not say */
    bool default_lights; /* it had none, and was given ours */
    bool has_post;       /* a scene's passes reach over so many pixels, so a smaller frame looks different */
    bool raw;            /* a picture's colour profile was left out */

    LM_LIST(lm_browser_picture) browser_pictures; /* by time */
};

/* Whether its frames have objects and draws, on which experiments can be made. */
static inline bool lm_source_has_draws(const lm_source *source)
{
    return source->kind->redraw != NULL;
}

/* Needs no GL. What it makes lives in `arena`, and the shot must outlive it. */
bool lm_source_evaluate(const lm_source *source, lm_arena *arena, const lm_shot *shot, lm_evaluated_shot *evaluated,
                        lm_error *err);
/* The frame's picture, before its grade and overlays. `warnings` hears of what could not be drawn. */
bool lm_source_draw(const lm_evaluated_shot *evaluated, lm_arena *arena, lm_image *image, lm_warnings *warnings,
                    lm_error *err);

/* Adds all but the Frame that decides what the one evaluated last shows: GL, which it opens, and a recording's file. */
bool lm_source_identity(const lm_source *source, const lm_frame *frame, lm_hasher *hasher, lm_error *err);

/* Experiments. Each takes the frame that was evaluated last, or a changed copy of it (core/frame/change.h). If its
 * picture came from the cache, that is drawn first. */

/* Needs no GL. A recording takes only the changes that its shaders can. The failure has no place. */
bool lm_source_can_draw(const lm_source *source, const lm_frame *frame, lm_error *err);
/* Draws it again, with the shadow maps and programs of the picture that was drawn last, so it compiles nothing. */
bool lm_source_redraw(const lm_source *source, const lm_frame *frame, lm_redraw redraw, lm_image image, lm_error *err);
/* Finds the draw behind each pixel, through its own shaders, `discard` included. Only draws that write depth hide
 * others, so any other shows only if `marked` (by draw; may be NULL) asks for it, and where it is not fully clear. */
bool lm_source_identify(const lm_source *source, const lm_frame *frame, const bool *marked, lm_arena *arena,
                        lm_id_image *ids, lm_error *err);
/* What each draw did to the pixel at (x, y), from the top left. */
bool lm_source_trace(const lm_source *source, const lm_frame *frame, size_t x, size_t y, lm_arena *arena,
                     lm_trace *trace, lm_error *err);
/* A colour inside a draw's shader. It keeps the shadow maps and reflections of the picture that was drawn last, or
 * draws them again. False with no failure if the shader has no such colour, or the draw misses the pixel. */
bool lm_source_sample(const lm_source *source, const lm_frame *frame, lm_shader_sample sample, lm_rgb *color,
                      lm_error *err);
/* Whether software GL ends the loops of this draw's fragment shader early, at any pixel. False on failure. */
bool lm_source_cuts_loops(const lm_source *source, const lm_frame *frame, const lm_draw *draw, lm_error *err);

/* The same source again, which can be evaluated without ending the first one's frame. It lives in `arena`. */
const lm_source *lm_source_twin(const lm_source *source, lm_arena *arena);
/* The source that has the browser's picture: this one, or the file that it changes. NULL if none has, or on failure. */
const lm_source *lm_source_original(const lm_source *source, lm_error *err);
/* The one that is nearest to this time, of a source that has some. */
lm_browser_picture *lm_source_browser_picture(const lm_source *source, double time);

/* Looking up what a user typed. These failures have no place, and offer the names there are. */

bool lm_source_check_animation(const lm_source *source, const char *name, lm_error *err);
/* As lm_objects_match. */
const bool *lm_source_match_objects(const lm_source *source, lm_arena *arena, const char *pattern, lm_error *err);
/* Fills in all but the value, and may borrow the name. `look` is any of the looks file, or NULL if there is none. Only
 * a frame can tell whether an LM_SET_VALUE is known, so follow it with lm_source_find_values. */
bool lm_source_find_setting(const lm_source *source, const lm_look *look, const char *name, lm_setting *setting,
                            lm_error *err);
/* The values with this name in a shot, which it evaluates. It fails if there is none that can change, with `no_value`
 * set where another shot may have one. */
bool lm_source_find_values(const lm_source *source, lm_arena *arena, const lm_shot *shot, const char *name,
                           lm_named_values *found, lm_error *err);
/* Whether all these values of the frame that was evaluated last, in full, can be set to others. */
bool lm_source_can_change(const lm_source *source, const lm_frame *frame, lm_named_values values, lm_error *err);

/* A copy of a look with its parameters compiled for the source. NULL if it cannot take one of them. */
const lm_look *lm_source_bind_look(const lm_source *source, lm_arena *arena, const lm_look *look, lm_error *err);
/* The source's probes and those of a suite's "probes", which replace any of the same name. */
bool lm_source_read_probes(const lm_source *source, lm_arena *arena, lm_cursor at, lm_probes *probes, lm_error *err);

#endif
