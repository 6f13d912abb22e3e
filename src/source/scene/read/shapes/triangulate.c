/* Each hole is joined to the edge by a slit, after David Eberly's "Triangulation by Ear Clipping", which leaves one
 * loop. A corner of it is an ear when it is convex and no other lies in its triangle. Cutting one off can only make
 * ears of its neighbours, so just those are tried again, and a k-d tree finds the corners that might be in the way. */
#include "source/scene/read/shapes/triangulate.h"

#include <stdlib.h>
#include <string.h>

#include "core/base/limits.h"

enum { STEPS_IN_ADVANCE = 10000000 };

typedef struct corner {
    double x, y;
    uint32_t vertex;
    bool in_loop, waiting;
    struct corner *before, *after;           /* round the loop, with the inside on the left */
    struct corner *wait_before, *wait_after; /* those still to be tried, in the same order */
} corner;

/* With a copy of its corner's place, so that a search reads only memory that lies together. */
typedef struct {
    double x, y;
    const corner *at;
} tree_node;

typedef struct {
    lm_arena *arena;
    corner *corners;
    size_t count, left, work;
    tree_node *tree; /* each run has its median in the middle, by x and y in turn */
    corner *next;    /* to be tried, or NULL when none is waiting */
    corner *any;     /* still in the loop */
    double filled, forced;
    lm_triangles *triangles;
} cutter;

double lm_ring_area(lm_points ring)
{
    double sum = 0;
    for (size_t i = 0; i < ring.count; i++)
        sum += lm_vec3_cross(ring.items[(i + ring.count - 1) % ring.count], ring.items[i]).z;
    return sum / 2;
}

/* Twice the area, positive when `c` is left of the line from `a` to `b`. */
static double turn(const corner *a, const corner *b, const corner *c)
{
    return (b->x - a->x) * (c->y - b->y) - (b->y - a->y) * (c->x - b->x);
}

static double bend(const corner *at)
{
    return turn(at->before, at, at->after);
}

static bool same_place(const corner *a, const corner *b)
{
    return a->x == b->x && a->y == b->y;
}

/* For an anticlockwise triangle, with its border. */
static bool in_triangle(const corner *a, const corner *b, const corner *c, const corner *point)
{
    return turn(a, point, b) <= 0 && turn(b, point, c) <= 0 && turn(c, point, a) <= 0;
}

static void join(corner *first, corner *second)
{
    first->after = second;
    second->before = first;
}

/* Returns the corner that the loop ends on. */
static corner *add_ring(cutter *cut, lm_points ring, size_t first_vertex, bool anticlockwise)
{
    const bool forwards = (lm_ring_area(ring) > 0) == anticlockwise;
    corner *first = cut->corners + cut->count;
    for (size_t i = 0; i < ring.count; i++) {
        const size_t at = forwards ? i : ring.count - 1 - i;
        first[i] = (corner){.x = ring.items[at].x, .y = ring.items[at].y, .vertex = (uint32_t)(first_vertex + at)};
    }
    for (size_t i = 0; i < ring.count; i++)
        join(&first[i], &first[(i + 1) % ring.count]);
    cut->count += ring.count;
    return &first[ring.count - 1];
}

static void take_into_loop(cutter *cut, corner *ring)
{
    for (corner *at = ring; !at->in_loop; at = at->after) {
        at->in_loop = true;
        cut->left++;
    }
}

static int by_x(const void *first, const void *second)
{
    const corner *a = *(corner *const *)first, *b = *(corner *const *)second;
    if (a->x != b->x)
        return a->x < b->x ? -1 : 1;
    return a->y != b->y ? (a->y < b->y ? -1 : 1) : (a > b) - (a < b);
}

static int by_y(const void *first, const void *second)
{
    const corner *a = *(corner *const *)first, *b = *(corner *const *)second;
    return a->y != b->y ? (a->y < b->y ? -1 : 1) : by_x(first, second);
}

static corner *leftmost(corner *ring)
{
    corner *best = ring;
    for (corner *at = ring->after; at != ring; at = at->after)
        if (by_x(&at, &best) < 0)
            best = at;
    return best;
}

/* Whether a line from the corner towards the point sets out into the inside. */
static bool opens_towards(const corner *at, const corner *point)
{
    const bool left_of_in = turn(at->before, at, point) >= 0, left_of_out = turn(at, at->after, point) >= 0;
    return bend(at) > 0 ? left_of_in && left_of_out : left_of_in || left_of_out;
}

/* The left end of the first side met going left from the hole, and where it is met. */
static corner *side_on_left(const cutter *cut, const corner *hole, corner *met)
{
    corner *end = NULL;
    *met = (corner){.x = -INFINITY, .y = hole->y};
    for (corner *top = cut->corners; top < cut->corners + cut->count; top++) {
        corner *bottom = top->after;
        if (!top->in_loop || top->y < hole->y || bottom->y > hole->y || top->y == bottom->y)
            continue;
        const double along = (hole->y - top->y) / (bottom->y - top->y);
        const double x = along == 1 ? bottom->x : top->x + along * (bottom->x - top->x);
        if (x <= hole->x && x > met->x) {
            met->x = x;
            end = along == 0 || (along < 1 && top->x < bottom->x) ? top : bottom;
        }
    }
    return end;
}

