/** three.js's materials, and the uniforms that carry their properties. */
import { withoutAddress } from './current.js';
import { holds } from './uniform-values.js';

/** @import { Draw } from '../draws.js' */

/**
 * @typedef {object} Material
 * @property {object} owner
 * @property {string} name
 * @property {string} type
 * @property {Record<string, number | number[]>} values
 * @property {boolean} [stock] its shaders are three.js's own, as they come
 */

const TYPES = [
  ['MeshBasic', 'basic'], ['MeshLambert', 'lambert'], ['MeshPhong', 'phong'], ['MeshStandard', 'standard'],
  ['MeshToon', 'toon'], ['MeshMatcap', 'matcap'], ['MeshNormal', 'normal'], ['Shadow', 'shadow'], ['Sprite', 'sprite'],
  ['Points', 'points'], ['LineBasic', 'line'], ['LineDashed', 'line'],
].map(([kind, type]) => [`is${kind}Material`, `is${kind}NodeMaterial`, type]);

// These are listed even where no uniform is found for them, so that a change in one can still be named.
const ALWAYS_LISTED = ['color', 'emissive', 'emissiveIntensity', 'opacity', 'roughness', 'metalness'];
const PROPERTIES = [...ALWAYS_LISTED, 'specular', 'shininess', 'alphaTest', 'envMapIntensity', 'aoMapIntensity',
  'lightMapIntensity', 'bumpScale', 'normalScale', 'displacementScale', 'displacementBias', 'reflectivity',
  'refractionRatio', 'ior', 'specularIntensity', 'specularColor', 'clearcoat', 'clearcoatRoughness', 'sheenRoughness',
  'iridescence', 'iridescenceIOR', 'transmission', 'thickness', 'attenuationDistance', 'attenuationColor', 'dispersion',
  'size', 'rotation', 'dashSize'];

/** @type {WeakMap<object, string[]>} */
const presentProperties = new WeakMap();

/** @type {(value: any) => number | number[] | undefined} */
function plain(value) {
  if (typeof value === 'number') return value;
  if (value?.isColor) return [value.r, value.g, value.b];
  return value?.isVector2 ? [value.x, value.y] : undefined;
}

/** @type {(a: any, b: any) => boolean} */
const isSame = (a, b) => a === b
  || (a?.length && a.every((/** @type {number} */ one, /** @type {number} */ i) => one === b?.[i]));

/**
 * @param {any} material
 * @param {Material | undefined} earlier which is given back if nothing has changed
 * @returns {Material}
 */
export function snapshotMaterial(material, earlier) {
  const keys = presentProperties.get(material) ?? PROPERTIES.filter((key) => plain(material[key]) !== undefined);
  presentProperties.set(material, keys);
  if (earlier && keys.every((key) => isSame(plain(material[key]), earlier.values[key]))) return earlier;
  const type = TYPES.find(([flag, nodeFlag]) => material[flag] || material[nodeFlag])?.[2] ?? 'shader';
  const values = Object.fromEntries(keys.map((key) => [key, plain(material[key]) ?? NaN]));
  const isEdited = material.isNodeMaterial || !/\{\s*\}$/.test(String(material.onBeforeCompile));
  const stock = (type !== 'shader' && !isEdited) || undefined;
  return { owner: material, name: withoutAddress(material.name), type, values, stock };
}

/** @param {any} material */
export const texturesOf = (material) => [...Object.values(material),
  ...Object.values(material.uniforms ?? {}).map((uniform) => uniform?.value)].filter((value) => value?.isTexture);

/**
 * The entry of the file's `materials`. A uniform is named only if a draw did have the property's value in it.
 * @param {Material} material
 * @param {Draw[]} draws that used it
 */
export function describeMaterial({ name, type, values, stock }, draws) {
  /** @type {Record<string, {value: number | number[], uniform: string | null}>} */
  const properties = {};
  for (const [key, value] of Object.entries(values)) {
    const factor = key === 'emissive' ? Number(values.emissiveIntensity ?? 1) : 1;
    const expected = [value].flat().map((number) => number * factor);
    const uniform = (key === 'color' ? ['diffuse', 'color'] : [key])
      .find((one) => draws.some((draw) => holds(draw, one, expected))) ?? null;
    if (uniform || (type !== 'shader' && ALWAYS_LISTED.includes(key))) properties[key] = { value, uniform };
  }
  return { name, type, stock, properties };
}
