#include "source/scene/read/native/looks.h"

#include "platform/file.h"
#include "source/scene/read/native/fixed.h"
#include "source/scene/read/native/property_values.h"

bool lm_read_looks_path(lm_reader *reader, lm_cursor at)
{
    if (!cJSON_IsString(at.node))
        return lm_fail_type(reader->err, at, "the path of a looks file");
    reader->scene->looks_path = lm_path_beside(reader->arena, at.document->path, at.node->valuestring);
    reader->scene->looks_at = at;
    return true;
}

bool lm_read_cycle(lm_reader *reader, lm_cursor at)
{
    static const lm_property cycle = LM_PROPERTY(lm_scene, "cycle", NUMBER, cycle, LM_RANGE(0.001, 1e6));
    return lm_read_property(reader, at, &cycle, reader->scene, NULL);
}

static bool read_zone(lm_reader *reader, lm_cursor at, lm_zone *zone)
{
    static const lm_property place = LM_PROPERTY(lm_zone, "at", NUMBER, at, LM_RANGE(0, 1));
    *zone = (lm_zone){.name = at.key};
    lm_fields fields;
    if (!lm_fields_open(&fields, at, reader->err))
        return false;
    const lm_cursor along = lm_fields_get(&fields, "at"), side = lm_fields_get(&fields, "side");
    if (lm_cursor_given(side))
        zone->side = (int)lm_read_fixed_whole(reader, side, 0, 1);
    return lm_fields_close(&fields) && (!lm_cursor_given(along) || lm_read_property(reader, along, &place, zone, NULL));
}

bool lm_read_zones(lm_reader *reader, lm_cursor at)
{
    lm_scene *scene = reader->scene;
    if (!lm_cursor_is_object(at, reader->err))
        return false;
    scene->zone_index.arena = reader->arena;
    LM_EACH_ENTRY (entry, at) {
        if (lm_index_find(&scene->zone_index, entry.key) != LM_NONE)
            continue;
        lm_index_put(&scene->zone_index, entry.key, scene->zones.count);
        if (!read_zone(reader, entry, LM_PUSH(reader->arena, scene->zones)))
            return false;
    }
    return true;
}
