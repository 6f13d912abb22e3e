#include "source/scene/read/native/properties.h"

#include "core/base/limits.h"

/* For what must be above zero. */
#define TINY 1e-9

#define SCENE(...) LM_PROPERTY(lm_frame_state, __VA_ARGS__, )
static const lm_property renderer[] = {
    SCENE("toneMapping", CHOICE, renderer.tone_mapping, .choices = &lm_tone_mappings),
    SCENE("toneMappingExposure", NUMBER, renderer.exposure, LM_AT_LEAST(0)),
    SCENE("exposure", NUMBER, renderer.exposure, LM_AT_LEAST(0)),
    SCENE("shadows", BOOL, renderer.shadows),
    SCENE("pipeline", CHOICE, renderer.pipeline, .choices = &lm_pipelines),
    SCENE("sortObjects", BOOL, renderer.sort_objects),
};
const lm_property_table lm_renderer_properties = LM_PROPERTY_TABLE(renderer);

static const lm_property fog[] = {
    SCENE("color", COLOR, fog.color),
    SCENE("near", NUMBER, fog.near, .only_for = LM_BIT(LM_FOG_LINEAR)),
    SCENE("far", NUMBER, fog.far, .only_for = LM_BIT(LM_FOG_LINEAR)),
    SCENE("density", NUMBER, fog.density, LM_AT_LEAST(0), .only_for = LM_BIT(LM_FOG_EXP2)),
};
const lm_property_table lm_fog_properties = LM_PROPERTY_TABLE(fog);
const lm_property lm_background_property = SCENE("background", COLOR, background);

static const lm_property surround[] = {
    SCENE("backgroundIntensity", NUMBER, backdrop.intensity, LM_AT_LEAST(0)),
    SCENE("backgroundRotation", VEC3, backdrop.rotation),
    SCENE("backgroundBlurriness", NUMBER, backdrop.blurriness, LM_RANGE(0, 1)),
    SCENE("environmentIntensity", NUMBER, environment.intensity, LM_AT_LEAST(0)),
    SCENE("environmentRotation", VEC3, environment.rotation),
};
const lm_property_table lm_surround_properties = LM_PROPERTY_TABLE(surround);

static const lm_property tempo[] = {
    LM_PROPERTY(lm_scene, "bpm", NUMBER, bpm, LM_AT_LEAST(TINY)),
    LM_PROPERTY(lm_scene, "beatsPerBar", NUMBER, beats_per_bar, LM_AT_LEAST(TINY)),
};
const lm_property_table lm_tempo_properties = LM_PROPERTY_TABLE(tempo);

static const lm_choice camera_types[] = {{"perspective", LM_CAMERA_PERSPECTIVE, "PerspectiveCamera"},
                                         {"orthographic", LM_CAMERA_ORTHOGRAPHIC, "OrthographicCamera"}};
const lm_choices lm_camera_types = LM_CHOICES("camera type", camera_types);

#define CAMERA(...) LM_PROPERTY(lm_camera_state, __VA_ARGS__, )
#define PERSPECTIVE .only_for = LM_BIT(LM_CAMERA_PERSPECTIVE)
#define ORTHOGRAPHIC .only_for = LM_BIT(LM_CAMERA_ORTHOGRAPHIC)
static const lm_property camera[] = {
    CAMERA("position", VEC3, position),
    CAMERA("target", VEC3, target),
    CAMERA("up", VEC3, up),
    CAMERA("fov", NUMBER, fov, LM_RANGE(0.001, 179.999), PERSPECTIVE),
    CAMERA("near", NUMBER, near, LM_AT_LEAST(TINY), PERSPECTIVE),
    CAMERA("near", NUMBER, near, ORTHOGRAPHIC),
    CAMERA("far", NUMBER, far),
    CAMERA("zoom", NUMBER, zoom, LM_AT_LEAST(TINY)),
    CAMERA("left", NUMBER, left, ORTHOGRAPHIC),
    CAMERA("right", NUMBER, right, ORTHOGRAPHIC),
    CAMERA("top", NUMBER, top, ORTHOGRAPHIC),
    CAMERA("bottom", NUMBER, bottom, ORTHOGRAPHIC),
};
const lm_property_table lm_camera_properties = LM_PROPERTY_TABLE(camera);

static const lm_choice object_types[] = {
    {"mesh", LM_OBJECT_MESH, "InstancedMesh"},
    {"sprite", LM_OBJECT_SPRITE, NULL},
    {"points", LM_OBJECT_POINTS, NULL},
    {"line", LM_OBJECT_LINE, NULL},
    {"lineSegments", LM_OBJECT_LINE_SEGMENTS, NULL},
    {"lineLoop", LM_OBJECT_LINE_LOOP, NULL},
    {"group", LM_OBJECT_GROUP, NULL},
    {"model", LM_OBJECT_MODEL, NULL},
    {"ambientLight", LM_OBJECT_AMBIENT_LIGHT, NULL},
    {"hemisphereLight", LM_OBJECT_HEMISPHERE_LIGHT, NULL},
    {"directionalLight", LM_OBJECT_DIRECTIONAL_LIGHT, NULL},
    {"pointLight", LM_OBJECT_POINT_LIGHT, NULL},
    {"spotLight", LM_OBJECT_SPOT_LIGHT, NULL},
    {"rectAreaLight", LM_OBJECT_RECT_AREA_LIGHT, NULL},
    {"lightProbe", LM_OBJECT_LIGHT_PROBE, NULL},
};
const lm_choices lm_object_types = LM_CHOICES("object type", object_types);

