#include "mutator.h"

#include <cJSON.h>
#include <stdlib.h>
#include <string.h>

#include "harness.h"
#include "platform/file.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other, size_t other_size,
                                 uint8_t *out, size_t most, unsigned seed);

enum { GLB_SIZE_AT = 8, GLB_JSON_SIZE_AT = 12, GLB_JSON_AT = 20, ROOM_TO_GROW = 32, LEAST_ENUM = 0x200 };

static const char *const numbers[] = {"0",          "-0",         "1",     "-1",    "2",          "3",
                                      "4",          "0.5",        "1e-7",  "1e-30", "5e-324",     "255",
                                      "256",        "65535",      "65536", "1e6",   "2147483647", "-2147483649",
                                      "4294967295", "4294967296", "1e12",  "1e19",  "-1e19",      "9007199254740992",
                                      "3.4e38",     "1e39",       "-1e39", "1e160", "1e308",      "-1e308",
                                      "2147483648", "1000",       "16384", "100000"};
static const char *const oddities[] = {
    "null",   "true",  "false",   "[]",       "{}",        "\"\"",      "[0, 0]", "[0, 0, 0]",   "[[]]",
    "[null]", "\"*\"", "\"all\"", "\"=1/0\"", "\"=-1/0\"", "\"=time\"", "\"=i\"", "\"#ff8000\"", "\"%s<&|\\n\\u00e9\""};

static lm_arena kept;
static lm_strings words, enums; /* the second are words such as 0x1406 */
static unsigned random_state;

bool mutator_read_words(const char *path)
{
    lm_bytes file;
    lm_error err = {0};
    if (!lm_file_read(&kept, path, &file, &err))
        return false;
    const lm_strings lines = lm_text_split(&kept, (const char *)file.data, '\n');
    for (size_t i = 0; i < lines.count; i++)
        if (lm_text_starts_with(lines.items[i], "\"0x"))
            *LM_PUSH(&kept, enums) = lm_format(&kept, "%lu", strtoul(lines.items[i] + 1, NULL, 16));
        else if (strlen(lines.items[i]) > 2)
            *LM_PUSH(&kept, words) = lm_copy_span(&kept, lines.items[i] + 1, strlen(lines.items[i]) - 2);
    return words.count > 0;
}

static size_t below(size_t count)
{
    return (size_t)rand_r(&random_state) % count;
}

typedef struct {
    cJSON *parent, *node;
} member;

/* One of an input's JSON files, and what stands round it. */
typedef struct {
    lm_arena arena;
    lm_bytes before, after;
    bool in_glb;
    cJSON *root;
    LM_LIST(member) members; /* all but the root */
} tree;

/* Only some items of a long list, or vertices would get every change. */
static void list_members(tree *json, cJSON *parent)
{
    size_t position = 0;
    for (cJSON *node = parent->child; node; node = node->next)
        if (cJSON_IsObject(parent) || below(++position) < 4) {
            *LM_PUSH(&json->arena, json->members) = (member){parent, node};
            list_members(json, node);
        }
}

static lm_bytes choose_json(lm_bytes input, bool *in_glb)
{
    *in_glb = input.size > GLB_JSON_AT && memcmp(input.data, "glTF", 4) == 0;
    if (*in_glb) {
        uint32_t size = 0;
        memcpy(&size, input.data + GLB_JSON_SIZE_AT, sizeof size);
        return (lm_bytes){input.data + GLB_JSON_AT, size <= input.size - GLB_JSON_AT ? size : 0};
    }
    lm_bytes file = next_file(&input);
    while (input.size && below(2))
        file = next_file(&input);
    return file;
}

static bool open_tree(tree *json, lm_bytes input)
{
    const lm_bytes file = choose_json(input, &json->in_glb);
    json->before = (lm_bytes){input.data, (size_t)(file.data - input.data)};
    json->after = (lm_bytes){file.data + file.size, input.size - json->before.size - file.size};
    json->root = cJSON_ParseWithLength((const char *)file.data, file.size);
    if (json->root)
        list_members(json, json->root);
    return json->members.count > 0;
}

static void close_tree(tree *json)
{
    cJSON_Delete(json->root);
    lm_arena_release(&json->arena);
}

/* 0 if it does not fit. */
static size_t write_tree(tree *json, uint8_t *out, size_t most)
{
    lm_text text = {.arena = &json->arena};
    char *printed = cJSON_PrintUnformatted(json->root);
    lm_text_add_span(&text, json->before.data, json->before.size);
    lm_text_add(&text, printed ? printed : "");
    cJSON_free(printed);
    while (json->in_glb && text.length % 4)
        lm_text_add(&text, " ");
    lm_text_add_span(&text, json->after.data, json->after.size);
    if (json->in_glb) {
        const uint32_t size = (uint32_t)text.length, json_size = size - GLB_JSON_AT - (uint32_t)json->after.size;
        memcpy(text.chars + GLB_SIZE_AT, &size, sizeof size);
        memcpy(text.chars + GLB_JSON_SIZE_AT, &json_size, sizeof json_size);
    }
    if (text.length > most)
        return 0;
    memcpy(out, text.chars, text.length);
    return text.length;
}

static member any_member(const tree *json)
{
    return json->members.items[below(json->members.count)];
}

/* Names in the file are what its other parts refer to, so they serve as often as the dictionary's. */
static const char *any_word(const tree *json)
{
    const cJSON *node = any_member(json).node;
    const char *own = node->valuestring ? node->valuestring : node->string;
    return own && below(2) ? own : words.items[below(words.count)];
}

static cJSON *any_number(void)
{
    return cJSON_CreateRaw(numbers[below(LM_COUNT(numbers))]);
}

