/* shadow-clipped: the picture steps from shade to light just where a shadow camera ends, and with a larger camera the
 * shadow goes on. */
#include "analysis/diagnose/cure.h"
#include "core/frame/triangles.h"

static const lm_warning_code code = LM_WARNING_SHADOW_CLIPPED;

enum { MOST_LIGHTS_TRIED = 2, MOST_PIECES = 1024, SAMPLES = 160 * 90, LEAST_STEP = 8, LEAST_STEPS = 3, REACH = 2 };
static const double least_coverage = 0.001, most_widening = 4;

typedef struct {
    lm_diagnosis *diagnosis;
    size_t index;
    const lm_frame_light *light;
    const lm_view *view;
    lm_mat4 to_map;
    bool at_far; /* the far plane is examined, and not the sides */
    lm_preview preview;
    lm_id_image ids; /* of the receivers */
    lm_vec3 *places; /* by sample, in the world */
} trial;

/* In the shadow camera's device coordinates. */
static lm_vec3 on_map(const trial *run, lm_vec3 world)
{
    return lm_vec3_scale(lm_mat4_point(&run->to_map, world), 1 / fmax(lm_mat4_point_w(&run->to_map, world), 1e-9));
}

static bool is_within(const trial *run, lm_vec3 world)
{
    const lm_vec3 at = on_map(run, world);
    return run->at_far ? at.z <= 1 : fabs(at.x) <= 1 && fabs(at.y) <= 1;
}

static lm_mat4 piece_to_world(const lm_draw *draw, size_t piece)
{
    if (!draw->instances)
        return draw->world;
    const lm_mat4 local = lm_mat4_from_floats(draw->instances->matrices + 16 * piece);
    return lm_mat4_multiply(&draw->world, &local);
}

static lm_bounds bounds_on_map(const trial *run, const lm_draw *draw, size_t piece)
{
    const lm_mat4 world = piece_to_world(draw, piece);
    const lm_bounds box = draw->geometry->box;
    lm_bounds bounds = LM_BOUNDS_EMPTY;
    for (unsigned i = 0; i < 8; i++) {
        const lm_vec3 corner = {i & 1 ? box.max.x : box.min.x, i & 2 ? box.max.y : box.min.y,
                                i & 4 ? box.max.z : box.min.z};
        bounds = lm_bounds_with(bounds, on_map(run, lm_mat4_point(&world, corner)));
    }
    return bounds;
}

/* 1 at the camera's sides. */
static double reach_of(lm_bounds bounds)
{
    return fmax(fmax(-bounds.min.x, bounds.max.x), fmax(-bounds.min.y, bounds.max.y));
}

static bool has_bounds(const lm_draw *draw)
{
    return draw->object->type == LM_NODE_MESH &&
           lm_vec3_distance(draw->geometry->box.min, draw->geometry->box.max) < 1e20;
}

/* A caster must cross the sides for a shadow to end there, or a receiver the far plane. */
static bool has_crossing(const trial *run)
{
    const lm_draws draws = run->at_far ? run->diagnosis->frame->draws : run->light->shadow->casters[0];
    for (const lm_draw *draw = draws.items; draw < draws.items + draws.count; draw++) {
        if (!has_bounds(draw) || (run->at_far && !draw->state.receive_shadow))
            continue;
        for (size_t piece = 0; piece < lm_piece_count(draw) && piece < MOST_PIECES; piece++) {
            const lm_bounds at = bounds_on_map(run, draw, piece);
            if (at.min.x < 1 && at.max.x > -1 && at.min.y < 1 && at.max.y > -1 && at.min.z < 1 &&
                (run->at_far ? at.max.z : reach_of(at)) > 1)
                return true;
        }
    }
    return false;
}

static bool place_samples(trial *run, const bool *kept)
{
    lm_diagnosis *diagnosis = run->diagnosis;
    if (!lm_preview_identify(diagnosis, &run->preview, kept, NULL, &run->ids))
        return false;
    const lm_view *view = &diagnosis->frame->view;
    const lm_mat4 from_clip = lm_mat4_invert(&view->projection), to_world = lm_mat4_multiply(&view->world, &from_clip);
    const size_t width = run->ids.width, height = run->ids.height;
    run->places = LM_NEW(diagnosis->arena, lm_vec3, width * height);
    for (size_t y = 0; y < height; y++)
        for (size_t x = 0; x < width; x++) {
            const lm_vec3 device = {(double)(2 * x + 1) / (double)width - 1, 1 - (double)(2 * y + 1) / (double)height,
                                    2.0 * run->ids.depths[y * width + x] - 1};
            run->places[y * width + x] =
                lm_vec3_scale(lm_mat4_point(&to_world, device), 1 / lm_mat4_point_w(&to_world, device));
        }
    return true;
}

