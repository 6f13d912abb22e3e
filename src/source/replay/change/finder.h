/* finder.h: what the parts that turn a changed Frame into edits share. */
#ifndef LM_SOURCE_REPLAY_CHANGE_FINDER_H
#define LM_SOURCE_REPLAY_CHANGE_FINDER_H

#include "source/replay/evaluate/moment.h"
#include "source/replay/evaluate/uniforms.h"
#include "source/replay/play/edits.h"

typedef struct {
    lm_arena *arena;
    const lm_replayed_moment *recorded;
    const lm_frame *was, *is;
    lm_replay_edits *edits;
    lm_error *err;
} lm_edit_finder;

/* NULL for a command that is no draw. */
static inline const lm_recorded_draw *lm_finder_draw(const lm_edit_finder *work, size_t command)
{
    return work->recorded->names->owners[command] ? &work->recorded->recording->commands.items[command].draw : NULL;
}

lm_command_edit *lm_finder_edit(lm_edit_finder *work, size_t command);
/* The numbers of a draw's uniform, to be changed. NULL if it has none of this name, or it has too few. */
double *lm_finder_uniform(lm_edit_finder *work, size_t command, const char *name, size_t count);
/* False if the draw has no such uniform. */
bool lm_finder_set(lm_edit_finder *work, size_t command, const char *name, const double *numbers, size_t count);
/* Fails. `owner` may be NULL. */
void lm_finder_refuse(lm_edit_finder *work, const lm_object *owner, const char *value);
bool lm_same_numbers(const double *a, const double *b, size_t count);

/* places.c: gives a draw the matrices of a new view, or world, or both. Each may be NULL for the recorded one. False if
 * it has none of three.js's uniforms for them. */
bool lm_finder_place(lm_edit_finder *work, size_t command, const lm_view *view, const lm_mat4 *world);
/* The view that a draw now has, if its camera has changed; otherwise NULL. */
const lm_view *lm_finder_view(const lm_edit_finder *work, const lm_recorded_draw *draw);
/* The same for its world matrix, which is kept in the arena. */
const lm_mat4 *lm_finder_world(lm_edit_finder *work, size_t command);
void lm_find_place_edits(lm_edit_finder *work);
/* lights.c, which comes after those; and materials.c */
void lm_find_light_edits(lm_edit_finder *work);
void lm_find_material_edits(lm_edit_finder *work);

#endif
