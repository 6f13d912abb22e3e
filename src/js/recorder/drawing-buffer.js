/**
 * The images behind a canvas. A browser wipes them whenever it happens to composite, which the page's clock does not
 * control. So every context is made with preserveDrawingBuffer, and is wiped here before the first write of each frame.
 */
import { runUnseen } from './call.js';
import { addClear } from './clears.js';
import { addBlit } from './copies.js';
import { newTarget } from './framebuffers.js';
import { GL } from './gl.js';
import { Storage, counts } from './history.js';
import { isRedrawn } from './skipping.js';
import { restoreOutputs } from './state.js';

/** @import { Context } from './context.js' */
/** @import { Target } from './framebuffers.js' */
/** @import { Image } from './history.js' */

const ALL = [true, true, true, true];

export class DrawingBuffer {
  /** False after drawBuffers([NONE]). */
  isDrawn = true;
  /** Whether the app has ever written to it. */
  isUsed = false;
  /** @type {number | undefined} the frame that last wrote to it */
  #frame;
  /** @type {Target | undefined} */
  #target;
  /** @type {Target | undefined} */
  #resolved;

  /**
   * @param {Context} context
   * @param {boolean} isPreserved
   */
  constructor(context, isPreserved) {
    this.context = context;
    this.isPreserved = isPreserved;
    this.attributes = context.gl.getContextAttributes() ?? {};
    this.samples = this.attributes.antialias ? context.gl.getParameter(GL.SAMPLES) : 0;
  }

  /** @param {number} samples */
  #allocate(samples) {
    const { drawingBufferWidth: width, drawingBufferHeight: height, drawingBufferFormat } =
      /** @type {any} */ (this.context.given);
    const { alpha, depth, stencil } = this.attributes;
    const image = (/** @type {number} */ format) =>
      ({ storage: new Storage(GL.TEXTURE_2D, format, width || 1, height || 1, 1, samples), level: 0, layer: 0 });
    const color = image(alpha ? drawingBufferFormat || GL.RGBA8 : GL.RGB8);
    const tests = image(GL.DEPTH24_STENCIL8); // as the browser's is, whichever of the two was asked for
    color.storage.name = 'canvas';
    return newTarget([color], depth ? tests : undefined, stencil ? tests : undefined, `canvas ${color.storage.id}`);
  }

  /** All its images. They are new if the canvas has another size. */
  images() {
    const { drawingBufferWidth: width, drawingBufferHeight: height } = this.context.given;
    if (this.#target?.rect[2] !== (width || 1) || this.#target.rect[3] !== (height || 1)) this.discard();
    return (this.#target ??= this.#allocate(this.samples));
  }

  /** The browser has made new images. */
  discard() {
    this.#target = this.#resolved = this.#frame = undefined;
  }

  /** The image that shows. */
  color() {
    return /** @type {Image} */ (this.images().color[0]);
  }

  /** What a command draws into. */
  target() {
    const all = this.images();
    return this.isDrawn ? all : newTarget([undefined], all.depth, all.stencil, `${all.signature} none`);
  }

  /** What a copy reads. The browser averages the samples first. */
  resolved() {
    const all = this.images();
    if (this.samples === 0) return all;
    const color = (this.#resolved ??= newTarget(this.#allocate(0).color)), { rect } = all;
    addBlit({ from: all, to: color, source: rect, destination: rect, mask: GL.COLOR_BUFFER_BIT, filter: GL.NEAREST });
    return newTarget(color.color, all.depth, all.stencil);
  }

  /** Call it before the app's command that writes to the canvas. */
  prepare() {
    this.images();
    if (!this.isPreserved && this.#frame !== undefined && this.#frame !== counts.frame) this.wipe();
    this.#frame = counts.frame;
    this.isUsed = true;
  }

  wipe() {
    const target = this.images(), isSkipped = isRedrawn(target);
    if (!isSkipped) this.#wipeInBrowser();
    addClear({ target, colors: [[0, 0, 0, 0]], colorMask: ALL, depth: 1, stencil: [0, 255] }, isSkipped);
  }

  #wipeInBrowser() {
    const { context } = this, { gl, state } = context;
    const features = [GL.SCISSOR_TEST, GL.RASTERIZER_DISCARD].filter((feature) => state.enabled.has(feature));
    const drawBuffers = context.isWebGL2 ? gl.drawBuffers
      : context.extensions.get('webgl_draw_buffers')?.drawBuffersWEBGL;
    runUnseen(context, () => {
      if (context.drawFramebuffer) gl.bindFramebuffer(context.isWebGL2 ? GL.DRAW_FRAMEBUFFER : GL.FRAMEBUFFER, null);
      if (!this.isDrawn) drawBuffers([GL.BACK]);
      features.forEach((feature) => gl.disable(feature));
      gl.colorMask(true, true, true, true);
      gl.depthMask(true);
      gl.stencilMaskSeparate(GL.FRONT, 255);
      gl.clearColor(0, 0, 0, 0);
      gl.clearDepth(1);
      gl.clearStencil(0);
      gl.clear(GL.COLOR_BUFFER_BIT | GL.DEPTH_BUFFER_BIT | GL.STENCIL_BUFFER_BIT);
      features.forEach((feature) => gl.enable(feature));
      restoreOutputs(context);
      gl.depthMask(state.depthMask);
      gl.stencilMaskSeparate(GL.FRONT, state.stencil[0].writeMask);
      Reflect.apply(gl.clearColor, gl, state.clearColor);
      gl.clearDepth(state.clearDepth);
      gl.clearStencil(state.clearStencil);
      if (!this.isDrawn) drawBuffers([GL.NONE]);
      if (context.drawFramebuffer) {
        gl.bindFramebuffer(context.isWebGL2 ? GL.DRAW_FRAMEBUFFER : GL.FRAMEBUFFER, context.drawFramebuffer.handle);
      }
    });
  }
}
