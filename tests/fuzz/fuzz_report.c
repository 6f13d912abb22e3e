/* The reports of one or two shards. They are merged: ranked, judged or solved, and written out in one of the forms. */
#include "harness.h"

void fuzz_one(lm_arena *arena, lm_bytes input)
{
    static const char *const forms[] = {"", " --json", " --csv", " -o out", " --junit out/a.xml --markdown out/a.md"};
    const char *form = forms[input.size % LM_COUNT(forms)];
    put_file("one.json", next_file(&input));
    put_file("two.json", input);
    run_command(lm_format(arena, "merge one.json%s --jobs 1%s", input.size ? " two.json" : "", form));
}
