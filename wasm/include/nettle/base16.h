/* nettle/base16.h: see sha2.h. */
#ifndef LM_WASM_NETTLE_BASE16_H
#define LM_WASM_NETTLE_BASE16_H

#include <stddef.h>
#include <stdint.h>

#define BASE16_ENCODE_LENGTH(size) (2 * (size))

void base16_encode_update(char *text, size_t size, const uint8_t *data);

#endif
