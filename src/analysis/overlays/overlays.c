#include "analysis/overlays/overlays.h"

#include <string.h>

#include "analysis/overlays/lettering.h"
#include "core/base/limits.h"
#include "core/measure/measure.h"
#include "platform/fonts.h"

typedef struct {
    lm_arena *arena;
    lm_arena scratch; /* released after each overlay */
    const lm_viewport *viewport;
    lm_extent picture;
    lm_fonts *fonts; /* opened for the first text */
    lm_warnings *warnings;
    size_t spent; /* pixels of all planes so far */
} painter;

lm_ink lm_ink_from_color(lm_rgba color, double opacity)
{
    /* three.js's curve misses the standard's by a hundredth of a level, which rounding removes. */
    const lm_rgb encoded = lm_rgb_encode(color.rgb);
    return (lm_ink){round(255 * lm_clamp(encoded.r, 0, 1)), round(255 * lm_clamp(encoded.g, 0, 1)),
                    round(255 * lm_clamp(encoded.b, 0, 1)), lm_clamp(color.alpha, 0, 1) * lm_clamp(opacity, 0, 1)};
}

static double scaled(const painter *run, double length)
{
    return lm_css_to_pixels(length, run->viewport->pixel_ratio);
}

static bool spend(painter *run, lm_extent extent, size_t planes, lm_error *err)
{
    run->spent += planes * lm_extent_area(extent);
    return run->spent <= LM_MAX_OVERLAY_PIXELS ||
           lm_fail(err, NULL, "use fewer or smaller overlays, less blur, or a lower pixel ratio",
                   "with their shadows and blurs, the overlays cover more than the limit of %d pixels",
                   LM_MAX_OVERLAY_PIXELS);
}

/* A browser moves each edge of a box to the nearest pixel, but leaves a thin box one pixel. */
static void snap(double *start, double *length)
{
    const double end = floor(*start + *length + 0.5);
    *start = floor(*start + 0.5);
    *length = *length > 1.0 / 16 ? fmax(end - *start, 1) : 0;
}

static lm_patch box_of(const painter *run, const lm_painted *painted)
{
    const lm_overlay_state *state = &painted->state;
    const lm_bitmap *bitmap = painted->source->bitmap;
    lm_patch css = {state->rect[0], state->rect[1], state->rect[2], state->rect[3]};
    if (isnan(css.x))
        css = bitmap ? (lm_patch){state->position[0], state->position[1], (double)bitmap->width, (double)bitmap->height}
                     : (lm_patch){0, 0, run->viewport->width, run->viewport->height};
    lm_patch box = {scaled(run, css.x), scaled(run, css.y), scaled(run, css.width), scaled(run, css.height)};
    snap(&box.x, &box.width);
    snap(&box.y, &box.height);
    return box;
}

/* CSS Backgrounds and Borders, "Shadow Shape, Spread, and Knockout": a small radius grows by less than the spread. */
static double spread_radius(double radius, double spread)
{
    if (radius < spread)
        spread *= 1 + pow(radius / spread - 1, 3);
    return fmax(radius + spread, 0);
}

/* Keeps in `plane` what the other covers, or with `amount` below 0, that much less of it. */
static void mask(lm_plane plane, lm_plane other, float base, float amount)
{
    const lm_extent both = lm_extent_meet(plane.extent, other.extent);
    for (long y = both.top; y < both.bottom; y++)
        for (long x = both.left; x < both.right; x++)
            *lm_plane_at(plane, x, y) *= base + amount * *lm_plane_at(other, x, y);
}

static void keep_inside(lm_plane plane, lm_plane shape)
{
    mask(plane, shape, 0, 1);
}

static void hide_behind(lm_plane plane, lm_plane shape, double alpha)
{
    mask(plane, shape, 1, (float)-alpha);
}

static bool has_shadow(const lm_overlay_state *state)
{
    return state->shadow.color.alpha > 0;
}

