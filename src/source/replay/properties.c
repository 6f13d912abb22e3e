#include "source/replay/properties.h"

#include <stddef.h>

#define VALUE(name, field, count)                       \
    {                                                   \
        name, offsetof(lm_material_state, field), count \
    }

const lm_material_value lm_material_values[] = {
    VALUE("color", color, 3),
    VALUE("opacity", opacity, 1),
    VALUE("emissive", emissive, 3),
    VALUE("emissiveIntensity", emissive_intensity, 1),
    VALUE("roughness", roughness, 1),
    VALUE("metalness", metalness, 1),
    VALUE("specular", specular, 3),
    VALUE("shininess", shininess, 1),
    VALUE("alphaTest", alpha_test, 1),
    VALUE("size", size, 1),
    VALUE("ior", ior, 1),
    VALUE("specularIntensity", specular_intensity, 1),
    VALUE("specularColor", specular_color, 3),
    VALUE("normalScale", normal_scale, 2),
    VALUE("bumpScale", bump_scale, 1),
    VALUE("aoMapIntensity", ao_map_intensity, 1),
    VALUE("lightMapIntensity", light_map_intensity, 1),
    VALUE("displacementScale", displacement_scale, 1),
    VALUE("displacementBias", displacement_bias, 1),
};
const size_t lm_material_value_count = LM_COUNT(lm_material_values);

const lm_recorded_property *lm_recorded_property_of(const lm_recorded_material *material,
                                                    const lm_material_value *value)
{
    const size_t index = material ? lm_names_find(LM_LIST_NAMES(material->properties), value->name) : LM_NONE;
    return index != LM_NONE && material->properties.items[index].value.count == value->count
               ? &material->properties.items[index]
               : NULL;
}
