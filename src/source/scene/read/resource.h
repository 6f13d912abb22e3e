/* resource.h: what a scene's file refers to: another file, or a data URI. A URL is a failure, since lookmeter never
 * opens a network connection. `from` is the path of the file that holds the reference. Failures have no place. */
#ifndef LM_SOURCE_SCENE_READ_RESOURCE_H
#define LM_SOURCE_SCENE_READ_RESOURCE_H

#include "source/scene/model/scene.h"

/* A URI with its %20 and the like undone, as glTF and three.js write paths. A data URI is returned as it is. */
const char *lm_resource_unescape(lm_arena *arena, const char *uri);

/* The path that a reference to a file leads to, or NULL for a URL or a data URI. */
const char *lm_resource_path(lm_arena *arena, const char *from, const char *reference, lm_error *err);
bool lm_resource_read(lm_arena *arena, const char *from, const char *reference, lm_bytes *bytes, lm_error *err);
/* A decoded image in the scene's arena, or NULL. A file is decoded once, however often it is named. */
const lm_bitmap *lm_resource_image(lm_scene *scene, const char *from, const char *reference, lm_error *err);
/* The same for a texture, which may also be a Radiance, OpenEXR or KTX2 file. */
const lm_bitmap *lm_resource_texels(lm_scene *scene, const char *from, const char *reference, lm_error *err);

/* The same text for every path to one file. */
const char *lm_resource_identity(lm_arena *arena, const char *path);

#endif
