/* A glTF model, as JSON or as a .glb. */
#include "harness.h"

void fuzz_one(lm_arena *arena, lm_bytes input)
{
    put_file("input.gltf", input);
    build_frames(arena, "input.gltf");
}
