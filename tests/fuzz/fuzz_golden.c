/* The golden file of the scratch folder's suite. It is checked, then updated. */
#include "harness.h"

void fuzz_one(lm_arena *arena, lm_bytes input)
{
    (void)arena;
    put_file("gate.golden.json", input);
    if (run_command("check gate.json --jobs 1 --junit out/junit.xml --markdown out/summary.md") > LM_GATE_FAILED)
        return;
    REQUIRE(run_command("check gate.json --jobs 1 --update") == LM_OK);
    REQUIRE(run_command("check gate.json --jobs 1 --json") == LM_OK);
}
