#include "report/table.h"

enum { GAP = 2 };

void lm_table_add_column(lm_table *table, const char *heading, lm_align align)
{
    *LM_PUSH(table->arena, table->columns) = (lm_table_column){.align = align};
    if (heading)
        lm_table_add_cell(table, LM_BOLD, heading);
}

void lm_table_add_cell(lm_table *table, lm_style style, const char *words)
{
    const size_t width = lm_display_width(words);
    lm_table_column *column = &table->columns.items[table->cells.count % table->columns.count];
    if (width > column->width)
        column->width = width;
    *LM_PUSH(table->arena, table->cells) = (lm_table_cell){words, style, width};
}

void lm_table_write(lm_page *page, const lm_table *table)
{
    /* Spaces wait for the next word, so that no line ends in them. */
    size_t spaces = 0;
    for (size_t i = 0; i < table->cells.count; i++) {
        const lm_table_cell *cell = &table->cells.items[i];
        const lm_table_column *column = &table->columns.items[i % table->columns.count];
        const size_t spare = column->width - cell->width;
        const size_t before = column->align == LM_ALIGN_RIGHT ? spare : 0;
        spaces += before;
        if (cell->words[0]) {
            lm_text_format(&page->text, "%*s", (int)spaces, "");
            lm_page_add(page, cell->style, cell->words);
            spaces = 0;
        }
        spaces += spare - before + GAP;
        if ((i + 1) % table->columns.count == 0) {
            lm_text_add(&page->text, "\n");
            spaces = 0;
        }
    }
}
