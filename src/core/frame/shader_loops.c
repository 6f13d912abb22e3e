#include "core/frame/shader_loops.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/frame/shader_output.h"

static bool is_word_at(const char *text, const char *at, const char *word)
{
    return (at == text || !lm_is_word_character(at[-1])) && strncmp(at, word, strlen(word)) == 0 &&
           !lm_is_word_character(at[strlen(word)]);
}

/* Of `for (int i = 0; i < 8; i++)`. */
static double turns_of(const char *loop)
{
    char head[128] = "", from[16], to[16], step[32];
    for (size_t length = 0; *loop && *loop != ')' && length + 1 < sizeof head; loop++)
        if (!isspace((unsigned char)*loop) && !(*loop == '=' && loop[-1] == '<'))
            head[length++] = *loop;
    if (sscanf(head, "for(%*[^=;]=%15[-0-9.];%*[^<;]<%15[0-9.];%31s", from, to, step) != 3 || !strstr(step, "++"))
        return INFINITY;
    return fmax(1, strtod(to, NULL) - strtod(from, NULL) + 1);
}

double lm_glsl_loop_turns(const char *glsl)
{
    if (!glsl || (!strstr(glsl, "for") && !strstr(glsl, "while")))
        return 0;
    lm_arena scratch = {0};
    lm_text code = {.arena = &scratch};
    lm_glsl_add_without_comments(&code, glsl);
    double turns = 0;
    for (const char *text = lm_text_get(&code), *at = text; *at; at++) {
        if (*at == 'w' && is_word_at(text, at, "while"))
            turns = INFINITY;
        else if (*at == 'f' && is_word_at(text, at, "for"))
            turns = fmax(turns, 1) * turns_of(at);
    }
    lm_arena_release(&scratch);
    return turns;
}
