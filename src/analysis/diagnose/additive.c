/* Finding the additive draws that may have a fault, and redrawing the light of each. */
#include "analysis/diagnose/additive.h"

#include <stdlib.h>
#include <string.h>

#include "analysis/diagnose/placement.h"
#include "analysis/diagnose/preview.h"
#include "analysis/probes/subjects.h"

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
/* A redraw aims for this many samples on the draw; but has no more than the second in all, unless that leaves it with
 * under the third. */
static const double wanted_samples = 600, most_samples = 128 * 72, fewest_samples = 40;

typedef LM_LIST(lm_glow_survey) suspects;

static bool is_additive(const lm_draw *draw)
{
    const lm_blend_rule *rule = &draw->blend.color;
    return draw->blend.enabled && rule->equation == LM_EQUATION_ADD && rule->destination == LM_FACTOR_ONE &&
           (rule->source == LM_FACTOR_ONE || rule->source == LM_FACTOR_SRC_ALPHA);
}

static bool picture_has_sign(const lm_diagnosis *diagnosis, const lm_additive_rule *rule)
{
    const lm_image picture = diagnosis->picture;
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
    const lm_frame_material *material = draw->material;
    return material->type != LM_MATERIAL_SHADER && !material->maps[LM_MAP_COLOR] && !material->maps[LM_MAP_ALPHA] &&
           !draw->material->state.vertex_colors;
}

static int likeliest_first(const void *first, const void *second)
{
    const lm_glow_survey *a = first, *b = second;
    const double x = a->signs * sqrt(a->area), y = b->signs * sqrt(b->area);
    return x != y ? (x < y) - (x > y) : (a->draw > b->draw) - (a->draw < b->draw);
}

/* Points and lines are left out: they hide little, and a small redraw would fatten them. */
static lm_image draw_behind(lm_diagnosis *diagnosis, const lm_preview *preview, bool *may_hide)
{
    const lm_frame *frame = diagnosis->frame;
    bool *others = LM_NEW(diagnosis->arena, bool, frame->draws.count);
    for (size_t i = 0; i < frame->draws.count; i++) {
        const lm_draw *draw = &frame->draws.items[i];
        others[i] = !is_additive(draw) && lm_draw_is_surface(draw) &&
                    lm_extent_area(lm_extent_meet(lm_draw_extent(&preview->frame, draw), preview->window));
        *may_hide |= others[i] && lm_draw_writes_depth(draw);
    }
    return lm_preview_draw(diagnosis, preview, others, false);
}

static bool is_speck(const lm_frame *frame, const lm_draw *draw)
{
    const lm_sphere sphere = lm_draw_sphere(draw);
    const double depth = frame->view.orthographic ? 1 : lm_depth_of(frame, sphere.center);
    return lm_draw_is_bounded(draw) && sphere.radius * fabs(frame->view.projection.m[5]) < 0.04 * depth;
}

static suspects find_suspects(lm_diagnosis *diagnosis, const lm_additive_rule *rule, size_t spot_count)
{
    const lm_frame *frame = diagnosis->frame;
    suspects found = {0};
    int has_sign = -1;
    size_t specks = 0;
    for (size_t i = 0; i < frame->draws.count; i++) {
        const lm_draw *draw = &frame->draws.items[i];
        if (!is_additive(draw) || lm_diagnosis_ignores(diagnosis, rule->code, draw))
            continue;
        /* Of a swarm of specks, a sample will do. */
        if (spot_count == SPOTS_IN_A_SWARM && is_speck(frame, draw) && specks++ % (1 + frame->draws.count / SWARM))
            continue;
        const lm_glow_survey next = lm_survey_glow(diagnosis, rule, i, spot_count, NULL);
        /* A vertex shader of the user's may have put it anywhere. */
        const bool astray = draw->material->shader->vertex.text || !draw->geometry->attributes.count;
        if (astray && has_sign < 0)
            has_sign = picture_has_sign(diagnosis, rule);
        if (next.signs >= (is_even(draw) ? rule->least_even_signs : rule->least_signs) || (astray && has_sign))
            *LM_PUSH(diagnosis->arena, found) = next;
    }
    if (found.count)
        qsort(found.items, found.count, sizeof(lm_glow_survey), likeliest_first);
    return found;
}

