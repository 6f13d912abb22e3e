#include "scene/native/probes.h"

#include "base/limits.h"

static const lm_choice probe_types[] = {{"ring", LM_PROBE_RING, NULL}, {"region", LM_PROBE_REGION, NULL}};
const lm_choices lm_probe_types = LM_CHOICES("probe type", probe_types);

#define PROBE(...) LM_PROPERTY(lm_probe_state, __VA_ARGS__, )
static const lm_property properties[] = {
    PROBE("radius", NUMBER, radius, LM_RANGE(0, LM_MAX_PICTURE_SIDE), .only_for = LM_BIT(LM_PROBE_RING)),
    PROBE("at", VEC2, at, .only_for = LM_BIT(LM_PROBE_RING)),
    PROBE("region", VEC4, rect, .only_for = LM_BIT(LM_PROBE_RING)),
    PROBE("rect", VEC4, rect, .only_for = LM_BIT(LM_PROBE_REGION)),
};
const lm_property_table lm_probe_properties = LM_PROPERTY_TABLE(properties);

static bool check_where(lm_reader *reader, lm_cursor entry, lm_probe_type type)
{
    static const char *const keys[] = {"object", "at", "region", "rect"};
    const char *first = NULL;
    for (size_t i = 0; i < LM_COUNT(keys); i++) {
        const lm_cursor at = lm_cursor_key(entry, keys[i]);
        if (lm_cursor_given(at) && first)
            return lm_fail_at(reader->err, at, "keep one of them", "\"%s\" and \"%s\" both say where to measure", first,
                              keys[i]);
        first = lm_cursor_given(at) ? keys[i] : first;
    }
    return first || type == LM_PROBE_RING ||
           lm_fail_at(reader->err, entry, "add \"rect\": [x, y, width, height], or \"object\"",
                      "the probe does not say where to measure");
}

bool lm_read_probe(lm_reader *reader, lm_cursor entry, lm_probe *probe)
{
    *probe = (lm_probe){.name = entry.key, .state = {.radius = 10, .at = {NAN}, .rect = {NAN}}};
    lm_fields fields;
    if (!lm_fields_open(&fields, entry, reader->err))
        return false;
    probe->type = (lm_probe_type)lm_cursor_choice(lm_fields_get(&fields, "type"), &lm_probe_types, reader->err);
    probe->object = lm_cursor_string_or(lm_fields_get(&fields, "object"), NULL, reader->err);
    return lm_read_properties(reader, &fields, &lm_probe_properties, (int)probe->type, &probe->state,
                              &probe->bindings) &&
           lm_fields_close(&fields) && check_where(reader, entry, probe->type);
}

bool lm_read_probes(lm_reader *reader, lm_cursor at)
{
    lm_scene *scene = reader->scene;
    if (!lm_cursor_is_object(at, reader->err))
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
    }
    return true;
}
