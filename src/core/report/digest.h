/* digest.h: a run's warnings for people to read, with each said once however many shots gave it. */
#ifndef LM_CORE_REPORT_DIGEST_H
#define LM_CORE_REPORT_DIGEST_H

#include "core/result/result.h"

typedef struct {
    const char *code, *message;
    lm_strings shots; /* none for a warning about the whole run */
} lm_digested_warning;
typedef LM_LIST(lm_digested_warning *) lm_digest;

lm_digest lm_digest_warnings(lm_arena *arena, const lm_result *result);

#endif
