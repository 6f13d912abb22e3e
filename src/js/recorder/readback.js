/** Reading pixels for the recorder's own use. */
import { GL } from './gl.js';

/** @import { Context } from './context.js' */

// Taken before they are wrapped, so that the recorder's own contexts are neither recorded nor masked.
const { getContext } = OffscreenCanvas.prototype;
const { getExtension, getParameter, shaderSource } = GL.prototype;
/** @type {WebGL2RenderingContext | undefined} */
let spare;

/** @returns {WebGL2RenderingContext | null} */
function newContext() {
  /** @type {any} */
  const gl = Reflect.apply(getContext, new OffscreenCanvas(1, 1), ['webgl2']);
  return gl && Object.assign(gl, { getExtension, getParameter, shaderSource });
}

/** A context that the app does not see, with a framebuffer bound. */
export function spareContext() {
  if (!spare || spare.isContextLost()) {
    spare = /** @type {WebGL2RenderingContext} */ (newContext());
    spare.getExtension('EXT_color_buffer_float');
    spare.bindFramebuffer(GL.FRAMEBUFFER, spare.createFramebuffer());
  }
  return spare;
}

/**
 * What draws the browser's WebGL 2, if anything does.
 * @returns {string | undefined}
 */
export function rendererName() {
  const gl = newContext();
  return gl?.getParameter(gl.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
}

/**
 * Reads RGBA bytes in the app's context, whatever it has set for its own reads.
 * @param {Context} context
 * @param {number[]} box
 * @param {Uint8Array} bytes
 */
export function readTightly({ gl, pixelStore, buffers }, [x, y, width, height], bytes) {
  const settings = [GL.PACK_ALIGNMENT, GL.PACK_ROW_LENGTH, GL.PACK_SKIP_PIXELS, GL.PACK_SKIP_ROWS]
    .filter((name) => pixelStore.get(name));
  const buffer = buffers.get(GL.PIXEL_PACK_BUFFER);
  for (const name of settings) gl.pixelStorei(name, name === GL.PACK_ALIGNMENT ? 4 : 0);
  if (buffer) gl.bindBuffer(GL.PIXEL_PACK_BUFFER, null);
  gl.readPixels(x, y, width, height, GL.RGBA, GL.UNSIGNED_BYTE, bytes);
  if (buffer) gl.bindBuffer(GL.PIXEL_PACK_BUFFER, buffer.handle);
  for (const name of settings) gl.pixelStorei(name, pixelStore.get(name) ?? 0);
}

/** Whether the browser computes `mediump` in 16 bits. Drivers say so whether they do or not, so it is tried. */
export function isMediumpHalf() {
  const gl = spareContext(), program = gl.createProgram(), pixel = new Uint8Array(4);
  /** @type {[number, string][]} */
  const sources = [
    [GL.VERTEX_SHADER, 'void main() { gl_Position = vec4(0, 0, 0, 1); gl_PointSize = 1.0; }'],
    // 2049 needs twelve bits, and a half has eleven.
    [GL.FRAGMENT_SHADER, 'uniform mediump vec3 v; void main() { gl_FragColor = vec4(v.x + v.y - v.z); }'],
  ];
  for (const [type, source] of sources) {
    const shader = /** @type {WebGLShader} */ (gl.createShader(type));
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  gl.uniform3f(gl.getUniformLocation(program, 'v'), 2048, 1, 2048);
  gl.bindFramebuffer(GL.FRAMEBUFFER, null);
  gl.drawArrays(GL.POINTS, 0, 1);
  gl.readPixels(0, 0, 1, 1, GL.RGBA, GL.UNSIGNED_BYTE, pixel);
  gl.bindFramebuffer(GL.FRAMEBUFFER, gl.createFramebuffer());
  return pixel[0] < 128;
}
