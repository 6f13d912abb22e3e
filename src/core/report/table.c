#include "core/report/table.h"

enum { GAP = 2, SWATCH_WIDTH = 3 };

void lm_table_add_column(lm_table *table, const char *heading, lm_align align)
{
    *LM_PUSH(table->arena, table->columns) = (lm_table_column){.align = align};
    if (heading)
        lm_table_add_cell(table, LM_BOLD, heading);
}

static void add_cell(lm_table *table, lm_style style, const uint8_t *swatch, const char *words)
{
    const size_t width = lm_display_width(words) + (swatch ? SWATCH_WIDTH : 0);
    lm_table_column *column = &table->columns.items[table->cells.count % table->columns.count];
    if (width > column->width)
        column->width = width;
    *LM_PUSH(table->arena, table->cells) = (lm_table_cell){words, style, width, swatch};
}

void lm_table_add_cell(lm_table *table, lm_style style, const char *words)
{
    add_cell(table, style, NULL, words);
}

void lm_table_add_swatch(lm_table *table, lm_style style, const uint8_t rgb[3], const char *words)
{
    add_cell(table, style, table->swatches ? lm_duplicate(table->arena, rgb, 3, 1) : NULL, words);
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
            if (cell->swatch)
                lm_text_format(&page->text, "\033[48;2;%d;%d;%dm  \033[0m ", cell->swatch[0], cell->swatch[1],
                               cell->swatch[2]);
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
