/* support.h: cmocka, and what every unit test needs besides. */
#ifndef LM_TESTS_SUPPORT_H
#define LM_TESTS_SUPPORT_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "core/base/cursor.h"

/* Written so that NaN fails: cmocka's assert_float_equal lets it pass. */
#define assert_near(actual, expected, tolerance)                             \
    do {                                                                     \
        const double actual_ = (actual), expected_ = (expected);             \
        if (!(fabs(actual_ - expected_) <= (tolerance)))                     \
            fail_msg("%s is %.17g, not %.17g", #actual, actual_, expected_); \
    } while (0)

#define assert_contains(text, part)                            \
    do {                                                       \
        const char *text_ = (text), *part_ = (part);           \
        if (!strstr(text_, part_))                             \
            fail_msg("\"%s\" is not in \"%s\"", part_, text_); \
    } while (0)

#define assert_no_error(err)                                  \
    do {                                                      \
        if (lm_failed(err))                                   \
            fail_msg("%s: %s", (err)->place, (err)->message); \
    } while (0)

/* A test whose `*state` is an lm_arena, released afterwards. */
#define arena_test(test) cmocka_unit_test_setup_teardown(test, open_test_arena, release_test_arena)
int open_test_arena(void **state);
int release_test_arena(void **state);

/* Seeded, for property tests: the next number from `low` up to `high`. */
double random_between(uint64_t *seed, double low, double high);

/* The root of a document named "test.json", which must parse. */
lm_cursor parse_json(lm_arena *arena, const char *text);

/* Writes a file in a folder that is removed with the arena, and returns its path. */
const char *write_test_file(lm_arena *arena, const char *name, const char *text);

#endif
