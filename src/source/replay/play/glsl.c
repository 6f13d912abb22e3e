#include "source/replay/play/glsl.h"

#include <string.h>

/* Mesa lacks this extension of GLSL ES 1.00, so a program that has it is made one of 3.00. */
static const char texture_lod[] = "GL_EXT_shader_texture_lod";

static const char newer_names[] =
    "#define texture2D texture\n#define textureCube texture\n#define texture2DProj textureProj\n"
    "#define texture2DLod textureLod\n#define textureCubeLod textureLod\n#define texture2DProjLod textureProjLod\n"
    "#define texture2DLodEXT textureLod\n#define textureCubeLodEXT textureLod\n"
    "#define texture2DProjLodEXT textureProjLod\n#define texture2DGradEXT textureGrad\n"
    "#define textureCubeGradEXT textureGrad\n#define texture2DProjGradEXT textureProjGrad\n";

/* Words that are replaced wherever they stand. Names that start with GL_ or gl_ cannot be defined. */
static const struct {
    const char *name, *becomes;
    bool only_if_upgraded;
} words[] = {
    {"GL_ANGLE_multi_draw", "LM_MULTI_DRAW", false},
    {"gl_DrawID", "lm_draw_id", false},
    {"GL_ANGLE_clip_cull_distance", "GL_EXT_clip_cull_distance", false},
    {"gl_FragColor", "lm_color[0]", true},
    {"gl_FragData", "lm_color", true},
    {"gl_FragDepthEXT", "gl_FragDepth", true},
    {texture_lod, "LM_UPGRADED", true},
    {"GL_OES_standard_derivatives", "LM_UPGRADED", true},
    {"GL_EXT_frag_depth", "LM_UPGRADED", true},
    {"GL_EXT_draw_buffers", "LM_UPGRADED", true},
};

static const char *replaced(const char *word, bool upgrades)
{
    const size_t index = lm_names_find(LM_NAMES(words, LM_COUNT(words)), word);
    return index != LM_NONE && (upgrades || !words[index].only_if_upgraded) ? words[index].becomes : word;
}

static size_t word_length(const char *text)
{
    size_t length = 0;
    while (lm_is_word_character(text[length]))
        length++;
    return length;
}

/* What follows `#name` on a line, or NULL if it is not that directive. */
static const char *after_directive(const char *line, const char *name)
{
    line += strspn(line, " \t");
    if (*line != '#')
        return NULL;
    line += 1 + strspn(line + 1, " \t");
    return lm_text_starts_with(line, name) ? line + strlen(name) + strspn(line + strlen(name), " \t") : NULL;
}

typedef struct {
    lm_text extensions, body;
    bool is_300, has_multi_draw;
} parts;

/* Extensions are taken out, since they must come before the declarations that are added. */
static parts take_apart(lm_arena *arena, const char *glsl, bool upgrades)
{
    parts found = {{.arena = arena}, {.arena = arena}, false, false};
    for (const char *at = glsl; *at;) {
        const bool starts_line = at == glsl || at[-1] == '\n';
        const char *version = starts_line ? after_directive(at, "version") : NULL;
        const char *extension = starts_line ? after_directive(at, "extension") : NULL;
        const size_t length = word_length(at);
        if (extension) {
            const char *name = replaced(lm_copy_span(arena, extension, word_length(extension)), upgrades);
            found.has_multi_draw |= lm_text_equal(name, "LM_MULTI_DRAW");
            if (lm_text_starts_with(name, "GL_") && !strstr(lm_copy_span(arena, at, strcspn(at, "\n")), "disable"))
                lm_text_format(&found.extensions, "#extension %s : enable\n", name);
        }
        found.is_300 |= version && lm_text_starts_with(version, "300");
        if (version || extension) {
            at += strcspn(at, "\n");
        } else if (length && (at[0] == 'g' || at[0] == 'G')) {
            lm_text_add(&found.body, replaced(lm_copy_span(arena, at, length), upgrades));
            at += length;
        } else {
            lm_text_add_span(&found.body, at, length ? length : 1);
            at += length ? length : 1;
        }
    }
    return found;
}

static void add_upgrade(lm_text *out, const char *body, bool is_vertex)
{
    lm_text_format(out, "#define LM_UPGRADED 1\n%s", newer_names);
    if (is_vertex)
        lm_text_add(out, "#define attribute in\n#define varying out\n");
    else
        lm_text_format(out, "#define varying in\nout highp vec4 lm_color[%d];\n",
                       strstr(body, "lm_color[1]") ? LM_MOST_DRAW_BUFFERS : 1);
}

/* The word at `*at`, after any space. It passes both. */
static const char *next_word(lm_arena *arena, const char **at)
{
    const char *start = *at + strspn(*at, " \t\r\n");
    *at = start + word_length(start);
    return lm_copy_span(arena, start, word_length(start));
}

