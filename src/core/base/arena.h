/* arena.h: memory grouped by lifetime. One arena has one owner, who releases it whether or not the work succeeded.
 * Allocation never returns NULL: when memory runs out the process exits with status 3, after removing staged files.
 * An arena belongs to one thread at a time. */
#ifndef LM_CORE_BASE_ARENA_H
#define LM_CORE_BASE_ARENA_H

#include <stdarg.h>
#include <stddef.h>

#define LM_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define LM_PRINTF(format_at, arguments_at) __attribute__((format(printf, format_at, arguments_at)))

/* Ready for use when zeroed. */
typedef struct {
    struct lm_arena_block *blocks;
    struct lm_arena_cleanup *cleanups;
} lm_arena;

/* Zeroed memory for `count` items, aligned to 16 bytes. */
void *lm_alloc(lm_arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));
#define LM_NEW(arena, type, count) ((type *)lm_alloc((arena), (count), sizeof(type)))

void *lm_duplicate(lm_arena *arena, const void *items, size_t count, size_t size);
/* NULL stays NULL. */
char *lm_copy_text(lm_arena *arena, const char *text);
char *lm_copy_span(lm_arena *arena, const char *text, size_t length);
char *lm_format(lm_arena *arena, const char *format, ...) LM_PRINTF(2, 3);
char *lm_vformat(lm_arena *arena, const char *format, va_list arguments) LM_PRINTF(2, 0);

/* Calls `cleanup(resource)` when the arena is released, latest first. */
void lm_arena_defer(lm_arena *arena, void (*cleanup)(void *), void *resource);
/* Frees everything. The arena may be used again. */
void lm_arena_release(lm_arena *arena);

/* No allocation returns NULL. The program sets a handler that says so and ends it; with none, this traps. */
extern void (*lm_on_out_of_memory)(void);
_Noreturn void lm_out_of_memory(void);

/* A growing array, empty when zeroed. LM_PUSH gives a pointer to a new last item, good until the next push. */
#define LM_LIST(type)           \
    struct {                    \
        type *items;            \
        size_t count, capacity; \
    }
#define LM_PUSH(arena, list)                                                                                     \
    ((list).items =                                                                                              \
         lm_make_room((arena), (list).items, (list).count, &(list).capacity, sizeof(__typeof__(*(list).items))), \
     &(list).items[(list).count++])
void *lm_make_room(lm_arena *arena, void *items, size_t count, size_t *capacity, size_t size)
    __attribute__((returns_nonnull));

#endif
