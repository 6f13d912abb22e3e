#include "scene/native/probes.h"

#include "base/file.h"
#include "base/limits.h"

static const lm_choice probe_types[] = {{"ring", LM_PROBE_RING, NULL},
                                        {"region", LM_PROBE_REGION, NULL},
                                        {"visibility", LM_PROBE_VISIBILITY, NULL},
                                        {"contrast", LM_PROBE_CONTRAST, NULL}};
const lm_choices lm_probe_types = LM_CHOICES("probe type", probe_types);

#define PROBE(...) LM_PROPERTY(lm_probe_state, __VA_ARGS__, )
static const lm_property properties[] = {
    PROBE("radius", NUMBER, radius, LM_RANGE(0, LM_MAX_PICTURE_SIDE), .only_for = LM_BIT(LM_PROBE_RING)),
    PROBE("at", VEC2, at, .only_for = LM_BIT(LM_PROBE_RING)),
    PROBE("region", VEC4, rect, .only_for = LM_BIT(LM_PROBE_RING)),
    PROBE("rect", VEC4, rect, .only_for = LM_BIT(LM_PROBE_REGION) | LM_BIT(LM_PROBE_CONTRAST)),
    PROBE("color", RGBA, color, .only_for = LM_BIT(LM_PROBE_CONTRAST)),
};
const lm_property_table lm_probe_properties = LM_PROPERTY_TABLE(properties);

static bool check_where(lm_reader *reader, lm_cursor entry, lm_probe_type type)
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
            return lm_fail_at(reader->err, at, "keep one of them", "\"%s\" and \"%s\" both say where to measure", first,
                              keys[i]);
        first = lm_cursor_given(at) ? keys[i] : first;
    }
    return first || type == LM_PROBE_RING ||
           lm_fail_at(reader->err, entry, ways_out[type], "the probe does not say where to measure");
}

static bool check_text(lm_reader *reader, lm_cursor entry, const lm_probe *probe)
{
    const lm_cursor color = lm_cursor_key(entry, "color"), behind = lm_cursor_key(entry, "behind");
    if (probe->overlay && (lm_cursor_given(color) || probe->behind))
        return lm_fail_at(reader->err, probe->behind ? behind : color, "leave it out, or give \"rect\" for \"overlay\"",
                          "an overlay already has its colour and what lies behind it");
    if (!probe->overlay && !lm_cursor_given(color))
        return lm_fail_at(reader->err, entry, "add \"color\"", "the probe does not say what colour the text is");
    return !probe->behind || lm_file_exists(probe->behind) ||
           lm_fail_at(reader->err, behind, "a path is relative to the file that holds it", "there is no file %s",
                      probe->behind);
}

bool lm_read_probe(lm_reader *reader, lm_cursor entry, lm_probe *probe)
{
    *probe = (lm_probe){.name = entry.key, .source = entry, .state = {.radius = 10, .at = {NAN}, .rect = {NAN}}};
    lm_fields fields;
    if (!lm_fields_open(&fields, entry, reader->err))
        return false;
    probe->type = (lm_probe_type)lm_cursor_choice(lm_fields_get(&fields, "type"), &lm_probe_types, reader->err);
    const bool of_text = probe->type == LM_PROBE_CONTRAST;
    if (of_text) {
        probe->overlay = lm_cursor_string_or(lm_fields_get(&fields, "overlay"), NULL, reader->err);
        const char *behind = lm_cursor_string_or(lm_fields_get(&fields, "behind"), NULL, reader->err);
        probe->behind = behind ? lm_path_beside(reader->arena, entry.document->path, behind) : NULL;
    } else {
        probe->object = lm_cursor_string_or(lm_fields_get(&fields, "object"), NULL, reader->err);
    }
    return lm_read_properties(reader, &fields, &lm_probe_properties, (int)probe->type, &probe->state,
                              &probe->bindings) &&
           lm_fields_close(&fields) && check_where(reader, entry, probe->type) &&
           (!of_text || check_text(reader, entry, probe));
}

bool lm_probes_fit(const lm_probes *probes, lm_cursor more, lm_error *err)
{
    return probes->count + lm_cursor_count(more) <= LM_MAX_PROBES ||
           lm_fail_at(err, more, "let one visibility probe count many objects", "this passes the limit of %d probes",
                      LM_MAX_PROBES);
}

bool lm_read_probes(lm_reader *reader, lm_cursor at)
{
    lm_scene *scene = reader->scene;
    if (!lm_cursor_is_object(at, reader->err))
        return false;
    if (!lm_probes_fit(&scene->probes, at, reader->err))
        return false;
    bool *matched = LM_NEW(reader->scratch, bool, scene->nodes.count);
    LM_EACH_ENTRY (entry, at) {
        if (!lm_take_entry(reader, "probes", entry.key))
            continue;
        lm_probe *probe = LM_PUSH(reader->arena, scene->probes);
        if (!lm_read_probe(reader, entry, probe))
            return false;
        if (probe->object && !lm_map_get_text(&scene->nodes_by_name, probe->object) &&
            !lm_scene_match_nodes(scene, probe->object, matched, reader->err))
            return lm_error_locate_at(reader->err, lm_cursor_key(entry, "object"));
        if (probe->overlay && !lm_overlays_find_text(&scene->overlays, probe->overlay, reader->err))
            return lm_error_locate_at(reader->err, lm_cursor_key(entry, "overlay"));
    }
    return true;
}
