/* recording_input.h: a .frame file from an input. Checksums would stop nearly every changed file, so an input is the
 * plain index, with each blob as a data URI in `blobs`. One that is no such JSON stands for the file's own bytes. */
#ifndef LM_TESTS_FUZZ_RECORDING_INPUT_H
#define LM_TESTS_FUZZ_RECORDING_INPUT_H

#include "source/replay/recording.h"

/* Writes input.frame and reads it. NULL if it is refused, which must be as bad input, with a place and a hint. */
const lm_recording *put_recording(lm_arena *arena, lm_bytes input);

#endif
