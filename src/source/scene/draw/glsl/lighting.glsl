// A lit surface's colour, from its maps and the light that reaches it.
#include <lm_light_sum>
uniform vec3 lmEmissive;
#if LM_AREA_LIGHTS > 0
#include <lm_area_lights>
#endif
#ifdef LM_TRANSMISSION
#include <lm_transmission>
#endif
#ifdef LM_ENV_BLURRED
#include <lm_env_map_light>
#endif

#if defined(LM_SPECULAR_COLOR_MAP) || defined(LM_SPECULAR_INTENSITY_MAP)
#ifndef LM_TRANSMISSION
uniform float lm_ior;
#endif
uniform vec3 lm_specular_color;
// As lmSpecular, which was worked out without the maps.
vec4 nonMetalFresnel() {
    vec3 tint = lm_specular_color;
    float strength = lmSpecular.w;
    #ifdef LM_SPECULAR_COLOR_MAP
    tint *= LM_SPECULAR_COLOR_DECODED(texture(LM_SPECULAR_COLOR_MAP, LM_SPECULAR_COLOR_UV)).rgb;
    #endif
    #ifdef LM_SPECULAR_INTENSITY_MAP
    strength *= texture(LM_SPECULAR_INTENSITY_MAP, LM_SPECULAR_INTENSITY_UV).a;
    #endif
    return strength * vec4(min(pow2((lm_ior - 1.0) / (lm_ior + 1.0)) * tint, 1.0), 1.0);
}
#else
vec4 nonMetalFresnel() { return lmSpecular; }
#endif

// Returns the share of the colour that is diffuse.
float prepareStandard(vec3 albedo, vec3 plainNormal, float face) {
    #ifdef LM_STANDARD
    vec2 finish = vec2(lm_roughness, lm_metalness);
    #ifdef LM_ROUGHNESS_MAP
    finish.x *= texture(LM_ROUGHNESS_MAP, LM_ROUGHNESS_UV).g;
    #endif
    #ifdef LM_METALNESS_MAP
    finish.y *= texture(LM_METALNESS_MAP, LM_METALNESS_UV).b;
    #endif
    float curvature = max3(max(abs(dFdx(plainNormal)), abs(dFdy(plainNormal))));
    roughness = min(max(finish.x, 0.0525) + curvature, 1.0);
    vec4 nonMetal = nonMetalFresnel();
    metalness = finish.y;
    f0 = mix(nonMetal.rgb, albedo, metalness);
    f90 = mix(nonMetal.w, 1.0, metalness);
    #ifdef LM_BEFORE_CONSERVED_LOBES
    nonMetalF0 = metalF0 = f0;
    #else
    nonMetalF0 = nonMetal.rgb;
    metalF0 = albedo;
    #endif
    eyeCosine = saturate(dot(facing, toEye));
    vec2 dfg = texture(lmDfg, vec2(roughness, eyeCosine)).rg;
    eyeScatter = (f0 * dfg.x + f90 * dfg.y) * averageFresnel(f0);
    eyeLoss = 1.0 - dfg.x - dfg.y;
    #ifdef LM_CLEARCOAT
    prepareCoat(plainNormal, face, curvature);
    #endif
    #ifdef LM_SHEEN
    prepareSheen();
    #endif
    #ifdef LM_IRIDESCENCE
    prepareFilm();
    #endif
    #ifdef LM_ANISOTROPY
    prepareBrush(plainNormal, face);
    #endif
    return 1.0 - metalness;
    #else
    return 1.0;
    #endif
}

#if defined(LM_ENV_BLURRED) && defined(LM_STANDARD)
// What a surface with this f0 reflects of even light: after one bounce, and after more (Fdez-Agüera).
mat2x3 scatteredBy(vec3 headOn, vec2 dfg) {
    vec3 once = headOn * dfg.x + f90 * dfg.y, kept = averageFresnel(headOn) * (1.0 - dfg.x - dfg.y);
    return mat2x3(once, once * kept / (1.0 - kept));
}

