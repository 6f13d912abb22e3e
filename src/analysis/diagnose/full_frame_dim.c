/* full-frame-dim: an overlay, or several side by side, take light from the whole picture, its middle included. */
#include "analysis/diagnose/full_frame_dim.h"

#include <stdlib.h>

#include "analysis/diagnose/diagnosis.h"

enum { COLUMNS = 40, ROWS = 25, CELLS = COLUMNS * ROWS };
static const double least_alpha = 0.05, least_coverage = 0.85;
/* Of the mean luma: as a share, and in levels. */
static const double least_loss = 0.08, least_levels = 1;
/* From this alpha up, a part of the picture is hidden by a panel, not dimmed. */
static const double opaque = 0.9;

typedef struct {
    const lm_painted *painted;
    size_t area;
} piece;
typedef LM_LIST(piece) piece_list;

/* The picture is sampled at the middle of each cell of a grid. */
static long x_of(const lm_measurement *measurement, long column)
{
    return (2 * column + 1) * (long)measurement->image.width / COLUMNS / 2;
}

static long y_of(const lm_measurement *measurement, long row)
{
    return (2 * row + 1) * (long)measurement->image.height / ROWS / 2;
}

/* The columns and rows whose samples an overlay may change. */
static lm_extent cells_under(const lm_measurement *measurement, const lm_painted *painted)
{
    const lm_extent extent = lm_stack_extent(&painted->stack);
    lm_extent cells = {0};
    for (long column = 0; column < COLUMNS; column++) {
        cells.left += x_of(measurement, column) < extent.left;
        cells.right += x_of(measurement, column) < extent.right;
    }
    for (long row = 0; row < ROWS; row++) {
        cells.top += y_of(measurement, row) < extent.top;
        cells.bottom += y_of(measurement, row) < extent.bottom;
    }
    return cells;
}

static piece piece_at(const lm_measurement *measurement, size_t overlay)
{
    const lm_painted *painted = &measurement->overlays.items[overlay];
    return (piece){painted, lm_extent_area(lm_stack_extent(&painted->stack))};
}

static bool is_enough_area(const lm_measurement *measurement, size_t area)
{
    return (double)area >= least_coverage * (double)(measurement->image.width * measurement->image.height);
}

/* Means over the picture. */
typedef struct {
    double covered, alpha, middle_alpha, before, after;
} effect;

/* The pieces are in the order of painting. */
static effect effect_of(const lm_measurement *measurement, const piece *pieces, size_t count)
{
    uint8_t rgb[ROWS][COLUMNS][3];
    double alphas[ROWS][COLUMNS] = {0};
    effect found = {0};
    for (long row = 0; row < ROWS; row++)
        for (long column = 0; column < COLUMNS; column++) {
            lm_painting_pixel_behind(&measurement->overlays, (size_t)(pieces[0].painted - measurement->overlays.items),
                                     x_of(measurement, column), y_of(measurement, row), rgb[row][column]);
            found.before += lm_pixel_luma(rgb[row][column]) / CELLS;
        }
    for (size_t i = 0; i < count; i++) {
        const lm_stack *stack = &pieces[i].painted->stack;
        const lm_extent cells = cells_under(measurement, pieces[i].painted);
        for (long row = cells.top; row < cells.bottom; row++)
            for (long column = cells.left; column < cells.right; column++) {
                const long x = x_of(measurement, column), y = y_of(measurement, row);
                alphas[row][column] += (1 - alphas[row][column]) * lm_stack_alpha(stack, x, y);
                lm_stack_cover_pixel(stack, x, y, rgb[row][column]);
            }
    }
    for (long row = 0; row < ROWS; row++)
        for (long column = 0; column < COLUMNS; column++) {
            const double here = alphas[row][column];
            found.covered += (here >= least_alpha) / (double)CELLS;
            found.alpha += here / CELLS;
            /* The middle fifth each way. */
            found.middle_alpha += 5 * row / ROWS == 2 && 5 * column / COLUMNS == 2 ? 25 * here / CELLS : 0;
            found.after += lm_pixel_luma(rgb[row][column]) / CELLS;
        }
    return found;
}

/* A vignette spares the middle. */
static bool is_dim(effect found)
{
    return found.covered >= least_coverage && found.middle_alpha >= found.alpha / 2 &&
           found.before - found.after >= fmax(least_loss * found.before, least_levels);
}

static int in_painting_order(const void *first, const void *second)
{
    const piece *a = first, *b = second;
    return (a->painted > b->painted) - (a->painted < b->painted);
}

static int largest_first(const void *first, const void *second)
{
    const piece *a = first, *b = second;
    return a->area != b->area ? (a->area < b->area) - (a->area > b->area) : in_painting_order(a, b);
}

