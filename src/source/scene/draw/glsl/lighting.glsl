// A lit surface's colour, from its maps and the light that reaches it.
#include <lm_light_sum>
uniform vec3 lmEmissive;

// Returns the share of the colour that is diffuse.
float prepareStandard(vec3 albedo, vec3 plainNormal) {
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
    f0 = mix(lmSpecular.rgb, albedo, finish.y);
    f90 = mix(lmSpecular.w, 1.0, finish.y);
    eyeCosine = saturate(dot(facing, toEye));
    vec2 dfg = texture(lmDfg, vec2(roughness, eyeCosine)).rg;
    eyeScatter = (f0 * dfg.x + f90 * dfg.y) * averageFresnel();
    eyeLoss = 1.0 - dfg.x - dfg.y;
    return 1.0 - finish.y;
    #else
    return 1.0;
    #endif
}

vec3 shade(vec3 albedo, vec3 normal, vec3 plainNormal) {
    facing = normal;
    toEye = isOrthographic ? vec3(0.0, 0.0, 1.0) : normalize(vViewPosition);
    float diffuseShare = prepareStandard(albedo, plainNormal);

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
    irradiance *= unoccluded();
    gloss = vec3(0.0);
    #ifdef LM_VERTEX_LIT
    irradiance += direct * (LM_SHADOW_MASK);
    #else
    LM_ADD_LIGHTS
    #endif
    #ifdef LM_SPECULAR_MAP
    gloss *= texture(LM_SPECULAR_MAP, LM_SPECULAR_UV).r;
    #endif

    vec3 emitted = lmEmissive;
    #ifdef LM_EMISSIVE_MAP
    emitted *= LM_EMISSIVE_DECODED(texture(LM_EMISSIVE_MAP, LM_EMISSIVE_UV)).rgb;
    #endif
    return irradiance * albedo * (diffuseShare * RECIPROCAL_PI) + gloss + emitted;
}
