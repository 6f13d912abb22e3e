#include "core/gate/judging.h"

lm_check *lm_judging_add(const lm_judging *judging, lm_check_kind kind, const char *name, const lm_shot_result *shot)
{
    static const char *const claims[] = {[LM_CHECK_GOLDEN] = "matches its golden numbers",
                                         [LM_CHECK_PICTURE] = "matches its picture",
                                         [LM_CHECK_WARNINGS] = "has no forbidden warning"};
    lm_arena *arena = judging->verdict->arena;
    lm_check *check = lm_verdict_add(judging->verdict, judging->shot_list->suite->path, kind,
                                     lm_format(arena, "%s %s", name, claims[kind]));
    if (shot)
        *LM_PUSH(arena, check->shots) = shot;
    return check;
}

void lm_judging_say(const lm_judging *judging, lm_check *check, lm_outcome outcome, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    *LM_PUSH(judging->verdict->arena, check->lines) = lm_vformat(judging->verdict->arena, format, arguments);
    va_end(arguments);
    if (outcome == LM_FAILED)
        check->outcome = LM_FAILED;
}

const char *lm_how_to_update(const lm_judging *judging)
{
    lm_arena *arena = judging->verdict->arena;
    return lm_format(arena, "`lookmeter check %s --update`", lm_shell_quote(arena, judging->shot_list->suite->path));
}
