/* Looking at the finished picture in places that lie on an additive draw, with no GL. */
#include "analysis/diagnose/additive.h"
#include "analysis/diagnose/placement.h"

/* From a grid of its texels, weighted by their alpha. */
static lm_rgb mean_color_of(const lm_texture *map)
{
    enum { SIDE = 9 };
    double sums[4] = {0};
    map = map && map->bitmap ? map : NULL;
    for (size_t i = 0; map && i < (size_t)SIDE * SIDE; i++) {
        const lm_bitmap *bitmap = map->bitmap;
        const size_t at = 4 * ((2 * (i / SIDE) + 1) * bitmap->height / SIDE / 2 * bitmap->width +
                               (2 * (i % SIDE) + 1) * bitmap->width / SIDE / 2);
        const double alpha = bitmap->bytes ? bitmap->bytes[at + 3] / 255.0 : bitmap->floats[at + 3];
        for (size_t c = 0; c < 3; c++)
            sums[c] += alpha * (bitmap->bytes ? bitmap->bytes[at + c] / 255.0 : bitmap->floats[at + c]);
    }
    const double most = fmax(sums[0], fmax(sums[1], sums[2]));
    if (!map || !(most > 0))
        return LM_WHITE;
    const lm_rgb mean = {sums[0] / most, sums[1] / most, sums[2] / most};
    return map->srgb ? lm_rgb_decode(mean) : mean;
}

static bool color_is_prone(const lm_additive_rule *rule, lm_rgb linear)
{
    const double most = fmax(linear.r, fmax(linear.g, linear.b));
    /* A square root is near enough to the encoding for this. */
    return most > 0 && rule->is_prone(255 * sqrt(fmax(linear.r, 0) / most), 255 * sqrt(fmax(linear.g, 0) / most),
                                      255 * sqrt(fmax(linear.b, 0) / most));
}

/* A number from 0 to 1. Each `dimension` spreads evenly, and apart from the others. */
static double scatter(size_t index, size_t dimension)
{
    static const double strides[] = {0.6180339887, 0.7548776662, 0.5698402910, 0.4142135624};
    const double turns = 0.5 + (double)index * strides[dimension];
    return turns - floor(turns);
}

static size_t vertex_at(const lm_draw *draw, size_t position)
{
    const size_t at = draw->start + (position < draw->count ? position : draw->count - 1);
    return draw->geometry->index ? draw->geometry->index[at] : at;
}

/* Places on a draw, at which the finished picture is looked at. */
typedef struct {
    const lm_frame *frame;
    const lm_draw *draw;
    const lm_attribute *positions, *colors;
    lm_rgb color;
    bool color_is_known;
    size_t corners; /* of a primitive */
} spotter;

static spotter spotter_of(const lm_frame *frame, const lm_draw *draw)
{
    const lm_frame_material *material = draw->material;
    const lm_node_type type = draw->object->type;
    const bool unlit = material->type == LM_MATERIAL_BASIC || material->type == LM_MATERIAL_SPRITE ||
                       material->type == LM_MATERIAL_POINTS || material->type == LM_MATERIAL_LINE;
    return (spotter){frame,
                     draw,
                     lm_geometry_find(draw->geometry, "position"),
                     draw->material->state.vertex_colors ? lm_geometry_find(draw->geometry, "color") : NULL,
                     lm_rgb_multiply(draw->color, mean_color_of(material->maps[LM_MAP_COLOR])),
                     unlit,
                     type == LM_NODE_POINTS ? 1
                     : type == LM_NODE_LINE ? 2
                                            : 3};
}

static lm_rgb color_at(const spotter *spots, size_t piece, size_t vertex)
{
    lm_vec3 tint =
        spots->colors ? lm_attribute_vector(spots->colors, vertex % spots->colors->count) : (lm_vec3){1, 1, 1};
    lm_rgb color = lm_rgb_multiply(spots->color, (lm_rgb){tint.x, tint.y, tint.z});
    const lm_frame_instances *instances = spots->draw->instances;
    if (!instances || !instances->colors)
        return color;
    tint = lm_vec3_from_floats(instances->colors + 3 * piece);
    return lm_rgb_multiply(color, (lm_rgb){tint.x, tint.y, tint.z});
}

