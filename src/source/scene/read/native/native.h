/* native.h: the reader of lookmeter's own scene files, which docs/scene.md describes. The scene keeps pointers into
 * the documents, so that a failure in a shot can name its line. */
#ifndef LM_SOURCE_SCENE_READ_NATIVE_NATIVE_H
#define LM_SOURCE_SCENE_READ_NATIVE_NATIVE_H

#include "source/scene/model/scene.h"

bool lm_native_read(lm_scene *scene, const lm_document *document, lm_error *err);

#endif
