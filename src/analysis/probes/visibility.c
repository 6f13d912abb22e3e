#include "analysis/probes/visibility.h"

#include <stdlib.h>
#include <string.h>

#include "analysis/memo.h"
#include "core/frame/change.h"
#include "core/frame/view.h"
#include "core/image/plane.h"

/* The part that is drawn is magnified until it has about this many samples. */
enum { SAMPLES_TO_COUNT = 1 << 16, SAMPLES_TO_GLANCE = 1 << 12 };
/* Past this, single precision starts to show. */
enum { MOST_MAGNIFICATION = 64 };
/* A subject narrower than this many samples may fall between them. */
static const double least_sure_width = 3;
/* Two steps of a 24-bit depth buffer. */
static const double depth_slack = 2.0 / (1 << 24);

/* Areas are in samples. */
typedef struct {
    double seen, alone;
} sample_count;

/* A box round the sphere on the frame's picture. False if it reaches behind the camera. */
static bool project_sphere(const lm_frame *frame, lm_sphere sphere, lm_patch *patch)
{
    const lm_vec3 center = lm_mat4_point(&frame->view.view, sphere.center);
    double low[2] = {INFINITY, INFINITY}, high[2] = {-INFINITY, -INFINITY};
    for (unsigned i = 0; i < 8; i++) {
        const lm_vec3 towards = {i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1};
        const lm_vec3 corner = lm_vec3_add(center, lm_vec3_scale(towards, sphere.radius));
        const lm_vec3 clip = lm_mat4_point(&frame->view.projection, corner);
        const double w = lm_mat4_point_w(&frame->view.projection, corner);
        if (!(w > 0))
            return false;
        const double at[] = {(1 + clip.x / w) / 2 * (double)frame->width, (1 - clip.y / w) / 2 * (double)frame->height};
        for (size_t k = 0; k < 2; k++) {
            low[k] = fmin(low[k], at[k]);
            high[k] = fmax(high[k], at[k]);
        }
    }
    *patch = (lm_patch){low[0], low[1], high[0] - low[0], high[1] - low[1]};
    return true;
}

/* Whether a close-up would draw it differently: it counts in pixels, or places itself without the projection. */
static bool is_tied_to_pixels(const lm_draw *draw, bool is_subject)
{
    const lm_shader *shader = draw->material->shader;
    const char *vertex = shader->vertex.text, *fragment = shader->fragment.text;
    if (is_subject && (draw->object->type == LM_NODE_LINE || draw->material->state.wireframe))
        return true;
    if (vertex && (draw->object->type == LM_NODE_POINTS || !strstr(vertex, "project")))
        return true;
    return fragment && strstr(fragment, "gl_FragCoord") && (is_subject || strstr(fragment, "discard"));
}

static bool can_magnify(const lm_frame *frame, const lm_subjects *subjects)
{
    for (size_t i = 0; i < frame->draws.count; i++) {
        const lm_draw *draw = &frame->draws.items[i];
        if ((subjects->marked[i] || lm_draw_writes_depth(draw)) && is_tied_to_pixels(draw, subjects->marked[i]))
            return false;
    }
    return true;
}

/* The pixels in which the subjects may show. */
static lm_extent find_window(const lm_frame *frame, const lm_subjects *subjects)
{
    const lm_extent whole = {0, 0, (long)frame->width, (long)frame->height};
    for (size_t i = 0; i < frame->draws.count; i++)
        if (subjects->marked[i] && !lm_draw_is_bounded(&frame->draws.items[i]))
            return whole;
    const lm_frustum frustum = lm_view_frustum(&frame->view);
    lm_extent window = {0};
    for (size_t i = 0; i < subjects->list.count; i++) {
        const lm_sphere sphere = subjects->list.items[i].sphere;
        lm_patch patch;
        if (lm_frustum_touches(&frustum, sphere))
            window = lm_extent_join(window,
                                    project_sphere(frame, sphere, &patch) ? lm_extent_of_patch(patch, whole) : whole);
    }
    return window;
}

