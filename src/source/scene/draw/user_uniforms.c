/* A shader material's own uniforms, checked against the types that its GLSL declares. */
#include <string.h>

#include "source/scene/draw/pass.h"

typedef struct {
    const char *name;
    GLenum type;
    char kind; /* f, i or u; m for a square matrix */
    size_t size;
} glsl_type;

static const glsl_type types[] = {
    {"float", GL_FLOAT, 'f', 1},
    {"vec2", GL_FLOAT_VEC2, 'f', 2},
    {"vec3", GL_FLOAT_VEC3, 'f', 3},
    {"vec4", GL_FLOAT_VEC4, 'f', 4},
    {"int", GL_INT, 'i', 1},
    {"ivec2", GL_INT_VEC2, 'i', 2},
    {"ivec3", GL_INT_VEC3, 'i', 3},
    {"ivec4", GL_INT_VEC4, 'i', 4},
    {"uint", GL_UNSIGNED_INT, 'u', 1},
    {"uvec2", GL_UNSIGNED_INT_VEC2, 'u', 2},
    {"uvec3", GL_UNSIGNED_INT_VEC3, 'u', 3},
    {"uvec4", GL_UNSIGNED_INT_VEC4, 'u', 4},
    {"bool", GL_BOOL, 'f', 1},
    {"bvec2", GL_BOOL_VEC2, 'f', 2},
    {"bvec3", GL_BOOL_VEC3, 'f', 3},
    {"bvec4", GL_BOOL_VEC4, 'f', 4},
    {"mat2", GL_FLOAT_MAT2, 'm', 4},
    {"mat3", GL_FLOAT_MAT3, 'm', 9},
    {"mat4", GL_FLOAT_MAT4, 'm', 16},
};

static const struct {
    const char *name;
    GLenum type, target;
    lm_texel_values texel_values;
} samplers[] = {
    {"a sampler2D", GL_SAMPLER_2D, GL_TEXTURE_2D, LM_FRACTIONS},
    {"a samplerCube", GL_SAMPLER_CUBE, GL_TEXTURE_CUBE_MAP, LM_FRACTIONS},
    {"a sampler3D", GL_SAMPLER_3D, GL_TEXTURE_3D, LM_FRACTIONS},
    {"a sampler2DArray", GL_SAMPLER_2D_ARRAY, GL_TEXTURE_2D_ARRAY, LM_FRACTIONS},
    {"an isampler2D", GL_INT_SAMPLER_2D, GL_TEXTURE_2D, LM_SIGNED_INTEGERS},
    {"an isampler3D", GL_INT_SAMPLER_3D, GL_TEXTURE_3D, LM_SIGNED_INTEGERS},
    {"an isampler2DArray", GL_INT_SAMPLER_2D_ARRAY, GL_TEXTURE_2D_ARRAY, LM_SIGNED_INTEGERS},
    {"a usampler2D", GL_UNSIGNED_INT_SAMPLER_2D, GL_TEXTURE_2D, LM_UNSIGNED_INTEGERS},
    {"a usampler3D", GL_UNSIGNED_INT_SAMPLER_3D, GL_TEXTURE_3D, LM_UNSIGNED_INTEGERS},
    {"a usampler2DArray", GL_UNSIGNED_INT_SAMPLER_2D_ARRAY, GL_TEXTURE_2D_ARRAY, LM_UNSIGNED_INTEGERS},
};

static const glsl_type *find_type(GLenum type)
{
    for (size_t i = 0; i < LM_COUNT(types); i++)
        if (types[i].type == type)
            return &types[i];
    return NULL;
}

