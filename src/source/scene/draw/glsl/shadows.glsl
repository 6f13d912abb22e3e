// How much of a light reaches this pixel, from 0 to 1. `settings` are its intensity, its bias and its radius in uv.
uniform vec3 lmShadowSettings[LM_SHADOWS];
uniform vec2 lmShadowRanges[LM_SHADOWS]; // near and far

#ifdef LM_HARD_SHADOWS
const int TAPS = 1;
vec2 tapOffset(int tap) { return vec2(0.0); }
#else
// A golden-angle spiral, turned by a different amount at each pixel.
const int TAPS = 5;
vec2 tapOffset(int tap) {
    float turn = PI2 * fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))));
    float angle = 2.399963229728653 * float(tap);
    vec2 unturned = sqrt((float(tap) + 0.5) / float(TAPS)) * vec2(cos(angle), sin(angle));
    return mat2(cos(turn), sin(turn), -sin(turn), cos(turn)) * unturned;
}
#endif

#ifdef LM_VARIANCE_SHADOWS
#include <lm_variance_shadows>
#define FLAT_MAP sampler2D
float filtered(sampler2D map, vec3 at, float radius) { return litByVariance(map, at); }
#else
#define FLAT_MAP sampler2DShadow
float filtered(sampler2DShadow map, vec3 at, float radius) {
    float lit = 0.0;
    for (int tap = 0; tap < TAPS; tap++)
        lit += texture(map, vec3(at.xy + radius * tapOffset(tap), at.z));
    return lit / float(TAPS);
}
#endif

float flatShadow(FLAT_MAP map, vec4 place, vec3 settings) {
    vec3 at = place.xyz / place.w + vec3(0.0, 0.0, settings.y);
    float lit = filtered(map, at, settings.z);
    bool mapped = all(greaterThanEqual(at.xy, vec2(0.0))) && all(lessThanEqual(at, vec3(1.0)));
    return mapped ? mix(1.0, lit, settings.x) : 1.0;
}

float cubeShadow(samplerCubeShadow map, vec3 fromLight, vec3 settings, vec2 range) {
    float depth = max3(abs(fromLight));
    float stored = range.y * (depth - range.x) / (depth * (range.y - range.x)) + settings.y;
    vec3 ray = normalize(fromLight);
    vec3 across = normalize(cross(ray, abs(ray.x) > abs(ray.z) ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0)));
    mat2x3 disc = settings.z * mat2x3(across, cross(ray, across));
    float lit = 0.0;
    for (int tap = 0; tap < TAPS; tap++)
        lit += texture(map, vec4(ray + disc * tapOffset(tap), stored));
    return depth >= range.x && depth <= range.y ? mix(1.0, lit / float(TAPS), settings.x) : 1.0;
}

#define CUBE_MAP samplerCubeShadow
LM_SHADOW_SAMPLERS
#define FLAT_SHADOW(map, i) flatShadow(map, lmShadowPlaces[i], lmShadowSettings[i])
#define CUBE_SHADOW(map, i) cubeShadow(map, lmShadowPlaces[i].xyz, lmShadowSettings[i], lmShadowRanges[i])
