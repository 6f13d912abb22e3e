#include "core/report/terminal.h"

#include <utf8proc.h>

void lm_page_add(lm_page *page, lm_style style, const char *words)
{
    static const int codes[] = {[LM_BOLD] = 1, [LM_DIM] = 2, [LM_RED] = 31, [LM_GREEN] = 32, [LM_YELLOW] = 33};
    const bool styled = page->color && style != LM_PLAIN;
    if (styled)
        lm_text_format(&page->text, "\033[%dm", codes[style]);
    lm_text_add_printable(&page->text, words);
    if (styled)
        lm_text_add(&page->text, "\033[0m");
}

void lm_page_add_line(lm_page *page, lm_style style, const char *words)
{
    lm_page_add(page, style, words);
    lm_text_add(&page->text, "\n");
}

size_t lm_display_width(const char *words)
{
    lm_arena scratch = {0};
    lm_text shown = {.arena = &scratch};
    lm_text_add_printable(&shown, words);
    size_t width = 0;
    /* Escaping left only valid UTF-8. */
    for (size_t at = 0; at < shown.length;) {
        utf8proc_int32_t code = 0;
        at += (size_t)utf8proc_iterate((const utf8proc_uint8_t *)shown.chars + at, -1, &code);
        width += (size_t)utf8proc_charwidth(code);
    }
    lm_arena_release(&scratch);
    return width;
}
