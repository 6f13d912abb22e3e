/* shapley.h: sharing a change among the factors that made it. A factor's Shapley value is what switching it adds, on
 * average over every order in which the factors could be switched. Arithmetic only. */
#ifndef LM_ANALYSIS_EXPLAIN_SHAPLEY_H
#define LM_ANALYSIS_EXPLAIN_SHAPLEY_H

#include <stdint.h>

#include "core/base/error.h"

enum { LM_MOST_CHEAP_FACTORS = 5 };

/* The dear factors come first. Each mix of them takes a frame, from which every mix of the cheap ones can be read. */
typedef struct {
    size_t dear, cheap;
    /* Fills values[m] for each mask m of the cheap factors, with the dear ones switched as `on` says. */
    bool (*measure)(void *host, size_t moment, const bool *on, double *values, lm_error *err);
    void *host;
} lm_game;

/* Each of these adds one value for each factor to `effects`, and together they are the whole change at that moment. */

/* Over every order, from 2^dear frames. */
bool lm_shapley_exact(const lm_game *game, size_t moment, double *effects, lm_error *err);
/* Over one order of the dear factors, from dear + 1 frames, and over every place of the cheap ones in it. */
bool lm_shapley_along(const lm_game *game, size_t moment, const size_t *order, double *effects, lm_error *err);

/* Order number `index` of a fixed series. Each odd one is the one before, reversed. */
void lm_shapley_order(size_t index, size_t *order, size_t count);

#endif
