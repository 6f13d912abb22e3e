/* builder.h: what the generators share: reading parameters, and filling a geometry whose size is known beforehand.
 * A generator reads all its parameters, calls lm_builder_start, and adds nothing if that fails. */
#ifndef LM_SOURCE_SCENE_READ_SHAPES_BUILDER_H
#define LM_SOURCE_SCENE_READ_SHAPES_BUILDER_H

#include "source/scene/read/shapes/shape_source.h"

#define LM_TURN (2 * M_PI)

typedef struct {
    const lm_shape_source *source;
    lm_fields *fields; /* where parameters are read from */
    lm_error *err;
    lm_arena *scratch; /* released when the geometry is done */
    lm_geometry *geometry;
    float *positions, *normals, *uvs;
    size_t vertex_count, grouped_count;
    bool declined; /* by the source's `may_build` */
    double spent;  /* by lm_builder_spend */
} lm_builder;

/* Only our own files have angles in degrees. */
static inline bool lm_builder_in_scene_file(const lm_builder *builder)
{
    return builder->source->degrees;
}

/* Reads parameters from an inner object until lm_builder_leave is given what this returned. In a scene file, leaving
 * fails on a key that was never asked for. */
lm_fields *lm_builder_enter(lm_builder *builder, lm_cursor object);
void lm_builder_leave(lm_builder *builder, lm_fields *outer);
/* Says that a feature of this geometry is not drawn as three.js draws it. */
void lm_builder_warn(const lm_builder *builder, const char *feature);

double lm_builder_read(const lm_builder *builder, lm_cursor at);
double lm_builder_number(const lm_builder *builder, const char *key, double fallback);
/* In radians, as `fallback` is. */
double lm_builder_angle(const lm_builder *builder, const char *key, double fallback);
bool lm_builder_bool(const lm_builder *builder, const char *key, bool fallback);
/* Rounded down. Under `least` is a failure. */
size_t lm_builder_count(const lm_builder *builder, const char *key, size_t fallback, size_t least);
/* The same for the counts that three.js raises to `least`. */
size_t lm_builder_raised_count(const lm_builder *builder, const char *key, size_t fallback, size_t least);

typedef LM_LIST(lm_vec3) lm_points;
/* [x, y] or {"x": x, "y": y}, with z as well when there are three dimensions. */
lm_vec3 lm_builder_point(const lm_builder *builder, lm_cursor at, size_t dimensions);
lm_points lm_builder_points(const lm_builder *builder, lm_cursor at, size_t dimensions, size_t least);
/* Adds a point unless it is the same as the last. */
void lm_points_add_new(lm_arena *arena, lm_points *points, lm_vec3 point);

/* Call it before making working points, which are held under the limit on vertices too. False after any failure. */
bool lm_builder_spend(lm_builder *builder, double points);

/* Makes room for positions, normals and uvs, unless a parameter was bad or the scene would pass its limit.
 * With no `most_triangles` there is no index. */
bool lm_builder_start(lm_builder *builder, double vertices, double most_triangles);
void lm_builder_vertex(lm_builder *builder, lm_vec3 position, lm_vec3 normal, double u, double v);
void lm_builder_triangle(lm_builder *builder, size_t a, size_t b, size_t c);
/* Gives a material to all that was added since the last group. */
void lm_builder_group(lm_builder *builder, size_t material);

/* A sheet of (columns + 1) × (rows + 1) vertices, row by row. */
typedef struct {
    size_t columns, rows;
    /* A cell's two triangles, such as "021231": 0 and 1 are its corners in this row, 2 and 3 those in the next. */
    const char *cell;
    bool by_column;                 /* the order of the cells */
    bool first_is_tip, last_is_tip; /* a row that is one point, so that triangles along it have no area */
} lm_grid;

double lm_grid_vertices(lm_grid grid);
/* lm_builder_start for a geometry that is one grid. */
bool lm_builder_start_grid(lm_builder *builder, lm_grid grid);
/* Joins the vertices that were added last. */
void lm_builder_grid(lm_builder *builder, lm_grid grid);

static inline double lm_fraction(size_t step, size_t steps)
{
    return (double)step / (double)steps;
}

#endif
