#include "source/scene/read/native/probes.h"

bool lm_read_probes(lm_reader *reader, lm_cursor at)
{
    lm_scene *scene = reader->scene;
    if (!lm_cursor_is_object(at, reader->err))
        return false;
    if (!lm_probes_fit(&scene->probes, at, reader->err))
        return false;
    bool *matched = LM_NEW(reader->scratch, bool, scene->nodes.count);
    LM_EACH_ENTRY (entry, at) {
        if (!lm_claim_entry(reader, "probes", entry.key))
            continue;
        lm_probe *probe = LM_PUSH(reader->arena, scene->probes);
        const double cost_before = reader->cost;
        lm_probe_read(reader->arena, &reader->scope, entry, probe, reader->err);
        for (size_t i = 0; i < probe->bindings.count; i++)
            reader->cost += (double)lm_expr_cost(probe->bindings.items[i].expr);
        if (lm_failed(reader->err) || !lm_repeat_cost(reader, cost_before, 1, entry))
            return false;
        if (probe->object && !lm_map_get_text(&scene->nodes_by_name, probe->object) &&
            !lm_scene_match_nodes(scene, probe->object, matched, reader->err))
            return lm_error_locate_at(reader->err, lm_cursor_key(entry, "object"));
        if (probe->overlay && !lm_overlays_find_text(&scene->overlays, probe->overlay, reader->err))
            return lm_error_locate_at(reader->err, lm_cursor_key(entry, "overlay"));
    }
    return true;
}
