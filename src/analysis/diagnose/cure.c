#include "analysis/diagnose/cure.h"

#include <stdlib.h>
#include <string.h>

lm_frame lm_cure_frame(const lm_diagnosis *diagnosis)
{
    lm_frame trial = *diagnosis->frame;
    trial.draws.items = lm_duplicate(diagnosis->arena, trial.draws.items, trial.draws.count, sizeof(lm_draw));
    trial.draws.capacity = trial.draws.count;
    trial.lights.items = lm_duplicate(diagnosis->arena, trial.lights.items, trial.lights.count, sizeof(lm_frame_light));
    trial.lights.capacity = trial.lights.count;
    return trial;
}

lm_frame_material *lm_cure_material(const lm_diagnosis *diagnosis, lm_frame *trial, size_t draw)
{
    lm_frame_material *copy = lm_duplicate(diagnosis->arena, trial->draws.items[draw].material, 1, sizeof *copy);
    copy->maps = lm_duplicate(diagnosis->arena, (const void *)copy->maps, LM_MAP_COUNT, sizeof(void *));
    trial->draws.items[draw].material = copy;
    return copy;
}

lm_preview lm_cure_preview(const lm_preview *preview, const lm_frame *trial)
{
    lm_preview changed = *preview;
    changed.frame =
        lm_frame_with(trial, (lm_change){LM_SET_SIZE, .size = {preview->frame.width, preview->frame.height}});
    return changed;
}

lm_image lm_cure_draw(lm_diagnosis *diagnosis, const lm_preview *preview, const lm_frame *trial, const bool *kept)
{
    const lm_preview changed = lm_cure_preview(preview, trial);
    return lm_preview_draw(diagnosis, &changed, kept, false);
}

bool lm_differs_visibly(const uint8_t *before, const uint8_t *after)
{
    return lm_pixel_difference(before, after) >= LM_VISIBLE;
}

lm_hits lm_hits_of(const lm_diagnosis *diagnosis, lm_image before, lm_image after, lm_sample_test *test)
{
    const size_t total = before.width * before.height;
    lm_hits hits = {LM_NEW(diagnosis->arena, bool, total), 0, total};
    for (size_t i = 0; i < total && !lm_failed(diagnosis->err); i++)
        lm_hits_set(&hits, i, test(before.pixels + 4 * i, after.pixels + 4 * i));
    return hits;
}

void lm_hits_set(lm_hits *hits, size_t sample, bool is_hit)
{
    hits->count = hits->count + is_hit - hits->at[sample];
    hits->at[sample] = is_hit;
}

void lm_hits_keep(lm_hits *hits, lm_hits others)
{
    for (size_t i = 0; i < hits->total; i++)
        lm_hits_set(hits, i, hits->at[i] && others.at[i]);
}

double lm_hits_luma(lm_hits hits, lm_image image)
{
    double sum = 0;
    for (size_t i = 0; i < hits.total; i++)
        sum += hits.at[i] ? lm_pixel_luma(image.pixels + 4 * i) : 0;
    return hits.count ? sum / (double)hits.count : 0;
}

static int most_first(const void *first, const void *second)
{
    const lm_culprit *a = first, *b = second;
    return a->hits != b->hits ? (a->hits < b->hits) - (a->hits > b->hits) : (a->draw > b->draw) - (a->draw < b->draw);
}

lm_culprits lm_culprits_in(const lm_diagnosis *diagnosis, lm_id_image ids, const bool *marked, lm_hits *hits)
{
    const lm_frame *frame = diagnosis->frame;
    lm_culprit *by_object = LM_NEW(diagnosis->arena, lm_culprit, frame->objects.count);
    for (size_t i = 0; i < hits->total; i++) {
        const size_t number = ids.ids[i].draw;
        if (!number || !marked[number - 1]) {
            lm_hits_set(hits, i, false);
            continue;
        }
        const lm_draw *draw = &frame->draws.items[number - 1];
        lm_culprit *culprit = &by_object[draw->object->id];
        culprit->draw = culprit->hits ? culprit->draw : draw;
        culprit->seen++;
        culprit->hits += hits->at[i];
    }
    lm_culprits culprits = {0};
    for (size_t id = 0; id < frame->objects.count; id++)
        if (by_object[id].hits)
            *LM_PUSH(diagnosis->arena, culprits) = by_object[id];
    if (culprits.count)
        qsort(culprits.items, culprits.count, sizeof(lm_culprit), most_first);
    return culprits;
}

lm_culprits lm_culprits_find(lm_diagnosis *diagnosis, const lm_preview *preview, const bool *marked, lm_hits *hits)
{
    lm_id_image ids;
    if (!hits->count || lm_failed(diagnosis->err) || !lm_preview_identify(diagnosis, preview, NULL, marked, &ids))
        return (lm_culprits){0};
    return lm_culprits_in(diagnosis, ids, marked, hits);
}

lm_strings lm_culprit_names(const lm_diagnosis *diagnosis, lm_culprits culprits)
{
    lm_strings names = {0};
    for (size_t i = 0; i < culprits.count && 20 * culprits.items[i].hits >= culprits.items[0].hits; i++)
        *LM_PUSH(diagnosis->arena, names) = culprits.items[i].draw->object->label;
    return names;
}

double lm_round_up(double value, int digits)
{
    const double power = floor(log10(value)) + 1 - digits, unit = pow(10, fabs(power));
    return power < 0 ? ceil(value * unit) / unit : ceil(value / unit) * unit;
}
