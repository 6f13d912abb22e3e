#include "core/base/document.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/json_source.h"
#include "core/base/map.h"
#include "core/base/text.h"

enum { MOST_KEYS_COMPARED_IN_PAIRS = 24 };

static bool is_plain_key(const char *key)
{
    for (const char *c = key; *c; c++)
        if (!lm_is_word_character(*c))
            return false;
    return key[0] != '\0';
}

typedef struct step {
    const struct step *parent;
    const cJSON *node;
    size_t index;
} step;

static void add_path(lm_text *path, const step *at)
{
    if (!at->parent) {
        lm_text_add(path, "$");
        return;
    }
    add_path(path, at->parent);
    if (cJSON_IsArray(at->parent->node))
        lm_text_format(path, "[%zu]", at->index);
    else
        lm_text_format(path, is_plain_key(at->node->string) ? ".%.100s" : "[\"%.100s\"]", at->node->string);
}

/* Also counts the values that come before `wanted` in the file. */
static bool find_path(const step *at, const cJSON *wanted, size_t *values_before, lm_text *path)
{
    if (at->node == wanted) {
        add_path(path, at);
        return true;
    }
    ++*values_before;
    size_t index = 0;
    for (const cJSON *child = at->node->child; child; child = child->next)
        if (find_path(&(step){at, child, index++}, wanted, values_before, path))
            return true;
    return false;
}

const char *lm_document_place(lm_arena *arena, const lm_document *document, const cJSON *node)
{
    lm_text path = {.arena = arena};
    size_t values_before = 0;
    if (!node || !find_path(&(step){.node = document->root}, node, &values_before, &path))
        return document->path;
    const size_t line = lm_json_source_line_of_value(document->text, values_before);
    return lm_format(arena, "%s:%zu: %s", document->path, line, lm_text_get(&path));
}

static const cJSON *repeated_key(const cJSON *object)
{
    lm_arena scratch = {0};
    lm_map seen = {.arena = &scratch};
    const bool many = cJSON_GetArraySize(object) > MOST_KEYS_COMPARED_IN_PAIRS;
    const cJSON *member = object->child;
    for (; member; member = member->next) {
        if (many ? lm_map_get_text(&seen, member->string) != NULL
                 : cJSON_GetObjectItemCaseSensitive(object, member->string) != member)
            break;
        if (many)
            lm_map_put_text(&seen, member->string, member);
    }
    lm_arena_release(&scratch);
    return member;
}

static bool check_values(lm_arena *arena, const lm_document *document, const cJSON *node, lm_error *err)
{
    if (cJSON_IsNumber(node) && !isfinite(node->valuedouble))
        return lm_fail(err, lm_document_place(arena, document, node), "use a number below 1e308",
                       "the number is too large");
    const cJSON *repeated = cJSON_IsObject(node) ? repeated_key(node) : NULL;
    if (repeated)
        return lm_fail(err, lm_document_place(arena, document, repeated), "keep one of the two",
                       "the key \"%.100s\" is given twice", repeated->string);
    for (const cJSON *child = node->child; child; child = child->next)
        if (!check_values(arena, document, child, err))
            return false;
    return true;
}

static void delete_tree(void *root)
{
    cJSON_Delete(root);
}

/* cJSON reports a failed allocation as a syntax error. */
static void *allocate(size_t size)
{
    void *memory = malloc(size);
    if (!memory)
        lm_out_of_memory();
    return memory;
}

__attribute__((constructor)) static void install_allocator(void)
{
    cJSON_InitHooks(&(cJSON_Hooks){.malloc_fn = allocate, .free_fn = free});
}

const lm_document *lm_document_parse(lm_arena *arena, const char *path, lm_bytes bytes, lm_error *err)
{
    lm_document *document = LM_NEW(arena, lm_document, 1);
    document->path = lm_copy_text(arena, path);
    document->text = lm_json_source_clean(arena, path, bytes, err);
    if (!document->text)
        return NULL;
    cJSON *root = cJSON_ParseWithOpts(document->text, NULL, true);
    if (!root) {
        lm_fail(err, path, "check the file with a JSON validator", "this is not valid JSON");
        return NULL;
    }
    lm_arena_defer(arena, delete_tree, root);
    document->root = root;
    return check_values(arena, document, root, err) ? document : NULL;
}
