/* generate.h: the man page and the shells' completions, written from the tables of commands and options. */
#ifndef LM_CLI_GENERATE_GENERATE_H
#define LM_CLI_GENERATE_GENERATE_H

#include "core/base/text.h"

void lm_generate_man(lm_text *out);
void lm_generate_bash(lm_text *out);
void lm_generate_zsh(lm_text *out);
void lm_generate_fish(lm_text *out);

#endif
