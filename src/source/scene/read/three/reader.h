/* reader.h: what the parts of the three.js reader share. They follow r185's ObjectLoader: a key that is absent keeps
 * three.js's default, and one that three.js does not know is passed over. */
#ifndef LM_SOURCE_SCENE_READ_THREE_READER_H
#define LM_SOURCE_SCENE_READ_THREE_READER_H

#include "source/scene/read/import.h"

/* An item of one of the file's lists, which others name by its uuid. It is built when it is first needed. */
typedef struct {
    lm_cursor at;
    size_t index; /* in its list */
    bool is_built;
    void *built;         /* NULL for one that cannot be drawn */
    lm_strings left_out; /* the features that an object loses by using it */
} lm_three_entry;

typedef struct {
    lm_geometry *geometry;
    lm_morph morph;          /* without weights, which are each object's own */
    lm_instances *instances; /* of an InstancedBufferGeometry */
} lm_three_geometry;

typedef struct {
    lm_cursor at;
    lm_node *node;
} lm_three_object;

typedef struct {
    const lm_import *import;
    lm_scene *scene;
    lm_arena *scratch;
    lm_error *err;
    lm_cursor file;                                            /* holds the lists and the root object */
    lm_map geometries, materials, textures, images, skeletons; /* from uuid to lm_three_entry */
    lm_map outlines;                                           /* from uuid to the lm_cursor of a Shape */
    lm_map nodes, camera_names;
    LM_LIST(lm_three_object) objects; /* each after its parent */
    bool is_export;                   /* saved by scripts/three-export.js */
    int revision;                     /* that an export names or toJSON's keys suggest, or 0 */
    bool has_raw_hex;                 /* colour management was off, so a hex colour holds linear values */
    bool is_under_nan;                /* the object being read is inside one whose matrix is not finite */
    bool has_environment;
    bool has_old_second_uv; /* before r151, light and occlusion maps read `uv2` without saying so */
} lm_three;

/* values.c */
bool lm_three_index(lm_three *three, const char *list, lm_map *entries);
/* The entry that the uuid at `at` names, or NULL after a failure. */
lm_three_entry *lm_three_find(lm_three *three, const lm_map *entries, lm_cursor at, const char *kind);
void lm_three_leave_out(lm_arena *arena, lm_strings *left_out, const char *feature);
void lm_three_leave_out_all(lm_arena *arena, lm_strings *left_out, lm_strings features);
/* Whether the key holds what JavaScript takes for true. */
bool lm_three_is_set(lm_cursor object, const char *key);
/* Each of these leaves the value as it is when the key is absent. */
void lm_three_number(lm_cursor object, const char *key, double *value, lm_error *err);
void lm_three_degrees(lm_cursor object, const char *key, double *value, lm_error *err);
void lm_three_numbers(lm_cursor object, const char *key, double *values, size_t count, lm_error *err);
void lm_three_flag(lm_cursor object, const char *key, bool *value, lm_error *err);
void lm_three_color(const lm_three *three, lm_cursor object, const char *key, lm_rgb *color);
lm_rgb lm_three_hex(const lm_three *three, unsigned hex);
/* An Euler: three angles in radians and, perhaps, their order. */
lm_quat lm_three_euler(lm_cursor at, lm_error *err);
/* The same as degrees in the order XYZ. */
void lm_three_angles(lm_cursor object, const char *key, lm_vec3 *degrees, lm_error *err);
/* One of three.js's constants, counted from the `first` of its kind. */
int lm_three_constant(lm_cursor object, const char *key, int first, int count, int fallback, lm_error *err);

/* arrays.c */
typedef struct {
    const char *name;
    size_t bytes;
    bool is_float, is_signed;
} lm_three_array_type;
const lm_three_array_type *lm_three_array_type_at(lm_cursor at, lm_error *err);
/* An array of numbers. Null, which is how JSON spells NaN, reads as 0. */
float *lm_three_floats(lm_arena *arena, lm_cursor array, size_t *count, lm_error *err);
/* `data` is the geometry's, and `buffers` keeps those of its interleaved buffers that have been read. */
bool lm_three_attribute(lm_three *three, lm_cursor data, lm_cursor at, lm_map *buffers, lm_attribute *attribute);

/* These build the entry if need be, and return it, or NULL after a failure. */
const lm_three_entry *lm_three_use_geometry(lm_three *three, lm_cursor uuid); /* holds an lm_three_geometry */
const lm_three_entry *lm_three_use_texture(lm_three *three, lm_cursor uuid);  /* holds an lm_texture */
/* What a texture's entry holds, or NULL for one that a surface cannot show, such as a cube. */
const lm_texture *lm_three_flat_texture(lm_arena *arena, const lm_three_entry *entry, lm_strings *left_out);
/* image.c: the image of a texture's entry. NULL after a failure, or for one that is left out. */
const lm_bitmap *lm_three_use_image(lm_three *three, lm_three_entry *texture, lm_three_entry *image);
lm_texel_values lm_three_texel_values(lm_cursor texture);
/* Whether it holds raw texels, whose sampling has other defaults. */
bool lm_three_image_is_data(const lm_three_entry *image);
bool lm_three_build_geometry(lm_three *three, lm_three_entry *entry);

/* material.c, shader.c. Materials are made in the file's order, by which opaque draws are sorted. */
bool lm_three_read_materials(lm_three *three);
bool lm_three_read_shader(lm_three *three, lm_three_entry *entry, lm_material *material);

/* object.c, light.c, deform.c, camera.c */
lm_node *lm_three_read_object(lm_three *three, lm_cursor at, lm_node *parent);
void lm_three_read_light(lm_three *three, lm_cursor at, lm_node *node, lm_light_type type);
void lm_three_read_morph(lm_three *three, lm_cursor at, lm_node *node, const lm_morph *targets);
/* Once every object is there to be named. */
void lm_three_aim_light(lm_three *three, lm_cursor at, lm_node *node);
void lm_three_bind_skin(lm_three *three, lm_cursor at, lm_node *node);
bool lm_three_is_camera(lm_cursor at);
void lm_three_add_camera(lm_three *three, lm_cursor at, const lm_node *node);

/* surroundings.c: a scene's background texture and environment, and a texture that a material reflects. */
void lm_three_read_surroundings(lm_three *three, lm_cursor at);
void lm_three_note_blurring(lm_three *three, const lm_texture *texture, lm_strings *left_out);

/* settings.c */
void lm_three_read_backdrop(lm_three *three, lm_cursor scene);
void lm_three_read_project(lm_three *three, lm_cursor project);
void lm_three_read_export(lm_three *three, lm_cursor export);

/* release.c: call the first before anything is read, and the second once all is. */
void lm_three_read_release(lm_three *three, lm_cursor root);
void lm_three_assume_renderer(lm_three *three, lm_cursor root);

/* vertex_limit.c */
bool lm_three_check_vertices(lm_three *three);

/* post.c */
void lm_three_read_post(lm_three *three, lm_cursor at);

/* page.c */
void lm_three_read_page(lm_three *three, lm_cursor export);

#endif
