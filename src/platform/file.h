/* file.h: reading whole files. Writing is in stage.h. */
#ifndef LM_PLATFORM_FILE_H
#define LM_PLATFORM_FILE_H

#include "core/base/bytes.h"
#include "core/base/document.h"
#include "core/base/path.h"

/* Reads a regular file; a device or FIFO is refused, so that a file named by a scene cannot hang the run. A zero byte
 * follows the data. A failure names the path in its message and has no place: the caller knows who asked. */
bool lm_file_read(lm_arena *arena, const char *path, lm_bytes *bytes, lm_error *err);
/* The same for a file of lookmeter's own, which is no input of the run, and whose failure has no cause to tell. */
bool lm_file_read_own(lm_arena *arena, const char *path, lm_bytes *bytes);
/* The same for a path typed on the command line, which may also be a pipe, or `-` for standard input. */
bool lm_file_read_stream(lm_arena *arena, const char *path, lm_bytes *bytes, lm_error *err);

/* A JSON file, read and parsed. It lives as long as the arena. NULL on failure. */
const lm_document *lm_document_read(lm_arena *arena, const char *path, lm_error *err);

/* If set, it hears of every file that was read. */
extern void (*lm_file_on_read)(const char *path, lm_bytes bytes);

bool lm_file_exists(const char *path);

#endif
