/* reader.h: what the parts of the glTF reader share. A part of the file is decoded when the scene first refers to it,
 * and once. A function that takes a `reference` takes the cursor of an index, such as a primitive's "material". */
#ifndef LM_SOURCE_SCENE_READ_GLTF_READER_H
#define LM_SOURCE_SCENE_READ_GLTF_READER_H

#include "core/base/cursor.h"
#include "source/scene/read/import.h"

#define LM_GLTF_DAMAGED "the file is damaged: export it again, or look for the fault with the Khronos glTF Validator"

typedef enum {
    LM_GLTF_ACCESSORS,
    LM_GLTF_BUFFERS,
    LM_GLTF_VIEWS,
    LM_GLTF_CAMERAS,
    LM_GLTF_IMAGES,
    LM_GLTF_MATERIALS,
    LM_GLTF_MESHES,
    LM_GLTF_NODES,
    LM_GLTF_SAMPLERS,
    LM_GLTF_SCENES,
    LM_GLTF_SKINS,
    LM_GLTF_TEXTURES,
    LM_GLTF_LIGHTS,
    LM_GLTF_KINDS
} lm_gltf_kind;

/* An item of one of the file's lists. */
typedef struct {
    lm_cursor at;
    size_t index;
    size_t users; /* of a node, its parents; of a light or a mesh, the nodes that hold it */
    void *made;   /* what it became, once it has been read */
} lm_gltf_item;

typedef struct {
    lm_gltf_item *items;
    size_t count;
} lm_gltf_list;

/* When three.js makes a material, which settles the order of opaque draws. */
typedef enum { LM_GLTF_AT_ONCE, LM_GLTF_WITH_GEOMETRY, LM_GLTF_WITH_IMAGES, LM_GLTF_MOMENTS } lm_gltf_moment;

typedef struct {
    const lm_import *import;
    lm_scene *scene;
    lm_arena *scratch; /* for what the scene does not keep */
    lm_error *err;
    lm_cursor root;
    lm_bytes binary; /* a .glb's second chunk */
    lm_gltf_list lists[LM_GLTF_KINDS];
    lm_gltf_item default_material;
    lm_map shapes, indices, textures, materials, names, camera_names, checked_keys;
    LM_LIST(lm_material *) materials_made[LM_GLTF_MOMENTS];
    LM_LIST(lm_node *) drawn[2][2]; /* by whether the mesh is textured, then whether three.js copies it */
    double decoded_bytes;
    bool has_light;
} lm_gltf;

/* lists.c */
bool lm_gltf_list_read(lm_gltf *gltf, lm_cursor array, lm_gltf_list *list);
bool lm_gltf_index_lists(lm_gltf *gltf);
/* These give NULL on failure, and after any earlier one. */
lm_gltf_item *lm_gltf_list_item(lm_gltf *gltf, lm_gltf_list list, const char *what, lm_cursor reference);
lm_gltf_item *lm_gltf_follow(lm_gltf *gltf, lm_gltf_kind kind, lm_cursor reference);
/* The item's name, or NULL if it has none. */
const char *lm_gltf_name(lm_gltf *gltf, lm_cursor item);
/* An absent value gives 0. */
size_t lm_gltf_size_or_zero(lm_gltf *gltf, lm_cursor at);
/* These two leave the value alone when the file gives none. */
void lm_gltf_numbers(lm_gltf *gltf, lm_cursor at, double *numbers, size_t count);
void lm_gltf_color(lm_gltf *gltf, lm_cursor at, lm_rgb *color);
/* Whether a list may be walked: it is one, or is absent. */
bool lm_gltf_optional_array(lm_gltf *gltf, lm_cursor at);
/* Call before allocating what the file only declares the size of. */
bool lm_gltf_spend(lm_gltf *gltf, lm_cursor at, double bytes);

/* extensions.c */
lm_cursor lm_gltf_extension(lm_cursor owner, const char *name);
bool lm_gltf_check_required(lm_gltf *gltf);
/* Adds the extensions of `owner` that are not drawn. */
void lm_gltf_find_left_out(lm_gltf *gltf, lm_cursor owner, lm_strings *left_out);
void lm_gltf_warn_left_out(lm_gltf *gltf, lm_strings left_out, const char *object);
void lm_gltf_warn_of_extensions(lm_gltf *gltf, lm_cursor owner, const char *object);
/* For those that the file says it uses, wherever that is. */
void lm_gltf_warn_of_unknown_extensions(lm_gltf *gltf);

