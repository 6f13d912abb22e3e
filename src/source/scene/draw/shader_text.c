#include "source/scene/draw/shader_text.h"

#include <regex.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/limits.h"
#include "source/scene/draw/glsl.h"

/* three.js has these as well. They belong to its own lit materials, whose insides we do not copy. */
static const char *const unsupported_includes[] = {
    "alphamap_*",  "aomap_*",           "bsdfs",         "bumpmap_*",    "clearcoat_*",    "cube_uv_*",
    "default_*",   "displacementmap_*", "emissivemap_*", "envmap_*",     "gradientmap_*",  "iridescence_*",
    "lightmap_*",  "lightprobes_*",     "lights_*",      "map_*",        "metalnessmap_*", "normal_fragment_maps",
    "normalmap_*", "roughnessmap_*",    "shadowmap_*",   "shadowmask_*", "specularmap_*",  "transmission_*"};

static const char *skip_blanks(const char *text)
{
    return text + strspn(text, " \t");
}

static lm_strings split_lines(lm_arena *arena, const char *text)
{
    lm_strings lines = {0};
    while (*text) {
        const size_t length = strcspn(text, "\r\n");
        *LM_PUSH(arena, lines) = lm_copy_span(arena, text, length);
        text += length;
        text += *text == '\r';
        text += *text == '\n';
    }
    return lines;
}

static void add_line(lm_shader_text *source, const char *line, size_t length, size_t user_line)
{
    lm_text_add_span(&source->text, line, length);
    lm_text_add(&source->text, "\n");
    *LM_PUSH(source->text.arena, source->user_lines) = user_line;
}

/* The name in `#include <name>`, or NULL. `rest` gets what follows it. */
static const char *included_name(lm_arena *arena, const char *line, const char **rest)
{
    line = skip_blanks(line);
    if (!lm_text_starts_with(line, "#include"))
        return NULL;
    line = skip_blanks(line + strlen("#include"));
    const size_t length = strcspn(line, ">\n");
    if (*line != '<' || line[length] != '>')
        return NULL;
    *rest = line + length + 1;
    return lm_copy_span(arena, line + 1, length - 1);
}

static const char *find_chunk(const char *name)
{
    const size_t index = lm_names_find(LM_NAMES(lm_glsl_chunks, lm_glsl_chunk_count), name);
    return index == LM_NONE || !*name ? NULL : lm_glsl_chunks[index].text;
}

static void add_own(lm_shader_text *source, const char *text, size_t user_line)
{
    while (*text) {
        const size_t length = strcspn(text, "\n");
        const char *rest = NULL;
        const char *name = included_name(source->text.arena, text, &rest);
        const char *chunk = name ? find_chunk(name) : NULL;
        if (chunk)
            add_own(source, chunk, user_line);
        else
            add_line(source, text, length, user_line);
        text += length + (text[length] == '\n');
    }
}

void lm_shader_text_add(lm_shader_text *source, const char *text)
{
    add_own(source, text, 0);
}

static const char *place_of_line(const lm_shader_text *source, size_t line)
{
    const lm_glsl *user = source->user;
    if (line == 0)
        return user->place;
    return lm_format(source->text.arena, user->is_file ? "%s:%zu" : "%s, line %zu", user->place, line);
}

/* What an older release's include is called today, or NULL. */
static const char *new_name_of(const char *name)
{
    static const lm_define renamed[] = {{"encodings_fragment", "colorspace_fragment"},
                                        {"encodings_pars_fragment", "colorspace_pars_fragment"},
                                        {"output_fragment", "opaque_fragment"}};
    const size_t index = lm_names_find(LM_NAMES(renamed, LM_COUNT(renamed)), name);
    return index == LM_NONE ? NULL : renamed[index].value;
}

