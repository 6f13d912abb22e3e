/** Puts pixels from an array into the layout that the file has. */
import { LUMINANCE_FORMATS, channelsOf } from './formats.js';
import { GL } from './gl.js';

/** @typedef {{blob: Uint8Array, format: number, type: number}} Pixels */

/**
 * A tight copy of the rows that an upload reads, flipped if it flips them.
 * @param {Uint8Array} bytes
 * @param {number[]} size width, height and depth
 * @param {number} pixelSize in bytes
 * @param {Map<number, number>} store the values of pixelStorei
 * @param {boolean} isVolume
 */
export function packRows(bytes, [width, height, depth], pixelSize, store, isVolume) {
  const get = (/** @type {number} */ name) => store.get(name) ?? 0;
  const alignment = get(GL.UNPACK_ALIGNMENT), rowSize = width * pixelSize;
  const rowStep = Math.ceil((get(GL.UNPACK_ROW_LENGTH) || width) * pixelSize / alignment) * alignment;
  const imageStep = isVolume ? (get(GL.UNPACK_IMAGE_HEIGHT) || height) * rowStep : 0;
  const start = get(GL.UNPACK_SKIP_IMAGES) * imageStep + get(GL.UNPACK_SKIP_ROWS) * rowStep +
    get(GL.UNPACK_SKIP_PIXELS) * pixelSize;
  const isFlipped = get(GL.UNPACK_FLIP_Y_WEBGL), packed = new Uint8Array(rowSize * height * depth);
  for (let z = 0; z < depth; z++) {
    for (let y = 0; y < height; y++) {
      const from = start + z * imageStep + (isFlipped ? height - 1 - y : y) * rowStep;
      packed.set(bytes.subarray(from, from + rowSize), (z * height + y) * rowSize);
    }
  }
  return packed;
}

/**
 * The numbers of some pixels. Floats are given as their bits.
 * @param {Pixels} pixels
 */
function channelsIn({ blob, type }) {
  const buffer = /** @type {ArrayBuffer} */ (blob.buffer);
  if (type === GL.FLOAT) return { List: Uint32Array, list: new Uint32Array(buffer), one: 0x3F800000 };
  if (type === GL.HALF_FLOAT) return { List: Uint16Array, list: new Uint16Array(buffer), one: 0x3C00 };
  return { List: Uint8Array, list: blob, one: 255 };
}

/**
 * @param {Pixels} pixels
 * @param {number} format
 * @param {(number | 'zero' | 'one')[]} sources the channel that each new one is taken from
 * @returns {Pixels}
 */
function swizzle(pixels, format, sources) {
  const { List, list, one } = channelsIn(pixels), step = channelsOf(pixels.format), count = list.length / step;
  const made = new List(count * sources.length);
  sources.forEach((source, channel) => {
    if (source === 'zero') return;
    for (let i = 0; i < count; i++) {
      made[i * sources.length + channel] = source === 'one' ? one : list[i * step + source];
    }
  });
  return { format, type: pixels.type, blob: new Uint8Array(made.buffer) };
}

/** @param {Pixels} pixels */
export function widenLuminance(pixels) {
  if (!LUMINANCE_FORMATS.has(pixels.format)) return pixels;
  if (pixels.format === GL.ALPHA) return swizzle(pixels, GL.RGBA, ['zero', 'zero', 'zero', 0]);
  return swizzle(pixels, GL.RGBA, [0, 0, 0, pixels.format === GL.LUMINANCE ? 'one' : 1]);
}

/**
 * The channels of RGBA pixels that WebGL puts into this format.
 * @param {Pixels} pixels
 * @param {number} format
 */
export function narrow(pixels, format) {
  if (channelsOf(format) === 4) return { ...pixels, format };
  if (format === GL.ALPHA) return swizzle(pixels, format, [3]);
  return swizzle(pixels, format, format === GL.LUMINANCE_ALPHA ? [0, 3] : [0, 1, 2].slice(0, channelsOf(format)));
}
