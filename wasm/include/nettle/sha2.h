/* nettle/sha2.h: nettle is LGPL, so it is not linked in. wasm/digests.c has the calls that lookmeter makes of it. */
#ifndef LM_WASM_NETTLE_SHA2_H
#define LM_WASM_NETTLE_SHA2_H

#include <stddef.h>
#include <stdint.h>

enum { SHA256_DIGEST_SIZE = 32 };

struct sha256_ctx {
    int handle;
};

void sha256_init(struct sha256_ctx *hash);
void sha256_update(struct sha256_ctx *hash, size_t size, const uint8_t *data);
void sha256_digest(struct sha256_ctx *hash, size_t size, uint8_t *digest);

#endif