static bool fail_unknown_include(const lm_shader_text *source, const char *name, size_t line, lm_error *err)
{
    const char *place = place_of_line(source, line);
    if (new_name_of(name))
        return lm_fail(err, place, lm_format(source->text.arena, "write <%s>", new_name_of(name)),
                       "three.js no longer has the include <%s>", name);
    lm_strings names = {0};
    for (size_t i = 0; i < lm_glsl_chunk_count; i++)
        if (*lm_glsl_chunks[i].text && !lm_text_starts_with(lm_glsl_chunks[i].name, "lm_"))
            *LM_PUSH(source->text.arena, names) = lm_glsl_chunks[i].name;
    return lm_fail_unknown(err, place, "include", name, LM_STRING_NAMES(names.items, names.count));
}

static bool add_include(lm_shader_text *source, const char *name, size_t line, lm_error *err)
{
    if (source->user->is_imported && new_name_of(name))
        name = new_name_of(name);
    /* These served only the built-in light and occlusion maps. */
    if (source->user->is_imported && lm_name_matches("uv2_*", name))
        return true;
    const char *chunk = lm_text_starts_with(name, "lm_") && !source->user->is_own ? NULL : find_chunk(name);
    if (chunk) {
        add_own(source, chunk, line);
        return true;
    }
    for (size_t i = 0; i < LM_COUNT(unsupported_includes); i++)
        if (lm_name_matches(unsupported_includes[i], name)) {
            source->missing_include = source->missing_include ? source->missing_include : name;
            return true;
        }
    return fail_unknown_include(source, name, line, err);
}

static bool add_user_line(lm_shader_text *source, const char *line, size_t number, lm_error *err)
{
    const char *name = included_name(source->text.arena, line, &line);
    if (name && !add_include(source, name, number, err))
        return false;
    /* What WebGL 1 had as extensions is always on, and Mesa takes the directive only at the very top. */
    if (!lm_text_starts_with(skip_blanks(line), "#extension"))
        add_line(source, line, strlen(line), number);
    return true;
}

static bool is_pragma(const char *line, const char *name)
{
    line = skip_blanks(line);
    return lm_text_starts_with(line, "#pragma") && lm_text_starts_with(skip_blanks(line + strlen("#pragma")), name);
}

typedef struct {
    long from, to;
    size_t first_line, end_line; /* of its body, then its closing pragma */
} marked_loop;

/* Whether the lines after the pragma at `at` are `for (int i = A; i < B; i++) {`, a body and the closing pragma. */
static bool read_loop(lm_strings lines, size_t at, const lm_define *constants, size_t constant_count, marked_loop *loop)
{
    char from[64], to[64], brace = 0;
    size_t head = at + 1;
    while (head < lines.count && !*skip_blanks(lines.items[head]))
        head++;
    if (head == lines.count ||
        sscanf(lines.items[head], " for ( int i = %63[0-9] ; i < %63[A-Z_0-9] ; i ++ ) %c", from, to, &brace) != 3)
        return false;
    const size_t constant = lm_names_find(LM_NAMES(constants, constant_count), to);
    double bound = 0;
    if (brace != '{' || !lm_text_to_number(constant == LM_NONE ? to : constants[constant].value, &bound))
        return false;
    *loop = (marked_loop){strtol(from, NULL, 10), (long)fmin(bound, LM_MAX_UNROLLED_LINES), head + 1, head + 1};
    while (loop->end_line < lines.count && !is_pragma(lines.items[loop->end_line], "unroll_loop_"))
        loop->end_line++;
    return loop->end_line < lines.count && is_pragma(lines.items[loop->end_line], "unroll_loop_end");
}

