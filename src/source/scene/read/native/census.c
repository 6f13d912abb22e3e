#include "source/scene/read/native/census.h"

#include <string.h>

#include "source/scene/read/gltf/count.h"
#include "source/scene/read/native/native.h"

/* Making this many takes no longer than reading the files again might. */
enum { MOST_WITHOUT_CENSUS = 500000 };

static bool take_census(lm_reader *reader, size_t vertices)
{
    if (reader->census_taken || vertices <= MOST_WITHOUT_CENSUS)
        return true;
    reader->census_taken = true;
    lm_arena scratch = {0};
    lm_error found = {0};
    lm_scene *scene = lm_scene_new(&scratch, reader->scene->path);
    /* Any other fault may come of the missing vertices. If it is real, the reading that waits will find it. */
    if (!lm_native_count(scene, reader->document, &found) && strstr(found.message, "vertices, over the limit"))
        *reader->err = found;
    lm_arena_release(&scratch);
    return !lm_failed(reader->err);
}

bool lm_census_admits(lm_reader *reader)
{
    return !reader->only_counts && take_census(reader, reader->scene->vertex_count);
}

bool lm_census_admits_file(lm_reader *reader, const lm_scene_file *file)
{
    if (reader->only_counts) {
        lm_gltf_count_file(reader->scene, file, reader->err);
        return false;
    }
    if (reader->census_taken)
        return true;
    lm_scene mean_of_measures = {.vertex_count = reader->scene->vertex_count};
    lm_error left_to_the_import = {0};
    return !lm_gltf_count_file(&mean_of_measures, file, &left_to_the_import) ||
           take_census(reader, mean_of_measures.vertex_count);
}
