/* options.h: the one table of options. Parsing, help, the man page and the completions all read it. */
#ifndef LM_CLI_OPTIONS_H
#define LM_CLI_OPTIONS_H

#include "core/base/names.h"

/* Options that several commands take together. */
typedef enum {
    LM_OPTIONS_OWN = 0,
    LM_OPTIONS_SHOTS = 1 << 0,
    LM_OPTIONS_MEASURES = 1 << 1,
    LM_OPTIONS_JSON = 1 << 2,
    LM_OPTIONS_CSV = 1 << 3,
    LM_OPTIONS_SPLIT = 1 << 4,
} lm_option_group;

/* Two rows may share a name where commands mean different things by it. */
typedef struct {
    const char *name;  /* with its dashes */
    const char *value; /* what help calls its value; NULL for a switch */
    const char *help;
    lm_option_group group;
    const char *commands; /* those that take it without taking its group, separated by commas; "*" for all */
    char letter;          /* its short form, or 0 */
    bool local;           /* it changes no number, so shards and their merge may differ in it */
    const char *key;      /* the key of a request that it fills; NULL if the command reads it */
    const char *implies;  /* the value that a switch gives its key */
    /* What a shell offers for the value, where `value` does not say (generate/offer.h): a set, or words with | between.
     */
    const lm_choices *choices;
    const char *offers;
} lm_option;

extern const lm_option lm_options[];
extern const size_t lm_option_count;

#endif
