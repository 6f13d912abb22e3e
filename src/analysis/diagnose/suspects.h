/* suspects.h: choosing the draws that may have a fault, from the draw list and the finished pixels alone. */
#ifndef LM_ANALYSIS_DIAGNOSE_SUSPECTS_H
#define LM_ANALYSIS_DIAGNOSE_SUSPECTS_H

#include "analysis/diagnose/diagnosis.h"
#include "analysis/diagnose/placement.h"

typedef struct {
    size_t draw;
    lm_extent extent;
} lm_suspect;

typedef struct {
    LM_LIST(lm_suspect) list;
    bool *marked; /* by draw */
} lm_suspects;

lm_suspects lm_suspects_new(const lm_diagnosis *diagnosis);
/* Unless it is there already, is off the picture, or the scene ignores the code for it. */
void lm_suspects_add(const lm_diagnosis *diagnosis, lm_suspects *suspects, lm_warning_code code, size_t draw);
/* Keeps those with the most pixels for their vertices, up to a share of the frame's vertices: a small picture saves
 * the cost of pixels only. They are left with the largest first. */
void lm_suspects_limit(const lm_diagnosis *diagnosis, lm_suspects *suspects);
lm_extent lm_suspects_extent(const lm_suspects *suspects);

double lm_draw_vertices(const lm_draw *draw);
/* So many see-through pieces that a small picture of them costs as much as the whole. */
bool lm_draw_is_swarm(const lm_draw *draw);
/* How many vertices a first look may draw. */
double lm_vertex_allowance(const lm_frame *frame);
/* The share of the whole picture that lies in `part` and has no channel above `level`, from a grid of samples. */
double lm_dark_share(lm_image picture, lm_extent part, int level);
/* Whether the warnings so far say that some of the app's light or shading is missing from the picture. If not,
 * what is dark must still be dark in lm_preview_in_browser. */
bool lm_light_is_left_out(const lm_diagnosis *diagnosis);

static inline bool lm_draw_is_lit(const lm_draw *draw)
{
    return 1U << draw->material->type & LM_TYPES_LIT;
}

#endif
