/* cure.h: trying a cure on a copy of the frame, and finding where the picture changed and whose pixels those are. */
#ifndef LM_ANALYSIS_DIAGNOSE_CURE_H
#define LM_ANALYSIS_DIAGNOSE_CURE_H

#include "analysis/diagnose/preview.h"
#include "analysis/diagnose/suspects.h"

/* The samples of a first look, at the suspects alone, and of a closer one at the whole scene. */
enum { LM_GLANCE = 96 * 54, LM_CLOSER = 320 * 180 };
/* A change of this many levels can be seen. */
enum { LM_VISIBLE = 12 };

/* A copy with its own lists of draws and lights. */
lm_frame lm_cure_frame(const lm_diagnosis *diagnosis);
/* Gives a draw of such a copy its own material and list of maps. */
lm_frame_material *lm_cure_material(const lm_diagnosis *diagnosis, lm_frame *trial, size_t draw);
/* The same preview of a changed frame. */
lm_preview lm_cure_preview(const lm_preview *preview, const lm_frame *trial);
lm_image lm_cure_draw(lm_diagnosis *diagnosis, const lm_preview *preview, const lm_frame *trial, const bool *kept);

/* Some of a preview's samples. */
typedef struct {
    bool *at;
    size_t count, total;
} lm_hits;

typedef bool lm_sample_test(const uint8_t *before, const uint8_t *after);
bool lm_differs_visibly(const uint8_t *before, const uint8_t *after);
lm_hits lm_hits_of(const lm_diagnosis *diagnosis, lm_image before, lm_image after, lm_sample_test *test);
/* Drops those that are not among the others too. */
void lm_hits_keep(lm_hits *hits, lm_hits others);
void lm_hits_set(lm_hits *hits, size_t sample, bool is_hit);
double lm_hits_luma(lm_hits hits, lm_image image);
static inline double lm_hits_share(lm_hits hits)
{
    return (double)hits.count / (double)hits.total;
}

typedef struct {
    const lm_draw *draw; /* one of its object's, with a hit */
    size_t seen, hits;   /* samples */
} lm_culprit;
typedef LM_LIST(lm_culprit) lm_culprits;

/* The objects of the marked draws that show at the hits, the most first. Other hits are dropped. */
lm_culprits lm_culprits_in(const lm_diagnosis *diagnosis, lm_id_image ids, const bool *marked, lm_hits *hits);
/* The same, from the ids of a preview of the whole picture. None after a failure. */
lm_culprits lm_culprits_find(lm_diagnosis *diagnosis, const lm_preview *preview, const bool *marked, lm_hits *hits);
/* Those with a twentieth of the first one's hits. */
lm_strings lm_culprit_names(const lm_diagnosis *diagnosis, lm_culprits culprits);

/* To one or two digits, for a value that the user is to type. */
double lm_round_up(double value, int digits);

#endif
