/* rules.h: WebGL's rules on what may be used together. Desktop GL lets most of these faults pass, and what it then
 * draws is undefined. Each returns the fault as a sentence, or NULL, and is given only entries that were read whole. */
#ifndef LM_SOURCE_REPLAY_READ_RULES_H
#define LM_SOURCE_REPLAY_READ_RULES_H

#include "source/replay/recording.h"

const char *lm_texture_fault(const lm_recorded_texture *texture);
const char *lm_target_fault(const lm_recorded_target *target);
/* Of its format and type, and of its box. */
const char *lm_upload_layout_fault(const lm_recorded_upload *upload);
const char *lm_upload_box_fault(const lm_recorded_upload *upload);
const char *lm_blit_fault(const lm_recorded_blit *blit, const lm_recorded_target *to);
const char *lm_binding_fault(const lm_recorded_binding *binding, const lm_recorded_target *target);
/* `type` is that of a sampler uniform that reads the binding. */
const char *lm_sampling_fault(GLenum type, const lm_recorded_binding *binding);

#endif
