/* html.h: self-contained pages. Their pictures, style and scripts are inside them, and they may load nothing else.
 * Markup goes straight into the text; users' words go through these functions, so that they stay words. */
#ifndef LM_CORE_REPORT_HTML_H
#define LM_CORE_REPORT_HTML_H

#include "core/base/bytes.h"
#include "core/base/error.h"
#include "core/image/image.h"
#include "core/result/result.h"

/* Everything up to and including <main>, with assets/page.css. */
void lm_html_begin(lm_text *out, const char *title);
/* Ends the page with what drew the result. */
void lm_html_end(lm_text *out, const lm_result *result);

/* Safe between tags and inside a quoted attribute. Line ends are kept; other control characters are spelt out. */
void lm_html_add(lm_text *out, const char *words);
/* <tag class="classes">words</tag>. `classes` may be NULL. */
void lm_html_element(lm_text *out, const char *tag, const char *classes, const char *words);

/* An <img> that holds the picture. `classes` may be NULL. */
void lm_html_picture(lm_text *out, lm_image image, const char *classes, const char *description);
void lm_html_png(lm_text *out, lm_bytes png, const char *classes, const char *description);
/* A list, or nothing when there are none. */
void lm_html_warnings(lm_text *out, const lm_warnings *warnings);
/* Adds a file of assets/ ("changes.js", "check.css") in a <script> or a <style>. */
void lm_html_asset(lm_text *out, const char *name);

/* The files of src/core/report/assets and src/cli/starter, which the build embeds. */
typedef struct {
    const char *name, *text;
} lm_asset;
extern const lm_asset lm_assets[];
extern const size_t lm_asset_count;
const char *lm_asset_text(const char *name);

#endif
