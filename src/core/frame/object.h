/* object.h: the tree of things that draws and lights belong to, by the names that their user gave them. */
#ifndef LM_CORE_FRAME_OBJECT_H
#define LM_CORE_FRAME_OBJECT_H

#include "core/base/error.h"

typedef enum {
    LM_NODE_EMPTY,
    LM_NODE_GROUP,
    LM_NODE_MESH,
    LM_NODE_SPRITE,
    LM_NODE_POINTS,
    LM_NODE_LINE,
    LM_NODE_LIGHT
} lm_node_type;

/* How a line joins its vertices. */
typedef enum { LM_LINE_STRIP, LM_LINE_SEGMENTS, LM_LINE_LOOP } lm_line_mode;

typedef struct {
    bool visible, frustum_culled, cast_shadow, receive_shadow;
    bool clears_stencil; /* after each of its draws, as the cap of a section does */
    double render_order; /* a group's orders everything inside it; an empty's does not */
    double center[2];    /* of a sprite */
    lm_line_mode line_mode;
} lm_node_state;

/* What stays the same from frame to frame. */
typedef struct lm_object {
    const char *name;  /* empty if it has none */
    const char *label; /* for messages: the name, or else something that the user can find it by */
    lm_node_type type;
    size_t id;                      /* its index among the objects; the root's is 0 */
    const struct lm_object *parent; /* NULL for the root */
    size_t copy_index;              /* of the instance that it is part of, where each is a copy; or LM_NONE */
    bool is_copy_root;
    bool is_drawable;    /* it has a material */
    bool follows_camera; /* its position counts from the camera's */
} lm_object;

typedef struct {
    const lm_object *items;
    size_t count;
} lm_objects;

/* By id: whether the object's name fits the pattern, or that of one above it does. NULL, with a failure that has no
 * place and offers the names there are, if none does. */
const bool *lm_objects_match(lm_arena *arena, lm_objects objects, const char *pattern, lm_error *err);

#endif
