#include "cli/arguments.h"

#include <getopt.h>
#include <math.h>
#include <string.h>

#include "cli/windows_paths.h"
#include "core/base/limits.h"
#include "platform/cores.h"
#include "platform/system.h"
#include "run/paths.h"
#include "run/shards.h"

/* What getopt_long returns, besides a short option's letter. */
enum { END = -1, LONG_OPTION = 0, OPERAND = 1, VALUE_MISSING = ':', NOT_UNDERSTOOD = '?' };

/* The options of one command, and the same as getopt_long wants them. */
typedef struct {
    LM_LIST(const lm_option *) options;
    lm_strings names;
    struct option *long_options;
    lm_text letters;
} syntax;

static syntax syntax_of(lm_arena *arena, const lm_command *command)
{
    syntax known = {.long_options = LM_NEW(arena, struct option, lm_option_count + 1), .letters = {.arena = arena}};
    /* Operands come back in order, and a missing value is told from an unknown option. */
    lm_text_add(&known.letters, "-:");
    for (const lm_option *option = lm_options; option < lm_options + lm_option_count; option++) {
        if (!lm_command_takes(command, option))
            continue;
        known.long_options[known.options.count] =
            (struct option){option->name + 2, option->value ? required_argument : no_argument, NULL, LONG_OPTION};
        *LM_PUSH(arena, known.options) = option;
        *LM_PUSH(arena, known.names) = option->name;
        if (option->letter)
            lm_text_format(&known.letters, "%c%s", option->letter, option->value ? ":" : "");
    }
    return known;
}

static bool is_named(const lm_option *option, const char *typed)
{
    return lm_text_equal(option->name, typed) || (option->letter && typed[1] == option->letter);
}

static const char *commands_that_take(lm_arena *arena, const char *typed)
{
    lm_text takers = {.arena = arena};
    for (size_t i = 0; i < lm_command_count; i++)
        for (size_t k = 0; k < lm_option_count; k++)
            if (is_named(&lm_options[k], typed) && lm_command_takes(lm_commands[i], &lm_options[k]))
                lm_text_format(&takers, "%s%s", takers.length ? ", " : "", lm_commands[i]->name);
    return takers.chars;
}

static const char *likely_option(const syntax *known, const char *typed)
{
    for (size_t i = 0; i < known->names.count && strlen(typed) > 3; i++)
        if (lm_text_starts_with(known->names.items[i], typed))
            return known->names.items[i];
    return lm_names_nearest(LM_STRING_NAMES(known->names.items, known->names.count), typed);
}

static bool fail_unknown_option(lm_arena *arena, const lm_command *command, const syntax *known, const char *typed,
                                lm_error *err)
{
    const char *see_help = lm_format(arena, "`lookmeter help %s` lists the options", command->name);
    const char *takers = strlen(typed) == 2 || typed[1] == '-' ? commands_that_take(arena, typed) : NULL;
    if (takers)
        return lm_fail(err, typed, lm_format(arena, "it is for %s; %s", takers, see_help),
                       "%s does not take this option", command->name);
    const char *likely = likely_option(known, typed);
    return lm_fail(err, NULL, likely ? lm_format(arena, "did you mean %s?", likely) : see_help, "unknown option %.200s",
                   typed);
}

/* By the whole name: getopt_long accepts abbreviations, which any new option could break. */
static const lm_option *find_option(const syntax *known, const char *typed)
{
    for (size_t i = 0; i < known->options.count; i++)
        if (is_named(known->options.items[i], typed))
            return known->options.items[i];
    return NULL;
}

static bool add_flag(lm_arena *arena, lm_arguments *arguments, const syntax *known, const char *word, int found,
                     lm_error *err)
{
    const char *typed = lm_copy_span(arena, word, strcspn(word, "="));
    const lm_option *option = find_option(known, typed);
    if (!option)
        return fail_unknown_option(arena, arguments->command, known, typed, err);
    const char *usage = lm_format(arena, "write %s %s", option->name, option->value ? option->value : "alone");
    if (found == NOT_UNDERSTOOD)
        return lm_fail(err, option->name, usage, "takes no value");
    const bool took_next_flag = option->value && optarg && !strchr(word, '=') && lm_text_starts_with(optarg, "--");
    if (found == VALUE_MISSING || took_next_flag || (option->value && !(optarg && optarg[0])))
        return lm_fail(err, option->name, usage, "needs a value");
    *LM_PUSH(arena, arguments->flags) = (lm_flag){option, option->value ? optarg : NULL};
    return true;
}

