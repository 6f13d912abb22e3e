/* What cannot be undone is weighed by where the picture still differs once all else has been. */
#include "analysis/causes/trial.h"

/* Two builds of Mesa may differ by this much, over the three channels. */
enum { NOISE = 3 };

/* Where something stood that is no longer drawn. */
typedef struct {
    lm_suspect *suspect;
    lm_extent extent;
    double nearest; /* as the depth buffer has it */
} lost_object;
typedef LM_LIST(lost_object) lost_objects;

static lost_object place_box(const lm_frame *frame, const lm_digest_object *object, const lm_mat4 *world)
{
    const lm_extent all = {0, 0, (long)frame->width, (long)frame->height};
    const lm_bounds box = object->bounds;
    double left = INFINITY, top = INFINITY, right = -INFINITY, bottom = -INFINITY, nearest = 1;
    unsigned ahead = 0;
    for (unsigned i = 0; i < 8 && object->has_bounds; i++) {
        const lm_vec3 corner = {i & 1 ? box.max.x : box.min.x, i & 2 ? box.max.y : box.min.y,
                                i & 4 ? box.max.z : box.min.z};
        lm_vec3 ndc;
        ahead += lm_view_project(&frame->view, lm_mat4_point(world, corner), &ndc);
        const double x = (1 + ndc.x) / 2 * (double)frame->width, y = (1 - ndc.y) / 2 * (double)frame->height;
        left = fmin(left, x), right = fmax(right, x), top = fmin(top, y), bottom = fmax(bottom, y);
        nearest = fmin(nearest, (1 + ndc.z) / 2);
    }
    if (object->has_bounds && ahead == 0)
        return (lost_object){0};
    if (ahead < 8 || !isfinite(right - left + bottom - top))
        return (lost_object){.extent = all};
    return (lost_object){
        NULL, lm_extent_of_patch((lm_patch){left - 1, top - 1, right - left + 2, bottom - top + 2}, all), nearest};
}

static lost_objects find_lost(const lm_cause_search *search, lm_suspects suspects, const lm_frame *frame)
{
    const lm_match_side *before = &search->match->before;
    lm_suspect **by_object = LM_NEW(search->arena, lm_suspect *, before->digest->objects.count);
    for (size_t i = 0; i < suspects.count; i++)
        for (size_t k = 0; k < suspects.items[i]->differences.count && suspects.items[i]->is_local; k++) {
            const lm_difference_of_value *each = &suspects.items[i]->differences.items[k];
            /* An old shape may have covered more than the new one does. */
            const bool is_reshaped =
                lm_text_equal(each->property, "geometry") || lm_text_equal(each->property, "count") ||
                lm_text_equal(each->property, "instances") || lm_is_transform_property(each->property);
            if (lm_difference_is_loss(each) || is_reshaped)
                by_object[each->before] = suspects.items[i];
        }
    lost_objects lost = {0};
    for (size_t i = 1; i < before->digest->objects.count; i++) {
        const lm_digest_object *object = &before->digest->objects.items[i];
        by_object[i] = by_object[i] ? by_object[i] : by_object[object->parent];
        if (!by_object[i] || !object->materials.count)
            continue;
        lost_object *placed = LM_PUSH(search->arena, lost);
        *placed = place_box(frame, object, &before->worlds[i]);
        placed->suspect = by_object[i];
    }
    return lost;
}

/* By pixel: the lost object with the smallest box there, of those that nothing hides. */
static const lost_object **paint_lost(lm_arena *arena, lost_objects lost, lm_pixel_owners owners, const lm_frame *frame)
{
    const double most_visits = 1e9, depth_noise = 1e-6;
    const lost_object **at = LM_NEW(arena, const lost_object *, frame->width * frame->height);
    double visits = 0;
    for (const lost_object *each = lost.items; each < lost.items + lost.count && visits < most_visits; each++) {
        const size_t area = lm_extent_area(each->extent);
        visits += (double)area;
        for (long y = each->extent.top; y < each->extent.bottom; y++)
            for (size_t i = (size_t)y * frame->width + (size_t)each->extent.left,
                        end = i + lm_extent_width(each->extent);
                 i < end; i++)
                if (owners.depths[i] + depth_noise >= each->nearest && (!at[i] || area < lm_extent_area(at[i]->extent)))
                    at[i] = each;
    }
    return at;
}

