/* reader.h: what the parts of the scene-file reader share. A function that returns false or NULL has recorded a
 * failure, with its place, in the reader's `err`. */
#ifndef LM_SOURCE_SCENE_READ_NATIVE_READER_H
#define LM_SOURCE_SCENE_READ_NATIVE_READER_H

#include "source/scene/model/symbols.h"
#include "source/scene/read/native/properties.h"

/* The names that hold only inside a set of instances or a generated geometry. */
typedef struct lm_locals {
    lm_instances *owner; /* has their parameters and count */
    bool surface;        /* gives `u` and `v`, not `index` and `count` */
    lm_map param_index;
    size_t uses; /* how often an expression has named one of them */
    struct lm_locals *outer;
} lm_locals;

/* A parameter, function or curve as it was written. */
typedef struct {
    lm_cursor at;
    lm_strings arguments;
    bool compiling;
    const lm_value *fixed; /* a parameter's value, once something was built from it */
} lm_definition;
typedef LM_LIST(lm_definition) lm_definitions;

typedef struct {
    lm_light *light;
    lm_cursor name;
} lm_light_aim;

typedef struct lm_reader {
    lm_arena *arena; /* what is read lives here */
    lm_scope scope;
    lm_error *err;

    lm_scene *scene;
    const lm_document *document;              /* of the scene's own file */
    bool only_counts, counted_ahead;          /* see vertex_limit.h */
    lm_arena *scratch;                        /* lasts until the scene is loaded */
    lm_definitions params, functions, curves; /* beside the scene's lists */
    size_t function_depth;
    lm_locals *locals;
    size_t local_uses;
    double cost, built_cost;    /* operations of the expressions read so far: for each shot, and done once */
    const lm_copy *copy;        /* that new objects belong to */
    LM_LIST(lm_light_aim) aims; /* at objects that may not be read yet */
    lm_map models;              /* each file's objects as first read */
    lm_map gradients;           /* by all that describes them */
    LM_LIST(struct lm_gradient *) unpainted;
    lm_map shaders; /* the lm_glsl of each text */
    struct lm_file_group *file_group;

    /* The whole reader, for the parts that start it again. The first adds a file's objects under `parent`, with the
     * definitions that they need. The second counts a scene's vertices, and leaves it unfit to draw. */
    bool (*read_model)(struct lm_reader *reader, const lm_document *document, lm_node *parent);
    bool (*count_vertices)(lm_scene *scene, const lm_document *document, lm_error *err);
} lm_reader;

/* A file and those that it extends. */
typedef struct lm_file_group {
    lm_node *parent;                    /* of its objects */
    size_t first_node, first_animation; /* the first of each that it adds to the scene */
    bool is_model;
    lm_map materials;
    lm_strings material_names;
    lm_map taken;          /* the entries that a file has taken over from those it extends */
    lm_strings identities; /* of its files */
    struct lm_file_group *outer;
} lm_file_group;

/* Whether this is the first entry of its name in `section`, such as "phases". */
bool lm_claim_entry(lm_reader *reader, const char *section, const char *name);

const lm_expr *lm_read_expr(lm_reader *reader, lm_cursor at);
/* What was read since `reader->cost` was `before` is evaluated this many times, not once. */
bool lm_repeat_cost(lm_reader *reader, double before, double times, lm_cursor at);

#endif
