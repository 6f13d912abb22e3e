/* harness.h: what the fuzz targets share. A target runs in a scratch folder that tests/fuzz/run has filled. */
#ifndef LM_TESTS_FUZZ_HARNESS_H
#define LM_TESTS_FUZZ_HARNESS_H

#include "core/shot/request.h"

/* An input may hold several files, with this between them. */
#define FILE_SEPARATOR '\f'

/* Each target defines this. The arena is released afterwards. */
void fuzz_one(lm_arena *arena, lm_bytes input);

/* A broken promise is a finding, as a crash is. */
#define REQUIRE(condition) ((condition) ? (void)0 : report_finding(#condition))
_Noreturn void report_finding(const char *what);

/* Takes the first file off the input. It is empty when none is left. */
lm_bytes next_file(lm_bytes *input);
/* An empty file is removed instead. */
void put_file(const char *name, lm_bytes content);

/* Runs a command line, given with spaces between its words, as `main` would. */
lm_status run_command(const char *line);

/* Loads a scene and builds a few of its frames. */
void build_frames(lm_arena *arena, const char *path);

/* From now on GL is real, and shots are drawn as the program draws them. */
void use_real_drawing(void);

/* While this is on, no path outside the current folder exists. */
void confine(bool on);

#endif
