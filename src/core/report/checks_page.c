#include "core/report/checks_page.h"

#include <math.h>

#include "core/report/html.h"
#include "core/report/shot_views.h"
#include "core/report/summary.h"
#include "core/result/causes.h"

/* The page is an artifact of every failed CI run, so pictures that explain no failure have little room. Past the second
 * mark a browser is slow to open it, so later failures keep only their words. */
enum { ROOM_FOR_ANY_PICTURE = 3 * 1024 * 1024, ROOM_FOR_FAILURES = 48 * 1024 * 1024 };

typedef struct {
    lm_text *out;
    lm_arena *arena;
    lm_view_reader views;
    lm_map numbers;  /* from a shot to its place in the result, for links */
    lm_map compared; /* the shots whose before and after are on the page already */
    bool full;       /* a passing shot's pictures did not fit, so no later one's are tried */
    lm_error *err;
} writer;

static void add_link(writer *page, const lm_shot_result *shot)
{
    lm_text_format(page->out, "<a href=\"#shot-%s\">", (const char *)lm_map_get_pointer(&page->numbers, shot));
    lm_html_add(page->out, shot->name);
    lm_text_add(page->out, "</a> ");
}

static void add_update(writer *page, const lm_update *update)
{
    lm_text lines = {.arena = page->arena};
    for (size_t i = 0; i < update->lines.count; i++)
        lm_text_format(&lines, "%s\n", update->lines.items[i]);
    lm_text_add(page->out, "<section class=\"panel\">\n");
    lm_html_element(page->out, "h3", update->blocked ? "failed" : NULL, lm_update_heading(page->arena, update));
    if (lines.length)
        lm_html_element(page->out, "pre", NULL, lines.chars);
    lm_text_add(page->out, "</section>\n");
}

static const char *view_of(const lm_shot_result *shot, const char *view)
{
    return lm_json_get_string(lm_json_get(shot->extras, "views"), view);
}

static void add_view(writer *page, const lm_shot_result *shot, const char *view, const char *description)
{
    lm_arena scratch = {0};
    lm_bytes png;
    if (page->views.read(page->views.context, &scratch, view_of(shot, view), &png, page->err))
        lm_html_png(page->out, png, view, lm_format(&scratch, "%s: %s", shot->name, description));
    lm_arena_release(&scratch);
}

/* `caption` is markup. */
static void add_figure(writer *page, const lm_shot_result *shot, const char *view, const char *description,
                       const char *caption)
{
    lm_text_add(page->out, "<figure>");
    add_view(page, shot, view, description);
    lm_text_format(page->out, "<figcaption>%s</figcaption></figure>\n", caption);
}

/* The script copies the pictures beside it into the slider, so that the page holds each once. */
static const char slider[] =
    "<details class=\"overlay\"><summary>Slide between before and after</summary><div class=\"slider\">"
    "<input type=\"range\" min=\"0\" max=\"100\" step=\"0.5\" value=\"50\" aria-label=\"Before and after\">"
    "</div></details>\n";

/* The script lays the outline of the chosen one over the pictures. */
static void add_causes(writer *page, const lm_shot_result *shot)
{
    const cJSON *cause = NULL;
    cJSON_ArrayForEach (cause, lm_json_get(shot->extras, "causes")) {
        const char *outline = lm_json_get_string(cause, "outline");
        if (!outline)
            continue;
        lm_text_add(page->out, "<button class=\"cause\" aria-pressed=\"false\">");
        lm_html_add(page->out, lm_cause_line(page->arena, cause));
        lm_text_format(page->out, "<svg class=\"outline\" viewBox=\"0 0 %zu %zu\" aria-hidden=\"true\"><path d=\"",
                       shot->width, shot->height);
        lm_html_add(page->out, outline);
        lm_text_add(page->out, "\"/></svg></button>\n");
    }
}

static void add_change(writer *page, const lm_shot_result *shot)
{
    if (!view_of(shot, "golden") || lm_map_get_pointer(&page->compared, shot))
        return;
    lm_map_put_pointer(&page->compared, shot, shot);
    const cJSON *picture = lm_json_get(shot->extras, "picture");
    lm_text_add(page->out, "<div class=\"change\">");
    add_causes(page, shot);
    lm_text_add(page->out, "<div class=\"views three\">\n");
    add_figure(page, shot, "golden", "before", "Before");
    add_figure(page, shot, "current", "after", "After");
    if (view_of(shot, "heat"))
        add_figure(page, shot, "heat", "what changed",
                   lm_format(page->arena, "The difference: ΔE is %.2f on average, and %.1f at most",
                             lm_json_get_number(picture, "deltaEMean"), lm_json_get_number(picture, "deltaEMax")));
    lm_text_add(page->out, "</div>\n");
    if (view_of(shot, "closeUp"))
        add_figure(page, shot, "closeUp", "the largest change, enlarged", "The largest change, before and after");
    lm_text_format(page->out, "%s</div>\n", slider);
}

