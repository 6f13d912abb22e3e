// Seeded textures and materials for the random scenes.
import * as THREE from 'three';

/** @typedef {import('./dice.js').Dice} Dice */
/** @typedef {THREE.Material & Record<string, any>} Material */

export const REVISION = parseInt(THREE.REVISION, 10);
const MAPS = ['map', 'alphaMap', 'emissiveMap', 'normalMap', 'bumpMap', 'displacementMap', 'aoMap', 'lightMap',
  'specularMap', 'roughnessMap', 'metalnessMap', 'gradientMap', 'matcap'];
const SIDES = [1, 2, 3, 5, 8, 13, 16, 33, 64, 100];

/** @param {Dice} dice */
function picture(dice) {
  const [width, height] = [dice.pick(...SIDES), dice.pick(...SIDES)];
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d', { willReadFrequently: true }));
  const lowestAlpha = dice.pick(255, 255, 60);
  const texels = dice.list(4 * width * height).map((x, i) => (i % 4 < 3 ? 255 * x : 255 - x * (255 - lowestAlpha)));
  context.putImageData(new ImageData(new Uint8ClampedArray(texels), width), 0, 0);
  return Object.assign(new THREE.CanvasTexture(canvas), { colorSpace: dice.pick('srgb', '') });
}

/** @param {Dice} dice */
function dataTexture(dice) {
  const [width, height] = [dice.pick(...SIDES.slice(0, 7)), dice.pick(...SIDES.slice(0, 7))];
  const channels = dice.pick(4, 4, 4, 2, 1);
  const format = channels === 4 ? THREE.RGBAFormat : channels === 2 ? THREE.RGFormat : THREE.RedFormat;
  const values = dice.list(channels * width * height);
  const type = dice.pick(THREE.UnsignedByteType, THREE.UnsignedByteType, THREE.FloatType, THREE.HalfFloatType);
  const data = type === THREE.FloatType ? new Float32Array(values)
    : type === THREE.HalfFloatType ? new Uint16Array(values.map(THREE.DataUtils.toHalfFloat))
      : new Uint8Array(values.map((x) => 255 * x));
  const texture = new THREE.DataTexture(data, width, height, format, type);
  if (channels === 4 && type === THREE.UnsignedByteType && dice.chance()) texture.colorSpace = 'srgb';
  return texture;
}

/** @param {Dice} dice */
export function randomTexture(dice) {
  const texture = dice.chance(0.65) ? picture(dice) : dataTexture(dice);
  const wrap = () => dice.pick(THREE.RepeatWrapping, THREE.ClampToEdgeWrapping, THREE.MirroredRepeatWrapping);
  if (dice.chance()) {
    texture.generateMipmaps = dice.chance(0.8);
    texture.magFilter = dice.pick(THREE.NearestFilter, THREE.LinearFilter);
    texture.minFilter = dice.pick(THREE.NearestFilter, THREE.LinearFilter, THREE.NearestMipmapNearestFilter,
      THREE.NearestMipmapLinearFilter, THREE.LinearMipmapNearestFilter, THREE.LinearMipmapLinearFilter);
  }
  if (dice.chance()) {
    Object.assign(texture, { wrapS: wrap(), wrapT: wrap(), rotation: dice.pick(0, dice.between(-3, 3)) });
    texture.repeat.fromArray(dice.list(2, -3, 5));
    texture.offset.fromArray(dice.list(2));
    texture.center.fromArray(dice.list(2));
  }
  if (dice.chance(0.2)) texture.anisotropy = dice.pick(2, 4, 16);
  if (dice.chance(0.2)) texture.flipY = !texture.flipY;
  if (dice.chance(0.1)) texture.premultiplyAlpha = true;
  // r160's shaders do not compile for a uv set that the geometry lacks.
  if (dice.chance(0.3) && REVISION !== 160) texture.channel = dice.whole(1, 3);
  if (REVISION < 152 && texture.colorSpace === 'srgb') Object.assign(texture, { encoding: 3001 });
  texture.needsUpdate = true;
  return texture;
}

