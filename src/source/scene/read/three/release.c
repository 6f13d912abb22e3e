/* release.c: which release made a file, and what must be assumed of a renderer that toJSON does not save. */
#include "source/scene/read/three/reader.h"

enum { SRGB_ENCODING = 3001, LAST_WITHOUT_UP = 150, FIRST_MANAGED = 152, TYPICAL_OF_4_6 = 170 };

static bool any_has(lm_cursor list, const char *key)
{
    LM_EACH (item, list)
        if (lm_cursor_key(item, key).node)
            return true;
    return false;
}

static bool has_srgb_texture(lm_cursor file)
{
    LM_EACH (texture, lm_cursor_key(file, "textures"))
        if (cJSON_GetNumberValue(lm_cursor_key(texture, "encoding").node) == SRGB_ENCODING)
            return true;
    return false;
}

/* The format's version was 4.5 up to r152, 4.6 up to r176, and is 4.7 since. r151 began to save `up`. */
static int revision_of_format(lm_cursor file)
{
    const double version = cJSON_GetNumberValue(lm_cursor_key(lm_cursor_key(file, "metadata"), "version").node);
    if (!(version >= 4 && version < 4.65))
        return 0;
    if (version > 4.55)
        return TYPICAL_OF_4_6;
    if (!lm_cursor_key(lm_cursor_key(file, "object"), "up").node)
        return LAST_WITHOUT_UP;
    return any_has(lm_cursor_key(file, "textures"), "encoding") ? FIRST_MANAGED - 1 : FIRST_MANAGED;
}

static bool is_legacy_release(const lm_three *three)
{
    return !three->is_export && lm_revision_is_before(three->revision, FIRST_MANAGED + 1);
}

void lm_three_read_release(lm_three *three, lm_cursor root)
{
    /* A model is drawn by the renderer of the scene that holds it. */
    if (three->import->mode == LM_IMPORT_MODEL)
        return;
    const lm_cursor named = lm_cursor_key(lm_cursor_key(root, "lookmeterExport"), "revision");
    lm_render_settings *settings = &three->scene->state.renderer;
    if (!three->is_export)
        three->revision = revision_of_format(three->file);
    else if (lm_cursor_given(named))
        three->revision = (int)lm_cursor_whole(named, 1, UINT16_MAX, three->err);
    settings->revision = three->revision < LM_OWN_REVISION ? three->revision : 0;
    if (!is_legacy_release(three))
        return;
    const lm_cursor project = lm_cursor_key(root, "project");
    bool is_physical = false;
    lm_three_flag(project, "physicallyCorrectLights", &is_physical, three->err);
    settings->legacy_lights = !is_physical;
    lm_three_flag(project, "useLegacyLights", &settings->legacy_lights, three->err);
    three->has_raw_hex = three->revision < FIRST_MANAGED;
    /* The editor encoded its output, and so did any app that marked a texture as sRGB. */
    settings->linear_output = three->has_raw_hex && !project.node && !has_srgb_texture(three->file);
}

/* What in the visible tree depends on the renderer. */
typedef struct {
    bool has_light, has_lamp, light_casts, mesh_casts, mesh_receives, has_standard;
    double broad_light; /* the summed intensity of the lights that do not fall off */
    const lm_node *metal;
} survey;

static void take_survey(const lm_node *node, survey *found)
{
    if (!node->state.visible)
        return;
    const lm_light *light = node->light;
    if (light) {
        const bool is_lamp = light->type == LM_LIGHT_POINT || light->type == LM_LIGHT_SPOT;
        found->has_light = true;
        found->has_lamp |= is_lamp;
        found->broad_light += is_lamp ? 0 : light->state.intensity;
        found->light_casts |= node->state.cast_shadow && (is_lamp || light->type == LM_LIGHT_DIRECTIONAL);
    }
    for (size_t i = 0; i < node->materials.count; i++) {
        const lm_material *material = node->materials.items[i];
        const bool is_standard = material->type == LM_MATERIAL_STANDARD && material->state.visible;
        found->mesh_casts |= node->state.cast_shadow;
        found->mesh_receives |= node->state.receive_shadow;
        found->has_standard |= is_standard;
        if (is_standard && material->state.metalness >= 0.5 && !found->metal)
            found->metal = node;
    }
    for (size_t i = 0; i < node->children.count; i++)
        take_survey(node->children.items[i], found);
}