/* Marks what the overlay covers, and says whether any of it was bare. One that lies between the samples may have been.
 */
static bool covers_more(const lm_measurement *measurement, const lm_painted *painted, bool covered[ROWS][COLUMNS])
{
    const lm_extent cells = cells_under(measurement, painted);
    bool more = lm_extent_area(cells) == 0;
    for (long row = cells.top; row < cells.bottom; row++)
        for (long column = cells.left; column < cells.right; column++)
            if (!covered[row][column] &&
                lm_stack_alpha(&painted->stack, x_of(measurement, column), y_of(measurement, row)) >= least_alpha)
                more = covered[row][column] = true;
    return more;
}

static double middle_alpha_of(const lm_painted *painted)
{
    const lm_extent box = painted->box;
    return lm_stack_alpha(&painted->stack, (box.left + box.right) / 2, (box.top + box.bottom) / 2);
}

/* The overlays that make a dim together, or none. Left out are a panel, a vignette, a dim on its own, and a plate that
 * lies on the others. */
static piece_list find_pieces(lm_arena *arena, const lm_measurement *measurement, effect *found)
{
    piece_list all = {0}, needed = {0};
    size_t area = 0;
    for (size_t i = 0; i < measurement->overlays.count; i++) {
        const piece each = piece_at(measurement, i);
        const double alpha = middle_alpha_of(each.painted);
        if (each.painted->source->type == LM_OVERLAY_TEXT || alpha >= opaque ||
            (is_enough_area(measurement, each.area) &&
             (alpha < least_alpha || is_dim(effect_of(measurement, &each, 1)))))
            continue;
        *LM_PUSH(arena, all) = each;
        area += each.area;
    }
    if (all.count < 2 || !is_enough_area(measurement, area))
        return needed;
    qsort(all.items, all.count, sizeof(piece), largest_first);
    bool covered[ROWS][COLUMNS] = {0};
    for (size_t i = 0; i < all.count; i++)
        if (covers_more(measurement, all.items[i].painted, covered))
            *LM_PUSH(arena, needed) = all.items[i];
    if (needed.count < 2)
        return (piece_list){0};
    qsort(needed.items, needed.count, sizeof(piece), in_painting_order);
    *found = effect_of(measurement, needed.items, needed.count);
    return is_dim(*found) ? needed : (piece_list){0};
}

bool lm_is_piece_of_frame_dim(const lm_measurement *measurement, size_t overlay)
{
    lm_arena scratch = {0};
    effect found;
    const piece_list pieces = find_pieces(&scratch, measurement, &found);
    bool is_piece = false;
    for (size_t i = 0; i < pieces.count; i++)
        is_piece |= pieces.items[i].painted == &measurement->overlays.items[overlay];
    lm_arena_release(&scratch);
    return is_piece;
}

static void warn(lm_arena *arena, lm_measurement *measurement, const piece *pieces, size_t count, effect found)
{
    lm_strings names = {0};
    for (size_t i = 0; i < count; i++)
        *LM_PUSH(arena, names) = pieces[i].painted->source->name;
    lm_warn_of_objects(
        &measurement->warnings, LM_WARNING_FULL_FRAME_DIM, names,
        LM_EVIDENCE(arena, LM_FACT_NUMBER("overlays", count), LM_FACT_NUMBER("coveredPercent", 100 * found.covered),
                    LM_FACT_NUMBER("alpha", found.alpha),
                    LM_FACT_NUMBER("lostPercent", 100 * (1 - found.after / found.before)),
                    LM_FACT_NUMBER("lumaBefore", found.before), LM_FACT_NUMBER("lumaAfter", found.after)));
}

static bool is_first_shape(const lm_measurement *measurement, size_t overlay)
{
    for (size_t i = 0; i < overlay; i++)
        if (measurement->overlays.items[i].source->type != LM_OVERLAY_TEXT)
            return false;
    return true;
}

void lm_diagnose_frame_dim(lm_measurement *measurement, size_t overlay)
{
    lm_arena scratch = {0};
    const piece alone = piece_at(measurement, overlay);
    effect found = is_enough_area(measurement, alone.area) ? effect_of(measurement, &alone, 1) : (effect){0};
    if (is_dim(found))
        warn(&scratch, measurement, &alone, 1, found);
    /* Pieces are looked for once a picture. */
    const piece_list pieces =
        is_first_shape(measurement, overlay) ? find_pieces(&scratch, measurement, &found) : (piece_list){0};
    if (pieces.count)
        warn(&scratch, measurement, pieces.items, pieces.count, found);
    lm_arena_release(&scratch);
}
