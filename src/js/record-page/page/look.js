/** Looking at a canvas. These run in the page, each by itself. */

/** @import { RecordedWindow } from '../../recorder/main.js' */

/**
 * The WebGL canvas that has been drawn on and covers most of the window.
 * @param {Element} holder it, or an element that holds it
 * @returns {HTMLCanvasElement | string} or why there is none
 */
export function findCanvas(holder) {
  const isHeld = (/** @type {any} */ at) => {
    while (at && at !== holder) at = at.parentNode ?? at.host;
    return Boolean(at);
  };
  const areaOf = (/** @type {Element} */ element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    return Math.max(0, Math.min(right, innerWidth) - Math.max(left, 0)) *
      Math.max(0, Math.min(bottom, innerHeight) - Math.max(top, 0));
  };
  const [best] = /** @type {RecordedWindow} */ (window).lookmeterRecorder.canvases()
    .map((one) => ({ ...one, canvas: /** @type {HTMLCanvasElement} */ (one.canvas) }))
    .filter(({ canvas }) => isHeld(canvas) && canvas.checkVisibility({ visibilityProperty: true }))
    .sort((a, b) => areaOf(b.canvas) - areaOf(a.canvas) || Number(b.isUsed) - Number(a.isUsed));
  return !best ? 'none' : best.isLost ? 'lost' : best.isUsed ? best.canvas : 'undrawn';
}

/**
 * Has the recorder keep what the canvas shows, if that is what it showed before. It is all one task, so that the app
 * cannot draw in between.
 * @param {HTMLCanvasElement} canvas
 * @param {{before?: number, mayBeBlank: boolean}} given
 * @returns {{hash: number, fault?: 'blank' | 'moving', frame?: ImageBitmap}}
 */
export function keepIfStill(canvas, { before, mayBeBlank }) {
  const { width, height } = canvas, copy = new OffscreenCanvas(width || 1, height || 1);
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (copy.getContext('2d', { willReadFrequently: true }));
  if (width > 0 && height > 0) pen.drawImage(canvas, 0, 0);
  const pixels = new Uint32Array(pen.getImageData(0, 0, copy.width, copy.height).data.buffer);
  let hash = 0;
  for (const pixel of pixels) hash = Math.imul(hash ^ (hash >>> 15) ^ pixel, 0x2c1b3c6d);
  if (!mayBeBlank && pixels.every((pixel) => pixel === pixels[0])) return { hash, fault: 'blank' };
  if (hash !== before) return { hash, fault: 'moving' };
  /** @type {RecordedWindow} */ (window).lookmeterRecorder.keep(canvas, 0);
  return { hash, frame: copy.transferToImageBitmap() };
}
