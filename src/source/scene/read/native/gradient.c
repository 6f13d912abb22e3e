#include "source/scene/read/native/gradient.h"

#include "core/base/limits.h"
#include "source/scene/read/native/fixed.h"
#include "source/scene/read/native/property_values.h"

enum { RADIAL, LINEAR };
enum { DEFAULT_SIDE = 256 };

typedef struct {
    double offset;
    double rgba[4]; /* encoded, with straight alpha */
} stop;

typedef struct lm_gradient {
    int type;
    double size[2];
    double from[2], to[2]; /* fractions of the picture, from its top left */
    LM_LIST(stop) stops;
    lm_bitmap *bitmap;
} gradient;

static bool read_stop_color(lm_reader *reader, lm_cursor at, double *rgba)
{
    lm_value value;
    lm_css_color color = {0};
    if (!lm_read_fixed(reader, at, &value))
        return false;
    if (value.type == LM_STRING)
        lm_color_parse(value.string, &color, reader->err);
    else if (lm_value_to_color(value, &color.encoded, &color.alpha, reader->err))
        color.encoded = lm_rgb_encode(color.encoded);
    const double channels[] = {color.encoded.r, color.encoded.g, color.encoded.b, color.alpha};
    for (size_t i = 0; i < 4; i++)
        rgba[i] = lm_clamp(channels[i], 0, 1);
    return !lm_failed(reader->err) || lm_error_locate_at(reader->err, at);
}

static bool read_stops(lm_reader *reader, lm_cursor at, gradient *g)
{
    if (!cJSON_IsArray(at.node) || !lm_cursor_first(at).node)
        return lm_fail_type(reader->err, at, "a list of stops, such as [[0, \"#ffffff\"], [1, \"#ffffff00\"]]");
    double least = 0;
    LM_EACH (item, at) {
        if (!cJSON_IsArray(item.node) || lm_cursor_count(item) != 2)
            return lm_fail_type(reader->err, item, "[offset, colour]");
        const lm_cursor offset = lm_cursor_first(item);
        stop *added = LM_PUSH(reader->scratch, g->stops);
        added->offset = lm_read_fixed_number(reader, offset);
        if (added->offset < least || added->offset > 1)
            return lm_fail_at(reader->err, offset, "list the stops in order, with offsets from 0 to 1",
                              "the offset %g is not between %g and 1", added->offset, least);
        least = added->offset;
        if (!read_stop_color(reader, lm_cursor_next(offset), added->rgba))
            return false;
    }
    return true;
}

/* A canvas mixes the encoded colours without premultiplying, but keeps premultiplied bytes, which WebGL divides
 * again. So a texel with no alpha is black, and a faint one has a coarse colour. */
static void paint_texel(const gradient *g, double along, uint8_t *texel)
{
    const stop *stops = g->stops.items;
    size_t next = 0, end = g->stops.count;
    while (next < end) {
        const size_t middle = (next + end) / 2;
        if (stops[middle].offset <= along)
            next = middle + 1;
        else
            end = middle;
    }
    const stop *a = &stops[next > 0 ? next - 1 : 0], *b = next < g->stops.count ? &stops[next] : a;
    const double t = a == b ? 0 : (along - a->offset) / (b->offset - a->offset);
    const double alpha = a->rgba[3] + t * (b->rgba[3] - a->rgba[3]);
    texel[3] = (uint8_t)(255 * alpha + 0.5);
    for (size_t i = 0; i < 3 && texel[3] > 0; i++) {
        const int premultiplied = (int)(255 * alpha * (a->rgba[i] + t * (b->rgba[i] - a->rgba[i])) + 0.5);
        texel[i] = (uint8_t)fmin(255, 255.0 * premultiplied / texel[3] + 0.5);
    }
}

