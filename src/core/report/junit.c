/* junit.c: the elements and attributes that GitLab, Jenkins and GitHub's test reporters all read. */
#include <string.h>

#include "core/base/map.h"
#include "core/report/checks.h"

/* Some readers refuse a case with no time. A measured one would make two runs give different bytes. */
static const char no_time[] = " time=\"0\"";

/* `words` are printable already, or have only line ends left. */
static void add_escaped(lm_text *out, const char *words)
{
    static const char specials[] = "&<>\"", *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;"};
    for (const char *c = words; *c; c++) {
        const char *special = strchr(specials, *c);
        /* U+FFFE and U+FFFF are good UTF-8, but XML has no way to hold them. */
        if (lm_text_starts_with(c, "\xef\xbf\xbe") || lm_text_starts_with(c, "\xef\xbf\xbf")) {
            c += 2;
            lm_text_add(out, *c == '\xbe' ? "\\ufffe" : "\\uffff");
        } else if (special) {
            lm_text_add(out, entities[special - specials]);
        } else {
            lm_text_add_span(out, c, 1);
        }
    }
}

static void add_attribute(lm_text *out, const char *name, const char *words)
{
    lm_text shown = {.arena = out->arena};
    lm_text_add_printable(&shown, words);
    lm_text_format(out, " %s=\"", name);
    add_escaped(out, lm_text_get(&shown));
    lm_text_add(out, "\"");
}

static void add_counts(lm_text *out, lm_check *const *checks, size_t count)
{
    size_t failed = 0, skipped = 0;
    for (size_t i = 0; i < count; i++) {
        failed += checks[i]->outcome == LM_FAILED;
        skipped += checks[i]->outcome == LM_LEFT_OUT;
    }
    lm_text_format(out, " tests=\"%zu\" failures=\"%zu\" errors=\"0\" skipped=\"%zu\"%s>\n", count, failed, skipped,
                   no_time);
}

static void add_case(lm_text *out, const lm_check *check, lm_map *names)
{
    lm_text_add(out, "    <testcase");
    lm_text name = {.arena = names->arena};
    lm_text_add_printable(&name, check->name);
    /* GitLab keeps only the first case of a name, so a later one is numbered. */
    add_attribute(out, "name", lm_unique_name_as(names, lm_text_get(&name), " (", ")"));
    add_attribute(out, "classname", check->suite);
    add_attribute(out, "file", check->suite);
    lm_text_add(out, no_time);
    if (check->outcome == LM_PASSED) {
        lm_text_add(out, "/>\n");
        return;
    }
    const char *tag = check->outcome == LM_FAILED ? "failure" : "skipped";
    lm_text_format(out, ">\n      <%s", tag);
    add_attribute(out, "message", check->lines.items[0]);
    lm_text_add(out, ">");
    add_escaped(out, lm_check_message(out->arena, check));
    lm_text_format(out, "</%s>\n    </testcase>\n", tag);
}

void lm_checks_write_junit(lm_text *out, const lm_verdict *verdict)
{
    lm_check *const *checks = verdict->checks.items;
    const size_t count = verdict->checks.count;
    lm_text_add(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"lookmeter\"");
    add_counts(out, checks, count);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && lm_text_equal(checks[end]->suite, checks[first]->suite))
            end++;
        lm_text_add(out, "  <testsuite");
        add_attribute(out, "name", checks[first]->suite);
        add_counts(out, checks + first, end - first);
        lm_map names = {.arena = out->arena};
        for (size_t i = first; i < end; i++)
            add_case(out, checks[i], &names);
        lm_text_add(out, "  </testsuite>\n");
    }
    lm_text_add(out, "</testsuites>\n");
}
