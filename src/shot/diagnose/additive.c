/* Finding the additive draws that may have a fault, and sketching the light of each. */
#include "shot/diagnose/additive.h"

#include <stdlib.h>
#include <string.h>

#include "shot/diagnose/placing.h"
#include "shot/subjects.h"

/* These hold the cost of a frame with thousands of glows to that of a few. */
enum {
    MOST_SKETCHED = 24,
    MOST_CLEARED = 8,
    ENOUGH_CONVICTED = 3,
    ALL_SPOTS = 2048,
    FEWEST_SPOTS = 24,
    MOST_SPOTS = 160,
    SWARM = 1000,
    SPOTS_IN_A_SWARM = 6
};
/* A sketch aims for this many samples on the draw; but has no more than the second in all, unless that leaves it with
 * under the third. */
static const double wanted_samples = 600, most_samples = 128 * 72, fewest_samples = 40;

typedef LM_LIST(lm_glow_survey) suspects;

static bool is_additive(const lm_draw *draw)
{
    const lm_blend_rule *rule = &draw->blend.color;
    return draw->blend.enabled && rule->equation == LM_EQUATION_ADD && rule->destination == LM_FACTOR_ONE &&
           (rule->source == LM_FACTOR_ONE || rule->source == LM_FACTOR_SRC_ALPHA);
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

/* It adds the same light all over. */
static bool is_even(const lm_draw *draw)
{
    const lm_material *material = draw->material->source;
    return material->type != LM_MATERIAL_SHADER && !material->maps[LM_MAP_COLOR] && !material->maps[LM_MAP_ALPHA] &&
           !draw->material->state.vertex_colors;
}

static int likeliest_first(const void *first, const void *second)
{
    const lm_glow_survey *a = first, *b = second;
    const double x = a->signs * sqrt(a->area), y = b->signs * sqrt(b->area);
    return x != y ? (x < y) - (x > y) : (a->draw > b->draw) - (a->draw < b->draw);
}

/* Points and lines are left out: they hide little, and a small sketch would fatten them. */
static lm_image draw_behind(lm_inquiry *inquiry, const lm_miniature *miniature, bool *may_hide)
{
    const lm_frame *frame = inquiry->frame;
    bool *others = LM_NEW(inquiry->arena, bool, frame->draws.count);
    for (size_t i = 0; i < frame->draws.count; i++) {
        const lm_draw *draw = &frame->draws.items[i];
        others[i] = !is_additive(draw) && lm_draw_is_surface(draw) &&
                    lm_extent_area(lm_extent_meet(lm_draw_extent(&miniature->frame, draw), miniature->window));
        *may_hide |= others[i] && lm_draw_writes_depth(draw);
    }
    return lm_miniature_draw(inquiry, miniature, others, false);
}

static bool is_speck(const lm_frame *frame, const lm_draw *draw)
{
    const lm_sphere sphere = lm_draw_sphere(draw);
    const double depth = frame->view.orthographic ? 1 : lm_depth_of(frame, sphere.center);
    return lm_draw_is_bounded(draw) && sphere.radius * fabs(frame->view.projection.m[5]) < 0.04 * depth;
}

static suspects find_suspects(lm_inquiry *inquiry, const lm_additive_rule *rule, size_t spot_count)
{
    const lm_frame *frame = inquiry->frame;
    suspects found = {0};
    int has_sign = -1;
    size_t specks = 0;
    for (size_t i = 0; i < frame->draws.count; i++) {
        const lm_draw *draw = &frame->draws.items[i];
        if (!is_additive(draw) || lm_inquiry_ignores(inquiry, rule->code, draw))
            continue;
        /* Of a swarm of specks, a sample will do. */
        if (spot_count == SPOTS_IN_A_SWARM && is_speck(frame, draw) && specks++ % (1 + frame->draws.count / SWARM))
            continue;
        const lm_glow_survey next = lm_survey_glow(inquiry, rule, i, spot_count, NULL);
        /* A vertex shader of the user's may have put it anywhere. */
        const bool astray = draw->material->source->shader.vertex.text;
        if (astray && has_sign < 0)
            has_sign = picture_has_sign(inquiry, rule);
        if (next.signs >= (is_even(draw) ? rule->least_even_signs : rule->least_signs) || (astray && has_sign))
            *LM_PUSH(inquiry->arena, found) = next;
    }
    if (found.count)
        qsort(found.items, found.count, sizeof(lm_glow_survey), likeliest_first);
    return found;
}

/* Glows that pile up show signs too. Among many, one look at what lies behind them all puts the guilty first. */
static void rank_by_cause(lm_inquiry *inquiry, const lm_additive_rule *rule, lm_glow_survey *items, size_t count,
                          size_t spot_count)
{
    const lm_miniature miniature = lm_miniature_of_all(inquiry, most_samples);
    const lm_image behind = draw_behind(inquiry, &miniature, &(bool){false});
    for (size_t i = 0; i < count; i++)
        items[i] = lm_survey_glow(inquiry, rule, items[i].draw, spot_count, &behind);
    qsort(items, count, sizeof *items, likeliest_first);
}

static bool reads_own_pixel(const lm_draw *draw)
{
    const char *fragment = draw->material->source->shader.fragment.text;
    return fragment && strstr(fragment, "gl_FragCoord");
}

/* The most pixels that a sample may stand for. Lines, and points that are small or sized by a shader, keep their width
 * in pixels at any resolution. */
static double widest_step(const lm_draw *draw, const lm_glow_survey *who)
{
    const bool is_points = draw->node->type == LM_NODE_POINTS;
    if (draw->node->type == LM_NODE_LINE || draw->material->state.wireframe || reads_own_pixel(draw) ||
        (is_points && draw->material->source->shader.vertex.text))
        return 1;
    return is_points ? sqrt(who->area / (double)draw->count) / 3 : INFINITY;
}

typedef struct {
    lm_miniature miniature;
    bool *only;
    lm_glow glow;
    bool is_drawn, shows;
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
    lm_miniature dark = work->miniature;
    lm_miniature_set_background(inquiry, &dark, (lm_rgb){0});
    return lm_miniature_draw(inquiry, &dark, work->only, keeps_depth);
}

/* False if none of it shows. */
static bool sketch_alone(lm_inquiry *inquiry, const lm_glow_survey *who, sketched *work)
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
    *work = (sketched){.miniature = lm_miniature_of(inquiry, extent, step),
                       .only = LM_NEW(inquiry->arena, bool, frame->draws.count)};
    work->only[who->draw] = true;
    work->glow.added = draw_alone(inquiry, work, false);
    const double lit = (double)count_lit(work->glow.added);
    if (lit > 0 && lit < fewest_samples && step > 1) {
        work->miniature = lm_miniature_of(inquiry, extent, step * sqrt(lit / fewest_samples / 2));
        work->glow.added = draw_alone(inquiry, work, false);
    }
    if (lit == 0)
        return false;
    work->glow.finished = lm_miniature_finished(inquiry, &work->miniature);
    work->glow.sample_area = pow(work->miniature.frame.shot->viewport.pixel_ratio, -2);
    return true;
}

