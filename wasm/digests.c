/* SHA-256, hex and base64, under nettle's names. */
#include <ctype.h>
#include <nettle/base16.h>
#include <nettle/base64.h>
#include <nettle/sha2.h>

#include "host.h"

int HOST(hash_start)(void);
int HOST(hash_add)(int hash, const uint8_t *data, size_t size);
int HOST(hash_finish)(int hash, uint8_t *digest, size_t size);

void sha256_init(struct sha256_ctx *hash)
{
    hash->handle = host_hash_start();
}

void sha256_update(struct sha256_ctx *hash, size_t size, const uint8_t *data)
{
    host_hash_add(hash->handle, data, size);
}

void sha256_digest(struct sha256_ctx *hash, size_t size, uint8_t *digest)
{
    host_hash_finish(hash->handle, digest, size);
}

void base16_encode_update(char *text, size_t size, const uint8_t *data)
{
    static const char digits[] = "0123456789abcdef";
    for (size_t i = 0; i < size; i++) {
        text[2 * i] = digits[data[i] >> 4];
        text[2 * i + 1] = digits[data[i] & 15];
    }
}

void base64_decode_init(struct base64_decode_ctx *decoder)
{
    *decoder = (struct base64_decode_ctx){0};
}

static int base64_digit(unsigned char c)
{
    if (isalpha(c))
        return isupper(c) ? c - 'A' : c - 'a' + 26;
    return isdigit(c) ? c - '0' + 52 : c == '+' ? 62 : c == '/' ? 63 : -1;
}

int base64_decode_update(struct base64_decode_ctx *decoder, size_t *size, uint8_t *data, size_t length,
                         const char *text)
{
    *size = 0;
    for (const char *c = text; c < text + length; c++) {
        const int digit = base64_digit((unsigned char)*c);
        if (digit >= 0 && !decoder->padding) {
            decoder->pending = decoder->pending << 6 | (unsigned)digit;
            decoder->bits += 6;
        } else if (*c == '=' && decoder->bits >= 2 && !decoder->pending) { /* each stands for two unused bits */
            decoder->padding++;
            decoder->bits -= 2;
        } else if (!isspace((unsigned char)*c)) {
            return 0;
        }
        if (decoder->bits >= 8) {
            decoder->bits -= 8;
            data[(*size)++] = (uint8_t)(decoder->pending >> decoder->bits);
            decoder->pending &= (1U << decoder->bits) - 1;
        }
    }
    return 1;
}

int base64_decode_final(const struct base64_decode_ctx *decoder)
{
    return !decoder->bits;
}
