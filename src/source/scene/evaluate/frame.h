/* frame.h: a Scene and a Shot evaluated into a Frame. It knows nothing of GL. */
#ifndef LM_SOURCE_SCENE_EVALUATE_FRAME_H
#define LM_SOURCE_SCENE_EVALUATE_FRAME_H

#include "source/scene/model/scene.h"
#include "source/source.h"

/* Makes the frames of one scene, keeping what does not change between them. For one thread at a time. */
typedef struct lm_evaluator lm_evaluator;
lm_evaluator *lm_evaluator_new(lm_arena *arena, const lm_scene *scene);
/* Those of all its frames. */
lm_objects lm_evaluator_objects(const lm_evaluator *evaluator);

/* Fills in all but the source. The frame lives in `arena`, and is good until this evaluator makes the next. */
bool lm_frame_build(lm_evaluator *evaluator, lm_arena *arena, const lm_shot *shot, lm_evaluated_shot *evaluated,
                    lm_error *err);
/* The same for a scene that stands on another source, from that source's frame of the shot. */
bool lm_frame_build_over(lm_evaluator *evaluator, lm_arena *arena, const lm_evaluated_shot *base,
                         lm_evaluated_shot *evaluated, lm_error *err);

#endif
