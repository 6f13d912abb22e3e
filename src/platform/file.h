/* file.h: reading whole files, and paths. Writing is in stage.h. */
#ifndef LM_PLATFORM_FILE_H
#define LM_PLATFORM_FILE_H

#include <stdint.h>

#include "core/base/error.h"

typedef struct {
    const uint8_t *data;
    size_t size;
} lm_bytes;

/* Reads a regular file; a device or FIFO is refused, so that a file named by a scene cannot hang the run. A zero byte
 * follows the data. A failure names the path in its message and has no place: the caller knows who asked. */
bool lm_file_read(lm_arena *arena, const char *path, lm_bytes *bytes, lm_error *err);
/* The same for a path typed on the command line, which may also be a pipe, or `-` for standard input. */
bool lm_file_read_stream(lm_arena *arena, const char *path, lm_bytes *bytes, lm_error *err);

/* If set, it hears of every file that was read. */
extern void (*lm_file_on_read)(const char *path, lm_bytes bytes);

bool lm_file_exists(const char *path);

/* `relative` as seen from the folder that holds `file`. */
const char *lm_path_beside(lm_arena *arena, const char *file, const char *relative);
/* The last part of a path, without its ending: "scenes/meadow.json" gives "meadow". */
const char *lm_path_stem(lm_arena *arena, const char *path);
/* A user's name as one part of a path: it cannot leave its folder, hide itself or hold a control character. */
const char *lm_path_safe_name(lm_arena *arena, const char *name);

#endif
