#include "core/base/names.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "core/base/text.h"

enum { LONGEST_COMPARED = 64, MOST_LISTED = 40, LONGEST_LIST = 700 };

const char *lm_names_at(lm_names names, size_t index)
{
    const char *name = NULL;
    memcpy(&name, (const char *)names.items + index * names.stride + names.offset, sizeof name);
    return name;
}

size_t lm_names_find(lm_names names, const char *name)
{
    for (size_t i = 0; name && i < names.count; i++)
        if (lm_text_equal(lm_names_at(names, i), name))
            return i;
    return LM_NONE;
}

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

static bool same_letter(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* Insertions, deletions, replacements and swaps of neighbours, ignoring case. */
static size_t edit_distance(const char *a, const char *b)
{
    const size_t rows = strlen(a), columns = strlen(b);
    if (rows > LONGEST_COMPARED || columns > LONGEST_COMPARED)
        return LM_NONE;
    unsigned char cost[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1];
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            size_t best = i + j;
            if (i > 0 && j > 0) {
                best = smaller(cost[i - 1][j], cost[i][j - 1]) + 1;
                best = smaller(best, cost[i - 1][j - 1] + (same_letter(a[i - 1], b[j - 1]) ? 0U : 1U));
            }
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1]))
                best = smaller(best, cost[i - 2][j - 2] + 1U);
            cost[i][j] = (unsigned char)best;
        }
    }
    return cost[rows][columns];
}

const char *lm_names_nearest(lm_names names, const char *typed)
{
    const char *nearest = NULL;
    size_t best = (strlen(typed) + 1) / 3 + 1;
    for (size_t i = 0; i < names.count; i++) {
        const char *name = lm_names_at(names, i);
        const size_t distance = name ? edit_distance(typed, name) : LM_NONE;
        if (distance < best) {
            best = distance;
            nearest = name;
        }
    }
    return nearest;
}

static const char *composed(lm_arena *arena, const char *text)
{
    char *normal = (char *)utf8proc_NFC((const utf8proc_uint8_t *)text);
    const char *copy = lm_copy_text(arena, normal ? normal : text);
    free(normal);
    return copy;
}

const char *lm_names_accent_hint(lm_arena *arena, lm_names names, const char *typed)
{
    const char *wanted = composed(arena, typed);
    for (size_t i = 0; i < names.count; i++) {
        const char *name = lm_names_at(names, i);
        if (name && !lm_text_equal(name, typed) && lm_text_equal(composed(arena, name), wanted))
            return lm_format(arena,
                             "\"%.200s\" exists, but its accents are encoded another way (NFC or NFD); "
                             "copy the name from there",
                             name);
    }
    return NULL;
}

static void list_names(lm_text *hint, lm_names names)
{
    const char *listed[MOST_LISTED];
    size_t count = 0;
    for (size_t i = 0; i < names.count; i++) {
        const char *name = lm_names_at(names, i);
        if (!name || !name[0] || lm_names_find(LM_STRING_NAMES(listed, count), name) != LM_NONE)
            continue;
        if (count == MOST_LISTED || hint->length > LONGEST_LIST) {
            lm_text_add(hint, " and more");
            return;
        }
        lm_text_format(hint, "%s%s", count ? ", " : "choose from: ", name);
        listed[count++] = name;
    }
    if (count == 0)
        lm_text_add(hint, "none is defined");
}

bool lm_fail_unknown(lm_error *err, const char *place, const char *kind, const char *typed, lm_names names)
{
    if (lm_failed(err))
        return false;
    lm_arena scratch = {0};
    lm_text hint = {.arena = &scratch};
    const char *nearest = lm_names_nearest(names, typed);
    if (nearest)
        lm_text_format(&hint, "did you mean \"%s\"? Or ", nearest);
    list_names(&hint, names);
    const char *accents = lm_names_accent_hint(&scratch, names, typed);
    lm_fail(err, place, accents ? accents : lm_text_get(&hint), "unknown %s \"%.200s\"", kind, typed);
    lm_arena_release(&scratch);
    return false;
}

static const char *after_character(const char *text)
{
    do
        text++;
    while ((*text & 0xc0) == 0x80);
    return text;
}

/* Not fnmatch: exported names often hold brackets and backslashes, which must stay literal. */
bool lm_name_matches(const char *pattern, const char *name)
{
    const char *after_star = NULL, *retry = NULL;
    while (*name) {
        if (*pattern == '*') {
            after_star = ++pattern;
            retry = name;
        } else if (*pattern == '?' || *pattern == *name) {
            name = *pattern++ == '?' ? after_character(name) : name + 1;
        } else if (after_star) {
            pattern = after_star;
            name = retry = after_character(retry);
        } else {
            return false;
        }
    }
    return pattern[strspn(pattern, "*")] == '\0';
}

/* `word` ends at a space or at the end of its text. */
static bool spells(const char *typed, const char *word)
{
    for (;; typed++, word++) {
        typed += strspn(typed, "-_ ");
        word += strspn(word, "-_");
        if (*word == ' ' || !*word)
            return !*typed;
        if (!same_letter(*typed, *word))
            return false;
    }
}

bool lm_choices_parse(const lm_choices *choices, const char *typed, int *value, lm_error *err)
{
    const char *bare = lm_text_starts_with(typed, "THREE.") ? typed + strlen("THREE.") : typed;
    for (size_t i = 0; i < choices->count; i++) {
        const lm_choice *choice = &choices->items[i];
        bool found = spells(bare, choice->name);
        for (const char *alias = choice->aliases; alias && *alias && !found; alias += strspn(alias, " ")) {
            found = spells(bare, alias);
            alias += strcspn(alias, " ");
        }
        if (found) {
            *value = choice->value;
            return true;
        }
    }
    return lm_fail_unknown(err, NULL, choices->kind, typed, LM_NAMES(choices->items, choices->count));
}

const char *lm_choices_name(const lm_choices *choices, int value)
{
    for (size_t i = 0; i < choices->count; i++)
        if (choices->items[i].value == value)
            return choices->items[i].name;
    return NULL;
}
