/** The recorder's side in a page or a worker. It runs before the app's scripts, and sets self.lookmeterRecorder. */
import { listCanvases, watchCanvases } from './canvases.js';
import { COLOR, counts } from './history.js';
import { wrapContexts } from './intercept.js';
import { watchEngines } from './names/engines.js';
import { snapshotTrees } from './names/objects.js';
import { rendererName } from './readback.js';
import { watchReaders } from './readers.js';
import { beginFrame, endFrame, isMissing, isSpoiled } from './skipping.js';
import { writeMoments } from './write.js';

/** @import { Canvas } from './canvases.js' */
/** @import { Moment } from './write.js' */

/** @typedef {typeof recorder} Recorder */
/** @typedef {typeof window & {lookmeterRecorder: Recorder}} RecordedWindow */

/** @type {WeakMap<Canvas, Moment[]>} */
const kept = new WeakMap();

/** @param {Uint8Array} bytes */
function toBase64(bytes) {
  if ('toBase64' in bytes) return /** @type {string} */ (/** @type {any} */ (bytes).toBase64());
  let text = '';
  for (let i = 0; i < bytes.length; i += 8192) text += String.fromCharCode(...bytes.subarray(i, i + 8192));
  return btoa(text);
}

const recorder = {
  /** Each canvas that has a WebGL context. An OffscreenCanvas is given as the element that shows it, if one does. */
  canvases: () => listCanvases().map(({ canvas, context }) =>
    ({ canvas, isUsed: context.drawingBuffer.isUsed, isLost: context.gl.isContextLost() })),

  renderer: rendererName,

  /** Call it before a tick of the page's clock, to let the browser leave out one that will not be seen. */
  beginFrame,
  /** Call it after each tick. */
  endFrame,

  /**
   * Whether leaving frames out has changed anything that the page has read.
   * @param {boolean} isSeen or anything that it shows now
   */
  isSpoiled: (isSeen) =>
    isSpoiled() || (isSeen && listCanvases().some(({ context }) => isMissing(context.drawingBuffer.color()))),

  /**
   * Keeps the moment that the canvas shows now.
   * @param {Canvas} canvas
   * @param {number} time in seconds
   * @param {{clientWidth: number, clientHeight: number}} element that shows it, which a worker cannot see
   */
  keep(canvas, time, element = /** @type {HTMLCanvasElement} */ (canvas)) {
    const context = listCanvases().find((one) => one.canvas === canvas)?.context;
    if (!context) throw new Error('the canvas has no WebGL context on this thread');
    const image = context.drawingBuffer.color(), { storage } = image, last = storage.get(image, COLOR);
    const { clientWidth, clientHeight } = element;
    // A canvas that CSS has stretched has no one pixel ratio, so it is given its own size.
    const isEven = Math.abs(storage.height * clientWidth / storage.width - clientHeight) <= 1 && clientHeight > 0;
    const size = isEven ? [clientWidth, clientHeight] : [storage.width, storage.height];
    const { sequence } = counts;
    const moment = { time, context, canvas: storage, last, sequence, size, trees: snapshotTrees(last) };
    kept.set(canvas, [...kept.get(canvas) ?? [], moment]);
  },

  /**
   * The file's parts for the moments kept since it was last called. The index comes first among `sizes`, and `read`
   * gives their bytes in base64, a piece at a time, since one message cannot hold a large recording.
   * @param {Canvas} canvas
   * @param {boolean} isExact whether the browser draws on lookmeter's own Mesa
   */
  write(canvas, isExact) {
    const all = kept.get(canvas);
    if (!all) throw new Error('no moment of the canvas was kept');
    kept.delete(canvas);
    const { members, moments, blobs } = writeMoments(all, isExact);
    const parts = [new TextEncoder().encode(members), ...blobs];
    let part = 0, offset = 0;
    const read = (/** @type {number} */ size) => {
      const piece = new Uint8Array(size);
      for (let filled = 0; filled < size;) {
        const bytes = parts[part].subarray(offset, offset + size - filled);
        piece.set(bytes, filled);
        filled += bytes.length;
        offset += bytes.length;
        if (offset === parts[part].length) [part, offset] = [part + 1, 0];
      }
      return toBase64(piece);
    };
    return { moments, sizes: parts.map(({ length }) => length), read };
  },
};

if (!('lookmeterRecorder' in self)) {
  Object.defineProperty(self, 'lookmeterRecorder', { value: recorder });
  wrapContexts();
  watchCanvases();
  watchReaders();
  watchEngines();
}
