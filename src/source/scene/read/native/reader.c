#include "source/scene/read/native/reader.h"

#include "core/base/limits.h"

bool lm_claim_entry(lm_reader *reader, const char *section, const char *name)
{
    const char *key = lm_format(reader->scratch, "%s.%s", section, name);
    if (lm_map_get_text(&reader->file_group->taken, key))
        return false;
    lm_map_put_text(&reader->file_group->taken, key, key);
    return true;
}

static bool check_cost(lm_reader *reader, lm_cursor at)
{
    const double total = reader->cost + reader->built_cost;
    return total <= LM_MAX_SCENE_COST ||
           lm_fail_at(reader->err, at, "use fewer instances or vertices, or keep what they share in a parameter",
                      "this brings the scene's expressions to %.15g operations, over the limit of %d", total,
                      LM_MAX_SCENE_COST);
}

bool lm_repeat_cost(lm_reader *reader, double before, double times, lm_cursor at)
{
    reader->cost = before + (reader->cost - before) * times;
    return check_cost(reader, at);
}

const lm_expr *lm_read_expr(lm_reader *reader, lm_cursor at)
{
    if (!at.node)
        lm_fail_type(reader->err, at, "a value or \"=expression\"");
    const lm_expr *expr = lm_failed(reader->err) ? NULL : lm_expr_read(reader->arena, at, &reader->scope, reader->err);
    reader->cost += expr ? (double)lm_expr_cost(expr) : 0;
    return expr && check_cost(reader, at) ? expr : NULL;
}
