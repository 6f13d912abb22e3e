/* nettle/base64.h: see sha2.h. */
#ifndef LM_WASM_NETTLE_BASE64_H
#define LM_WASM_NETTLE_BASE64_H

#include <stddef.h>
#include <stdint.h>

#define BASE64_DECODE_LENGTH(length) ((length) / 4 * 3 + 3)

struct base64_decode_ctx {
    unsigned pending, bits, padding;
};

void base64_decode_init(struct base64_decode_ctx *decoder);
/* Skips white space. These two return 0 for text that is not base64. */
int base64_decode_update(struct base64_decode_ctx *decoder, size_t *size, uint8_t *data, size_t length,
                         const char *text);
int base64_decode_final(const struct base64_decode_ctx *decoder);

#endif
