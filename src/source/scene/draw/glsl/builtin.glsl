// Every built-in material. variant_text.c defines its kind, and for each map LM_X_MAP (a sampler) and LM_X_UV.
// The maps, and the uniforms named lm_*, are the rows of core/frame/material_table.def.
//: lm_builtin_shared
#include <common>
#include <color_pars_vertex>
#if LM_SAMPLERS > 0
uniform sampler2D lmMaps[LM_SAMPLERS];
#endif
#if LM_UV_SETS > 0
uniform mat3 lmUvTransforms[LM_UV_SETS];
varying vec2 lmUv[LM_UV_SETS];
#endif
#ifdef LM_NORMALS
varying vec3 vViewPosition;
#include <normal_pars_vertex>
#endif
#if LM_SHADOWS > 0
varying vec4 lmShadowPlaces[LM_SHADOWS];
#endif
#if defined(LM_WRITES_DEPTH) || defined(LM_WRITES_DISTANCE) || defined(LM_DEPTH)
varying vec4 lmCasterPlace;
#endif
#ifdef LM_VERTEX_LIT
varying vec3 lmDirect[2], lmIndirect[2]; // on the front and on the back
#endif
#ifdef LM_ENV_BY_VERTEX
varying vec3 lmMirroredRay;
#endif
#ifdef LM_ANISOTROPY
varying vec2 lmPlainUv;
#endif
#ifdef LM_ALPHA_HASH
varying vec3 lmOwnPlace;
#endif
#ifdef LM_DASHED
varying float lmAlongLine;
#endif

//: lm_builtin_vertex
#include <lm_builtin_shared>
#include <fog_pars_vertex>
#include <clipping_planes_pars_vertex>
#ifdef LM_ENV_BY_VERTEX
#include <lm_env_map_ray>
#endif
#ifdef LM_DASHED
attribute float lineDistance;
uniform float lm_dash_scale;
#endif
uniform float lm_displacement_scale, lm_displacement_bias;
uniform vec2 lmPointSize;    // in pixels, and the depth at which an attenuated point has that size
uniform vec4 lmSprite;       // its centre, then the cosine and sine of its rotation
#if LM_SHADOWS > 0
uniform mat4 lmShadowMatrices[LM_SHADOWS];
uniform float lmNormalBiases[LM_SHADOWS];
#endif

#ifdef LM_VERTEX_LIT
#define FLAT_SHADOW(map, i) 1.0
#define CUBE_SHADOW(map, i) 1.0
#include <lm_light_sum>

void lightSide(int side, vec3 normal) {
    facing = normal;
    irradiance = vec3(0.0);
    LM_ADD_LIGHTS
    lmDirect[side] = irradiance;
    lmIndirect[side] = indirectLight(normal);
}
#endif

vec4 spriteCorner() {
    vec4 origin = modelViewMatrix[3];
    vec2 extent = vec2(length(modelMatrix[0].xyz), length(modelMatrix[1].xyz));
    #ifndef USE_SIZEATTENUATION
    if (!isOrthographic) extent *= -origin.z;
    #endif
    vec2 corner = (position.xy - (lmSprite.xy - 0.5)) * extent;
    return origin + vec4(mat2(lmSprite.z, lmSprite.w, -lmSprite.w, lmSprite.z) * corner, 0.0, 0.0);
}

