// Donnelly and Lauritzen's variance shadow maps, which hold the mean and the deviation of depth.
// Chebyshev's bound, with its faint tail cut off so that less light bleeds through.
float litByVariance(sampler2D map, vec3 at) {
    vec4 texel = textureLod(map, at.xy, 0.0);
    #ifdef LM_BEFORE_DEPTH_SHADOWS
    vec2 depths = texel.rb + texel.ga / 255.0;
    float variance = pow2(depths.y);
    #else
    vec2 depths = texel.rg;
    float variance = max(pow2(depths.y), 1e-7);
    #endif
    float behind = at.z - depths.x;
    return behind <= 0.0 ? 1.0 : saturate((variance / (variance + behind * behind) - 0.3) / 0.65);
}

// Depth as four digits in base 256, the largest first.
//: lm_pack_depth
uniform sampler2D source;
void main() {
    float depth = texelFetch(source, ivec2(gl_FragCoord.xy), 0).r;
    vec4 shifted = fract(depth * vec4(1.0, 256.0, 65536.0, 16777216.0));
    gl_FragColor = depth >= 1.0 ? vec4(1.0) : vec4(floor(256.0 * shifted.rgb) / 255.0, shifted.a);
}

// A box blur along one axis. A source that has only depth reads as having no deviation.
//: lm_blur_variance
uniform sampler2D source;
uniform vec2 reach; // in texels
uniform float count;
uniform bool isPacked, readsDepth;
vec2 depthsAt(vec2 uv) {
    vec4 texel = textureLod(source, uv, 0.0);
    if (!isPacked) return texel.rg;
    vec4 worth = vec4(255.0 / 256.0, 255.0 / 65536.0, 255.0 / 16777216.0, 1.0 / 16777216.0);
    return readsDepth ? vec2(dot(texel, worth), 0.0) : texel.rb + texel.ga / 255.0;
}
void main() {
    vec2 sums = vec2(0.0), size = vec2(textureSize(source, 0));
    for (float i = 0.0; i < count; i++) {
        float along = count > 1.0 ? i * (2.0 / (count - 1.0)) - 1.0 : 0.0;
        vec2 depths = depthsAt((gl_FragCoord.xy + along * reach) / size);
        sums += vec2(depths.x, dot(depths, depths));
    }
    sums /= count;
    vec2 blurred = vec2(sums.x, sqrt(max(sums.y - sums.x * sums.x, 0.0))), low = fract(255.0 * blurred);
    gl_FragColor = isPacked ? vec4(blurred - low / 255.0, low).xzyw : vec4(blurred, 0.0, 1.0);
}
