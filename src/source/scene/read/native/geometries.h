/* geometries.h: reading a geometry: one of three.js's shapes, a parametric surface, or vertices listed or generated. */
#ifndef LM_SOURCE_SCENE_READ_NATIVE_GEOMETRIES_H
#define LM_SOURCE_SCENE_READ_NATIVE_GEOMETRIES_H

#include "source/scene/read/native/reader.h"

const lm_geometry *lm_read_geometry(lm_reader *reader, lm_cursor at);

#endif