/* The first `out vec4` that is no function's parameter. NULL if there is none. */
static const char *first_output(lm_arena *arena, const char *body)
{
    for (const char *at = strstr(body, "out"); at; at = strstr(at + 1, "out")) {
        const char *after = at;
        if ((at > body && lm_is_word_character(at[-1])) || !lm_text_equal(next_word(arena, &after), "out"))
            continue;
        const char *type = next_word(arena, &after);
        type = lm_text_ends_with(type, "p") ? next_word(arena, &after) : type;
        const char *name = next_word(arena, &after), next = after[strspn(after, " \t")];
        if (lm_text_equal(type, "vec4") && (next == ';' || next == '['))
            return next == ';' ? name : lm_format(arena, "%s[0]", name);
    }
    return NULL;
}

/* In these the app's own main has been renamed. */

static void add_vertex_main(lm_text *out, bool is_300, lm_glsl_variant variant)
{
    const bool counts = variant.writes_ids && is_300;
    lm_text_format(
        out, "\n#undef main\n%svoid main() { lm_main(); %s%s}\n", counts ? "flat out highp int lm_instance;\n" : "",
        variant.guards_points ? "gl_Position.xy *= 0.5; " : "", counts ? "lm_instance = gl_InstanceID; " : "");
}

static void add_id_main(lm_text *out, bool is_300, const char *output)
{
    lm_text_format(out, "\n#undef main\nuniform highp vec3 lm_id;\n%s%s",
                   is_300 ? "flat in highp int lm_instance;\n" : "const int lm_instance = 0;\n",
                   output ? "" : "out highp vec4 lm_output;\n");
    output = output ? output : "lm_output";
    lm_text_format(out,
                   "void main() { lm_main(); if (lm_id.z > 0.0 && %s.a <= 0.0) discard;\n"
                   "highp float i = float(lm_instance); %s = vec4(lm_id.xy, mod(i, %d.0), floor(i / %d.0)); }\n",
                   output, output, LM_ID_BASE, LM_ID_BASE);
}

static void add_stage_main(lm_text *out, lm_shown_stage stage, const char *output)
{
    lm_text_format(out, "\n#undef main\n%svoid main() { lm_main(); ", output ? "" : "out highp vec4 lm_output;\n");
    if (output && stage == LM_SHOWS_OUTPUT)
        lm_text_format(out, "lm_see(%s); ", output);
    lm_text_format(out, "%s = lm_seen; }\n", output ? output : "lm_output");
}

const char *lm_webgl_glsl(lm_arena *arena, const lm_shader *shader, bool is_vertex, bool mediump,
                          lm_glsl_variant variant)
{
    const bool upgrades =
        strstr(shader->fragment.text, texture_lod) && !take_apart(arena, shader->fragment.text, false).is_300;
    const parts source = take_apart(
        arena, is_vertex ? shader->vertex.text : lm_stage_mark(arena, shader->fragment.text, variant.stage), upgrades);
    const bool is_300 = source.is_300 || upgrades,
               wraps =
                   variant.writes_ids || (is_vertex ? variant.guards_points : variant.stage != LM_SHOWS_AS_RECORDED);
    lm_text out = {.arena = arena};
    lm_text_format(&out, "#version %s\n%s", is_300 ? "300 es" : "100", lm_text_get(&source.extensions));
    if (!mediump)
        lm_text_add(&out, "#define mediump highp\n#define lowp highp\n"
                          "precision highp int; precision highp sampler2D; precision highp samplerCube;\n");
    if (upgrades)
        add_upgrade(&out, lm_text_get(&source.body), is_vertex);
    if (source.has_multi_draw)
        lm_text_add(&out, is_vertex ? "#define LM_MULTI_DRAW 1\nuniform highp int lm_draw_id;\n"
                                    : "#define LM_MULTI_DRAW 1\n");
    char *mapped = variant.skips_tone_mapping ? strstr(lm_text_get(&source.body), "#define TONE_MAPPING\n") : NULL;
    if (mapped)
        memset(mapped, ' ', strcspn(mapped, "\n"));
    if (variant.stage && !is_vertex)
        lm_text_add(&out, lm_stage_declarations);
    lm_text_format(&out, "%s#line 1\n%s", wraps ? "#define main lm_main\n" : "", lm_text_get(&source.body));
    if (wraps && is_vertex)
        add_vertex_main(&out, is_300, variant);
    if (!wraps || is_vertex)
        return out.chars;
    const char *output = upgrades ? "lm_color[0]"
                         : is_300 ? first_output(arena, lm_text_get(&source.body))
                         : strstr(lm_text_get(&source.body), "gl_FragData") ? "gl_FragData[0]"
                                                                            : "gl_FragColor";
    if (variant.stage)
        add_stage_main(&out, variant.stage, output);
    else
        add_id_main(&out, is_300, output);
    return out.chars;
}
