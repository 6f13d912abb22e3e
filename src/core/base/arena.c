#include "core/base/arena.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ALIGNMENT = 16 };

/* Under AddressSanitizer every allocation is a block of its own, so that overruns are seen. */
#ifndef __has_feature
#define __has_feature(name) 0
#endif
#if defined __SANITIZE_ADDRESS__ || __has_feature(address_sanitizer)
enum { SHARED_BLOCK_SIZE = 0 };
#else
enum { SHARED_BLOCK_SIZE = 32 * 1024 };
#endif

struct lm_arena_block {
    struct lm_arena_block *next;
    size_t used, size;
    _Alignas(ALIGNMENT) unsigned char bytes[];
};

struct lm_arena_cleanup {
    struct lm_arena_cleanup *next;
    void (*run)(void *);
    void *resource;
};

void (*lm_on_out_of_memory)(void);

_Noreturn void lm_out_of_memory(void)
{
    if (lm_on_out_of_memory)
        lm_on_out_of_memory();
    __builtin_trap();
}

void *lm_alloc(lm_arena *arena, size_t count, size_t size)
{
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > PTRDIFF_MAX / 2)
        lm_out_of_memory();

    struct lm_arena_block *current = arena->blocks;
    if (current && current->used + bytes < current->size) {
        void *memory = current->bytes + current->used;
        current->used += (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
        return memory;
    }

    const bool alone = bytes + 1 > SHARED_BLOCK_SIZE / 4;
    const size_t capacity = alone ? bytes : SHARED_BLOCK_SIZE;
    struct lm_arena_block *block = calloc(1, sizeof *block + capacity);
    if (!block)
        lm_out_of_memory();
    block->size = capacity;
    block->used = (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    /* A large block goes second, so that the room left in the current one is still used. */
    struct lm_arena_block **link = alone && current ? &current->next : &arena->blocks;
    block->next = *link;
    *link = block;
    return block->bytes;
}

void *lm_duplicate(lm_arena *arena, const void *items, size_t count, size_t size)
{
    void *copy = lm_alloc(arena, count, size);
    if (count > 0)
        memcpy(copy, items, count * size);
    return copy;
}

char *lm_copy_text(lm_arena *arena, const char *text)
{
    return text ? lm_copy_span(arena, text, strlen(text)) : NULL;
}

char *lm_copy_span(lm_arena *arena, const char *text, size_t length)
{
    char *copy = lm_alloc(arena, length + 1, 1);
    if (length > 0)
        memcpy(copy, text, length);
    return copy;
}

char *lm_vformat(lm_arena *arena, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    const int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    if (length < 0)
        lm_out_of_memory();
    char *text = lm_alloc(arena, (size_t)length + 1, 1);
    vsnprintf(text, (size_t)length + 1, format, arguments);
    return text;
}

char *lm_format(lm_arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = lm_vformat(arena, format, arguments);
    va_end(arguments);
    return text;
}

void lm_arena_defer(lm_arena *arena, void (*cleanup)(void *), void *resource)
{
    struct lm_arena_cleanup *entry = LM_NEW(arena, struct lm_arena_cleanup, 1);
    *entry = (struct lm_arena_cleanup){arena->cleanups, cleanup, resource};
    arena->cleanups = entry;
}

void lm_arena_release(lm_arena *arena)
{
    for (const struct lm_arena_cleanup *entry = arena->cleanups; entry; entry = entry->next)
        entry->run(entry->resource);
    while (arena->blocks) {
        struct lm_arena_block *next = arena->blocks->next;
        free(arena->blocks);
        arena->blocks = next;
    }
    arena->cleanups = NULL;
}

void *lm_make_room(lm_arena *arena, void *items, size_t count, size_t *capacity, size_t size)
{
    if (items && count < *capacity)
        return items;
    *capacity = count < 2 ? 4 : 2 * count;
    void *larger = lm_alloc(arena, *capacity, size);
    if (items)
        memcpy(larger, items, count * size);
    return larger;
}
