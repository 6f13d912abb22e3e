/* capture_line.h: the command that would make a folder of captures again, as far as its files tell. */
#ifndef LM_CLI_PROJECT_CAPTURE_LINE_H
#define LM_CLI_PROJECT_CAPTURE_LINE_H

#include "core/base/text.h"

/* Such as "lookmeter capture dist --size 640x360", for a POSIX shell, cmd.exe and plain YAML alike. The page is a
 * guess. NULL if `folder` holds no captures, or has a name that those three would read differently. */
const char *lm_capture_line(lm_arena *arena, const char *folder);

#endif
