// Rectangles of light, by linearly transformed cosines. ltc.h has the paper and the tables.
uniform sampler2D lmLtcMatrices, lmLtcWeights;
uniform vec3 lmAreaLights[4 * LM_AREA_LIGHTS]; // of each: its colour, its centre, half its width and half its height

// One edge's part of the form factor, with a fit to angle / sine.
vec3 edgeIntegral(vec3 from, vec3 to) {
    float cosine = dot(from, to), size = abs(cosine);
    float fit = (0.8543985 + (0.4965155 + 0.0145206 * size) * size) / (3.417594 + (4.1616724 + size) * size);
    return cross(from, to) * (cosine > 0.0 ? fit : 0.5 * inversesqrt(max(1.0 - cosine * cosine, 1e-7)) - fit);
}

// The share of a cosine lobe about +z that the light covers, once `warp` has moved it. A sphere stands in at the horizon.
float coveredBy(int light, mat3 warp) {
    // Each corner is warped whole: a smooth surface's warp is nearly flat, and magnifies any other rounding.
    vec3 middle = lmAreaLights[4 * light + 1], right = lmAreaLights[4 * light + 2], up = lmAreaLights[4 * light + 3];
    vec3 a = normalize(warp * (middle + right - up + vViewPosition));
    vec3 b = normalize(warp * (middle - right - up + vViewPosition));
    vec3 c = normalize(warp * (middle - right + up + vViewPosition));
    vec3 d = normalize(warp * (middle + right + up + vViewPosition));
    vec3 form = edgeIntegral(a, b) + edgeIntegral(b, c) + edgeIntegral(c, d) + edgeIntegral(d, a);
    return max((dot(form, form) + form.z) / (length(form) + 1.0), 0.0);
}

mat3 axesOfSurface(vec3 normal) {
    vec3 ahead = normalize(toEye - normal * dot(toEye, normal));
    return transpose(mat3(ahead, cross(ahead, normal), normal));
}

vec3 highlightOf(int light, vec3 normal, float rough, vec3 headOn, float grazing) {
    vec2 at = (vec2(rough, sqrt(1.0 - saturate(dot(normal, toEye)))) * 63.0 + 0.5) / 64.0;
    vec4 corners = texture(lmLtcMatrices, at);
    vec2 weights = texture(lmLtcWeights, at).rg;
    mat3 warp = mat3(corners.x, 0.0, corners.y, 0.0, 1.0, 0.0, corners.z, 0.0, corners.w);
    return (headOn * weights.x + (grazing - headOn) * weights.y) * coveredBy(light, warp * axesOfSurface(normal));
}

void addAreaLights() {
    for (int i = 0; i < LM_AREA_LIGHTS; i++) {
        vec3 back = cross(lmAreaLights[4 * i + 2], lmAreaLights[4 * i + 3]);
        vec3 color = dot(back, lmAreaLights[4 * i + 1] + vViewPosition) >= 0.0 ? lmAreaLights[4 * i] : vec3(0.0);
        irradiance += color * (PI * coveredBy(i, axesOfSurface(facing)));
        #ifdef LM_BEFORE_COATED_AREA_LIGHTS
        gloss += color * highlightOf(i, facing, roughness, f0, 1.0);
        #else
        gloss += color * highlightOf(i, facing, roughness, f0, f90);
        #ifdef LM_CLEARCOAT
        coatLight += color * highlightOf(i, coatFacing, coatRoughness, vec3(0.04), 1.0);
        #endif
        #endif
    }
}
