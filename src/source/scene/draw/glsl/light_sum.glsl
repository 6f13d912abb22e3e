// The light that reaches a point, for Lambert, toon, Phong and standard shading, in view space.
// LM_ADD_LIGHTS is one call for each light.
uniform vec3 lmAmbient; // with lmSky, every ambient and hemisphere light: their sum is linear in the normal
uniform mat3 lmSky;
uniform vec4 lmSpecular; // f0, then Phong's shininess or a standard material's f90
uniform float lm_roughness, lm_metalness;
#ifdef LM_STANDARD
uniform sampler2D lmDfg;
#endif
#if LM_LIGHTS > 0
uniform vec4 lmLightColors[LM_LIGHTS];     // w: the distance it reaches, or 0
uniform vec4 lmLightPositions[LM_LIGHTS];  // w: decay
uniform vec3 lmLightDirections[LM_LIGHTS];
uniform vec2 lmLightCones[LM_LIGHTS];      // cosines at the edge and where the penumbra starts
#endif

// The surface at this pixel, and the light gathered on it so far.
vec3 facing, toEye, f0, irradiance, gloss;
float roughness, f90, eyeCosine;
vec3 eyeScatter; // the part of the multiple scattering that is the same for every light
float eyeLoss;

vec3 averageFresnel(vec3 headOn) { return headOn + (1.0 - headOn) * 0.047619; }

#ifdef LM_STANDARD
// f0 is a mix of these two. Older releases know only the mix, so there both hold it.
vec3 nonMetalF0, metalF0;
float metalness;

// GGX with height-correlated Smith visibility.
float ggx(float rough, float halfwayCosine, float lightCosine, float viewCosine) {
    float alpha2 = pow4(rough);
    float spread = pow2(halfwayCosine) * (alpha2 - 1.0) + 1.0;
    float masking = lightCosine * sqrt(alpha2 + (1.0 - alpha2) * pow2(viewCosine))
                  + viewCosine * sqrt(alpha2 + (1.0 - alpha2) * pow2(lightCosine));
    return 0.5 * RECIPROCAL_PI * alpha2 / (spread * spread * max(masking, EPSILON));
}

// The weights of f0 and f90 in that lobe's integral: a table, or in older releases Karis's fit.
vec2 splitSum(float rough, float cosine) {
    #ifdef LM_BEFORE_GGX_ENVIRONMENT
    vec4 line = rough * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
    return vec2(-1.04, 1.04) * (min(line.x * line.x, exp2(-9.28 * cosine)) * line.x + line.y) + line.zw;
    #else
    return texture(lmDfg, vec2(rough, cosine)).rg;
    #endif
}

#include <lm_lobes>

// One bounce, plus the energy that a single bounce loses.
vec3 reflectance(vec3 toLight, float lightCosine) {
    vec3 halfway = normalize(toLight + toEye);
    vec3 fresnel = F_Schlick(f0, f90, saturate(dot(toEye, halfway)));
    #ifdef LM_IRIDESCENCE
    fresnel = mix(fresnel, mix(filmOnNonMetal, filmOnMetal, metalness), film);
    #endif
    #ifdef LM_ANISOTROPY
    float lobe = brushedGgx(toLight, halfway, lightCosine);
    #else
    float lobe = ggx(roughness, saturate(dot(facing, halfway)), lightCosine, eyeCosine);
    #endif
    #ifdef LM_BEFORE_MULTIPLE_SCATTERING
    const vec3 bounced = vec3(0.0);
    #else
    vec2 dfg = textureLod(lmDfg, vec2(roughness, lightCosine), 0.0).rg;
    float loss = eyeLoss * (1.0 - dfg.x - dfg.y);
    vec3 kept = averageFresnel(f0);
    #ifdef LM_BEFORE_SINGLE_FRESNEL
    kept *= kept;
    #endif
    vec3 bounced = eyeScatter * (f0 * dfg.x + f90 * dfg.y) * loss / (1.0 - loss * kept + EPSILON);
    #endif
    return fresnel * lobe + bounced;
}
#elif defined(LM_PHONG)
vec3 reflectance(vec3 toLight, float lightCosine) {
    vec3 halfway = normalize(toLight + toEye);
    float lobe = 0.25 * RECIPROCAL_PI * (0.5 * lmSpecular.w + 1.0) * pow(saturate(dot(facing, halfway)), lmSpecular.w);
    return F_Schlick(lmSpecular.rgb, 1.0, saturate(dot(toEye, halfway))) * lobe;
}
#endif

#ifdef LM_TOON
float toonStep(float cosine) {
    float ramp = 0.5 + 0.5 * cosine;
    #ifdef LM_GRADIENT_MAP
    return texture(LM_GRADIENT_MAP, vec2(ramp, 0.0)).r;
    #elif defined(LM_BEFORE_SMOOTH_TOON)
    return ramp < 0.7 ? 0.7 : 1.0;
    #else
    return 0.7 + 0.3 * smoothstep(0.7 - 0.5 * fwidth(ramp), 0.7 + 0.5 * fwidth(ramp), ramp);
    #endif
}
#endif

#ifdef LM_PROBES
// Ramamoorthi and Hanrahan's irradiance from nine spherical harmonics.
uniform vec3 lmProbe[9];
vec3 probedLight(vec3 n) {
    return 0.886227 * lmProbe[0] + 1.023328 * (mat3(lmProbe[3], lmProbe[1], lmProbe[2]) * n)
         + 0.858086 * (mat3(lmProbe[4], lmProbe[5], lmProbe[7]) * (n * n.yzx))
         + (0.743125 * n.z * n.z - 0.247708) * lmProbe[6] + 0.429043 * (n.x * n.x - n.y * n.y) * lmProbe[8];
}
#endif

