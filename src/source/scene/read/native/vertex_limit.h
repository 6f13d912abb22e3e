/* vertex_limit.h: counting all of a large scene's vertices before they are made, so that too many are refused at once.
 * The files are read a second time, into a scene that is thrown away, by a reader that only counts. */
#ifndef LM_SOURCE_SCENE_READ_NATIVE_VERTEX_LIMIT_H
#define LM_SOURCE_SCENE_READ_NATIVE_VERTEX_LIMIT_H

#include "source/scene/read/native/reader.h"
#include "source/scene/read/scene_file.h"

/* Call it when vertices have been counted. False if they are not to be made: the scene has too many, or this reader
 * only counts. */
bool lm_may_make_vertices(lm_reader *reader);
/* The same before a file of another format is imported. */
bool lm_may_import_file(lm_reader *reader, const lm_scene_file *file);

#endif
