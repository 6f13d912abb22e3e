/* program.h: the program of each variant, made once however many materials and scenes ask for the same text. */
#ifndef LM_SOURCE_SCENE_DRAW_PROGRAM_H
#define LM_SOURCE_SCENE_DRAW_PROGRAM_H

#include "core/frame/material_table.h"
#include "gl/program.h"
#include "source/scene/draw/variant.h"

/* The uniforms that the renderer sets, besides the values of core/frame/material_table.def. */
/* clang-format off */
#define LM_OWN_UNIFORMS(X) \
    X(modelMatrix) X(modelViewMatrix) X(normalMatrix) X(viewMatrix) X(projectionMatrix) X(cameraPosition) \
    X(isOrthographic) X(receiveShadow) X(toneMappingExposure) X(alphaTest) X(fogColor) X(fogNear) X(fogFar) \
    X(fogDensity) X(lmColor) X(lmEmissive) X(lmSpecular) X(lmNormalScale) \
    X(lmLightMapScale) X(lmPointSize) X(lmPointTransform) X(lmSprite) X(lmUvTransforms) X(lmAmbient) X(lmSky) \
    X(lmLightColors) X(lmLightPositions) X(lmLightDirections) X(lmLightCones) X(lmShadowMatrices) X(lmNormalBiases) \
    X(lmShadowSettings) X(lmShadowRanges) X(lmGuardScale) X(lmId) X(lmFirstInstance) X(lmShadowSizes) \
    X(lmCasterRange) X(clippingPlanes) X(lmProbe) X(lmAreaLights) X(lmSpotMapMatrices) X(lmEnvRotation) \
    X(lmEnvIntensity) X(lmAtlas) X(lmSheen) X(lmCoatNormalScale) X(lmBrush) X(lmAbsorption) \
    X(lmDepthPacking)
/* clang-format on */

#define LM_LOCATION_FIELD(name) GLint name;
typedef struct {
    lm_gl_program gl; /* unset when it cannot be drawn, for want of `missing_include` */
    const char *missing_include;
    struct {
        LM_OWN_UNIFORMS(LM_LOCATION_FIELD)
        GLint values[LM_VALUE_ROW_COUNT];
    } at;                 /* locations: -1 for one that it does not read */
    uint64_t pass_number; /* the last pass whose uniforms it was given */
} lm_program;

typedef struct {
    lm_arena *arena;
    lm_map by_text;
    lm_map by_variant;
} lm_programs;

lm_programs lm_programs_new(lm_arena *arena);
/* NULL on failure. */
lm_program *lm_programs_get(lm_programs *programs, const lm_variant *variant, lm_error *err);

#endif
