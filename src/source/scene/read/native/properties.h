/* properties.h: the keys of a scene file that hold plain values, as tables. To add such a key, add a row. */
#ifndef LM_SOURCE_SCENE_READ_NATIVE_PROPERTIES_H
#define LM_SOURCE_SCENE_READ_NATIVE_PROPERTIES_H

#include "source/scene/model/scene.h"

/* An object's "type". The lights are in the order of lm_light_type. */
typedef enum {
    LM_OBJECT_MESH,
    LM_OBJECT_SPRITE,
    LM_OBJECT_POINTS,
    LM_OBJECT_LINE,
    LM_OBJECT_LINE_SEGMENTS,
    LM_OBJECT_LINE_LOOP,
    LM_OBJECT_GROUP,
    LM_OBJECT_MODEL,
    LM_OBJECT_AMBIENT_LIGHT,
    LM_OBJECT_HEMISPHERE_LIGHT,
    LM_OBJECT_DIRECTIONAL_LIGHT,
    LM_OBJECT_POINT_LIGHT,
    LM_OBJECT_SPOT_LIGHT,
    LM_OBJECT_RECT_AREA_LIGHT,
    LM_OBJECT_LIGHT_PROBE,
} lm_object_type;
extern const lm_choices lm_object_types;

/* Material types, and this one more, which is LM_MATERIAL_SHADER with `raw` set. */
enum { LM_MATERIAL_RAW_SHADER = LM_MATERIAL_SHADER + 1 };
extern const lm_choices lm_material_types, lm_wraps;

enum { LM_CAMERA_PERSPECTIVE, LM_CAMERA_ORTHOGRAPHIC };
extern const lm_choices lm_camera_types;

/* The comment names the state, and the types that `only_for` counts. */
extern const lm_property_table lm_renderer_properties, lm_fog_properties; /* lm_frame_state; lm_fog_type */
extern const lm_property lm_background_property;
extern const lm_property_table lm_surround_properties;
extern const lm_property_table lm_tempo_properties;    /* lm_scene */
extern const lm_property_table lm_camera_properties;   /* lm_camera_state; camera types */
extern const lm_property_table lm_pose_properties;     /* lm_pose */
extern const lm_property_table lm_instance_properties; /* lm_instance_state */
/* lm_node_state; lm_object_type. A model or an override hands the second kind down to all that it holds. */
extern const lm_property_table lm_object_properties, lm_drawing_properties;
/* lm_light_state; lm_light_type */
extern const lm_property_table lm_light_properties, lm_shadow_properties, lm_shadow_camera_properties;
extern const lm_property lm_light_target_property;
extern const lm_property_table lm_material_properties, lm_custom_blend_properties; /* lm_material_state; its type */
extern const lm_property_table lm_sampling_properties;                             /* lm_texture */
extern const lm_property_table lm_texture_properties;                              /* lm_texture_state */

#endif
