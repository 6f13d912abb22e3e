#include "core/measure/visible.h"

/* Indices into a plane. */
typedef LM_LIST(size_t) places;

/* Takes the 8-connected group at `start` off a plane of flags, and lists it in `group`. */
static void take_group(lm_arena *arena, uint8_t *flags, size_t width, size_t height, size_t start, places *group)
{
    group->count = 0;
    *LM_PUSH(arena, *group) = start;
    flags[start] = 0;
    for (size_t next = 0; next < group->count; next++) {
        const size_t x = group->items[next] % width, y = group->items[next] / width;
        for (size_t row = y - (y > 0); row <= y + 1 && row < height; row++)
            for (size_t column = x - (x > 0); column <= x + 1 && column < width; column++)
                if (flags[row * width + column]) {
                    flags[row * width + column] = 0;
                    *LM_PUSH(arena, *group) = row * width + column;
                }
    }
}

/* A shape: several strong changes close together. One that a moved edge could explain counts a quarter. */
static void find_shapes(const lm_pair *pair, int16_t *sums, int16_t *centers)
{
    enum { EDGE_FROM = 16, LIMIT = 200 }; /* just over four pixels at full weight */
    const size_t count = pair->width * pair->height;
    for (size_t i = 0; i < count; i++)
        sums[i] =
            (int16_t)lm_least(pair->excess[i] + (pair->steps[i] > EDGE_FROM ? pair->steps[i] / 4 : 0), LM_STRONG_STEP);
    lm_pair_sum_windows(pair, sums);
    for (size_t i = 0; i < count; i++)
        centers[i] = (int16_t)(centers[i] | (sums[i] > LIMIT));
}

/* A tint: a whole window changed the same way. Texture hides that from the excess, but not from the eye. */
static void find_tints(const lm_pair *pair, size_t channel, int16_t *sums, int16_t *centers)
{
    enum { MOST_COUNTED = 8, LIMIT = 5 * LM_WINDOW * LM_WINDOW };
    const size_t count = pair->width * pair->height;
    const uint8_t *before = pair->before.pixels + channel, *after = pair->after.pixels + channel;
    for (size_t i = 0; i < count; i++)
        sums[i] = (int16_t)lm_most(-MOST_COUNTED, lm_least(after[4 * i] - before[4 * i], MOST_COUNTED));
    lm_pair_sum_windows(pair, sums);
    for (size_t i = 0; i < count; i++)
        centers[i] = (int16_t)(centers[i] | (abs(sums[i]) >= LIMIT));
}

/* A line: too faint and thin to fill a window, but long. Texture behind it may hide some of its pixels. */
static void mark_lines(lm_arena *scratch, const lm_pair *pair, uint8_t *marks)
{
    enum { FAINTEST = 5, SHORTEST = 32 };
    const size_t count = pair->width * pair->height;
    uint8_t *flags = LM_NEW(scratch, uint8_t, count);
    for (size_t i = 0; i < count; i++)
        flags[i] = pair->steps[i] >= FAINTEST;
    places group = {0};
    for (size_t i = 0; i < count; i++) {
        if (!flags[i] || marks[i])
            continue;
        take_group(scratch, flags, pair->width, pair->height, i, &group);
        size_t outside = 0;
        for (size_t k = 0; k < group.count; k++)
            outside += pair->excess[group.items[k]] >= FAINTEST;
        for (size_t k = 0; k < group.count && outside >= SHORTEST; k++)
            marks[group.items[k]] = 1;
    }
}

/* Specks: lone pixels, such as stars, when there are more than a few. */
static void mark_specks(const lm_pair *pair, uint8_t *marks)
{
    const size_t count = pair->width * pair->height;
    size_t specks = 0;
    for (size_t i = 0; i < count; i++)
        specks += pair->excess[i] > LM_STRONG_STEP && !marks[i];
    for (size_t i = 0; i < count && specks > lm_pair_stray_limit(pair); i++)
        marks[i] |= pair->excess[i] > LM_STRONG_STEP;
}

