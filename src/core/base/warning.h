/* warning.h: things the user should know that do not stop the work. A warning is a code, objects and evidence. Its row
 * of warning_table.def makes the message from those. */
#ifndef LM_CORE_BASE_WARNING_H
#define LM_CORE_BASE_WARNING_H

#include "core/base/fingerprint.h"
#include "core/base/json.h"
#include "core/base/map.h"
#include "core/base/warning_type.h"

/* One named piece of evidence. A number that is not finite, and a text or JSON value that is NULL, is left out. */
typedef struct {
    const char *name;
    enum { LM_FACT_IS_JSON, LM_FACT_IS_NUMBER, LM_FACT_IS_FLAG, LM_FACT_IS_TEXT, LM_FACT_IS_LIST } type;
    const cJSON *json;
    double number;
    const char *text;
    const double *numbers;
    size_t count;
} lm_fact;
#define LM_FACT_NUMBER(key, value) ((lm_fact){(key), LM_FACT_IS_NUMBER, .number = (double)(value)})
#define LM_FACT_FLAG(key, value) ((lm_fact){(key), LM_FACT_IS_FLAG, .number = (bool)(value)})
#define LM_FACT_TEXT(key, value) ((lm_fact){(key), LM_FACT_IS_TEXT, .text = (value)})
#define LM_FACT_JSON(key, value) ((lm_fact){(key), LM_FACT_IS_JSON, .json = (value)})
#define LM_FACT_ARRAY(key, values, length) ((lm_fact){(key), LM_FACT_IS_LIST, .numbers = (values), .count = (length)})
#define LM_FACT_NUMBERS(key, ...) LM_FACT_ARRAY(key, ((double[]){__VA_ARGS__}), LM_COUNT(((double[]){__VA_ARGS__})))
#define LM_FACT_RGB(key, levels) LM_FACT_NUMBERS(key, (levels)[0], (levels)[1], (levels)[2])
#define LM_FACTS(...) (const lm_fact[]){{0}, __VA_ARGS__}, LM_COUNT(((const lm_fact[]){{0}, __VA_ARGS__}))

/* The facts as a JSON object, for evidence that is gathered before its warning is raised. */
#define LM_EVIDENCE(arena, ...) lm_evidence((arena), LM_FACTS(__VA_ARGS__))
cJSON *lm_evidence(lm_arena *arena, const lm_fact *facts, size_t count);

/* The warnings that a scene does not want to hear. Start with `{.pairs = {.arena = arena}}`. */
typedef struct {
    lm_map pairs;
    lm_fingerprint fingerprint; /* of them all */
} lm_ignored;

/* A NULL object stands for the whole code. */
void lm_ignore(lm_ignored *ignored, lm_warning_code code, const char *object);
/* `ignored` and `object` may be NULL. */
bool lm_is_ignored(const lm_ignored *ignored, lm_warning_code code, const char *object);

/* Start with `lm_warnings warnings = {.arena = arena}`. All that is added is copied into that arena. */
typedef struct {
    lm_arena *arena;
    lm_warning *items;
    size_t count, capacity;
    const lm_ignored *ignored; /* may be NULL */
    lm_map index;
} lm_warnings;

/* `object` may be NULL. A warning that is already there word for word is not added again. One that differs only in
 * the quoted name of its object joins the first; and so does any that follows a few of the same form. */
void lm_warn(lm_warnings *warnings, lm_warning_code code, const char *object, const cJSON *evidence);
/* The same from facts: LM_WARN(warnings, LM_WARNING_FLAT_SCORE, NULL, LM_FACT_NUMBER("candidates", 12)). */
#define LM_WARN(warnings, code, object, ...) lm_warn_of_facts((warnings), (code), (object), LM_FACTS(__VA_ARGS__))
void lm_warn_of_facts(lm_warnings *warnings, lm_warning_code code, const char *object, const lm_fact *facts,
                      size_t count);
/* One warning for all the objects, with the one that the evidence is about first. Repeats count once. */
void lm_warn_of_objects(lm_warnings *warnings, lm_warning_code code, lm_strings objects, const cJSON *evidence);
/* Says that `feature` ("clearcoat") is left out of `object`, which may be NULL. One warning for each feature. */
void lm_warn_unsupported(lm_warnings *warnings, const char *feature, const char *object);
/* These leave out a warning that is there word for word, or whose objects are all ignored. */
void lm_warnings_add(lm_warnings *warnings, const lm_warning *warning);
void lm_warnings_add_all(lm_warnings *warnings, const lm_warnings *more);

/* A text that is equal for two warnings that say the same of the same object, with other figures. */
const char *lm_warning_gist(lm_arena *arena, const lm_warning *warning);

#endif
