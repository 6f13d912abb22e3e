/* definitions.h: the names that a scene file defines: parameters, functions and curves. They may stand in any order,
 * so all are declared before any is compiled. A name that is declared already keeps its first meaning, which lets a
 * file that is read first take the place of the one it extends. */
#ifndef LM_SOURCE_SCENE_READ_NATIVE_DEFINITIONS_H
#define LM_SOURCE_SCENE_READ_NATIVE_DEFINITIONS_H

#include "source/scene/read/native/reader.h"

/* The scene's names and the reader's current locals. */
lm_scope lm_reader_scope(lm_reader *reader);

bool lm_declare_params(lm_reader *reader, lm_cursor params);
bool lm_declare_functions(lm_reader *reader, lm_cursor functions);
/* Compiles what was declared since the last call, and refuses cycles and recursion. */
bool lm_compile_definitions(lm_reader *reader);
bool lm_read_curves(lm_reader *reader, lm_cursor curves);

/* Makes `locals` current, with `params` (which may be absent) read into its owner. Close it even after a failure. */
bool lm_locals_open(lm_reader *reader, lm_locals *locals, lm_cursor params);
void lm_locals_close(lm_reader *reader, const lm_locals *locals);

#endif
