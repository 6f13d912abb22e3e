/* take.h: one picture, rendered or read, with its numbers. Needs no GL. */
#ifndef LM_SHOT_TAKE_H
#define LM_SHOT_TAKE_H

#include "frame/frame.h"
#include "result/mark.h"
#include "result/result.h"
#include "shot/overlays.h"
#include "shot/plan.h"

/* Lives in the arena that it was made in: use one for each take, so that memory stays flat over a run. */
typedef struct {
    const lm_frame *frame; /* NULL for a picture that was read; good until the next take of its scene */
    lm_image image;
    lm_painting overlays; /* with the picture before them */
    double pixel_ratio;
    cJSON *method, *measures;
    cJSON *unmeasured; /* why each null probe is null; NULL if none is */
    cJSON *browser;    /* how well an export matches the browser's picture; NULL if it has none */
    lm_marks marks;    /* where they were taken */
    lm_warnings warnings;
} lm_take;

/* Decodes and measures the bytes of a picture file. A failure has no place. */
bool lm_take_picture(lm_arena *arena, lm_bytes file, const lm_request *request, lm_take *take, lm_error *err);

/* Gives a take that has its image the measures and the warnings that need only pixels. A failure has no place. */
bool lm_take_measure(lm_arena *arena, const lm_measure_options *options, lm_take *take, lm_error *err);

/* These note where a measure was taken, copying the text. A ring is the report's object, and may be null. */
void lm_take_mark(lm_arena *arena, lm_take *take, lm_mark_shape shape, lm_patch patch, const char *label);
void lm_take_mark_ring(lm_arena *arena, lm_take *take, const char *name, const cJSON *ring);
void lm_take_mark_area(lm_arena *arena, lm_take *take, const char *name, lm_box box, double mean_luma);

/* These copy what the report keeps of a take into a new shot of the result. */
lm_shot_result *lm_take_record(lm_result *result, const char *name, const lm_take *take);
lm_shot_result *lm_take_record_rendered(lm_result *result, const lm_planned_shot *planned, const lm_take *take);

#endif
