#include "source/scene/draw/set_uniform.h"

void lm_set_numbers(GLint location, GLsizei count, const double *numbers)
{
    if (location < 0)
        return;
    float floats[4];
    for (GLsizei i = 0; i < count; i++)
        floats[i] = (float)numbers[i];
    const PFNGLUNIFORM1FVPROC setters[] = {lm_gl.Uniform1fv, lm_gl.Uniform2fv, lm_gl.Uniform3fv, lm_gl.Uniform4fv};
    setters[count - 1](location, 1, floats);
}

void lm_set_whole(GLint location, GLint value)
{
    lm_gl.Uniform1iv(location, 1, &value);
}

void lm_set_matrix(GLint location, const lm_mat4 *matrix)
{
    if (location < 0)
        return;
    float numbers[16];
    lm_mat4_to_floats(matrix, numbers);
    lm_gl.UniformMatrix4fv(location, 1, GL_FALSE, numbers);
}

void lm_set_axes(GLint location, const lm_mat4 *matrix)
{
    float numbers[9];
    for (int i = 0; i < 3; i++)
        lm_vec3_to_floats(lm_mat4_column(matrix, i), numbers + (size_t)3 * i);
    lm_gl.UniformMatrix3fv(location, 1, GL_FALSE, numbers);
}

/* Its columns are the cross products of the axes, over the determinant. */
void lm_set_normal_matrix(GLint location, const lm_mat4 *matrix)
{
    if (location < 0)
        return;
    const double determinant = lm_mat4_determinant(matrix);
    float numbers[9];
    for (int i = 0; i < 3; i++) {
        const lm_vec3 cross = lm_vec3_cross(lm_mat4_column(matrix, (i + 1) % 3), lm_mat4_column(matrix, (i + 2) % 3));
        lm_vec3_to_floats(lm_vec3_scale(cross, determinant == 0 ? 0 : 1 / determinant), numbers + (size_t)3 * i);
    }
    lm_gl.UniformMatrix3fv(location, 1, GL_FALSE, numbers);
}
