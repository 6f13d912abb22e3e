/* shader_text.h: the text of one shader, put together as three.js does: includes are expanded and marked loops
 * unrolled. It remembers which of the user's lines each of its own came from, for the compiler's errors. */
#ifndef LM_SOURCE_SCENE_DRAW_SHADER_TEXT_H
#define LM_SOURCE_SCENE_DRAW_SHADER_TEXT_H

#include "core/base/text.h"
#include "core/frame/material.h"

typedef struct {
    lm_text text;
    const lm_glsl *user;         /* NULL when it is all ours */
    LM_LIST(size_t) user_lines;  /* by line of `text`: the user's, from 1, or 0 */
    const char *missing_include; /* one that three.js has and we do not */
} lm_shader_text;

static inline lm_shader_text lm_shader_text_new(lm_arena *arena)
{
    return (lm_shader_text){.text = {.arena = arena}};
}

/* Adds our own text, which may include any chunk. */
void lm_shader_text_add(lm_shader_text *source, const char *text);
/* `constants` are the names that may bound an unrolled loop. An include that does not exist is a failure. */
bool lm_shader_text_add_user(lm_shader_text *source, const lm_glsl *glsl, const lm_define *constants,
                             size_t constant_count, lm_error *err);

/* The name of the first `out vec4` in the text, or NULL. */
const char *lm_shader_text_output_name(lm_arena *arena, const char *text);

/* Records the first error in a compiler's log, at the user's own line. Returns false. */
bool lm_shader_text_fail(const lm_shader_text *source, const char *stage, const char *log, lm_error *err);

#endif