static double fraction_along(const gradient *g, double x, double y)
{
    if (g->type == RADIAL) {
        const double dx = 2 * x / g->size[0] - 1, dy = 2 * y / g->size[1] - 1;
        return sqrt(dx * dx + dy * dy);
    }
    const double dx = (g->to[0] - g->from[0]) * g->size[0], dy = (g->to[1] - g->from[1]) * g->size[1];
    return ((x - g->from[0] * g->size[0]) * dx + (y - g->from[1] * g->size[1]) * dy) / (dx * dx + dy * dy);
}

static void paint(lm_arena *arena, const gradient *g)
{
    lm_bitmap *bitmap = g->bitmap;
    bitmap->bytes = lm_alloc(arena, bitmap->width * bitmap->height, 4);
    for (size_t y = 0; y < bitmap->height; y++)
        for (size_t x = 0; x < bitmap->width; x++)
            paint_texel(g, fraction_along(g, (double)x + 0.5, (double)y + 0.5),
                        bitmap->bytes + 4 * (y * bitmap->width + x));
}

void lm_paint_gradients(lm_reader *reader)
{
    for (size_t i = 0; i < reader->unpainted.count; i++)
        paint(reader->arena, reader->unpainted.items[i]);
}

/* The same glow is often written out for hundreds of sprites. */
static const lm_bitmap *order_once(lm_reader *reader, gradient *g, lm_cursor at)
{
    const double shape[] = {g->type, g->size[0], g->size[1], g->from[0], g->from[1], g->to[0], g->to[1]};
    lm_text key = {.arena = reader->scratch};
    lm_text_add_span(&key, shape, sizeof shape);
    lm_text_add_span(&key, g->stops.items, g->stops.count * sizeof(stop));
    const lm_bitmap *bitmap = lm_map_get(&reader->gradients, key.chars, key.length);
    if (bitmap)
        return bitmap;
    if (!lm_scene_count_texels(reader->scene, g->size[0] * g->size[1], reader->err)) {
        lm_error_locate_at(reader->err, at);
        return NULL;
    }
    g->bitmap = LM_NEW(reader->arena, lm_bitmap, 1);
    *g->bitmap = (lm_bitmap){.width = (size_t)g->size[0], .height = (size_t)g->size[1]};
    *LM_PUSH(reader->scratch, reader->unpainted) = lm_duplicate(reader->scratch, g, 1, sizeof *g);
    lm_map_put(&reader->gradients, key.chars, key.length, g->bitmap);
    return g->bitmap;
}

const lm_bitmap *lm_read_gradient(lm_reader *reader, lm_fields *fields)
{
    static const lm_choice words[] = {{"radial", RADIAL, "radialGradient"}, {"linear", LINEAR, "linearGradient"}};
    static const lm_choices types = LM_CHOICES("gradient type", words);
    static const lm_property rows[] = {
        LM_PROPERTY(gradient, "size", PAIR, size, LM_RANGE(1, LM_MAX_GRADIENT_SIDE)),
        LM_PROPERTY(gradient, "from", VEC2, from, .only_for = LM_BIT(LINEAR)),
        LM_PROPERTY(gradient, "to", VEC2, to, .only_for = LM_BIT(LINEAR)),
    };
    gradient g = {.size = {DEFAULT_SIDE, DEFAULT_SIDE}, .to = {0, 1}};
    g.type = lm_cursor_choice(lm_fields_get(fields, "type"), &types, reader->err);
    if (!lm_read_properties(reader, fields, &(lm_property_table)LM_PROPERTY_TABLE(rows), g.type, &g, NULL) ||
        !read_stops(reader, lm_fields_get(fields, "stops"), &g))
        return NULL;
    if (g.size[0] != floor(g.size[0]) || g.size[1] != floor(g.size[1]))
        lm_fail_type(reader->err, lm_cursor_key(fields->object, "size"), "whole numbers of texels");
    if (g.from[0] == g.to[0] && g.from[1] == g.to[1])
        lm_fail_at(reader->err, fields->object, "move \"from\" or \"to\"", "the gradient starts where it ends");
    return lm_failed(reader->err) ? NULL : order_once(reader, &g, fields->object);
}
