/** Lists of bytes that never change once they are made. */

/** @type {WeakMap<Uint8Array, string>} */
const hashes = new WeakMap();

/**
 * The bytes of an argument, not copied.
 * @param {any} data a buffer, or a view of one
 * @param {number} offset in the view's elements
 * @param {number} length in the same; 0 for the rest
 */
export function bytesOf(data, offset = 0, length = 0) {
  if (!ArrayBuffer.isView(data)) return new Uint8Array(data);
  const size = /** @type {any} */ (data).BYTES_PER_ELEMENT ?? 1;
  const start = Math.trunc(offset) * size;
  return new Uint8Array(data.buffer, data.byteOffset + start, Math.trunc(length) * size || data.byteLength - start);
}

/**
 * The length, and 64 bits of two multiplicative hashes.
 * @param {Uint8Array} bytes from the start of their buffer
 */
export function hashOf(bytes) {
  let hash = hashes.get(bytes);
  if (hash) return hash;
  const words = new Int32Array(bytes.buffer, 0, bytes.length >> 2);
  let a = 1, b = 2;
  for (let i = 0; i < words.length; i++) {
    a = Math.imul(a ^ words[i], 0x9E3779B1);
    a ^= a >>> 15;
    b = Math.imul(b + words[i] | 0, 0x85EBCA6B);
    b ^= b >>> 13;
  }
  hashes.set(bytes, hash = `${bytes.length}:${a}:${b}:${bytes.subarray(4 * words.length)}`);
  return hash;
}

/** @type {(a: ArrayLike<number>, b: ArrayLike<number>) => boolean} */
export function areEqual(a, b) {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}