static void add_failure(writer *page, const lm_check *check)
{
    lm_text *out = page->out;
    const bool is_of_golden =
        check->shots.count == 1 && (check->kind == LM_CHECK_GOLDEN || check->kind == LM_CHECK_PICTURE);
    lm_text_add(out, "<section class=\"panel failure\"");
    /* A review puts the shot's button here. */
    if (is_of_golden)
        lm_text_format(out, " data-shot=\"%s\"",
                       (const char *)lm_map_get_pointer(&page->numbers, check->shots.items[0]));
    lm_text_add(out, ">\n<div class=\"split\">");
    lm_html_element(out, "h3", "failed", check->name);
    lm_html_element(out, "span", "faint", check->suite);
    lm_text_add(out, "</div>\n");
    if (is_of_golden && out->length < ROOM_FOR_FAILURES)
        add_change(page, check->shots.items[0]);
    lm_html_element(out, "pre", NULL, lm_check_message(page->arena, check));
    lm_text_add(out, check->shots.count ? "<p>See " : "<p>");
    for (size_t i = 0; i < check->shots.count; i++)
        add_link(page, check->shots.items[i]);
    lm_text_add(out, "</p>\n</section>\n");
}

static void add_pictures(writer *page, const lm_shot_result *shot, bool failed)
{
    const size_t start = page->out->length;
    const size_t room = failed && !lm_map_get_pointer(&page->compared, shot) ? ROOM_FOR_FAILURES : ROOM_FOR_ANY_PICTURE;
    if (start < room && !page->full) {
        add_change(page, shot);
        lm_text_add(page->out, "<div class=\"views\">\n");
        add_figure(page, shot, "probes", "the picture and its probes",
                   shot->sampling ? "The frame nearest the average, and its probes" : "The picture and its probes");
        add_figure(page, shot, "falseColor", "warm and clipped pixels in false colour",
                   lm_format(page->arena, "<i class=\"warm\"></i> warm %.2f%% <i class=\"clipped\"></i> clipped %.2f%%",
                             lm_json_get_number(shot->measures, "warmCoverage"),
                             lm_json_get_number(shot->measures, "clippedCoverage")));
        lm_text_add(page->out, "</div>\n");
        if (page->out->length <= room)
            return;
        page->out->chars[page->out->length = start] = '\0';
        page->full = !failed;
    }
    lm_html_element(
        page->out, "p", "faint",
        lm_format(page->arena, "To keep the page small, its pictures are left out. See %s.", view_of(shot, "probes")));
}

static double tallest(const cJSON *bins)
{
    double most = 0;
    const cJSON *bin = NULL;
    cJSON_ArrayForEach (bin, bins)
        most = fmax(most, bin->valuedouble);
    return most;
}

/* Heights are square roots, or one flat background would hide all else. */
static void add_outline(lm_text *out, const cJSON *bins, double most, const char *class)
{
    lm_text_format(out, "<path class=\"%s\" d=\"M0 100", class);
    const cJSON *bin = NULL;
    cJSON_ArrayForEach (bin, bins)
        lm_text_format(out, "V%.1fh%d", 100 - 98 * sqrt(bin->valuedouble / most), 256 / LM_HISTOGRAM_BINS);
    lm_text_add(out, "V100\"/>");
}

static void add_histogram(lm_text *out, const lm_shot_result *shot)
{
    const cJSON *now = lm_json_get(shot->extras, "histogram"), *golden = lm_json_get(shot->extras, "goldenHistogram");
    const double most = fmax(tallest(now), tallest(golden));
    lm_text_add(out, "<figure class=\"histogram\"><svg viewBox=\"0 0 256 100\" preserveAspectRatio=\"none\" "
                     "role=\"img\" aria-label=\"Histogram of luma\">");
    add_outline(out, now, most, "now");
    if (golden)
        add_outline(out, golden, most, "then");
    lm_text_format(out,
                   "</svg><figcaption class=\"split\"><span>0</span><span>Histogram of luma, on a square-root scale%s"
                   "</span><span>255</span></figcaption></figure>\n",
                   golden ? "; the line is the golden's" : "");
}

static void add_measure(writer *page, const cJSON *measure)
{
    lm_text_add(page->out, "<div>");
    lm_html_element(page->out, "dt", NULL, measure->string);
    lm_html_element(page->out, "dd", NULL, lm_summary_value(page->arena, measure));
    lm_text_add(page->out, "</div>");
}

