/** Saves materials. */
import { saveSurroundings } from './environment.js';
import { withOverrides } from './overrides.js';
import { saveTexture } from './texture.js';
import { saveUniformGroups } from './uniform-groups.js';
import { saveUniform } from './uniform.js';
import { addUnsupported, replacesCallback } from './unsupported.js';
import { keepColors, parseNumbers, savePlanes } from './values.js';

/** @import { Job, Json, Material } from './types.js' */

const BASIC_PACKING = 3200;
const FIRST_LENDING_MAPS = 150;
const FIRST_WITH_DEPTH_SHADOWS = 182;
const MATERIAL_TYPES = [
  'RawShaderMaterial', 'ShaderMaterial', 'MeshPhysicalMaterial', 'MeshStandardMaterial', 'MeshPhongMaterial',
  'MeshLambertMaterial', 'MeshToonMaterial', 'MeshMatcapMaterial', 'MeshNormalMaterial', 'MeshBasicMaterial',
  'MeshDepthMaterial', 'ShadowMaterial', 'SpriteMaterial', 'PointsMaterial', 'LineDashedMaterial', 'LineBasicMaterial',
];
/* Some release's toJSON leaves out each of these, always or at a value that is not every material's default. */
const MATERIAL_KEYS = [
  'opacity', 'transparent', 'fog', 'forceSinglePass', 'ior', 'lights', 'emissiveIntensity', 'flatShading', 'size',
  'shadowSide', 'blendSrc', 'blendDst', 'blendEquation', 'blendSrcAlpha', 'blendDstAlpha', 'blendEquationAlpha',
  'alphaToCoverage', 'premultipliedAlpha', 'sizeAttenuation', 'lightMapIntensity', 'toneMapped', 'glslVersion',
  'alphaHash', 'clipping', 'clipIntersection', 'clipShadows', 'combine', 'envMapIntensity', 'refractionRatio',
  'depthPacking',
];

/**
 * @param {Job} job
 * @param {Material | Material[]} materials
 * @param {string[]} unsupported
 * @returns {Material | Material[]} those that draw the object
 */
export function saveMaterials(job, materials, unsupported) {
  if (Array.isArray(materials)) return materials.flatMap((material) => saveMaterials(job, material, unsupported));
  const override = materials.visible && materials.allowOverride !== false
    && (job.frame?.override ?? job.scene.overrideMaterial);
  const material = override || materials;
  const lost = job.materials.get(material) ?? saveMaterial(job, material);
  for (const feature of lost) addUnsupported(unsupported, { [feature]: material.visible });
  return material;
}

/**
 * three.js gives a custom shadow material the maps and cuts of the object's own, so only a shader can cast differently.
 * @param {Job} job
 * @param {Material | undefined} material
 * @param {string[]} unsupported
 * @returns {string | undefined} its uuid, if it is such a shader
 */
export function saveShadowMaterial(job, material, unsupported) {
  if (!material) return undefined;
  if (!material.isShaderMaterial) {
    const isPlain = (material.isMeshDepthMaterial || material.isMeshDistanceMaterial) && !material.alphaHash
      && !replacesCallback(material, 'onBeforeCompile') && (job.revision ?? Infinity) >= FIRST_LENDING_MAPS
      && (material.depthPacking !== BASIC_PACKING || (job.revision ?? Infinity) >= FIRST_WITH_DEPTH_SHADOWS);
    addUnsupported(unsupported, { 'a custom shadow material': !isPlain });
    return undefined;
  }
  const lost = job.materials.get(material) ?? saveMaterial(job, material);
  for (const feature of lost) addUnsupported(unsupported, { [feature]: true });
  return material.uuid;
}

/**
 * @param {Job} job
 * @param {Material} material
 * @returns {string[]} what it loses
 */
function saveMaterial(job, material) {
  /** @type {string[]} */
  const lost = [];
  /** @type {Json} */
  const changes = { userData: {}, uniforms: {}, envMap: null };
  for (const key of Object.getOwnPropertyNames(material)) {
    if (key === 'envMap' || !material[key]?.isTexture) continue;
    if (material.isShaderMaterial || !saveTexture(job, material[key], lost)) changes[key] = null;
  }
  if (material.envMap?.isTexture && !material.isShaderMaterial) {
    changes.envMap = saveSurroundings(job, material.envMap, material.isMeshStandardMaterial, lost);
  }
  const saved = keepColors(material, withOverrides(material, changes).toJSON(/** @type {any} */ (job.library)));
  saved.type = MATERIAL_TYPES.find((type) => material[`is${type}`]) ?? material.type;
  for (const key of MATERIAL_KEYS) {
    if ((material[key] ?? null) !== null) saved[key] = material[key];
  }
  for (const key of Object.getOwnPropertyNames(material).filter((name) => name.endsWith('Map') && !(name in changes))) {
    if (material[key]?.isTexture) saved[key] = material[key].uuid;
  }
  if (job.renderer.localClippingEnabled) saved.clippingPlanes = savePlanes(material.clippingPlanes);
  saved.forceSinglePass ??= false;
  saved.missingAttributes = job.frame?.missingAttributes?.get(material);
  // Since r178 flat shading needs `wireframe` to be false, and a matcap has not always had that property.
  if ((job.revision ?? Infinity) >= 178 && material.wireframe === undefined) delete saved.flatShading;
  // three.js takes any other side for the front, and any other depth function for its default.
  if (![1, 2].includes(material.side)) saved.side = 0;
  if (![0, 1, 2, 4, 5, 6, 7].includes(material.depthFunc)) delete saved.depthFunc;
  parseNumbers(saved);
  if (material.isShaderMaterial) {
    saved.defines = { ...material.defines };
    for (const [name, { value }] of Object.entries(material.uniforms)) {
      // three.js hands its shadow maps to every shader with lights, and few read them.
      const isUnread = material.lights && name.endsWith('ShadowMap') && !material.fragmentShader.includes(name);
      if (!isUnread) saveUniform(job, saved.uniforms, name, value, lost);
    }
  }
  addUnsupported(lost, {
    onBeforeCompile: replacesCallback(material, 'onBeforeCompile'),
    onBeforeRender: replacesCallback(material, 'onBeforeRender'),
    'uniform groups': material.uniformsGroups?.length && !saveUniformGroups(job, material, saved, lost),
    'a node material': material.isNodeMaterial,
  });
  job.library.materials[material.uuid] = saved;
  job.materials.set(material, lost);
  return lost;
}
