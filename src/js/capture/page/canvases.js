/** @import { PreparedWindow } from './prepare.js' */

/**
 * @typedef {object} Canvas
 * @property {HTMLCanvasElement} element
 * @property {'webgl' | 'webgpu' | 'worker' | 'other'} kind `worker` if only a worker can have its context
 * @property {HTMLCanvasElement | OffscreenCanvas} surface what its context belongs to
 * @property {WebGLRenderingContext} [gl]
 */

/**
 * Notes each canvas that gets a context.
 * @returns {Canvas[]} a list that grows
 */
export function watchCanvases() {
  /** @type {Canvas[]} */
  const canvases = [];
  const { transferControlToOffscreen } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.transferControlToOffscreen = function () {
    const surface = transferControlToOffscreen.call(this);
    canvases.push({ element: this, kind: 'worker', surface });
    return surface;
  };
  for (const methods of /** @type {any[]} */ ([HTMLCanvasElement.prototype, OffscreenCanvas.prototype])) {
    const { getContext } = methods;
    methods.getContext = function (/** @type {any[]} */ ...given) {
      const context = getContext.apply(this, given);
      const kind = /webgl/.test(given[0]) ? 'webgl' : given[0] === 'webgpu' ? 'webgpu' : 'other';
      if (!context) return context;
      let canvas = canvases.find(({ surface }) => surface === this);
      if (!canvas && kind !== 'other' && this instanceof HTMLCanvasElement) {
        canvases.push(canvas = { element: this, kind, surface: this });
      }
      if (canvas) Object.assign(canvas, { kind, gl: kind === 'webgl' ? context : undefined });
      return context;
    };
  }
  return canvases;
}

/**
 * The canvases in the page that may show a scene, and the one to capture: by default, the one that covers most of the
 * window.
 * @param {string | undefined} wanted a CSS selector, or a number from 1 in the order of the page
 * @returns {{chosen?: Canvas, shown: Canvas[]}}
 */
export function chooseCanvas(wanted) {
  const { canvases, lastFrames } = /** @type {PreparedWindow} */ (window).lookmeterCapture;
  const areaOf = (/** @type {Canvas} */ { element }) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const inside = (/** @type {number} */ from, /** @type {number} */ to, /** @type {number} */ size) =>
      Math.max(0, Math.min(to, size) - Math.max(from, 0));
    return inside(left, right, innerWidth) * inside(top, bottom, innerHeight);
  };
  const shown = canvases
    .filter(({ element, kind }) => kind !== 'other' && element.checkVisibility({ visibilityProperty: true }))
    .sort((a, b) => (a.element.compareDocumentPosition(b.element) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1));
  if (wanted !== undefined) {
    const isNumber = /^\d+$/.test(wanted);
    const chosen = isNumber ? shown[Number(wanted) - 1] : shown.find(({ element }) => element.closest(wanted));
    return { shown, chosen };
  }
  const hasDrawn = (/** @type {Canvas} */ { surface, kind }) =>
    Number(kind === 'worker' || lastFrames.frames.has(surface));
  return { shown, chosen: [...shown].sort((a, b) => areaOf(b) - areaOf(a) || hasDrawn(b) - hasDrawn(a))[0] };
}

/**
 * What keeps a canvas from being captured, if anything does.
 * @param {Canvas} canvas
 * @returns {Promise<'lost' | 'undrawn' | 'blank' | undefined>} a blank one has one colour all over
 */
export async function faultOfCanvas({ element, gl }) {
  if (gl?.isContextLost()) return 'lost';
  const frame = await /** @type {PreparedWindow} */ (window).lookmeterCapture.lastFrames.frameOf(element);
  if (!frame) return 'undrawn';
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (
    new OffscreenCanvas(frame.width, frame.height).getContext('2d', { willReadFrequently: true }));
  pen.drawImage(frame, 0, 0);
  const pixels = new Uint32Array(pen.getImageData(0, 0, frame.width, frame.height).data.buffer);
  return pixels.every((pixel) => pixel === pixels[0]) ? 'blank' : undefined;
}