/* Glows that pile up show signs too. Among many, one look at what lies behind them all puts the guilty first. */
static void rank_by_cause(lm_diagnosis *diagnosis, const lm_additive_rule *rule, lm_glow_survey *items, size_t count,
                          size_t spot_count)
{
    const lm_preview preview = lm_preview_of_all(diagnosis, most_samples);
    const lm_image behind = draw_behind(diagnosis, &preview, &(bool){false});
    for (size_t i = 0; i < count; i++)
        items[i] = lm_survey_glow(diagnosis, rule, items[i].draw, spot_count, &behind);
    qsort(items, count, sizeof *items, likeliest_first);
}

static bool reads_own_pixel(const lm_draw *draw)
{
    const char *fragment = draw->material->shader->fragment.text;
    return fragment && strstr(fragment, "gl_FragCoord");
}

/* The most pixels that a sample may stand for. Lines, and points that are small or sized by a shader, keep their width
 * in pixels at any resolution. */
static double widest_step(const lm_draw *draw, const lm_glow_survey *who)
{
    const bool is_points = draw->object->type == LM_NODE_POINTS;
    if (draw->object->type == LM_NODE_LINE || draw->material->state.wireframe || reads_own_pixel(draw) ||
        (is_points && draw->material->shader->vertex.text))
        return 1;
    return is_points ? sqrt(who->area / (double)draw->count) / 3 : INFINITY;
}

typedef struct {
    lm_preview preview;
    bool *only;
    lm_glow glow;
    bool is_drawn, shows;
} redrawn;

static size_t count_lit(lm_image image)
{
    size_t lit = 0;
    for (size_t i = 0; i < image.width * image.height; i++)
        lit += (image.pixels[4 * i] | image.pixels[4 * i + 1] | image.pixels[4 * i + 2]) > 3;
    return lit;
}

static lm_image draw_alone(lm_diagnosis *diagnosis, const redrawn *work, bool keeps_depth)
{
    lm_preview dark = work->preview;
    lm_preview_change(&dark, (lm_change){LM_SET_BACKGROUND, .background = (lm_rgb){0}});
    return lm_preview_draw(diagnosis, &dark, work->only, keeps_depth);
}

/* False if none of it shows. */
static bool redraw_alone(lm_diagnosis *diagnosis, const lm_glow_survey *who, redrawn *work)
{
    const lm_frame *frame = diagnosis->frame;
    const lm_draw *draw = &frame->draws.items[who->draw];
    const lm_extent extent =
        reads_own_pixel(draw) ? lm_extent_of_image(diagnosis->picture) : lm_draw_extent(frame, draw);
    if (!lm_extent_area(extent))
        return false;
    const double room = (double)lm_extent_area(extent);
    const double area = draw->material->shader->vertex.text ? 0 : fmin(who->area, room);
    double step = fmin(fmax(sqrt(area / wanted_samples), sqrt(room / most_samples)), widest_step(draw, who));
    if (area > 0)
        step = fmin(step, sqrt(area / (4 * fewest_samples)));
    *work = (redrawn){.preview = lm_preview_of(diagnosis, extent, step),
                      .only = LM_NEW(diagnosis->arena, bool, frame->draws.count)};
    work->only[who->draw] = true;
    work->glow.added = draw_alone(diagnosis, work, false);
    const double lit = (double)count_lit(work->glow.added);
    if (lit > 0 && lit < fewest_samples && step > 1) {
        work->preview = lm_preview_of(diagnosis, extent, step * sqrt(lit / fewest_samples / 2));
        work->glow.added = draw_alone(diagnosis, work, false);
    }
    if (lit == 0)
        return false;
    work->glow.finished = lm_preview_finished(diagnosis, &work->preview);
    work->glow.sample_area = pow(work->preview.frame.viewport.pixel_ratio, -2);
    return true;
}

