/* preview.h: the frame under diagnosis at a lower resolution, for experiments that cost little. */
#ifndef LM_ANALYSIS_DIAGNOSE_PREVIEW_H
#define LM_ANALYSIS_DIAGNOSE_PREVIEW_H

#include "analysis/diagnose/diagnosis.h"
#include "core/frame/change.h"

typedef struct {
    lm_frame frame;
    lm_extent window; /* the part that is drawn, in this frame's pixels */
    bool marks_nan;   /* as in lm_redraw */
} lm_preview;

/* Of this part of the picture, with a sample every `step` pixels. */
lm_preview lm_preview_of(const lm_diagnosis *diagnosis, lm_extent part, double step);
/* Of the whole picture, in about this many samples. */
lm_preview lm_preview_of_all(const lm_diagnosis *diagnosis, double samples);
void lm_preview_change(lm_preview *preview, lm_change change);

/* `kept` is by draw, or NULL for all. After a failure the image is black. */
lm_image lm_preview_draw(lm_diagnosis *diagnosis, const lm_preview *preview, const bool *kept, bool keeps_depth);
/* The draw behind each sample of the whole preview, as lm_source_identify gives it. */
bool lm_preview_identify(lm_diagnosis *diagnosis, const lm_preview *preview, const bool *kept, const bool *marked,
                         lm_id_image *ids);
/* The finished picture's pixel under each sample. */
lm_image lm_preview_finished(lm_diagnosis *diagnosis, const lm_preview *preview);
/* The same of the browser's picture, where that is known and differs from ours. */
lm_image lm_preview_in_browser(lm_diagnosis *diagnosis, const lm_preview *preview);

#endif
