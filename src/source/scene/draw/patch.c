#include "source/scene/draw/patch.h"

#include <string.h>

#include "core/frame/reach.h"
#include "source/scene/draw/post.h"

/* llvmpipe shades blocks of 4×4 pixels together, and a pixel can depend on the others in its block. */
enum { BLOCK = 8 };
/* A patch with more than this share of the picture saves too little. */
static const double most_patched = 0.8;

static lm_extent whole_of(const lm_frame *frame)
{
    return (lm_extent){0, 0, (long)frame->width, (long)frame->height};
}

static lm_extent grown(const lm_frame *frame, lm_extent extent, long border)
{
    const lm_extent blocks = {extent.left / BLOCK * BLOCK - border, extent.top / BLOCK * BLOCK - border,
                              (extent.right + BLOCK - 1) / BLOCK * BLOCK + border,
                              (extent.bottom + BLOCK - 1) / BLOCK * BLOCK + border};
    return lm_extent_meet(blocks, whole_of(frame));
}

lm_extent lm_patch_with_border(const lm_frame *frame, lm_extent extent)
{
    return grown(frame, extent, BLOCK);
}

static lm_fingerprint of_first_draws(lm_fingerprint surroundings, const lm_patch_plan *plan, size_t count)
{
    lm_hasher hasher;
    lm_hasher_start(&hasher);
    LM_HASH(&hasher, surroundings);
    lm_hasher_add_array(&hasher, plan->fingerprints.draws, count, sizeof(lm_fingerprint));
    return lm_hasher_result(&hasher);
}

/* With what the draws of post-processing decide for those of the scene. */
static lm_fingerprint of_canvas(const lm_pass *camera, const lm_patch_plan *plan)
{
    const lm_frame *frame = camera->frame;
    const size_t traits[] = {lm_frame_uses_stencil(frame), lm_frame_has_post(frame), lm_post_scene_format(frame),
                             lm_post_reads_depth(frame), (uintptr_t)frame->warnings.ignored};
    lm_hasher hasher;
    lm_hasher_start(&hasher);
    LM_HASH(&hasher, plan->fingerprints.surroundings);
    LM_HASH(&hasher, plan->transmitted);
    LM_HASH(&hasher, traits);
    return lm_hasher_result(&hasher);
}

static lm_fingerprint of_transmitted(const lm_pass *camera, const lm_patch_plan *plan)
{
    const lm_frame *frame = camera->frame;
    lm_hasher hasher;
    lm_hasher_start(&hasher);
    lm_hasher_add_fingerprint(&hasher, of_canvas(camera, plan));
    bool has_glass = false;
    for (size_t i = 0; i < frame->draws.count; i++) {
        const lm_material_state *state = &frame->draws.items[i].material->state;
        const int layer = lm_material_layer(state);
        has_glass |= layer == 1 && lm_frame_keeps(frame, i);
        if (!frame->draws.items[i].is_pass && (layer == 0 || (layer == 1 && state->side == LM_SIDE_DOUBLE)))
            LM_HASH(&hasher, plan->fingerprints.draws[i]);
    }
    return has_glass ? lm_hasher_result(&hasher) : (lm_fingerprint){0};
}

static bool same_draw(const lm_kept_draw *a, const lm_kept_draw *b)
{
    return lm_fingerprints_equal(a->fingerprint, b->fingerprint);
}

/* Outside the reach of the draws that differ, each pixel has the same draws in the same order. Returns the first. */
static size_t mark_changes(const lm_kept *kept, const lm_kept_draw *now, size_t count, lm_patch_plan *plan)
{
    const lm_kept_draw *before = kept->draws.items;
    size_t first = 0, old_end = kept->draws.count, new_end = count;
    while (first < old_end && first < new_end && same_draw(&before[first], &now[first]))
        first++;
    while (first < old_end && first < new_end && same_draw(&before[old_end - 1], &now[new_end - 1]))
        old_end--, new_end--;
    for (size_t i = first; i < old_end || i < new_end; i++) {
        if (old_end == new_end && same_draw(&before[i], &now[i]))
            continue;
        if (i < old_end)
            plan->extent = lm_extent_join(plan->extent, before[i].reach);
        if (i >= new_end)
            continue;
        plan->extent = lm_extent_join(plan->extent, now[i].reach);
        plan->is_drawn[i] = true;
    }
    /* A new draw that reaches no pixel may still have a warning or a failure to give. */
    if (!lm_extent_area(plan->extent) && first < new_end)
        plan->extent = (lm_extent){0, 0, 1, 1};
    return first;
}

static bool is_worth_saving(const lm_kept_draw *draws, size_t count, lm_extent extent)
{
    size_t covered = 0;
    for (size_t i = 0; i < count; i++)
        covered += lm_extent_area(lm_extent_meet(draws[i].reach, extent));
    return count > 0 && covered >= lm_extent_area(extent);
}

