#include "core/report/html.h"

#include <assert.h>
#include <string.h>

#include "core/base/names.h"
#include "core/image/codec.h"

static void add_line(lm_text *out, const char *line)
{
    lm_arena scratch = {0};
    lm_text shown = {.arena = &scratch};
    lm_text_add_printable(&shown, line);
    for (const char *c = lm_text_get(&shown); *c; c++) {
        if (strchr("&<>\"'", *c))
            lm_text_format(out, "&#%d;", *c);
        else
            lm_text_add_span(out, c, 1);
    }
    lm_arena_release(&scratch);
}

void lm_html_add(lm_text *out, const char *words)
{
    lm_arena scratch = {0};
    for (const char *end = strchr(words, '\n'); end; words = end + 1, end = strchr(words, '\n')) {
        add_line(out, lm_copy_span(&scratch, words, (size_t)(end - words)));
        lm_text_add(out, "\n");
    }
    add_line(out, words);
    lm_arena_release(&scratch);
}

/* Leaves the tag open for more attributes. */
static void start_tag(lm_text *out, const char *tag, const char *classes)
{
    lm_text_format(out, "<%s", tag);
    if (classes)
        lm_text_format(out, " class=\"%s\"", classes);
}

void lm_html_element(lm_text *out, const char *tag, const char *classes, const char *words)
{
    start_tag(out, tag, classes);
    lm_text_add(out, ">");
    lm_html_add(out, words);
    lm_text_format(out, "</%s>", tag);
}

void lm_html_png(lm_text *out, lm_bytes png, const char *classes, const char *description)
{
    start_tag(out, "img", classes);
    lm_text_add(out, " alt=\"");
    lm_html_add(out, description);
    lm_text_add(out, "\" src=\"data:image/png;base64,");
    lm_text_add_base64(out, png);
    lm_text_add(out, "\">\n");
}

void lm_html_picture(lm_text *out, lm_image image, const char *classes, const char *description)
{
    lm_arena scratch = {0};
    lm_html_png(out, lm_image_encode_png(&scratch, image), classes, description);
    lm_arena_release(&scratch);
}

void lm_html_warnings(lm_text *out, const lm_warnings *warnings)
{
    if (!warnings->count)
        return;
    lm_text_add(out, "<ul class=\"warnings\">\n");
    for (size_t i = 0; i < warnings->count; i++) {
        lm_text_add(out, "<li>");
        lm_html_element(out, "code", NULL, lm_warning_table[warnings->items[i].code].name);
        lm_text_add(out, " ");
        lm_html_add(out, warnings->items[i].message);
        lm_text_add(out, "</li>\n");
    }
    lm_text_add(out, "</ul>\n");
}

const char *lm_asset_text(const char *name)
{
    const size_t index = lm_names_find(LM_NAMES(lm_assets, lm_asset_count), name);
    assert(index != LM_NONE);
    return lm_assets[index].text;
}

void lm_html_asset(lm_text *out, const char *name)
{
    const char *tag = lm_text_ends_with(name, ".css") ? "style" : "script";
    lm_text_format(out, "<%s>\n%s</%s>\n", tag, lm_asset_text(name), tag);
}

void lm_html_begin(lm_text *out, const char *title)
{
    lm_text_add(out, "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                     "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                     "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; "
                     "style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
                     "<link rel=\"icon\" href=\"data:,\">\n");
    lm_html_element(out, "title", NULL, title);
    lm_text_add(out, "\n");
    lm_html_asset(out, "page.css");
    lm_text_add(out, "</head>\n<body>\n<main>\n");
}

void lm_html_end(lm_text *out, const lm_result *result)
{
    lm_text_add(out, "</main>\n<footer>lookmeter " LM_VERSION);
    if (result->mesa) {
        lm_text_add(out, " · Mesa ");
        lm_html_add(out, result->mesa);
        lm_text_add(out, " · ");
        lm_html_add(out, result->driver);
    }
    lm_text_add(out, "</footer>\n</body>\n</html>\n");
}
