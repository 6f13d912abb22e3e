/* matrix.h: rotations and 4×4 matrices in doubles, by three.js's conventions: column-major, right-handed, y up. */
#ifndef LM_CORE_BASE_MATRIX_H
#define LM_CORE_BASE_MATRIX_H

#include "core/base/vector.h"

typedef struct {
    double x, y, z, w;
} lm_quat;
typedef struct {
    double m[16];
} lm_mat4;

#define LM_QUAT_IDENTITY ((lm_quat){0, 0, 0, 1})
#define LM_MAT4_IDENTITY ((lm_mat4){{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}})

lm_quat lm_quat_from_axis(lm_vec3 unit_axis, double radians);
/* Radians, in the order XYZ. */
lm_quat lm_quat_from_euler(lm_vec3 angles);
/* The rotation `b`, then `a`. */
lm_quat lm_quat_multiply(lm_quat a, lm_quat b);

lm_mat4 lm_mat4_from_floats(const float *values);
void lm_mat4_to_floats(const lm_mat4 *matrix, float *out);
lm_mat4 lm_mat4_compose(lm_vec3 position, lm_quat rotation, lm_vec3 scale);
/* Shear is lost, and a mirror goes to the x scale. */
void lm_mat4_decompose(const lm_mat4 *matrix, lm_vec3 *position, lm_quat *rotation, lm_vec3 *scale);
lm_mat4 lm_mat4_multiply(const lm_mat4 *a, const lm_mat4 *b);
/* All zeros when there is no inverse. */
lm_mat4 lm_mat4_invert(const lm_mat4 *matrix);
/* Of the upper 3×3: negative for a mirror. */
double lm_mat4_determinant(const lm_mat4 *matrix);
double lm_mat4_largest_scale(const lm_mat4 *matrix);
/* Columns 0 to 2 are the axes, and 3 the position. */
lm_vec3 lm_mat4_column(const lm_mat4 *matrix, int column);
/* Stands at `eye` with its −z axis towards `target`. */
lm_mat4 lm_mat4_look_at(lm_vec3 eye, lm_vec3 target, lm_vec3 up);
/* The bounds are those of the near plane. */
lm_mat4 lm_mat4_perspective(double left, double right, double top, double bottom, double near, double far);
lm_mat4 lm_mat4_orthographic(double left, double right, double top, double bottom, double near, double far);

/* x, y and z of the product, not divided by w. */
lm_vec3 lm_mat4_point(const lm_mat4 *matrix, lm_vec3 point);
double lm_mat4_point_w(const lm_mat4 *matrix, lm_vec3 point);
lm_vec3 lm_mat4_direction(const lm_mat4 *matrix, lm_vec3 direction);

#endif
