#include "source/scene/timeout_note.h"

#include "core/frame/shader_loops.h"
#include "platform/signals.h"

enum { MOST_NAMED = 5 };

/* llvmpipe shades the draws of a frame together, so it cannot say which one is slow. These are the suspects. */
static void add_looping_objects(lm_text *text, const lm_frame *frame)
{
    lm_map seen = {.arena = text->arena};
    size_t named = 0;
    for (size_t i = 0; i < frame->draws.count && named <= MOST_NAMED; i++) {
        const lm_draw *draw = &frame->draws.items[i];
        const lm_shader *shader = draw->material->shader;
        if (!shader->fragment.text || lm_map_get_pointer(&seen, shader))
            continue;
        lm_map_put_pointer(&seen, shader, draw);
        if (lm_glsl_loop_turns(shader->fragment.text) + lm_glsl_loop_turns(shader->vertex.text) == 0)
            continue;
        lm_text_add(text, named ? ", " : "; there is a loop in the shader of ");
        if (named++ < MOST_NAMED)
            lm_text_format(text, "\"%.80s\"", draw->object->label);
        else
            lm_text_add(text, "and of others");
    }
}

void lm_note_shot(const char *path, const lm_shot *shot, const lm_frame *frame)
{
    if (!lm_timeout_is_set())
        return;
    lm_arena scratch = {0};
    lm_text text = {.arena = &scratch};
    lm_text_format(&text, "%s %.200s (", frame ? "drawing" : "evaluating", path);
    if (shot->phase)
        lm_text_format(&text, "phase %.60s, ", shot->phase->name);
    if (shot->look)
        lm_text_format(&text, "look %.60s, ", shot->look->name);
    lm_text_format(&text, "camera %.60s, time %g)", shot->camera->name, shot->time);
    if (frame)
        add_looping_objects(&text, frame);
    lm_timeout_note(lm_text_get(&text));
    lm_arena_release(&scratch);
}
