/* transform.h: a matrix as three.js's position, rotation and scale, and a projection as its field of view. */
#ifndef LM_CORE_FRAME_TRANSFORM_H
#define LM_CORE_FRAME_TRANSFORM_H

#include "core/frame/frame.h"

enum { LM_POSITION, LM_ROTATION, LM_SCALE, LM_TRANSFORM_PARTS };
extern const char *const lm_transform_names[LM_TRANSFORM_PARTS];

/* The rotation is in degrees, in the order XYZ. */
typedef struct {
    double parts[LM_TRANSFORM_PARTS][3];
} lm_transform;

lm_transform lm_transform_of(const lm_mat4 *matrix);
lm_mat4 lm_transform_matrix(const lm_transform *transform);
/* An object's matrix within its parent. */
lm_mat4 lm_frame_local(const lm_frame *frame, size_t id);

/* The numbers of a projection that do not give depth. */
enum { LM_LENS_NUMBERS = 6 };
extern const size_t lm_lens_entries[LM_LENS_NUMBERS];
/* Vertical, in degrees. NaN unless it is a plain perspective with the frame's own aspect. */
double lm_frame_fov(const lm_frame *frame);

#endif
