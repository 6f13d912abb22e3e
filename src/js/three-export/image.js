/** Saves a texture's image, as a PNG or as its data. */
import { describeUpload, hasFaces, hasLayers, readBack, readFloats } from './gpu.js';

/** @import { Job, Json, Texture } from './types.js' */

const UV_MAPPING = 300;
const UNSIGNED_BYTE_TYPE = 1009;
const FLOAT_TYPE = 1015;
const RGBA_FORMAT = 1023;
const INTEGER_FORMATS = [1029, 1031, 1032, 1033];
const SRGB_ENCODING = 3001;
/* Signed RGTC, BC6H and EAC. Their textures' type says bytes, but their texels do not fit in those. */
const WIDE_FORMATS = [36284, 36286, 36494, 36495, 37488, 37489, 37490, 37491];
/* A target of floats up to this size is taken for data, such as particles' places, which half floats would move. */
const MAX_DATA_SIDE = 512;

/**
 * Whether it has no texels of its own, or has some that a PNG from the GPU holds better: its own mipmaps, a video's
 * frame, or a panorama of floats, which would be millions of numbers.
 * @param {Texture} texture
 */
export function isReadBack(texture) {
  const [first] = [texture.image].flat();
  const hasMany = texture.mapping !== UV_MAPPING && (first?.data ?? first?.image?.data)
    && !(first instanceof ImageData);
  return Boolean(texture.isRenderTargetTexture || texture.isFramebufferTexture || texture.isCompressedTexture
    || texture.isVideoTexture || texture.mipmaps?.length || hasMany);
}

/**
 * The video may have played on since its upload, and the browser does not always stretch pixels that are not square.
 * Most releases store it as plain bytes, and decode those in the shader.
 * @param {Job} job
 * @param {Texture} texture
 * @returns {Json}
 */
function saveVideoFrame(job, texture) {
  const upload = describeUpload(job, texture);
  const [[frame]] = readBack(job, texture, { ...upload, levels: 1, asHalves: false });
  return { url: encodeImage(job, frame), decodedLate: !upload.isSrgb };
}

/**
 * @param {Job} job
 * @param {Texture} texture
 * @returns {Json}
 */
function saveFromGpu(job, texture) {
  if (texture.isVideoTexture) return saveVideoFrame(job, texture);
  const [first] = [texture.image].flat();
  const isCube = hasFaces(texture);
  const { width, height } = isCube || !texture.mipmaps?.length ? first.image ?? first : texture.mipmaps[0];
  if (texture.isRenderTargetTexture && texture.type === FLOAT_TYPE && texture.format === RGBA_FORMAT
    && texture.mapping === UV_MAPPING && !isCube && Math.max(width, height) <= MAX_DATA_SIDE) {
    const size = { width: Math.floor(width), height: Math.floor(height) };
    const data = Array.from(readFloats(job, texture, size.width, size.height), (value) => Number(value.toPrecision(9)));
    if (data.every(isFinite)) return { url: { data, ...size, type: 'Float32Array' } };
  }
  // A plain cube's own mipmaps start at its second level.
  const own = isCube ? first.mipmaps?.length || texture.mipmaps?.length + 1 : texture.mipmaps?.length;
  const asHalves = texture.type !== UNSIGNED_BYTE_TYPE || WIDE_FORMATS.includes(texture.format);
  const isSrgb = (job.revision ?? Infinity) < 152 ? texture.encoding === SRGB_ENCODING : texture.colorSpace === 'srgb';
  const shape = { width, height, levels: hasLayers(texture) ? 1 : own || 1, asHalves, isSrgb };
  const [url, ...mipmaps] = readBack(job, texture, shape).map((faces) => {
    const urls = faces.map((face) => (asHalves ? { halves: encodeImage(job, face) } : encodeImage(job, face)));
    return isCube || hasLayers(texture) ? urls : urls[0];
  });
  return mipmaps.length > 0 ? { url, mipmaps } : { url };
}

/**
 * @param {Job} job
 * @param {any} image
 */
function saveFace(job, image) {
  const { data, width, height } = image;
  return data && !(image instanceof ImageData)
    ? { data: Array.from(data), width, height, type: data.constructor.name }
    : encodeImage(job, image);
}

/**
 * Floats and integers keep their numbers. The rest are smaller as PNGs from the GPU.
 * @param {Job} job
 * @param {Texture} texture
 * @returns {Json}
 */
function saveLayers(job, texture) {
  const { data, width, height, depth } = texture.image;
  const sliceOf = (/** @type {number} */ layer) => data.subarray(layer * data.length / depth,
    (layer + 1) * data.length / depth);
  const layers = data && (texture.type === FLOAT_TYPE || INTEGER_FORMATS.includes(texture.format))
    ? Array.from({ length: depth }, (_, layer) => saveFace(job, { data: sliceOf(layer), width, height }))
    : saveFromGpu(job, texture).url;
  // ObjectLoader needs a `url`.
  return { url: layers[0], layers, isVolume: texture.isData3DTexture };
}

/**
 * @param {Job} job
 * @param {Texture} texture
 * @param {string} uuid
 * @returns {string | undefined} what kept it from being saved
 */
export function saveImage(job, texture, uuid) {
  if (job.library.images[uuid]) return undefined;
  try {
    const { image } = texture;
    const saveOwn = () => (texture.isCubeTexture ? [...image].map((face) => saveFace(job, face))
      : saveFace(job, image));
    const save = hasLayers(texture) ? saveLayers : isReadBack(texture) ? saveFromGpu : () => ({ url: saveOwn() });
    job.library.images[uuid] = { uuid, ...save(job, texture) };
    return undefined;
  } catch (error) {
    return `an image that could not be read (${/** @type {Error} */ (error).name})`;
  }
}

/**
 * A PNG of the texels that WebGL receives. A 2D canvas would apply colour profiles and lose the colour of
 * translucent texels, so the image goes through WebGL here too.
 * @param {Job} job
 * @param {any} image a picture, canvas, video or bitmap
 */
function encodeImage(job, image) {
  /** @type {WebGLContextAttributes} */
  const options = { premultipliedAlpha: false, antialias: false, depth: false };
  const gl = (job.scratch ??= document.createElement('canvas').getContext('webgl2', options) ?? undefined);
  const width = image.videoWidth ?? image.naturalWidth ?? image.displayWidth ?? image.width;
  const height = image.videoHeight ?? image.naturalHeight ?? image.displayHeight ?? image.height;
  if (!gl) throw new ReferenceError('there is no WebGL context to spare');
  const canvas = Object.assign(/** @type {HTMLCanvasElement} */ (gl.canvas), { width, height });
  const texture = gl.createTexture();
  const framebuffer = gl.createFramebuffer();
  try {
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.pixelStorei(gl.UNPACK_COLORSPACE_CONVERSION_WEBGL, gl.NONE);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, image);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, framebuffer);
    gl.framebufferTexture2D(gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    gl.blitFramebuffer(0, 0, width, height, 0, height, width, 0, gl.COLOR_BUFFER_BIT, gl.NEAREST);
    if (gl.getError() !== gl.NO_ERROR || gl.drawingBufferWidth !== width || gl.drawingBufferHeight !== height) {
      throw new RangeError('WebGL could not copy the image');
    }
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
    return canvas.toDataURL('image/png');
  } finally {
    gl.deleteFramebuffer(framebuffer);
    gl.deleteTexture(texture);
  }
}