/* How many times to magnify the window, so that it has about so many samples. */
static double choose_magnification(lm_extent window, size_t samples)
{
    const double width = (double)(window.right - window.left), height = (double)(window.bottom - window.top);
    const double most = fmin(MOST_MAGNIFICATION, 4096 / fmax(width, height));
    return fmax(1, floor(fmin(sqrt((double)samples / (width * height)), most)));
}

static const bool *cull(lm_arena *arena, const lm_frame *frame)
{
    const lm_frustum frustum = lm_view_frustum(&frame->view);
    bool *kept = LM_NEW(arena, bool, frame->draws.count);
    for (size_t i = 0; i < frame->draws.count; i++) {
        const lm_draw *draw = &frame->draws.items[i];
        kept[i] = !lm_draw_is_bounded(draw) || lm_frustum_touches(&frustum, lm_draw_sphere(draw));
    }
    return kept;
}

static size_t subject_at(const lm_subjects *subjects, lm_pixel_id id)
{
    if (!id.draw || !subjects->marked[id.draw - 1])
        return LM_NONE;
    return subjects->first[id.draw - 1] + (subjects->split[id.draw - 1] ? id.instance : 0);
}

/* Returns the object that takes most of the samples that would be the subjects'. */
static const lm_object *count_samples(lm_arena *arena, const lm_frame *frame, const lm_subjects *subjects,
                                      const lm_id_image *among, const lm_id_image *alone, sample_count *counts)
{
    size_t *hides = LM_NEW(arena, size_t, frame->draws.count + 1), most = 0;
    for (size_t i = 0; i < among->width * among->height; i++) {
        const size_t seen = subject_at(subjects, among->ids[i]), there = subject_at(subjects, alone->ids[i]);
        if (seen != LM_NONE)
            counts[seen].seen++;
        if (seen != LM_NONE || there != LM_NONE)
            counts[seen != LM_NONE ? seen : there].alone++;
        const size_t draw = among->ids[i].draw;
        if (seen == LM_NONE && there != LM_NONE && draw && ++hides[draw] > hides[most])
            most = draw;
    }
    return most ? frame->draws.items[most - 1].object : NULL;
}

static size_t sample_near(const lm_id_image *ids, double x, double y)
{
    return (size_t)lm_clamp(y, 0, (double)ids->height - 1) * ids->width +
           (size_t)lm_clamp(x, 0, (double)ids->width - 1);
}

/* Whether most of the four samples round a point, weighed by their nearness, have nothing in front of this depth. */
static bool is_clear(const lm_id_image *ids, lm_spot at, double depth)
{
    const double left = floor(at.x - 0.5), top = floor(at.y - 0.5);
    double clear = 0;
    for (unsigned i = 0; i < 4; i++) {
        const double x = left + (i & 1), y = top + (i >> 1);
        if (depth <= ids->depths[sample_near(ids, x, y)] + depth_slack)
            clear += (1 - fabs(x + 0.5 - at.x)) * (1 - fabs(y + 0.5 - at.y));
    }
    return clear >= 0.5;
}

/* A subject with no sample may still show: between the samples, or under a fellow subject that writes no depth. Then
 * the depth buffer decides. Returns whether it is seen. */
static bool judge_unsampled(const lm_frame *frame, const lm_subjects *subjects, const lm_id_image *among,
                            const lm_subject *subject, sample_count *counted)
{
    lm_patch patch;
    lm_vec3 middle, front;
    const lm_vec3 back = lm_mat4_column(&frame->view.world, 2);
    if (subject->faded || subject->sphere.radius <= 0 || !project_sphere(frame, subject->sphere, &patch) ||
        !lm_view_project(&frame->view, subject->sphere.center, &middle) ||
        fmax(fabs(middle.x), fmax(fabs(middle.y), fabs(middle.z))) > 1)
        return false;
    lm_view_project(&frame->view, lm_vec3_add(subject->sphere.center, lm_vec3_scale(back, subject->sphere.radius)),
                    &front);
    const lm_spot at = {(1 + middle.x) / 2 * (double)among->width, (1 - middle.y) / 2 * (double)among->height};
    const bool clear = is_clear(among, at, (front.z + 1) / 2);
    if (counted->alone == 0 && fmin(patch.width, patch.height) < least_sure_width) {
        counted->alone = fmin(1, M_PI / 4 * patch.width * patch.height);
        counted->seen = clear ? counted->alone : 0;
        return clear;
    }
    const lm_pixel_id over = among->ids[sample_near(among, at.x, at.y)];
    return clear && subject_at(subjects, over) != LM_NONE && !lm_draw_writes_depth(&frame->draws.items[over.draw - 1]);
}

