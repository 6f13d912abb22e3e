// From light to the value that is blended: tone curves, the sRGB encoding, fog, premultiplying and dither.
// core/color/tone.c holds the same curves as arithmetic.
//: lm_tone_curves
#ifndef saturate
#define saturate(x) clamp(x, 0.0, 1.0)
#endif
uniform float toneMappingExposure;

#ifdef LM_BEFORE_CLAMPED_LINEAR
vec3 LinearToneMapping(vec3 light) { return light * toneMappingExposure; }
#else
vec3 LinearToneMapping(vec3 light) { return saturate(light * toneMappingExposure); }
#endif

vec3 ReinhardToneMapping(vec3 light) {
    vec3 exposed = light * toneMappingExposure;
    return saturate(exposed / (1.0 + exposed));
}

vec3 CineonToneMapping(vec3 light) {
    vec3 x = max(light * toneMappingExposure - 0.004, 0.0);
    return pow(x * (6.2 * x + 0.5) / (x * (6.2 * x + 1.7) + 0.06), vec3(2.2));
}

#ifdef LM_BEFORE_LUMINANCE_IN_PREFIX
#define OptimizedCineonToneMapping CineonToneMapping
#endif

vec3 ACESFilmicToneMapping(vec3 light) {
    vec3 x = mat3(0.59719, 0.07600, 0.02840, 0.35458, 0.90834, 0.13383, 0.04823, 0.01566, 0.83777)
           * (light * (toneMappingExposure / 0.6));
    vec3 fitted = (x * (x + 0.0245786) - 0.000090537) / (x * (0.983729 * x + 0.432951) + 0.238081);
    return saturate(mat3(1.60475, -0.10208, -0.00327, -0.53108, 1.10813, -0.07276, -0.07367, -0.00605, 1.07602) * fitted);
}

vec3 AgXToneMapping(vec3 light) {
    const mat3 toRec2020 = mat3(0.6274, 0.0691, 0.0164, 0.3293, 0.9195, 0.0880, 0.0433, 0.0113, 0.8956);
    const mat3 fromRec2020 = mat3(1.6605, -0.1246, -0.0182, -0.5876, 1.1329, -0.1006, -0.0728, -0.0083, 1.1187);
    const mat3 inset = mat3(0.856627153, 0.137318973, 0.111898213, 0.095121241, 0.761241991, 0.076799419,
                            0.048251606, 0.101439036, 0.811302368);
    const mat3 outset = mat3(1.127100582, -0.141329763, -0.141329763, -0.110606643, 1.157823702, -0.110606643,
                             -0.016493939, -0.016493939, 1.251936407);
    const float darkestStop = -12.47393, brightestStop = 4.026069;
    vec3 stops = log2(max((inset * toRec2020) * (light * toneMappingExposure), 1e-10));
    vec3 x = saturate((stops - darkestStop) / (brightestStop - darkestStop));
    vec3 curved = (((((15.5 * x - 40.14) * x + 31.96) * x - 6.868) * x + 0.4298) * x + 0.1191) * x - 0.00232;
    vec3 mapped = fromRec2020 * pow(max(outset * curved, 0.0), vec3(2.2));
    #ifdef LM_BEFORE_CLAMPED_AGX
    return mapped;
    #else
    return saturate(mapped);
    #endif
}

vec3 NeutralToneMapping(vec3 light) {
    const float knee = 0.76, room = 1.0 - knee;
    vec3 exposed = light * toneMappingExposure;
    float least = min(exposed.r, min(exposed.g, exposed.b));
    vec3 lowered = exposed - (least < 0.08 ? least - 6.25 * least * least : 0.04);
    float peak = max(lowered.r, max(lowered.g, lowered.b));
    if (peak < knee) return lowered;
    float squeezed = 1.0 - room * room / (peak + room - knee);
    #ifdef LM_BEFORE_NEUTRAL_PEAK
    const float white = 1.0;
    #else
    float white = squeezed;
    #endif
    return mix(vec3(white), lowered * (squeezed / peak), 1.0 / (0.15 * (peak - squeezed) + 1.0));
}

// A shader that is not tone mapped may ask for the curves, to call them itself.
//: tonemapping_pars_fragment
#ifndef TONE_MAPPING
#include <lm_tone_curves>
#endif

//: tonemapping_fragment
#ifdef TONE_MAPPING
gl_FragColor.rgb = toneMapping(gl_FragColor.rgb);
#endif

//: colorspace_pars_fragment
#ifndef LM_TRANSFER_CURVES
#define LM_TRANSFER_CURVES
vec4 LinearTransferOETF(vec4 light) { return light; }
vec4 sRGBTransferOETF(vec4 light) {
    vec3 curved = 1.055 * pow(light.rgb, vec3(0.41666)) - 0.055;
    return vec4(mix(curved, 12.92 * light.rgb, lessThanEqual(light.rgb, vec3(0.0031308))), light.a);
}
vec4 sRGBTransferEOTF(vec4 encoded) {
    vec3 curved = pow((encoded.rgb + 0.055) / 1.055, vec3(2.4));
    return vec4(mix(curved, encoded.rgb / 12.92, lessThanEqual(encoded.rgb, vec3(0.04045))), encoded.a);
}
#ifdef LM_BEFORE_LUMINANCE_IN_PREFIX
vec4 LinearToLinear(vec4 light) { return light; }
vec4 LinearTosRGB(vec4 light) { return sRGBTransferOETF(light); }
#endif
#ifdef LM_BEFORE_SRGB_TEXTURE_FORMAT
vec4 sRGBToLinear(vec4 encoded) { return sRGBTransferEOTF(encoded); }
#endif
#endif

//: colorspace_fragment
gl_FragColor = linearToOutputTexel(gl_FragColor);

//: fog_pars_vertex
#ifdef USE_FOG
varying float vFogDepth;
#endif

//: fog_vertex
#ifdef USE_FOG
vFogDepth = -mvPosition.z;
#endif

//: fog_pars_fragment
#ifdef USE_FOG
varying float vFogDepth;
uniform vec3 fogColor;
#ifdef FOG_EXP2
uniform float fogDensity;
#else
uniform float fogNear, fogFar;
#endif
#endif

//: fog_fragment
#ifdef USE_FOG
#ifdef FOG_EXP2
float fogFactor = 1.0 - exp(-(fogDensity * vFogDepth) * (fogDensity * vFogDepth));
#else
float fogFactor = smoothstep(fogNear, fogFar, vFogDepth);
#endif
gl_FragColor.rgb = mix(gl_FragColor.rgb, fogColor, fogFactor);
#endif

//: premultiplied_alpha_fragment
#ifdef PREMULTIPLIED_ALPHA
gl_FragColor.rgb *= gl_FragColor.a;
#endif

//: dithering_pars_fragment
#ifdef DITHERING
vec3 dithering(vec3 encoded) { return encoded + vec3(1.0, -1.0, 1.0) * ((0.5 - rand(gl_FragCoord.xy)) / 255.0); }
#endif

//: dithering_fragment
#ifdef DITHERING
gl_FragColor.rgb = dithering(gl_FragColor.rgb);
#endif

//: opaque_fragment
#ifdef OPAQUE
diffuseColor.a = 1.0;
#endif
gl_FragColor = vec4(outgoingLight, diffuseColor.a);
