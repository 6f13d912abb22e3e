/* Cores clip, so the brightest pixel is usually one of many. The tied pixels are gathered as runs within rows and
 * joined by union-find, which makes an all-white picture cost one run a row. */
#include "core/measure/kernels.h"

typedef struct {
    uint32_t y, start, end; /* `end` is one past the last pixel */
    uint32_t parent;        /* an earlier run of its group, or itself for the first */
    uint32_t group_size;    /* in pixels, kept in the group's first run */
} run;

typedef LM_LIST(run) run_list;

static uint32_t group_of(run *runs, uint32_t index)
{
    while (runs[index].parent != index) {
        runs[index].parent = runs[runs[index].parent].parent;
        index = runs[index].parent;
    }
    return index;
}

static void join(run *runs, uint32_t a, uint32_t b)
{
    a = group_of(runs, a);
    b = group_of(runs, b);
    if (a == b)
        return;
    const uint32_t first = a < b ? a : b, later = a < b ? b : a;
    runs[later].parent = first;
    runs[first].group_size += runs[later].group_size;
}

/* Joins each run to those that it touches in the row above, at a side or a corner. */
static void join_neighbors(run_list list)
{
    run *runs = list.items;
    uint32_t above = 0;
    for (uint32_t i = 0; i < list.count; i++) {
        while (runs[above].y + 1 < runs[i].y || (runs[above].y < runs[i].y && runs[above].end < runs[i].start))
            above++;
        for (uint32_t other = above; runs[other].y < runs[i].y && runs[other].start <= runs[i].end; other++)
            join(runs, other, i);
    }
}

static void add_runs_of_row(lm_arena *arena, run_list *runs, lm_image image, lm_box row, uint32_t luma)
{
    const lm_kernels *kernels = lm_fastest_kernels();
    const size_t right = row.x + row.width;
    for (size_t end = row.x; end < right;) {
        const size_t start = end + kernels->leading(lm_image_at(image, end, row.y), right - end, luma, false);
        end = start + kernels->leading(lm_image_at(image, start, row.y), right - start, luma, true);
        if (start == end)
            break;
        const run found = {(uint32_t)row.y, (uint32_t)start, (uint32_t)end, (uint32_t)runs->count,
                           (uint32_t)(end - start)};
        *LM_PUSH(arena, *runs) = found;
    }
}

/* In row order. */
static run_list brightest_runs(lm_arena *arena, lm_image image, lm_box box)
{
    const lm_kernels *kernels = lm_fastest_kernels();
    run_list runs = {0};
    uint32_t highest = 0;
    for (size_t y = box.y; y < box.y + box.height; y++) {
        const uint32_t luma = kernels->highest_luma(lm_image_at(image, box.x, y), box.width);
        if (luma > highest) {
            highest = luma;
            runs.count = 0;
        }
        if (luma == highest)
            add_runs_of_row(arena, &runs, image, (lm_box){box.x, y, box.width, 1}, luma);
    }
    return runs;
}

/* Drops the runs of every other group. Of groups as large as each other, the first in row order stays. */
static void keep_largest_group(run_list *list)
{
    run *runs = list->items;
    uint32_t largest = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        runs[i].parent = group_of(runs, i);
        if (runs[i].parent == i && runs[i].group_size > runs[largest].group_size)
            largest = i;
    }
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++)
        if (runs[i].parent == largest)
            runs[kept++] = runs[i];
    list->count = kept;
}

/* Exact, so that equal distances tie. With n pixels whose coordinates sum to s, n |p − s/n|² differs from
 * n |p|² − 2 p·s by a constant, and that fits in 64 bits for the largest picture. */
static lm_point nearest_to_centroid(run_list group)
{
    int64_t count = 0, sum_x = 0, sum_y = 0;
    for (size_t i = 0; i < group.count; i++) {
        const run *span = &group.items[i];
        const int64_t length = span->end - span->start;
        count += length;
        sum_x += length * (span->start + span->end - 1) / 2;
        sum_y += length * span->y;
    }
    /* The centroid's column, with a half rounded down since the left pixel comes first. */
    const int64_t column = count > 0 ? (2 * sum_x + count - 1) / (2 * count) : 0;
    lm_point nearest = {0};
    int64_t least = INT64_MAX;
    for (size_t i = 0; i < group.count; i++) {
        const int64_t first = group.items[i].start, last = group.items[i].end - 1, y = group.items[i].y;
        const int64_t not_before = column < first ? first : column, x = not_before > last ? last : not_before;
        const int64_t distance = count * (x * x + y * y) - 2 * (x * sum_x + y * sum_y);
        if (distance < least) {
            least = distance;
            nearest = (lm_point){(double)x, (double)y};
        }
    }
    return nearest;
}

lm_point lm_brightest_pixel(lm_image image, lm_box box)
{
    lm_arena scratch = {0};
    run_list runs = brightest_runs(&scratch, image, box);
    join_neighbors(runs);
    keep_largest_group(&runs);
    const lm_point center = nearest_to_centroid(runs);
    lm_arena_release(&scratch);
    return center;
}
