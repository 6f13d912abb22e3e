/* program.h: GL programs, each made once however many materials and scenes ask for the same text. */
#ifndef LM_SOURCE_SCENE_DRAW_PROGRAM_H
#define LM_SOURCE_SCENE_DRAW_PROGRAM_H

#include "gl/gl.h"
#include "source/scene/draw/variant.h"

/* The uniforms that the renderer sets. */
/* clang-format off */
#define LM_OWN_UNIFORMS(X) \
    X(modelMatrix) X(modelViewMatrix) X(normalMatrix) X(viewMatrix) X(projectionMatrix) X(cameraPosition) \
    X(isOrthographic) X(receiveShadow) X(toneMappingExposure) X(alphaTest) X(fogColor) X(fogNear) X(fogFar) \
    X(fogDensity) X(lmColor) X(lmEmissive) X(lmSpecular) X(lmFinish) X(lmNormalScale) X(lmDisplacement) \
    X(lmBakedIntensity) X(lmPointSize) X(lmPointTransform) X(lmSprite) X(lmUvTransforms) X(lmAmbient) X(lmSky) \
    X(lmLightColors) X(lmLightPositions) X(lmLightDirections) X(lmLightCones) X(lmShadowMatrices) X(lmNormalBiases) \
    X(lmShadowSettings) X(lmShadowRanges) X(lmGuardScale) X(lmId) X(lmFirstInstance) X(lmShadowSizes) \
    X(lmCasterRange)
/* clang-format on */

/* An active uniform or attribute. */
typedef struct {
    const char *name; /* an array's has no "[0]" */
    GLint location, count;
    GLenum type;
    bool is_array;
    GLint first_unit; /* of a sampler; -1 for the rest */
} lm_program_input;

#define LM_LOCATION_FIELD(name) GLint name;
typedef struct lm_program {
    GLuint handle; /* 0 when it cannot be drawn, for want of `missing_include` */
    const char *missing_include;
    struct {
        LM_OWN_UNIFORMS(LM_LOCATION_FIELD)
    } at; /* locations: -1 for one that it does not read */
    LM_LIST(lm_program_input) uniforms, attributes;
    uint64_t pass_number; /* the last pass whose uniforms it was given */
} lm_program;

typedef struct {
    lm_arena *arena;
    lm_map by_text;
    lm_map by_variant; /* holds the addresses of scenes' shaders, so it is dropped with them */
} lm_programs;

lm_programs lm_programs_new(lm_arena *arena);
/* NULL on failure. */
lm_program *lm_programs_get(lm_programs *programs, const lm_variant *variant, lm_error *err);

/* The first texture unit of a sampler, or -1 when the program does not read it. */
GLint lm_program_unit(const lm_program *program, const char *sampler);

#endif
