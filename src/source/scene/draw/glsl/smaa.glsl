// SMAA 1x, after Jimenez, Echevarria, Sousa and Gutierrez, with no diagonals or corners, as three.js has it. The
// paper's two lookup pictures are worked out here instead.
// Red marks an edge on a pixel's left, and green one above it. An edge beside a much stronger one does not count.
//: lm_post_smaa_edges
float contrast(vec2 offset) {
    vec3 change = abs(texture(picture, vUv).rgb - texture(picture, vUv + offset * texel).rgb);
    return max(change.r, max(change.g, change.b));
}
void main() {
    vec2 own = vec2(contrast(vec2(-1.0, 0.0)), contrast(vec2(0.0, 1.0)));
    vec2 around = max(max(own, vec2(contrast(vec2(1.0, 0.0)), contrast(vec2(0.0, -1.0)))),
                      vec2(contrast(vec2(-2.0, 0.0)), contrast(vec2(0.0, 2.0))));
    gl_FragColor = vec4(step(max(0.1, 0.5 * max(around.x, around.y)), own), 0.0, 0.0);
}

// How much of a pixel, and of its neighbour across the edge, lies beyond the smooth line that the edge stands for.
//: lm_post_smaa_weights
vec2 edgesAt(ivec2 offset) {
    return texelFetch(picture, clamp(ivec2(gl_FragCoord.xy) + offset, ivec2(0), textureSize(picture, 0) - 1), 0).rg;
}

// The line falls from half a pixel at the edge's end to nothing at its middle. This is its area over one pixel.
float slopeArea(float pixel, float span) {
    vec2 heights = max(1.0 - vec2(pixel, pixel + 1.0) / (0.5 * span), 0.0);
    return 0.125 * span * (heights.x * heights.x - heights.y * heights.y);
}

// `first` and `last` say to which side each end turns: the pixel's, or its neighbour's.
vec2 areas(vec2 distances, vec2 first, vec2 last) {
    float span = distances.x + distances.y + 1.0;
    vec2 parts = vec2(slopeArea(distances.x, span), slopeArea(distances.y, span));
    return floor(255.0 * (parts.x * first + parts.y * last) + 0.001) / 255.0;
}

// `kind` picks this edge's channel. It runs `along`, and the neighbour lies `across` it.
vec2 weights(vec2 kind, ivec2 along, ivec2 across) {
    #define CROSSING(at) vec2(dot(edgesAt((at) * along), kind.yx), dot(edgesAt((at) * along + across), kind.yx))
    #define GOES_ON(at) (dot(edgesAt((at) * along), kind) > 0.0)
    if (!GOES_ON(0)) return vec2(0.0);
    int back = 0, on = 0;
    while (back < 15 && CROSSING(-back) == vec2(0.0) && GOES_ON(-back - 1)) back++;
    while (on < 16 && CROSSING(on + 1) == vec2(0.0) && GOES_ON(on + 1)) on++;
    vec2 start = CROSSING(-back), end = CROSSING(on + 1);
    // An end that turns both ways goes against the other, to make a Z.
    vec2 first = start != vec2(1.0) ? start : end != vec2(1.0) ? end.yx : vec2(0.0);
    vec2 last = end != vec2(1.0) ? end : start != vec2(1.0) ? start.yx : vec2(0.0);
    // The paper keeps the areas at square distances, and mixes between them.
    vec2 roots = sqrt(vec2(back, on)), low = floor(roots + 0.001), share = roots - low, sum = vec2(0.0);
    for (int i = 0; i < 4; i++) {
        vec2 corner = vec2(i % 2, i / 2), weight = mix(1.0 - share, share, corner);
        sum += weight.x * weight.y * areas((low + corner) * (low + corner), first, last);
    }
    return sum;
}

void main() {
    gl_FragColor = vec4(weights(vec2(0.0, 1.0), ivec2(1, 0), ivec2(0, 1)), weights(vec2(1.0, 0.0), ivec2(0, -1), ivec2(-1, 0)));
}

// Mixes a pixel with the one neighbour that reaches furthest into it.
//: lm_post_smaa_blend
uniform sampler2D weights;
void main() {
    vec4 own = texture(weights, vUv);
    float below = texture(weights, vUv - vec2(0.0, texel.y)).g, right = texture(weights, vUv + vec2(texel.x, 0.0)).a;
    vec2 reach = vec2(right > own.b ? right : -own.b, below > own.r ? -below : own.r);
    reach *= abs(reach.x) > abs(reach.y) ? vec2(1.0, 0.0) : vec2(0.0, 1.0);
    float share = abs(reach.x + reach.y);
    vec4 here = texture(picture, vUv), there = texture(picture, vUv + sign(reach) * texel);
    const vec4 gamma = vec4(2.2, 2.2, 2.2, 1.0);
    gl_FragColor = share < 1e-5 ? here : pow(mix(pow(here, gamma), pow(there, gamma), share), 1.0 / gamma);
}
