// The passes that a scene file may name. read/native/effects.c gives each its buffers and uniforms.
//: lm_post_prefix
uniform sampler2D picture;
uniform vec2 texel;
varying vec2 vUv;

//: lm_post_copy
void main() { gl_FragColor = texture(picture, vUv); }

// What is bright enough to glow.
//: lm_post_bright
uniform float threshold;
#ifndef SMOOTHING
uniform float smoothing;
#define SMOOTHING smoothing
#endif
void main() {
    vec4 light = texture(picture, vUv);
    gl_FragColor = light * smoothstep(threshold, threshold + SMOOTHING, dot(light.rgb, vec3(0.2126, 0.7152, 0.0722)));
}

// A Gaussian along AXIS, cut off at REACH, which is three sigmas. As in three.js, what is cut off is not made up for.
//: lm_post_gaussian
void main() {
    const float sigma = float(REACH) / 3.0;
    vec3 sum = vec3(0.0);
    for (int tap = 1 - REACH; tap < REACH; tap++) {
        float away = float(tap) / sigma;
        sum += exp(-0.5 * away * away) * texture(picture, vUv + float(tap) * AXIS * texel).rgb;
    }
    gl_FragColor = vec4(sum * (0.39894 / sigma), 1.0);
}

// The five blurs together. The radius moves the weight from the sharpest to the widest.
//: lm_post_glow
uniform sampler2D blur0, blur1, blur2, blur3, blur4;
uniform float strength, radius;
vec3 weighed(sampler2D blur, float weight) { return mix(weight, 1.2 - weight, radius) * texture(blur, vUv).rgb; }
void main() {
    vec3 glow = weighed(blur0, 1.0) + weighed(blur1, 0.8) + weighed(blur2, 0.6) + weighed(blur3, 0.4) + weighed(blur4, 0.2);
    glow *= 3.0 * strength;
    gl_FragColor = vec4(glow, max(glow.r, max(glow.g, glow.b)));
}

// Halves the picture with thirteen taps: four near ones, and a grid of nine. What lies outside it counts as black.
//: lm_post_shrink
vec4 tap(vec2 offset) {
    vec2 at = vUv + offset * texel;
    return at == clamp(at, 0.0, 1.0) ? texture(picture, at) : vec4(0.0);
}
void main() {
    vec4 near = vec4(0.0), grid = vec4(0.0);
    for (int i = 0; i < 4; i++) near += tap(2.0 * vec2(i % 2, i / 2) - 1.0);
    for (int i = 0; i < 9; i++) grid += tap(2.0 * vec2(i % 3, i / 3) - 2.0);
    gl_FragColor = 0.125 * near + 0.05556 * grid;
}

// Doubles it with a tent filter, and mixes it with the sharper picture of that size.
//: lm_post_grow
uniform sampler2D sharper;
uniform float radius;
void main() {
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 9; i++) {
        vec2 offset = vec2(i % 3, i / 3) - 1.0, weights = 0.5 - 0.25 * abs(offset);
        sum += weights.x * weights.y * texture(picture, vUv + offset * texel);
    }
    gl_FragColor = mix(texture(sharper, vUv), sum, radius);
}

//: lm_post_screen
uniform sampler2D glow;
uniform float intensity;
void main() {
    vec4 under = texture(picture, vUv), over = intensity * texture(glow, vUv);
    gl_FragColor = vec4(under.rgb + over.rgb - min(under.rgb * over.rgb, 1.0), min(max(under.a, over.a), 1.0));
}

//: lm_post_vignette
uniform float offset, darkness;
void main() {
    gl_FragColor = texture(picture, vUv);
    float away = length(vUv - 0.5);
    #ifdef ESKIL
    gl_FragColor.rgb = mix(gl_FragColor.rgb, vec3(1.0 - darkness), away * away * offset * offset);
    #else
    // A smooth step whose edges may be in either order, which GLSL leaves undefined.
    float kept = clamp((away * (darkness + offset) - 0.8) / (0.799 * offset - 0.8), 0.0, 1.0);
    gl_FragColor.rgb *= kept * kept * (3.0 - 2.0 * kept);
    #endif
}

// Timothy Lottes's FXAA, with the thresholds and strides that three.js gives it. A pixel on an edge is read from a
// little way across it: the further, the nearer it is to the end of its stair, or the more it stands out.
//: lm_post_fxaa
float lumaAt(vec2 offset) { return dot(textureLod(picture, vUv + offset * texel, 0.0).rgb, vec3(0.3, 0.59, 0.11)); }

// How many pixels away the edge ends, and by how much the luma there differs from the edge's.
vec2 endOfEdge(vec2 start, vec2 along, float level, float tolerance) {
    const float stops[6] = float[](1.0, 2.5, 4.5, 6.5, 8.5, 12.5);
    vec2 end = vec2(stops[5] + 8.0, 0.0);
    for (int i = 5; i >= 0; i--) {
        float change = lumaAt(start + stops[i] * along) - level;
        if (abs(change) >= tolerance) end = vec2(stops[i], change);
        else if (i == 5) end.y = change;
    }
    return end;
}

void main() {
    mat3 luma; // by column and row
    for (int i = 0; i < 9; i++) luma[i % 3][i / 3] = lumaAt(vec2(i % 3, i / 3) - 1.0);
    float middle = luma[1][1];
    vec4 sides = vec4(luma[0][1], luma[2][1], luma[1][0], luma[1][2]);
    float most = max(middle, max(max(sides.x, sides.y), max(sides.z, sides.w)));
    float range = most - min(middle, min(min(sides.x, sides.y), min(sides.z, sides.w)));
    vec2 shift = vec2(0.0);
    if (range >= max(0.0312, 0.063 * most)) {
        const vec3 tent = vec3(1.0, 2.0, 1.0), bend = vec3(1.0, -2.0, 1.0);
        float around = (dot(tent, luma * tent) - 4.0 * middle) / 12.0;
        float alone = smoothstep(0.0, 1.0, abs(around - middle) / range);

        bool liesFlat = dot(tent, abs(bend * luma)) >= dot(tent, abs(luma * bend));
        vec2 pair = liesFlat ? sides.zw : sides.xy, steps = abs(pair - middle);
        vec2 along = liesFlat ? vec2(1.0, 0.0) : vec2(0.0, 1.0), across = steps.y < steps.x ? -along.yx : along.yx;
        float level = 0.5 * (middle + (steps.y < steps.x ? pair.x : pair.y)), tolerance = 0.25 * max(steps.x, steps.y);
        vec2 ahead = endOfEdge(0.5 * across, along, level, tolerance), behind = endOfEdge(0.5 * across, -along, level, tolerance);
        vec2 nearer = ahead.x <= behind.x ? ahead : behind;
        float stair = (nearer.y >= 0.0) == (middle >= level) ? 0.0 : 0.5 - nearer.x / (ahead.x + behind.x);
        shift = across * max(alone * alone, stair);
    }
    gl_FragColor = textureLod(picture, vUv + shift * texel, 0.0);
}
