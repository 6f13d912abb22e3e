/* warning_groups.h: a run's warnings for people to read, with each said once however many shots gave it. */
#ifndef LM_CORE_REPORT_WARNING_GROUPS_H
#define LM_CORE_REPORT_WARNING_GROUPS_H

#include "core/result/result.h"

typedef struct {
    const char *code, *message;
    lm_strings shots; /* none for a warning about the whole run */
} lm_warning_group;
typedef LM_LIST(lm_warning_group *) lm_warning_groups;

lm_warning_groups lm_group_warnings(lm_arena *arena, const lm_result *result);

#endif