/* The pixel of one spot, and the area of the primitive that it lies on. */
static bool place_spot(const spotter *spots, const lm_mat4 *to_view, size_t first, size_t index, lm_point *pixel,
                       double *area)
{
    const lm_frame *frame = spots->frame;
    lm_vec3 corners[3];
    lm_point at[3];
    for (size_t i = 0; i < 3; i++) {
        const size_t vertex = vertex_at(spots->draw, first + (i < spots->corners ? i : 0));
        corners[i] = lm_mat4_point(to_view, lm_attribute_vector(spots->positions, vertex));
        if (!lm_view_to_pixels(frame, corners[i], &at[i].x, &at[i].y))
            at[i].x = NAN;
    }
    double u = scatter(index, 1), v = scatter(index, 2);
    if (spots->corners == 3 && u + v > 1)
        u = 1 - u, v = 1 - v;
    const lm_vec3 point =
        lm_vec3_add(lm_vec3_mix(corners[0], corners[1], u), lm_vec3_scale(lm_vec3_sub(corners[2], corners[0]), v));
    if (!lm_view_to_pixels(frame, point, &pixel->x, &pixel->y))
        return false;
    *area = spots->corners == 2
                ? hypot(at[1].x - at[0].x, at[1].y - at[0].y)
                : fabs((at[1].x - at[0].x) * (at[2].y - at[0].y) - (at[2].x - at[0].x) * (at[1].y - at[0].y)) / 2;
    if (spots->corners == 1) {
        const lm_material_state *material = &spots->draw->material->state;
        const lm_viewport *viewport = &frame->viewport;
        const bool shrinks = material->size_attenuation && !frame->view.orthographic;
        const double size =
            fmax(1, material->size * viewport->pixel_ratio * (shrinks ? viewport->height / 2 / -point.z : 1));
        *area = size * size;
        *pixel = (lm_point){pixel->x + size * (u - 0.5), pixel->y + size * (v - 0.5)};
    }
    *area = fmin(*area, (double)(frame->width * frame->height)); /* also when a corner is behind the camera */
    return pixel->x >= 0 && pixel->y >= 0 && pixel->x < (double)frame->width && pixel->y < (double)frame->height;
}

lm_glow_survey lm_survey_glow(const lm_diagnosis *diagnosis, const lm_additive_rule *rule, size_t index,
                              size_t spot_count, const lm_image *behind)
{
    const lm_draw *draw = &diagnosis->frame->draws.items[index];
    const spotter spots = spotter_of(diagnosis->frame, draw);
    const size_t pieces = lm_piece_count(draw), primitives = draw->count / spots.corners;
    const bool one_color = !spots.colors && !(draw->instances && draw->instances->colors);
    lm_glow_survey found = {.draw = index};
    if (!spots.positions || !pieces || !primitives ||
        (spots.color_is_known && one_color && !color_is_prone(rule, spots.color)))
        return found;
    lm_mat4 to_view = lm_piece_to_view(diagnosis->frame, draw, 0);
    size_t seen = 0, signs = 0;
    for (size_t i = 0; i < spot_count; i++) {
        const size_t piece = (size_t)(scatter(i, 3) * (double)pieces);
        const size_t first = spots.corners * (size_t)(scatter(i, 0) * (double)primitives);
        if (spots.color_is_known && !one_color &&
            !color_is_prone(rule, color_at(&spots, piece, vertex_at(draw, first))))
            continue;
        if (pieces > 1)
            to_view = lm_piece_to_view(diagnosis->frame, draw, piece);
        lm_point pixel;
        double area = 0;
        if (!place_spot(&spots, &to_view, first, i, &pixel, &area))
            continue;
        seen++;
        signs +=
            rule->is_sign(lm_image_at(diagnosis->picture, (size_t)pixel.x, (size_t)pixel.y)) &&
            (!behind || rule->is_cause(lm_image_at(*behind, (size_t)pixel.x * behind->width / diagnosis->picture.width,
                                                   (size_t)pixel.y * behind->height / diagnosis->picture.height)));
        found.area += area * (double)(pieces * primitives) / (double)spot_count;
    }
    found.signs = seen ? (double)signs / (double)seen : 0;
    return found;
}