/* The evidence, or NULL. `kept` is the draw's redraw, which serves both rules unless it may be large. */
static cJSON *try_draw(lm_diagnosis *diagnosis, const lm_additive_rule *rule, const lm_glow_survey *who, redrawn *kept,
                       size_t *cleared)
{
    const lm_draw *draw = &diagnosis->frame->draws.items[who->draw];
    lm_arena scratch = {0};
    lm_diagnosis brief = *diagnosis;
    brief.arena = &scratch;
    redrawn work = *kept;
    const bool is_small = isinf(widest_step(draw, who));
    if (!work.is_drawn)
        work.shows = redraw_alone(is_small ? diagnosis : &brief, who, &work);
    work.is_drawn = true;
    if (is_small)
        *kept = work;

    cJSON *evidence = NULL;
    if (work.shows && rule->suspects(&work.glow)) {
        bool may_hide = false;
        work.glow.behind = draw_behind(&brief, &work.preview, &may_hide);
        if (may_hide)
            work.glow.added = draw_alone(&brief, &work, true);
        evidence = rule->convicts(diagnosis->arena, &work.glow);
        *cleared += !evidence;
    }
    lm_arena_release(&scratch);
    return evidence;
}

static void apply_rule(lm_diagnosis *diagnosis, const lm_additive_rule *rule, size_t spot_count, lm_map *redraws)
{
    const suspects list = find_suspects(diagnosis, rule, spot_count);
    lm_strings objects = {0};
    cJSON *first = NULL;
    bool is_ranked = false;
    size_t cleared = 0, next = 0;
    for (; next < list.count && next < MOST_SKETCHED && cleared < MOST_CLEARED && objects.count < ENOUGH_CONVICTED;
         next++) {
        const bool runs_short = next >= MOST_SKETCHED / 2 || cleared >= MOST_CLEARED / 2;
        if (runs_short && !is_ranked && list.count > next + MOST_CLEARED / 2) {
            rank_by_cause(diagnosis, rule, list.items + next, list.count - next, spot_count);
            is_ranked = true;
        }
        const size_t draw = list.items[next].draw;
        redrawn *kept = lm_map_get(redraws, &draw, sizeof draw);
        if (!kept)
            lm_map_put(redraws, &draw, sizeof draw, kept = LM_NEW(diagnosis->arena, redrawn, 1));
        cJSON *evidence = try_draw(diagnosis, rule, &list.items[next], kept, &cleared);
        if (evidence)
            *LM_PUSH(diagnosis->arena, objects) = diagnosis->frame->draws.items[draw].object->label;
        first = first ? first : evidence;
    }
    if (!first)
        return;
    lm_json_add_number(diagnosis->arena, first, "untested", (double)(list.count - next));
    lm_diagnosis_warn(diagnosis, rule->code, objects, first);
}

void lm_diagnose_additive(lm_diagnosis *diagnosis)
{
    size_t count = 0;
    for (size_t i = 0; i < diagnosis->frame->draws.count; i++)
        count += is_additive(&diagnosis->frame->draws.items[i]);
    if (count == 0)
        return;
    const size_t spot_count =
        count > SWARM ? SPOTS_IN_A_SWARM : (size_t)lm_clamp(ALL_SPOTS / (double)count, FEWEST_SPOTS, MOST_SPOTS);
    lm_map redraws = {.arena = diagnosis->arena};
    apply_rule(diagnosis, &lm_no_headroom, spot_count, &redraws);
    apply_rule(diagnosis, &lm_cool_additive, spot_count, &redraws);
}
