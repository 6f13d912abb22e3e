/* Which animations play in a shot, and the poses and morph weights that they give. */
#include "source/scene/evaluate/evaluation.h"

typedef struct lm_playing {
    const lm_track *tracks[LM_TRACK_WEIGHTS + 1]; /* by path; NULL where the node is left alone */
    double time, duration;
} lm_playing;

void lm_mark_animated(lm_evaluator *evaluator)
{
    const lm_animations *all = &evaluator->scene->animations;
    for (size_t i = 0; i < all->count; i++)
        for (size_t k = 0; k < all->items[i].tracks.count; k++) {
            const lm_track *track = &all->items[i].tracks.items[k];
            evaluator->nodes[track->node->id].animated |= track->path != LM_TRACK_WEIGHTS;
        }
}

/* Of one file's animations: the shot's, if the file has it, or else the scene's. */
static const lm_animation *choose(const lm_animation *own, size_t count, const char *asked)
{
    const lm_animation *found = asked ? lm_animation_find(own, count, asked) : NULL;
    for (size_t i = 0; i < count && !found; i++)
        if (own[i].chosen)
            found = &own[i];
    return found;
}

static void play(lm_evaluation *evaluation, const lm_animation *animation)
{
    if (!evaluation->playing)
        evaluation->playing = LM_NEW(evaluation->arena, lm_playing, evaluation->scene->nodes.count);
    for (size_t i = 0; i < animation->tracks.count; i++) {
        const lm_track *track = &animation->tracks.items[i];
        lm_playing *playing = &evaluation->playing[track->node->id];
        playing->tracks[track->path] = track;
        playing->time = lm_animation_local_time(animation, evaluation->shot->time);
        playing->duration = animation->duration;
    }
}

/* Time has other uses in a scene that only brings in a model, and in a phase. */
static void warn_if_time_is_idle(lm_evaluation *evaluation, const lm_animation *own, size_t count)
{
    const lm_shot *shot = evaluation->shot;
    if (own->model->parent != evaluation->scene->root || shot->time == (shot->phase ? shot->phase->time : 0))
        return;
    lm_arena *arena = evaluation->arena;
    cJSON *names = lm_json_array(arena);
    for (size_t i = 0; i < count; i++)
        lm_json_append(names, lm_json_string(arena, own[i].name));
    LM_WARN(&evaluation->frame->warnings, LM_WARNING_ANIMATION_NOT_PLAYING, NULL, LM_FACT_JSON("animations", names));
}

void lm_start_animations(lm_evaluation *evaluation)
{
    const lm_animations *all = &evaluation->scene->animations;
    for (size_t first = 0, end = 0; first < all->count; first = end) {
        const lm_animation *own = &all->items[first];
        while (end < all->count && all->items[end].model == own->model)
            end++;
        const lm_animation *animation = choose(own, end - first, evaluation->shot->animation);
        if (animation)
            play(evaluation, animation);
        else if (!evaluation->shot->animation)
            warn_if_time_is_idle(evaluation, own, end - first);
    }
}

lm_evaluation *lm_evaluation_in_loop(const lm_evaluation *evaluation, lm_evaluator *evaluator, lm_arena *arena,
                                     double share)
{
    const size_t count = evaluation->scene->nodes.count;
    evaluator->frame_number++;
    lm_evaluation *sample = lm_evaluation_new(evaluator, arena, evaluation->shot);
    sample->is_loop_sample = true;
    sample->playing = lm_duplicate(arena, evaluation->playing, count, sizeof(lm_playing));
    for (size_t id = 0; id < count; id++)
        sample->playing[id].time = share * sample->playing[id].duration;
    return sample;
}

static const lm_track *track_of(const lm_evaluation *evaluation, const lm_node *node, lm_track_path path)
{
    return evaluation->playing ? evaluation->playing[node->id].tracks[path] : NULL;
}

static bool sample(const lm_evaluation *evaluation, const lm_node *node, lm_track_path path, double *value)
{
    const lm_track *track = track_of(evaluation, node, path);
    if (track)
        lm_track_sample(track, evaluation->playing[node->id].time, value);
    return track;
}

lm_pose lm_animated_pose(const lm_evaluation *evaluation, const lm_node *node)
{
    lm_pose pose = node->pose;
    double v[4] = {0};
    if (sample(evaluation, node, LM_TRACK_POSITION, v))
        pose.position = lm_vec3_from_doubles(v);
    if (sample(evaluation, node, LM_TRACK_ROTATION, v))
        pose.rotation = (lm_quat){v[0], v[1], v[2], v[3]};
    if (sample(evaluation, node, LM_TRACK_SCALE, v))
        pose.scale = lm_vec3_from_doubles(v);
    return pose;
}

const double *lm_animated_weights(const lm_evaluation *evaluation, const lm_node *node)
{
    const lm_track *track = track_of(evaluation, node, LM_TRACK_WEIGHTS);
    if (!track)
        return node->morph->weights;
    double *weights = LM_NEW(evaluation->arena, double, track->size + node->morph->count);
    sample(evaluation, node, LM_TRACK_WEIGHTS, weights);
    return weights;
}
