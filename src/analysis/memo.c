#include "analysis/memo.h"

#include <inttypes.h>
#include <string.h>

#include "core/base/limits.h"
#include "core/frame/fingerprints.h"
#include "core/image/codec.h"
#include "core/result/read.h"
#include "platform/cache.h"

bool lm_memo_start(lm_memo *memo, const lm_source *source, const lm_frame *frame, const char *work, lm_error *err)
{
    memo->reuse = source->reuse && source->reuse->is_on ? source->reuse : NULL;
    lm_hasher_start(&memo->key);
    if (!memo->reuse)
        return true;
    lm_hasher_add_text(&memo->key, work);
    lm_hasher_add_fingerprint(&memo->key, lm_frame_fingerprint(&memo->reuse->known, frame));
    return lm_source_identity(source, frame, &memo->key, err);
}

static const char *name_of(lm_arena *arena, lm_fingerprint key)
{
    return lm_format(arena, "%016" PRIx64 "%016" PRIx64, key.high, key.low);
}

lm_bytes lm_memo_find(const lm_memo *memo, lm_arena *arena)
{
    return memo->reuse ? lm_cache_read(arena, name_of(arena, lm_hasher_result(&memo->key))) : (lm_bytes){0};
}

void lm_memo_keep(const lm_memo *memo, lm_bytes content)
{
    lm_arena scratch = {0};
    if (memo->reuse)
        lm_cache_write(name_of(&scratch, lm_hasher_result(&memo->key)), content);
    lm_arena_release(&scratch);
}

void lm_memo_add_image(lm_memo *memo, lm_image image)
{
    if (!memo->reuse)
        return;
    LM_HASH(&memo->key, image.width), LM_HASH(&memo->key, image.has_alpha);
    lm_hasher_add_array(&memo->key, image.pixels, image.width * image.height, 4);
}

static lm_bytes text_of(lm_arena *arena, const lm_warnings *warnings)
{
    lm_text text = {.arena = arena};
    lm_json_write(&text, lm_warnings_to_json(arena, warnings));
    return (lm_bytes){(const uint8_t *)text.chars, text.length};
}

static bool read_warnings(lm_bytes text, lm_warnings *warnings)
{
    lm_arena scratch = {0};
    lm_error err = {0};
    lm_warnings read = {.arena = warnings->arena, .ignored = warnings->ignored};
    const lm_document *document = text.size ? lm_document_parse(&scratch, "the cache", text, &err) : NULL;
    const bool is_read = document && lm_warnings_read(&read, lm_cursor_root(document), &err);
    if (is_read)
        *warnings = read;
    lm_arena_release(&scratch);
    return is_read;
}

void lm_memo_add_warnings(lm_memo *memo, const lm_warnings *warnings)
{
    if (!memo->reuse)
        return;
    lm_arena scratch = {0};
    const lm_bytes text = text_of(&scratch, warnings);
    lm_hasher_add_array(&memo->key, text.data, text.size, 1);
    lm_hasher_add_fingerprint(&memo->key, warnings->ignored ? warnings->ignored->fingerprint : (lm_fingerprint){0});
    lm_arena_release(&scratch);
}

bool lm_memo_find_warnings(const lm_memo *memo, lm_warnings *warnings)
{
    lm_arena scratch = {0};
    const bool is_found = read_warnings(lm_memo_find(memo, &scratch), warnings);
    lm_arena_release(&scratch);
    return is_found;
}

void lm_memo_keep_warnings(const lm_memo *memo, const lm_warnings *warnings)
{
    lm_arena scratch = {0};
    if (memo->reuse)
        lm_memo_keep(memo, text_of(&scratch, warnings));
    lm_arena_release(&scratch);
}

/* An entry of a picture is this, its pixels or their PNG, and the warnings. */
typedef struct {
    uint64_t run, picture_bytes, is_png;
    lm_fingerprint base; /* if set, that entry has the rest of the picture */
    uint64_t first_byte; /* of the pixels, in the picture */
} picture_head;

typedef struct {
    picture_head head;
    lm_bytes picture, warnings;
} picture_entry;

static bool read_entry(lm_arena *arena, lm_fingerprint key, picture_entry *entry)
{
    const lm_bytes bytes = lm_cache_read(arena, name_of(arena, key));
    if (bytes.size < sizeof entry->head)
        return false;
    memcpy(&entry->head, bytes.data, sizeof entry->head);
    if (entry->head.picture_bytes > bytes.size - sizeof entry->head)
        return false;
    entry->picture = (lm_bytes){bytes.data + sizeof entry->head, entry->head.picture_bytes};
    entry->warnings =
        (lm_bytes){entry->picture.data + entry->picture.size, bytes.size - sizeof entry->head - entry->picture.size};
    return true;
}

static bool has_base(const picture_entry *entry)
{
    return !lm_fingerprints_equal(entry->head.base, (lm_fingerprint){0});
}

