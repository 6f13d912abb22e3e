// What discards fragments, besides the alpha test: clipping planes, under three.js's names, and hashed alpha.
//: clipping_planes_pars_vertex
#ifdef LM_CLIPPING_PLANES
varying vec3 vClipPosition;
#endif

//: clipping_planes_vertex
#ifdef LM_CLIPPING_PLANES
vClipPosition = -mvPosition.xyz;
#endif

//: clipping_planes_pars_fragment
#ifdef LM_CLIPPING_PLANES
varying vec3 vClipPosition;
uniform vec4 clippingPlanes[LM_CLIPPING_PLANES];
// The share of the pixel that is kept.
float lmUnclipped() {
    float kept = 1.0, cutByAll = float(LM_CUTTING_PLANES < LM_CLIPPING_PLANES);
    for (int i = 0; i < LM_CLIPPING_PLANES; i++) {
        float inside = clippingPlanes[i].w - dot(vClipPosition, clippingPlanes[i].xyz);
        #ifdef ALPHA_TO_COVERAGE
        float share = smoothstep(-0.5 * fwidth(inside), 0.5 * fwidth(inside), inside);
        #else
        float share = step(0.0, inside);
        #endif
        if (i < LM_CUTTING_PLANES) kept *= share;
        else cutByAll *= 1.0 - share;
    }
    return kept * (1.0 - cutByAll);
}
#endif

//: clipping_planes_fragment
#if defined(LM_CLIPPING_PLANES) && defined(ALPHA_TO_COVERAGE)
diffuseColor.a *= lmUnclipped();
if (diffuseColor.a == 0.0) discard;
#elif defined(LM_CLIPPING_PLANES)
if (lmUnclipped() == 0.0) discard;
#endif

// Wyman and McGuire's "Hashed Alpha Testing": noise on the two grids nearest to a pixel's size, mixed and made even again.
//: lm_alpha_hash
float noiseOf(vec2 at) { return fract(1e4 * sin(17.0 * at.x + 0.1 * at.y) * (0.1 + abs(sin(13.0 * at.y + at.x)))); }
float noiseOfCell(vec3 at) { return noiseOf(vec2(noiseOf(floor(at.xy)), floor(at.z))); }

float hashedThreshold(vec3 at) {
    float grid = log2(1.0 / (0.05 * max(length(dFdx(at)), length(dFdy(at))))), finer = fract(grid);
    float mixed = (1.0 - finer) * noiseOfCell(exp2(floor(grid)) * at) + finer * noiseOfCell(exp2(ceil(grid)) * at);
    float edge = min(finer, 1.0 - finer), slope = 1.0 / (2.0 * edge * (1.0 - edge));
    float even = mixed >= 1.0 - edge ? 1.0 - pow2(1.0 - mixed) * slope
               : mixed < edge        ? pow2(mixed) * slope : (mixed - 0.5 * edge) / (1.0 - edge);
    return clamp(even, 1e-6, 1.0);
}
