/* deform.h: what moves a geometry's vertices: morph targets first, then a skin. frame/ applies both on the CPU. */
#ifndef LM_SOURCE_SCENE_MODEL_DEFORM_H
#define LM_SOURCE_SCENE_MODEL_DEFORM_H

#include "core/frame/geometry.h"

typedef enum { LM_MORPH_POSITION, LM_MORPH_NORMAL, LM_MORPH_COLOR, LM_MORPH_KINDS } lm_morph_kind;

/* Each attribute has an item for every vertex of the geometry, or NULL values where the target changes nothing. */
typedef struct {
    lm_attribute attributes[LM_MORPH_KINDS];
} lm_morph_target;

typedef struct {
    const lm_morph_target *targets;
    const double *weights; /* one for each target, used unless an animation gives others */
    size_t count;
    bool relative; /* the targets are offsets, not the moved vertices themselves */
} lm_morph;

/* The geometry has `skinIndex` and `skinWeight`, four of each a vertex. */
typedef struct {
    const struct lm_node **joints; /* NULL for one that stands at the world's origin */
    const lm_mat4 *inverse_binds;  /* one for each joint */
    size_t joint_count;
    lm_mat4 bind;  /* bindMatrix */
    bool detached; /* bindMode: the object's own transform moves it too */
} lm_skin;

/* These check a finished geometry against what deforms it. The failure has no place. */
bool lm_morph_check(const lm_morph *morph, const lm_geometry *geometry, lm_error *err);
bool lm_skin_check(const lm_skin *skin, const lm_geometry *geometry, lm_error *err);

/* Makes each vertex's `skinWeight` add up to 1, as three.js's loaders do. */
void lm_skin_normalize_weights(lm_geometry *geometry);

#endif