static cJSON *any_value(const tree *json)
{
    switch (below(4)) {
    case 0:
        return any_number();
    case 1:
        return cJSON_CreateRaw(oddities[below(LM_COUNT(oddities))]);
    case 2:
        return cJSON_CreateString(any_word(json));
    default:
        return cJSON_Duplicate(any_member(json).node, true);
    }
}

/* Data URIs are changed in place, since base64 has no other structure. */
static cJSON *changed_text(tree *json, const char *text)
{
    const size_t length = strlen(text);
    char *changed = memcpy(lm_alloc(&json->arena, length + ROOM_TO_GROW + 1, 1), text, length + 1);
    if (lm_text_starts_with(text, "data:")) {
        for (size_t at = below(length), end = at + 1 + below(6); at < length && at < end; at++)
            changed[at] = "ABPQfgw/+8"[below(10)];
    } else if (below(2)) {
        changed[LLVMFuzzerMutate((uint8_t *)changed, length, length + ROOM_TO_GROW)] = 0;
    } else if (text[0] == '=') {
        changed = lm_format(&json->arena, "=(%s)%c%s", text + 1, "+-*/%<"[below(6)], numbers[below(LM_COUNT(numbers))]);
    } else {
        return cJSON_CreateString(any_word(json));
    }
    return cJSON_CreateString(changed);
}

static cJSON *changed_value(tree *json, const cJSON *node)
{
    if (cJSON_IsString(node))
        return changed_text(json, node->valuestring);
    if (cJSON_IsBool(node))
        return cJSON_CreateBool(cJSON_IsFalse(node));
    if (!cJSON_IsNumber(node))
        return any_value(json);
    if (enums.count && node->valuedouble >= LEAST_ENUM && below(4))
        return cJSON_CreateRaw(enums.items[below(enums.count)]);
    const double value = node->valuedouble, near[] = {value + 1, value - 1, -value, value * 2, value / 2, value * 100};
    return below(3) ? any_number() : cJSON_CreateNumber(near[below(LM_COUNT(near))]);
}

static void replace(member old, cJSON *value)
{
    cJSON_free(value->string);
    value->string = old.node->string;
    old.node->string = NULL;
    cJSON_ReplaceItemViaPointer(old.parent, old.node, value);
}

static void put(cJSON *parent, const char *key, cJSON *value)
{
    cJSON *old = cJSON_GetObjectItemCaseSensitive(parent, key);
    if (cJSON_IsArray(parent))
        cJSON_AddItemToArray(parent, value);
    else if (old)
        replace((member){parent, old}, value);
    else
        cJSON_AddItemToObject(parent, key, value);
}

static void swap(member a, member b)
{
    if (a.node->child || b.node->child || a.node == b.node) {
        replace(a, cJSON_Duplicate(b.node, true)); /* one may hold the other */
        return;
    }
    cJSON *copy = cJSON_Duplicate(a.node, false);
    replace(a, cJSON_Duplicate(b.node, false));
    replace(b, copy);
}

static void change(tree *json)
{
    const member at = any_member(json);
    switch (below(12)) {
    case 0:
        cJSON_Delete(cJSON_DetachItemViaPointer(at.parent, at.node));
        break;
    case 1:
        put(at.parent, any_word(json), cJSON_Duplicate(at.node, true));
        break;
    case 2:
        swap(at, any_member(json));
        break;
    case 3:
        replace(at, any_value(json));
        break;
    case 4:
    case 5:
        put(at.parent, words.items[below(words.count)], any_value(json));
        break;
    case 6: {
        cJSON *list = cJSON_CreateArray();
        for (size_t count = below(5); count > 0; count--)
            cJSON_AddItemToArray(list, cJSON_Duplicate(at.node, true));
        replace(at, list);
        break;
    }
    default:
        replace(at, changed_value(json, at.node));
    }
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed)
{
    random_state = seed;
    tree json = {0};
    size_t changed = 0;
    if (below(10) && open_tree(&json, (lm_bytes){data, size})) {
        if (json.in_glb && json.after.size && !below(4)) {
            LLVMFuzzerMutate(data + size - json.after.size, json.after.size, json.after.size);
            changed = size;
        } else {
            change(&json);
            changed = write_tree(&json, data, most);
        }
    }
    close_tree(&json);
    return changed ? changed : LLVMFuzzerMutate(data, size, most);
}

/* Two containers are taken for the same kind of thing when they share a key. */
static void graft(const tree *json, const tree *donor)
{
    const member gift = any_member(donor);
    const char *key = gift.node->string ? gift.node->string : "";
    cJSON *parent = any_member(json).parent;
    for (size_t i = 0, first = below(json->members.count); i < json->members.count; i++) {
        const member each = json->members.items[(first + i) % json->members.count];
        if (each.node->string && (cJSON_GetObjectItemCaseSensitive(gift.parent, each.node->string) ||
                                  lm_text_equal(each.node->string, gift.parent->string))) {
            const bool same_name = lm_text_equal(each.node->string, gift.parent->string);
            parent = same_name && each.node->type == gift.parent->type ? each.node : each.parent;
            break;
        }
    }
    put(parent, key, cJSON_Duplicate(gift.node, true));
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other, size_t other_size,
                                 uint8_t *out, size_t most, unsigned seed)
{
    random_state = seed;
    tree json = {0}, donor = {0};
    size_t changed = 0;
    if (open_tree(&json, (lm_bytes){data, size}) && open_tree(&donor, (lm_bytes){other, other_size})) {
        graft(&json, &donor);
        changed = write_tree(&json, out, most);
    }
    close_tree(&json);
    close_tree(&donor);
    return changed;
}
