/* terminal.h: text for a person at a terminal. Users' words are escaped on the way in, so none can steer it. */
#ifndef LM_CORE_REPORT_TERMINAL_H
#define LM_CORE_REPORT_TERMINAL_H

#include "core/base/text.h"

typedef enum { LM_PLAIN, LM_BOLD, LM_DIM, LM_RED, LM_GREEN, LM_YELLOW } lm_style;

/* Text on its way to a stream, and whether that stream shows colour. */
typedef struct {
    lm_text text;
    bool color;
} lm_page;

/* Adds words, escaping every control character. Line ends go straight to `page->text`. */
void lm_page_add(lm_page *page, lm_style style, const char *words);
/* The same, and a line end. */
void lm_page_add_line(lm_page *page, lm_style style, const char *words);

/* The columns that the words take once escaped. */
size_t lm_display_width(const char *words);

#endif
