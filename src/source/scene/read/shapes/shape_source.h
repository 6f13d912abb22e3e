/* shape_source.h: where a parametric geometry's parameters come from. */
#ifndef LM_SOURCE_SCENE_READ_SHAPES_SHAPE_SOURCE_H
#define LM_SOURCE_SCENE_READ_SHAPES_SHAPE_SOURCE_H

#include "source/scene/model/scene.h"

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

#endif
