/* The reports of one or two shards. They are merged: ranked, judged or solved, and written out in every form. */
#include "harness.h"

void fuzz_one(lm_arena *arena, lm_bytes input)
{
    static const char *const forms[] = {"--csv", "-o out", "--junit out/a.xml --markdown out/a.md"};
    put_file("one.json", next_file(&input));
    put_file("two.json", input);
    const char *merge = input.size ? "merge one.json two.json --jobs 1" : "merge one.json --jobs 1";
    if (run_command(merge) > LM_GATE_FAILED)
        return;
    for (size_t i = 0; i < LM_COUNT(forms); i++)
        run_command(lm_format(arena, "%s %s", merge, forms[i]));
}