static void give(const lm_cause_search *search, lm_suspect *suspect, size_t x, size_t y, double amount)
{
    suspect->amount += amount;
    lm_region_add(search->arena, &suspect->region, search->after, x, y);
}

/* Returns, as if it were one suspect's, what lies on none of them. */
static lm_suspect place_local(lm_cause_search *search, lm_suspects local, const lm_frame *frame, lm_image undone)
{
    lm_arena scratch = {0};
    lm_suspect **by_object = lm_suspects_by_object(search, &scratch, local), rest = {0};
    bool *sought = LM_NEW(&scratch, bool, frame->objects.count);
    for (size_t id = 0; id < frame->objects.count; id++)
        sought[id] = by_object[id];
    const lm_pixel_owners owners =
        local.count ? lm_trial_owners(search, &scratch, frame, sought) : (lm_pixel_owners){0};
    const lost_object **lost =
        local.count ? paint_lost(&scratch, find_lost(search, local, frame), owners, frame) : NULL;
    LM_EACH_PIXEL(x, y, search->box)
    {
        const size_t at = y * undone.width + x;
        const double left = lm_pixel_distance(undone, search->before, x, y);
        lm_suspect *owner = lost ? by_object[owners.objects[at]] : NULL,
                   *gone = lost && lost[at] ? lost[at]->suspect : NULL;
        if (left <= NOISE) {
            rest.amount += owner || gone ? 0 : left;
            continue;
        }
        give(search, owner ? owner : gone ? gone : &rest, x, y, left / 2);
        give(search, gone ? gone : owner ? owner : &rest, x, y, left / 2);
    }
    /* Where one object has several, none can be told from the others. */
    for (size_t i = 0; i < local.count; i++) {
        const lm_difference_of_value *first = local.items[i]->differences.items;
        const lm_suspect *twin =
            first->after == LM_NONE || lm_difference_is_loss(first) ? NULL : by_object[first->after];
        if (twin && !local.items[i]->region.cells) {
            local.items[i]->region = twin->region;
            local.items[i]->amount = twin->amount;
        }
    }
    lm_arena_release(&scratch);
    return rest;
}

static bool cast_shadow(const lm_cause_search *search, const lm_suspect *suspect)
{
    const size_t before = suspect->differences.items->before;
    return before != LM_NONE &&
           (cJSON_IsTrue(lm_json_get(search->match->before.digest->objects.items[before].values, "castShadow")) ||
            lm_text_equal(suspect->differences.items->property, "castShadow"));
}

double lm_weigh_the_rest(lm_cause_search *search, lm_suspects suspects, const lm_frame *frame, lm_image undone)
{
    lm_suspects local = {0}, wide = {0};
    for (size_t i = 0; i < suspects.count; i++) {
        lm_suspects *to = suspects.items[i]->is_local ? &local : &wide;
        *LM_PUSH(search->arena, *to) = suspects.items[i];
    }
    const lm_suspect rest = place_local(search, local, frame, undone);
    /* With nothing else to blame, it is the shadow of something that is itself out of sight. */
    bool is_placed = wide.count > 0;
    for (size_t i = 0; i < local.count; i++)
        is_placed |= local.items[i]->region.cells != NULL;
    for (size_t i = 0; i < local.count && !is_placed; i++)
        if (cast_shadow(search, local.items[i]))
            *LM_PUSH(search->arena, wide) = local.items[i];
    for (size_t i = 0; i < wide.count; i++) {
        wide.items[i]->amount = rest.amount / (double)wide.count;
        wide.items[i]->region = rest.region;
    }
    return wide.count && rest.region.cells ? 0 : rest.amount;
}
