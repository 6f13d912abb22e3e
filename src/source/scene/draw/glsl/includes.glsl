// The other includes that a ShaderMaterial may name. They declare what three.js's do, since shaders rely on the names.
//: common
#define PI 3.141592653589793
#define PI2 6.283185307179586
#define PI_HALF 1.5707963267948966
#define RECIPROCAL_PI 0.3183098861837907
#define RECIPROCAL_PI2 0.15915494309189535
#define EPSILON 1e-6
#ifndef saturate
#define saturate(x) clamp(x, 0.0, 1.0)
#endif
#define whiteComplement(x) (1.0 - saturate(x))
struct IncidentLight { vec3 color, direction; bool visible; };
struct ReflectedLight { vec3 directDiffuse, directSpecular, indirectDiffuse, indirectSpecular; };
float pow2(float x) { return x * x; }
vec3 pow2(vec3 x) { return x * x; }
float pow3(float x) { return pow2(x) * x; }
float pow4(float x) { return pow2(pow2(x)); }
float max3(vec3 v) { return max(v.x, max(v.y, v.z)); }
float average(vec3 v) { return dot(v, vec3(0.3333333)); }
float precisionSafeLength(vec3 v) { return length(v); }
float rand(vec2 seed) { return fract(sin(mod(dot(seed, vec2(12.9898, 78.233)), PI)) * 43758.5453); }
vec3 transformDirection(vec3 v, mat4 by) { return normalize(vec3(by * vec4(v, 0.0))); }
vec3 inverseTransformDirection(vec3 v, mat4 by) { return normalize(vec3(vec4(v, 0.0) * by)); }
#define transformDirectionByInverseViewMatrix inverseTransformDirection
#define transformNormalByInverseViewMatrix inverseTransformDirection
bool isPerspectiveMatrix(mat4 projection) { return projection[2][3] == -1.0; }
vec2 equirectUv(vec3 towards) {
    return 0.5 + vec2(atan(towards.z, towards.x) * RECIPROCAL_PI2, asin(clamp(towards.y, -1.0, 1.0)) * RECIPROCAL_PI);
}
vec3 BRDF_Lambert(vec3 albedo) { return albedo * RECIPROCAL_PI; }
float lmFresnelWeight(float cosine) { return exp2((-5.55473 * cosine - 6.98316) * cosine); }
vec3 F_Schlick(vec3 f0, float f90, float cosine) { return mix(f0, vec3(f90), lmFresnelWeight(cosine)); }
float F_Schlick(float f0, float f90, float cosine) { return mix(f0, f90, lmFresnelWeight(cosine)); }
#ifdef LM_LEGACY_LIGHTS
float lmLegacyFalloff(float away, float reach, float decay) {
    return reach > 0.0 && decay > 0.0 ? pow(saturate(1.0 - away / reach), decay) : 1.0;
}
#endif
#if defined(LM_BEFORE_PIXEL_LAMBERT)
float linearToRelativeLuminance(vec3 light) { return dot(light, vec3(0.2126, 0.7152, 0.0722)); }
#elif defined(LM_BEFORE_LUMINANCE_IN_PREFIX)
float luminance(vec3 light) { return dot(light, vec3(0.2126729, 0.7151522, 0.072175)); }
#endif
#ifdef LM_BEFORE_MULTIPLE_SCATTERING
mat3 transposeMat3(mat3 matrix) { return transpose(matrix); }
#endif
#ifdef LM_BEFORE_LIGHTS_BY_POSITION
struct GeometricContext { vec3 position, normal, viewDir; };
#endif

//: packing
vec3 packNormalToRGB(vec3 n) { return 0.5 + 0.5 * normalize(n); }
vec3 unpackRGBToNormal(vec3 rgb) { return 2.0 * rgb - 1.0; }
float viewZToOrthographicDepth(float z, float near, float far) { return (z + near) / (near - far); }
float orthographicDepthToViewZ(float depth, float near, float far) { return depth * (near - far) - near; }
float viewZToPerspectiveDepth(float z, float near, float far) { return far * (near + z) / (z * (far - near)); }
float perspectiveDepthToViewZ(float depth, float near, float far) { return near * far / (depth * (far - near) - far); }
// Three base-256 digits, the largest first, and what is left over.
vec4 packDepthToRGBA(float depth) {
    if (depth <= 0.0 || depth >= 1.0) return vec4(step(1.0, depth));
    float scaled = depth * 16777216.0;
    return vec4(mod(floor(scaled / vec3(65536.0, 256.0, 1.0)), 256.0) / 255.0, fract(scaled));
}
float unpackRGBAToDepth(vec4 digits) { return dot(digits, vec4(255.0 * vec3(65536.0, 256.0, 1.0), 1.0) / 16777216.0); }