/* A corner of the loop that the hole can see. NULL for a hole that lies outside. */
static corner *slit_end(const cutter *cut, const corner *hole)
{
    corner met, *const end = side_on_left(cut, hole, &met), *best = end;
    if (!end)
        return NULL;
    /* If the end is hidden, then of the corners that hide it the one nearest the level is in sight. */
    const corner *upper = end->y > met.y ? end : &met, *lower = end->y > met.y ? &met : end;
    double best_slope = INFINITY;
    for (corner *at = cut->corners; at < cut->corners + cut->count; at++) {
        if (!at->in_loop || at->y < lower->y || at->y > upper->y || at->x < end->x || at->x > hole->x)
            continue;
        if (same_place(at, hole) && opens_towards(at, hole->after))
            return at;
        if (at->x == hole->x || !in_triangle(hole, upper, lower, at) || !opens_towards(at, hole))
            continue;
        const double slope = fabs(at->y - hole->y) / (hole->x - at->x);
        if (slope < best_slope || (slope == best_slope && at->x > best->x)) {
            best = at;
            best_slope = slope;
        }
    }
    return best;
}

static corner *copy_corner(cutter *cut, const corner *original)
{
    corner *copy = &cut->corners[cut->count++];
    *copy = *original;
    cut->left++;
    return copy;
}

static void join_hole(cutter *cut, corner *hole)
{
    corner *end = slit_end(cut, hole);
    if (!end)
        return;
    take_into_loop(cut, hole);
    corner *hole_again = copy_corner(cut, hole), *end_again = copy_corner(cut, end);
    join(hole->before, hole_again);
    join(end_again, end->after);
    join(end, hole);
    join(hole_again, end_again);
}

static bool comes_before(const corner *a, const corner *b, bool on_x)
{
    const double first = on_x ? a->x : a->y, second = on_x ? b->x : b->y;
    return first != second ? first < second : by_x(&a, &b) < 0;
}

/* `run` is sorted along the axis to split on, and `across` holds the same corners sorted along the other. Splitting
 * `across` in order keeps its halves sorted for the next level, so nothing is sorted twice. The two lists swap roles at
 * each level, and both end up holding the tree. */
static void split_run(corner **run, corner **across, corner **spare, size_t count, bool on_x)
{
    if (count < 2)
        return;
    const size_t half = count / 2;
    corner *middle = spare[half] = run[half];
    for (size_t i = 0, low = 0, high = half + 1; i < count; i++)
        if (across[i] != middle)
            spare[comes_before(across[i], middle, on_x) ? low++ : high++] = across[i];
    memcpy(across, spare, count * sizeof(corner *));
    split_run(across, run, spare, half, !on_x);
    split_run(across + half + 1, run + half + 1, spare, count - half - 1, !on_x);
}

static void plant_tree(cutter *cut)
{
    corner **run = LM_NEW(cut->arena, corner *, cut->count), **across = LM_NEW(cut->arena, corner *, cut->count);
    for (size_t i = 0; i < cut->count; i++)
        run[i] = across[i] = &cut->corners[i];
    qsort(run, cut->count, sizeof(corner *), by_x);
    qsort(across, cut->count, sizeof(corner *), by_y);
    split_run(run, across, LM_NEW(cut->arena, corner *, cut->count), cut->count, true);
    cut->tree = LM_NEW(cut->arena, tree_node, cut->count);
    for (size_t i = 0; i < cut->count; i++)
        cut->tree[i] = (tree_node){run[i]->x, run[i]->y, run[i]};
}

/* A slit's two sides share their ends, so a corner where the ear starts is not in its way. */
static bool blocks(const tree_node *node, const corner *ear)
{
    const corner place = {.x = node->x, .y = node->y}, *at = node->at;
    return in_triangle(ear->before, ear, ear->after, &place) && at->in_loop && at != ear && at != ear->after &&
           !same_place(at, ear->before) && bend(at) <= 0;
}

static bool any_blocks(cutter *cut, const tree_node *run, size_t count, bool on_x, const corner *ear,
                       const lm_bounds *bounds)
{
    for (; count > 0; on_x = !on_x) {
        cut->work++;
        const size_t half = count / 2;
        const tree_node *middle = &run[half];
        const bool reaches_low = on_x ? bounds->min.x <= middle->x : bounds->min.y <= middle->y;
        const bool reaches_high = on_x ? bounds->max.x >= middle->x : bounds->max.y >= middle->y;
        if (reaches_low && reaches_high && (blocks(middle, ear) || any_blocks(cut, run, half, !on_x, ear, bounds)))
            return true;
        run += reaches_high ? half + 1 : 0;
        count = reaches_high ? count - half - 1 : half;
    }
    return false;
}