/**
 * @param {Dice} dice
 * @param {Material} material
 */
function chooseBlending(dice, material) {
  if (dice.chance(0.35)) Object.assign(material, { transparent: true, depthWrite: dice.chance() });
  if (dice.chance(material.transparent ? 0.9 : 0.2)) material.opacity = dice.between(0.3, 1);
  if (dice.chance(0.15)) material.premultipliedAlpha = true;
  if (dice.chance(0.3)) {
    material.blending = dice.pick(THREE.AdditiveBlending, THREE.AdditiveBlending, THREE.MultiplyBlending,
      THREE.SubtractiveBlending, THREE.NoBlending, THREE.CustomBlending);
  }
  if (material.blending === THREE.MultiplyBlending || material.blending === THREE.SubtractiveBlending) {
    material.premultipliedAlpha ||= REVISION >= 178;
  }
  if (material.blending === THREE.CustomBlending) {
    Object.assign(material, {
      blendEquation: dice.whole(100, 104), blendSrc: dice.whole(200, 210), blendDst: dice.whole(200, 209),
    });
  }
  if (dice.chance(0.15)) material.alphaTest = dice.between(0.1, 0.6);
  if (dice.chance(0.1)) material.alphaToCoverage = true;
}

/**
 * Gives some of a material's properties other values than their defaults.
 * @param {Dice} dice
 * @param {Material} material
 */
export function vary(dice, material) {
  /** @type {Record<string, [share: number, value: unknown]>} */
  const choices = {
    color: [0.9, dice.color(0.3)], emissive: [0.3, dice.color(0, 0.6)], emissiveIntensity: [0.3, dice.between(0, 3)],
    specular: [0.7, dice.color()], shininess: [0.7, dice.between(1, 150)],
    roughness: [0.8, dice.between()], metalness: [0.6, dice.between()],
    ior: [0.5, dice.between(1, 2.3)], specularIntensity: [0.5, dice.between()], specularColor: [0.5, dice.color()],
    normalScale: [0.5, new THREE.Vector2(...dice.list(2, -2, 2))], normalMapType: [0.2, THREE.ObjectSpaceNormalMap],
    bumpScale: [0.5, dice.between(-3, 3)], displacementScale: [1, dice.between(-0.3, 0.3)],
    displacementBias: [0.5, dice.between(-0.1, 0.1)],
    aoMapIntensity: [0.5, dice.between()], lightMapIntensity: [0.5, dice.between(0, 3)],
    side: [0.4, dice.pick(THREE.BackSide, THREE.DoubleSide, THREE.DoubleSide)], shadowSide: [0.1, dice.whole(0, 2)],
    flatShading: [0.2, true], wireframe: [0.07, true], vertexColors: [0.25, true], dithering: [0.1, true],
    toneMapped: [0.15, false], depthTest: [0.07, false], depthFunc: [0.04, dice.whole(0, 7)],
    colorWrite: [0.02, false], forceSinglePass: [0.2, true], sizeAttenuation: [0.3, false],
    rotation: [0.5, dice.between(-3, 3)], polygonOffset: [0.1, true], polygonOffsetFactor: [0.5, dice.between(-4, 4)],
  };
  for (const [key, [share, value]] of Object.entries(choices)) {
    if (key in material && dice.chance(share)) material[key] = value;
  }
  if (!material.isShaderMaterial && dice.chance(0.15)) material.fog = false;
  for (const key of MAPS) {
    if (key in material && dice.chance(/^(map|matcap|gradientMap)$/.test(key) ? 0.4 : 0.12)) {
      material[key] = randomTexture(dice);
    }
  }
  chooseBlending(dice, material);
  return material;
}

