/* scene_file.h: opening a file that holds a scene, in any format. */
#ifndef LM_SOURCE_SCENE_READ_SCENE_FILE_H
#define LM_SOURCE_SCENE_READ_SCENE_FILE_H

#include "source/scene/read/import.h"

typedef enum { LM_FILE_NATIVE, LM_FILE_THREE, LM_FILE_GLTF, LM_FILE_GLB, LM_FILE_BASE } lm_file_kind;

typedef struct {
    lm_file_kind kind;
    const char *path;
    lm_bytes bytes;
    const lm_document *document; /* NULL for a .glb or a recording */
    lm_arena *memory;            /* of those two; the scene's arena releases it */
} lm_scene_file;

/* Tells the kind from the content. A path that was `typed` on the command line may be a pipe or `-`. A failure to
 * read it has no place. */
bool lm_scene_file_open(const lm_scene *scene, const char *path, bool typed, lm_scene_file *file, lm_error *err);
/* Reads a file of any kind but our own, and frees its bytes and document, unless they are a recording's. */
bool lm_scene_file_import(const lm_import *import, const lm_scene_file *file, lm_error *err);

#endif
