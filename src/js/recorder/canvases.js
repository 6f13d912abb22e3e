/** Finds each canvas that gets a WebGL context. */
import { follow } from './intercept.js';

/** @import { Context } from './context.js' */

/** @typedef {HTMLCanvasElement | OffscreenCanvas} Canvas */

/** @type {WeakMap<Canvas, Context>} */
const contexts = new WeakMap();
/** @type {WeakRef<Canvas>[]} weak, so that the contexts that an app only tries are freed as usual */
const found = [];
/** @type {WeakMap<Canvas, HTMLCanvasElement>} the element that shows an OffscreenCanvas */
const placeholders = new WeakMap();
/** @type {WeakMap<Canvas, Canvas>} the other way round */
const surfaces = new WeakMap();

/** @returns {{canvas: Canvas, context: Context}[]} in the order in which they were made */
export function listCanvases() {
  return found.flatMap((reference) => {
    const canvas = reference.deref(), context = canvas && contexts.get(canvas);
    return canvas && context ? [{ canvas: placeholders.get(canvas) ?? canvas, context }] : [];
  });
}

/** @param {any} canvas which may be anything else */
export const contextOf = (canvas) => contexts.get(surfaces.get(canvas) ?? canvas);

/** @param {any} prototype */
function watchContexts(prototype) {
  const { getContext } = prototype;
  prototype.getContext = function (/** @type {any[]} */ ...given) {
    const [kind, options] = given;
    if (!/^(webgl2?|experimental-webgl)$/.test(kind) || contexts.has(this)) return getContext.apply(this, given);
    // See drawing-buffer.js. The app's own object stays behind, for the options that it only inherits.
    const preserving = new Proxy({}, { get: (_, key) => key === 'preserveDrawingBuffer' || options?.[key] });
    const gl = getContext.call(this, kind, preserving);
    if (!gl) return gl;
    const start = () => contexts.set(this, follow(gl, Boolean(options?.preserveDrawingBuffer)));
    start();
    found.push(new WeakRef(this));
    this.addEventListener('webglcontextrestored', start, true);
    return gl;
  };

  // A canvas that is given another size and then its own again is blank, though no draw has seen a change.
  for (const side of ['width', 'height']) {
    const { get, set } = Object.getOwnPropertyDescriptor(prototype, side) ?? {};
    Object.defineProperty(prototype, side, {
      get,
      set(value) {
        set?.call(this, value);
        contexts.get(this)?.drawingBuffer.images();
      },
    });
  }
}

function watchElements() {
  watchContexts(HTMLCanvasElement.prototype);
  const { transferControlToOffscreen } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.transferControlToOffscreen = function () {
    const offscreen = transferControlToOffscreen.call(this);
    placeholders.set(offscreen, this);
    surfaces.set(this, offscreen);
    return offscreen;
  };
}

export function watchCanvases() {
  if ('HTMLCanvasElement' in self) watchElements(); // a worker has none
  watchContexts(OffscreenCanvas.prototype);
  const { transferToImageBitmap } = OffscreenCanvas.prototype;
  OffscreenCanvas.prototype.transferToImageBitmap = function () {
    const bitmap = transferToImageBitmap.call(this);
    contexts.get(this)?.drawingBuffer.wipe();
    return bitmap;
  };
}
