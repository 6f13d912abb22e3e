/* What clang 14 calls when it turns setjmp and longjmp into exceptions. Each running function that calls setjmp has a
 * table from malloc, which ends at an entry with no number. */
#include <stdlib.h>

#include "core/base/arena.h"

typedef struct {
    unsigned number, label;
} entry;

/* The second result of saveSetjmp. */
static int spare;

int getTempRet0(void)
{
    return spare;
}

void setTempRet0(int value)
{
    spare = value;
}

/* The table has room for `room` entries and its end. */
entry *saveSetjmp(unsigned *place, unsigned label, entry *table, unsigned room)
{
    static unsigned calls;
    unsigned used = 0;
    while (table[used].number)
        used++;
    if (used == room) {
        room *= 2;
        table = realloc(table, (room + 1) * sizeof *table); /* NOLINT(bugprone-suspicious-realloc-usage) */
        if (!table)
            lm_out_of_memory();
    }
    *place = ++calls;
    table[used] = (entry){calls, label};
    table[used + 1].number = 0;
    spare = (int)room;
    return table;
}

/* 0 if the jump is to another function. */
unsigned testSetjmp(unsigned number, const entry *table, unsigned room)
{
    (void)room;
    while (table->number && table->number != number)
        table++;
    return table->number ? table->label : 0;
}

void __wasm_longjmp(void *place, int value)
{
    enum { LONGJMP_TAG = 1 };
    static struct {
        void *place;
        int value;
    } jump;
    jump.place = place;
    jump.value = value ? value : 1;
    __builtin_wasm_throw(LONGJMP_TAG, &jump);
}
