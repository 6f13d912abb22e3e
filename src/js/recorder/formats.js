/** Formats of textures and of pixels. */
import { EXT, GL } from './gl.js';

/** @type {Record<number, number>} */
const CHANNELS = {
  [GL.RGBA]: 4, [GL.RGBA_INTEGER]: 4, [GL.RGB]: 3, [GL.RGB_INTEGER]: 3, [GL.RG]: 2, [GL.RG_INTEGER]: 2,
  [GL.LUMINANCE_ALPHA]: 2,
};
/** @type {Record<number, number>} */
const CHANNEL_BYTES = {
  [GL.BYTE]: 1, [GL.UNSIGNED_BYTE]: 1, [GL.SHORT]: 2, [GL.UNSIGNED_SHORT]: 2, [GL.HALF_FLOAT]: 2, [GL.INT]: 4,
  [GL.UNSIGNED_INT]: 4, [GL.FLOAT]: 4,
};
/** @type {Record<number, number>} the bytes of a packed pixel, where they are not 4 */
const PACKED_BYTES = {
  [GL.UNSIGNED_SHORT_4_4_4_4]: 2, [GL.UNSIGNED_SHORT_5_5_5_1]: 2, [GL.UNSIGNED_SHORT_5_6_5]: 2,
  [GL.FLOAT_32_UNSIGNED_INT_24_8_REV]: 8,
};
/** @type {Record<number, number>} */
const RGBA_BY_TYPE = {
  [GL.FLOAT]: GL.RGBA32F, [GL.HALF_FLOAT]: GL.RGBA16F, [GL.UNSIGNED_SHORT_4_4_4_4]: GL.RGBA4,
  [GL.UNSIGNED_SHORT_5_5_5_1]: GL.RGB5_A1,
};
/** @type {Record<number, number>} */
const RGB_BY_TYPE = { [GL.FLOAT]: GL.RGB32F, [GL.HALF_FLOAT]: GL.RGB16F, [GL.UNSIGNED_SHORT_5_6_5]: GL.RGB565 };
/** @type {Record<number, number>} */
const SIZED = {
  [GL.SRGB]: GL.SRGB8, [EXT.SRGB_ALPHA]: GL.SRGB8_ALPHA8, [GL.DEPTH_STENCIL]: GL.DEPTH24_STENCIL8,
  [EXT.ETC1]: EXT.RGB8_ETC2, // which reads all of ETC1
};

/** @param {RegExp} pattern */
const formatsLike = (pattern) =>
  new Set(Object.entries(GL).filter(([name]) => pattern.test(name)).map(([, format]) => format));

export const LUMINANCE_FORMATS = formatsLike(/^(LUMINANCE|ALPHA|LUMINANCE_ALPHA)$/);
export const INTEGER_FORMATS = formatsLike(/^R(G|GB|GBA)?\d+(_A2)?U?I$/);
export const FLOAT32_FORMATS = formatsLike(/^R(G|GB|GBA)?32F$/);
export const FLOAT16_FORMATS = formatsLike(/^R(G|GB|GBA)?16F$/);
export const DEPTH_FORMATS = formatsLike(/^DEPTH(_COMPONENT\d+F?|\d+F?_STENCIL8)$/);
export const STENCIL_FORMATS = formatsLike(/STENCIL(_INDEX)?8$/);

/** @param {number} format of pixels */
export const channelsOf = (format) => CHANNELS[format] ?? 1;

/** @type {(format: number, type: number) => number} */
export const pixelBytes = (format, type) =>
  (CHANNEL_BYTES[type] ? CHANNEL_BYTES[type] * channelsOf(format) : PACKED_BYTES[type] ?? 4);

/**
 * WebGL 2's name for a type.
 * @param {number} type
 */
export const plainType = (type) => (type === EXT.HALF_FLOAT ? GL.HALF_FLOAT : type);

/**
 * WebGL 2's name for a format of pixels.
 * @param {number} format
 * @returns {number}
 */
export const plainFormat = (format) => ({ [GL.SRGB]: GL.RGB, [EXT.SRGB_ALPHA]: GL.RGBA })[format] ?? format;

/**
 * The format that a texture has in the file.
 * @param {number} format as the app gave it
 * @param {number} type of the pixels that came with it
 * @returns {number}
 */
export function sizedFormat(format, type = GL.UNSIGNED_BYTE) {
  if (format === GL.RGBA || LUMINANCE_FORMATS.has(format)) return RGBA_BY_TYPE[type] ?? GL.RGBA8;
  if (format === GL.RGB) return RGB_BY_TYPE[type] ?? GL.RGB8;
  if (format === GL.DEPTH_COMPONENT) return type === GL.UNSIGNED_SHORT ? GL.DEPTH_COMPONENT16 : GL.DEPTH_COMPONENT24;
  return SIZED[format] ?? format;
}

/**
 * Whether a colour mask lets every channel of this format through.
 * @param {boolean[]} mask
 * @param {number} format
 */
export const writesAll = (mask, format) => mask[0] && mask[1] && mask[2] && (mask[3] || format === GL.RGB8);
