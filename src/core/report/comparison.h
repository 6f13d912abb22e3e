/* comparison.h: a ranking as pictures and as a page. `pictures` has one for each of the result's shots, in its order.
 */
#ifndef LM_CORE_REPORT_COMPARISON_H
#define LM_CORE_REPORT_COMPARISON_H

#include "core/report/ranking.h"
#include "core/report/sheet.h"

/* These two take at most LM_MAX_GRID_CELLS shots. */
lm_image lm_comparison_sheet(lm_arena *arena, lm_fonts *fonts, const lm_ranking *ranking, const lm_image *pictures);
lm_image lm_comparison_plot(lm_arena *arena, lm_fonts *fonts, const lm_ranking *ranking);

void lm_comparison_write_html(lm_text *out, const lm_result *result, const lm_ranking *ranking,
                              const lm_image *pictures, lm_image plot);

#endif