/* buffers.c */
typedef struct {
    lm_bytes bytes;
    size_t stride; /* 0 when items are packed */
} lm_gltf_view;
const lm_gltf_view *lm_gltf_read_view(lm_gltf *gltf, lm_cursor reference);
/* A "uri" as source/scene/read/resource.h takes it, or NULL. */
const char *lm_gltf_reference(lm_gltf *gltf, lm_cursor uri);
/* The part of a buffer named by the "buffer", "byteOffset" and "byteLength" of `range`. */
bool lm_gltf_read_range(lm_gltf *gltf, lm_cursor range, lm_bytes *bytes);

/* meshopt.c */
bool lm_gltf_meshopt_is_readable(lm_gltf *gltf, lm_cursor compression);
bool lm_gltf_meshopt_decode(lm_gltf *gltf, lm_cursor compression, lm_bytes *bytes);

/* accessors.c. Values live in the scene, and are shared by all that refer to them. */
size_t lm_gltf_accessor_count(lm_gltf *gltf, lm_cursor reference);
/* `least` and `most` bound the numbers in an item. The attribute has no name. */
const lm_attribute *lm_gltf_read_floats(lm_gltf *gltf, lm_cursor reference, size_t least, size_t most);
uint32_t *lm_gltf_read_indices(lm_gltf *gltf, lm_cursor reference);
/* Scales whole numbers to the range from −1 to 1, if the accessor says so. */
void lm_gltf_normalize(lm_gltf *gltf, lm_cursor accessor, float *values, size_t count);

/* shapes.c */
typedef struct {
    lm_geometry *geometry; /* NULL for a primitive with no positions */
    lm_node_type type;
    lm_line_mode line_mode;
    lm_morph morph; /* with no weights */
} lm_gltf_shape;
/* Equal for primitives that differ only in their material, and so share a shape. */
const char *lm_gltf_shape_key(lm_gltf *gltf, lm_cursor primitive);
/* Counts what the nodes in `roots`, and all below them, say that they hold. */
bool lm_gltf_count_vertices(lm_gltf *gltf, lm_cursor roots);
const lm_gltf_shape *lm_gltf_read_shape(lm_gltf *gltf, lm_cursor primitive);

/* textures.c. `info` holds the texture's "index"; where it is absent, there is no texture. */
const lm_texture *lm_gltf_read_texture(lm_gltf *gltf, lm_cursor info, bool srgb, lm_strings *left_out);

/* materials.c */
typedef struct {
    lm_material material; /* before it is fitted to a shape; not one of the scene's */
    bool textured;
    lm_strings left_out;
} lm_gltf_surface;
/* An absent reference gives glTF's default material. */
const lm_gltf_surface *lm_gltf_read_surface(lm_gltf *gltf, lm_cursor reference);
/* `waits` says that some material of the mesh is textured. */
const lm_material *lm_gltf_fit_material(lm_gltf *gltf, const lm_gltf_surface *surface, const lm_gltf_shape *shape,
                                        bool instanced, bool waits);
void lm_gltf_order_materials(lm_gltf *gltf, size_t first_order);

/* nodes.c */
typedef struct {
    lm_node *node;
    LM_LIST(lm_node *) drawn; /* its mesh's primitives; a lone one may be the node itself */
} lm_gltf_object;
/* Returns what holds the objects of the file's default scene. */
const lm_gltf_item *lm_gltf_default_scene(lm_gltf *gltf);
lm_node *lm_gltf_read_scene(lm_gltf *gltf);
lm_node *lm_gltf_add_node(lm_gltf *gltf, lm_cursor at, lm_node *parent, lm_node_type type, const char *name);
/* `name`, or the first of name_1, name_2... that is not yet in `used`. */
const char *lm_gltf_unique_name(lm_gltf *gltf, lm_map *used, const char *name);

/* meshes.c. With `may_be_node`, a lone primitive is drawn by the object's own node. */
bool lm_gltf_attach_mesh(lm_gltf *gltf, lm_cursor node, lm_gltf_object *object, bool may_be_node);
/* Numbers the drawn objects as three.js would make them, which settles ties in sorting. */
void lm_gltf_order_objects(lm_gltf *gltf, size_t first_order);
/* Call once every joint has been made. */
bool lm_gltf_attach_skin(lm_gltf *gltf, lm_cursor reference, const lm_gltf_object *object);

/* lights.c */
bool lm_gltf_attach_light(lm_gltf *gltf, lm_gltf_item *item, lm_node *node);
void lm_gltf_note_need_of_light(lm_gltf *gltf, const lm_node *model);

/* cameras.c */
bool lm_gltf_attach_camera(lm_gltf *gltf, lm_cursor reference, const lm_node *node, const char *node_name);

/* animations.c */
bool lm_gltf_read_animations(lm_gltf *gltf, const lm_node *model);

#endif
