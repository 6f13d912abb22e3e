/* release.h: where older releases of three.js draw differently from r185, which a scene file follows. */
#ifndef LM_CORE_FRAME_RELEASE_H
#define LM_CORE_FRAME_RELEASE_H

#include <stdbool.h>

/* Each change, with the first release that has it. Shaders for an earlier one get the define LM_BEFORE_ and its name.
 */
/* clang-format off */
#define LM_CHANGES(X) \
    X(SCALED_LIGHT_UNIFORMS, 132) /* legacy units' factor of pi moves from the shaders to the uniforms */ \
    X(SRGB_TEXTURE_FORMAT, 137)   /* sRGB texels are decoded before they are filtered */ \
    X(OPAQUE_ALPHA, 137)          /* an opaque material writes an alpha of 1 */ \
    X(PIXEL_LAMBERT, 144)         /* Lambert is lit at each pixel, not at each vertex */ \
    X(SMOOTH_TOON, 144)           /* the default toon step is antialiased */ \
    X(ENCODED_FOG, 147)           /* a managed fog colour is encoded as the output is */ \
    X(CUT_OUT_SHADOWS, 147)       /* maps and the alpha test cut a shadow */ \
    X(ATLAS_BORDER, 148)          /* each face of a prefiltered environment has a border of a whole texel */ \
    X(PLAIN_BACKGROUND, 149)      /* an sRGB background is not tone mapped */ \
    X(SMOOTH_ANISOTROPY, 149)     /* anisotropy needs smooth filters */ \
    X(MAP_TRANSFORMS, 151)        /* each map has its own transform and uv set, and points may have uvs */ \
    X(TRANSMITTED_BACKS, 151)     /* glass shows its own back faces, and what it shows is always antialiased */ \
    X(SORTING_BY_SPHERE, 152)     /* depth is that of the bounding sphere, not of the origin */ \
    X(CLAMPED_LINEAR, 153)        /* linear tone mapping stops at 1 */ \
    X(TONE_ONLY_ON_CANVAS, 155)   /* what is drawn into a composer's buffer is not tone mapped */ \
    X(LIGHTS_BY_POSITION, 157)    /* the light functions take no GeometricContext */ \
    X(OPTIONAL_PROBES, 157)       /* a missing normal no longer blackens ambient light */ \
    X(UNIT_BUMPS, 158)            /* a bump's height no longer depends on the size of a pixel */ \
    X(INSTANCED_TANGENTS, 159)    /* an instance's matrix turns its tangents */ \
    X(CLAMPED_AGX, 161)           /* AgX stays within 0 and 1 */ \
    X(SMOOTH_COVERAGE, 161)       /* alphaToCoverage keeps an opaque material's alpha, and softens the alpha test */ \
    X(POINT_SHADOW_RANGE, 163)    /* what is outside a point light's shadow camera is lit */ \
    X(ENVIRONMENT_INTENSITY, 163) /* the scene, not each material, says how strong its environment is */ \
    X(NEUTRAL_PEAK, 164)          /* neutral tone mapping fades to its peak, not to white */ \
    X(TRANSMITTED_CLEAR, 164)     /* glass shows the background colour in linear light */ \
    X(SORTING_IN_CLIP_SPACE, 167) /* depth is not divided by w */ \
    X(LUMINANCE_IN_PREFIX, 167)   /* luminance() needs no include */ \
    X(COVERAGE_SHADOWS, 176)      /* alphaToCoverage cuts a shadow at a half */ \
    X(PREMULTIPLIED_BLENDS, 178)  /* multiply and subtractive blending need premultipliedAlpha */ \
    X(SMOOTH_WIREFRAMES, 178)     /* a wireframe ignores flatShading */ \
    X(SPRITE_CENTER_CULLING, 178) /* a sprite's sphere allows for its centre */ \
    X(MULTIPLE_SCATTERING, 181)   /* rough metal keeps the energy of direct light */ \
    X(GGX_ENVIRONMENT, 181)       /* environments are blurred by GGX, and weighed by a table, not by a fit */ \
    X(SINGLE_FRESNEL, 182)        /* that term is divided by the mean Fresnel factor, not its square */ \
    X(CONSERVED_LOBES, 182)       /* metal and non-metal take an environment apart, and sheen takes what it gives */ \
    X(DEPTH_SHADOWS, 182)         /* shadow maps are depth textures, with a spiral of five taps */ \
    X(UNSCALED_VIEW, 183)         /* a camera's scale is left out of its view */ \
    X(COATED_AREA_LIGHTS, 183)    /* an area light shows in a clearcoat, and heeds specularIntensity */ \
    X(MATTE_ENVIRONMENT, 183)     /* the scene's environment lights Lambert and Phong too */ \
    X(SORTING_BY_VARIANT, 183)    /* plain meshes precede instanced ones of the same material */ \
    X(FLAT_WITHOUT_NORMALS, 183)  /* a lit mesh with no normals is shaded flat */ \
    X(PREMULTIPLIED_SHADOW, 183)  /* a shadow material honours premultipliedAlpha */ \
    X(FOUR_PART_COLOR, 183)       /* vColor is always a vec4 */ \
    X(PACKED_NORMALS, 184)        /* a normal map of two channels implies its z */ \
    X(PLAIN_WIREFRAMES, 185)      /* a wireframe ignores its bump map */ \
    X(INVERSE_ROTATION, 184)      /* an environment is read through its inverse rotation, not its negated angles */ \
    X(SHADOWS_WITHOUT_NORMALS, 184) /* a mesh with no normals receives shadows */ \
    X(UNFLIPPED_TANGENTS, 185)    /* a back side keeps its tangent, and flat shading flips a normal map */
/* clang-format on */

#define LM_CHANGE_REVISION(name, revision) LM_SINCE_##name = (revision),
enum { LM_CHANGES(LM_CHANGE_REVISION) LM_OWN_REVISION = 185 };

/* A revision of 0 stands for r185. */
static inline bool lm_revision_is_before(int revision, int since)
{
    return revision > 0 && revision < since;
}
#define LM_BEFORE(revision, change) lm_revision_is_before(revision, LM_SINCE_##change)

#endif
