#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "cli/generate/generate.h"
#include "cli/help.h"
#include "core/result/result.h"

static const char closing[] =
    ".SH ENVIRONMENT\n"
    ".TP\n.B NO_COLOR\nTurns off colour on the terminal.\n"
    ".TP\n.B LOOKMETER_FONTS\nThe folder that holds DejaVuSans.ttf and DejaVuSans\\-Bold.ttf.\n"
    ".SH FILES\n"
    "These are under\n.I /usr\nfor the package, and otherwise under the prefix that was installed to.\n"
    ".TP\n.I share/doc/lookmeter/README.md\nThe manual, which describes scene files, looks, suites and reports.\n"
    ".TP\n.I share/lookmeter/scenes\nExample scenes.\n"
    ".TP\n.I share/lookmeter/scripts\nThe three.js export helper, and the capture script.\n"
    ".TP\n.I share/lookmeter/schemas\nJSON Schemas, for completion in an editor.\n";

/* Keeps what would be typed as it is typed: roff would make dashes and quotes typographic. */
static const char *escaped(lm_arena *arena, const char *text)
{
    static const char special[] = "\\-'`^~";
    static const char *const spellings[] = {"\\e", "\\-", "\\(aq", "\\(ga", "\\(ha", "\\(ti"};
    lm_text out = {.arena = arena};
    if (text[0] == '.')
        lm_text_add(&out, "\\&");
    for (; *text; text++) {
        const char *found = strchr(special, *text);
        if (found)
            lm_text_add(&out, spellings[found - special]);
        else
            lm_text_add_span(&out, text, 1);
    }
    return lm_text_get(&out);
}

/* Lines that are indented, or all if `literal`, keep their layout. The rest are paragraphs. */
static void write_lines(lm_text *out, const char *lines, bool literal)
{
    bool kept = false;
    while (*lines) {
        const char *line = lm_copy_span(out->arena, lines, strcspn(lines, "\n"));
        const bool keep = literal || line[0] == ' ';
        if (keep != kept)
            lm_text_add(out, keep ? ".EX\n" : ".EE\n");
        kept = keep;
        lm_text_format(out, "%s\n", line[0] ? escaped(out->arena, line) : ".PP");
        lines += strlen(line);
        lines += *lines == '\n';
    }
    if (kept)
        lm_text_add(out, ".EE\n");
}

static void write_entry(lm_text *out, const char *term, const char *meaning)
{
    lm_text_format(out, ".TP\n\\fB%s\\fR\n%s\n", escaped(out->arena, term), escaped(out->arena, meaning));
}

static void write_option(lm_text *out, const lm_option *option)
{
    write_entry(out, lm_help_option_term(out->arena, option), option->help);
}

/* Options that several commands take under one heading are described once, after the commands. */
static void write_command(lm_text *out, const lm_command *command, lm_strings *headings, const char **heading_of)
{
    lm_arena *arena = out->arena;
    lm_strings shared = {0};
    lm_text_format(out, ".SS lookmeter %s %s\n%s.\n.PP\n", command->name, escaped(arena, command->operands),
                   escaped(arena, command->summary));
    write_lines(out, command->description, false);
    for (size_t i = 0; i < lm_option_count; i++) {
        const char *heading = lm_help_heading(command, &lm_options[i]);
        if (!lm_command_takes(command, &lm_options[i]))
            continue;
        if (lm_text_equal(heading, "Options:")) {
            write_option(out, &lm_options[i]);
            continue;
        }
        heading_of[i] = heading = lm_copy_span(arena, heading, strcspn(heading, ":"));
        if (lm_names_find(LM_STRING_NAMES(shared.items, shared.count), heading) == LM_NONE)
            *LM_PUSH(arena, shared) = heading;
        if (lm_names_find(LM_STRING_NAMES(headings->items, headings->count), heading) == LM_NONE)
            *LM_PUSH(arena, *headings) = heading;
    }
    for (size_t i = 0; i < shared.count; i++)
        lm_text_format(out, "%s\\fB%s\\fR%s", i ? ", " : ".PP\nIt also takes the options under ", shared.items[i],
                       i + 1 == shared.count ? ".\n" : "");
    lm_text_add(out, ".PP\nExamples:\n.RS\n");
    write_lines(out, command->examples, true);
    lm_text_add(out, ".RE\n");
}

/* A package's build sets SOURCE_DATE_EPOCH, so that it comes out the same each time. */
static void write_title(lm_text *out)
{
    const char *epoch = getenv("SOURCE_DATE_EPOCH");
    const time_t when = epoch ? (time_t)strtoll(epoch, NULL, 10) : time(NULL);
    struct tm day = {0};
    gmtime_r(&when, &day);
    lm_text_format(out, ".TH LOOKMETER 1 %04ld-%02d-%02d \"lookmeter %s\" \"User Commands\"\n", day.tm_year + 1900L,
                   day.tm_mon + 1, day.tm_mday, LM_VERSION);
}

void lm_generate_man(lm_text *out)
{
    lm_strings headings = {0};
    const char **heading_of = LM_NEW(out->arena, const char *, lm_option_count);
    write_title(out);
    lm_text_format(out,
                   ".nh\n.ad l\n.SH NAME\nlookmeter \\- render three.js scenes and turn pictures into numbers\n"
                   ".SH SYNOPSIS\n.B lookmeter\n.I COMMAND\n.RI [ ARGUMENTS ]\n.RI [ OPTIONS ]\n.br\n"
                   ".B lookmeter \\-\\-version\n.SH DESCRIPTION\n%s\n"
                   "Options follow the command, in any order, and are never abbreviated.\n.SH COMMANDS\n",
                   escaped(out->arena, lm_help_purpose));
    for (size_t i = 0; i < lm_command_count; i++)
        write_command(out, lm_commands[i], &headings, heading_of);

    lm_text_add(out, ".SH OPTIONS\n");
    for (size_t i = 0; i < headings.count; i++) {
        lm_text_format(out, ".SS %s\n", headings.items[i]);
        for (size_t k = 0; k < lm_option_count; k++)
            if (lm_text_equal(heading_of[k], headings.items[i]))
                write_option(out, &lm_options[k]);
    }
    lm_text_add(out, ".SH EXIT STATUS\n");
    for (size_t i = 0; i < LM_COUNT(lm_help_statuses); i++)
        write_entry(out, lm_format(out->arena, "%zu", i), lm_help_statuses[i]);
    lm_text_add(out, closing);
}
