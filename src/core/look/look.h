/* look.h: one resolved look, as plain data, and the keys by which its values are read, set and exchanged. */
#ifndef LM_CORE_LOOK_LOOK_H
#define LM_CORE_LOOK_LOOK_H

#include "core/base/warning.h"
#include "core/color/grade.h"
#include "core/expr/expr.h"
#include "core/look/sequence.h"

#define LM_MOST_LEVEL 2.0
#define LM_TINT_LUMINANCE 0.72
#define LM_MOST_TINT_BOOST 2.2

typedef enum {
    LM_LOOK_LEVELS,
    LM_LOOK_GRADE,
    LM_LOOK_TINT,
    LM_LOOK_SEQUENCE,
    LM_LOOK_PARAMS,
    LM_LOOK_SECTIONS
} lm_look_section;
extern const char *const lm_look_section_names[LM_LOOK_SECTIONS];

/* One value of a look. */
typedef struct {
    lm_look_section section;
    size_t index;       /* among the section's members; unused for the tint and for a parameter */
    const char *member; /* "lasers", "gamma", "depth", a parameter's name; NULL for the tint */
} lm_look_key;
typedef LM_LIST(lm_look_key) lm_look_keys;

typedef struct {
    const char *name;
    lm_cursor at;         /* as it was written */
    const lm_expr *value; /* NULL until the look is bound to a scene */
} lm_look_param;
typedef LM_LIST(lm_look_param) lm_look_params;

typedef struct {
    lm_value typed;
    bool normalize;
    lm_rgb linear; /* what expressions see */
    bool capped;   /* the boost was not enough to reach the luminance */
} lm_tint;

typedef struct {
    const char *name, *title; /* the title may be NULL */
    bool absolute;
    lm_strings level_names; /* the same for every look of a file */
    double *levels;
    lm_grade grade;
    lm_tint tint;
    lm_sequence sequence;
    lm_look_params params;
    lm_look_keys edits;   /* the values that come from the edits file */
    lm_warnings warnings; /* the limits that resolving it hit, for the commands that study looks to pass on */
} lm_look;

/* What stands where there is no look: no name and no levels, a neutral grade, a white tint, a unified sequence. */
lm_look lm_look_neutral(void);
/* A copy whose values can be set without changing the original's. */
lm_look lm_look_copy(lm_arena *arena, const lm_look *look);

/* The members that a section can have. There are none for the tint, and the parameters are the look's own. */
lm_names lm_look_members(const lm_look *look, lm_look_section section);
/* The section of "levels.X", "grade.X", "tint" or "sequence.X"; LM_LOOK_PARAMS for any other name. */
lm_look_section lm_look_section_of(const char *name);
/* Any name but one of those is taken for a parameter's. The key borrows it. The failure has no place. */
bool lm_look_key_find(const lm_look *look, const char *name, lm_look_key *key, lm_error *err);
/* As --set spells it. */
const char *lm_look_key_name(lm_arena *arena, lm_look_key key);
/* Every key of the look but those of its parameters. */
lm_look_keys lm_look_own_keys(lm_arena *arena, const lm_look *look);

/* These two are not for parameters. The tint is got as typed, and normalised when set. A wrong type or a value out of
 * range is a failure with no place, and changes nothing. */
lm_value lm_look_get(const lm_look *look, lm_look_key key);
bool lm_look_set(lm_look *look, lm_look_key key, lm_value value, lm_error *err);
/* The nearest value that a level or a channel of the grade can have. */
double lm_look_clamp(lm_look_key key, double value);
/* NULL if the look leaves the parameter to the scene. */
const lm_look_param *lm_look_find_param(const lm_look *look, const char *name);

/* For mixing two looks of one file: gives a copy of one the other's value at one of its own keys. */
void lm_look_take(lm_look *look, const lm_look *other, lm_look_key key);

#endif
