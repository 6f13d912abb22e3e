/**
 * The bytes of an image, a canvas, a bitmap or a video, exactly as an upload gives them. Only the browser knows how it
 * decodes, converts and premultiplies, so they are read back from a texture.
 */
import { runUnseen } from './call.js';
import { LUMINANCE_FORMATS, sizedFormat } from './formats.js';
import { restoreFramebuffers } from './framebuffers.js';
import { GL } from './gl.js';
import { narrow } from './pixels.js';
import { readTightly, spareContext } from './readback.js';
import { boundTexture } from './textures.js';

/** @import { Context } from './context.js' */
/** @import { Image, Storage } from './history.js' */
/** @import { Pixels } from './pixels.js' */
/** @import { Upload } from './uploads.js' */

const READABLE = new Set(/** @type {number[]} */ ([GL.RGBA8, GL.SRGB8_ALPHA8, GL.RGB8]));
const SOURCE_SETTINGS = [GL.UNPACK_FLIP_Y_WEBGL, GL.UNPACK_COLORSPACE_CONVERSION_WEBGL, GL.UNPACK_SKIP_PIXELS,
  GL.UNPACK_SKIP_ROWS, GL.UNPACK_SKIP_IMAGES, GL.UNPACK_IMAGE_HEIGHT];
const LISTS = new Map(/** @type {[number, any][]} */ ([[GL.UNSIGNED_BYTE, Uint8Array], [GL.FLOAT, Float32Array],
  [GL.UNSIGNED_INT_10F_11F_11F_REV, Uint32Array], [GL.UNSIGNED_INT_2_10_10_10_REV, Uint32Array]]));

/** @type {WeakMap<object, Map<string, number[]>>} for each video, by all that decides the size of its upload */
const videoSizes = new WeakMap();

/**
 * WebGL does not tell a texture's size, but refuses an empty upload that starts past its edge.
 * @param {(x: number, y: number) => boolean} isAcceptedAt
 */
function searchSize(isAcceptedAt) {
  return [[1, 0], [0, 1]].map(([x, y]) => {
    let side = 0;
    for (let step = 1 << 14; step >= 1; step /= 2) if (isAcceptedAt(x * (side + step), y * (side + step))) side += step;
    return side;
  });
}

/**
 * An image is not always uploaded at its natural size: a drawing takes its element's, and one from a srcset its file's.
 * So it is uploaded here, and measured.
 * @param {HTMLImageElement} image
 */
function measureImage(image) {
  const gl = spareContext(), texture = gl.createTexture(), texel = new Uint8Array(4);
  for (const name of SOURCE_SETTINGS) gl.pixelStorei(name, 0);
  gl.bindTexture(GL.TEXTURE_2D, texture);
  gl.texImage2D(GL.TEXTURE_2D, 0, GL.RGBA, GL.RGBA, GL.UNSIGNED_BYTE, image);
  gl.getError();
  const size = searchSize((x, y) => {
    gl.texSubImage2D(GL.TEXTURE_2D, 0, x, y, 0, 0, GL.RGBA, GL.UNSIGNED_BYTE, texel);
    return !gl.getError();
  });
  gl.deleteTexture(texture);
  return size;
}

/**
 * The size of an upload that gives none.
 * @param {any} source
 * @returns {number[]}
 */
export function sizeOfSource(source) {
  const isPlain = source?.naturalWidth === undefined || (source.currentSrc === source.src &&
    source.width === source.naturalWidth && source.height === source.naturalHeight);
  if (!isPlain) return measureImage(source);
  return [source?.naturalWidth ?? source?.videoWidth ?? source?.displayWidth ?? source?.width,
    source?.naturalHeight ?? source?.videoHeight ?? source?.displayHeight ?? source?.height];
}

/**
 * The size of the level that an upload has made, when the app gave none. A video whose pixels are not square is
 * stretched on some of the browser's paths and not on others, so the app's own texture is measured.
 * @param {Context} context
 * @param {Upload} upload which has been made
 * @returns {number[]}
 */
export function sizeOfLevel(context, { target, level, defines, size, format = 0, type = 0, data: [source] }) {
  if ((source.videoWidth ?? source.displayWidth) === undefined) return size;
  const sizes = videoSizes.get(source) ?? new Map();
  const key = [source.currentSrc, size, target, level, defines, format, type, ...context.pixelStore].join();
  const nothing = new (LISTS.get(type) ?? Uint16Array)(4);
  if (!sizes.has(key)) {
    sizes.set(key, searchSize((x, y) =>
      runUnseen(context, () => context.gl.texSubImage2D(target, level, x, y, 0, 0, format, type, nothing))));
    videoSizes.set(source, sizes);
  }
  return sizes.get(key).includes(0) ? size : [...sizes.get(key), 1];
}

/**
 * From the app's own texture, which is the only sure way for a video that plays.
 * @param {Context} context
 * @param {Upload} upload which has been made
 * @param {Image} image
 * @param {{format: number, type: number}} kind
 * @returns {Pixels | undefined} none if that texture cannot be read
 */
