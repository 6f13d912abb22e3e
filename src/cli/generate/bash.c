#include "cli/generate/generate.h"
#include "cli/generate/offer.h"

/* Bash splits its words at "=" and ":", so the pieces that touch are joined again first. */
static const char driver[] =
    "_lookmeter() {\n"
    "    local line=${COMP_LINE:0:COMP_POINT} words=() word\n"
    "    for word in \"${COMP_WORDS[@]:0:COMP_CWORD}\"; do\n"
    "        [[ $line == [[:space:]]* || ${#words[@]} == 0 ]] && words+=('')\n"
    "        words[-1]+=$word\n"
    "        line=${line#*\"$word\"}\n"
    "    done\n"
    "    [[ $line == [[:space:]]* ]] && words+=('')\n"
    "    words[-1]+=${line#\"${line%%[![:space:]]*}\"}\n"
    "\n"
    "    local command=${words[1]} typed=${words[-1]} place=1 option='' ended='' options valued offer=''\n"
    "    _lookmeter_options \"$command\"\n"
    "    for word in \"${words[@]:2:${#words[@]} > 3 ? ${#words[@]} - 3 : 0}\"; do\n"
    "        if [[ $option ]]; then\n"
    "            option=''\n"
    "        elif [[ $ended || $word != -?* ]]; then\n"
    "            place=$((place + 1))\n"
    "        elif [[ $word == -- ]]; then\n"
    "            ended=yes\n"
    "        elif [[ \" $valued \" == *\" $word \"* ]]; then\n"
    "            option=$word\n"
    "        fi\n"
    "    done\n"
    "\n"
    "    if ((${#words[@]} == 2)); then\n"
    "        _lookmeter_offer 'help 1'\n"
    "        [[ $typed == -* ]] && offer='--help --version'\n"
    "    elif [[ $option ]]; then\n"
    "        _lookmeter_offer \"$command $option\"\n"
    "    elif [[ $ended || $typed != -* ]]; then\n"
    "        _lookmeter_offer \"$command $place\"\n"
    "    elif [[ $typed == *=* ]]; then\n"
    "        _lookmeter_offer \"$command ${typed%%=*}\"\n"
    "    else\n"
    "        offer=$options\n"
    "    fi\n"
    "\n"
    "    COMPREPLY=()\n"
    "    case $offer in\n"
    "    FILES) compopt -o default ;;\n"
    "    FOLDERS) compopt -o dirnames ;;\n"
    "    *) mapfile -t COMPREPLY < <(compgen -W \"$offer\" -- \"$2\") ;;\n"
    "    esac\n"
    "}\n"
    "\n"
    "complete -F _lookmeter lookmeter\n";

static void write_case(lm_text *out, const char *pattern, lm_offer offer)
{
    const char *words = offer.kind == LM_OFFER_FILES     ? "FILES"
                        : offer.kind == LM_OFFER_FOLDERS ? "FOLDERS"
                                                         : offer.words;
    if (offer.kind != LM_OFFER_NOTHING)
        lm_text_format(out, "    %s) offer='%s' ;;\n", pattern, words);
}

static void write_offers(lm_text *out, const lm_command *command)
{
    lm_arena *arena = out->arena;
    for (const lm_option *option = lm_options; option < lm_options + lm_option_count; option++) {
        if (!lm_command_takes(command, option))
            continue;
        const char *short_form = option->letter ? lm_format(arena, " | '%s -%c'", command->name, option->letter) : "";
        write_case(out, lm_format(arena, "'%s %s'%s", command->name, option->name, short_form),
                   lm_offer_for_option(arena, option));
    }
    const lm_offers operands = lm_offers_for_operands(arena, command);
    for (size_t i = 0; i < operands.count; i++)
        write_case(out,
                   operands.items[i].repeats ? lm_format(arena, "'%s '[0-9]*", command->name)
                                             : lm_format(arena, "'%s %zu'", command->name, i + 1),
                   operands.items[i]);
}

void lm_generate_bash(lm_text *out)
{
    lm_text_add(out, "# Written by `lookmeter help --generate bash`.\n\n_lookmeter_options() {\n    case $1 in\n");
    for (size_t i = 0; i < lm_command_count; i++)
        lm_text_format(out, "    %s)\n        options='%s'\n        valued='%s' ;;\n", lm_commands[i]->name,
                       lm_offer_options(out->arena, lm_commands[i], false),
                       lm_offer_options(out->arena, lm_commands[i], true));
    lm_text_add(out, "    *) options='' valued='' ;;\n    esac\n}\n\n"
                     "# For a command and one of its options, or the place of an operand.\n"
                     "_lookmeter_offer() {\n    case $1 in\n");
    for (size_t i = 0; i < lm_command_count; i++)
        write_offers(out, lm_commands[i]);
    lm_text_format(out, "    esac\n}\n\n%s", driver);
}
