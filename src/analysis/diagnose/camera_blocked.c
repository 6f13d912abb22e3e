/* camera-blocked: things far nearer than what the camera is meant to see fill its picture, and hide that. */
#include <stdlib.h>

#include "analysis/diagnose/placement.h"
#include "analysis/diagnose/preview.h"
#include "analysis/probes/subjects.h"
#include "core/frame/view.h"

static const lm_warning_code code = LM_WARNING_CAMERA_BLOCKED;

/* A near thing is this many times nearer than the scene. */
static const double nearness = 4;
/* For a camera with no target it is also within this distance, or this many near planes: a room's walls are further. */
static const double arms_length = 1.5, near_planes = 15;
/* The shares that near things must cover: of the picture and of its middle, and of the scene beyond them. */
static const double least_covered = 0.5, least_hidden = 0.6;
/* The cosine to the line of sight below which a surface runs along it, as a floor or a corridor's wall does. */
static const double least_facing = 0.35;
static const double glance_samples = 48 * 27, closer_samples = 128 * 72;

typedef struct {
    lm_diagnosis *diagnosis;
    lm_vec3 eye, target;
    bool has_target;
    double reach; /* the depth within which a thing is near */
    bool *near;   /* by draw: it may block the view */
} trial;

/* An imported camera has only a direction, and a target one unit away is only that too. */
static void find_target(trial *run)
{
    const lm_frame *frame = run->diagnosis->frame;
    run->eye = lm_mat4_column(&frame->view.world, 3);
    run->target = frame->target;
    run->has_target = !frame->camera && fabs(lm_vec3_distance(run->eye, run->target) - 1) > 0.1;
}

/* The upper quartile of the depths of the things in view, leaving out those that reach round the camera. */
static double depth_of_things(const trial *run)
{
    enum { MOST_PIECES_READ = 32 };
    const lm_frame *frame = run->diagnosis->frame;
    const lm_frustum frustum = lm_view_frustum(&frame->view);
    LM_LIST(double) depths = {0};
    for (size_t i = 0; i < frame->draws.count; i++) {
        const lm_draw *draw = &frame->draws.items[i];
        for (size_t piece = 0; piece < lm_piece_count(draw); piece += 1 + lm_piece_count(draw) / MOST_PIECES_READ) {
            const lm_sphere sphere = lm_piece_sphere(draw, piece);
            if (lm_vec3_distance(sphere.center, run->eye) > sphere.radius && lm_frustum_touches(&frustum, sphere))
                *LM_PUSH(run->diagnosis->arena, depths) = lm_depth_of(frame, sphere.center);
        }
    }
    if (depths.count == 0)
        return 0;
    qsort(depths.items, depths.count, sizeof(double), lm_compare_doubles);
    return depths.items[depths.count * 3 / 4];
}

/* What the camera carries is there on purpose. */
static bool is_carried(const lm_frame *frame, const lm_object *object)
{
    while (object && !object->follows_camera && object != frame->camera)
        object = object->parent;
    return object != NULL;
}

static bool is_solid(const lm_draw *draw)
{
    const lm_frame_material *material = draw->material;
    const bool plain = material->type != LM_MATERIAL_SHADER && !material->maps[LM_MAP_COLOR] &&
                       !material->maps[LM_MAP_ALPHA] && draw->material->state.blending == LM_BLEND_NORMAL;
    return draw->object->type == LM_NODE_MESH && lm_draw_writes_depth(draw) && draw->material->state.color_write &&
           (!draw->blend.enabled || (plain && draw->material->state.opacity >= 0.9));
}

static bool box_holds(const lm_frame *frame, const lm_draw *draw, size_t piece, lm_vec3 world)
{
    const lm_mat4 to_view = lm_piece_to_view(frame, draw, piece), from_view = lm_mat4_invert(&to_view);
    const lm_vec3 at = lm_mat4_point(&from_view, lm_mat4_point(&frame->view.view, world));
    const lm_bounds box = draw->geometry->box;
    return at.x >= box.min.x && at.x <= box.max.x && at.y >= box.min.y && at.y <= box.max.y && at.z >= box.min.z &&
           at.z <= box.max.z;
}

static lm_extent middle_of(size_t width, size_t height)
{
    return (lm_extent){(long)width / 4, (long)height / 4, (long)(width - width / 4), (long)(height - height / 4)};
}

