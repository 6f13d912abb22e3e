/** Uploads to textures, from arrays, buffers and the page's images. */
import { bytesOf } from './bytes.js';
import { addClear } from './clears.js';
import { convertInBrowser, readUploaded, sizeOfLevel, sizeOfSource } from './dom-pixels.js';
import { DEPTH_FORMATS, STENCIL_FORMATS, pixelBytes, plainFormat, plainType, sizedFormat } from './formats.js';
import { newTarget } from './framebuffers.js';
import { GL } from './gl.js';
import { COLOR, DEPTH, STENCIL, addWrite, newCommand, rectOf } from './history.js';
import { packRows, widenLuminance } from './pixels.js';
import { boundTexture, defineLevel, faceOf, imageOf } from './textures.js';

/** @import { Call, Handlers } from './call.js' */
/** @import { Context } from './context.js' */
/** @import { Image } from './history.js' */
/** @import { Pixels } from './pixels.js' */

/**
 * The arguments of any upload.
 * @typedef {object} Upload
 * @property {number} target
 * @property {number} level
 * @property {number} [defines] the format of the level, if the call makes it anew
 * @property {number[]} corner x, y and z
 * @property {number[]} size width, height and depth
 * @property {boolean} [isSizeOpen] the browser chooses the level's size, and `size` is only the source's
 * @property {number} [format] with `type`, unless it is compressed
 * @property {number} [type]
 * @property {any[]} data the source, and what follows it
 */

/**
 * @param {Image} image
 * @param {number[]} box
 * @param {{blob: Uint8Array, format?: number, type?: number}} pixels
 */
export function addUpload(image, box, pixels) {
  const command = newCommand('upload', { image, box, ...pixels }, rectOf(box)), { format } = image.storage;
  const aspects = DEPTH_FORMATS.has(format) ? [DEPTH, ...STENCIL_FORMATS.has(format) ? [STENCIL] : []] : [COLOR];
  for (let i = 0; i < box[4]; i++) {
    for (const aspect of aspects) addWrite(command, { ...image, layer: image.layer + i }, aspect, true);
  }
}

/**
 * Makes an image as it was when new, if anything has been written to it.
 * @param {Image} image
 * @param {{format: number, type: number}} [pixels] for a format that may not be one to draw into
 */
export function addZeros(image, pixels) {
  const { storage, level } = image;
  if ([COLOR, DEPTH, STENCIL].every((aspect) => !storage.get(image, aspect))) return;
  if (DEPTH_FORMATS.has(storage.format)) {
    const target = newTarget([], image, STENCIL_FORMATS.has(storage.format) ? image : undefined);
    addClear({ target, depth: 1, stencil: [0, 255] });
  } else if (pixels) {
    const [width, height] = storage.sizeAt(level);
    const zeros = { ...pixels, blob: new Uint8Array(width * height * pixelBytes(pixels.format, pixels.type)) };
    addUpload(image, [0, 0, width, height, 1], widenLuminance(zeros));
  } else addClear({ target: newTarget([image]), colors: [[0, 0, 0, 0]], colorMask: [true, true, true, true] });
}

/** @param {unknown} source */
const isFromPage = (source) => typeof source === 'object' && source !== null && !ArrayBuffer.isView(source);

/**
 * @param {Context} context
 * @param {any[]} data an array with an offset and a length, or an offset into the unpack buffer
 */
const bytesIn = (context, [source, offset, length]) => (typeof source === 'number'
  ? context.buffers.get(GL.PIXEL_UNPACK_BUFFER)?.peek().subarray(source) : source && bytesOf(source, offset, length));

/**
 * @param {Context} context
 * @param {Upload} upload
 */
function compressedBytes(context, { data }) {
  const isFromBuffer = typeof data[0] === 'number'; // then the size comes first
  return (isFromBuffer ? bytesIn(context, [data[1]]).subarray(0, data[0]) : bytesIn(context, data)).slice();
}

/**
 * @param {Context} context
 * @param {Upload} upload
 * @param {Image} image
 * @param {{format: number, type: number}} kind
 * @returns {Pixels | undefined} none if the call gave none
 */
