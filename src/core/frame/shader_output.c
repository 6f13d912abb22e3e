#include "core/frame/shader_output.h"

#include <string.h>

void lm_glsl_add_without_comments(lm_text *out, const char *glsl)
{
    while (glsl && *glsl) {
        const size_t plain = strcspn(glsl + 1, "/") + 1;
        const bool is_line = lm_text_starts_with(glsl, "//"), is_block = lm_text_starts_with(glsl, "/*");
        if (!is_line && !is_block)
            lm_text_add_span(out, glsl, plain);
        glsl = is_line ? strchr(glsl, '\n') : is_block ? strstr(glsl + 2, "*/") : glsl + plain;
        glsl += is_block && glsl ? 2 : 0;
    }
}

static bool has_any(const char *glsl, const char *const *words)
{
    while (*words && !strstr(glsl, *words))
        words++;
    return *words != NULL;
}

/* A shader may encode by hand, and then it has one of the curve's exponents. */
lm_shader_output lm_shader_output_of(const lm_shader *shader)
{
    static const char *const encodings[] = {"<colorspace_fragment>", "<encodings_fragment>", "linearToOutputTexel",
                                            "sRGBTransferOETF",      "LinearTosRGB",         NULL};
    static const char *const exponents[] = {"/2.2",  "/ 2.2", "/2.4",  "/ 2.4", ".4545",
                                            ".4166", ".4167", "gamma", "GAMMA", NULL};
    static const char *const curves[] = {"<tonemapping_fragment>", "oneMapping(", NULL};
    lm_arena scratch = {0};
    lm_text text = {.arena = &scratch};
    lm_glsl_add_without_comments(&text, shader->fragment.text);
    /* A recorded shader starts with three.js's definitions of these functions, of which this is the last. */
    const char *defined = strstr(lm_text_get(&text), "vec4 linearToOutputTexel( vec4 value )");
    const char *fragment = defined ? defined + strcspn(defined, "}") : lm_text_get(&text);
    const bool by_hand = strstr(fragment, "pow") && has_any(fragment, exponents);
    const lm_shader_output output = {has_any(fragment, curves), by_hand || has_any(fragment, encodings)};
    lm_arena_release(&scratch);
    return output;
}
