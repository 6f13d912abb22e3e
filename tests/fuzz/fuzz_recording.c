/* A recording is read, and its frames are built with no GL. */
#include <string.h>

#include "harness.h"
#include "recording_input.h"

enum { MOST_VERTICES_TRIED = 1000 };

static void require_item(const lm_recorded_attribute *attribute, size_t item)
{
    REQUIRE(attribute->offset + item * attribute->stride + attribute->bytes <= attribute->blob->size);
}

/* Fetches as GL does, from the range's end. */
static void require_sound_range(const lm_recorded_draw *draw, lm_recorded_range range)
{
    const size_t bytes = lm_item_bytes(draw->index_type, 1);
    for (size_t i = 0; i < range.count && i < MOST_VERTICES_TRIED && range.instances; i++) {
        size_t vertex = range.first + range.count - 1 - i;
        if (bytes) {
            uint32_t index = 0;
            memcpy(&index, draw->vertices->index->data + vertex * bytes, bytes);
            if (index == ((size_t)1 << 8 * bytes) - 1)
                continue;
            vertex = index;
        }
        for (size_t k = 0; k < draw->vertices->attributes.count; k++) {
            const lm_recorded_attribute *attribute = &draw->vertices->attributes.items[k];
            if (attribute->blob)
                require_item(attribute, attribute->divisor ? (range.instances - 1) / attribute->divisor : vertex);
        }
    }
}

void fuzz_one(lm_arena *arena, lm_bytes input)
{
    const lm_recording *recording = put_recording(arena, input);
    if (!recording)
        return;
    for (size_t i = 0; i < recording->commands.count; i++) {
        const lm_recorded_command *command = &recording->commands.items[i];
        for (size_t k = 0; command->op == LM_OP_DRAW && k < command->draw.ranges.count; k++)
            require_sound_range(&command->draw, command->draw.ranges.items[k]);
    }
    build_frames(arena, "input.frame");
}
