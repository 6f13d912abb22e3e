/* player.h: running a recording's commands on GL. */
#ifndef LM_SOURCE_REPLAY_PLAY_PLAYER_H
#define LM_SOURCE_REPLAY_PLAY_PLAYER_H

#include "gl/context.h"
#include "gl/target.h"
#include "source/replay/play/edits.h"
#include "source/replay/play/objects.h"

typedef struct {
    lm_replay_objects objects;
    lm_recorded_parts layout;
    lm_parts parts;
    const lm_recorded_moment *moment; /* that was played last; NULL for none */
    struct {
        lm_target picture, ids, preview, averaged, pixel;
    } own; /* not the recording's, so they outlive it */
} lm_player;

/* GL keeps the objects of one recording, the last that was asked for, so memory does not grow along a suite. */
lm_player *lm_player_of(lm_gl_context *context, const lm_recording *recording, lm_error *err);

/* Brings every texture that the moment uses to how the commands before `end` leave it. It runs only those that it must:
 * none whose result GL still holds, and none that the moment owes nothing to. */
bool lm_player_play(lm_player *player, const lm_recorded_moment *moment, size_t end, const lm_replay_edits *edits,
                    lm_error *err);
/* Goes on from there, with every command from `first` up to `end`. */
bool lm_player_run(lm_player *player, size_t first, size_t end, const lm_replay_edits *edits, lm_error *err);
/* Whether any texture had to be emptied for them. */
bool lm_player_set_color_spaces(lm_player *player, const lm_replay_edits *edits);
/* Binds `player->own.picture`, with the texture's colours as bytes, and its samples averaged. */
bool lm_player_resolve(lm_player *player, const lm_recorded_texture *canvas, lm_error *err);

/* These set GL up as WebGL has it, and put it back as other sources expect it. */
void lm_player_begin(void);
void lm_player_end(void);

#endif
