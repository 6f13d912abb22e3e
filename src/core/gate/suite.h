/* suite.h: a suite file as it was written. Reading one opens no scene, picture or golden file. */
#ifndef LM_CORE_GATE_SUITE_H
#define LM_CORE_GATE_SUITE_H

#include "core/base/map.h"
#include "core/shot/request.h"

#define LM_GOLDEN_ENDING ".golden.json"

typedef struct {
    lm_cursor at; /* its key says what it applies to */
    double value;
} lm_tolerance;

/* What both a suite and one of its shots may say. The shot's word is the stronger. */
typedef struct {
    LM_LIST(lm_tolerance) tolerances;
    lm_map tolerances_by_key;
    lm_strings fail_on, allow; /* warning codes */
    bool golden, pictures;
    bool pictures_asked; /* the file says "pictures": true, so a golden without one is not enough */
} lm_rules;

/* One member of "shots". Its lists and globs make it stand for several shots. */
typedef struct {
    const char *name;
    lm_cursor at;
    lm_cursor scene, image; /* one of them is given */
    lm_cursor probes;
    const char *reference; /* the path of a picture to match, or NULL */
    bool average;
    size_t frames; /* these two are a fixed recipe for the average; 0 where not given */
    double interval;
    lm_request request;
    lm_rules rules;
} lm_entry;

typedef struct {
    const char *name; /* the expression itself, unless it was given one */
    const char *text;
    lm_cursor at;
} lm_expectation;

typedef struct {
    const char *path;
    const char *golden_path, *pictures_folder;
    LM_LIST(lm_entry *) entries; /* at least one */
    LM_LIST(lm_expectation) expectations;
    lm_rules rules;
} lm_suite;

/* NULL on failure. */
const lm_suite *lm_suite_read(lm_arena *arena, const lm_document *document, lm_error *err);

/* NAME.golden.json, for the suite at NAME.json. */
const char *lm_suite_golden_path(lm_arena *arena, const char *path);

/* Whether a warning fails the gate for this entry's shots. */
bool lm_suite_fails_on(const lm_suite *suite, const lm_entry *entry, lm_warning_code code);
/* Whether it means that the picture is not the user's, and so must never become a golden. */
bool lm_warning_spoils_picture(lm_warning_code code);

#endif
