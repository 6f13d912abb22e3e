/* mutator.h: changes to an input that keep its JSON well formed, which changes to bytes seldom do. libFuzzer finds the
 * mutator by the names of its functions. It knows a .glb, and several files in one input. */
#ifndef LM_TESTS_FUZZ_MUTATOR_H
#define LM_TESTS_FUZZ_MUTATOR_H

#include <stdbool.h>

/* Reads the keys and texts to put in, from a dictionary in libFuzzer's format. */
bool mutator_read_words(const char *path);

#endif