static bool is_ear(cutter *cut, const corner *at)
{
    const corner *a = at->before, *c = at->after;
    const lm_bounds bounds = {{fmin(fmin(a->x, c->x), at->x), fmin(fmin(a->y, c->y), at->y), 0},
                              {fmax(fmax(a->x, c->x), at->x), fmax(fmax(a->y, c->y), at->y), 0}};
    return bend(at) > 0 && !any_blocks(cut, cut->tree, cut->count, true, at, &bounds);
}

static void wait_after(corner *waiting, corner *at)
{
    if (at->waiting)
        return;
    at->waiting = true;
    at->wait_before = waiting;
    at->wait_after = waiting->wait_after;
    at->wait_after->wait_before = at;
    waiting->wait_after = at;
}

static void stop_waiting(cutter *cut, corner *at)
{
    at->waiting = false;
    at->wait_before->wait_after = at->wait_after;
    at->wait_after->wait_before = at->wait_before;
    cut->next = at->wait_after == at ? NULL : at->wait_after;
}

/* A corner that is not convex is dropped with no triangle. */
static void cut_off(cutter *cut, corner *at)
{
    if (bend(at) > 0) {
        *LM_PUSH(cut->arena, cut->triangles->corners) = at->before->vertex;
        *LM_PUSH(cut->arena, cut->triangles->corners) = at->vertex;
        *LM_PUSH(cut->arena, cut->triangles->corners) = at->after->vertex;
        cut->filled += bend(at);
    }
    join(at->before, at->after);
    at->in_loop = false;
    cut->any = at->after;
    cut->left--;
}

/* Steps of search are earned by cutting corners off, so a scribble is given up long before it could use them all. */
static bool may_go_on(const cutter *cut)
{
    const double done = (double)(cut->count - cut->left) / (double)cut->count;
    return (double)cut->work < STEPS_IN_ADVANCE + done * (LM_MAX_OUTLINE_STEPS - STEPS_IN_ADVANCE);
}

/* Tries every corner, and again each that gains a new neighbour. */
static void cut_ears(cutter *cut)
{
    corner *first = cut->next = cut->any;
    first->waiting = true;
    first->wait_before = first->wait_after = first;
    for (corner *at = first->after; at != first; at = at->after)
        wait_after(at->before, at);
    while (cut->next && cut->left > 2 && may_go_on(cut)) {
        corner *at = cut->next;
        cut->work++;
        if (!is_ear(cut, at)) {
            stop_waiting(cut, at);
            continue;
        }
        wait_after(at->wait_before, at->before);
        wait_after(at, at->after);
        stop_waiting(cut, at);
        cut_off(cut, at);
        /* Passing over the neighbour avoids fans of slivers, and gives three.js's triangles. */
        cut->next = at->after->wait_after;
    }
}

/* With no ear left, corners of no area go. Failing those the loop crosses itself, and loses its smallest corner. */
static void get_unstuck(cutter *cut)
{
    const size_t left = cut->left;
    corner *at = cut->any, *smallest = at;
    for (size_t unchanged = 0; unchanged < cut->left && cut->left > 2;) {
        if (bend(at) == 0) {
            cut_off(cut, at);
            at = at->before;
            unchanged = 0;
            continue;
        }
        if (fabs(bend(at)) < fabs(bend(smallest)))
            smallest = at;
        at = at->after;
        unchanged++;
        cut->work++;
    }
    if (cut->left == left) {
        cut->forced += fabs(bend(smallest));
        cut_off(cut, smallest);
    }
}

/* Holes are joined from left to right, so that no slit crosses one that is still loose. */
static void make_loop(cutter *cut, lm_rings rings)
{
    corner **holes = LM_NEW(cut->arena, corner *, rings.count);
    size_t hole_count = 0, first_vertex = rings.items[0].count;
    cut->any = add_ring(cut, rings.items[0], 0, true);
    take_into_loop(cut, cut->any);
    for (size_t i = 1; i < rings.count; first_vertex += rings.items[i++].count)
        if (rings.items[i].count > 0)
            holes[hole_count++] = leftmost(add_ring(cut, rings.items[i], first_vertex, false));
    qsort(holes, hole_count, sizeof(corner *), by_x);
    for (size_t i = 0; i < hole_count; i++)
        join_hole(cut, holes[i]);
}

bool lm_triangulate(lm_arena *arena, lm_rings rings, lm_triangles *triangles, lm_error *err)
{
    *triangles = (lm_triangles){0};
    if (rings.count == 0 || rings.items[0].count < 3)
        return true;
    size_t room = 0;
    for (size_t i = 0; i < rings.count; i++)
        room += rings.items[i].count + 2;
    cutter cut = {.arena = arena, .corners = LM_NEW(arena, corner, room), .triangles = triangles};
    make_loop(&cut, rings);
    plant_tree(&cut);
    while (cut.left > 2) {
        if (!may_go_on(&cut))
            return lm_fail(err, NULL, "use fewer points, and keep the outline from crossing itself",
                           "this outline is too tangled to fill");
        const size_t left = cut.left;
        cut_ears(&cut);
        if (cut.left == left)
            get_unstuck(&cut);
    }
    triangles->crosses_itself = cut.forced > 1e-3 * cut.filled;
    return true;
}
