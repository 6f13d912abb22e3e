/* path.h: three.js's curves, flat or in space, as toJSON writes them, and the frames that carry a profile along one. */
#ifndef LM_SOURCE_SCENE_READ_SHAPES_PATH_H
#define LM_SOURCE_SCENE_READ_SHAPES_PATH_H

#include "source/scene/read/shapes/builder.h"

typedef enum {
    LM_PATH_LINE,
    LM_PATH_QUADRATIC,
    LM_PATH_CUBIC,
    LM_PATH_SPLINE,
    LM_PATH_CATMULL_ROM,
    LM_PATH_ELLIPSE,
    LM_PATH_CHAIN,
} lm_path_kind;

typedef struct {
    lm_vec3 center;
    double x_radius, y_radius, start, sweep, rotation;
} lm_ellipse;

enum { LM_PATH_DIVISIONS = 200 }; /* three.js's default */

typedef struct lm_path {
    lm_path_kind kind;
    lm_curve curve;                /* every kind's control points, and its table of distances once measured */
    lm_ellipse ellipse;            /* LM_PATH_ELLIPSE */
    LM_LIST(struct lm_path) parts; /* LM_PATH_CHAIN */
    const double *joints;          /* the distance to each part's start, and to the end */
    size_t divisions;              /* of the table of distances */
} lm_path;

/* Reads a curve object, a list of points to pass through, or the name of one of the scene's curves. */
lm_path lm_path_read(lm_builder *builder, lm_cursor at);
/* Reads a list of curve objects that follow one another. */
lm_path lm_path_read_chain(lm_builder *builder, lm_cursor curves);

/* The most points that lm_path_trace adds. */
double lm_path_trace_count(const lm_path *path, size_t curve_segments);
/* Adds points along the path, leaving out any that repeats the one before. */
void lm_path_trace(lm_arena *arena, const lm_path *path, size_t curve_segments, lm_points *points);

/* A place on a path, and two directions across it. */
typedef struct {
    lm_vec3 point, tangent, normal, binormal;
} lm_station;

/* `steps` + 1 stations at even distances, turning as little as they can. If `closed`, they are twisted so that the
 * last meets the first. NULL on failure. */
lm_station *lm_path_stations(lm_builder *builder, lm_path *path, size_t steps, bool closed);
/* Moves the stations to where three.js puts those of an extrusion, which on a chain differ a little from a tube's. */
void lm_path_space_evenly(const lm_path *path, lm_station *stations, size_t steps);

#endif