vec3 indirectLight(vec3 normal) {
    vec3 light = lmAmbient;
    // Even a matrix of zeros lets a missing normal, which is NaN, blacken the ambient light.
    #if defined(LM_SKY) || defined(LM_BEFORE_OPTIONAL_PROBES)
    light += lmSky * normal;
    #endif
    #ifdef LM_PROBES
    light += probedLight(inverseTransformDirection(normal, viewMatrix));
    #endif
    return light;
}

void receive(vec3 toLight, vec3 light) {
    #ifdef LM_TOON
    float cosine = toonStep(dot(facing, toLight));
    #else
    float cosine = saturate(dot(facing, toLight));
    #endif
    #ifdef LM_CLEARCOAT
    receiveOnCoat(toLight, light);
    #endif
    #ifdef LM_SHEEN
    light *= receiveOnSheen(toLight, cosine, light);
    #endif
    irradiance += cosine * light;
    #if defined(LM_STANDARD) || defined(LM_PHONG)
    gloss += cosine * light * reflectance(toLight, cosine);
    #endif
}

#if LM_LIGHTS > 0
void addDirectional(int i, float unshadowed) { receive(lmLightDirections[i], unshadowed * lmLightColors[i].rgb); }

void addTinted(int i, float unshadowed, vec3 tint) {
    vec3 offset = lmLightPositions[i].xyz + vViewPosition;
    float away2 = dot(offset, offset), reach = lmLightColors[i].w;
    #ifdef LM_LEGACY_LIGHTS
    float share = lmLegacyFalloff(sqrt(away2), reach, lmLightPositions[i].w);
    receive(normalize(offset), (unshadowed * share) * lmLightColors[i].rgb * tint);
    #else
    float window = reach > 0.0 ? saturate(1.0 - pow2(away2 / (reach * reach))) : 1.0;
    #ifdef LM_SQUARE_FALLOFF
    float spreading = away2;
    #else
    float spreading = pow(away2, 0.5 * lmLightPositions[i].w);
    #endif
    receive(normalize(offset), (unshadowed * window * window / max(spreading, 0.01)) * lmLightColors[i].rgb * tint);
    #endif
}

float inCone(int i) {
    float cosine = dot(normalize(lmLightPositions[i].xyz + vViewPosition), lmLightDirections[i]);
    return smoothstep(lmLightCones[i].x, lmLightCones[i].y, cosine);
}

void addPoint(int i, float unshadowed) { addTinted(i, unshadowed, vec3(1.0)); }
void addSpot(int i, float unshadowed) { addPoint(i, unshadowed * inCone(i)); }

#if LM_SPOT_MAPS > 0
uniform sampler2D lmSpotMaps[LM_SPOT_MAPS];
uniform mat4 lmSpotMapMatrices[LM_SPOT_MAPS];
vec4 placeOnSpotMap(int map) { return lmSpotMapMatrices[map] * vec4(-vViewPosition, 1.0); }

void addMappedSpot(int i, float unshadowed, sampler2D map, vec4 place) {
    vec3 at = place.xyz / place.w, tint = texture(map, at.xy).rgb;
    addTinted(i, unshadowed * inCone(i), all(lessThan(abs(2.0 * at - 1.0), vec3(1.0))) ? tint : vec3(1.0));
}
#endif

// llvmpipe runs both sides of a branch, but it does leave a loop once every pixel in hand is done. So each pixel first
// marks the lamps that can reach it, which is cheap, and then loops over those alone.
bool reaches(int i, bool hasCone) {
    vec3 offset = lmLightPositions[i].xyz + vViewPosition;
    float away2 = dot(offset, offset), reach = lmLightColors[i].w;
    #ifdef LM_LEGACY_LIGHTS
    if (lmLightPositions[i].w <= 0.0) reach = 0.0;
    #endif
    float along = dot(offset, lmLightDirections[i]), edge = lmLightCones[i].x;
    bool isInCone = !hasCone || along * abs(along) >= (edge * abs(edge) - 1e-6) * away2;
    #if defined(LM_TOON) || defined(LM_CLEARCOAT)
    const bool faced = true;
    #else
    bool faced = dot(facing, offset) > 0.0;
    #endif
    return all(bvec3(isInCone, faced, away2 < (reach > 0.0 ? reach * reach : 3e38)));
}

void addLamps(int first, uint marked) {
    do {
        uint lowest = marked & -marked;
        int bit = (floatBitsToInt(float(int(lowest))) >> 23) - 127;
        addSpot(first + max(bit, 0), float(lowest != 0u));
        marked ^= lowest;
    } while (marked != 0u);
}

// For more lights than are worth writing out. A loop with no known length is not unrolled.
uniform int lmAlwaysZero;
void addManyLamps(int first, int end) {
    for (int group = first + lmAlwaysZero; group < end; group += 31) {
        uint marked = 0u;
        for (int i = group; i < min(group + 31, end); i++)
            marked |= uint(reaches(i, lmLightCones[i].x > -2.0)) << (i - group);
        addLamps(group, marked);
    }
}

void addManyDirectional(int first, int end) {
    for (int i = first + lmAlwaysZero; i < end; i++) addDirectional(i, 1.0);
}
#endif
