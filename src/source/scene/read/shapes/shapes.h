/* shapes.h: three.js's parametric geometries, vertex for vertex, read by their parameter names. */
#ifndef LM_SOURCE_SCENE_READ_SHAPES_SHAPES_H
#define LM_SOURCE_SCENE_READ_SHAPES_SHAPES_H

#include "source/scene/model/scene.h"

/* "box", "torusKnot" and the rest; "BoxGeometry" and "BoxBufferGeometry" are aliases. */
extern const lm_choices lm_shapes;

typedef struct {
    lm_scene *scene;   /* gives the arena, the limit on vertices, and the curves that a tube's `path` may name */
    lm_fields *fields; /* the parameters; the caller opens and closes it */
    bool degrees;      /* angles are degrees in a scene file and radians in three.js's JSON */
    /* Reads one number, so that a scene file may use expressions. NULL for plain numbers. */
    double (*read_number)(void *context, lm_cursor at, lm_error *err);
    /* Reads the `geometry` that edges and wireframe are made from. With NULL, it must be one of lm_shapes. */
    const lm_geometry *(*read_geometry)(void *context, lm_cursor at, lm_error *err);
    /* Hears of a feature that is not drawn. With NULL, the scene is warned, with the geometry's place. */
    void (*leave_out)(void *context, const char *feature);
    /* Asked once the vertices are counted, before any is made. False gives no geometry. NULL for true. */
    bool (*may_build)(void *context);
    void *context;
    /* The top-level `shapes` of three.js's JSON, from each uuid to a `const lm_cursor *`. NULL for none. */
    const lm_map *outlines;
} lm_shape_source;

/* `shape` is a value of lm_shapes. Returns a finished geometry, or NULL after a failure or a no from `may_build`. */
lm_geometry *lm_shape_build(int shape, const lm_shape_source *source, lm_error *err);

#endif
