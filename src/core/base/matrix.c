#include "core/base/matrix.h"

lm_quat lm_quat_from_axis(lm_vec3 unit_axis, double radians)
{
    const lm_vec3 v = lm_vec3_scale(unit_axis, sin(radians / 2));
    return (lm_quat){v.x, v.y, v.z, cos(radians / 2)};
}

lm_quat lm_quat_multiply(lm_quat a, lm_quat b)
{
    return (lm_quat){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y + a.y * b.w + a.z * b.x - a.x * b.z,
                     a.w * b.z + a.z * b.w + a.x * b.y - a.y * b.x, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

lm_quat lm_quat_from_euler(lm_vec3 angles)
{
    const lm_quat x = lm_quat_from_axis((lm_vec3){1, 0, 0}, angles.x);
    const lm_quat y = lm_quat_from_axis((lm_vec3){0, 1, 0}, angles.y);
    return lm_quat_multiply(lm_quat_multiply(x, y), lm_quat_from_axis((lm_vec3){0, 0, 1}, angles.z));
}

lm_mat4 lm_mat4_from_floats(const float *values)
{
    lm_mat4 matrix;
    for (int i = 0; i < 16; i++)
        matrix.m[i] = values[i];
    return matrix;
}

void lm_mat4_to_floats(const lm_mat4 *matrix, float *out)
{
    for (int i = 0; i < 16; i++)
        out[i] = (float)matrix->m[i];
}

static lm_mat4 from_columns(lm_vec3 x, lm_vec3 y, lm_vec3 z, lm_vec3 position)
{
    return (lm_mat4){{x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, position.x, position.y, position.z, 1}};
}

lm_vec3 lm_mat4_column(const lm_mat4 *matrix, int column)
{
    return lm_vec3_from_doubles(&matrix->m[4L * column]);
}

lm_mat4 lm_mat4_compose(lm_vec3 position, lm_quat rotation, lm_vec3 scale)
{
    const double x = rotation.x, y = rotation.y, z = rotation.z, w = rotation.w;
    const lm_vec3 right = {1 - 2 * (y * y + z * z), 2 * (x * y + w * z), 2 * (x * z - w * y)};
    const lm_vec3 up = {2 * (x * y - w * z), 1 - 2 * (x * x + z * z), 2 * (y * z + w * x)};
    const lm_vec3 back = {2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y)};
    return from_columns(lm_vec3_scale(right, scale.x), lm_vec3_scale(up, scale.y), lm_vec3_scale(back, scale.z),
                        position);
}

/* Shepperd's method: divide by the largest component, for precision. */
static lm_quat rotation_of_axes(lm_vec3 x, lm_vec3 y, lm_vec3 z)
{
    if (x.x + y.y + z.z > 0) {
        const double s = 2 * sqrt(1 + x.x + y.y + z.z);
        return (lm_quat){(y.z - z.y) / s, (z.x - x.z) / s, (x.y - y.x) / s, s / 4};
    }
    if (x.x > y.y && x.x > z.z) {
        const double s = 2 * sqrt(1 + x.x - y.y - z.z);
        return (lm_quat){s / 4, (y.x + x.y) / s, (z.x + x.z) / s, (y.z - z.y) / s};
    }
    if (y.y > z.z) {
        const double s = 2 * sqrt(1 + y.y - x.x - z.z);
        return (lm_quat){(y.x + x.y) / s, s / 4, (z.y + y.z) / s, (z.x - x.z) / s};
    }
    const double s = 2 * sqrt(1 + z.z - x.x - y.y);
    return (lm_quat){(z.x + x.z) / s, (z.y + y.z) / s, s / 4, (x.y - y.x) / s};
}

/* An axis scaled to nothing has lost its direction, so it is given one at right angles to those that are left. */
static void restore_flat_axes(lm_vec3 axes[3])
{
    static const lm_vec3 world[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (int i = 0; i < 3; i++) {
        if (lm_vec3_length(axes[i]) > 0)
            continue;
        const lm_vec3 next = axes[(i + 1) % 3], last = axes[(i + 2) % 3];
        const lm_vec3 known = lm_vec3_length(next) > 0 ? next : last;
        lm_vec3 axis = lm_vec3_cross(next, last);
        for (int j = 0; j < 3 && lm_vec3_length(axis) < 1e-6; j++) {
            const lm_vec3 guess = world[(i + j) % 3];
            axis = lm_vec3_sub(guess, lm_vec3_scale(known, lm_vec3_dot(guess, known)));
        }
        axes[i] = lm_vec3_normalize(axis);
    }
}

void lm_mat4_decompose(const lm_mat4 *matrix, lm_vec3 *position, lm_quat *rotation, lm_vec3 *scale)
{
    const lm_vec3 x = lm_mat4_column(matrix, 0), y = lm_mat4_column(matrix, 1), z = lm_mat4_column(matrix, 2);
    const double mirror = lm_mat4_determinant(matrix) < 0 ? -1 : 1;
    *position = lm_mat4_column(matrix, 3);
    *scale = (lm_vec3){mirror * lm_vec3_length(x), lm_vec3_length(y), lm_vec3_length(z)};
    lm_vec3 axes[] = {lm_vec3_scale(lm_vec3_normalize(x), mirror), lm_vec3_normalize(y), lm_vec3_normalize(z)};
    restore_flat_axes(axes);
    *rotation = rotation_of_axes(axes[0], axes[1], axes[2]);
}

lm_mat4 lm_mat4_multiply(const lm_mat4 *a, const lm_mat4 *b)
{
    lm_mat4 product;
    for (int column = 0; column < 16; column += 4)
        for (int row = 0; row < 4; row++)
            product.m[column + row] = a->m[row] * b->m[column] + a->m[4 + row] * b->m[column + 1] +
                                      a->m[8 + row] * b->m[column + 2] + a->m[12 + row] * b->m[column + 3];
    return product;
}

/* The determinant of what is left without one row and one column, with its sign. */
static double cofactor(const lm_mat4 *matrix, int row, int column)
{
    double rest[9];
    int count = 0;
    for (int i = 0; i < 16; i++)
        if (i % 4 != row && i / 4 != column && count < 9)
            rest[count++] = matrix->m[i];
    const double minor = lm_vec3_dot(lm_vec3_from_doubles(rest),
                                     lm_vec3_cross(lm_vec3_from_doubles(rest + 3), lm_vec3_from_doubles(rest + 6)));
    return (row + column) % 2 ? -minor : minor;
}

lm_mat4 lm_mat4_invert(const lm_mat4 *matrix)
{
    lm_mat4 inverse;
    for (int i = 0; i < 16; i++)
        inverse.m[i] = cofactor(matrix, i / 4, i % 4);
    double determinant = 0;
    for (int i = 0; i < 4; i++)
        determinant += matrix->m[i] * inverse.m[4L * i];
    for (int i = 0; i < 16; i++)
        inverse.m[i] = determinant == 0 ? 0 : inverse.m[i] / determinant;
    return inverse;
}

double lm_mat4_determinant(const lm_mat4 *matrix)
{
    return lm_vec3_dot(lm_mat4_column(matrix, 0), lm_vec3_cross(lm_mat4_column(matrix, 1), lm_mat4_column(matrix, 2)));
}

double lm_mat4_largest_scale(const lm_mat4 *matrix)
{
    double largest = 0;
    for (int axis = 0; axis < 3; axis++)
        largest = fmax(largest, lm_vec3_length(lm_mat4_column(matrix, axis)));
    return largest;
}

lm_mat4 lm_mat4_look_at(lm_vec3 eye, lm_vec3 target, lm_vec3 up)
{
    lm_vec3 back = lm_vec3_normalize(lm_vec3_sub(eye, target));
    if (lm_vec3_length(back) == 0)
        back.z = 1;
    /* Looking along `up` leaves the roll open; three.js settles it with this nudge. */
    if (lm_vec3_length(lm_vec3_cross(up, back)) == 0)
        back = lm_vec3_normalize(lm_vec3_add(back, fabs(up.z) == 1 ? (lm_vec3){1e-4, 0, 0} : (lm_vec3){0, 0, 1e-4}));
    const lm_vec3 right = lm_vec3_normalize(lm_vec3_cross(up, back));
    return from_columns(right, lm_vec3_cross(back, right), back, eye);
}

lm_mat4 lm_mat4_perspective(double left, double right, double top, double bottom, double near, double far)
{
    const double width = right - left, height = top - bottom, depth = far - near;
    return (lm_mat4){{[0] = 2 * near / width,
                      [5] = 2 * near / height,
                      [8] = (right + left) / width,
                      [9] = (top + bottom) / height,
                      [10] = -(far + near) / depth,
                      [11] = -1,
                      [14] = -2 * far * near / depth}};
}

lm_mat4 lm_mat4_orthographic(double left, double right, double top, double bottom, double near, double far)
{
    const double width = right - left, height = top - bottom, depth = far - near;
    return (lm_mat4){{[0] = 2 / width,
                      [5] = 2 / height,
                      [10] = -2 / depth,
                      [12] = -(right + left) / width,
                      [13] = -(top + bottom) / height,
                      [14] = -(far + near) / depth,
                      [15] = 1}};
}

lm_vec3 lm_mat4_direction(const lm_mat4 *matrix, lm_vec3 direction)
{
    const double *m = matrix->m, x = direction.x, y = direction.y, z = direction.z;
    return (lm_vec3){m[0] * x + m[4] * y + m[8] * z, m[1] * x + m[5] * y + m[9] * z, m[2] * x + m[6] * y + m[10] * z};
}

lm_vec3 lm_mat4_point(const lm_mat4 *matrix, lm_vec3 point)
{
    return lm_vec3_add(lm_mat4_direction(matrix, point), lm_mat4_column(matrix, 3));
}

double lm_mat4_point_w(const lm_mat4 *matrix, lm_vec3 point)
{
    return matrix->m[3] * point.x + matrix->m[7] * point.y + matrix->m[11] * point.z + matrix->m[15];
}
