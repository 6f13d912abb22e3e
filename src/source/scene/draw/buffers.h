/* buffers.h: vertices in GL's hands. Each array is uploaded when a program first reads it, and again only when its
 * version changes. */
#ifndef LM_SOURCE_SCENE_DRAW_BUFFERS_H
#define LM_SOURCE_SCENE_DRAW_BUFFERS_H

#include "source/scene/draw/culling.h"
#include "source/scene/draw/program.h"

/* Ready for use when zeroed. */
typedef struct {
    lm_arena arena;
    lm_map by_owner, bindings;
    LM_LIST(GLuint) buffers, vertex_arrays;
} lm_buffers;

/* Sends the draw's vertices through the current program. `missing` gets an attribute that the program reads and the
 * draw lacks, or NULL. */
void lm_buffers_draw(lm_buffers *buffers, const lm_program *program, const lm_draw *draw, lm_instance_runs runs,
                     const char **missing);
/* One triangle with no attributes. */
void lm_buffers_draw_triangle(lm_buffers *buffers);
void lm_buffers_clear(lm_buffers *buffers);

#endif