static bool read_whole_picture(lm_arena *arena, const picture_entry *entry, const lm_frame *frame, lm_image *image)
{
    if (entry->head.is_png)
        return lm_image_decode(arena, entry->picture, true, image, &(lm_warnings){.arena = arena}, &(lm_error){0}) &&
               image->width == frame->width && image->height == frame->height;
    *image = (lm_image){(uint8_t *)entry->picture.data, frame->width, frame->height, false};
    return entry->picture.size == 4 * frame->width * frame->height && !has_base(entry);
}

static bool read_picture(lm_arena *arena, const picture_entry *entry, const lm_frame *frame, lm_image *image)
{
    if (!has_base(entry))
        return read_whole_picture(arena, entry, frame, image);
    const size_t size = 4 * frame->width * frame->height, first = entry->head.first_byte;
    picture_entry base;
    if (first > size || entry->picture.size > size - first || !read_entry(arena, entry->head.base, &base) ||
        !read_whole_picture(arena, &base, frame, image))
        return false;
    memcpy(image->pixels + first, entry->picture.data, entry->picture.size);
    return true;
}

static bool find_picture(const lm_memo *memo, const lm_frame *frame, lm_arena *arena, lm_image *image,
                         lm_warnings *warnings)
{
    picture_entry entry;
    if (!read_entry(arena, lm_hasher_result(&memo->key), &entry) || !read_picture(arena, &entry, frame, image) ||
        !read_warnings(entry.warnings, warnings))
        return false;
    ++*(entry.head.run == memo->reuse->run ? &memo->reuse->drawn : &memo->reuse->reused);
    return true;
}

static size_t start_of_band(lm_image image, size_t band)
{
    return 4 * image.width * (image.height * band / LM_PICTURE_BANDS);
}

/* Shots of a batch often differ in a few rows, and then only those are stored. */
static lm_bytes choose_rows(const lm_memo *memo, lm_image image, picture_head *head)
{
    lm_reuse *reuse = memo->reuse;
    lm_fingerprint bands[LM_PICTURE_BANDS];
    size_t first = LM_PICTURE_BANDS, end = 0;
    for (size_t i = 0; i < LM_PICTURE_BANDS; i++) {
        lm_hasher hasher;
        lm_hasher_start(&hasher);
        LM_HASH(&hasher, image.width), LM_HASH(&hasher, image.height);
        lm_hasher_add_array(&hasher, image.pixels + start_of_band(image, i),
                            start_of_band(image, i + 1) - start_of_band(image, i), 1);
        bands[i] = lm_hasher_result(&hasher);
        if (!lm_fingerprints_equal(bands[i], reuse->base_bands[i]))
            first = first < i ? first : i, end = i + 1;
    }
    first = first < end ? first : end;
    const lm_fingerprint key = lm_hasher_result(&memo->key);
    if (end - first > LM_PICTURE_BANDS / 2 || lm_fingerprints_equal(key, reuse->base)) {
        reuse->base = key;
        memcpy(reuse->base_bands, bands, sizeof bands);
        return (lm_bytes){image.pixels, start_of_band(image, LM_PICTURE_BANDS)};
    }
    head->base = reuse->base;
    head->first_byte = start_of_band(image, first);
    return (lm_bytes){image.pixels + head->first_byte, start_of_band(image, end) - head->first_byte};
}

/* False if it is not kept. */
static bool keep_picture(const lm_memo *memo, lm_image image, const lm_warnings *warnings)
{
    lm_reuse *reuse = memo->reuse;
    reuse->drawn++;
    if (!reuse->is_compact && reuse->raw_bytes >= LM_MAX_RAW_CACHE_MEGABYTES * (size_t)1000000)
        return false;
    lm_arena scratch = {0};
    picture_head head = {.run = reuse->run, .is_png = reuse->is_compact};
    const lm_bytes picture = head.is_png ? lm_image_encode_png(&scratch, image) : choose_rows(memo, image, &head);
    head.picture_bytes = picture.size;
    reuse->raw_bytes += head.is_png ? 0 : picture.size;
    const lm_bytes parts[] = {{(const uint8_t *)&head, sizeof head}, picture, text_of(&scratch, warnings)};
    lm_cache_write_parts(name_of(&scratch, lm_hasher_result(&memo->key)), parts, LM_COUNT(parts));
    lm_arena_release(&scratch);
    return true;
}

bool lm_memo_draw(const lm_evaluated_shot *evaluated, lm_arena *arena, lm_image *image, lm_warnings *warnings,
                  lm_memo *key, lm_error *err)
{
    if (!lm_memo_start(key, evaluated->source, evaluated->frame, "picture", err))
        return false;
    lm_memo_add_warnings(key, warnings);
    if (key->reuse && find_picture(key, evaluated->frame, arena, image, warnings)) {
        key->reuse->undrawn = *evaluated;
        return true;
    }
    if (!lm_source_draw(evaluated, arena, image, warnings, err))
        return false;
    if (key->reuse && !keep_picture(key, *image, warnings))
        key->reuse = NULL;
    return true;
}
