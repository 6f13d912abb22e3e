/* import.h: the readers of other people's formats. Each adds a file's content to a scene that is being built. */
#ifndef LM_SOURCE_SCENE_READ_IMPORT_H
#define LM_SOURCE_SCENE_READ_IMPORT_H

#include "source/scene/model/scene.h"

typedef enum {
    LM_IMPORT_DIRECT,  /* the file was named on the command line, and is the whole scene */
    LM_IMPORT_EXTENDS, /* the same pixels, under a scene file that may then change them */
    LM_IMPORT_MODEL,   /* objects and their lights only: no camera, size, renderer, fog or background */
} lm_import_mode;

typedef struct {
    lm_scene *scene;
    lm_node *parent;
    lm_import_mode mode;
} lm_import;

/* The scene keeps no pointer into the document or the bytes. */

/* three.js's Object JSON, an editor project, or what scripts/three-export.js saves. */
bool lm_three_recognises(const lm_document *document);
/* Call before parsing: refuses a text whose position attributes hold more vertices than a scene may. */
bool lm_three_check_text(const char *path, lm_bytes file, lm_error *err);
bool lm_three_read(const lm_import *import, const lm_document *document, lm_error *err);

bool lm_gltf_recognises(const lm_document *document);
bool lm_gltf_read(const lm_import *import, const lm_document *document, lm_error *err);
bool lm_glb_recognises(lm_bytes file);
bool lm_glb_read(const lm_import *import, const char *path, lm_bytes file, lm_error *err);
/* Call when the whole scene has been read. */
void lm_gltf_warn_of_no_lights(lm_scene *scene);

/* A recording, through the scene's opener. It takes over `memory`, which holds the bytes. */
bool lm_base_read(const lm_import *import, const char *path, lm_bytes file, lm_arena *memory, lm_error *err);

#endif
