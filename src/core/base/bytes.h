/* bytes.h: a borrowed run of bytes, such as a file's. */
#ifndef LM_CORE_BASE_BYTES_H
#define LM_CORE_BASE_BYTES_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    const uint8_t *data;
    size_t size;
} lm_bytes;

#endif
