// Donnelly and Lauritzen's variance shadow maps, which hold the mean and the deviation of depth.
// Chebyshev's bound, with its faint tail cut off so that less light bleeds through.
float litByVariance(sampler2D map, vec3 at) {
    vec2 depths = textureLod(map, at.xy, 0.0).rg;
    float variance = max(pow2(depths.y), 1e-7), behind = at.z - depths.x;
    return behind <= 0.0 ? 1.0 : saturate((variance / (variance + behind * behind) - 0.3) / 0.65);
}

// A box blur along one axis. A source that has only depth reads as having no deviation.
//: lm_blur_variance
uniform sampler2D source;
uniform vec2 reach; // in texels
uniform float count;
void main() {
    vec2 sums = vec2(0.0), size = vec2(textureSize(source, 0));
    for (float i = 0.0; i < count; i++) {
        float along = count > 1.0 ? i * (2.0 / (count - 1.0)) - 1.0 : 0.0;
        vec2 depths = textureLod(source, (gl_FragCoord.xy + along * reach) / size, 0.0).rg;
        sums += vec2(depths.x, dot(depths, depths));
    }
    sums /= count;
    gl_FragColor = vec4(sums.x, sqrt(max(sums.y - sums.x * sums.x, 0.0)), 0.0, 1.0);
}