static int by_distance(const void *first, const void *second)
{
    const lm_sighting *a = first, *b = second;
    if (a->distance != b->distance)
        return a->distance < b->distance ? -1 : 1;
    return (a->subject > b->subject) - (a->subject < b->subject);
}

static bool look(lm_arena *arena, const lm_source *source, const lm_frame *frame, const lm_subjects *subjects,
                 sample_count *total, lm_visibility *visibility, lm_error *err)
{
    lm_id_image among, alone;
    const lm_frame in_view = lm_frame_with(frame, (lm_change){LM_KEEP_DRAWS, .kept = cull(arena, frame)});
    const lm_frame only_subjects = lm_frame_with(frame, (lm_change){LM_KEEP_DRAWS, .kept = subjects->marked});
    if (!lm_source_identify(source, &in_view, subjects->marked, arena, &among, err) ||
        !lm_source_identify(source, &only_subjects, subjects->marked, arena, &alone, err))
        return false;
    sample_count *counts = LM_NEW(arena, sample_count, subjects->list.count);
    visibility->cover = count_samples(arena, frame, subjects, &among, &alone, counts);
    const lm_vec3 eye = lm_mat4_column(&frame->view.world, 3);
    for (size_t i = 0; i < subjects->list.count; i++) {
        const lm_subject *subject = &subjects->list.items[i];
        if (counts[i].seen > 0 || judge_unsampled(frame, subjects, &among, subject, &counts[i]))
            *LM_PUSH(arena, visibility->seen) =
                (lm_sighting){subject, lm_vec3_distance(eye, subject->position),
                              counts[i].seen > 0 ? counts[i].seen / counts[i].alone : NAN};
        total->seen += counts[i].seen;
        total->alone += counts[i].alone;
    }
    if (visibility->seen.count)
        qsort(visibility->seen.items, visibility->seen.count, sizeof(lm_sighting), by_distance);
    return true;
}

/* An entry of the cache is this, and then the sightings. */
typedef struct {
    sample_count total;
    size_t cover;
} kept_look;

typedef struct {
    size_t subject;
    double distance, fraction;
} kept_sighting;

static bool recall_look(lm_arena *arena, lm_bytes entry, const lm_frame *frame, const lm_subjects *subjects,
                        sample_count *total, lm_visibility *visibility)
{
    kept_look head;
    if (entry.size < sizeof head)
        return false;
    memcpy(&head, entry.data, sizeof head);
    lm_visibility found = {.sight = visibility->sight,
                           .cover = head.cover < frame->objects.count ? &frame->objects.items[head.cover] : NULL};
    kept_sighting one;
    for (size_t at = sizeof head; at + sizeof one <= entry.size; at += sizeof one) {
        memcpy(&one, entry.data + at, sizeof one);
        if (one.subject >= subjects->list.count)
            return false;
        *LM_PUSH(arena, found.seen) = (lm_sighting){&subjects->list.items[one.subject], one.distance, one.fraction};
    }
    *total = head.total;
    *visibility = found;
    return true;
}

