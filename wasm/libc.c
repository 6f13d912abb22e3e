/* Where wasi-libc would give other results than glibc, or is much slower. */
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/arena.h"

/* Each of these three is one instruction, which wasi-libc was built without. */
void *memcpy(void *restrict dst, const void *restrict src, size_t n)
{
    return __builtin_memcpy(dst, src, n);
}

void *memmove(void *dst, const void *src, size_t n)
{
    return __builtin_memmove(dst, src, n);
}

void *memset(void *dst, int c, size_t n)
{
    return __builtin_memset(dst, c, n);
}

int __real_getopt_long(int count, char *const *words, const char *letters, const struct option *options, int *index);

/* Where operands come back in order, glibc counts a lone - among them. wasi-libc stops there. */
int __wrap_getopt_long(int count, char *const *words, const char *letters, const struct option *options, int *index)
{
    enum { END = -1, OPERAND = 1 };
    const int next = optind ? optind : 1, found = __real_getopt_long(count, words, letters, options, index);
    if (found != END || next >= count || strcmp(words[next], "-") != 0)
        return found;
    optarg = words[optind++];
    return OPERAND;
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
