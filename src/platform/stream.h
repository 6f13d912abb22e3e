/* stream.h: outputs that are added to, since replacing them would lose what others wrote there: descriptors such as
 * /dev/stdout, pipes, devices, the file that standard output or error goes to, and GitHub Actions' step summary. */
#ifndef LM_PLATFORM_STREAM_H
#define LM_PLATFORM_STREAM_H

#include <stdbool.h>

/* False for a plain file, or a path with nothing there. Links are followed. */
bool lm_is_stream(const char *path);
/* A descriptor for the caller to close, which writes after all that has been printed. Or -1, with errno set. */
int lm_stream_open(const char *path);

#endif