static const lm_property pose[] = {
    LM_PROPERTY(lm_pose, "position", VEC3, position, ),
    LM_PROPERTY(lm_pose, "rotation", ROTATION, rotation, ),
    LM_PROPERTY(lm_pose, "scale", SCALE, scale, ),
    LM_PROPERTY(lm_pose, "lookAt", VEC3, look_at, ),
};
const lm_property_table lm_pose_properties = LM_PROPERTY_TABLE(pose);

static const lm_property instance[] = {
    LM_PROPERTY(lm_instance_state, "color", COLOR, color, ),
    LM_PROPERTY(lm_instance_state, "visible", BOOL, visible, ),
};
const lm_property_table lm_instance_properties = LM_PROPERTY_TABLE(instance);

#define OBJECT(...) LM_PROPERTY(lm_node_state, __VA_ARGS__, )
static const lm_property object[] = {
    OBJECT("visible", BOOL, visible),
    OBJECT("renderOrder", NUMBER, render_order),
    OBJECT("center", VEC2, center, .only_for = LM_BIT(LM_OBJECT_SPRITE)),
};
const lm_property_table lm_object_properties = LM_PROPERTY_TABLE(object);

enum {
    SOLID = LM_BIT(LM_OBJECT_MESH) | LM_BIT(LM_OBJECT_POINTS) | LM_BIT(LM_OBJECT_LINE) |
            LM_BIT(LM_OBJECT_LINE_SEGMENTS) | LM_BIT(LM_OBJECT_LINE_LOOP) | LM_BIT(LM_OBJECT_MODEL),
    SHADOW_LIGHTS = LM_BIT(LM_OBJECT_DIRECTIONAL_LIGHT) | LM_BIT(LM_OBJECT_POINT_LIGHT) | LM_BIT(LM_OBJECT_SPOT_LIGHT),
};
static const lm_property drawing[] = {
    OBJECT("castShadow", BOOL, cast_shadow, .only_for = SOLID | SHADOW_LIGHTS),
    OBJECT("receiveShadow", BOOL, receive_shadow, .only_for = SOLID),
    OBJECT("frustumCulled", BOOL, frustum_culled, .only_for = SOLID | LM_BIT(LM_OBJECT_SPRITE)),
};
const lm_property_table lm_drawing_properties = LM_PROPERTY_TABLE(drawing);

#define LIGHT(...) LM_PROPERTY(lm_light_state, __VA_ARGS__, )
#define SPOT .only_for = LM_BIT(LM_LIGHT_SPOT)
#define FADING .only_for = (LM_BIT(LM_LIGHT_SPOT) | LM_BIT(LM_LIGHT_POINT))
#define DIRECTIONAL .only_for = LM_BIT(LM_LIGHT_DIRECTIONAL)
static const lm_property light[] = {
    LIGHT("color", COLOR, color, .only_for = ~LM_BIT(LM_LIGHT_PROBE)),
    LIGHT("groundColor", COLOR, ground_color, .only_for = LM_BIT(LM_LIGHT_HEMISPHERE)),
    LIGHT("intensity", NUMBER, intensity),
    LIGHT("distance", NUMBER, distance, LM_AT_LEAST(0), FADING),
    LIGHT("decay", NUMBER, decay, FADING),
    LIGHT("angle", NUMBER, angle, LM_RANGE(0, 90), SPOT),
    LIGHT("penumbra", NUMBER, penumbra, LM_RANGE(0, 1), SPOT),
    LIGHT("width", NUMBER, width, LM_AT_LEAST(0), .only_for = LM_BIT(LM_LIGHT_RECT_AREA)),
    LIGHT("height", NUMBER, height, LM_AT_LEAST(0), .only_for = LM_BIT(LM_LIGHT_RECT_AREA)),
};
const lm_property_table lm_light_properties = LM_PROPERTY_TABLE(light);
const lm_property lm_light_target_property = LIGHT("target", VEC3, target);

static const lm_property shadow[] = {
    LIGHT("mapSize", PAIR, shadow.map_size, LM_RANGE(1, LM_MAX_PICTURE_SIDE / 2.0)),
    LIGHT("intensity", NUMBER, shadow.intensity),
    LIGHT("bias", NUMBER, shadow.bias),
    LIGHT("normalBias", NUMBER, shadow.normal_bias),
    LIGHT("radius", NUMBER, shadow.radius, LM_AT_LEAST(0)),
    LIGHT("blurSamples", WHOLE, shadow.blur_samples, LM_RANGE(1, LM_MAX_BLUR_SAMPLES),
          .only_for = LM_BIT(LM_LIGHT_SPOT) | LM_BIT(LM_LIGHT_DIRECTIONAL)),
    LIGHT("focus", NUMBER, shadow.focus, LM_AT_LEAST(TINY), SPOT),
};
const lm_property_table lm_shadow_properties = LM_PROPERTY_TABLE(shadow);

static const lm_property shadow_camera[] = {
    LIGHT("near", NUMBER, shadow.near, LM_AT_LEAST(TINY), FADING),
    LIGHT("near", NUMBER, shadow.near, DIRECTIONAL),
    LIGHT("far", NUMBER, shadow.far),
    LIGHT("zoom", NUMBER, shadow.zoom, LM_AT_LEAST(TINY)),
    LIGHT("left", NUMBER, shadow.left, DIRECTIONAL),
    LIGHT("right", NUMBER, shadow.right, DIRECTIONAL),
    LIGHT("top", NUMBER, shadow.top, DIRECTIONAL),
    LIGHT("bottom", NUMBER, shadow.bottom, DIRECTIONAL),
};
const lm_property_table lm_shadow_camera_properties = LM_PROPERTY_TABLE(shadow_camera);
