/** Describes the render targets that passes draw into, and finds the uniforms that follow their sizes. */

/** @import { Json } from './types.js' */

const RGBA_FORMAT = 1023;
const NEAREST_FILTER = 1003;
const LINEAR_FILTER = 1006;
const SRGB_ENCODING = 3001;
/** @type {Record<number, string>} by three.js's type */
const FORMATS = { 1009: 'byte', 1015: 'float', 1016: 'half' };

/**
 * A composer's size may have a fraction, which WebGL drops.
 * @param {Json} target
 */
export const sizeOf = ({ width, height }) => [width, height].map((side) => Math.max(1, Math.floor(side)));

/**
 * @param {Json} target
 * @returns {Json | undefined} nothing for one that lookmeter cannot make
 */
export function describeBuffer(target) {
  const { texture, viewport } = target;
  const filters = [NEAREST_FILTER, LINEAR_FILTER];
  const isWhole = !target.scissorTest && !viewport.x && !viewport.y
    && viewport.z === target.width && viewport.w === target.height;
  if (!FORMATS[texture.type] || texture.format !== RGBA_FORMAT || !filters.includes(texture.minFilter) || !isWhole
    || texture.isCubeTexture || target.depth > 1 || target.textures?.length > 1) return undefined;
  const isSrgb = 'colorSpace' in texture ? texture.colorSpace === 'srgb' : texture.encoding === SRGB_ENCODING;
  return {
    size: sizeOf(target),
    format: isSrgb && FORMATS[texture.type] === 'byte' ? 'srgb' : FORMATS[texture.type],
    nearestMin: texture.minFilter === NEAREST_FILTER,
    nearestMag: texture.magFilter === NEAREST_FILTER,
    wrapS: texture.wrapS,
    wrapT: texture.wrapT,
  };
}

/**
 * How a uniform follows a buffer of this size, so that the pass is right at other sizes too.
 * @param {string} name
 * @param {any} value
 * @param {number[]} size
 * @returns {'pixels' | 'texels' | 'aspect' | undefined}
 */
export function relationToSize(name, value, [width, height]) {
  if (typeof value === 'number') {
    return /aspect/i.test(name) && Math.abs(value * height - width) < 2 ? 'aspect' : undefined;
  }
  const isPair = value?.isVector2 || (value?.isVector4 && Math.abs(value.z / value.x - value.w / value.y) < 1e-6);
  // A small size could be any pair of numbers.
  if (!isPair || (Math.min(width, height) < 16 && !/size|resolution|texel|pixel/i.test(name))) return undefined;
  const fits = (/** @type {number} */ x, /** @type {number} */ y) =>
    Math.abs(x - width) < 1 && Math.abs(y - height) < 1;
  if (fits(value.x, value.y)) return 'pixels';
  return fits(1 / value.x, 1 / value.y) ? 'texels' : undefined;
}