/* Returns the first draw that is not in the checkpoint, if that is to be used. */
static size_t plan_checkpoint(const lm_kept *kept, const lm_kept_draw *now, size_t first_changed, lm_patch_plan *plan)
{
    const size_t count = kept->checkpoint.count;
    const bool matches =
        count <= first_changed &&
        lm_fingerprints_equal(kept->checkpoint.fingerprint, of_first_draws(kept->surroundings, plan, count));
    const lm_extent both = lm_extent_join(plan->extent, kept->checkpoint.extent);
    plan->resumes = matches && lm_extent_area(both) == lm_extent_area(kept->checkpoint.extent);
    if (plan->resumes)
        return count;
    /* What moves will be back. */
    plan->extent = matches && count == first_changed ? both : plan->extent;
    if (is_worth_saving(now, first_changed, plan->extent)) {
        plan->saves_at = first_changed;
        plan->before_save = of_first_draws(kept->surroundings, plan, first_changed);
    }
    return 0;
}

lm_patch_plan lm_patch_plan_of(const lm_pass *camera)
{
    const lm_frame *frame = camera->frame;
    lm_kept *kept = &camera->renderer->kept;
    lm_patch_plan plan = {.fingerprints = lm_frame_fingerprint_parts(camera->scratch, &kept->known, frame),
                          .is_drawn = LM_NEW(camera->scratch, bool, frame->draws.count),
                          .saves_at = LM_NONE};
    plan.transmitted = of_transmitted(camera, &plan);
    size_t count = frame->draws.count, first = 0;
    while (count > 0 && frame->draws.items[count - 1].is_pass)
        count--;
    lm_kept_draw *now = LM_NEW(camera->scratch, lm_kept_draw, count);
    for (size_t i = 0; i < count; i++)
        if (lm_frame_keeps(frame, i))
            now[i] = (lm_kept_draw){plan.fingerprints.draws[i], lm_draw_reach(frame, &frame->draws.items[i])};

    const lm_fingerprint surroundings = of_canvas(camera, &plan);
    const lm_extent whole = whole_of(frame);
    plan.scene = of_first_draws(surroundings, &plan, count);
    if (lm_fingerprints_equal(surroundings, kept->surroundings)) {
        const size_t first_changed = mark_changes(kept, now, count, &plan);
        if (!lm_extent_area(plan.extent))
            return plan;
        plan.extent = grown(frame, plan.extent, 0);
        if (lm_post_reads_depth(frame) ||
            (double)lm_extent_area(plan.extent) > most_patched * (double)lm_extent_area(whole))
            plan.extent = whole;
        first = plan_checkpoint(kept, now, first_changed, &plan);
    } else {
        plan.extent = whole;
    }
    plan.is_whole = lm_extent_area(plan.extent) == lm_extent_area(whole);
    const lm_extent border = lm_patch_with_border(frame, plan.extent);
    for (size_t i = first; i < count; i++)
        plan.is_drawn[i] |= plan.is_whole || lm_extent_area(lm_extent_meet(now[i].reach, border)) > 0;
    kept->surroundings = surroundings;
    kept->draws.count = 0;
    for (size_t i = 0; i < count; i++)
        *LM_PUSH(kept->known.arena, kept->draws) = now[i];
    return plan;
}

void lm_patch_forget_picture(lm_renderer *renderer)
{
    renderer->kept.surroundings = renderer->kept.checkpoint.fingerprint = (lm_fingerprint){0};
    lm_parts_spoil_all(&renderer->kept.post);
}

void lm_patch_forget_all(lm_renderer *renderer)
{
    lm_patch_forget_picture(renderer);
    memset(renderer->kept.shadows, 0, sizeof renderer->kept.shadows);
    renderer->kept.transmitted = (lm_fingerprint){0};
}

bool lm_patch_save(const lm_patch_plan *plan, lm_pass *camera, lm_target *canvas, lm_error *err)
{
    lm_renderer *renderer = camera->renderer;
    const lm_extent extent = plan->extent;
    lm_target_shape shape = canvas->shape;
    shape.width = lm_extent_width(extent);
    shape.height = (size_t)(extent.bottom - extent.top);
    if (!lm_target_bind(&renderer->targets.checkpoint, shape, err))
        return false;
    lm_target_copy(canvas, (long[]){extent.left, extent.top}, &renderer->targets.checkpoint, (long[]){0, 0},
                   shape.width, shape.height);
    renderer->kept.checkpoint.fingerprint = plan->before_save;
    renderer->kept.checkpoint.count = plan->saves_at;
    renderer->kept.checkpoint.extent = extent;
    lm_pass_resume(camera);
    return lm_target_bind(canvas, canvas->shape, err);
}

void lm_patch_resume(const lm_patch_plan *plan, lm_pass *camera, const lm_target *canvas)
{
    const lm_extent extent = plan->extent, saved = camera->renderer->kept.checkpoint.extent;
    lm_target_copy(&camera->renderer->targets.checkpoint, (long[]){extent.left - saved.left, extent.top - saved.top},
                   canvas, (long[]){extent.left, extent.top}, lm_extent_width(extent),
                   (size_t)(extent.bottom - extent.top));
    lm_pass_resume(camera);
}
