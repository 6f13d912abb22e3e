#include "core/shot/probe.h"

#include "core/base/limits.h"
#include "core/base/path.h"

static const lm_choice probe_types[] = {{"ring", LM_PROBE_RING, NULL},
                                        {"region", LM_PROBE_REGION, NULL},
                                        {"visibility", LM_PROBE_VISIBILITY, NULL},
                                        {"contrast", LM_PROBE_CONTRAST, NULL}};
static const lm_choices types = LM_CHOICES("probe type", probe_types);

#define PROBE(...) LM_PROPERTY(lm_probe_state, __VA_ARGS__, )
static const lm_property properties[] = {
    PROBE("radius", NUMBER, radius, LM_RANGE(0, LM_MAX_PICTURE_SIDE), .only_for = LM_BIT(LM_PROBE_RING)),
    PROBE("at", VEC2, at, .only_for = LM_BIT(LM_PROBE_RING)),
    PROBE("region", VEC4, rect, .only_for = LM_BIT(LM_PROBE_RING)),
    PROBE("rect", VEC4, rect, .only_for = LM_BIT(LM_PROBE_REGION) | LM_BIT(LM_PROBE_CONTRAST)),
    PROBE("color", RGBA, color, .only_for = LM_BIT(LM_PROBE_CONTRAST)),
};

static bool check_where(lm_cursor entry, lm_probe_type type, lm_error *err)
{
    static const char *const keys[] = {"object", "at", "region", "rect", "overlay"};
    static const char *const ways_out[] = {[LM_PROBE_REGION] = "add \"rect\": [x, y, width, height], or \"object\"",
                                           [LM_PROBE_VISIBILITY] = "add \"object\": a name or a pattern",
                                           [LM_PROBE_CONTRAST] =
                                               "add \"overlay\": the name of a text; or \"color\" and \"rect\""};
    const char *first = NULL;
    for (size_t i = 0; i < LM_COUNT(keys); i++) {
        const lm_cursor at = lm_cursor_key(entry, keys[i]);
        if (lm_cursor_given(at) && first)
            return lm_fail_at(err, at, "keep one of them", "\"%s\" and \"%s\" both say where to measure", first,
                              keys[i]);
        first = lm_cursor_given(at) ? keys[i] : first;
    }
    return first || type == LM_PROBE_RING ||
           lm_fail_at(err, entry, ways_out[type], "the probe does not say where to measure");
}

static bool check_text(lm_cursor entry, const lm_probe *probe, lm_error *err)
{
    const lm_cursor color = lm_cursor_key(entry, "color"), behind = lm_cursor_key(entry, "behind");
    if (probe->overlay && (lm_cursor_given(color) || probe->behind))
        return lm_fail_at(err, probe->behind ? behind : color, "leave it out, or give \"rect\" for \"overlay\"",
                          "an overlay already has its colour and what lies behind it");
    return probe->overlay || lm_cursor_given(color) ||
           lm_fail_at(err, entry, "add \"color\"", "the probe does not say what colour the text is");
}

static bool read_values(lm_arena *arena, const lm_scope *scope, lm_fields *fields, lm_probe *probe)
{
    lm_error *err = fields->err;
    for (const lm_property *property = properties; property < properties + LM_COUNT(properties); property++) {
        const lm_cursor at =
            property->only_for & LM_BIT(probe->type) ? lm_fields_get(fields, property->name) : (lm_cursor){0};
        const lm_expr *expr = lm_cursor_given(at) && !lm_failed(err) ? lm_expr_read(arena, at, scope, err) : NULL;
        if (expr && !lm_property_bind(arena, property, expr, &probe->state, &probe->bindings, err))
            return lm_error_locate_at(err, at);
    }
    return !lm_failed(err);
}

bool lm_probe_read(lm_arena *arena, const lm_scope *scope, lm_cursor entry, lm_probe *probe, lm_error *err)
{
    *probe = (lm_probe){.name = entry.key, .source = entry, .state = {.radius = 10, .at = {NAN}, .rect = {NAN}}};
    lm_fields fields;
    if (!lm_fields_open(&fields, entry, err))
        return false;
    probe->type = (lm_probe_type)lm_cursor_choice(lm_fields_get(&fields, "type"), &types, err);
    const bool of_text = probe->type == LM_PROBE_CONTRAST;
    if (of_text) {
        probe->overlay = lm_cursor_string_or(lm_fields_get(&fields, "overlay"), NULL, err);
        const char *behind = lm_cursor_string_or(lm_fields_get(&fields, "behind"), NULL, err);
        probe->behind = behind ? lm_path_beside(arena, entry.document->path, behind) : NULL;
    } else {
        probe->object = lm_cursor_string_or(lm_fields_get(&fields, "object"), NULL, err);
    }
    return read_values(arena, scope, &fields, probe) && lm_fields_close(&fields) &&
           check_where(entry, probe->type, err) && (!of_text || check_text(entry, probe, err));
}

bool lm_probes_fit(const lm_probes *probes, lm_cursor more, lm_error *err)
{
    return probes->count + lm_cursor_count(more) <= LM_MAX_PROBES ||
           lm_fail_at(err, more, "let one visibility probe count many objects", "this passes the limit of %d probes",
                      LM_MAX_PROBES);
}
