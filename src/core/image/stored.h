/* stored.h: what each format's reader hands to codec.c: the values in the file, and what the file says they mean. */
#ifndef LM_CORE_IMAGE_STORED_H
#define LM_CORE_IMAGE_STORED_H

#include "core/base/bytes.h"
#include "core/base/error.h"
#include "core/base/warning.h"

typedef struct {
    void *samples; /* RGBA with straight alpha, top row first: uint16_t when `deep`, and otherwise uint8_t */
    size_t width, height;
    bool deep, grey, has_alpha, animated;
    lm_bytes exif; /* from its TIFF header on */

    /* What the values mean, strongest first. Each is empty when the file does not say. */
    lm_bytes cicp, icc;
    bool says_srgb;
    const double *gamma;          /* the encoding exponent, such as 0.45455 */
    const double *chromaticities; /* x and y of white, red, green and blue */

    const char *damage; /* the decoder's words for a part that it dropped and that bears on the colours */
} lm_stored;

bool lm_read_png(lm_arena *arena, lm_bytes file, lm_stored *stored, lm_error *err);
bool lm_read_jpeg(lm_arena *arena, lm_bytes file, lm_stored *stored, lm_error *err);
bool lm_read_webp(lm_arena *arena, lm_bytes file, lm_stored *stored, lm_error *err);

/* A PNG chunk is a head (its length and name), its data, and a checksum. */
enum { LM_PNG_CHUNK_HEAD = 8, LM_PNG_CHUNK_FRAME = 12 };
/* The samples of an 8-bit PNG with 3 or 4 channels and no interlacing, from its chunks from the first IDAT on.
 * False on anything irregular, which is left for libpng to read or to name. */
bool lm_read_png_quickly(lm_arena *arena, lm_bytes chunks, size_t channels, lm_stored *stored);

/* Fails on a size past the limits. */
bool lm_stored_set_size(lm_stored *stored, size_t width, size_t height, lm_error *err);
void lm_stored_allocate(lm_arena *arena, lm_stored *stored);
/* These return false. `format` is a name such as "PNG". */
bool lm_fail_cut_short(lm_error *err, const char *format);
bool lm_fail_damaged(lm_error *err, const char *format, const char *cause);

/* Converts the samples in place, and warns of what it has to ignore. Fails on HDR. */
bool lm_stored_to_srgb(lm_stored *stored, lm_warnings *warnings, lm_error *err);
/* Turns 8-bit samples the way that their Exif data says. */
void lm_stored_turn_upright(lm_arena *arena, lm_stored *stored);

#endif
