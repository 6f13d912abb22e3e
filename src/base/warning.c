#include "base/warning.h"

#include "base/names.h"

enum { MOST_OBJECTS_NAMED = 8 };

void lm_warnings_add(lm_warnings *warnings, const lm_warning *warning)
{
    for (size_t i = 0; i < warnings->count; i++)
        if (lm_text_equal(warnings->items[i].code, warning->code) &&
            lm_text_equal(warnings->items[i].message, warning->message))
            return;
    lm_arena *arena = warnings->arena;
    lm_warning copy = {.code = lm_copy_text(arena, warning->code),
                       .message = lm_copy_text(arena, warning->message),
                       .feature = lm_copy_text(arena, warning->feature),
                       .object_count = warning->object_count};
    for (size_t i = 0; i < warning->objects.count; i++)
        *LM_PUSH(arena, copy.objects) = lm_copy_text(arena, warning->objects.items[i]);
    *LM_PUSH(arena, *warnings) = copy;
}

void lm_warnings_add_all(lm_warnings *warnings, const lm_warnings *more)
{
    for (size_t i = 0; i < more->count; i++)
        lm_warnings_add(warnings, &more->items[i]);
}

void lm_warn(lm_warnings *warnings, const char *code, const char *object, const char *format, ...)
{
    lm_arena scratch = {0};
    va_list arguments;
    va_start(arguments, format);
    const lm_warning warning = {.code = code,
                                .message = lm_vformat(&scratch, format, arguments),
                                .objects = {.items = &object, .count = object ? 1 : 0}};
    va_end(arguments);
    lm_warnings_add(warnings, &warning);
    lm_arena_release(&scratch);
}

static const char *describe_unsupported(lm_arena *arena, const lm_warning *warning)
{
    lm_text text = {.arena = arena};
    lm_text_format(&text, "not drawn: %s", warning->feature);
    for (size_t i = 0; i < warning->objects.count; i++)
        lm_text_format(&text, "%s\"%s\"", i ? ", " : ", on ", warning->objects.items[i]);
    if (warning->object_count > warning->objects.count)
        lm_text_add(&text, " and others");
    lm_text_add(&text, ". The browser's picture will differ there; measure a screenshot if that part matters");
    return lm_text_get(&text);
}

void lm_warn_unsupported(lm_warnings *warnings, const char *feature, const char *object)
{
    lm_arena *arena = warnings->arena;
    lm_warning *warning = NULL;
    for (size_t i = 0; i < warnings->count && !warning; i++)
        if (lm_text_equal(warnings->items[i].feature, feature))
            warning = &warnings->items[i];
    if (!warning) {
        warning = LM_PUSH(arena, *warnings);
        *warning = (lm_warning){.code = "unsupported", .feature = lm_copy_text(arena, feature)};
    }
    const lm_names named = LM_STRING_NAMES(warning->objects.items, warning->objects.count);
    const bool is_new = object && lm_names_find(named, object) == LM_NONE;
    if (is_new && ++warning->object_count <= MOST_OBJECTS_NAMED)
        *LM_PUSH(arena, warning->objects) = lm_copy_text(arena, object);
    if (!warning->message || (is_new && warning->object_count <= MOST_OBJECTS_NAMED + 1))
        warning->message = describe_unsupported(arena, warning);
}
