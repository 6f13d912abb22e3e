/* request.h: which shots are wanted and how to measure them, before any scene is read. It is filled by key, so the
 * flags of a command and the keys of a suite's shot get the same parsing and the same checks. */
#ifndef LM_CORE_SHOT_REQUEST_H
#define LM_CORE_SHOT_REQUEST_H

#include "core/measure/measure.h"
#include "core/shot/input.h"
#include "core/shot/shot.h"

/* One NAME=VALUE. The value is compiled once there is a scene. */
typedef struct {
    const char *name;
    lm_input value;
} lm_assignment;

/* It borrows from its inputs, so their documents must outlive it. */
typedef struct {
    lm_arena *arena;

    lm_inputs phases, cameras, looks, viewports; /* each a name, a list or "all" */
    lm_input looks_file;                         /* its text is the path, as seen from where the command runs */
    LM_LIST(double) times;
    lm_input animation;
    LM_LIST(lm_assignment) assignments;
    double width, height, pixel_ratio; /* 0 where not given */
    lm_input sized_by;                 /* the last of those to be given */
    lm_render_overrides renderer;
    bool no_overlays;

    bool raw;
    lm_measure_options measures; /* a rendered shot has its own pixel ratio */
    LM_LIST(size_t) rings;       /* these two lists back those of `measures` */
    LM_LIST(lm_point) pixels;
} lm_request;

lm_request lm_request_new(lm_arena *arena);

/* `key` is a flag's name in camelCase. A list given twice grows; any other value is replaced. */
bool lm_request_set(lm_request *request, const char *key, lm_input input, lm_error *err);

typedef enum { LM_FOR_SCENE = 1 << 0, LM_FOR_PICTURE = 1 << 1 } lm_request_subject;
/* Takes from a JSON object every key that applies to the subject. Closing the fields then refuses the others. */
bool lm_request_read(lm_request *request, lm_fields *fields, lm_request_subject subject);

#endif