//: begin_vertex
vec3 transformed = position;

//: beginnormal_vertex
vec3 objectNormal = normal;
#ifdef USE_TANGENT
vec3 objectTangent = tangent.xyz;
#endif

//: defaultnormal_vertex
#ifdef USE_INSTANCING
// The inverse transpose of a matrix with no shear.
mat3 lmAxes = mat3(instanceMatrix);
vec3 lmSquaredScale = vec3(dot(lmAxes[0], lmAxes[0]), dot(lmAxes[1], lmAxes[1]), dot(lmAxes[2], lmAxes[2]));
vec3 transformedNormal = normalMatrix * (lmAxes * (objectNormal / lmSquaredScale));
#else
const mat3 lmAxes = mat3(1.0);
vec3 transformedNormal = normalMatrix * objectNormal;
#endif
#ifdef FLIP_SIDED
transformedNormal *= -1.0;
#endif
#ifdef USE_TANGENT
#ifdef LM_BEFORE_INSTANCED_TANGENTS
vec3 transformedTangent = mat3(modelViewMatrix) * objectTangent;
#else
vec3 transformedTangent = mat3(modelViewMatrix) * (lmAxes * objectTangent);
#endif
#if defined(FLIP_SIDED) && defined(LM_BEFORE_UNFLIPPED_TANGENTS)
transformedTangent *= -1.0;
#endif
#endif

//: normal_pars_vertex
#ifndef FLAT_SHADED
varying vec3 vNormal;
#ifdef USE_TANGENT
varying vec3 vTangent, vBitangent;
#endif
#endif

//: normal_pars_fragment
#include <normal_pars_vertex>

//: normal_vertex
#ifndef FLAT_SHADED
vNormal = normalize(transformedNormal);
#ifdef USE_TANGENT
vTangent = normalize(transformedTangent);
vBitangent = normalize(tangent.w * cross(vNormal, vTangent));
#if defined(FLIP_SIDED) && !defined(LM_BEFORE_UNFLIPPED_TANGENTS)
vBitangent *= -1.0;
#endif
#endif
#endif

//: normal_fragment_begin
float faceDirection = gl_FrontFacing ? 1.0 : -1.0;
#if defined(FLAT_SHADED)
vec3 normal = normalize(cross(dFdx(vViewPosition), dFdy(vViewPosition)));
#elif defined(DOUBLE_SIDED)
vec3 normal = faceDirection * normalize(vNormal);
#else
vec3 normal = normalize(vNormal);
#endif
vec3 nonPerturbedNormal = normal;

//: project_vertex
#ifdef USE_INSTANCING
vec4 mvPosition = modelViewMatrix * (instanceMatrix * vec4(transformed, 1.0));
#else
vec4 mvPosition = modelViewMatrix * vec4(transformed, 1.0);
#endif
gl_Position = projectionMatrix * mvPosition;

// three.js declares this only when a map or shadow needs it, and a shader that declares its own must still compile.
//: worldpos_vertex
#if defined(USE_SHADOWMAP) || defined(USE_ENVMAP) || defined(DISTANCE) || defined(USE_TRANSMISSION)
#ifdef USE_INSTANCING
vec4 worldPosition = modelMatrix * (instanceMatrix * vec4(transformed, 1.0));
#else
vec4 worldPosition = modelMatrix * vec4(transformed, 1.0);
#endif
#endif

//: uv_pars_vertex
#ifdef USE_UV
varying vec2 vUv;
#endif

//: uv_pars_fragment
#include <uv_pars_vertex>

//: uv_vertex
#ifdef USE_UV
vUv = uv;
#endif

//: color_pars_vertex
#if defined(LM_BEFORE_FOUR_PART_COLOR) && !defined(USE_COLOR_ALPHA)
#define LM_COLOR_TYPE vec3
#else
#define LM_COLOR_TYPE vec4
#endif
#if defined(USE_COLOR) || defined(USE_COLOR_ALPHA) || defined(USE_INSTANCING_COLOR)
varying LM_COLOR_TYPE vColor;
#endif

//: color_pars_fragment
#include <color_pars_vertex>

//: color_vertex
#if defined(USE_COLOR_ALPHA)
vColor = color;
#elif defined(USE_COLOR)
vColor = LM_COLOR_TYPE(vec4(color, 1.0));
#elif defined(USE_INSTANCING_COLOR)
vColor = LM_COLOR_TYPE(1.0);
#endif
#ifdef USE_INSTANCING_COLOR
vColor.rgb *= instanceColor;
#endif

