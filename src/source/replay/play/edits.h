/* edits.h: what to do differently while playing. Zeroed, it changes nothing. */
#ifndef LM_SOURCE_REPLAY_PLAY_EDITS_H
#define LM_SOURCE_REPLAY_PLAY_EDITS_H

#include "source/replay/recording.h"

typedef struct {
    bool dropped;
    lm_recorded_value *uniforms;    /* in place of a draw's; or NULL */
    const lm_recorded_state *state; /* likewise */
    lm_recorded_binding *textures;  /* likewise */
    const lm_recorded_clear *clear; /* in place of a clear's; or NULL */
} lm_command_edit;

typedef struct {
    lm_command_edit *commands; /* by command, up to the moment's end; or NULL */
    bool *other_color_space;   /* by texture of RGBA bytes: sRGB if it was linear, and the reverse; or NULL */
} lm_replay_edits;

static inline lm_command_edit lm_edit_of(const lm_replay_edits *edits, size_t command)
{
    return edits->commands ? edits->commands[command] : (lm_command_edit){0};
}

static inline lm_recorded_draw lm_edited_draw(const lm_recorded_command *command, lm_command_edit edit)
{
    lm_recorded_draw draw = command->draw;
    draw.uniforms = edit.uniforms ? edit.uniforms : draw.uniforms;
    draw.state = edit.state ? edit.state : draw.state;
    draw.textures.items = edit.textures ? edit.textures : draw.textures.items;
    return draw;
}

#endif
