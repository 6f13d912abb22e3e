/* offer.h: what a shell offers for a value or an operand. It follows from what help calls that value: FILE, FOLDER,
 * "a|b" and so on. */
#ifndef LM_CLI_GENERATE_OFFER_H
#define LM_CLI_GENERATE_OFFER_H

#include "cli/commands.h"
#include "core/base/text.h"

typedef enum { LM_OFFER_NOTHING, LM_OFFER_FILES, LM_OFFER_FOLDERS, LM_OFFER_WORDS } lm_offer_kind;

typedef struct {
    lm_offer_kind kind;
    const char *label; /* as in help */
    const char *words; /* separated by spaces; none needs quoting */
    bool repeats;      /* an operand that stands for all the rest */
} lm_offer;

typedef LM_LIST(lm_offer) lm_offers;

lm_offer lm_offer_for_option(lm_arena *arena, const lm_option *option);
/* One for each place. */
lm_offers lm_offers_for_operands(lm_arena *arena, const lm_command *command);
/* The command's options, long and short, separated by spaces. */
const char *lm_offer_options(lm_arena *arena, const lm_command *command, bool only_with_values);

#endif
