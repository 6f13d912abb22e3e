/* checks_page.h: a gate's verdict as one self-contained page, failures first. */
#ifndef LM_CORE_REPORT_CHECKS_PAGE_H
#define LM_CORE_REPORT_CHECKS_PAGE_H

#include "core/base/bytes.h"
#include "core/base/error.h"
#include "core/result/verdict.h"

/* Gives the PNG that a shot's `views` name by this path. */
typedef struct {
    bool (*read)(const void *context, lm_arena *arena, const char *path, lm_bytes *png, lm_error *err);
    const void *context;
} lm_view_reader;

/* The shots have the extras of shot_views.h. */
bool lm_checks_write_html(lm_text *out, const lm_result *result, const lm_verdict *verdict, lm_view_reader views,
                          lm_error *err);

#endif
