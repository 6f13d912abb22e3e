// Reading surroundings: a plain cube map, or the prefiltered atlas that prefilter.h describes.
//: lm_atlas
uniform sampler2D lmEnvMap;
uniform vec3 lmAtlas; // the width and height of a texel, and the mip of the sharpest level

// A direction's place on its face, from 0 to 1, and then that face's column and row.
vec4 placeOnFace(vec3 towards) {
    vec3 size = abs(towards), side = sign(towards);
    bool isX = size.x > size.z && size.x > size.y, isZ = size.x <= size.z && size.z > size.y;
    vec2 across = isX ? vec2(side.x * towards.z, towards.y)
                : isZ ? vec2(-side.z * towards.x, towards.y) : vec2(-towards.x, -side.y * towards.z);
    float along = isX ? towards.x : isZ ? towards.z : towards.y;
    return vec4(0.5 * (across / abs(along) + 1.0), isX ? 0.0 : isZ ? 2.0 : 1.0, along > 0.0 ? 0.0 : 1.0);
}

vec3 atlasLevel(vec4 place, float mip) {
    float side = exp2(max(mip, 4.0));
    #ifdef LM_BEFORE_ATLAS_BORDER
    vec2 texel = place.xy * (side - 1.0) + 0.5;
    #else
    vec2 texel = place.xy * (side - 2.0) + 1.0;
    #endif
    texel += side * place.zw + vec2(48.0 * max(4.0 - mip, 0.0), 4.0 * (exp2(lmAtlas.z) - side));
    return textureLod(lmEnvMap, texel * lmAtlas.xy, 0.0).rgb;
}

// The rough levels stand at a roughness of 1, 0.8, 0.4, 0.305 and 0.21, with straight lines between.
float mipOf(float rough) {
    vec4 steps = clamp((vec4(1.0, 0.8, 0.4, 0.305) - rough) / vec4(0.2, 0.4, 0.095, 0.095), 0.0, 1.0);
    float mip = rough >= 0.21 ? dot(steps, vec4(1.0, 3.0, 1.0, 1.0)) - 2.0 : -2.0 * log2(1.16 * rough);
    return min(mip, lmAtlas.z);
}

vec3 blurredTowards(vec3 towards, float rough) {
    vec4 place = placeOnFace(towards);
    float mip = mipOf(rough), lower = floor(mip);
    return mix(atlasLevel(place, lower), atlasLevel(place, ceil(mip)), mip - lower);
}

// What a material reads. Its directions are in view space.
//: lm_env_map_light
#include <lm_atlas>
uniform mat3 lmEnvRotation;
uniform float lmEnvIntensity;

vec3 onEnvMap(vec3 towards) { return lmEnvRotation * (towards * mat3(viewMatrix)); }
vec3 meanRadiance(vec3 normal) { return lmEnvIntensity * atlasLevel(placeOnFace(onEnvMap(normal)), -2.0); }

// A rough surface's reflection leans to its normal.
vec3 reflectedRadiance(vec3 eye, vec3 normal, float rough) {
    #ifdef LM_BEFORE_GGX_ENVIRONMENT
    float lean = pow2(rough);
    #else
    float lean = pow4(rough);
    #endif
    return lmEnvIntensity * blurredTowards(onEnvMap(mix(reflect(-eye, normal), normal, lean)), rough);
}

// The older materials' way, for both stages. `place` and `normal` are in view space, and the result is in the world.
//: lm_env_map_ray
uniform float lm_refraction_ratio;
vec3 mirroredRay(vec3 place, vec3 normal) {
    vec3 ray = isOrthographic ? vec3(0.0, 0.0, -1.0) : normalize(place);
    #ifdef LM_ENV_REFRACTS
    return refract(ray, normal, lm_refraction_ratio) * mat3(viewMatrix);
    #else
    return reflect(ray, normal) * mat3(viewMatrix);
    #endif
}

