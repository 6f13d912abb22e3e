/* What becomes of each extension, and the warnings for those that are left out. */
#include "source/scene/read/gltf/reader.h"

typedef enum {
    READ,
    INERT,      /* it changes nothing in the picture */
    LOBE,       /* the rest of its material is drawn, even if the file requires it */
    UNREADABLE, /* the file's fallback is drawn, if it has one */
} treatment;

typedef struct {
    const char *name;
    treatment treatment;
    const char *strength; /* of a lobe: the key that turns it on, and is 0 by default */
    const char *way_out;
} extension;

static const extension extensions[] = {
    {.name = "KHR_draco_mesh_compression"},
    {.name = "KHR_lights_punctual"},
    {.name = "KHR_materials_anisotropy"},
    {.name = "KHR_materials_clearcoat"},
    {.name = "KHR_materials_dispersion"},
    {.name = "KHR_materials_emissive_strength"},
    {.name = "KHR_materials_ior"},
    {.name = "KHR_materials_iridescence"},
    {.name = "KHR_materials_sheen"},
    {.name = "KHR_materials_specular"},
    {.name = "KHR_materials_transmission"},
    {.name = "KHR_materials_unlit"},
    {.name = "KHR_materials_volume"},
    {.name = "KHR_mesh_quantization"},
    {.name = "KHR_meshopt_compression"},
    {.name = "KHR_texture_transform"},
    {.name = "EXT_materials_bump"},
    {.name = "EXT_mesh_gpu_instancing"},
    {.name = "EXT_meshopt_compression"},
    {.name = "EXT_texture_webp"},
    {.name = "KHR_materials_variants", .treatment = INERT},
    {.name = "KHR_xmp", .treatment = INERT},
    {.name = "KHR_xmp_json_ld", .treatment = INERT},
    {.name = "KHR_materials_diffuse_transmission", .treatment = LOBE, .strength = "diffuseTransmissionFactor"},
    {.name = "KHR_texture_basisu",
     .treatment = UNREADABLE,
     .way_out = "export it with PNG, JPEG or WebP textures, or record an app that shows it"},
    {.name = "EXT_texture_avif", .treatment = UNREADABLE, .way_out = "export it with PNG, JPEG or WebP textures"},
    {.name = "KHR_materials_pbrSpecularGlossiness",
     .treatment = UNREADABLE,
     .way_out = "three.js does not read it either; convert it with `gltf-transform metalrough`"},
};
static const extension unknown = {.treatment = UNREADABLE, .way_out = "export the model without that extension"};

static const extension *find(const char *name)
{
    const size_t index = lm_names_find(LM_NAMES(extensions, LM_COUNT(extensions)), name);
    return index == LM_NONE ? &unknown : &extensions[index];
}

lm_cursor lm_gltf_extension(lm_cursor owner, const char *name)
{
    return lm_cursor_key(lm_cursor_key(owner, "extensions"), name);
}

bool lm_gltf_check_required(lm_gltf *gltf)
{
    const lm_cursor required = lm_cursor_key(gltf->root, "extensionsRequired");
    if (!lm_gltf_optional_array(gltf, required))
        return false;
    LM_EACH (at, required) {
        const char *name = lm_cursor_string(at, gltf->err);
        if (find(name)->treatment == UNREADABLE)
            return lm_fail_at(gltf->err, at, find(name)->way_out,
                              "the file requires the extension %s, which lookmeter cannot decode", name);
    }
    return true;
}

/* Exporters write lobes of no strength, which leave nothing out. */
static bool is_zero(lm_cursor strength)
{
    LM_EACH (component, strength)
        if (component.node->valuedouble != 0)
            return false;
    return !strength.node || strength.node->valuedouble == 0;
}

void lm_gltf_find_left_out(lm_gltf *gltf, lm_cursor owner, lm_strings *left_out)
{
    const lm_cursor all = lm_cursor_key(owner, "extensions");
    if (!lm_cursor_given(all) || !lm_cursor_is_object(all, gltf->err))
        return;
    LM_EACH (at, all) {
        const extension *known = find(at.key);
        if (known->treatment == UNREADABLE ||
            (known->treatment == LOBE && !is_zero(lm_cursor_key(at, known->strength))))
            *LM_PUSH(gltf->scratch, *left_out) = at.key;
    }
}

void lm_gltf_warn_left_out(lm_gltf *gltf, lm_strings left_out, const char *object)
{
    for (size_t i = 0; i < left_out.count; i++)
        lm_warn_unsupported(&gltf->scene->warnings, left_out.items[i], object);
}

void lm_gltf_warn_of_extensions(lm_gltf *gltf, lm_cursor owner, const char *object)
{
    lm_strings left_out = {0};
    lm_gltf_find_left_out(gltf, owner, &left_out);
    lm_gltf_warn_left_out(gltf, left_out, object);
}

void lm_gltf_warn_of_unknown_extensions(lm_gltf *gltf)
{
    const lm_cursor used = lm_cursor_key(gltf->root, "extensionsUsed");
    if (!lm_gltf_optional_array(gltf, used))
        return;
    LM_EACH (at, used) {
        const char *name = lm_cursor_string(at, gltf->err);
        if (find(name) == &unknown)
            lm_warn_unsupported(&gltf->scene->warnings, name, NULL);
    }
    lm_gltf_warn_of_extensions(gltf, gltf->root, NULL);
}
