/* Finding the additive draws that may have a fault, and sketching the light of each. */
#include "shot/diagnose/additive.h"

#include <stdlib.h>
#include <string.h>

#include "shot/diagnose/placing.h"

/* These hold the cost of a frame with thousands of glows to that of a few. */
enum {
    MOST_SKETCHED = 24,
    MOST_EXAMINED = 8,
    ENOUGH_CONVICTED = 4,
    ALL_SPOTS = 8192,
    FEWEST_SPOTS = 12,
    MOST_SPOTS = 192
};
/* A sketch aims for this many samples on the draw; but has no more than the second in all, unless that leaves it with
 * under the third. */
static const double wanted_samples = 900, most_samples = 128 * 72, fewest_samples = 40;

typedef struct {
    size_t draw;
    double area;  /* a guess, in pixels */
    double signs; /* the share of its spots that show a sign of the fault */
} suspect;
typedef LM_LIST(suspect) suspects;

static bool is_additive(const lm_draw *draw)
{
    const lm_blend_rule *rule = &draw->blend.color;
    return draw->blend.enabled && rule->equation == LM_EQUATION_ADD && rule->destination == LM_FACTOR_ONE &&
           (rule->source == LM_FACTOR_ONE || rule->source == LM_FACTOR_SRC_ALPHA);
}

/* From a grid of its texels, weighted by their alpha. */
static lm_rgb mean_color_of(const lm_texture *map)
{
    enum { SIDE = 9 };
    double sums[4] = {0};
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
    const lm_material *material = draw->material->source;
    const lm_node_type type = draw->node->type;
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
        const lm_viewport *viewport = &frame->shot->viewport;
        const bool shrinks = material->size_attenuation && !frame->view.orthographic;
        const double size =
            fmax(1, material->size * viewport->pixel_ratio * (shrinks ? viewport->height / 2 / -point.z : 1));
        *area = size * size;
        *pixel = (lm_point){pixel->x + size * (u - 0.5), pixel->y + size * (v - 0.5)};
    }
    *area = fmin(*area, (double)(frame->width * frame->height)); /* also when a corner is behind the camera */
    return pixel->x >= 0 && pixel->y >= 0 && pixel->x < (double)frame->width && pixel->y < (double)frame->height;
}

static suspect survey(const lm_inquiry *inquiry, const lm_additive_rule *rule, size_t index, size_t spot_count)
{
    const lm_draw *draw = &inquiry->frame->draws.items[index];
    const spotter spots = spotter_of(inquiry->frame, draw);
    const size_t pieces = lm_piece_count(draw), primitives = draw->count / spots.corners;
    const bool one_color = !spots.colors && !(draw->instances && draw->instances->colors);
    suspect found = {.draw = index};
    if (!spots.positions || !pieces || !primitives ||
        (spots.color_is_known && one_color && !color_is_prone(rule, spots.color)))
        return found;
    lm_mat4 to_view = lm_piece_to_view(inquiry->frame, draw, 0);
    size_t seen = 0, signs = 0;
    for (size_t i = 0; i < spot_count; i++) {
        const size_t piece = (size_t)(scatter(i, 3) * (double)pieces);
        const size_t first = spots.corners * (size_t)(scatter(i, 0) * (double)primitives);
        if (spots.color_is_known && !one_color &&
            !color_is_prone(rule, color_at(&spots, piece, vertex_at(draw, first))))
            continue;
        if (pieces > 1)
            to_view = lm_piece_to_view(inquiry->frame, draw, piece);
        lm_point pixel;
        double area = 0;
        if (!place_spot(&spots, &to_view, first, i, &pixel, &area))
            continue;
        seen++;
        signs += rule->is_sign(lm_image_at(inquiry->picture, (size_t)pixel.x, (size_t)pixel.y));
        found.area += area * (double)(pieces * primitives) / (double)spot_count;
    }
    found.signs = seen ? (double)signs / (double)seen : 0;
    return found;
}

static bool picture_has_sign(const lm_inquiry *inquiry, const lm_additive_rule *rule)
{
    const lm_image picture = inquiry->picture;
    const size_t step = 1 + (size_t)sqrt((double)(picture.width * picture.height) / (320 * 180));
    for (size_t y = 0; y < picture.height; y += step)
        for (size_t x = 0; x < picture.width; x += step)
            if (rule->is_sign(lm_image_at(picture, x, y)))
                return true;
    return false;
}

static int likeliest_first(const void *first, const void *second)
{
    const suspect *a = first, *b = second;
    const double x = a->signs * sqrt(a->area), y = b->signs * sqrt(b->area);
    return x != y ? (x < y) - (x > y) : (a->draw > b->draw) - (a->draw < b->draw);
}

static suspects find_suspects(lm_inquiry *inquiry, const lm_additive_rule *rule, size_t additive_count)
{
    const lm_frame *frame = inquiry->frame;
    const size_t spot_count = (size_t)lm_clamp(ALL_SPOTS / (double)additive_count, FEWEST_SPOTS, MOST_SPOTS);
    suspects found = {0};
    int has_sign = -1;
    for (size_t i = 0; i < frame->draws.count; i++) {
        const lm_draw *draw = &frame->draws.items[i];
        if (!is_additive(draw) || lm_inquiry_ignores(inquiry, rule->code, draw))
            continue;
        const suspect next = survey(inquiry, rule, i, spot_count);
        /* A vertex shader of the user's may have put it anywhere. */
        const bool astray = draw->material->source->shader.vertex.text;
        if (astray && has_sign < 0)
            has_sign = picture_has_sign(inquiry, rule);
        if (next.signs >= rule->least_signs || (astray && has_sign))
            *LM_PUSH(inquiry->arena, found) = next;
    }
    if (found.count)
        qsort(found.items, found.count, sizeof(suspect), likeliest_first);
    return found;
}