/* The pixels of the picture's middle that the draw's near pieces may cover, or -1 if it has none. */
static double near_area(const trial *run, const lm_draw *draw)
{
    const lm_frame *frame = run->diagnosis->frame;
    const lm_sphere all = lm_draw_sphere(draw);
    if (!is_solid(draw) || lm_depth_of(frame, all.center) - all.radius > run->reach)
        return -1;
    double area = -1;
    for (size_t piece = 0; piece < lm_piece_count(draw); piece++) {
        const lm_sphere sphere = lm_piece_sphere(draw, piece);
        const double depth = lm_depth_of(frame, sphere.center);
        if (depth - sphere.radius > run->reach || depth + sphere.radius < 0)
            continue;
        const lm_piece_bounds placing = lm_piece_place(frame, draw, piece);
        if (placing.nearest > run->reach || !lm_extent_area(placing.extent))
            continue;
        /* The camera is aimed at it: this is a close-up. */
        if (run->has_target && box_holds(frame, draw, piece, run->target) && !box_holds(frame, draw, piece, run->eye))
            continue;
        area = fmax(area, 0) +
               (double)lm_extent_area(lm_extent_meet(placing.extent, middle_of(frame->width, frame->height)));
    }
    return area;
}

static bool bounds_may_block(trial *run)
{
    const lm_frame *frame = run->diagnosis->frame;
    double total = 0;
    for (size_t i = 0; i < frame->draws.count; i++) {
        const lm_draw *draw = &frame->draws.items[i];
        const double area = near_area(run, draw);
        run->near[i] = area >= 0 && !is_carried(frame, draw->object) && !lm_draw_skips_camera(draw) &&
                       !lm_diagnosis_ignores(run->diagnosis, code, draw);
        total += run->near[i] ? area : 0;
    }
    return total >= least_covered * (double)lm_extent_area(middle_of(frame->width, frame->height));
}

/* In colour, over one that nothing is likely to have: ids would need programs of their own. */
static bool glance_is_blocked(trial *run)
{
    lm_diagnosis *diagnosis = run->diagnosis;
    lm_preview preview = lm_preview_of_all(diagnosis, glance_samples);
    preview.window = middle_of(preview.frame.width, preview.frame.height);
    lm_preview_change(&preview, (lm_change){LM_SET_DEPTH_RANGE, .depth = {diagnosis->frame->view.near, run->reach}});
    lm_preview_change(&preview, (lm_change){LM_SET_BACKGROUND, .background = lm_rgb_from_hex(0xc71fa3)});
    const lm_image near = lm_preview_draw(diagnosis, &preview, run->near, false);
    const lm_image empty =
        lm_preview_draw(diagnosis, &preview, LM_NEW(diagnosis->arena, bool, diagnosis->frame->draws.count), false);
    double covered = 0;
    for (size_t i = 0; i < near.width * near.height; i++)
        covered += lm_pixel_difference(near.pixels + 4 * i, empty.pixels) > 0;
    return covered >= 0.8 * least_covered * (double)(near.width * near.height);
}

/* Where a sample's surface lies in the view's space. */
static lm_vec3 point_at(const lm_mat4 *unproject, const lm_id_image *ids, size_t x, size_t y)
{
    const lm_vec3 ndc = {(2 * (double)x + 1) / (double)ids->width - 1, 1 - (2 * (double)y + 1) / (double)ids->height,
                         2.0 * ids->depths[y * ids->width + x] - 1};
    return lm_vec3_scale(lm_mat4_point(unproject, ndc), 1 / lm_mat4_point_w(unproject, ndc));
}

static bool faces_camera(const lm_mat4 *unproject, const lm_id_image *ids, size_t x, size_t y)
{
    const lm_vec3 here = point_at(unproject, ids, x, y);
    const lm_vec3 across = lm_vec3_sub(point_at(unproject, ids, x ? x - 1 : ids->width > 1, y), here);
    const lm_vec3 down = lm_vec3_sub(point_at(unproject, ids, x, y ? y - 1 : ids->height > 1), here);
    return fabs(lm_vec3_normalize(lm_vec3_cross(across, down)).z) >= least_facing;
}

/* In samples. */
typedef struct {
    double all, middle, covered, in_middle, facing, depth_sum, scene, hidden;
    double *by_draw;
} sample_sums;

/* Seen from within, as a room or a sky is. */
static bool surrounds(const trial *run, const lm_draw *draw)
{
    return draw->side != LM_SIDE_FRONT && !draw->instances && box_holds(run->diagnosis->frame, draw, 0, run->eye);
}

/* Walls round the camera with something inside them are the scene, however small. */
static bool is_furnished_room(const trial *run, const sample_sums *sums)
{
    const lm_draws *draws = &run->diagnosis->frame->draws;
    double walls = 0;
    for (size_t i = 0; i < draws->count; i++)
        walls += sums->by_draw[i] > 0 && surrounds(run, &draws->items[i]) ? sums->by_draw[i] : 0;
    return sums->covered - walls > 0.01 * sums->all && sums->covered - walls < least_covered * sums->all &&
           walls > sums->covered / 2;
}

