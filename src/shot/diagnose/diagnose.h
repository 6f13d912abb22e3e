/* diagnose.h: the warnings that say why a rendered frame looks wrong. docs/warnings.md has each rule. */
#ifndef LM_SHOT_DIAGNOSE_DIAGNOSE_H
#define LM_SHOT_DIAGNOSE_DIAGNOSE_H

#include "render/render.h"
#include "shot/take.h"

/* Call straight after the take's image is drawn, before its grade. */
bool lm_diagnose_scene(lm_renderer *renderer, lm_take *take, lm_error *err);
/* Call once its overlays are painted. */
void lm_diagnose_overlays(lm_take *take);

#endif
