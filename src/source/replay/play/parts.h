/* parts.h: a recording's textures as the parts of core/base/schedule.h, and what each command does to them. Each face
 * of a flat or cube texture is a part, and all its mipmaps are one more, so that a pass that renews them all owes
 * nothing to earlier frames. Any other texture is one part. */
#ifndef LM_SOURCE_REPLAY_PLAY_PARTS_H
#define LM_SOURCE_REPLAY_PLAY_PARTS_H

#include "core/base/schedule.h"
#include "source/replay/recording.h"

typedef struct {
    const lm_recorded_texture *texture;
    GLint first_level, end_level;
    GLint layer; /* -1 for all */
} lm_texture_part;

typedef struct {
    const lm_recording *recording;
    LM_LIST(lm_texture_part) parts;
    size_t *first;         /* by texture, and one more for the end */
    lm_accesses *accesses; /* by command */
} lm_recorded_parts;

lm_recorded_parts lm_recorded_parts_of(lm_arena *arena, const lm_recording *recording);

#endif
