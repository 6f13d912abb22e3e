// What stands ahead of every shader but a raw one: the names that three.js gives a ShaderMaterial.
// llvmpipe takes mediump as 16 bits, while desktop browsers give 32.
//: lm_precision
#define mediump highp
#define lowp highp
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp samplerCube;
#if __VERSION__ >= 300
precision highp sampler3D;
precision highp sampler2DArray;
precision highp sampler2DShadow;
precision highp samplerCubeShadow;
precision highp isampler2D;
precision highp isampler3D;
precision highp isampler2DArray;
precision highp usampler2D;
precision highp usampler3D;
precision highp usampler2DArray;
#endif

//: lm_shared_prefix
#define HIGH_PRECISION
#define texture2D texture
#define textureCube texture
uniform mat4 viewMatrix;
uniform vec3 cameraPosition;
uniform bool isOrthographic;

//: lm_vertex_prefix
#include <lm_shared_prefix>
#define attribute in
#define varying out
uniform mat4 modelMatrix, modelViewMatrix, projectionMatrix;
uniform mat3 normalMatrix;
in vec3 position;
in vec3 normal;
in vec2 uv;
#ifdef USE_UV1
in vec2 uv1;
#endif
#ifdef USE_UV2
in vec2 uv2;
#endif
#ifdef USE_UV3
in vec2 uv3;
#endif
#ifdef USE_TANGENT
in vec4 tangent;
#endif
#ifdef USE_COLOR_ALPHA
in vec4 color;
#elif defined(USE_COLOR)
in vec3 color;
#endif
#ifdef USE_INSTANCING
in mat4 instanceMatrix;
#endif
#ifdef USE_INSTANCING_COLOR
in vec3 instanceColor;
#endif

//: lm_fragment_prefix
#include <lm_shared_prefix>
#define varying in
#define gl_FragDepthEXT gl_FragDepth
#define texture2DProj textureProj
#define texture2DLodEXT textureLod
#define texture2DProjLodEXT textureProjLod
#define textureCubeLodEXT textureLod
#define texture2DGradEXT textureGrad
#define texture2DProjGradEXT textureProjGrad
#define textureCubeGradEXT textureGrad
#ifndef LM_OWN_OUTPUT
layout(location = 0) out vec4 pc_fragColor;
#define gl_FragColor pc_fragColor
#endif
#ifdef TONE_MAPPING
#include <lm_tone_curves>
vec3 toneMapping(vec3 light) { return LM_TONE_CURVE(light); }
#endif
#include <colorspace_pars_fragment>
#ifdef LM_LINEAR_OUTPUT
vec4 linearToOutputTexel(vec4 light) { return light; }
#else
vec4 linearToOutputTexel(vec4 light) { return sRGBTransferOETF(light); }
#endif
#ifndef LM_BEFORE_LUMINANCE_IN_PREFIX
float luminance(vec3 light) { return dot(light, vec3(0.2126, 0.7152, 0.0722)); }
#endif

//: lm_default_vertex
varying vec2 vUv;
void main() {
    vUv = uv;
    #include <begin_vertex>
    #include <project_vertex>
}

// GL counts instances from the first that it is sent, which need not be the draw's first.
//: lm_instance_index
#if __VERSION__ >= 300
uniform int lmFirstInstance;
#define gl_InstanceID (lmFirstInstance + gl_InstanceID)
#define LM_INSTANCE_INDEX
#endif

// These run after a shader's own main, which has been renamed.
//: lm_vertex_wrapper
#undef main
#ifdef LM_POINTS
uniform float lmGuardScale;
#endif
#if defined(LM_IDS) && __VERSION__ >= 300
#ifdef LM_INSTANCE_INDEX
#undef gl_InstanceID
#else
uniform int lmFirstInstance;
#endif
flat out int lmInstance;
#endif
void main() {
    #ifdef LM_POINTS
    gl_PointSize = 1.0;
    #endif
    lmMain();
    #ifdef LM_POINTS
    gl_Position.xy *= lmGuardScale;
    #endif
    #if defined(LM_IDS) && __VERSION__ >= 300
    lmInstance = lmFirstInstance + gl_InstanceID;
    #endif
}

//: lm_id_wrapper
#undef main
uniform vec2 lmId; // the draw's number, and the least alpha that counts as drawn
#if __VERSION__ >= 300
flat in int lmInstance;
#else
const int lmInstance = 0;
#endif
void main() {
    LM_OUTPUT = vec4(1.0);
    lmMain();
    if (LM_OUTPUT.a < lmId.y) discard;
    LM_OUTPUT = vec4(lmId.x, float(lmInstance), 0.0, 1.0);
}

// Our shadow maps hold one number, where an older release's shaders pack it into four.
//: lm_caster_wrapper
#undef main
void main() {
    lmMain();
    #ifdef LM_BEFORE_DEPTH_SHADOWS
    LM_OUTPUT.r = dot(LM_OUTPUT, vec4(255.0 * vec3(65536.0, 256.0, 1.0), 1.0) / 16777216.0);
    #else
    LM_OUTPUT.r = gl_FragCoord.z;
    #endif
}

//: lm_cut_loop_wrapper
#undef main
// Once llvmpipe has cut one loop short, it cuts every later one. This bound keeps ours from being unrolled.
void main() {
    lmMain();
    highp float lmTurns = 0.0;
    while (lmTurns < 8.0 + fract(gl_FragCoord.x)) lmTurns += 1.0;
    if (lmTurns > 7.0) discard;
}
