#include "source/replay/play/stages.h"

#include <string.h>

#include "core/base/text.h"

const char lm_stage_declarations[] =
    "highp vec4 lm_seen = vec4(0.0);\n"
    "highp vec3 lm_see(highp vec3 c) { if (lm_seen.a == 0.0) lm_seen = vec4(c, 1.0); return c; }\n"
    "highp vec4 lm_see(highp vec4 c) { return vec4(lm_see(c.rgb), c.a); }\n";

/* The colour is the expression after `before`, if it starts so: as releases spell it, and as browsers rewrite that. */
static const struct {
    lm_shown_stage stage;
    const char *before, *start;
} marks[] = {
    {LM_SHOWS_TEXEL, "diffuseColor *= ", "sampledDiffuseColor"},
    {LM_SHOWS_TEXEL, "diffuseColor *= ", "texelColor"},
    {LM_SHOWS_TEXEL, "diffuseColor *= ", "texture2D( map,"},
    {LM_SHOWS_TEXEL, "diffuseColor *= ", "texture2D(map,"},
    {LM_SHOWS_TEXEL, "diffuseColor *= ", "texture(map,"},
    {LM_SHOWS_LIGHT, "= toneMapping(", ""},
    {LM_SHOWS_LIGHT, "= linearToOutputTexel(", ""},
};

/* Its length, or 0 unless it is a name, a member or a call that nothing more is done to. */
static size_t expression_length(const char *text)
{
    size_t length = 0, depth = 0;
    for (; text[length] && text[length] != ';' && (text[length] != ')' || depth); length++) {
        const char c = text[length];
        if (!depth && !lm_is_word_character(c) && !strchr(" .(", c))
            return 0;
        depth = c == '(' ? depth + 1 : c == ')' ? depth - 1 : depth;
    }
    return depth || !text[length] ? 0 : length;
}

const char *lm_stage_mark(lm_arena *arena, const char *glsl, lm_shown_stage stage)
{
    for (size_t i = 0; i < LM_COUNT(marks); i++) {
        if (marks[i].stage != stage)
            continue;
        lm_text marked = {.arena = arena};
        for (const char *at = strstr(glsl, marks[i].before); at; at = strstr(glsl, marks[i].before)) {
            const char *color = at + strlen(marks[i].before);
            const size_t length = lm_text_starts_with(color, marks[i].start) ? expression_length(color) : 0;
            lm_text_add_span(&marked, glsl, (size_t)(color - glsl));
            if (length)
                lm_text_format(&marked, "lm_see(%.*s)", (int)length, color);
            glsl = color + length;
        }
        lm_text_add(&marked, glsl);
        glsl = lm_text_get(&marked);
    }
    return glsl;
}