void addEnvironment(float open) {
    vec2 dfg = splitSum(roughness, eyeCosine);
    #ifdef LM_IRIDESCENCE
    mat2x3 nonMetal = scatteredBy(mix(nonMetalF0, filmOnNonMetal, film), dfg);
    mat2x3 metal = scatteredBy(mix(metalF0, filmOnMetal, film), dfg);
    #else
    mat2x3 nonMetal = scatteredBy(nonMetalF0, dfg), metal = scatteredBy(metalF0, dfg);
    #endif
    #ifdef LM_ANISOTROPY
    vec3 reflected = reflectedRadiance(toEye, bentNormal(), roughness);
    #else
    vec3 reflected = reflectedRadiance(toEye, facing, roughness);
    #endif
    vec3 mean = meanRadiance(facing), taken = nonMetal[0] + nonMetal[1];
    #ifdef LM_BEFORE_CONSERVED_LOBES
    taken = vec3(max3(taken));
    #endif
    float reaching = 1.0, glossOpen = 1.0;
    #ifdef LM_OCCLUSION_MAP
    glossOpen = saturate(pow(eyeCosine + open, exp2(-16.0 * roughness - 1.0)) - 1.0 + open); // Lagarde's
    #endif
    #ifdef LM_SHEEN
    sheenLight += (open * sheenEyeAlbedo) * mean * sheenColor;
    reaching = pastSheen(sheenEyeAlbedo);
    #endif
    #ifdef LM_CLEARCOAT
    float coatShare = dot(splitSum(coatRoughness, coatEyeCosine), vec2(0.04, 1.0));
    coatLight += (open * coatShare) * reflectedRadiance(toEye, coatFacing, coatRoughness);
    #endif
    irradiance += (PI * open * reaching) * mean * (1.0 - taken);
    gloss += (glossOpen * reaching) * (reflected * mix(nonMetal[0], metal[0], metalness) + mean * mix(nonMetal[1], metal[1], metalness));
}
#elif defined(LM_ENV_BLURRED)
void addEnvironment(float open) { irradiance += (PI * open) * meanRadiance(facing); }
#endif

vec3 shade(vec3 albedo, inout float alpha, vec3 normal, vec3 plainNormal, float face) {
    facing = normal;
    toEye = isOrthographic ? vec3(0.0, 0.0, 1.0) : normalize(vViewPosition);
    float diffuseShare = prepareStandard(albedo, plainNormal, face);

    #if defined(LM_VERTEX_LIT) && defined(DOUBLE_SIDED)
    irradiance = gl_FrontFacing ? lmIndirect[0] : lmIndirect[1];
    vec3 direct = gl_FrontFacing ? lmDirect[0] : lmDirect[1];
    #elif defined(LM_VERTEX_LIT)
    irradiance = lmIndirect[0];
    vec3 direct = lmDirect[0];
    #else
    irradiance = indirectLight(normal);
    #endif
    #ifdef LM_LIGHT_MAP
    irradiance += lmLightMapScale * LM_LIGHT_DECODED(texture(LM_LIGHT_MAP, LM_LIGHT_UV)).rgb;
    #endif
    float open = unoccluded();
    irradiance *= open;
    #ifdef LM_SHEEN
    irradiance *= pastSheen(sheenEyeAlbedo);
    #endif
    gloss = vec3(0.0);
    #ifdef LM_VERTEX_LIT
    irradiance += direct * (LM_SHADOW_MASK);
    #else
    LM_ADD_LIGHTS
    #endif
    #if LM_AREA_LIGHTS > 0
    addAreaLights();
    #endif
    #ifdef LM_ENV_BLURRED
    addEnvironment(open);
    #endif
    #ifdef LM_SPECULAR_MAP
    gloss *= texture(LM_SPECULAR_MAP, LM_SPECULAR_UV).r;
    #endif

    vec3 emitted = lmEmissive;
    #ifdef LM_EMISSIVE_MAP
    emitted *= LM_EMISSIVE_DECODED(texture(LM_EMISSIVE_MAP, LM_EMISSIVE_UV)).rgb;
    #endif
    vec3 diffuse = irradiance * albedo * (diffuseShare * RECIPROCAL_PI);
    #ifdef LM_TRANSMISSION
    transmit(albedo * diffuseShare, diffuse, alpha);
    #endif
    vec3 light = diffuse + gloss + emitted;
    #ifdef LM_SHEEN
    light = underSheen(light);
    #endif
    #ifdef LM_CLEARCOAT
    light = underCoat(light);
    #endif
    return light;
}
