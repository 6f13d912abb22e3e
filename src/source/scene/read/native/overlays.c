#include "source/scene/read/native/overlays.h"

#include "core/base/limits.h"
#include "core/image/font.h"
#include "source/scene/read/native/property_values.h"
#include "source/scene/read/resource.h"

static const lm_choice type_words[] = {
    {"rect", LM_OVERLAY_RECT, NULL}, {"text", LM_OVERLAY_TEXT, NULL}, {"image", LM_OVERLAY_IMAGE, NULL}};
static const lm_choices types = LM_CHOICES("overlay type", type_words);

/* As CSS chooses between a regular and a bold face. */
static const lm_choice weight_words[] = {{"normal", false, "100 200 300 400 500"}, {"bold", true, "600 700 800 900"}};
static const lm_choices weights = LM_CHOICES("weight", weight_words);

static const lm_choice align_words[] = {
    {"left", LM_ANCHOR_LEFT, NULL}, {"center", LM_ANCHOR_CENTER, NULL}, {"right", LM_ANCHOR_RIGHT, NULL}};
static const lm_choices alignments = LM_CHOICES("alignment", align_words);

enum { RECT = LM_BIT(LM_OVERLAY_RECT), TEXT = LM_BIT(LM_OVERLAY_TEXT), IMAGE = LM_BIT(LM_OVERLAY_IMAGE) };

#define OVERLAY(...) LM_PROPERTY(lm_overlay_state, __VA_ARGS__, )
#define LENGTH LM_RANGE(-LM_MAX_OVERLAY_LENGTH, LM_MAX_OVERLAY_LENGTH)
static const lm_property overlay_rows[] = {
    OVERLAY("visible", BOOL, visible),
    OVERLAY("opacity", NUMBER, opacity),
    OVERLAY("blur", NUMBER, blur, LM_RANGE(0, LM_MAX_OVERLAY_BLUR)),
    OVERLAY("color", RGBA, color, .only_for = RECT | TEXT),
    OVERLAY("rect", VEC4, rect, LENGTH, .only_for = RECT | IMAGE),
    OVERLAY("radius", NUMBER, radius, LM_AT_LEAST(0), .only_for = RECT | IMAGE),
    OVERLAY("position", VEC2, position, LENGTH, .only_for = TEXT | IMAGE),
    OVERLAY("text", TEXT, text, .only_for = TEXT),
    OVERLAY("size", NUMBER, size, LM_RANGE(0, LM_MAX_FONT_SIZE), .only_for = TEXT),
    OVERLAY("weight", CHOICE, bold, .choices = &weights, .only_for = TEXT),
    OVERLAY("align", CHOICE, anchor, .choices = &alignments, .only_for = TEXT),
    OVERLAY("lineHeight", NUMBER, line_height, LM_RANGE(0.1, 10), .only_for = TEXT),
    OVERLAY("letterSpacing", NUMBER, letter_spacing, LENGTH, .only_for = TEXT),
};
static const lm_property_table overlay_properties = LM_PROPERTY_TABLE(overlay_rows);

static const lm_property shadow_rows[] = {
    OVERLAY("color", RGBA, shadow.color),
    OVERLAY("offset", VEC2, shadow.offset, LENGTH),
    OVERLAY("blur", NUMBER, shadow.blur, LM_RANGE(0, LM_MAX_OVERLAY_BLUR)),
    OVERLAY("spread", NUMBER, shadow.spread, LENGTH, .only_for = RECT | IMAGE),
};
static const lm_property_table shadow_properties = LM_PROPERTY_TABLE(shadow_rows);

static bool check_needs(lm_reader *reader, lm_cursor entry, lm_overlay_type type)
{
    const lm_cursor position = lm_cursor_key(entry, "position");
    if (lm_cursor_given(lm_cursor_key(entry, "rect")) && lm_cursor_given(position))
        return lm_fail_at(reader->err, position, "keep one of them", "\"rect\" and \"position\" both say where it is");
    if (type == LM_OVERLAY_TEXT && !lm_cursor_given(lm_cursor_key(entry, "text")))
        return lm_fail_at(reader->err, entry, "add \"text\"", "the overlay has no text");
    return true;
}

static bool read_image(lm_reader *reader, lm_cursor at, lm_overlay *overlay)
{
    const char *reference = lm_cursor_string(at, reader->err);
    if (!lm_failed(reader->err))
        overlay->bitmap = lm_resource_image(reader->scene, at.document->path, reference, reader->err);
    return overlay->bitmap || lm_error_locate_at(reader->err, at);
}

static bool read_overlay(lm_reader *reader, lm_cursor entry, lm_overlay *overlay)
{
    lm_fields fields;
    if (!lm_fields_open(&fields, entry, reader->err))
        return false;
    overlay->name = lm_cursor_string_or(lm_fields_get(&fields, "name"), overlay->name, reader->err);
    overlay->source = entry;
    overlay->type = (lm_overlay_type)lm_cursor_choice(lm_fields_get(&fields, "type"), &types, reader->err);
    const lm_cursor shadow = lm_fields_get(&fields, "shadow");
    const bool is_image = overlay->type == LM_OVERLAY_IMAGE;
    const lm_cursor file = is_image ? lm_fields_get(&fields, "file") : (lm_cursor){0};
    overlay->state = (lm_overlay_state){.visible = true,
                                        .opacity = 1,
                                        .color = {overlay->type == LM_OVERLAY_TEXT ? LM_WHITE : (lm_rgb){0}, 1},
                                        .shadow.color.alpha = lm_cursor_given(shadow),
                                        .rect = {NAN},
                                        .size = 16};
    const int type = (int)overlay->type;
    return lm_read_properties(reader, &fields, &overlay_properties, type, &overlay->state, &overlay->bindings) &&
           lm_read_property_object(reader, shadow, &shadow_properties, type, &overlay->state, &overlay->bindings) &&
           lm_fields_close(&fields) && check_needs(reader, entry, overlay->type) &&
           (!is_image || read_image(reader, file, overlay));
}

bool lm_read_overlays(lm_reader *reader, lm_cursor at)
{
    lm_overlays *overlays = &reader->scene->overlays;
    lm_map own = {.arena = reader->scratch};
    if (!lm_cursor_is_array(at, reader->err))
        return false;
    LM_EACH (entry, at) {
        lm_overlay overlay = {.name = lm_format(reader->arena, "overlay %zu", overlays->count + 1)};
        if (!read_overlay(reader, entry, &overlay))
            return false;
        if (lm_map_get_text(&own, overlay.name))
            return lm_fail_at(reader->err, entry, "rename one of them", "two overlays are named \"%s\"", overlay.name);
        lm_map_put_text(&own, overlay.name, overlay.name);
        const size_t inherited = lm_names_find(LM_LIST_NAMES(*overlays), overlay.name);
        if (inherited != LM_NONE)
            overlays->items[inherited] = overlay;
        else if (overlays->count < LM_MAX_OVERLAYS)
            *LM_PUSH(reader->arena, *overlays) = overlay;
        else
            return lm_fail_at(reader->err, entry, "use fewer", "more than the limit of %d overlays", LM_MAX_OVERLAYS);
    }
    return true;
}
