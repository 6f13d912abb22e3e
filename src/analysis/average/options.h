/* options.h: what is asked of an average. */
#ifndef LM_ANALYSIS_AVERAGE_OPTIONS_H
#define LM_ANALYSIS_AVERAGE_OPTIONS_H

#include "core/measure/measure.h"

typedef struct {
    double span; /* seconds, from the shot's time */
    /* A fixed recipe, always drawn at full size. With both 0, frames are added until the mean is sure. */
    size_t frames;
    double interval;
    bool full_size; /* never draw smaller frames */
    double enough;  /* an error in the mean luma that will do, however dim the shot; usually 0 */
    const lm_measure_options *measures;
    /* May be NULL. Called after each frame, with the number that this shot is known to need still. */
    void (*on_frame)(void *listener, size_t left);
    void *listener;
} lm_average_options;

#endif
