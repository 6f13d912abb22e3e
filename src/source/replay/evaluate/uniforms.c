#include "source/replay/evaluate/uniforms.h"

#include <string.h>

size_t lm_recorded_uniform_find(const lm_recorded_draw *draw, const char *name)
{
    return name ? lm_names_find(LM_LIST_NAMES(draw->program->uniforms), name) : LM_NONE;
}

const double *lm_recorded_numbers(const lm_recorded_draw *draw, const char *name, size_t count)
{
    const size_t index = lm_recorded_uniform_find(draw, name);
    return index != LM_NONE && draw->uniforms[index].count == count ? draw->uniforms[index].items : NULL;
}

const lm_recorded_binding *lm_recorded_binding_of(const lm_recorded_draw *draw, size_t uniform, size_t item)
{
    const lm_recorded_value units = draw->uniforms[uniform];
    const bool is_sampler = draw->program->uniforms.items[uniform].type->is_sampler && item < units.count;
    for (size_t i = 0; is_sampler && i < draw->textures.count; i++)
        if (draw->textures.items[i].unit == units.items[item])
            return &draw->textures.items[i];
    return NULL;
}

const lm_recorded_property *lm_recorded_property_of(const lm_recorded_material *material, const lm_value_field *field)
{
    const size_t index = material ? lm_names_find(LM_LIST_NAMES(material->properties), field->name) : LM_NONE;
    return index != LM_NONE && field->count && material->properties.items[index].value.count == field->count
               ? &material->properties.items[index]
               : NULL;
}

bool lm_is_renderers_uniform(const char *name)
{
    static const char *const names[] = {"modelMatrix",
                                        "modelViewMatrix",
                                        "normalMatrix",
                                        "viewMatrix",
                                        "projectionMatrix",
                                        "cameraPosition",
                                        "isOrthographic",
                                        "logDepthBufFC",
                                        "toneMappingExposure",
                                        "receiveShadow",
                                        "fogColor",
                                        "fogNear",
                                        "fogFar",
                                        "fogDensity",
                                        "ambientLightColor",
                                        "hemisphereLights",
                                        "directionalLights",
                                        "pointLights",
                                        "spotLights",
                                        "directionalLightShadows",
                                        "pointLightShadows",
                                        "spotLightShadows",
                                        "directionalShadowMatrix",
                                        "pointShadowMatrix",
                                        "spotShadowMatrix",
                                        "spotLightMatrix",
                                        "directionalShadowMap",
                                        "pointShadowMap",
                                        "spotShadowMap",
                                        "dfgLUT",
                                        "ltc_1",
                                        "ltc_2",
                                        "transmissionSamplerSize"};
    const size_t length = strcspn(name, "[");
    for (size_t i = 0; i < LM_COUNT(names); i++)
        if (strncmp(name, names[i], length) == 0 && !names[i][length])
            return true;
    return lm_text_starts_with(name, "rectAreaLights[") && !strstr(name, ".half");
}