//: lm_env_map_mirror
uniform samplerCube lmEnvMap;
uniform mat3 lmEnvRotation;
uniform float lm_reflectivity;
vec3 withMirrored(vec3 light, vec3 ray) {
    vec3 mirrored = texture(lmEnvMap, lmEnvRotation * ray).rgb;
    float share = lm_reflectivity;
    #ifdef LM_SPECULAR_MAP
    share *= texture(LM_SPECULAR_MAP, LM_SPECULAR_UV).r;
    #endif
    #if defined(LM_ENV_ADDED)
    return light + mirrored * share;
    #elif defined(LM_ENV_MIXED)
    return mix(light, mirrored, share);
    #else
    return mix(light, light * mirrored, share);
    #endif
}

// The rest are screen passes, whose lmUv runs from -1 to 1. This is the background.
//: lm_surroundings
#ifdef LM_ENV_BLURRED
#include <lm_atlas>
#else
uniform samplerCube lmEnvMap;
#endif
uniform mat4 projectionMatrix;
uniform mat3 lmEnvRotation;
uniform float lmEnvIntensity, blurriness;
uniform vec2 toSample; // from the pixel's centre to the sample that is being drawn
varying vec2 lmUv;

vec3 exitFromBox(vec2 inView) {
    vec3 start = vec3(inView, 0.0) * mat3(viewMatrix), ahead = vec3(0.0, 0.0, -1.0) * mat3(viewMatrix);
    ahead = mix(ahead, vec3(1e-9), equal(ahead, vec3(0.0)));
    vec3 exits = (0.5 * sign(ahead) - start) / ahead;
    return start + min(exits.x, min(exits.y, exits.z)) * ahead;
}

void main() {
    vec2 lens = vec2(projectionMatrix[0].x, projectionMatrix[1].y);
    vec3 towards = vec3((lmUv + projectionMatrix[2].xy) / lens, -1.0) * mat3(viewMatrix);
    // three.js draws a box of side 1 round the camera, and an orthographic one sees it at that size.
    if (isOrthographic) {
        towards = exitFromBox((lmUv - projectionMatrix[3].xy) / lens);
        vec3 atSample = exitFromBox((lmUv + toSample - projectionMatrix[3].xy) / lens);
        if (any(greaterThan(abs(atSample), vec3(0.50001)))) discard;
    }
    #ifdef LM_ENV_BLURRED
    gl_FragColor = vec4(blurredTowards(lmEnvRotation * towards, blurriness), 1.0);
    #else
    gl_FragColor = texture(lmEnvMap, lmEnvRotation * towards);
    #endif
    #ifdef LM_DECODED_LATE
    gl_FragColor = sRGBTransferEOTF(gl_FragColor);
    #endif
    gl_FragColor.rgb *= lmEnvIntensity;
    #include <tonemapping_fragment>
    #include <colorspace_fragment>
}

// One face, from a panorama or a cube. A sun may be brighter than a half float holds.
//: lm_unfold
#include <common>
uniform mat3 face;
varying vec2 lmUv;
#ifdef LM_ENV_CUBE
uniform samplerCube source;
void main() { gl_FragColor = min(texture(source, face * vec3(lmUv, 1.0)), 65504.0); }
#else
uniform sampler2D source;
void main() { gl_FragColor = min(texture(source, equirectUv(normalize(face * vec3(lmUv, 1.0)))), 65504.0); }
#endif

// One face of a level: the mean of another over `directions`, turned from +z to each texel's own.
//: lm_prefilter
#include <lm_atlas>
uniform mat3 face;
uniform float mip;
uniform int count;
uniform vec3 directions[256];
varying vec2 lmUv;

void main() {
    vec3 normal = normalize(face * vec3(lmUv, 1.0));
    vec3 across = normalize(cross(abs(normal.z) < 0.999 ? vec3(0.0, 0.0, 1.0) : vec3(1.0, 0.0, 0.0), normal));
    mat3 axes = mat3(across, cross(normal, across), normal);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < count; i++)
        sum += directions[i].z * vec4(atlasLevel(placeOnFace(axes * directions[i]), mip), 1.0);
    gl_FragColor = sum / sum.a;
}
