/* lexer.h: the words of an expression. */
#ifndef LM_CORE_EXPR_LEXER_H
#define LM_CORE_EXPR_LEXER_H

#include "core/expr/value.h"

typedef enum { LM_TOKEN_END, LM_TOKEN_LITERAL, LM_TOKEN_NAME, LM_TOKEN_SIGN } lm_token_kind;

typedef struct {
    lm_token_kind kind;
    size_t start, end;
    const char *text; /* of a name or a sign */
    lm_value value;   /* of a literal */
} lm_token;

/* Reads the first token from `offset` on. After a failure, `start` says where it is. */
bool lm_token_read(lm_arena *arena, const char *text, size_t offset, lm_token *token, lm_error *err);

/* The length of the name at the start of `text`, or 0. */
size_t lm_name_length(const char *text);
/* The value of true, false or null. */
bool lm_keyword_value(const char *name, lm_value *value);

#endif
