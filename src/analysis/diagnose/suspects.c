#include "analysis/diagnose/suspects.h"

#include <stdlib.h>
#include <string.h>

static const double least_allowance = 20000, allowed_share = 0.1;

lm_suspects lm_suspects_new(const lm_diagnosis *diagnosis)
{
    return (lm_suspects){.marked = LM_NEW(diagnosis->arena, bool, diagnosis->frame->draws.count)};
}

void lm_suspects_add(const lm_diagnosis *diagnosis, lm_suspects *suspects, lm_warning_code code, size_t draw)
{
    const lm_draw *drawn = &diagnosis->frame->draws.items[draw];
    if (suspects->marked[draw] || lm_diagnosis_ignores(diagnosis, code, drawn))
        return;
    const lm_extent extent = lm_draw_extent(diagnosis->frame, drawn);
    suspects->marked[draw] = lm_extent_area(extent) > 0;
    if (suspects->marked[draw])
        *LM_PUSH(diagnosis->arena, suspects->list) = (lm_suspect){draw, extent};
}

/* A draw call costs about as much as this many vertices, besides its own. */
double lm_draw_vertices(const lm_draw *draw)
{
    return 200 + (double)draw->count * fmax((double)lm_piece_count(draw), (double)draw->copies);
}

bool lm_draw_is_swarm(const lm_draw *draw)
{
    return draw->blend.enabled && lm_draw_vertices(draw) > 5 * least_allowance;
}

double lm_vertex_allowance(const lm_frame *frame)
{
    double all = 0;
    for (size_t i = 0; i < frame->draws.count; i++)
        all += lm_draw_vertices(&frame->draws.items[i]);
    return fmax(least_allowance, allowed_share * all);
}

typedef struct {
    double worth;
    lm_suspect suspect;
} ranked;

static int best_first(const void *first, const void *second)
{
    const ranked *a = first, *b = second;
    return a->worth != b->worth ? (a->worth < b->worth) - (a->worth > b->worth)
                                : (a->suspect.draw > b->suspect.draw) - (a->suspect.draw < b->suspect.draw);
}

void lm_suspects_limit(const lm_diagnosis *diagnosis, lm_suspects *suspects)
{
    const size_t count = suspects->list.count;
    if (!count)
        return;
    const lm_draw *draws = diagnosis->frame->draws.items;
    ranked *all = LM_NEW(diagnosis->arena, ranked, count);
    for (size_t i = 0; i < count; i++) {
        const lm_suspect suspect = suspects->list.items[i];
        all[i] = (ranked){(double)lm_extent_area(suspect.extent) / lm_draw_vertices(&draws[suspect.draw]), suspect};
    }
    qsort(all, count, sizeof *all, best_first);
    /* The last may pass the allowance, so that a scene of one large model is still examined. */
    double left = lm_vertex_allowance(diagnosis->frame);
    size_t kept = 0;
    for (; kept < count && left > 0; kept++) {
        left -= lm_draw_vertices(&draws[all[kept].suspect.draw]);
        all[kept].worth = (double)lm_extent_area(all[kept].suspect.extent);
    }
    qsort(all, kept, sizeof *all, best_first);
    for (size_t i = 0; i < count; i++) {
        suspects->list.items[i] = all[i].suspect;
        suspects->marked[all[i].suspect.draw] = i < kept;
    }
    suspects->list.count = kept;
}

lm_extent lm_suspects_extent(const lm_suspects *suspects)
{
    lm_extent all = {0};
    for (size_t i = 0; i < suspects->list.count; i++)
        all = lm_extent_join(all, suspects->list.items[i].extent);
    return all;
}

double lm_dark_share(lm_image picture, lm_extent part, int level)
{
    const long step = 1 + (long)sqrt((double)lm_extent_area(part) / 1024);
    size_t dark = 0;
    for (long y = part.top + step / 2; y < part.bottom; y += step)
        for (long x = part.left + step / 2; x < part.right; x += step) {
            const uint8_t *pixel = lm_image_at(picture, (size_t)x, (size_t)y);
            dark += pixel[0] <= level && pixel[1] <= level && pixel[2] <= level;
        }
    return (double)dark * (double)(step * step) / (double)(picture.width * picture.height);
}

static bool leaves_out_light(const lm_warnings *warnings, bool has_browser_picture)
{
    static const char *const features[] = {"environment map", "a blurred environment map before r139",
                                           "onBeforeCompile", "a node material"};
    for (size_t i = 0; i < warnings->count; i++) {
        const lm_warning *warning = &warnings->items[i];
        if ((warning->code == LM_WARNING_DIFFERS_FROM_BROWSER && !has_browser_picture) ||
            lm_names_find(LM_STRING_NAMES(features, LM_COUNT(features)), warning->feature) != LM_NONE ||
            (warning->code == LM_WARNING_ASSUMED_RENDERER &&
             !lm_text_equal(lm_json_get_string(warning->evidence, "assumed"), "shadows")))
            return true;
    }
    return false;
}

bool lm_light_is_left_out(const lm_diagnosis *diagnosis)
{
    const bool known = diagnosis->in_browser.size > 0;
    return leaves_out_light(diagnosis->warnings, known) || leaves_out_light(&diagnosis->source->warnings, known);
}
