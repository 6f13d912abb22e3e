/* vertices.h: geometry whose vertices the scene file lists, or gives as expressions. Both functions take their keys
 * from the open fields of a geometry, and return it finished. A failure may have no place. */
#ifndef LM_SOURCE_SCENE_READ_NATIVE_VERTICES_H
#define LM_SOURCE_SCENE_READ_NATIVE_VERTICES_H

#include "source/scene/read/native/reader.h"

/* "positions" as a list, or a "count" and a "position" for each `index`. */
lm_geometry *lm_read_vertices(lm_reader *reader, lm_fields *fields);
/* A "position" for each `u` and `v`, with the vertices and normals of three.js's ParametricGeometry. */
lm_geometry *lm_read_surface(lm_reader *reader, lm_fields *fields);

#endif
