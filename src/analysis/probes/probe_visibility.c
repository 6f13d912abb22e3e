#include "analysis/probes/probing.h"

enum { MOST_SPOTS_NAMED = 8 };

const char *lm_probe_judge_sight(lm_probing *run, const lm_visibility *visibility)
{
    const lm_probe *probe = run->probe;
    if (visibility->sight == LM_SIGHT_SEEN)
        return NULL;
    if (visibility->sight == LM_SIGHT_SWITCHED_OFF)
        return lm_format(&run->scratch, "\"%s\" is not drawn in this shot", probe->object);
    const bool covered = visibility->sight == LM_SIGHT_COVERED;
    const char *cover = visibility->cover ? visibility->cover->name : NULL;
    const char *why = !covered          ? lm_format(&run->scratch, "\"%s\" is off screen", probe->object)
                      : cover && *cover ? lm_format(&run->scratch, "\"%s\" is covered by \"%s\"", probe->object, cover)
                                        : lm_format(&run->scratch, "\"%s\" is covered", probe->object);
    LM_WARN(&run->measurement->warnings, LM_WARNING_SUBJECT_HIDDEN, probe->object, LM_FACT_TEXT("probe", probe->name),
            LM_FACT_TEXT("reason", covered ? "covered" : "offScreen"),
            LM_FACT_TEXT("coveredBy", covered && cover && *cover ? cover : NULL));
    return why;
}

static cJSON *describe_sighting(lm_probing *run, const lm_sighting *sighting, bool named)
{
    const lm_subject *subject = sighting->subject;
    const char *name = subject->object->name;
    lm_vec3 at;
    const bool in_front = lm_frame_project(run->measurement->of.frame, subject->position, &at);
    cJSON *item = lm_json_object(run->arena);
    lm_json_add_string(run->arena, item, "name", name);
    if (subject->index != LM_NONE) {
        lm_json_add_number(run->arena, item, "index", (double)subject->index);
        name = lm_format(&run->scratch, "%s[%zu]", name, subject->index);
    }
    lm_json_add_number(run->arena, item, "distance", sighting->distance);
    lm_json_add_number(run->arena, item, "x", in_front ? at.x : NAN);
    lm_json_add_number(run->arena, item, "y", in_front ? at.y : NAN);
    lm_json_add_number(run->arena, item, "fraction", sighting->fraction);
    const double ratio = run->measurement->pixel_ratio;
    if (in_front)
        lm_measurement_mark(run->arena, run->measurement, LM_MARK_SPOT, (lm_patch){at.x * ratio, at.y * ratio, 0, 0},
                            named ? lm_format(&run->scratch, "%s at %.3g", name, sighting->distance) : NULL);
    return item;
}

cJSON *lm_probe_visibility(lm_probing *run, lm_error *err)
{
    lm_visibility visibility;
    if (!lm_visibility_survey(&run->scratch, run->measurement->of.source, run->measurement->of.frame,
                              run->probe->object, &visibility, err))
        return NULL;
    lm_probe_judge_sight(run, &visibility);
    cJSON *measured = lm_json_object(run->arena);
    lm_json_add_number(run->arena, measured, "count", (double)visibility.seen.count);
    lm_json_add_number(run->arena, measured, "fraction", visibility.fraction);
    lm_json_add_number(run->arena, measured, "coverage", visibility.coverage);
    cJSON *items = lm_json_add(run->arena, measured, "items", lm_json_array(run->arena));
    for (size_t i = 0; i < visibility.seen.count; i++)
        lm_json_append(items, describe_sighting(run, &visibility.seen.items[i], i < MOST_SPOTS_NAMED));
    return measured;
}
