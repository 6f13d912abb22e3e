/* objects.h: reading the tree of objects. */
#ifndef LM_SOURCE_SCENE_READ_NATIVE_OBJECTS_H
#define LM_SOURCE_SCENE_READ_NATIVE_OBJECTS_H

#include "source/scene/read/native/reader.h"

/* A scene's "objects". */
bool lm_read_objects(lm_reader *reader, lm_cursor at);

/* What a node would be called in a scene file. */
lm_object_type lm_node_object_type(const lm_node *node);
/* Reads "follow" and the pose, changing only what the fields give. */
bool lm_read_placement(lm_reader *reader, lm_fields *fields, lm_node *node);

#endif
