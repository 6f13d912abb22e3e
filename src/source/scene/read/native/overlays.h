/* overlays.h: reading what is laid over the picture. */
#ifndef LM_SOURCE_SCENE_READ_NATIVE_OVERLAYS_H
#define LM_SOURCE_SCENE_READ_NATIVE_OVERLAYS_H

#include "source/scene/read/native/reader.h"

/* Adds to the scene's. One with the name of an inherited overlay takes its place. */
bool lm_read_overlays(lm_reader *reader, lm_cursor at);

#endif