/* `caster` is the shadow's own shape, which `shape` hides by `alpha`. */
static void add_shadow(painter *run, lm_painted *painted, lm_plane caster, lm_plane shape, double alpha,
                       lm_extent within)
{
    const lm_overlay_state *state = &painted->state;
    const lm_plane shadow = lm_plane_blur(&run->scratch, caster, scaled(run, state->shadow.blur) / 2, within);
    hide_behind(shadow, shape, alpha);
    lm_stack_add(&painted->stack, shadow, lm_ink_from_color(state->shadow.color, state->opacity));
}

static lm_extent shadow_source(const painter *run, const lm_overlay_state *state, lm_extent within)
{
    return lm_extent_blurred(within, scaled(run, state->shadow.blur) / 2);
}

static bool add_box_shadow(painter *run, lm_painted *painted, lm_patch box, lm_plane shape, lm_extent within,
                           lm_error *err)
{
    const lm_overlay_state *state = &painted->state;
    const double spread = scaled(run, state->shadow.spread);
    const double radius = fmin(scaled(run, state->radius), fmin(box.width, box.height) / 2);
    const lm_patch cast = {box.x + scaled(run, state->shadow.offset[0]) - spread,
                           box.y + scaled(run, state->shadow.offset[1]) - spread, box.width + 2 * spread,
                           box.height + 2 * spread};
    const lm_extent source = shadow_source(run, state, within);
    if (!spend(run, lm_extent_meet(shadow_source(run, state, lm_extent_of_patch(cast, source)), source), 1, err))
        return false;
    add_shadow(run, painted, lm_plane_of_box(&run->scratch, cast, spread_radius(radius, spread), source), shape, 1,
               within);
    return true;
}

static void add_bitmap(painter *run, lm_painted *painted, lm_patch box, lm_plane shape)
{
    lm_plane planes[4];
    lm_planes_of_bitmap(&run->scratch, painted->source->bitmap, box, shape.extent, planes);
    lm_stack *stack = &painted->stack;
    for (size_t c = 0; c < 4; c++) {
        keep_inside(planes[c], shape);
        stack->parts[stack->count].plane = planes[c];
        stack->parts[stack->count++].rgba[c] = (float)((c < 3 ? 255 : 1) * lm_clamp(painted->state.opacity, 0, 1));
    }
}

static bool shape_box(painter *run, lm_painted *painted, lm_extent within, lm_error *err)
{
    const lm_overlay_state *state = &painted->state;
    if (!isnan(state->rect[0]) && fmin(state->rect[2], state->rect[3]) < 0)
        return lm_fail(err, NULL, "a rect is [x, y, width, height]", "the rect is %g wide and %g high", state->rect[2],
                       state->rect[3]);
    const lm_patch box = box_of(run, painted);
    painted->box = lm_extent_of_patch(box, run->picture);
    if (!spend(run, lm_extent_of_patch(box, within), painted->source->bitmap ? 4 : 1, err))
        return false;
    const lm_plane shape = lm_plane_of_box(&run->scratch, box, scaled(run, state->radius), within);
    if (painted->source->bitmap)
        add_bitmap(run, painted, box, shape);
    else
        lm_stack_add(&painted->stack, shape, painted->ink);
    return !has_shadow(state) || add_box_shadow(run, painted, box, shape, within, err);
}

static bool add_text_shadow(painter *run, lm_painted *painted, lm_paragraph text, lm_plane shape, lm_extent within,
                            lm_error *err)
{
    const lm_overlay_state *state = &painted->state;
    text.origin.x += scaled(run, state->shadow.offset[0]);
    text.origin.y += scaled(run, state->shadow.offset[1]);
    const lm_extent reach = lm_paragraph_reach(&text, shadow_source(run, state, within));
    if (!spend(run, lm_extent_meet(shadow_source(run, state, reach), lm_extent_join(reach, within)), 1, err))
        return false;
    add_shadow(run, painted, lm_paragraph_cover(&run->scratch, &text, reach, NULL), shape,
               lm_clamp(state->color.alpha, 0, 1), within);
    return true;
}

