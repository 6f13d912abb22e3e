#include "core/result/shard.h"

bool lm_shards_place(const lm_shards *shards, size_t index, lm_cursor list, lm_cursor *items, size_t total)
{
    lm_cursor item = lm_cursor_first(list);
    for (; item.node && index < total; item = lm_cursor_next(item), index += shards->count)
        items[index] = item;
    return !item.node && index >= total;
}
