#include "core/frame/transform.h"

const char *const lm_transform_names[LM_TRANSFORM_PARTS] = {"position", "rotation", "scale"};
const size_t lm_lens_entries[LM_LENS_NUMBERS] = {0, 5, 8, 9, 12, 13};

static double degrees(double radians)
{
    /* A half turn has two spellings, between which noise would choose. */
    return radians < 1e-7 - M_PI ? 180 : radians * 180 / M_PI;
}

lm_transform lm_transform_of(const lm_mat4 *matrix)
{
    lm_vec3 at, size;
    lm_quat turn;
    lm_mat4_decompose(matrix, &at, &turn, &size);
    const lm_mat4 rotation = lm_mat4_compose((lm_vec3){0}, turn, (lm_vec3){1, 1, 1});
    const double *m = rotation.m, level = hypot(m[0], m[4]);
    lm_transform transform = {{{at.x, at.y, at.z}, {0}, {size.x, size.y, size.z}}};
    double *angles = transform.parts[LM_ROTATION];
    if (!(size.x != 0 && size.y != 0 && size.z != 0))
        return transform;
    const bool is_locked = level < 1e-6;
    angles[0] = degrees(is_locked ? atan2(m[6], m[5]) : atan2(-m[9], m[10]));
    angles[1] = degrees(atan2(m[8], level));
    angles[2] = is_locked ? 0 : degrees(atan2(-m[4], m[0]));
    /* Of its two spellings, a turn of 120 degrees about y is the one that people write, not 180, 60, 180. */
    if (fabs(angles[0]) + fabs(angles[2]) > 180.001) {
        angles[0] -= copysign(180, angles[0]);
        angles[1] = angles[1] < -1e-5 ? -180 - angles[1] : 180 - angles[1];
        angles[2] -= copysign(180, angles[2]);
    }
    return transform;
}

lm_mat4 lm_transform_matrix(const lm_transform *transform)
{
    const lm_vec3 angles = lm_vec3_scale(lm_vec3_from_doubles(transform->parts[LM_ROTATION]), M_PI / 180);
    return lm_mat4_compose(lm_vec3_from_doubles(transform->parts[LM_POSITION]), lm_quat_from_euler(angles),
                           lm_vec3_from_doubles(transform->parts[LM_SCALE]));
}

lm_mat4 lm_frame_local(const lm_frame *frame, size_t id)
{
    const lm_object *object = &frame->objects.items[id];
    if (!object->parent)
        return frame->worlds[id];
    const lm_mat4 from_world = lm_mat4_invert(&frame->worlds[object->parent->id]);
    lm_mat4 local = lm_mat4_multiply(&from_world, &frame->worlds[id]);
    for (size_t i = 12; i < 15 && object->follows_camera; i++)
        local.m[i] = frame->worlds[id].m[i] - frame->view.world.m[i];
    return local;
}

double lm_frame_fov(const lm_frame *frame)
{
    const double *m = frame->view.projection.m, aspect = frame->viewport.width / frame->viewport.height;
    const bool is_plain = !frame->view.orthographic && m[8] == 0 && m[9] == 0 && fabs(m[0] * aspect / m[5] - 1) < 1e-6;
    return is_plain ? 2 * degrees(atan(1 / m[5])) : NAN;
}
