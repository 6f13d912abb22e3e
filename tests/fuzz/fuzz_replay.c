/* A recording is replayed on Mesa, with the probes, overrides and traces that draw it again. */
#include "harness.h"
#include "recording_input.h"

/* So that a slow input has found work that no limit counts. */
enum { MOST_TEXELS = 1 << 16, MOST_VERTICES = 2000 };

static bool is_small(const lm_recording *recording)
{
    double texels = 0, vertices = 0;
    for (size_t i = 0; i < recording->textures.count; i++) {
        const lm_recorded_texture *texture = &recording->textures.items[i];
        texels += (double)texture->width * texture->height * texture->depth;
    }
    for (size_t i = 0; i < recording->commands.count; i++) {
        const lm_recorded_command *command = &recording->commands.items[i];
        for (size_t k = 0; command->op == LM_OP_DRAW && k < command->draw.ranges.count; k++)
            vertices += (double)command->draw.ranges.items[k].count * (double)command->draw.ranges.items[k].instances;
    }
    return texels <= MOST_TEXELS && vertices <= MOST_VERTICES;
}

void fuzz_one(lm_arena *arena, lm_bytes input)
{
    const lm_recording *recording = put_recording(arena, input);
    if (!recording || !is_small(recording))
        return;
    use_real_drawing();
    const double last = recording->moments.items[recording->moments.count - 1].time;
    const char *times = last > 0 ? lm_format(arena, "%.17g,0", last) : "0";
    if (run_command(lm_format(arena, "render input.frame --time %s --no-images --jobs 1", times)) != LM_OK)
        return;
    /* Each opens GL again, so an input gets one of them. */
    run_command(input.size % 2 ? "render over-recording.json --phase all --no-images --jobs 1"
                               : "explain input.frame --pixel 1,1");
}