static bool look_once(lm_arena *arena, const lm_source *source, const lm_frame *frame, const char *pattern,
                      const lm_subjects *subjects, sample_count *total, lm_visibility *visibility, lm_error *err)
{
    lm_memo memo;
    if (!lm_memo_start(&memo, source, frame, "visibility", err))
        return false;
    lm_hasher_add_text(&memo.key, pattern);
    if (recall_look(arena, lm_memo_find(&memo, arena), frame, subjects, total, visibility))
        return true;
    if (!look(arena, source, frame, subjects, total, visibility, err))
        return false;
    lm_text entry = {.arena = arena};
    lm_text_add_span(&entry, &(kept_look){*total, visibility->cover ? visibility->cover->id : LM_NONE},
                     sizeof(kept_look));
    for (const lm_sighting *each = visibility->seen.items; each < visibility->seen.items + visibility->seen.count;
         each++)
        lm_text_add_span(
            &entry, &(kept_sighting){(size_t)(each->subject - subjects->list.items), each->distance, each->fraction},
            sizeof(kept_sighting));
    lm_memo_keep(&memo, (lm_bytes){(const uint8_t *)entry.chars, entry.length});
    return true;
}

static bool is_switched_off(const lm_subjects *subjects)
{
    for (size_t i = 0; i < subjects->list.count; i++)
        if (!subjects->list.items[i].faded && subjects->list.items[i].sphere.radius > 0)
            return false;
    return subjects->list.count > 0 || !subjects->any_visible;
}

/* Whether a subject's middle is in view, and nothing that writes depth reaches the part that is drawn. */
static bool is_in_the_open(lm_arena *arena, const lm_frame *frame, const lm_subjects *subjects)
{
    const bool *kept = cull(arena, frame);
    for (size_t i = 0; i < frame->draws.count; i++)
        if (kept[i] && !subjects->marked[i] && lm_draw_writes_depth(&frame->draws.items[i]))
            return false;
    const lm_frustum frustum = lm_view_frustum(&frame->view);
    for (size_t i = 0; i < subjects->list.count; i++)
        if (lm_frustum_touches(&frustum, (lm_sphere){subjects->list.items[i].sphere.center, 0}))
            return true;
    return false;
}

static bool survey(lm_arena *arena, const lm_source *source, const lm_frame *frame, const char *pattern, size_t samples,
                   lm_visibility *visibility, lm_error *err)
{
    lm_subjects subjects;
    if (!lm_subjects_find(arena, frame, pattern, &subjects, err))
        return false;
    *visibility = (lm_visibility){.sight = is_switched_off(&subjects) ? LM_SIGHT_SWITCHED_OFF : LM_SIGHT_OFF_SCREEN};
    const lm_extent window = find_window(frame, &subjects);
    if (!lm_extent_area(window))
        return true;
    const bool zooms = !frame->is_recorded && can_magnify(frame, &subjects);
    const double times = zooms ? choose_magnification(window, samples) : 1;
    const lm_frame close = zooms ? lm_frame_with(frame, (lm_change){LM_ZOOM, .zoom = {window, times}}) : *frame;
    if (samples == SAMPLES_TO_GLANCE && !frame->is_recorded && is_in_the_open(arena, &close, &subjects)) {
        visibility->sight = LM_SIGHT_SEEN;
        return true;
    }
    sample_count total = {0};
    if (!look_once(arena, source, &close, pattern, &subjects, &total, visibility, err))
        return false;
    if (total.alone > 0) {
        visibility->sight = visibility->seen.count ? LM_SIGHT_SEEN : LM_SIGHT_COVERED;
        visibility->fraction = total.seen / total.alone;
    }
    visibility->coverage = 100 * total.seen / (times * times * (double)(frame->width * frame->height));
    return true;
}

bool lm_visibility_survey(lm_arena *arena, const lm_source *source, const lm_frame *frame, const char *pattern,
                          lm_visibility *visibility, lm_error *err)
{
    return survey(arena, source, frame, pattern, SAMPLES_TO_COUNT, visibility, err);
}

bool lm_visibility_glance(lm_arena *arena, const lm_source *source, const lm_frame *frame, const char *pattern,
                          lm_visibility *visibility, lm_error *err)
{
    return survey(arena, source, frame, pattern, SAMPLES_TO_GLANCE, visibility, err);
}