/* Each turn is a block of its own in which `i` is a constant, as an index into samplers must be. */
static bool add_unrolled(lm_shader_text *source, lm_strings lines, marked_loop loop, lm_error *err)
{
    for (long i = loop.from; i < loop.to; i++) {
        if (source->user_lines.count > LM_MAX_UNROLLED_LINES)
            return lm_fail(err, place_of_line(source, loop.first_line), "leave out the unroll_loop pragmas",
                           "unrolling this loop gives more than %d lines", LM_MAX_UNROLLED_LINES);
        add_own(source, lm_format(source->text.arena, "#define UNROLLED_LOOP_INDEX %ld\n{ const int i = %ld;", i, i),
                loop.first_line);
        for (size_t line = loop.first_line; line < loop.end_line; line++)
            if (!add_user_line(source, lines.items[line], line + 1, err))
                return false;
        add_own(source, "#undef UNROLLED_LOOP_INDEX", loop.first_line);
    }
    return true;
}

bool lm_shader_text_add_user(lm_shader_text *source, const lm_glsl *glsl, const lm_define *constants,
                             size_t constant_count, lm_error *err)
{
    const lm_strings lines = split_lines(source->text.arena, glsl->text);
    source->user = glsl;
    for (size_t i = 0; i < lines.count && !lm_failed(err); i++) {
        marked_loop loop;
        if (is_pragma(lines.items[i], "unroll_loop_start") && read_loop(lines, i, constants, constant_count, &loop)) {
            add_unrolled(source, lines, loop, err);
            i = loop.end_line;
        } else {
            add_user_line(source, lines.items[i], i + 1, err);
        }
    }
    return !lm_failed(err);
}

const char *lm_shader_text_output_name(lm_arena *arena, const char *text)
{
    regex_t declaration;
    regmatch_t parts[3];
    if (regcomp(&declaration, "\\bout\\s+(\\w+p\\s+)?vec4\\s+(\\w+)\\s*;", REG_EXTENDED) != 0)
        lm_out_of_memory();
    const bool found = regexec(&declaration, text, LM_COUNT(parts), parts, 0) == 0;
    regfree(&declaration);
    return found ? lm_copy_span(arena, text + parts[2].rm_so, (size_t)(parts[2].rm_eo - parts[2].rm_so)) : NULL;
}

static const char *advice_for(const char *message)
{
    if (strstr(message, "redeclared") || strstr(message, "redefined"))
        return "three.js declares position, normal, uv, the matrices and cameraPosition for you";
    if (strstr(message, "undeclared"))
        return "check its spelling, and declare each uniform and varying in the shader that uses it";
    if (strstr(message, "type int") || strstr(message, "implicitly convert") || strstr(message, "(int"))
        return "GLSL ES never turns an int into a float: write 1.0, not 1";
    if (strstr(message, "#version"))
        return "leave out #version, as in three.js";
    return "shaders are GLSL ES 3.00, as in three.js; look at the end of the line before, too";
}

/* Mesa writes "0:LINE(COLUMN): error: TEXT", among warnings of the same form. */
bool lm_shader_text_fail(const lm_shader_text *source, const char *stage, const char *log, lm_error *err)
{
    lm_arena *arena = source->text.arena;
    if (!source->user)
        return lm_fail_machine(err, NULL, "please report it with the scene",
                               "a built-in %s shader does not compile: %s", stage, log);
    const lm_strings entries = split_lines(arena, log);
    const char *entry = log;
    for (size_t i = entries.count; i-- > 0;)
        if (strstr(entries.items[i], "error: "))
            entry = entries.items[i];
    const char *cause = strstr(entry, "error: ") ? strstr(entry, "error: ") + strlen("error: ") : entry;

    const lm_strings written = split_lines(arena, source->user->text);
    const size_t line = strchr(entry, ':') ? strtoul(strchr(entry, ':') + 1, NULL, 10) : 0;
    size_t user_line = line ? written.count : 0; /* an error past the end belongs to the last line */
    if (line >= 1 && line <= source->user_lines.count)
        user_line = source->user_lines.items[line - 1];
    const char *quoted = "";
    if (user_line && written.items)
        quoted = lm_format(arena, ", in: %.160s", skip_blanks(written.items[user_line - 1]));
    return lm_fail(err, place_of_line(source, user_line), advice_for(cause), "the %s shader does not compile: %s%s",
                   stage, cause, quoted);
}
