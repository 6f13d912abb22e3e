/* models.h: other files inside a scene file, and their animations. */
#ifndef LM_SOURCE_SCENE_READ_NATIVE_MODELS_H
#define LM_SOURCE_SCENE_READ_NATIVE_MODELS_H

#include "source/scene/read/native/reader.h"
#include "source/scene/read/scene_file.h"

/* Opens the file that `at` names, unless it is one that is being read. */
bool lm_open_included(lm_reader *reader, lm_cursor at, lm_scene_file *file);
/* Reads an opened file of another format, which `at` named, into the copy that is being read. */
bool lm_import_within(lm_reader *reader, const lm_import *import, const lm_scene_file *file, lm_cursor at);

/* Puts a file's objects under `node`. A file is read once, and repeated wherever it is named again. */
bool lm_read_model(lm_reader *reader, lm_cursor file, lm_cursor animation, lm_node *node);

/* A scene's "animation", which plays in each of its files that has one of that name and was given no other. */
bool lm_read_animation(lm_reader *reader, lm_cursor at);

#endif