function pixelsOf(context, upload, image, kind) {
  const { size, data } = upload;
  if (isFromPage(data[0])) {
    return readUploaded(context, upload, image, kind) ??
      widenLuminance(convertInBrowser(context, data[0], size, image.storage, kind, upload.isSizeOpen));
  }
  const bytes = bytesIn(context, data.slice(0, 2));
  if (!bytes) return undefined;
  const hasAlpha = kind.format === GL.RGBA || kind.format === GL.LUMINANCE_ALPHA;
  const isVolume = upload.target === GL.TEXTURE_3D || upload.target === GL.TEXTURE_2D_ARRAY;
  const blob = packRows(bytes, size, pixelBytes(kind.format, kind.type), context.pixelStore, isVolume);
  const pixels = widenLuminance({ ...kind, blob });
  if (!hasAlpha || !context.pixelStore.get(GL.UNPACK_PREMULTIPLY_ALPHA_WEBGL)) return pixels;
  return convertInBrowser(context, pixels.blob, size, image.storage, pixels);
}

/**
 * @param {Context} context
 * @param {Call} call
 * @param {Upload} given
 */
function record(context, call, given) {
  const texture = boundTexture(context, given.target);
  if (!texture || !call.isAccepted()) return;
  const sides = given.isSizeOpen ? sizeOfLevel(context, given) : given.size;
  const [level, x, y, z, ...size] = [given.level, ...given.corner, ...sides].map((value) => value | 0);
  const upload = { ...given, level, corner: [x, y, z], size }, face = faceOf(upload.target), { defines } = upload;
  const kind = upload.type ? { format: plainFormat(upload.format ?? 0), type: plainType(upload.type) } : undefined;
  if (defines) texture.format = defines;
  const image = defines ? defineLevel(context, texture, { level, face, format: sizedFormat(defines, kind?.type), size })
    : imageOf(texture, level, face + z);
  if (!image || size.includes(0)) return;
  const pixels = kind ? pixelsOf(context, upload, image, kind) : { blob: compressedBytes(context, upload) };
  if (pixels) addUpload(image, [x, y, ...size], pixels);
  else for (let i = 0; i < size[2]; i++) addZeros({ ...image, layer: image.layer + i }, kind);
}

const ORIGIN = [0, 0, 0];

/** @type {Handlers} */
export const uploadCalls = {
  pixelStorei(context, call, name, value) {
    if (call.hasValidArguments()) context.pixelStore.set(name, value | 0);
  },

  texImage2D(context, call, target, level, defines, ...rest) {
    const [width, height, , format, type, ...data] = rest.length < 6 ? [...sizeOfSource(rest[2]), 0, ...rest] : rest;
    const size = [width, height, 1], isSizeOpen = rest.length < 6;
    record(context, call, { target, level, defines, corner: ORIGIN, size, isSizeOpen, format, type, data });
  },
  texSubImage2D(context, call, target, level, x, y, ...rest) {
    const [width, height, format, type, ...data] = rest.length < 5 ? [...sizeOfSource(rest[2]), ...rest] : rest;
    record(context, call, { target, level, corner: [x, y, 0], size: [width, height, 1], format, type, data });
  },
  texImage3D: (context, call, target, level, defines, width, height, depth, _, format, type, ...data) =>
    record(context, call, { target, level, defines, corner: ORIGIN, size: [width, height, depth], format, type, data }),
  texSubImage3D: (context, call, target, level, x, y, z, width, height, depth, format, type, ...data) =>
    record(context, call, { target, level, corner: [x, y, z], size: [width, height, depth], format, type, data }),

  compressedTexImage2D: (context, call, target, level, defines, width, height, _, ...data) =>
    record(context, call, { target, level, defines, corner: ORIGIN, size: [width, height, 1], data }),
  compressedTexSubImage2D: (context, call, target, level, x, y, width, height, _, ...data) =>
    record(context, call, { target, level, corner: [x, y, 0], size: [width, height, 1], data }),
  compressedTexImage3D: (context, call, target, level, defines, width, height, depth, _, ...data) =>
    record(context, call, { target, level, defines, corner: ORIGIN, size: [width, height, depth], data }),
  compressedTexSubImage3D: (context, call, target, level, x, y, z, width, height, depth, _, ...data) =>
    record(context, call, { target, level, corner: [x, y, z], size: [width, height, depth], data }),
};
