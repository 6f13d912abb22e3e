/* set_uniform.h: setting a uniform of the current program from doubles. Each does nothing at a location of -1. */
#ifndef LM_SOURCE_SCENE_DRAW_SET_UNIFORM_H
#define LM_SOURCE_SCENE_DRAW_SET_UNIFORM_H

#include "core/base/matrix.h"
#include "gl/gl.h"

/* A float or a vector. */
void lm_set_numbers(GLint location, GLsizei count, const double *numbers);
#define LM_SET(location, ...) lm_set_numbers(location, LM_COUNT(((double[]){__VA_ARGS__})), (double[]){__VA_ARGS__})
void lm_set_whole(GLint location, GLint value);
void lm_set_matrix(GLint location, const lm_mat4 *matrix);
/* A mat3: the upper 3×3, and its inverse transpose. */
void lm_set_axes(GLint location, const lm_mat4 *matrix);
void lm_set_normal_matrix(GLint location, const lm_mat4 *matrix);

#endif