static bool reads_own_pixel(const lm_draw *draw)
{
    const char *fragment = draw->material->source->shader.fragment.text;
    return fragment && strstr(fragment, "gl_FragCoord");
}

/* The most pixels that a sample may stand for. Lines, and points that are small or sized by a shader, keep their width
 * in pixels at any resolution. */
static double widest_step(const lm_draw *draw, const suspect *who)
{
    const bool is_points = draw->node->type == LM_NODE_POINTS;
    if (draw->node->type == LM_NODE_LINE || draw->material->state.wireframe || reads_own_pixel(draw) ||
        (is_points && draw->material->source->shader.vertex.text))
        return 1;
    return is_points ? sqrt(who->area / (double)draw->count) / 3 : INFINITY;
}

typedef struct {
    lm_study study;
    bool *only;
    lm_glow glow;
} sketched;

static size_t count_lit(lm_image image)
{
    size_t lit = 0;
    for (size_t i = 0; i < image.width * image.height; i++)
        lit += (image.pixels[4 * i] | image.pixels[4 * i + 1] | image.pixels[4 * i + 2]) > 3;
    return lit;
}

static lm_image draw_alone(lm_inquiry *inquiry, const sketched *work, bool keeps_depth)
{
    lm_study dark = work->study;
    lm_study_set_background(inquiry, &dark, (lm_rgb){0});
    return lm_study_draw(inquiry, &dark, work->only, keeps_depth);
}

/* False if none of it shows. */
static bool sketch_alone(lm_inquiry *inquiry, const suspect *who, sketched *work)
{
    const lm_frame *frame = inquiry->frame;
    const lm_draw *draw = &frame->draws.items[who->draw];
    const lm_extent extent = reads_own_pixel(draw) ? lm_extent_of_image(inquiry->picture) : lm_draw_extent(frame, draw);
    if (!lm_extent_area(extent))
        return false;
    const double room = (double)lm_extent_area(extent);
    const double area = draw->material->source->shader.vertex.text ? 0 : fmin(who->area, room);
    double step = fmin(fmax(sqrt(area / wanted_samples), sqrt(room / most_samples)), widest_step(draw, who));
    if (area > 0)
        step = fmin(step, sqrt(area / (4 * fewest_samples)));
    *work = (sketched){.study = lm_study_of(inquiry, extent, step),
                       .only = LM_NEW(inquiry->arena, bool, frame->draws.count)};
    work->only[who->draw] = true;
    work->glow.added = draw_alone(inquiry, work, false);
    const double lit = (double)count_lit(work->glow.added);
    if (lit > 0 && lit < fewest_samples && step > 1) {
        work->study = lm_study_of(inquiry, extent, step * sqrt(lit / fewest_samples / 2));
        work->glow.added = draw_alone(inquiry, work, false);
    }
    work->glow.finished = lm_study_finished(inquiry, &work->study);
    work->glow.sample_area = pow(work->study.frame.shot->viewport.pixel_ratio, -2);
    return lit > 0;
}

/* Draws the rest of the scene round it, and then the draw again, where that does not hide it. */
static void sketch_behind(lm_inquiry *inquiry, const suspect *who, sketched *work)
{
    const lm_frame *frame = inquiry->frame;
    bool *others = LM_NEW(inquiry->arena, bool, frame->draws.count);
    for (size_t i = 0; i < frame->draws.count; i++) {
        const lm_draw *draw = &frame->draws.items[i];
        others[i] = i != who->draw && !is_additive(draw) &&
                    lm_extent_area(lm_extent_meet(lm_draw_extent(&work->study.frame, draw), work->study.window));
    }
    work->glow.behind = lm_study_draw(inquiry, &work->study, others, false);
    work->glow.added = draw_alone(inquiry, work, true);
}

static void apply_rule(lm_inquiry *inquiry, const lm_additive_rule *rule, size_t additive_count)
{
    const suspects list = find_suspects(inquiry, rule, additive_count);
    lm_strings objects = {0};
    const char *first = NULL;
    size_t examined = 0, next = 0;
    for (; next < list.count && next < MOST_SKETCHED && examined < MOST_EXAMINED && objects.count < ENOUGH_CONVICTED;
         next++) {
        lm_arena scratch = {0};
        lm_inquiry one = *inquiry;
        one.arena = &scratch;
        const char *label = inquiry->frame->draws.items[list.items[next].draw].node->label, *message = NULL;
        sketched work;
        if (sketch_alone(&one, &list.items[next], &work) && rule->suspects(&work.glow)) {
            examined++;
            sketch_behind(&one, &list.items[next], &work);
            message = rule->convicts(inquiry->arena, &work.glow, label);
        }
        lm_arena_release(&scratch);
        if (message)
            *LM_PUSH(inquiry->arena, objects) = label;
        first = first ? first : message;
    }
    if (first)
        lm_inquiry_warn(inquiry, rule->code, objects, first, next < list.count ? "Among others, likewise" : "Likewise");
}

void lm_diagnose_additive(lm_inquiry *inquiry)
{
    size_t count = 0;
    for (size_t i = 0; i < inquiry->frame->draws.count; i++)
        count += is_additive(&inquiry->frame->draws.items[i]);
    if (count == 0)
        return;
    apply_rule(inquiry, &lm_no_headroom, count);
    apply_rule(inquiry, &lm_cool_additive, count);
}
