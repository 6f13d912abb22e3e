/** Saves a texture's image, as a PNG or as its data. */

/** @import { Job } from './types.js' */

/**
 * @param {Job} job
 * @param {any} image
 * @param {string} uuid
 * @returns {string | undefined} what kept it from being saved
 */
export function saveImage(job, image, uuid) {
  if (job.library.images[uuid]) return undefined;
  try {
    const { data, width, height } = image;
    const url = data && !(image instanceof ImageData)
      ? { data: Array.from(data), width, height, type: data.constructor.name }
      : encodeImage(job, image);
    job.library.images[uuid] = { uuid, url };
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
