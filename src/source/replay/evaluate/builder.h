/* builder.h: what the parts that make a recording's Frame share. */
#ifndef LM_SOURCE_REPLAY_EVALUATE_BUILDER_H
#define LM_SOURCE_REPLAY_EVALUATE_BUILDER_H

#include "core/base/map.h"
#include "source/replay/evaluate/moment.h"

/* What the commands up to the moment's end leave in a texture. */
typedef struct {
    const lm_bitmap *bitmap; /* if one upload of RGBA bytes gave all of it */
    uint32_t hash;
    bool is_live; /* drawn anew in this frame, as a shadow map is, so it follows from all else */
} lm_texture_contents;

typedef struct {
    lm_arena *arena;
    lm_replayed_moment *now;
    const lm_texture_contents *contents;          /* by texture */
    lm_map textures, attributes, hashes, shaders; /* what has been made, so that draws share it */
    size_t floats;                                /* how many have been unpacked */
} lm_frame_builder;

/* contents.c. The hashes are 0 unless they were asked for. */
const lm_texture_contents *lm_find_contents(lm_frame_builder *builder);
uint32_t lm_hash_recorded_program(lm_frame_builder *builder, const lm_recorded_program *program);
uint32_t lm_hash_recorded_blocks(lm_frame_builder *builder, const lm_recorded_draw *draw);
/* Of its attributes by vertex and its indices, or else of its attributes by instance. */
uint32_t lm_hash_recorded_vertices(lm_frame_builder *builder, const lm_recorded_draw *draw, bool by_instance);

/* material.c and shape.c. Each fills in its part of the draw. */
void lm_build_recorded_material(lm_frame_builder *builder, const lm_recorded_draw *recorded, lm_draw *draw);
void lm_build_recorded_shape(lm_frame_builder *builder, const lm_recorded_draw *recorded, lm_draw *draw);

#endif
