/* Where wasi-libc would give other results than glibc, or is much slower. */
#include <stdlib.h>
#include <string.h>

#include "core/base/arena.h"

/* Each of these three is one instruction, which wasi-libc was built without. */
void *memcpy(void *restrict to, const void *restrict from, size_t size)
{
    return __builtin_memcpy(to, from, size);
}

void *memmove(void *to, const void *from, size_t size)
{
    return __builtin_memmove(to, from, size);
}

void *memset(void *to, int value, size_t size)
{
    return __builtin_memset(to, value, size);
}

typedef int comparison(const void *, const void *);

static void merge_sort(char *items, size_t count, size_t size, comparison *compare, char *spare)
{
    if (count < 2)
        return;
    char *right = items + count / 2 * size, *end = items + count * size;
    merge_sort(items, count / 2, size, compare, spare);
    merge_sort(right, count - count / 2, size, compare, spare);
    const char *left = memcpy(spare, items, count / 2 * size), *left_end = left + count / 2 * size;
    for (; left < left_end; items += size) {
        if (right < end && compare(left, right) > 0) {
            memcpy(items, right, size);
            right += size;
        } else {
            memcpy(items, left, size);
            left += size;
        }
    }
}

/* glibc's keeps equal items in their order, and reports must list them alike. */
void qsort(void *items, size_t count, size_t size, comparison *compare)
{
    lm_arena scratch = {0};
    merge_sort(items, count, size, compare, lm_alloc(&scratch, count / 2, size));
    lm_arena_release(&scratch);
}
