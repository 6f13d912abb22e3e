/* A suite, then the scene of its shots. It is checked, with every report that has no pictures. */
#include "harness.h"

void fuzz_one(lm_arena *arena, lm_bytes input)
{
    (void)arena;
    put_file("input.json", next_file(&input));
    put_file("input-scene.json", next_file(&input));
    run_command("check input.json --jobs 1 --junit out/junit.xml --markdown out/summary.md");
}
