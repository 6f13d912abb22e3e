/* host.h: what src/js/launcher/wasm does for the program, besides WASI's calls on open files. */
#ifndef LM_WASM_HOST_H
#define LM_WASM_HOST_H

#include <errno.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define HOST(name) __attribute__((import_module("lookmeter"), import_name(#name))) host_##name
#define EXPORT(name) __attribute__((export_name(#name))) export_##name

/* A call that can fail returns an errno, negated. */
static inline int with_errno(int result)
{
    if (result < 0)
        errno = -result;
    return result < 0 ? -1 : result;
}

#endif
