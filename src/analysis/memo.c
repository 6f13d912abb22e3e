#include "analysis/memo.h"

#include <inttypes.h>
#include <string.h>

#include "core/frame/fingerprints.h"
#include "core/image/codec.h"
#include "core/result/read.h"
#include "platform/cache.h"

/* A long animation would push out all else, so a process stores only so much that is not compressed. */
enum { MOST_RAW_BYTES = 64 << 20 };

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

static const char *name_of(lm_arena *arena, const lm_memo *memo)
{
    const lm_fingerprint key = lm_hasher_result(&memo->key);
    return lm_format(arena, "%016" PRIx64 "%016" PRIx64, key.high, key.low);
}

lm_bytes lm_memo_find(const lm_memo *memo, lm_arena *arena)
{
    return memo->reuse ? lm_cache_read(arena, name_of(arena, memo)) : (lm_bytes){0};
}

void lm_memo_keep(const lm_memo *memo, lm_bytes content)
{
    lm_arena scratch = {0};
    if (memo->reuse)
        lm_cache_write(name_of(&scratch, memo), content);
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
} picture_head;

static bool read_picture(lm_arena *arena, lm_bytes entry, picture_head head, const lm_frame *frame, lm_image *image)
{
    const lm_bytes stored = {entry.data + sizeof head, head.picture_bytes};
    if (head.is_png)
        return lm_image_decode(arena, stored, true, image, &(lm_warnings){.arena = arena}, &(lm_error){0}) &&
               image->width == frame->width && image->height == frame->height;
    *image = (lm_image){(uint8_t *)stored.data, frame->width, frame->height, false};
    return stored.size == 4 * frame->width * frame->height;
}

static bool find_picture(const lm_memo *memo, const lm_frame *frame, lm_arena *arena, lm_image *image,
                         lm_warnings *warnings)
{
    const lm_bytes entry = lm_memo_find(memo, arena);
    picture_head head;
    if (entry.size < sizeof head)
        return false;
    memcpy(&head, entry.data, sizeof head);
    if (head.picture_bytes > entry.size - sizeof head || !read_picture(arena, entry, head, frame, image))
        return false;
    const size_t used = sizeof head + head.picture_bytes;
    if (!read_warnings((lm_bytes){entry.data + used, entry.size - used}, warnings))
        return false;
    ++*(head.run == memo->reuse->run ? &memo->reuse->drawn : &memo->reuse->reused);
    return true;
}

/* False if it is not kept. */
static bool keep_picture(const lm_memo *memo, lm_image image, const lm_warnings *warnings)
{
    lm_reuse *reuse = memo->reuse;
    const size_t raw = reuse->is_compact ? 0 : 4 * image.width * image.height;
    reuse->drawn++;
    if (reuse->raw_bytes + raw > MOST_RAW_BYTES)
        return false;
    reuse->raw_bytes += raw;
    lm_arena scratch = {0};
    const lm_bytes picture = raw ? (lm_bytes){image.pixels, raw} : lm_image_encode_png(&scratch, image);
    const picture_head head = {reuse->run, picture.size, !raw};
    const lm_bytes parts[] = {{(const uint8_t *)&head, sizeof head}, picture, text_of(&scratch, warnings)};
    lm_cache_write_parts(name_of(&scratch, memo), parts, LM_COUNT(parts));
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
