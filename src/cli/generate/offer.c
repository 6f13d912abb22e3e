#include "cli/generate/offer.h"

#include <string.h>

#include "core/measure/measure.h"

static lm_offer offer_names(lm_arena *arena, const char *label, lm_names names)
{
    lm_text words = {.arena = arena};
    for (size_t i = 0; i < names.count; i++)
        lm_text_format(&words, "%s%s", i ? " " : "", lm_names_at(names, i));
    return (lm_offer){.kind = LM_OFFER_WORDS, .label = label, .words = lm_text_get(&words)};
}

static lm_offer offer_alternatives(lm_arena *arena, const char *label, const char *alternatives)
{
    const lm_strings words = lm_text_split(arena, alternatives, '|');
    return offer_names(arena, label, LM_STRING_NAMES(words.items, words.count));
}

lm_offer lm_offer_for_option(lm_arena *arena, const lm_option *option)
{
    const char *label = option->value;
    if (option->choices)
        return offer_names(arena, label, LM_NAMES(option->choices->items, option->choices->count));
    if (option->offers)
        return offer_alternatives(arena, label, option->offers);
    if (label && strchr(label, '|'))
        return offer_alternatives(arena, label, label);
    if (lm_text_equal(label, "NAMES"))
        return offer_alternatives(arena, label, "all");
    if (lm_text_equal(label, "MEASURE"))
        return offer_names(arena, label, LM_NAMES(lm_area_measures.items, lm_area_measures.count));
    if (lm_text_equal(label, "FILE") || lm_text_equal(label, "PATH"))
        return (lm_offer){.kind = LM_OFFER_FILES, .label = label};
    return (lm_offer){.kind = lm_text_equal(label, "FOLDER") ? LM_OFFER_FOLDERS : LM_OFFER_NOTHING, .label = label};
}

static lm_offer offer_for_operand(lm_arena *arena, const lm_command *command, const char *label)
{
    if (lm_text_equal(label, "VERB"))
        return offer_names(arena, label, command->verbs);
    if (lm_text_equal(label, "COMMAND")) {
        const char **names = LM_NEW(arena, const char *, lm_command_count);
        for (size_t i = 0; i < lm_command_count; i++)
            names[i] = lm_commands[i]->name;
        return offer_names(arena, label, LM_STRING_NAMES(names, lm_command_count));
    }
    const bool is_file = label[0] && !lm_text_equal(label, "COLOR");
    return (lm_offer){.kind = is_file ? LM_OFFER_FILES : LM_OFFER_NOTHING, .label = label[0] ? label : "ARGUMENT"};
}

lm_offers lm_offers_for_operands(lm_arena *arena, const lm_command *command)
{
    const lm_strings operands = lm_text_split(arena, command->operands, ' ');
    lm_offers offers = {0};
    for (size_t i = 0; i < operands.count; i++) {
        const char *start = operands.items[i] + strspn(operands.items[i], "[");
        lm_offer offer = offer_for_operand(arena, command, lm_copy_span(arena, start, strcspn(start, ".]")));
        offer.repeats = strstr(start, "...") != NULL;
        *LM_PUSH(arena, offers) = offer;
    }
    return offers;
}

const char *lm_offer_options(lm_arena *arena, const lm_command *command, bool only_with_values)
{
    lm_text words = {.arena = arena};
    for (const lm_option *option = lm_options; option < lm_options + lm_option_count; option++) {
        if (!lm_command_takes(command, option) || (only_with_values && !option->value))
            continue;
        lm_text_format(&words, "%s%s", words.length ? " " : "", option->name);
        if (option->letter)
            lm_text_format(&words, " -%c", option->letter);
    }
    return lm_text_get(&words);
}
