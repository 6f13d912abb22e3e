// Passes that cover the whole target: a background, and the last pass over the samples.
//: lm_screen_vertex
uniform mat3 lmUvTransforms[1];
varying vec2 lmUv;
void main() {
    vec2 corner = vec2(gl_VertexID == 1 ? 2.0 : 0.0, gl_VertexID == 2 ? 2.0 : 0.0);
    lmUv = (lmUvTransforms[0] * vec3(corner, 1.0)).xy;
    gl_Position = vec4(2.0 * corner - 1.0, 1.0, 1.0);
}

//: lm_screen_fragment
#define SAMPLE(index) texelFetch(source, ivec2(gl_FragCoord.xy), index)
#ifdef LM_OWN_OUTPUT
// Two channels at a time, in the halves of a whole number. A tie goes to the even byte, so edges gain no bias.
uniform highp usampler2DMS source;
out uint bytes;
uint meanOf(uvec4 samples) {
    uvec4 pairs = samples & 0x00ff00ffu;
    uint sum = pairs.x + pairs.y + pairs.z + pairs.w;
    return (sum + 0x00010001u + (sum >> 2 & 0x00010001u)) >> 2 & 0x00ff00ffu;
}
void main() {
    uvec4 samples = uvec4(SAMPLE(0).r, SAMPLE(1).r, SAMPLE(2).r, SAMPLE(3).r);
    bytes = meanOf(samples) | meanOf(samples >> 8) << 8;
}
#else
#ifdef LM_SAMPLES
uniform highp sampler2DMS source;
vec4 light() { return 0.25 * (SAMPLE(0) + SAMPLE(1) + SAMPLE(2) + SAMPLE(3)); }
#else
uniform sampler2D source;
varying vec2 lmUv;
vec4 light() { return texture(source, lmUv); }
#endif
uniform float lmEnvIntensity;
void main() {
    gl_FragColor = light();
    #ifdef LM_DECODED_LATE
    gl_FragColor = sRGBTransferEOTF(gl_FragColor);
    #endif
    #ifdef LM_SCALED
    gl_FragColor.rgb *= lmEnvIntensity;
    #endif
    #include <tonemapping_fragment>
    #include <colorspace_fragment>
}
#endif

//: lm_first_sample
uniform highp sampler2DMS source;
void main() { gl_FragColor = texelFetch(source, ivec2(gl_FragCoord.xy), 0); }
