#include <string.h>

#include "cli/generate/generate.h"
#include "cli/generate/offer.h"

/* For a part of a specification, inside single quotes. */
static const char *escaped(lm_arena *arena, const char *text)
{
    lm_text out = {.arena = arena};
    for (; *text; text++) {
        if (*text == '\'')
            lm_text_add(&out, "'\\''");
        else
            lm_text_format(&out, "%s%c", strchr("\\[]:", *text) ? "\\" : "", *text);
    }
    return lm_text_get(&out);
}

static const char *action(lm_arena *arena, lm_offer offer)
{
    const char *what = offer.kind == LM_OFFER_WORDS     ? lm_format(arena, "(%s)", offer.words)
                       : offer.kind == LM_OFFER_FILES   ? "_files"
                       : offer.kind == LM_OFFER_FOLDERS ? "_files -/"
                                                        : " ";
    return lm_format(arena, ":%s:%s", escaped(arena, offer.label), what);
}

static void write_command(lm_text *out, const lm_command *command)
{
    lm_arena *arena = out->arena;
    lm_text_format(out, "%s)\n    _arguments -S", command->name);
    for (const lm_option *option = lm_options; option < lm_options + lm_option_count; option++) {
        if (!lm_command_takes(command, option))
            continue;
        const char *rest = lm_format(arena, "[%s]%s", escaped(arena, option->help),
                                     option->value ? action(arena, lm_offer_for_option(arena, option)) : "");
        lm_text_format(out, " \\\n        '*%s%s%s'", option->name, option->value ? "=" : "", rest);
        if (option->letter)
            lm_text_format(out, " \\\n        '*-%c%s%s'", option->letter, option->value ? "+" : "", rest);
    }
    const lm_offers operands = lm_offers_for_operands(arena, command);
    for (size_t i = 0; i < operands.count; i++)
        lm_text_format(out, " \\\n        '%s%s'", operands.items[i].repeats ? "*" : "",
                       action(arena, operands.items[i]));
    lm_text_add(out, "\n    ;;\n");
}

void lm_generate_zsh(lm_text *out)
{
    lm_text_add(out, "#compdef lookmeter\n# Written by `lookmeter help --generate zsh`.\n\n"
                     "if ((CURRENT == 2)) && [[ $PREFIX == -* ]]; then\n"
                     "    compadd -- --help --version\n"
                     "    return\n"
                     "elif ((CURRENT == 2)); then\n"
                     "    local -a known=(\n");
    for (size_t i = 0; i < lm_command_count; i++)
        lm_text_format(out, "        '%s:%s'\n", lm_commands[i]->name, escaped(out->arena, lm_commands[i]->summary));
    lm_text_add(out, "    )\n    _describe -t commands command known\n    return\nfi\n\n"
                     "shift words\n((CURRENT--))\ncase $words[1] in\n");
    for (size_t i = 0; i < lm_command_count; i++)
        write_command(out, lm_commands[i]);
    lm_text_add(out, "esac\n");
}