const VERTEX = `
#include <common>
#include <color_pars_vertex>
#include <fog_pars_vertex>
varying vec2 vUv;
varying vec3 vFacing, vPlace;
void main() {
  vUv = uv;
  #include <color_vertex>
  #include <beginnormal_vertex>
  #include <defaultnormal_vertex>
  #include <begin_vertex>
  #include <project_vertex>
  #include <fog_vertex>
  vFacing = transformedNormal;
  vPlace = mvPosition.xyz;
}`;

const PLACE = REVISION < 157 ? 'GeometricContext(vPlace, normal, normal)' : 'vPlace';
const GATHER_LIGHTS = `
  vec3 normal = normalize(vFacing), sum = getAmbientLightIrradiance(ambientLightColor);
  IncidentLight light;
  #if NUM_DIR_LIGHTS > 0
  for (int i = 0; i < NUM_DIR_LIGHTS; i++)
    sum += directionalLights[i].color * saturate(dot(normal, directionalLights[i].direction)) / float(i + 1);
  #endif
  #if NUM_POINT_LIGHTS > 0
  for (int i = 0; i < NUM_POINT_LIGHTS; i++) {
    getPointLightInfo(pointLights[i], ${PLACE}, light);
    sum += light.color * saturate(dot(normal, light.direction));
  }
  #endif
  #if NUM_SPOT_LIGHTS > 0
  for (int i = 0; i < NUM_SPOT_LIGHTS; i++) {
    getSpotLightInfo(spotLights[i], ${PLACE}, light);
    sum += light.color * saturate(dot(normal, light.direction));
  }
  #endif
  #if NUM_HEMI_LIGHTS > 0
  for (int i = 0; i < NUM_HEMI_LIGHTS; i++) sum += getHemisphereLightIrradiance(hemisphereLights[i], normal);
  #endif
  diffuseColor.rgb *= sum * RECIPROCAL_PI;`;

/** @param {Dice} dice */
function shaderMaterial(dice) {
  const [lights, fog] = [dice.chance(), dice.chance()];
  const uniforms = THREE.UniformsUtils.merge([lights ? THREE.UniformsLib.lights : {}, THREE.UniformsLib.fog]);
  Object.assign(uniforms, { tint: { value: dice.color() }, pattern: { value: randomTexture(dice) } });
  const output = ['tonemapping', REVISION < 154 ? 'encodings' : 'colorspace', 'fog', 'premultiplied_alpha', 'dithering']
    .filter(() => dice.chance(0.7));
  const fragmentShader = `
    #include <common>
    #include <color_pars_fragment>
    #include <fog_pars_fragment>
    #include <dithering_pars_fragment>
    ${lights ? '#include <lights_pars_begin>' : ''}
    uniform vec3 tint;
    uniform sampler2D pattern;
    varying vec2 vUv;
    varying vec3 vFacing, vPlace;
    void main() {
      vec4 diffuseColor = vec4(tint, 0.8) * (0.5 + 0.5 * texture2D(pattern, vUv));
      #include <color_fragment>
      ${lights ? GATHER_LIGHTS : ''}
      gl_FragColor = diffuseColor;
      ${output.map((name) => `#include <${name}_fragment>`).join('\n')}
    }`;
  return new THREE.ShaderMaterial({ uniforms, lights, fog, vertexShader: VERTEX, fragmentShader });
}

/** @param {Dice} dice */
export function meshMaterial(dice) {
  const Kind = dice.pick(THREE.MeshBasicMaterial, THREE.MeshLambertMaterial, THREE.MeshPhongMaterial,
    THREE.MeshStandardMaterial, THREE.MeshStandardMaterial, THREE.MeshPhysicalMaterial, THREE.MeshToonMaterial,
    THREE.MeshMatcapMaterial, THREE.MeshNormalMaterial, THREE.ShadowMaterial, null, null);
  return vary(dice, Kind ? new Kind() : shaderMaterial(dice));
}