/* The scene beyond the near things. A sky that surrounds the camera is only its backdrop. */
static bool *find_scenery(const trial *run)
{
    const lm_frame *frame = run->diagnosis->frame;
    bool *scenery = LM_NEW(run->diagnosis->arena, bool, frame->draws.count);
    for (size_t i = 0; i < frame->draws.count; i++) {
        const lm_draw *draw = &frame->draws.items[i];
        scenery[i] = !surrounds(run, draw) && !is_carried(frame, draw->object) && !lm_draw_skips_camera(draw);
    }
    return scenery;
}

static bool count_samples(trial *run, sample_sums *sums)
{
    lm_diagnosis *diagnosis = run->diagnosis;
    const lm_frame *frame = diagnosis->frame;
    const lm_preview preview = lm_preview_of_all(diagnosis, closer_samples);
    lm_preview beyond = preview;
    lm_preview_change(&beyond, (lm_change){LM_SET_DEPTH_RANGE, .depth = {run->reach, frame->view.far}});
    const bool *scenery = find_scenery(run);
    lm_id_image front, back;
    if (!lm_preview_identify(diagnosis, &preview, run->near, NULL, &front) ||
        !lm_preview_identify(diagnosis, &beyond, scenery, scenery, &back))
        return false;
    const lm_mat4 unproject = lm_mat4_invert(&frame->view.projection);
    const lm_extent middle = middle_of(front.width, front.height);
    sums->all = (double)(front.width * front.height);
    sums->middle = (double)lm_extent_area(middle);
    for (size_t y = 0, i = 0; y < front.height; y++)
        for (size_t x = 0; x < front.width; x++, i++) {
            const double depth = -point_at(&unproject, &front, x, y).z;
            sums->scene += back.ids[i].draw > 0;
            if (!front.ids[i].draw || depth > run->reach)
                continue;
            sums->covered++;
            sums->in_middle += lm_extent_holds(middle, (long)x, (long)y);
            sums->facing += faces_camera(&unproject, &front, x, y);
            sums->depth_sum += depth;
            sums->hidden += back.ids[i].draw > 0;
            sums->by_draw[front.ids[i].draw - 1]++;
        }
    return true;
}

static void report(trial *run, const sample_sums *sums)
{
    lm_diagnosis *diagnosis = run->diagnosis;
    const lm_frame *frame = diagnosis->frame;
    lm_strings objects = {0};
    while (objects.count < LM_MOST_OBJECTS_NAMED) {
        size_t largest = 0;
        for (size_t i = 1; i < frame->draws.count; i++)
            largest = sums->by_draw[i] > sums->by_draw[largest] ? i : largest;
        if (objects.count && sums->by_draw[largest] < 0.03 * sums->covered)
            break;
        *LM_PUSH(diagnosis->arena, objects) = frame->draws.items[largest].object->label;
        sums->by_draw[largest] = 0;
    }
    const char *camera = diagnosis->shot->camera->name;
    /* In round figures, so that the frames of one camera give one warning. */
    lm_diagnosis_warn(diagnosis, code, objects,
                      LM_EVIDENCE(diagnosis->arena, LM_FACT_TEXT("camera", camera && *camera ? camera : NULL),
                                  LM_FACT_NUMBER("depth", sums->depth_sum / sums->covered),
                                  LM_FACT_NUMBER("coveredPercent", 5 * round(20 * sums->covered / sums->all)),
                                  LM_FACT_NUMBER("hiddenPercent", 5 * round(20 * sums->hidden / sums->scene))));
}

void lm_diagnose_blocked_camera(lm_diagnosis *diagnosis)
{
    const lm_frame *frame = diagnosis->frame;
    if (frame->view.orthographic || diagnosis->shot->camera->framed)
        return;
    trial run = {.diagnosis = diagnosis, .near = LM_NEW(diagnosis->arena, bool, frame->draws.count)};
    find_target(&run);
    run.reach = run.has_target ? lm_vec3_distance(run.eye, run.target) / nearness
                               : fmax(arms_length, near_planes * frame->view.near);
    run.reach = fmin(run.reach, frame->view.far / 2);
    if (run.reach <= frame->view.near || !bounds_may_block(&run))
        return;
    /* A target may be far off only to give a direction. */
    const double things = depth_of_things(&run);
    if (things > 0 || !run.has_target)
        run.reach = fmin(run.reach, things / (run.has_target ? 2 : nearness));
    if (run.reach <= frame->view.near || !glance_is_blocked(&run))
        return;

    sample_sums sums = {.by_draw = LM_NEW(diagnosis->arena, double, frame->draws.count)};
    if (!count_samples(&run, &sums))
        return;
    if (sums.covered > least_covered * sums.all && sums.in_middle > least_covered * sums.middle &&
        sums.facing >= sums.covered / 2 && sums.scene > 0 && sums.hidden >= least_hidden * sums.scene &&
        !is_furnished_room(&run, &sums))
        report(&run, &sums);
}