/* The samples just outside the camera that are lighter than one on the same surface just inside it. */
static lm_hits find_steps(const trial *run, lm_image picture)
{
    const size_t width = run->ids.width, total = width * run->ids.height;
    lm_hits steps = {LM_NEW(run->diagnosis->arena, bool, total), 0, total};
    bool *within = LM_NEW(run->diagnosis->arena, bool, total);
    for (size_t i = 0; i < total; i++)
        within[i] = run->ids.ids[i].draw && is_within(run, run->places[i]);
    for (size_t i = 0; i < total; i++) {
        const size_t x = i % width, others[] = {x >= REACH ? i - REACH : total, x + REACH < width ? i + REACH : total,
                                                i - REACH * width, i + REACH * width};
        for (size_t k = 0; k < LM_COUNT(others) && run->ids.ids[i].draw && !within[i]; k++)
            if (others[k] < total && within[others[k]] && run->ids.ids[others[k]].draw == run->ids.ids[i].draw &&
                lm_pixel_luma(picture.pixels + 4 * i) >= lm_pixel_luma(picture.pixels + 4 * others[k]) + LEAST_STEP)
                lm_hits_set(&steps, i, true);
    }
    return steps;
}

/* The caster whose box lies between the most of these samples and the light; of equals, the smallest. */
static const lm_draw *find_caster(const trial *run, lm_hits steps, double *reach)
{
    const lm_draws casters = run->light->shadow->casters[0];
    LM_LIST(lm_vec3) points = {0};
    for (size_t i = 0; i < steps.total; i++)
        if (steps.at[i] && points.count < 256)
            *LM_PUSH(run->diagnosis->arena, points) = on_map(run, run->places[i]);
    const lm_draw *best = NULL;
    double best_score = 0;
    for (const lm_draw *draw = casters.items; draw < casters.items + casters.count; draw++) {
        if (!has_bounds(draw))
            continue;
        double score = 0, widest = 0;
        for (size_t piece = 0; piece < lm_piece_count(draw) && piece < MOST_PIECES; piece++) {
            const lm_bounds at = bounds_on_map(run, draw, piece);
            double count = 0;
            for (const lm_vec3 *point = points.items; point < points.items + points.count; point++)
                count += point->x >= at.min.x && point->x <= at.max.x && point->y >= at.min.y && point->y <= at.max.y &&
                         point->z > at.min.z;
            /* A floor's box holds every sample, so a box counts for less the larger it is. */
            score += count / sqrt(1e-6 + (at.max.x - at.min.x) * (at.max.y - at.min.y));
            widest = count > 0 ? fmax(widest, reach_of(at)) : widest;
        }
        if (score > best_score) {
            best = draw;
            best_score = score;
            *reach = widest;
        }
    }
    return best;
}

static double half_side(const lm_shadow_state *shadow)
{
    return fmax(fmax(fabs(shadow->left), fabs(shadow->right)), fmax(fabs(shadow->bottom), fabs(shadow->top)));
}

/* The whole frame, since its shadow map must be drawn again. The frame's own is then put back. */
static lm_image draw_enlarged(const trial *run, double size)
{
    lm_diagnosis *diagnosis = run->diagnosis;
    lm_frame cured = *diagnosis->evaluated->frame;
    cured.lights = lm_cure_frame(diagnosis).lights;
    lm_frame_light *light = &cured.lights.items[run->index];
    lm_shadow_state *state = &light->state.shadow;
    if (run->at_far) {
        /* The bias is a share of the camera's depth. */
        state->bias *= run->view->orthographic ? (state->far - state->near) / (size - state->near) : 1;
        state->far = size;
    } else {
        state->normal_bias = fmax(state->normal_bias, 0) + 6 * size / fmin(state->map_size[0], state->map_size[1]);
        state->left = state->bottom = -(state->right = state->top = size);
    }
    lm_frame_shadow *shadow = lm_duplicate(diagnosis->arena, light->shadow, 1, sizeof *shadow);
    lm_shadow_set_views(shadow, light, cured.state.renderer.revision);
    light->shadow = shadow;
    lm_evaluated_shot changed = *diagnosis->evaluated;
    changed.frame = &cured;
    lm_diagnosis after = *diagnosis;
    lm_image again;
    if (lm_source_draw(&changed, diagnosis->arena, &after.picture, NULL, diagnosis->err))
        lm_source_draw(diagnosis->evaluated, diagnosis->arena, &again, NULL, diagnosis->err);
    return lm_preview_finished(lm_failed(diagnosis->err) ? diagnosis : &after, &run->preview);
}

static bool darkens(const uint8_t *before, const uint8_t *after)
{
    return lm_pixel_luma(after) <= lm_pixel_luma(before) - LEAST_STEP;
}