uint8_t *lm_mark_visible(lm_arena *arena, const lm_pair *pair)
{
    const size_t count = pair->width * pair->height;
    lm_arena scratch = {0};
    int16_t *sums = LM_NEW(&scratch, int16_t, count), *centers = LM_NEW(&scratch, int16_t, count);
    find_shapes(pair, sums, centers);
    for (size_t channel = 0; channel < 3U + (pair->before.has_alpha || pair->after.has_alpha); channel++)
        find_tints(pair, channel, sums, centers);
    lm_pair_sum_windows(pair, centers);
    uint8_t *marks = LM_NEW(arena, uint8_t, count);
    for (size_t i = 0; i < count; i++)
        marks[i] = centers[i] && pair->steps[i] > LM_ROUNDING_STEP;
    mark_lines(&scratch, pair, marks);
    mark_specks(pair, marks);
    lm_arena_release(&scratch);
    return marks;
}

/* An empty box, with no width, adds nothing. */
static lm_box join(lm_box a, lm_box b)
{
    if (!a.width)
        return b;
    const size_t x = a.x < b.x ? a.x : b.x, y = a.y < b.y ? a.y : b.y;
    const size_t right = a.x + a.width > b.x + b.width ? a.x + a.width : b.x + b.width;
    const size_t bottom = a.y + a.height > b.y + b.height ? a.y + a.height : b.y + b.height;
    return (lm_box){x, y, right - x, bottom - y};
}

static int by_area(const void *first, const void *second)
{
    const lm_box *a = first, *b = second;
    const size_t of_a = a->width * a->height, of_b = b->width * b->height;
    if (of_a != of_b)
        return of_a > of_b ? -1 : 1;
    return a->y != b->y ? (a->y > b->y) - (a->y < b->y) : (a->x > b->x) - (a->x < b->x);
}

/* A box for each group of neighbouring cells that hold marks. */
static lm_boxes box_groups(lm_arena *arena, const lm_pair *pair, const uint8_t *marks)
{
    enum { CELL = 8 };
    const size_t columns = pair->width / CELL + 1, rows = pair->height / CELL + 1;
    lm_box *cells = LM_NEW(arena, lm_box, columns * rows);
    uint8_t *flags = LM_NEW(arena, uint8_t, columns * rows);
    for (size_t y = 0; y < pair->height; y++)
        for (size_t x = 0; x < pair->width; x++)
            if (marks[y * pair->width + x]) {
                const size_t cell = y / CELL * columns + x / CELL;
                cells[cell] = join(cells[cell], (lm_box){x, y, 1, 1});
                flags[cell] = 1;
            }
    lm_boxes boxes = {0};
    places group = {0};
    for (size_t cell = 0; cell < columns * rows; cell++) {
        if (!flags[cell])
            continue;
        take_group(arena, flags, columns, rows, cell, &group);
        lm_box box = {0};
        for (size_t k = 0; k < group.count; k++)
            box = join(box, cells[group.items[k]]);
        *LM_PUSH(arena, boxes) = box;
    }
    return boxes;
}

static bool lies_in_any(lm_box box, lm_boxes others)
{
    for (size_t i = 0; i < others.count; i++) {
        const lm_box both = join(others.items[i], box);
        if (both.width == others.items[i].width && both.height == others.items[i].height)
            return true;
    }
    return false;
}

lm_boxes lm_box_marks(lm_arena *arena, const lm_pair *pair, const uint8_t *marks, size_t most)
{
    lm_arena scratch = {0};
    const lm_boxes all = box_groups(&scratch, pair, marks);
    if (all.count)
        qsort(all.items, all.count, sizeof *all.items, by_area);
    lm_boxes kept = {0};
    for (size_t i = 0; i < all.count; i++) {
        if (lies_in_any(all.items[i], kept))
            continue;
        if (!kept.count || kept.count < most)
            *LM_PUSH(arena, kept) = all.items[i];
        else
            kept.items[kept.count - 1] = join(kept.items[kept.count - 1], all.items[i]);
    }
    lm_arena_release(&scratch);
    return kept;
}
