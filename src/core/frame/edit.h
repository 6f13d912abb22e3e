/* edit.h: setting a Frame's named values (values.h) on a copy, with all that follows from them: children move with
 * their parent, and shadows with their light. The frame must have been evaluated in full (core/shot/shot.h). */
#ifndef LM_CORE_FRAME_EDIT_H
#define LM_CORE_FRAME_EDIT_H

#include "core/base/json.h"
#include "core/frame/parts.h"

typedef struct {
    lm_arena *arena;
    const lm_frame *original;
    lm_frame frame;
    lm_frame_parts parts;
    const lm_mat4 **locals; /* by object; NULL where it has not been set */
    bool *hidden;           /* by object */
    bool *owns_material;    /* by draw */
    bool camera_moved, needs_sorting;
} lm_frame_editor;

/* All that it makes lives in `arena`. */
lm_frame_editor lm_frame_editor_new(lm_arena *arena, const lm_frame *frame);
/* `id` is an object's, or 0 for a value of the whole frame. False if there is no such value, it has another form, or it
 * cannot be set: a hash, or `visible` of what is hidden. A recording may still refuse it (lm_source_can_draw). */
bool lm_frame_set(lm_frame_editor *editor, size_t id, const char *name, const cJSON *value);
/* The draw's own copy of its material, uniforms and list of maps. */
lm_frame_material *lm_frame_edit_material(lm_frame_editor *editor, size_t index);
/* Ends the editing. Hidden objects lose their draws, so a draw's index may differ from the original's. */
const lm_frame *lm_frame_edited(lm_frame_editor *editor);

#endif