//: color_fragment
#if defined(USE_COLOR_ALPHA)
diffuseColor *= vColor;
#elif defined(USE_COLOR)
diffuseColor.rgb *= vColor.rgb;
#endif

//: alphatest_pars_fragment
#ifdef USE_ALPHATEST
uniform float alphaTest;
#endif

//: alphatest_fragment
#if defined(USE_ALPHATEST) && defined(ALPHA_TO_COVERAGE)
diffuseColor.a = smoothstep(alphaTest, alphaTest + fwidth(diffuseColor.a), diffuseColor.a);
if (diffuseColor.a == 0.0) discard;
#elif defined(USE_ALPHATEST)
if (diffuseColor.a < alphaTest) discard;
#endif

//: lights_pars_begin
float getDistanceAttenuation(float away, float reach, float decay) {
    #ifdef LM_LEGACY_LIGHTS
    return lmLegacyFalloff(away, reach, decay);
    #else
    float window = reach > 0.0 ? saturate(1.0 - pow4(away / reach)) : 1.0;
    return window * window / max(pow(away, decay), 0.01);
    #endif
}
uniform bool receiveShadow;
uniform vec3 ambientLightColor;
vec3 getAmbientLightIrradiance(vec3 ambient) { return ambient; }
float getSpotAttenuation(float edge, float core, float cosine) { return smoothstep(edge, core, cosine); }
IncidentLight lmLightFrom(vec3 offset, vec3 emitted, float reach, float decay) {
    vec3 arriving = emitted * getDistanceAttenuation(length(offset), reach, decay);
    return IncidentLight(arriving, normalize(offset), arriving != vec3(0.0));
}
#if NUM_DIR_LIGHTS > 0
struct DirectionalLight { vec3 direction, color; };
uniform DirectionalLight directionalLights[NUM_DIR_LIGHTS];
void getDirectionalLightInfo(DirectionalLight sun, out IncidentLight light) {
    light = IncidentLight(sun.color, sun.direction, true);
}
#endif
#if NUM_POINT_LIGHTS > 0
struct PointLight { vec3 position, color; float distance, decay; };
uniform PointLight pointLights[NUM_POINT_LIGHTS];
void getPointLightInfo(PointLight bulb, vec3 at, out IncidentLight light) {
    light = lmLightFrom(bulb.position - at, bulb.color, bulb.distance, bulb.decay);
}
#endif
#if NUM_SPOT_LIGHTS > 0
struct SpotLight { vec3 position, direction, color; float distance, decay, coneCos, penumbraCos; };
uniform SpotLight spotLights[NUM_SPOT_LIGHTS];
void getSpotLightInfo(SpotLight spot, vec3 at, out IncidentLight light) {
    float cone = smoothstep(spot.coneCos, spot.penumbraCos, dot(normalize(spot.position - at), spot.direction));
    light = lmLightFrom(spot.position - at, cone * spot.color, spot.distance, spot.decay);
}
#endif
#if NUM_HEMI_LIGHTS > 0
struct HemisphereLight { vec3 direction, skyColor, groundColor; };
uniform HemisphereLight hemisphereLights[NUM_HEMI_LIGHTS];
vec3 getHemisphereLightIrradiance(HemisphereLight sky, vec3 facing) {
    return mix(sky.groundColor, sky.skyColor, 0.5 + 0.5 * dot(facing, sky.direction));
}
#endif
#ifdef LM_BEFORE_LIGHTS_BY_POSITION
#define getDirectionalLightInfo(sun, geometry, light) getDirectionalLightInfo(sun, light)
#define getPointLightInfo(bulb, geometry, light) getPointLightInfo(bulb, (geometry).position, light)
#define getSpotLightInfo(spot, geometry, light) getSpotLightInfo(spot, (geometry).position, light)
#endif

// Empty: skins and morphs are applied before drawing, and a reader warns when a file turns one of the rest on.
//: alphahash_fragment
//: alphahash_pars_fragment
//: batching_pars_vertex
//: batching_vertex
//: logdepthbuf_fragment
//: logdepthbuf_pars_fragment
//: logdepthbuf_pars_vertex
//: logdepthbuf_vertex
//: morphcolor_vertex
//: morphinstance_vertex
//: morphnormal_vertex
//: morphtarget_pars_vertex
//: morphtarget_vertex
//: skinbase_vertex
//: skinning_pars_vertex
//: skinning_vertex
//: skinnormal_vertex