static bool read_words(lm_arena *arena, int count, char **words, lm_arguments *arguments, lm_error *err)
{
    const syntax known = syntax_of(arena, arguments->command);
    optind = 0; /* starts afresh, at the first word */
    for (;;) {
        const char *word = words[optind ? optind : 1];
        const int found = getopt_long(count, words, known.letters.chars, known.long_options, NULL);
        if (found == END)
            break;
        if (found == OPERAND)
            *LM_PUSH(arena, arguments->operands) = optarg;
        else if (!add_flag(arena, arguments, &known, word, found, err))
            return false;
    }
    for (int i = optind; i < count; i++)
        *LM_PUSH(arena, arguments->operands) = words[i];
    return true;
}

static void read_windows_paths(lm_arena *arena, lm_arguments *arguments)
{
    arguments->operands = lm_windows_operands(arena, arguments->command, arguments->operands);
    for (lm_flag *flag = arguments->flags.items; flag < arguments->flags.items + arguments->flags.count; flag++)
        flag->value = lm_windows_value(arena, flag->option, flag->value);
}

static bool check_operands(lm_arena *arena, const lm_arguments *arguments, lm_error *err)
{
    const lm_command *command = arguments->command;
    const char *usage = lm_format(arena, "usage: lookmeter %s %s [OPTIONS]", command->name, command->operands);
    if (arguments->operands.count < command->min_operands)
        return lm_fail(err, NULL, usage, "%s needs %s", command->name, command->operands);
    if (arguments->operands.count > command->max_operands)
        return lm_fail(err, NULL, usage, "unexpected argument \"%.200s\"",
                       arguments->operands.items[command->max_operands]);
    return true;
}

static bool fill_request(lm_arguments *arguments, lm_error *err)
{
    for (size_t i = 0; i < arguments->flags.count; i++) {
        const lm_flag *flag = &arguments->flags.items[i];
        const lm_option *option = flag->option;
        const lm_input input = {.flag = option->name, .text = flag->value ? flag->value : option->implies};
        if (option->key && !lm_request_set(&arguments->request, option->key, input, err))
            return false;
    }
    return true;
}

static const char *word_of(lm_arena *arena, const lm_flag *flag)
{
    return flag->value ? lm_format(arena, "%s=%s", flag->option->name, flag->value) : flag->option->name;
}

static void add_operands(lm_arena *arena, const lm_arguments *arguments, lm_strings *words)
{
    *LM_PUSH(arena, *words) = "--";
    for (size_t i = 0; i < arguments->operands.count; i++)
        *LM_PUSH(arena, *words) = arguments->operands.items[i];
}

lm_strings lm_arguments_words(lm_arena *arena, const lm_arguments *arguments)
{
    lm_strings words = {0};
    for (size_t i = 0; i < arguments->flags.count; i++)
        *LM_PUSH(arena, words) = word_of(arena, &arguments->flags.items[i]);
    add_operands(arena, arguments, &words);
    return words;
}

static const char *subject_of(const lm_option *option)
{
    return option->key ? option->key : option->name;
}

/* In the table's order, so that shards agree however their flags were ordered. Flags on one subject keep theirs. */
static lm_strings deciding_words(lm_arena *arena, const lm_arguments *arguments)
{
    lm_strings words = {0};
    bool *listed = LM_NEW(arena, bool, arguments->flags.count);
    for (const lm_option *option = lm_options; option < lm_options + lm_option_count; option++) {
        if (option->local || !lm_command_takes(arguments->command, option))
            continue;
        for (size_t i = 0; i < arguments->flags.count; i++) {
            const lm_flag *flag = &arguments->flags.items[i];
            if (listed[i] || !lm_text_equal(subject_of(flag->option), subject_of(option)))
                continue;
            listed[i] = true;
            *LM_PUSH(arena, words) = word_of(arena, flag);
        }
    }
    add_operands(arena, arguments, &words);
    return words;
}

static bool read_shard(lm_arena *arena, const lm_arguments *arguments, const char *typed, lm_shard *shard,
                       lm_error *err)
{
    const lm_strings parts = lm_text_split(arena, typed, '/');
    double index = 0, count = 0;
    if (parts.count != 2 || !lm_text_to_number(parts.items[0], &index) || !lm_text_to_number(parts.items[1], &count) ||
        index != floor(index) || count != floor(count))
        return lm_fail(err, "--shard", "write it like 2/4", "\"%.100s\" is not two whole numbers, I/N", typed);
    if (count < 1 || count > LM_MAX_SHARDS)
        return lm_fail(err, "--shard", "write it like 2/4", "there can be from 1 to %d shards, not %g", LM_MAX_SHARDS,
                       count);
    if (index < 1 || index > count)
        return lm_fail(err, "--shard", lm_format(arena, "they count from 1/%g to %g/%g", count, count, count),
                       "there is no shard %g of %g", index, count);
    *shard = (lm_shard){(size_t)index, (size_t)count, arguments->command->name, deciding_words(arena, arguments)};
    lm_shard_watch_inputs(arena);
    return true;
}

