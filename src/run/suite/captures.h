/* captures.h: what `lookmeter capture` left in a folder. */
#ifndef LM_RUN_SUITE_CAPTURES_H
#define LM_RUN_SUITE_CAPTURES_H

#include "core/base/text.h"
#include "platform/file.h"

typedef struct {
    const char *name;
    const char *recording, *scene_export, *screenshot; /* paths; NULL for a file that is not there */
} lm_capture;

typedef LM_LIST(lm_capture) lm_captures;

/* In the order of their names. A folder with none is a failure. */
bool lm_captures_find(lm_arena *arena, const char *folder, lm_captures *captures, lm_error *err);

/* The pixel ratio that capture noted in a screenshot, as its density. It is 1 if there is none. */
double lm_capture_pixel_ratio(lm_bytes png);

#endif
