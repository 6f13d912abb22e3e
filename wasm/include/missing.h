/* missing.h: what wasi-libc leaves out of the headers that it has. Every file of ours is compiled with it. */
#ifndef LM_WASM_MISSING_H
#define LM_WASM_MISSING_H

#define PATH_MAX 4096
#define F_DUPFD_CLOEXEC 1030

char *realpath(const char *path, char *resolved);
int fchmod(int file, unsigned mode);

#endif
