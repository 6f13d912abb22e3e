/* extension.h: what no longer holds of a three.js file once a scene file has changed it. */
#ifndef LM_SOURCE_SCENE_READ_EXTENSION_H
#define LM_SOURCE_SCENE_READ_EXTENSION_H

#include "source/scene/model/scene.h"

/* Call when the scene file `document` has been read. It does nothing unless that file extends one. */
bool lm_extension_settle(lm_scene *scene, const lm_document *document, lm_error *err);

#endif
