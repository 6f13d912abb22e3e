#include "source/scene/read/native/vertex_limit.h"

#include <string.h>

#include "source/scene/read/gltf/count.h"

/* Making this many takes no longer than reading the files again might. */
enum { MOST_WITHOUT_COUNTING = 500000 };

static bool count_ahead(lm_reader *reader, size_t vertices)
{
    if (reader->counted_ahead || vertices <= MOST_WITHOUT_COUNTING)
        return true;
    reader->counted_ahead = true;
    lm_arena scratch = {0};
    lm_error found = {0};
    lm_scene *scene = lm_scene_new(&scratch, reader->scene->path);
    /* Any other fault may come of the missing vertices. If it is real, the reading that waits will find it. */
    if (!reader->count_vertices(scene, reader->document, &found) && strstr(found.message, "vertices, over the limit"))
        *reader->err = found;
    lm_arena_release(&scratch);
    return !lm_failed(reader->err);
}

bool lm_may_make_vertices(lm_reader *reader)
{
    return !reader->only_counts && count_ahead(reader, reader->scene->vertex_count);
}

bool lm_may_import_file(lm_reader *reader, const lm_scene_file *file)
{
    if (file->kind == LM_FILE_BASE)
        return !reader->only_counts;
    if (reader->only_counts) {
        lm_gltf_count_file(reader->scene, file, reader->err);
        return false;
    }
    if (reader->counted_ahead)
        return true;
    lm_scene counted = {.vertex_count = reader->scene->vertex_count};
    lm_error left_to_the_import = {0};
    return !lm_gltf_count_file(&counted, file, &left_to_the_import) || count_ahead(reader, counted.vertex_count);
}