/* The numbers of the whole picture, and then a row for each ring and probe. */
static void add_measures(writer *page, const cJSON *measures)
{
    lm_text *out = page->out;
    lm_text_add(out, "<div class=\"measures\"><dl>");
    for (const cJSON *measure = measures->child; measure; measure = measure->next)
        if (!measure->child)
            add_measure(page, measure);
    lm_text_add(out, "</dl>\n");
    for (const cJSON *group = measures->child; group; group = group->next) {
        if (!cJSON_IsObject(group))
            continue;
        lm_html_element(out, "h4", NULL, group->string);
        lm_text_add(out, "<dl>");
        for (const cJSON *measure = group->child; measure; measure = measure->next)
            if (cJSON_IsNumber(measure))
                add_measure(page, measure);
        lm_text_add(out, "</dl>\n");
    }
    lm_text_add(out, "</div>\n");
}

static void add_shot(writer *page, const lm_shot_result *shot, bool failed)
{
    lm_text *out = page->out;
    lm_text_format(out, "<section class=\"panel shot%s\" id=\"shot-%s\">\n<div class=\"split\">",
                   failed ? " failure" : "", (const char *)lm_map_get_pointer(&page->numbers, shot));
    lm_html_element(out, "h3", failed ? "failed" : NULL, shot->name);
    lm_html_element(out, "span", "faint",
                    lm_format(page->arena, "%s · %zu×%zu", lm_shot_suite(shot), shot->width, shot->height));
    lm_text_add(out, "</div>\n");
    lm_html_warnings(out, &shot->warnings);
    add_pictures(page, shot, failed);
    lm_text_add(out, "<div class=\"views\">\n");
    add_histogram(out, shot);
    add_measures(page, shot->measures);
    lm_text_add(out, "</div>\n");
    lm_html_element(out, "pre", NULL, lm_shot_command(shot));
    lm_text_add(out, "</section>\n");
}

static void add_shots(writer *page, const lm_result *result, const lm_map *failures, bool failed)
{
    if (failed ? failures->count > 0 : failures->count < result->shots.count)
        lm_html_element(page->out, "h2", NULL,
                        failed            ? "Shots in the failures"
                        : failures->count ? "Other shots"
                                          : "Shots");
    for (size_t i = 0; i < result->shots.count; i++)
        if ((lm_map_get_pointer(failures, result->shots.items[i]) != NULL) == failed)
            add_shot(page, result->shots.items[i], failed);
}

static void add_other_checks(writer *page, const lm_verdict *verdict)
{
    lm_text *out = page->out;
    if (lm_verdict_count(verdict, LM_FAILED) == verdict->checks.count)
        return;
    lm_html_element(out, "h2", NULL, lm_verdict_count(verdict, LM_FAILED) ? "Other checks" : "Checks");
    lm_text_add(out, "<div class=\"panel\">\n");
    for (size_t i = 0; i < verdict->checks.count; i++) {
        const lm_check *check = verdict->checks.items[i];
        const bool passed = check->outcome == LM_PASSED;
        if (check->outcome == LM_FAILED)
            continue;
        lm_text_add(out, "<details><summary>");
        lm_html_element(out, "span", passed ? "passed" : "faint", passed ? "passed " : "left out ");
        lm_html_add(out, check->name);
        lm_html_element(out, "span", "faint suite", check->suite);
        lm_text_add(out, "</summary>");
        lm_html_element(out, "pre", NULL, lm_check_message(page->arena, check));
        lm_text_add(out, "</details>\n");
    }
    lm_text_add(out, "</div>\n");
}

bool lm_checks_write_html(lm_text *out, const lm_result *result, const lm_verdict *verdict, lm_view_reader views,
                          lm_error *err)
{
    lm_arena scratch = {0};
    writer page = {out, &scratch, views, {.arena = &scratch}, {.arena = &scratch}, false, err};
    for (size_t i = 0; i < result->shots.count; i++)
        lm_map_put_pointer(&page.numbers, result->shots.items[i], lm_format(&scratch, "%zu", i + 1));
    const lm_map failures = lm_verdict_failed_shots(&scratch, verdict);
    const char *summary = lm_verdict_summary(&scratch, verdict);

    lm_html_begin(out, lm_format(&scratch, "lookmeter: %s", summary));
    lm_html_asset(out, "check.css");
    lm_html_element(out, "h1", lm_verdict_count(verdict, LM_FAILED) ? "failed" : "passed", summary);
    lm_html_warnings(out, &result->warnings);
    for (size_t i = 0; i < verdict->checks.count; i++)
        if (lm_check_is_finding(verdict->checks.items[i]))
            add_failure(&page, verdict->checks.items[i]);
    const char *advice = lm_verdict_advice(&scratch, verdict);
    if (advice)
        lm_html_element(out, "p", NULL, advice);
    for (size_t i = 0; i < verdict->updates.count; i++)
        add_update(&page, verdict->updates.items[i]);
    add_shots(&page, result, &failures, true);
    add_other_checks(&page, verdict);
    add_shots(&page, result, &failures, false);
    lm_html_asset(out, "changes.js");
    lm_html_end(out, result);
    lm_arena_release(&scratch);
    return !lm_failed(err);
}
