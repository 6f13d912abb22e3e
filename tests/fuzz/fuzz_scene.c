/* A scene file of our own. */
#include "harness.h"

void fuzz_one(lm_arena *arena, lm_bytes input)
{
    put_file("input.json", input);
    build_frames(arena, "input.json");
}
