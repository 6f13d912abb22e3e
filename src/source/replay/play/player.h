/* player.h: running a recording's commands on GL. */
#ifndef LM_SOURCE_REPLAY_PLAY_PLAYER_H
#define LM_SOURCE_REPLAY_PLAY_PLAYER_H

#include "gl/context.h"
#include "gl/target.h"
#include "source/replay/play/edits.h"
#include "source/replay/play/objects.h"

typedef struct {
    lm_replay_objects objects;
    const lm_recorded_moment *moment; /* that the textures are at the start or the end of; NULL for none */
    bool is_at_start;
    bool past_is_edited; /* what came before the moment's start was not run as recorded */
    GLuint *saved;       /* by texture: a copy from the moment's start, if its frame paints over earlier work */
    struct {
        lm_target picture, ids, preview, averaged, pixel;
    } own; /* not the recording's, so they outlive it */
} lm_player;

/* GL keeps the objects of one recording, the last that was asked for, so memory does not grow along a suite. */
lm_player *lm_player_of(lm_gl_context *context, const lm_recording *recording, lm_error *err);

/* Brings the textures to the start of the moment's frame. That costs a few copies if it was the last one played, and
 * the edits leave its past alone. */
bool lm_player_rewind(lm_player *player, const lm_recorded_moment *moment, const lm_replay_edits *edits, lm_error *err);
/* Runs the commands from `first` up to `end`. */
bool lm_player_run(lm_player *player, size_t first, size_t end, const lm_replay_edits *edits, lm_error *err);
/* Binds `player->own.picture`, with the texture's colours as bytes, and its samples averaged. */
bool lm_player_resolve(lm_player *player, const lm_recorded_texture *canvas, lm_error *err);

/* These set GL up as WebGL has it, and put it back as other sources expect it. */
void lm_player_begin(void);
void lm_player_end(void);

#endif
