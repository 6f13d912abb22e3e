#include "core/frame/reach.h"

/* In pixels: a line's width and a filter's neighbours; and half of the largest point. */
enum { MARGIN = 2, POINT_MARGIN = 130 };
/* A few roundings of a float, as a share of the numbers that are summed. */
static const double rounding = 2e-6;

/* As spriteCorner in source/scene/draw/glsl/builtin.glsl. */
static lm_mat4 sprite_to_view(const lm_frame *frame, const lm_draw *draw)
{
    const lm_material_state *material = &draw->material->state;
    const lm_vec3 origin = lm_mat4_point(&frame->view.view, lm_mat4_column(&draw->world, 3));
    const double growth = material->size_attenuation || frame->view.orthographic ? 1 : -origin.z;
    const lm_vec3 scale = {growth * lm_vec3_length(lm_mat4_column(&draw->world, 0)),
                           growth * lm_vec3_length(lm_mat4_column(&draw->world, 1)), 1};
    const lm_mat4 pose =
        lm_mat4_compose(origin, lm_quat_from_axis((lm_vec3){0, 0, 1}, lm_radians(material->rotation)), scale);
    const lm_mat4 pivot = lm_mat4_compose((lm_vec3){0.5 - draw->state.center[0], 0.5 - draw->state.center[1], 0},
                                          LM_QUAT_IDENTITY, (lm_vec3){1, 1, 1});
    return lm_mat4_multiply(&pose, &pivot);
}

lm_mat4 lm_piece_to_view(const lm_frame *frame, const lm_draw *draw, size_t piece)
{
    if (draw->object->type == LM_NODE_SPRITE)
        return sprite_to_view(frame, draw);
    const lm_mat4 to_view = lm_mat4_multiply(&frame->view.view, &draw->world);
    if (!draw->instances)
        return to_view;
    const lm_mat4 local = lm_mat4_from_floats(draw->instances->matrices + 16 * piece);
    return lm_mat4_multiply(&to_view, &local);
}

static bool stays_in_its_box(const lm_draw *draw)
{
    const lm_frame_material *material = draw->material;
    const lm_shader *shader = material->shader;
    const bool is_sprite = draw->object->type == LM_NODE_SPRITE;
    return !shader->vertex.text && !shader->defines.count && !material->maps[LM_MAP_DISPLACEMENT] &&
           draw->geometry_version == 0 && !draw->state.clears_stencil &&
           is_sprite == (material->type == LM_MATERIAL_SPRITE) && !(is_sprite && draw->instances);
}

static lm_mat4 without_signs(lm_mat4 matrix)
{
    for (size_t i = 0; i < LM_COUNT(matrix.m); i++)
        matrix.m[i] = fabs(matrix.m[i]);
    return matrix;
}

static lm_vec3 sizes_of(lm_vec3 vector)
{
    return (lm_vec3){fabs(vector.x), fabs(vector.y), fabs(vector.z)};
}

static lm_bounds box_of_instances(const lm_frame_instances *instances, lm_bounds one)
{
    const lm_vec3 middle = lm_vec3_mix(one.min, one.max, 0.5);
    const lm_vec3 half = lm_vec3_add(lm_vec3_sub(one.max, middle), lm_vec3_scale(sizes_of(middle), rounding));
    double low[3] = {INFINITY, INFINITY, INFINITY}, high[3] = {-INFINITY, -INFINITY, -INFINITY};
    for (const float *m = instances->matrices; m < instances->matrices + 16 * instances->count; m += 16) {
        const bool is_affine = m[3] == 0 && m[7] == 0 && m[11] == 0 && m[15] == 1;
        for (size_t i = 0; i < 3; i++) {
            const double at = m[i] * middle.x + m[4 + i] * middle.y + m[8 + i] * middle.z + m[12 + i];
            const double reach = fabsf(m[i]) * half.x + fabsf(m[4 + i]) * half.y + fabsf(m[8 + i]) * half.z;
            low[i] = is_affine ? fmin(low[i], at - reach) : -INFINITY;
            high[i] = fmax(high[i], at + reach);
        }
    }
    return (lm_bounds){lm_vec3_from_doubles(low), lm_vec3_from_doubles(high)};
}

lm_extent lm_draw_reach(const lm_frame *frame, const lm_draw *draw)
{
    const lm_extent whole = {0, 0, (long)frame->width, (long)frame->height};
    if (!stays_in_its_box(draw))
        return whole;
    const lm_bounds box =
        draw->instances ? box_of_instances(draw->instances, draw->geometry->box) : draw->geometry->box;
    const lm_mat4 to_view =
        draw->instances ? lm_mat4_multiply(&frame->view.view, &draw->world) : lm_piece_to_view(frame, draw, 0);
    const lm_mat4 to_clip = lm_mat4_multiply(&frame->view.projection, &to_view);
    const lm_mat4 factors[] = {without_signs(frame->view.projection), without_signs(to_view)};
    const lm_mat4 to_size = lm_mat4_multiply(&factors[0], &factors[1]);
    double low[2] = {INFINITY, INFINITY}, high[2] = {-INFINITY, -INFINITY};
    for (unsigned i = 0; i < 8; i++) {
        const lm_vec3 corner = {i & 1 ? box.max.x : box.min.x, i & 2 ? box.max.y : box.min.y,
                                i & 4 ? box.max.z : box.min.z};
        const lm_vec3 clip = lm_mat4_point(&to_clip, corner), size = lm_mat4_point(&to_size, sizes_of(corner));
        const double w = lm_mat4_point_w(&to_clip, corner),
                     doubt = rounding * lm_mat4_point_w(&to_size, sizes_of(corner));
        if (!(w > 2 * doubt) || !isfinite(size.x + size.y))
            return whole;
        for (size_t axis = 0; axis < 2; axis++) {
            const double at = (axis ? clip.y : clip.x) / w;
            const double error = 2 * (rounding * (axis ? size.y : size.x) + fabs(at) * doubt) / w;
            low[axis] = fmin(low[axis], at - error);
            high[axis] = fmax(high[axis], at + error);
        }
    }
    const double margin = draw->object->type == LM_NODE_POINTS ? POINT_MARGIN : MARGIN;
    const double width = (double)frame->width, height = (double)frame->height;
    return (lm_extent){(long)floor(lm_clamp((1 + low[0]) / 2 * width - margin, 0, width)),
                       (long)floor(lm_clamp((1 + low[1]) / 2 * height - margin, 0, height)),
                       (long)ceil(lm_clamp((1 + high[0]) / 2 * width + margin, 0, width)),
                       (long)ceil(lm_clamp((1 + high[1]) / 2 * height + margin, 0, height))};
}