static double needed_size(const trial *run, double reach)
{
    const lm_shadow_state *state = &run->light->state.shadow;
    double farthest = state->far;
    for (size_t i = 0; run->at_far && i < run->ids.width * run->ids.height; i++)
        if (run->ids.ids[i].draw && reach_of(lm_bounds_with(LM_BOUNDS_EMPTY, on_map(run, run->places[i]))) <= 1)
            farthest = fmax(farthest, -lm_mat4_point(&run->view->view, run->places[i]).z);
    return lm_round_up(run->at_far ? fmin(farthest, most_widening * state->far)
                                   : half_side(state) * lm_clamp(1.05 * reach, 1.25, most_widening),
                       2);
}

static void examine(trial *run)
{
    lm_diagnosis *diagnosis = run->diagnosis;
    const lm_frame *frame = diagnosis->frame;
    if (!run->light->shadow->casters[0].count || !has_crossing(run))
        return;
    lm_suspects receivers = lm_suspects_new(diagnosis);
    for (size_t i = 0; i < frame->draws.count; i++)
        if (frame->draws.items[i].state.receive_shadow && lm_draw_writes_depth(&frame->draws.items[i]))
            lm_suspects_add(diagnosis, &receivers, code, i);
    lm_suspects_limit(diagnosis, &receivers);
    if (!receivers.list.count || !place_samples(run, receivers.marked))
        return;
    const lm_image now = lm_preview_finished(diagnosis, &run->preview);
    lm_hits steps = find_steps(run, now);
    if (steps.count < LEAST_STEPS)
        return;

    /* A step in a texture stays when the bias puts everything in the light. */
    const lm_frame unshaded = lm_cure_frame(diagnosis);
    unshaded.lights.items[run->index].state.shadow.bias = -1000;
    const lm_hits plain = find_steps(run, lm_cure_draw(diagnosis, &run->preview, &unshaded, receivers.marked));
    lm_hits_keep(&steps, find_steps(run, lm_preview_draw(diagnosis, &run->preview, receivers.marked, false)));
    for (size_t i = 0; i < steps.total; i++)
        lm_hits_set(&steps, i, steps.at[i] && !plain.at[i]);
    double reach = 1;
    const lm_draw *caster = steps.count >= LEAST_STEPS ? find_caster(run, steps, &reach) : NULL;
    if (!caster || lm_diagnosis_ignores(diagnosis, code, caster) || lm_failed(diagnosis->err))
        return;

    const double size = needed_size(run, reach);
    const lm_image cured = draw_enlarged(run, size);
    lm_hits missing = lm_hits_of(diagnosis, now, cured, darkens);
    for (size_t i = 0; i < missing.total; i++)
        lm_hits_set(&missing, i, missing.at[i] && run->ids.ids[i].draw && !is_within(run, run->places[i]));
    const size_t step_count = steps.count;
    lm_hits_keep(&steps, missing);
    if (lm_hits_share(missing) < least_coverage || 2 * steps.count < step_count)
        return;
    lm_strings names = {0};
    *LM_PUSH(diagnosis->arena, names) = caster->object->label;
    lm_diagnosis_warn(
        diagnosis, code, names,
        LM_EVIDENCE(diagnosis->arena, LM_FACT_TEXT("light", run->light->object->label),
                    LM_FACT_TEXT("edge", run->at_far ? "far" : "sides"),
                    LM_FACT_NUMBER("missingPercent", 100 * lm_hits_share(missing)),
                    LM_FACT_NUMBER("lumaChange", lm_hits_luma(missing, now) - lm_hits_luma(missing, cured)),
                    LM_FACT_NUMBER("needed", size)));
}

void lm_diagnose_shadow_clipped(lm_diagnosis *diagnosis)
{
    const lm_frame *frame = diagnosis->frame;
    for (size_t i = 0, tried = 0; i < frame->lights.count && tried < MOST_LIGHTS_TRIED; i++) {
        const lm_frame_light *light = &frame->lights.items[i];
        /* A spot light's camera spans its cone, and ends where a light with a `distance` does. */
        const bool is_sun = light->type == LM_LIGHT_DIRECTIONAL;
        if (!light->shadow || !(is_sun || (light->type == LM_LIGHT_SPOT && light->state.distance == 0)))
            continue;
        tried++;
        const lm_view *view = &light->shadow->views[0];
        trial run = {diagnosis,
                     i,
                     light,
                     view,
                     lm_mat4_multiply(&view->projection, &view->view),
                     .preview = lm_preview_of_all(diagnosis, SAMPLES)};
        if (is_sun)
            examine(&run);
        run.at_far = true;
        examine(&run);
    }
}