/* Whatever is not given is 0, and not what the last material with this program left. */
static void upload(lm_arena *arena, const lm_program_input *input, const glsl_type *type, const double *numbers,
                   size_t given)
{
    const size_t total = type->size * (size_t)input->count;
    void *values = lm_alloc(arena, total, sizeof(float));
    for (size_t i = 0; i < given && i < total; i++) {
        if (type->kind == 'i' || type->kind == 'u')
            ((uint32_t *)values)[i] = (uint32_t)(int64_t)lm_clamp(numbers[i], INT32_MIN, UINT32_MAX);
        else
            ((float *)values)[i] = (float)numbers[i];
    }
    const PFNGLUNIFORM1FVPROC floats[] = {lm_gl.Uniform1fv, lm_gl.Uniform2fv, lm_gl.Uniform3fv, lm_gl.Uniform4fv};
    const PFNGLUNIFORM1IVPROC ints[] = {lm_gl.Uniform1iv, lm_gl.Uniform2iv, lm_gl.Uniform3iv, lm_gl.Uniform4iv};
    const PFNGLUNIFORM1UIVPROC uints[] = {lm_gl.Uniform1uiv, lm_gl.Uniform2uiv, lm_gl.Uniform3uiv, lm_gl.Uniform4uiv};
    const PFNGLUNIFORMMATRIX2FVPROC matrices[] = {lm_gl.UniformMatrix2fv, lm_gl.UniformMatrix3fv,
                                                  lm_gl.UniformMatrix4fv};
    if (type->kind == 'm')
        matrices[(type->size - 1) / 6](input->location, input->count, GL_FALSE, values);
    else if (type->kind == 'f')
        floats[type->size - 1](input->location, input->count, values);
    else if (type->kind == 'i')
        ints[type->size - 1](input->location, input->count, values);
    else
        uints[type->size - 1](input->location, input->count, values);
}

static bool fail_mismatch(const lm_pass *pass, const lm_draw *draw, const lm_frame_uniform *given, const char *declared,
                          lm_error *err)
{
    const lm_texture *first = given->textures.count ? given->textures.items[0] : NULL;
    const char *texture = first && first->mapping == LM_MAPPING_CUBE ? "a cube texture"
                          : first && !lm_texture_is_picture(first)   ? "a 3D, array or integer texture of another kind"
                                                                     : "a texture";
    const char *value = given->textures.count ? texture : lm_value_describe(pass->scratch, given->value);
    lm_fail(err, NULL, "give a value of that type, or change the declaration",
            "the shader declares \"%s\" as %s, but its value is %.200s", given->name, declared, value);
    if (given->at.document)
        return lm_error_locate_at(err, given->at);
    return lm_error_locate(err, draw->material->shader->fragment.place);
}

static bool set_textures(const lm_pass *pass, const lm_draw *draw, const lm_program_input *input,
                         const lm_frame_uniform *given, lm_error *err)
{
    if (given && given->number_count)
        return fail_mismatch(pass, draw, given, "a sampler", err);
    size_t kind = 0;
    while (kind < LM_COUNT(samplers) && samplers[kind].type != input->type)
        kind++;
    if (kind == LM_COUNT(samplers)) {
        if (pass->warnings)
            lm_warn_unsupported(pass->warnings, "a shadow sampler", draw->object->label);
        return true;
    }
    for (GLint i = 0; i < input->count; i++) {
        const lm_texture *texture = given && (size_t)i < given->textures.count ? given->textures.items[i] : NULL;
        if (texture && (lm_texture_target(texture) != samplers[kind].target ||
                        texture->texel_values != samplers[kind].texel_values))
            return fail_mismatch(pass, draw, given, samplers[kind].name, err);
        if (!texture && input->type != GL_SAMPLER_2D)
            lm_textures_bind_handle(input->first_unit + i, samplers[kind].target, 0);
        else
            lm_textures_bind(&pass->renderer->textures, input->first_unit + i, texture);
    }
    return true;
}

/* As in three.js, an array may be given in part and a vector may be longer than the one declared. GL reports only as
 * much of an array as the shader reads, so there may be more items than that. */
static bool fits(const glsl_type *type, const lm_program_input *input, size_t count)
{
    if (input->is_array)
        return count % type->size == 0;
    return count == 0 || count == type->size ||
           (type->kind != 'm' && type->size > 1 && count > type->size && count <= 4);
}

