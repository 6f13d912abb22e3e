#include <string.h>

#include "cli/generate/generate.h"
#include "cli/generate/offer.h"

static const char conditions[] =
    "function __lookmeter_in --argument-names command\n"
    "    set -l words (commandline -opc)\n"
    "    test \"$words[2]\" = \"$command\"\n"
    "end\n"
    "\n"
    "# Whether an operand's place passes a test. The command's options that take a value follow.\n"
    "function __lookmeter_place --argument-names command comparison wanted\n"
    "    __lookmeter_in $command; or return\n"
    "    set -l place 1\n"
    "    set -l is_value false\n"
    "    for word in (commandline -opc)[3..]\n"
    "        if $is_value\n"
    "            set is_value false\n"
    "        else if contains -- $word $argv[4..]\n"
    "            set is_value true\n"
    "        else if not string match -qr -- '^-.' $word\n"
    "            set place (math $place + 1)\n"
    "        end\n"
    "    end\n"
    "    not $is_value; and not string match -q -- '-*' (commandline -ct); and test $place $comparison $wanted\n"
    "end\n"
    "\n"
    "complete -c lookmeter -f\n"
    "complete -c lookmeter -n '__lookmeter_in \"\"' -l help -d 'Show the commands'\n"
    "complete -c lookmeter -n '__lookmeter_in \"\"' -l version -d 'Show the version'\n";

static const char *quoted(lm_arena *arena, const char *text)
{
    lm_text out = {.arena = arena};
    for (; *text; text++)
        lm_text_format(&out, "%s%c", strchr("\\'", *text) ? "\\" : "", *text);
    return lm_format(arena, "'%s'", lm_text_get(&out));
}

static const char *action(lm_arena *arena, lm_offer offer)
{
    return offer.kind == LM_OFFER_WORDS     ? lm_format(arena, "-f -a '%s'", offer.words)
           : offer.kind == LM_OFFER_FILES   ? "-F"
           : offer.kind == LM_OFFER_FOLDERS ? "-f -a '(__fish_complete_directories)'"
                                            : "-f";
}

static void write_command(lm_text *out, const lm_command *command)
{
    lm_arena *arena = out->arena;
    lm_text_format(out, "\ncomplete -c lookmeter -n '__lookmeter_in \"\"' -a %s -d %s\n", command->name,
                   quoted(arena, command->summary));
    const lm_offers operands = lm_offers_for_operands(arena, command);
    for (size_t i = 0; i < operands.count; i++)
        lm_text_format(out, "complete -c lookmeter -n '__lookmeter_place %s %s %zu %s' %s\n", command->name,
                       operands.items[i].repeats ? "-ge" : "-eq", i + 1, lm_offer_options(arena, command, true),
                       action(arena, operands.items[i]));
    for (const lm_option *option = lm_options; option < lm_options + lm_option_count; option++) {
        if (!lm_command_takes(command, option))
            continue;
        lm_text_format(out, "complete -c lookmeter -n '__lookmeter_in %s' -l %s", command->name, option->name + 2);
        if (option->letter)
            lm_text_format(out, " -s %c", option->letter);
        if (option->value)
            lm_text_format(out, " -r %s", action(arena, lm_offer_for_option(arena, option)));
        lm_text_format(out, " -d %s\n", quoted(arena, option->help));
    }
}

void lm_generate_fish(lm_text *out)
{
    lm_text_format(out, "# Written by `lookmeter help --generate fish`.\n\n%s", conditions);
    for (size_t i = 0; i < lm_command_count; i++)
        write_command(out, lm_commands[i]);
}