void main() {
    LM_SET_UVS
    #include <color_vertex>
    #include <begin_vertex>
    #if defined(LM_NORMALS) || defined(LM_ENV_BY_VERTEX) || LM_SHADOWS > 0
    #include <beginnormal_vertex>
    #include <defaultnormal_vertex>
    #endif
    #ifdef LM_DISPLACEMENT_MAP
    vec2 displacement = vec2(lm_displacement_scale, lm_displacement_bias);
    transformed += normalize(normal) * dot(displacement, vec2(texture(LM_DISPLACEMENT_MAP, LM_DISPLACEMENT_UV).r, 1.0));
    #endif

    #ifdef LM_SPRITE
    vec4 mvPosition = spriteCorner();
    gl_Position = projectionMatrix * mvPosition;
    #else
    #include <project_vertex>
    #endif
    #include <fog_vertex>
    #include <clipping_planes_vertex>
    #ifdef LM_ENV_BY_VERTEX
    lmMirroredRay = mirroredRay(mvPosition.xyz, normalize(transformedNormal));
    #endif
    #ifdef LM_ANISOTROPY
    lmPlainUv = uv;
    #endif
    #ifdef LM_ALPHA_HASH
    lmOwnPlace = position;
    #endif
    #ifdef LM_DASHED
    lmAlongLine = lm_dash_scale * lineDistance;
    #endif

    #ifdef LM_SIZED_POINTS
    gl_PointSize = lmPointSize.x;
    #ifdef USE_SIZEATTENUATION
    if (!isOrthographic) gl_PointSize *= lmPointSize.y / -mvPosition.z;
    #endif
    #endif

    #ifdef LM_NORMALS
    vViewPosition = -mvPosition.xyz;
    #include <normal_vertex>
    #endif
    #ifdef LM_VERTEX_LIT
    lightSide(0, normalize(transformedNormal));
    #ifdef DOUBLE_SIDED
    lightSide(1, -normalize(transformedNormal));
    #endif
    #endif
    #if defined(LM_WRITES_DEPTH) || defined(LM_DEPTH)
    lmCasterPlace = gl_Position;
    #elif defined(LM_WRITES_DISTANCE)
    lmCasterPlace = mvPosition;
    #endif

    #if LM_SHADOWS > 0
    #include <worldpos_vertex>
    #ifdef HAS_NORMAL
    vec4 outwards = vec4(inverseTransformDirection(transformedNormal, viewMatrix), 0.0);
    #else
    const vec4 outwards = vec4(0.0);
    #endif
    for (int i = 0; i < LM_SHADOWS; i++)
        lmShadowPlaces[i] = lmShadowMatrices[i] * (worldPosition + lmNormalBiases[i] * outwards);
    #endif
}

//: lm_builtin_fragment
#include <lm_builtin_shared>
#include <fog_pars_fragment>
#include <alphatest_pars_fragment>
#include <dithering_pars_fragment>
#include <clipping_planes_pars_fragment>
uniform float lm_dash_size, lm_gap_size;
uniform vec4 lmColor;
uniform vec2 lmCasterRange;
uniform float lm_ao_map_intensity, lmLightMapScale;
#ifdef LM_POINT_COORDS
uniform mat3 lmPointTransform;
#define LM_POINT_UV (lmPointTransform * vec3(gl_PointCoord.x, 1.0 - gl_PointCoord.y, 1.0)).xy
#endif

float unoccluded() {
    #ifdef LM_OCCLUSION_MAP
    return 1.0 + lm_ao_map_intensity * (texture(LM_OCCLUSION_MAP, LM_OCCLUSION_UV).r - 1.0);
    #else
    return 1.0;
    #endif
}

// The sRGB encoding from 0 to 1, as a polynomial in the fourth root. It is within 0.001 of a level, at half pow's cost.
vec3 encodeMapped(vec3 light) {
    vec3 x = sqrt(sqrt(light));
    vec3 curved = (((((0.0648819 * x - 0.3060762) * x + 0.6388447) * x - 0.8390459) * x + 1.3602467) * x + 0.1407918) * x - 0.0596420;
    return mix(curved, 12.92 * light, lessThanEqual(light, vec3(0.0031308)));
}

#ifdef LM_UNSHADOWED
#define FLAT_SHADOW(map, i) 1.0
#define CUBE_SHADOW(map, i) 1.0
#elif LM_SHADOWS > 0 && defined(LM_BEFORE_DEPTH_SHADOWS)
#include <lm_color_shadows>
#elif LM_SHADOWS > 0
#include <lm_shadows>
#endif
#ifdef LM_NORMALS
#include <lm_normals>
#endif
#ifdef LM_LIT
#include <lm_lighting>
#endif

#ifdef LM_ENV_CUBE
#include <lm_env_map_ray>
#include <lm_env_map_mirror>
#endif
#ifdef LM_ALPHA_HASH
#include <lm_alpha_hash>
#endif