static bool tunes_environment(lm_cursor file)
{
    const lm_cursor scene = lm_cursor_key(file, "object");
    const double intensity = cJSON_GetNumberValue(lm_cursor_key(scene, "environmentIntensity").node);
    LM_EACH (angle, lm_cursor_key(scene, "environmentRotation"))
        if (cJSON_IsNumber(angle.node) && angle.node->valuedouble != 0)
            return true;
    LM_EACH (material, lm_cursor_key(file, "materials"))
        if (fabs(cJSON_GetNumberValue(lm_cursor_key(material, "envMapIntensity").node) - 1) > 0)
            return true;
    return fabs(intensity - 1) > 0;
}

/* Why the scene may have had an environment, or NULL. */
static const char *sign_of_environment(const lm_three *three, const survey *found)
{
    const bool is_scene =
        lm_text_equal(cJSON_GetStringValue(lm_cursor_key(lm_cursor_key(three->file, "object"), "type").node), "Scene");
    const double scale = three->scene->state.renderer.legacy_lights ? M_PI : 1;
    if (!is_scene || !found->has_standard || three->has_environment)
        return NULL;
    if (tunes_environment(three->file))
        return "environmentSettings";
    if (!found->has_lamp && found->broad_light * scale < M_PI / 2)
        return "weakLights";
    return found->metal ? "metal" : NULL;
}

static void warn_of_release(const lm_three *three, const survey *found)
{
    lm_warnings *warnings = &three->scene->warnings;
    const lm_render_settings *settings = &three->scene->state.renderer;
    if (is_legacy_release(three))
        LM_WARN(warnings, LM_WARNING_ASSUMED_RENDERER, "release", LM_FACT_TEXT("assumed", "legacyLights"),
                LM_FACT_NUMBER("revision", three->revision), LM_FACT_FLAG("colorManagement", !three->has_raw_hex),
                LM_FACT_FLAG("linearOutput", settings->linear_output));
    /* Up to r156, a material's defaults were saved too. */
    else if (three->revision && found->has_light &&
             any_has(lm_cursor_key(three->file, "materials"), "stencilWriteMask") &&
             any_has(lm_cursor_key(three->file, "materials"), "depthFunc"))
        LM_WARN(warnings, LM_WARNING_ASSUMED_RENDERER, "release", LM_FACT_TEXT("assumed", "physicalLights"));
}

void lm_three_assume_renderer(lm_three *three, lm_cursor root)
{
    lm_scene *scene = three->scene;
    const lm_cursor project = lm_cursor_key(root, "project");
    survey found = {0};
    take_survey(three->objects.items[0].node, &found);
    /* Shadows take three flags on the objects, which nobody sets for a renderer that has them off. */
    scene->assumed_shadows = found.light_casts && found.mesh_casts && found.mesh_receives &&
                             !lm_cursor_given(lm_cursor_key(project, "shadows"));
    scene->state.renderer.shadows |= scene->assumed_shadows;
    if (project.node)
        return;
    warn_of_release(three, &found);
    const char *sign = sign_of_environment(three, &found);
    if (sign)
        LM_WARN(&scene->warnings, LM_WARNING_ASSUMED_RENDERER, "environment", LM_FACT_TEXT("assumed", "noEnvironment"),
                LM_FACT_TEXT("sign", sign),
                LM_FACT_TEXT("metal", lm_text_equal(sign, "metal") ? found.metal->label : NULL));
}
