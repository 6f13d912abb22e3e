/* shapes.h: three.js's parametric geometries, vertex for vertex, read by their parameter names. */
#ifndef LM_SOURCE_SCENE_READ_SHAPES_SHAPES_H
#define LM_SOURCE_SCENE_READ_SHAPES_SHAPES_H

#include "source/scene/read/shapes/shape_source.h"

/* "box", "torusKnot" and the rest; "BoxGeometry" and "BoxBufferGeometry" are aliases. */
extern const lm_choices lm_shapes;

/* `shape` is a value of lm_shapes. Returns a finished geometry, or NULL after a failure or a no from `may_build`. */
lm_geometry *lm_shape_build(int shape, const lm_shape_source *source, lm_error *err);

#endif
