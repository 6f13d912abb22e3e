/* input.h: a value that was either typed after a flag or written in a JSON file. Both are read by the same code, and
 * each can say where it came from. */
#ifndef LM_CORE_SHOT_INPUT_H
#define LM_CORE_SHOT_INPUT_H

#include "core/base/cursor.h"
#include "core/base/text.h"

/* Borrows what it points to. Set `flag` and `text`, or `at`; zeroed, it stands for nothing given. */
typedef struct {
    const char *flag, *text;
    lm_cursor at;
} lm_input;

static inline bool lm_input_given(lm_input input)
{
    return input.flag || input.at.node;
}

/* These return false. */
bool lm_input_locate(lm_error *err, lm_input input);
bool lm_input_fail(lm_error *err, lm_input input, const char *hint, const char *format, ...) LM_PRINTF(4, 5);

/* The value as it would be typed: a JSON list has its items joined by commas. Empty after a failure. */
const char *lm_input_text(lm_arena *arena, lm_input input, lm_error *err);

/* `example` shows a right value, for the hint: "640,360". */
bool lm_input_numbers(lm_arena *arena, lm_input input, double *numbers, size_t count, const char *example,
                      lm_error *err);
double lm_input_number_in(lm_arena *arena, lm_input input, double min, double max, lm_error *err);
double lm_input_whole(lm_arena *arena, lm_input input, double min, double max, lm_error *err);
bool lm_input_bool(lm_input input, lm_error *err);
int lm_input_choice(lm_arena *arena, lm_input input, const lm_choices *choices, lm_error *err);

/* The items of a JSON list, or the parts of a text between commas, each with its place. */
typedef LM_LIST(lm_input) lm_inputs;
lm_inputs lm_input_split(lm_arena *arena, lm_input input, lm_error *err);

#endif