/* What only the whole run can give must be asked of merge, before any time is spent. */
static bool check_shard_flags(lm_arena *arena, const lm_arguments *arguments, lm_error *err)
{
    if (lm_arguments_have(arguments, "--update"))
        return lm_fail(err, "--update", "update without --shard", "a shard sees only some of the goldens");
    if (lm_text_equal(arguments->command->name, "render"))
        return true;
    static const char *const whole[] = {"--junit", "--markdown", "--csv"};
    for (size_t i = 0; i < LM_COUNT(whole); i++)
        if (lm_arguments_have(arguments, whole[i]))
            return lm_fail(err, whole[i], lm_format(arena, "give %s to merge", whole[i]),
                           "a shard writes only its report");
    const char *output = lm_arguments_value(arguments, "--output");
    return !output || !lm_paths_name_pictures(output) ||
           lm_fail(err, "-o", "give a folder here, and the picture to merge", "a shard writes only its report");
}

static bool read_split(lm_arena *arena, lm_arguments *arguments, lm_error *err)
{
    const lm_input jobs = lm_arguments_input(arguments, "--jobs");
    const char *shard = lm_arguments_value(arguments, "--shard");
    arguments->split.jobs = jobs.text ? (size_t)lm_input_whole(arena, jobs, 1, LM_MAX_JOBS, err) : lm_usable_cores();
    return !lm_failed(err) && (!shard || (read_shard(arena, arguments, shard, &arguments->split.shard, err) &&
                                          check_shard_flags(arena, arguments, err)));
}

bool lm_arguments_parse(lm_arena *arena, int count, char **words, lm_arguments *arguments, lm_error *err)
{
    *arguments = (lm_arguments){.command = lm_command_find(words[0], err), .request = lm_request_new(arena)};
    if (!arguments->command || !read_words(arena, count, words, arguments, err))
        return false;
    if (lm_arguments_have(arguments, "--help"))
        return true;
    if (lm_runs_on_windows())
        read_windows_paths(arena, arguments);
    if (lm_arguments_have(arguments, "--json") && lm_arguments_have(arguments, "--csv"))
        return lm_fail(err, "--csv", "choose one of the two", "cannot be printed together with --json");
    return check_operands(arena, arguments, err) && fill_request(arguments, err) && read_split(arena, arguments, err);
}

static const lm_flag *last_flag(const lm_arguments *arguments, const char *name)
{
    for (size_t i = arguments->flags.count; i-- > 0;)
        if (lm_text_equal(arguments->flags.items[i].option->name, name))
            return &arguments->flags.items[i];
    return NULL;
}

bool lm_arguments_have(const lm_arguments *arguments, const char *name)
{
    return last_flag(arguments, name) != NULL;
}

const char *lm_arguments_value(const lm_arguments *arguments, const char *name)
{
    const lm_flag *flag = last_flag(arguments, name);
    return flag ? flag->value : NULL;
}

lm_input lm_arguments_input(const lm_arguments *arguments, const char *name)
{
    return (lm_input){.flag = name, .text = lm_arguments_value(arguments, name)};
}

lm_strings lm_arguments_values(lm_arena *arena, const lm_arguments *arguments, const char *name)
{
    lm_strings values = {0};
    for (size_t i = 0; i < arguments->flags.count; i++)
        if (lm_text_equal(arguments->flags.items[i].option->name, name))
            *LM_PUSH(arena, values) = arguments->flags.items[i].value;
    return values;
}

lm_loader *lm_arguments_loader(lm_arena *arena, const lm_arguments *arguments, lm_error *err)
{
    const char *typed = lm_arguments_value(arguments, "--gl");
    int backend = LM_GL_AUTO;
    if (typed && !lm_choices_parse(&lm_gl_backends, typed, &backend, err)) {
        lm_error_locate(err, "--gl");
        return NULL;
    }
    lm_loader *loader = lm_loader_new(arena, (lm_gl_backend)backend);
    lm_loader_set_threads(loader, arguments->split.jobs);
    if (lm_arguments_have(arguments, "--no-reuse"))
        lm_loader_forbid_reuse(loader);
    return loader;
}
