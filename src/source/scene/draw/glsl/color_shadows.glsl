// shadows.glsl for releases before r182, whose maps hold depth as a colour and are filtered on a grid.
uniform vec3 lmShadowSettings[LM_SHADOWS]; // intensity, bias
uniform vec3 lmShadowSizes[LM_SHADOWS];    // width, height and radius, in texels
uniform vec2 lmShadowRanges[LM_SHADOWS];   // near and far

float litAt(sampler2D map, vec2 uv, float depth) { return step(depth, textureLod(map, uv, 0.0).r); }

#ifdef LM_VARIANCE_SHADOWS
#include <lm_variance_shadows>
#endif

float filtered(sampler2D map, vec3 at, vec3 size) {
    #if defined(LM_VARIANCE_SHADOWS)
    return litByVariance(map, at);
    #elif defined(LM_HARD_SHADOWS)
    return litAt(map, at.xy, at.z);
    #elif defined(LM_SOFT_SHADOWS)
    // A box three texels wide, which covers a part of the outer ones of four.
    vec2 texel = 1.0 / size.xy, part = fract(at.xy * size.xy + 0.5), corner = at.xy - part * texel;
    vec4 across = vec4(1.0 - part.x, 1.0, 1.0, part.x), up = vec4(1.0 - part.y, 1.0, 1.0, part.y);
    float lit = 0.0;
    for (int y = 0; y < 4; y++)
        for (int x = 0; x < 4; x++)
            lit += across[x] * up[y] * litAt(map, corner + vec2(x - 1, y - 1) * texel, at.z);
    return lit / 9.0;
    #else
    // The middle, and a ring of eight at the radius and at half of it.
    vec2 reach = (1.0 / size.xy) * size.z;
    float lit = litAt(map, at.xy, at.z);
    for (int tap = 0; tap < 9; tap++) {
        vec2 offset = vec2(tap % 3 - 1, tap / 3 - 1) * reach;
        if (tap != 4) lit += litAt(map, at.xy + offset, at.z) + litAt(map, at.xy + 0.5 * offset, at.z);
    }
    return lit / 17.0;
    #endif
}

float flatShadow(sampler2D map, vec4 place, vec3 settings, vec3 size) {
    vec3 at = place.xyz / place.w + vec3(0.0, 0.0, settings.y);
    bool mapped = all(greaterThanEqual(at.xy, vec2(0.0))) && all(lessThanEqual(at, vec3(1.0)));
    return mapped ? mix(1.0, filtered(map, at, size), settings.x) : 1.0;
}

// Where a direction lies on the sheet of tiles, drawn in from a tile's edge by a texel.
vec2 onSheet(vec3 ray, float texel) {
    float scale = 1.0 / max3(abs(ray));
    bvec3 faces = greaterThanEqual(abs(ray) * scale, vec3(1.0 - 1.5 * texel));
    vec3 at = ray * (scale * (1.0 - 2.0 * texel)), side = sign(at);
    vec2 spot = faces.z ? vec2(at.z > 0.0 ? 4.0 - at.x : at.x, at.y)
              : faces.x ? vec2(side.x * (at.z + 2.0), at.y)
                        : vec2(at.x + 2.0 * side.y + 2.0, side.y * at.z - 2.0);
    return spot / vec2(8.0, 4.0) + vec2(3.0 / 8.0, 3.0 / 4.0);
}

float cubeShadow(sampler2D map, vec3 fromLight, vec3 settings, vec3 size, vec2 range) {
    float away = length(fromLight), texel = 0.5 / size.y;
    float stored = (away - range.x) / (range.y - range.x) + settings.y;
    vec3 ray = normalize(fromLight);
    float lit = litAt(map, onSheet(ray, texel), stored);
    #ifndef LM_HARD_SHADOWS
    for (int corner = 0; corner < 8; corner++) {
        vec3 signs = 2.0 * vec3(corner & 1, corner >> 1 & 1, corner >> 2) - 1.0;
        lit += litAt(map, onSheet(ray + signs * (size.z * texel), texel), stored);
    }
    lit /= 9.0;
    #endif
    #ifndef LM_BEFORE_POINT_SHADOW_RANGE
    if (!(away >= range.x && away <= range.y)) lit = 1.0;
    #endif
    return mix(1.0, lit, settings.x);
}

#define FLAT_MAP sampler2D
#define CUBE_MAP sampler2D
LM_SHADOW_SAMPLERS
#define FLAT_SHADOW(map, i) flatShadow(map, lmShadowPlaces[i], lmShadowSettings[i], lmShadowSizes[i])
#define CUBE_SHADOW(map, i) \
    cubeShadow(map, lmShadowPlaces[i].xyz, lmShadowSettings[i], lmShadowSizes[i], lmShadowRanges[i])
