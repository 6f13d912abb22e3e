/* plot.h: line plots. Several stand side by side on the same axes, so that their heights can be compared. */
#ifndef LM_CORE_REPORT_PLOT_H
#define LM_CORE_REPORT_PLOT_H

#include "core/report/grid.h"

typedef struct {
    const lm_spot *values; /* in order of x; a NaN leaves a gap */
    size_t count;
    lm_ink ink;
    double thickness;
    bool dots; /* marks each value, where there is room */
} lm_series;

typedef struct {
    const char *title, *figure; /* above it, left and right; either may be NULL */
    const lm_series *series;    /* later ones are drawn over earlier ones */
    size_t count;
} lm_plot;

/* A range with round ends, and the step between its marks. */
typedef struct {
    double low, high, step;
} lm_scale;

/* The least such range, of at most about `marks` steps, that holds `low` to `high`. It is never empty. */
lm_scale lm_scale_around(double low, double high, double marks);

/* At most LM_MAX_GRID_CELLS plots. The y axis includes 0. `x_unit` follows each mark of the x axis: " s". */
lm_image lm_plots_draw(lm_arena *arena, lm_fonts *fonts, lm_heading heading, const char *x_unit, const lm_plot *plots,
                       size_t count);

#endif