static bool shape_text(painter *run, lm_painted *painted, lm_extent within, lm_error *err)
{
    const lm_overlay_state *state = &painted->state;
    lm_paragraph text;
    if (!run->fonts)
        run->fonts = lm_fonts_open(run->arena, err);
    if (!run->fonts || !lm_paragraph_set(&run->scratch, run->fonts, state, run->viewport->pixel_ratio, &text, err))
        return false;
    if (text.missing)
        lm_warn_unsupported(run->warnings,
                            lm_format(&run->scratch, "the character U+%04X (not in DejaVu Sans)", text.missing),
                            painted->source->name);
    const lm_extent reach = lm_paragraph_reach(&text, within);
    if (!spend(run, reach, 1, err))
        return false;
    lm_extent *lines = LM_NEW(&run->scratch, lm_extent, text.lines.count);
    const lm_plane shape = lm_paragraph_cover(&run->scratch, &text, reach, lines);
    for (size_t i = 0; i < text.lines.count; i++) {
        const lm_extent line = lm_extent_meet(lines[i], run->picture);
        if (lm_extent_area(line))
            *LM_PUSH(run->arena, painted->lines) = line;
        painted->box = lm_extent_join(painted->box, line);
    }
    lm_stack_add(&painted->stack, shape, painted->ink);
    return !has_shadow(state) || add_text_shadow(run, painted, text, shape, within, err);
}

static bool paint(painter *run, lm_painted *painted, lm_error *err)
{
    const double deviation = scaled(run, painted->state.blur);
    const lm_extent within = lm_extent_blurred(run->picture, deviation);
    painted->ink = lm_ink_from_color(painted->state.color, painted->state.opacity);
    if (!(painted->source->type == LM_OVERLAY_TEXT ? shape_text : shape_box)(run, painted, within, err))
        return lm_error_locate_at(err, painted->source->source);
    for (size_t i = 0; i < painted->stack.count; i++) {
        lm_plane *plane = &painted->stack.parts[i].plane;
        if (deviation > 0 &&
            !spend(run, lm_extent_meet(lm_extent_blurred(plane->extent, deviation), run->picture), 1, err))
            return lm_error_locate_at(err, painted->source->source);
        if (deviation > 0)
            *plane = lm_plane_blur(run->arena, *plane, deviation, run->picture);
        else
            plane->values = lm_duplicate(run->arena, plane->values, lm_extent_area(plane->extent), sizeof(float));
    }
    return true;
}

bool lm_overlays_paint(lm_arena *arena, const lm_frame *frame, lm_image image, lm_painting *painting,
                       lm_warnings *warnings, lm_error *err)
{
    const size_t count = frame->overlays.count;
    *painting = (lm_painting){count ? lm_image_copy(arena, image) : image, LM_NEW(arena, lm_painted, count), count};
    painter run = {
        .arena = arena, .viewport = &frame->viewport, .picture = lm_extent_of_image(image), .warnings = warnings};
    for (size_t i = 0; i < count && !lm_failed(err); i++) {
        lm_painted *painted = &painting->items[i];
        *painted = (lm_painted){.source = &frame->overlays.items[i], .state = frame->overlays.items[i].state};
        if (paint(&run, painted, err))
            lm_stack_cover(&painted->stack, image);
        lm_arena_release(&run.scratch);
    }
    return !lm_failed(err);
}

void lm_painting_pixel_behind(const lm_painting *painting, size_t index, long x, long y, uint8_t rgb[3])
{
    memcpy(rgb, lm_image_at(painting->bare, (size_t)x, (size_t)y), 3);
    for (size_t i = 0; i < index; i++)
        lm_stack_cover_pixel(&painting->items[i].stack, x, y, rgb);
}
