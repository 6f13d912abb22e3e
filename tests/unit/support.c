#include "support.h"

#include <stdio.h>
#include <stdlib.h>

#include "platform/stage.h"

int open_test_arena(void **state)
{
    *state = calloc(1, sizeof(lm_arena));
    return *state ? 0 : -1;
}

int release_test_arena(void **state)
{
    lm_arena_release(*state);
    free(*state);
    return 0;
}

double random_between(uint64_t *seed, double low, double high)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return low + (high - low) * ((double)(*seed >> 11) * 0x1p-53);
}

lm_cursor parse_json(lm_arena *arena, const char *text)
{
    lm_error err = {0};
    const lm_document *document =
        lm_document_parse(arena, "test.json", (lm_bytes){(const uint8_t *)text, strlen(text)}, &err);
    assert_no_error(&err);
    return lm_cursor_root(document);
}

static void remove_path(void *path)
{
    remove(path);
}

const char *write_test_file(lm_arena *arena, const char *name, const char *text)
{
    char *folder = lm_format(arena, "%s/lookmeter-test-XXXXXX", P_tmpdir);
    assert_non_null(mkdtemp(folder));
    lm_arena_defer(arena, remove_path, folder);
    char *path = lm_format(arena, "%s/%s", folder, name);
    lm_arena_defer(arena, remove_path, path);
    lm_stage *stage = lm_stage_open(arena);
    lm_error err = {0};
    assert_true(lm_stage_write(stage, path, text, strlen(text), &err) && lm_stage_commit(stage, &err));
    return path;
}