export function readUploaded(context, { target, level, corner, size }, { storage }, { format }) {
  if (target !== GL.TEXTURE_2D || level !== 0 || !READABLE.has(storage.format) || LUMINANCE_FORMATS.has(format)) {
    return undefined;
  }
  const { gl } = context, blob = new Uint8Array(4 * size[0] * size[1]);
  const isRead = runUnseen(context, () => {
    const framebuffer = gl.createFramebuffer(), texture = boundTexture(context, target)?.handle ?? null;
    gl.bindFramebuffer(GL.FRAMEBUFFER, framebuffer);
    gl.framebufferTexture2D(GL.FRAMEBUFFER, GL.COLOR_ATTACHMENT0, target, texture, 0);
    readTightly(context, [corner[0], corner[1], size[0], size[1]], blob);
    restoreFramebuffers(context);
    gl.deleteFramebuffer(framebuffer);
  });
  return isRead ? narrow({ blob, format: GL.RGBA, type: GL.UNSIGNED_BYTE }, format) : undefined;
}

/**
 * The nearest upload to the app's whose texture can be read.
 * @param {Storage} storage
 * @param {number} type
 * @returns {number[]} the texture's format, and the format and type of the pixels
 */
function readableLike(storage, type) {
  if (type === GL.UNSIGNED_SHORT_5_6_5) return [GL.RGB565, GL.RGB, type];
  if (type === GL.UNSIGNED_INT_10F_11F_11F_REV || type === GL.UNSIGNED_INT_2_10_10_10_REV) {
    return [GL.RGBA32F, GL.RGBA, GL.FLOAT];
  }
  // The format also decides how the browser converts a video's colours.
  const isKept = storage.format === GL.SRGB8_ALPHA8 || storage.format === GL.RGBA16F;
  return [isKept ? storage.format : sizedFormat(GL.RGBA, type), GL.RGBA, type];
}

/**
 * By making the upload again, in a context of the recorder's own.
 * @param {Context} context
 * @param {any} source one of the page's; or tight RGBA bytes, which only need premultiplying
 * @param {number[]} size
 * @param {Storage} storage
 * @param {{format: number, type: number}} kind
 * @param {boolean} isSizeOpen the app gave no size, and giving one would take a video down another path
 * @returns {Pixels}
 */
export function convertInBrowser(context, source, [width, height, depth], storage, kind, isSizeOpen = false) {
  const gl = spareContext(), isArray = source instanceof Uint8Array;
  const [sized, format, type] = readableLike(storage, kind.type);
  const isFloat = type === GL.FLOAT || type === GL.HALF_FLOAT;
  for (const name of [GL.UNPACK_PREMULTIPLY_ALPHA_WEBGL, ...SOURCE_SETTINGS]) {
    const isDone = isArray && name !== GL.UNPACK_PREMULTIPLY_ALPHA_WEBGL;
    gl.pixelStorei(name, isDone ? 0 : context.pixelStore.get(name) ?? 0);
  }
  gl.pixelStorei(GL.UNPACK_ALIGNMENT, 1);
  if (context.given.unpackColorSpace) gl.unpackColorSpace = context.given.unpackColorSpace;
  const isVolume = storage.target === GL.TEXTURE_3D || storage.target === GL.TEXTURE_2D_ARRAY;
  const texture = gl.createTexture(), target = isVolume ? GL.TEXTURE_2D_ARRAY : GL.TEXTURE_2D;
  const List = type === GL.FLOAT ? Float32Array : type === GL.UNSIGNED_BYTE ? Uint8Array : Uint16Array;
  const data = isArray ? new List(/** @type {ArrayBuffer} */ (source.buffer)) : source;
  gl.bindTexture(target, texture);
  if (isVolume) gl.texImage3D(target, 0, sized, width, height, depth, 0, format, type, data);
  else if (isSizeOpen && sized === storage.format) gl.texImage2D(target, 0, sized, format, type, data);
  else gl.texImage2D(target, 0, sized, width, height, 0, format, type, data);

  const layerSize = 4 * width * height, read = new (isFloat ? Float32Array : Uint8Array)(layerSize * depth);
  const readType = isFloat ? GL.FLOAT : GL.UNSIGNED_BYTE;
  for (let layer = 0; layer < depth; layer++) {
    if (isVolume) gl.framebufferTextureLayer(GL.FRAMEBUFFER, GL.COLOR_ATTACHMENT0, texture, 0, layer);
    else gl.framebufferTexture2D(GL.FRAMEBUFFER, GL.COLOR_ATTACHMENT0, target, texture, 0);
    gl.readPixels(0, 0, width, height, GL.RGBA, readType, read, layer * layerSize);
  }
  gl.deleteTexture(texture);
  if (gl.getError()) context.unsupported.add('an image that could not be read back');
  return narrow({ blob: new Uint8Array(read.buffer), format: GL.RGBA, type: readType }, kind.format);
}
