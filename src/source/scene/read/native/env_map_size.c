#include "source/scene/read/native/env_map_size.h"

#include "core/frame/env_map.h"
#include "platform/file.h"
#include "source/scene/read/resource.h"
#include "source/scene/read/texels/texels.h"

bool lm_check_env_map_size(lm_reader *reader, lm_cursor at, bool is_blurred)
{
    const lm_cursor files = cJSON_IsObject(at.node) ? lm_cursor_key(at, "file") : at;
    const bool is_cube = cJSON_IsArray(files.node);
    const char *reference = cJSON_GetStringValue((is_cube ? lm_cursor_first(files) : files).node);
    if (!reference || lm_text_equal(reference, "studio"))
        return true;
    lm_arena scratch = {0};
    lm_bytes file;
    lm_bitmap size;
    const char *path = lm_resource_path(&scratch, at.document->path, reference, &(lm_error){0});
    const bool is_new = path && !lm_map_get_text(&reader->scene->images, lm_resource_identity(&scratch, path));
    const bool has_size = is_new && lm_file_read(&scratch, path, &file, &(lm_error){0}) && lm_texels_peek(file, &size);
    lm_arena_release(&scratch);
    const lm_texture texture = {.bitmap = &size, .mapping = is_cube ? LM_MAPPING_CUBE : LM_MAPPING_EQUIRECTANGULAR};
    return !has_size || lm_env_map_check(&texture, is_blurred, reader->err) || lm_error_locate_at(reader->err, at);
}