#ifdef LM_DEPTH
#include <packing>
uniform int lmDepthPacking;
// With fewer channels, the last one holds all that is left over.
vec4 depthColor() {
    float depth = 0.5 * lmCasterPlace.z / lmCasterPlace.w + 0.5;
    vec4 digits = packDepthToRGBA(depth);
    vec2 rest = depth >= 1.0 ? vec2(1.0) : fract(depth * vec2(256.0, 65536.0));
    return lmDepthPacking == 0 ? vec4(vec3(1.0 - depth), lmColor.a) : lmDepthPacking == 1 ? digits
         : lmDepthPacking == 2 ? vec4(digits.rg, rest.y, 1.0) : vec4(digits.r, rest.x, 0.0, 1.0);
}
#endif

#ifdef LM_MATCAP
vec3 matcap(vec3 normal) {
    vec3 eye = normalize(vViewPosition), right = normalize(vec3(eye.z, 0.0, -eye.x));
    vec2 onBall = 0.5 + 0.495 * vec2(dot(right, normal), dot(cross(eye, right), normal));
    #ifdef LM_MATCAP_MAP
    return LM_MATCAP_DECODED(texture(LM_MATCAP_MAP, onBall)).rgb;
    #else
    return vec3(0.2 + 0.6 * onBall.y);
    #endif
}
#endif

void main() {
    vec4 diffuseColor = lmColor;
    #include <clipping_planes_fragment>
    #ifdef LM_DASHED
    if (mod(lmAlongLine, lm_dash_size + lm_gap_size) > lm_dash_size) discard;
    #endif
    #ifdef LM_COLOR_MAP
    diffuseColor *= LM_COLOR_DECODED(texture(LM_COLOR_MAP, LM_COLOR_UV));
    #endif
    #include <color_fragment>
    #ifdef LM_ALPHA_MAP
    diffuseColor.a *= texture(LM_ALPHA_MAP, LM_ALPHA_UV).g;
    #endif
    #include <alphatest_fragment>
    #ifdef LM_ALPHA_HASH
    if (diffuseColor.a < hashedThreshold(lmOwnPlace)) discard;
    #endif

    #ifdef LM_NORMALS
    #include <normal_fragment_begin>
    normal = detailedNormal(normal, faceDirection);
    #endif

    float covering = 1.0; // below 1 where glass lets the page show through
    #if defined(LM_LIT)
    vec3 outgoingLight = shade(diffuseColor.rgb, covering, normal, nonPerturbedNormal, faceDirection);
    #elif defined(LM_MATCAP)
    vec3 outgoingLight = diffuseColor.rgb * matcap(normal);
    #elif defined(LM_NORMAL)
    vec3 outgoingLight = 0.5 + 0.5 * normal;
    #elif defined(LM_LIGHT_MAP)
    vec3 baked = LM_LIGHT_DECODED(texture(LM_LIGHT_MAP, LM_LIGHT_UV)).rgb * lmLightMapScale;
    vec3 outgoingLight = diffuseColor.rgb * baked * (RECIPROCAL_PI * unoccluded());
    #else
    vec3 outgoingLight = diffuseColor.rgb * unoccluded();
    #endif
    #if defined(LM_ENV_BY_VERTEX)
    outgoingLight = withMirrored(outgoingLight, lmMirroredRay);
    #elif defined(LM_ENV_CUBE)
    outgoingLight = withMirrored(outgoingLight, mirroredRay(-vViewPosition, normal));
    #endif
    #ifdef LM_SHADOW_CATCHER
    diffuseColor.a *= 1.0 - (LM_SHADOW_MASK);
    #endif

    #include <opaque_fragment>
    gl_FragColor.a *= covering;
    #if defined(LM_DEPTH)
    gl_FragColor = depthColor();
    #elif !defined(LM_NORMAL)
    #include <tonemapping_fragment>
    #if defined(TONE_MAPPING) && !defined(LM_LINEAR_OUTPUT) && !defined(LM_BEFORE_CLAMPED_AGX)
    gl_FragColor.rgb = encodeMapped(gl_FragColor.rgb);
    #else
    #include <colorspace_fragment>
    #endif
    #include <fog_fragment>
    #include <premultiplied_alpha_fragment>
    #include <dithering_fragment>
    #endif
    #if defined(LM_WRITES_DEPTH)
    gl_FragColor.r = 0.5 * lmCasterPlace.z / lmCasterPlace.w + 0.5;
    #elif defined(LM_WRITES_DISTANCE)
    gl_FragColor.r = saturate((length(lmCasterPlace.xyz) - lmCasterRange.x) / (lmCasterRange.y - lmCasterRange.x));
    #endif
}
