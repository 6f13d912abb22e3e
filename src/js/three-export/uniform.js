/** Saves a ShaderMaterial's uniforms. */
import { saveTexture } from './texture.js';
import { keepColors } from './values.js';

/** @import { Job, Json } from './types.js' */

/**
 * @param {any} value a number, boolean, vector, colour or matrix, or a list of them
 * @returns {number[] | null} null for anything else
 */
export function numbersIn(value) {
  if (typeof value === 'number' || typeof value === 'boolean') return [Number(value)];
  if (typeof value?.toArray === 'function') return value.toArray();
  if (!Array.isArray(value) && !ArrayBuffer.isView(value)) return null;
  const parts = Array.from(/** @type {any[]} */ (value), numbersIn);
  return parts.includes(null) ? null : /** @type {number[]} */ (parts.flat());
}

/**
 * A struct's members are saved as uniforms of their own, under the names that GL gives them.
 * @param {Job} job
 * @param {Json} uniforms
 * @param {string} name
 * @param {any} value
 * @param {string[]} lost
 */
export function saveUniform(job, uniforms, name, value, lost) {
  const numbers = numbersIn(value);
  if (typeof value === 'number' || typeof value === 'boolean') {
    uniforms[name] = { value };
  } else if (value?.isColor) {
    uniforms[name] = keepColors({ value }, { type: 'c', value: value.getHex() });
  } else if (numbers) {
    uniforms[name] = { value: numbers };
  } else if (value?.isTexture) {
    if (saveTexture(job, value, lost)) uniforms[name] = { type: 't', value: value.uuid };
  } else if (Array.isArray(value) && value.every((item) => item?.isTexture)) {
    const uuids = value.map(({ uuid }) => uuid);
    if (value.every((item) => saveTexture(job, item, lost))) uniforms[name] = { type: 'tv', value: uuids };
  } else if (Array.isArray(value)) {
    value.forEach((item, i) => saveUniform(job, uniforms, `${name}[${i}]`, item, lost));
  } else if (value && typeof value === 'object' && !value.uuid) {
    for (const [key, member] of Object.entries(value)) saveUniform(job, uniforms, `${name}.${key}`, member, lost);
  }
}