/* Whether a vec3's numbers make sense only as hex colours: they are too few, or too large for anything else. */
static bool holds_colors(const lm_program_input *input, const lm_frame_uniform *given)
{
    if (!given->as_colors || input->type != GL_FLOAT_VEC3 || given->number_count != given->color_count)
        return false;
    if (!input->is_array)
        return given->number_count == 1;
    bool is_large = false;
    for (size_t i = 0; i < given->number_count; i++)
        is_large = is_large || given->numbers[i] > UINT16_MAX;
    const size_t items = (size_t)input->count;
    return is_large || given->number_count % 3 != 0 ||
           (given->number_count >= items && given->number_count < 3 * items);
}

static bool set_value(const lm_pass *pass, const lm_draw *draw, const lm_program_input *input,
                      const lm_frame_uniform *given, lm_error *err)
{
    const glsl_type *type = find_type(input->type);
    if (!type || input->location < 0) {
        if (pass->warnings)
            lm_warn_unsupported(pass->warnings, "a uniform block or a matrix that is not square", draw->object->label);
        return true;
    }
    const size_t count = given ? given->number_count : 0;
    if (given && holds_colors(input, given)) {
        upload(pass->scratch, input, type, given->as_colors, 3 * count);
        return true;
    }
    if (given && (given->textures.count || !fits(type, input, count)))
        return fail_mismatch(pass, draw, given, type->name, err);
    upload(pass->scratch, input, type, given ? given->numbers : NULL, count);
    return true;
}

/* Those that the renderer sets for every shader material, whatever its own uniforms say. */
static bool is_renderers(const char *name, bool is_unset)
{
    static const char *const names[] = {"modelMatrix",         "modelViewMatrix", "normalMatrix",   "viewMatrix",
                                        "projectionMatrix",    "cameraPosition",  "isOrthographic", "receiveShadow",
                                        "toneMappingExposure", "lmGuardScale",    "lmId",           "lmFirstInstance"};
    if (lm_text_equal(name, "clippingPlanes"))
        return is_unset;
    return lm_names_find(LM_STRING_NAMES(names, LM_COUNT(names)), name) != LM_NONE;
}

static void warn_unset(const lm_pass *pass, const lm_draw *draw, const char *name)
{
    static const char *const fog[] = {"fogColor", "fogNear", "fogFar", "fogDensity"};
    if (!pass->warnings ||
        (draw->material->state.fog && lm_names_find(LM_STRING_NAMES(fog, LM_COUNT(fog)), name) != LM_NONE))
        return;
    const char *nearest = lm_names_nearest(LM_LIST_NAMES(draw->material->uniforms), name);
    LM_WARN(pass->warnings, LM_WARNING_UNSET_SHADER_INPUT, draw->object->label, LM_FACT_TEXT("uniform", name),
            LM_FACT_TEXT("similarUniform", nearest));
}

bool lm_uniforms_set_user(const lm_pass *pass, const lm_draw *draw, lm_error *err)
{
    for (size_t i = 0; i < pass->program->gl.uniforms.count && !lm_failed(err); i++) {
        const lm_program_input *input = &pass->program->gl.uniforms.items[i];
        const size_t index = lm_names_find(LM_LIST_NAMES(draw->material->uniforms), input->name);
        const lm_frame_uniform *given = index == LM_NONE ? NULL : &draw->material->uniforms.items[index];
        if (is_renderers(input->name, !given) || (lm_is_light_uniform(input->name) && !(given && given->number_count)))
            continue;
        if (!given && strcmp(input->name, "alphaTest") == 0 && input->type == GL_FLOAT) {
            lm_gl.Uniform1fv(input->location, 1, &(float){(float)draw->material->state.alpha_test});
            continue;
        }
        if (!given)
            warn_unset(pass, draw, input->name);
        if (input->first_unit >= 0)
            set_textures(pass, draw, input, given, err);
        else
            set_value(pass, draw, input, given, err);
    }
    return !lm_failed(err);
}
