/* table.h: aligned columns for a terminal. Add the columns, then the cells, row by row. */
#ifndef LM_CORE_REPORT_TABLE_H
#define LM_CORE_REPORT_TABLE_H

#include <stdint.h>

#include "core/report/terminal.h"

typedef enum { LM_ALIGN_LEFT, LM_ALIGN_RIGHT } lm_align;

typedef struct {
    lm_align align;
    size_t width;
} lm_table_column;

typedef struct {
    const char *words;
    lm_style style;
    size_t width;
    const uint8_t *swatch; /* the colour of a patch before the words, or NULL */
} lm_table_cell;

/* Start with `lm_table table = {.arena = arena}`. It borrows the words. */
typedef struct {
    lm_arena *arena;
    bool swatches; /* whether the page shows colour */
    LM_LIST(lm_table_column) columns;
    LM_LIST(lm_table_cell) cells;
} lm_table;

/* Give every column a heading, or none (NULL). */
void lm_table_add_column(lm_table *table, const char *heading, lm_align align);
void lm_table_add_cell(lm_table *table, lm_style style, const char *words);
/* The same after a patch of an sRGB colour, if the table has `swatches`. */
void lm_table_add_swatch(lm_table *table, lm_style style, const uint8_t rgb[3], const char *words);
void lm_table_write(lm_page *page, const lm_table *table);

#endif
