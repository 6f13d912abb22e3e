#include "source/replay/evaluate/names.h"

#include "core/base/map.h"

bool lm_is_main_draw(const lm_recorded_command *command)
{
    return command->op == LM_OP_DRAW && (!command->draw.pass || lm_text_equal(command->draw.pass, "main"));
}

static lm_node_type type_of_mode(GLenum mode)
{
    return mode == GL_POINTS ? LM_NODE_POINTS : mode >= GL_TRIANGLES ? LM_NODE_MESH : LM_NODE_LINE;
}

/* A draw with no object goes by its pass, or else by its place in its frame. */
static const char *made_up_name(lm_arena *arena, const lm_recorded_command *command, size_t *unnamed)
{
    return lm_is_main_draw(command) ? lm_format(arena, "draw %zu", ++*unnamed) : command->draw.pass;
}

lm_replay_names lm_replay_name_draws(lm_arena *arena, const lm_recording *recording)
{
    LM_LIST(lm_object) objects = {0};
    lm_map by_name = {.arena = arena};
    size_t *ids = LM_NEW(arena, size_t, recording->commands.count), unnamed = 0, moment = 0;
    for (size_t id = 0; id < recording->objects.count; id++)
        *LM_PUSH(arena, objects) = recording->objects.items[id];
    for (size_t i = 0; i < recording->commands.count; i++) {
        const lm_recorded_command *command = &recording->commands.items[i];
        for (; moment < recording->moments.count && recording->moments.items[moment].start <= i; moment++)
            unnamed = 0;
        if (command->op != LM_OP_DRAW || command->draw.object)
            continue;
        const char *name = made_up_name(arena, command, &unnamed);
        ids[i] = lm_index_find(&by_name, name);
        if (ids[i] != LM_NONE)
            continue;
        ids[i] = objects.count;
        lm_index_put(&by_name, name, ids[i]);
        *LM_PUSH(arena, objects) = (lm_object){name,
                                               name,
                                               type_of_mode(command->draw.mode),
                                               ids[i],
                                               recording->objects.items,
                                               LM_NONE,
                                               .is_drawable = true};
    }
    for (size_t id = 1; id < objects.count; id++)
        objects.items[id].parent = &objects.items[objects.items[id].parent->id];
    const lm_object **owners = LM_NEW(arena, const lm_object *, recording->commands.count);
    for (size_t i = 0; i < recording->commands.count; i++) {
        const lm_recorded_command *command = &recording->commands.items[i];
        if (command->op == LM_OP_DRAW)
            owners[i] = &objects.items[command->draw.object ? command->draw.object->id : ids[i]];
    }
    return (lm_replay_names){{objects.items, objects.count}, owners};
}
