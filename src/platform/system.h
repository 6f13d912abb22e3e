/* system.h: how the WebAssembly build, which runs on any system, differs from the native one. */
#ifndef LM_PLATFORM_SYSTEM_H
#define LM_PLATFORM_SYSTEM_H

#include <stdbool.h>

/* False for a build that has no GL, wherever it runs. */
bool lm_build_has_gl(void);
/* There a backslash parts folders, and the shell expands no wildcard. */
bool lm_runs_on_windows(void);
/* Each shot frees what the next one needs, so handing it back to the system would only cost page faults. */
void lm_keep_freed_memory(void);

#endif
