/* overlays.h: reading what is laid over the picture. */
#ifndef LM_SCENE_NATIVE_OVERLAYS_H
#define LM_SCENE_NATIVE_OVERLAYS_H

#include "scene/native/reader.h"

/* Adds to the scene's. One with the name of an inherited overlay takes its place. */
bool lm_read_overlays(lm_reader *reader, lm_cursor at);

#endif