/* The evidence, or NULL. `kept` is the draw's sketch, which serves both rules unless it may be large. */
static cJSON *try_draw(lm_inquiry *inquiry, const lm_additive_rule *rule, const lm_glow_survey *who, sketched *kept,
                       size_t *cleared)
{
    const lm_draw *draw = &inquiry->frame->draws.items[who->draw];
    lm_arena scratch = {0};
    lm_inquiry brief = *inquiry;
    brief.arena = &scratch;
    sketched work = *kept;
    const bool is_small = isinf(widest_step(draw, who));
    if (!work.is_drawn)
        work.shows = sketch_alone(is_small ? inquiry : &brief, who, &work);
    work.is_drawn = true;
    if (is_small)
        *kept = work;

    cJSON *evidence = NULL;
    if (work.shows && rule->suspects(&work.glow)) {
        bool may_hide = false;
        work.glow.behind = draw_behind(&brief, &work.miniature, &may_hide);
        if (may_hide)
            work.glow.added = draw_alone(&brief, &work, true);
        evidence = rule->convicts(inquiry->arena, &work.glow);
        *cleared += !evidence;
    }
    lm_arena_release(&scratch);
    return evidence;
}

static void apply_rule(lm_inquiry *inquiry, const lm_additive_rule *rule, size_t spot_count, lm_map *sketches)
{
    const suspects list = find_suspects(inquiry, rule, spot_count);
    lm_strings objects = {0};
    cJSON *first = NULL;
    bool is_ranked = false;
    size_t cleared = 0, next = 0;
    for (; next < list.count && next < MOST_SKETCHED && cleared < MOST_CLEARED && objects.count < ENOUGH_CONVICTED;
         next++) {
        const bool runs_short = next >= MOST_SKETCHED / 2 || cleared >= MOST_CLEARED / 2;
        if (runs_short && !is_ranked && list.count > next + MOST_CLEARED / 2) {
            rank_by_cause(inquiry, rule, list.items + next, list.count - next, spot_count);
            is_ranked = true;
        }
        const size_t draw = list.items[next].draw;
        sketched *kept = lm_map_get(sketches, &draw, sizeof draw);
        if (!kept)
            lm_map_put(sketches, &draw, sizeof draw, kept = LM_NEW(inquiry->arena, sketched, 1));
        cJSON *evidence = try_draw(inquiry, rule, &list.items[next], kept, &cleared);
        if (evidence)
            *LM_PUSH(inquiry->arena, objects) = inquiry->frame->draws.items[draw].node->label;
        first = first ? first : evidence;
    }
    if (!first)
        return;
    lm_json_add_number(inquiry->arena, first, "untested", (double)(list.count - next));
    lm_inquiry_warn(inquiry, rule->code, objects, first);
}

void lm_diagnose_additive(lm_inquiry *inquiry)
{
    size_t count = 0;
    for (size_t i = 0; i < inquiry->frame->draws.count; i++)
        count += is_additive(&inquiry->frame->draws.items[i]);
    if (count == 0)
        return;
    const size_t spot_count =
        count > SWARM ? SPOTS_IN_A_SWARM : (size_t)lm_clamp(ALL_SPOTS / (double)count, FEWEST_SPOTS, MOST_SPOTS);
    lm_map sketches = {.arena = inquiry->arena};
    apply_rule(inquiry, &lm_no_headroom, spot_count, &sketches);
    apply_rule(inquiry, &lm_cool_additive, spot_count, &sketches);
}
