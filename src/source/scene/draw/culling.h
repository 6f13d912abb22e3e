/* culling.h: which instances of a draw can reach the picture. three.js sends them all to the GPU; here every vertex
 * costs CPU time on one thread, so those outside the view are left out, which changes no pixel. */
#ifndef LM_SOURCE_SCENE_DRAW_CULLING_H
#define LM_SOURCE_SCENE_DRAW_CULLING_H

#include "core/frame/frame.h"

typedef struct {
    size_t first, count;
} lm_instance_run;
typedef LM_LIST(lm_instance_run) lm_instance_runs;

/* Its visible instances, or those of an InstancedBufferGeometry; otherwise 1. */
size_t lm_instance_count(const lm_draw *draw);
/* In order. */
lm_instance_runs lm_instances_in_view(lm_arena *arena, const lm_draw *draw, const lm_view *view);

#endif
