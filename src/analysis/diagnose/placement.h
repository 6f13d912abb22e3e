/* placement.h: where a draw lies in the view, from its bounds and vertices alone. */
#ifndef LM_ANALYSIS_DIAGNOSE_PLACEMENT_H
#define LM_ANALYSIS_DIAGNOSE_PLACEMENT_H

#include "core/frame/reach.h"

/* A piece is one instance of a draw, or the whole of a draw that has none. */
static inline size_t lm_piece_count(const lm_draw *draw)
{
    return draw->instances ? draw->instances->count : 1;
}
/* Round a piece, in the world. Cheaper than lm_piece_place. */
lm_sphere lm_piece_sphere(const lm_draw *draw, size_t piece);

typedef struct {
    double nearest, farthest; /* depths along the line of sight */
    lm_extent extent;         /* on the picture */
} lm_piece_bounds;
lm_piece_bounds lm_piece_place(const lm_frame *frame, const lm_draw *draw, size_t piece);

/* A point of the view's space, in the frame's pixels. False if it is behind the camera. */
bool lm_view_to_pixels(const lm_frame *frame, lm_vec3 point, double *x, double *y);
/* How far along the line of sight a point of the world is. */
static inline double lm_depth_of(const lm_frame *frame, lm_vec3 world)
{
    const double *m = frame->view.view.m;
    return -(m[2] * world.x + m[6] * world.y + m[10] * world.z + m[14]);
}

/* The pixels in which a draw can show: all of them, when a vertex shader of the user's may move it. */
lm_extent lm_draw_extent(const lm_frame *frame, const lm_draw *draw);
/* Whether its vertex shader sets gl_Position with no projection, as a full-screen quad's does, or may. */
bool lm_draw_skips_camera(const lm_draw *draw);
static inline bool lm_draw_is_surface(const lm_draw *draw)
{
    return draw->object->type == LM_NODE_MESH || draw->object->type == LM_NODE_SPRITE;
}

#endif
