/* warning_codes.h: the one table of warning codes. Suites name them in "failOn" and "allow", so they never change. */
#ifndef LM_BASE_WARNING_CODES_H
#define LM_BASE_WARNING_CODES_H

#include <stddef.h>

typedef struct {
    const char *name;
    const char *summary;
} lm_warning_code;

/* In alphabetical order. */
extern const lm_warning_code lm_warning_codes[];
extern const size_t lm_warning_code_count;

#endif
