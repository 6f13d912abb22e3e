/* fixed.h: expressions that are evaluated while loading, for what is built once and shared by every shot: geometry,
 * counts, curves and gradients. Each parameter that they read is marked, so that setting it for a shot is refused. */
#ifndef LM_SOURCE_SCENE_READ_NATIVE_FIXED_H
#define LM_SOURCE_SCENE_READ_NATIVE_FIXED_H

#include "source/scene/read/native/reader.h"

bool lm_read_fixed(lm_reader *reader, lm_cursor at, lm_value *value);
/* These give 0, or `min`, after a failure. */
double lm_read_fixed_number(lm_reader *reader, lm_cursor at);
size_t lm_read_fixed_whole(lm_reader *reader, lm_cursor at, size_t min, size_t max);
bool lm_read_fixed_vector(lm_reader *reader, lm_cursor at, size_t count, double *components);

/* One vertex after another of a generated geometry. Release `arena` when done. */
typedef struct {
    lm_reader *reader;
    const lm_instances *owner; /* of the geometry's own names */
    double index, u, v;
    lm_arena arena;
    lm_value *param_values;
    bool *param_known;
    lm_cursor asker;
    const char *through; /* the parameter that is being evaluated */
} lm_generator;

lm_generator lm_generator_start(lm_reader *reader, const lm_instances *owner);
/* Values from before are no longer good. */
void lm_generator_move(lm_generator *generator, double index, double u, double v);
bool lm_generator_evaluate(lm_generator *generator, const lm_expr *expr, lm_value *value);

#endif
