// Light that comes through a surface: it is bent, blurred by roughness, and absorbed on its way through the volume.
uniform sampler2D lmBehind; // what passes/transmission.c drew
uniform mat4 modelMatrix, projectionMatrix;
uniform float lm_transmission, lm_thickness, lm_ior, lm_dispersion;
uniform vec3 lmAbsorption; // for each unit of length

// A cubic B-spline over 4×4 texels, from four bilinear samples (Sigg and Hadwiger).
vec4 smoothLevel(vec2 uv, float level) {
    vec2 size = vec2(textureSize(lmBehind, int(level)));
    vec2 place = uv * size + 0.5, t = fract(place), s = 1.0 - t;
    vec2 first = s * s * s / 6.0, last = t * t * t / 6.0, second = 2.0 / 3.0 + t * t * (0.5 * t - 1.0);
    vec2 lower = first + second, start = floor(place) - 0.5;
    vec4 taps = vec4(start - 1.0 + second / lower, start + 1.0 + last / (1.0 - lower)) / size.xyxy;
    return mix(mix(textureLod(lmBehind, taps.zw, level), textureLod(lmBehind, taps.xw, level), lower.x),
               mix(textureLod(lmBehind, taps.zy, level), textureLod(lmBehind, taps.xy, level), lower.x), lower.y);
}

// What is behind, and in `kept` the share of it that the volume lets through. Thickness grows with the object's scale.
vec4 seenThrough(float index, float thickness, out vec3 kept) {
    vec3 scale = vec3(length(modelMatrix[0].xyz), length(modelMatrix[1].xyz), length(modelMatrix[2].xyz));
    vec3 way = thickness * scale * normalize(refract(-normalize(vViewPosition), facing, 1.0 / index) * mat3(viewMatrix));
    vec4 exit = projectionMatrix * vec4(mat3(viewMatrix) * way - vViewPosition, 1.0);
    vec2 uv = 0.5 + 0.5 * exit.xy / exit.w;
    float level = log2(float(textureSize(lmBehind, 0).x)) * roughness * saturate(2.0 * index - 2.0);
    kept = mix(exp(-lmAbsorption * length(way)), vec3(1.0), equal(lmAbsorption, vec3(0.0)));
    return mix(smoothLevel(uv, floor(level)), smoothLevel(uv, ceil(level)), fract(level));
}

// Takes the place of the diffuse light, and lowers alpha where the page shows through.
void transmit(vec3 tint, inout vec3 diffuse, inout float alpha) {
    float share = lm_transmission, thickness = lm_thickness;
    #ifdef LM_TRANSMISSION_MAP
    share *= texture(LM_TRANSMISSION_MAP, LM_TRANSMISSION_UV).r;
    #endif
    #ifdef LM_THICKNESS_MAP
    thickness *= texture(LM_THICKNESS_MAP, LM_THICKNESS_UV).g;
    #endif
    vec3 kept;
    vec4 behind = seenThrough(lm_ior, thickness, kept);
    #ifdef LM_DISPERSION
    float spread = 0.025 * lm_dispersion * (lm_ior - 1.0);
    vec3 redKept, blueKept;
    vec4 red = seenThrough(lm_ior - spread, thickness, redKept), blue = seenThrough(lm_ior + spread, thickness, blueKept);
    behind = vec4(red.r, behind.g, blue.b, (red.a + behind.a + blue.a) / 3.0);
    kept = vec3(redKept.r, kept.g, blueKept.b);
    #endif
    kept *= tint;
    vec2 dfg = splitSum(roughness, saturate(dot(facing, normalize(vViewPosition))));
    diffuse = mix(diffuse, (1.0 - f0 * dfg.x - f90 * dfg.y) * kept * behind.rgb, share);
    alpha *= 1.0 - share * (1.0 - behind.a) * average(kept);
}
