/** A browser may let a draw read past the end of a buffer, and gives it zeros. A recording holds all that it reads. */
import { countItems } from './geometry.js';
import { widthOf } from './vertex-arrays.js';

/** @import { Geometry } from './geometry.js' */

const MAX_PADDING = 64 << 20;
/** @type {WeakMap<Uint8Array, Map<string, Uint8Array>>} */
const padded = new WeakMap();

/**
 * An item that is only partly in its buffer is all zeros.
 * @param {Uint8Array} blob
 * @param {number} kept the bytes up to the end of its last whole item
 * @param {number} size
 */
function pad(blob, kept, size) {
  const known = padded.get(blob) ?? new Map(), key = `${kept} ${size}`;
  padded.set(blob, known);
  if (!known.has(key)) known.set(key, new Uint8Array(size)).get(key).set(blob.subarray(0, kept));
  return known.get(key);
}

/**
 * @param {Geometry} geometry
 * @returns {Geometry | undefined} none if it would take too many zeros
 */
export function padGeometry(geometry) {
  const attributes = [];
  for (const attribute of geometry.attributes) {
    const { blob, offset, stride, divisor, size, type } = attribute, width = widthOf({ size, type });
    const count = blob ? countItems(geometry, divisor) : 0;
    const needed = offset + (count - 1) * stride + width;
    if (count === 0 || needed <= blob.length) attributes.push(attribute);
    else if (needed - blob.length > MAX_PADDING) return undefined;
    else {
      const last = Math.floor((blob.length - offset - width) / stride);
      attributes.push({ ...attribute, blob: pad(blob, last < 0 ? 0 : offset + last * stride + width, needed) });
    }
  }
  return { ...geometry, attributes };
}
