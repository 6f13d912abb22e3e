/** What runs first in a page and in a worker. */
import { chooseCanvas, faultOfCanvas, watchCanvases } from './canvases.js';
import { queueEvents, queueObservers } from './events.js';
import { keepLastFrames } from './last-frame.js';
import { queuePromises } from './promises.js';
import { createQueue } from './queue.js';
import { seedRandomness } from './random.js';
import { watchThree } from './three.js';
import { queueVideos } from './videos.js';
import { installWorkerClock } from './worker-clock.js';
import { queueWorkers } from './workers.js';

/** @import { Canvas } from './canvases.js' */
/** @import { LastFrames } from './last-frame.js' */
/** @import { Queue } from './queue.js' */
/** @import { WorkerStart } from './workers.js' */

/**
 * @typedef {object} Controls
 * @property {Queue} queue
 * @property {() => void} wakeWorkers queues a turn for each worker, to run its timers
 * @property {(seconds: number) => void} stepVideos
 * @property {WeakMap<Element, ShadowRoot>} shadowRoots the closed ones too
 * @property {Canvas[]} canvases
 * @property {LastFrames} lastFrames
 * @property {typeof chooseCanvas} chooseCanvas
 * @property {typeof faultOfCanvas} faultOfCanvas
 * @property {ReturnType<typeof watchThree>} findSource
 * @property {{isWaiting: () => boolean, countAgain: () => void}} timeouts
 * @property {boolean} [wantsWebgpu] it asked for an adapter
 */
/** @typedef {typeof window & {lookmeterCapture: Controls}} PreparedWindow */

/**
 * @param {number} seed
 * @param {string} workerSetup the text of a function that calls prepareWorker
 */
export function preparePage(seed, workerSetup) {
  seedRandomness(seed, 0);
  const shadowRoots = new WeakMap();
  const { attachShadow } = Element.prototype;
  Element.prototype.attachShadow = function (/** @type {ShadowRootInit} */ options) {
    const root = attachShadow.call(this, options);
    shadowRoots.set(this, root);
    return root;
  };
  const canvases = watchCanvases();
  const controls = { shadowRoots, canvases, lastFrames: keepLastFrames(canvases), chooseCanvas, faultOfCanvas };
  Object.defineProperty(window, 'lookmeterCapture', { value: controls });
  if (window !== window.top) return; // nothing would empty an iframe's queue

  const queue = createQueue();
  const wakeWorkers = queueWorkers(queue, seed, workerSetup);
  queuePromises(queue);
  queueEvents(queue);
  queueObservers(queue);
  Object.assign(controls, { queue, wakeWorkers, stepVideos: queueVideos(queue), findSource: watchThree() });

  const gpu = /** @type {any} */ (window).GPU?.prototype ?? {};
  const { requestAdapter } = gpu;
  gpu.requestAdapter = function (/** @type {unknown[]} */ ...given) {
    Object.assign(controls, { wantsWebgpu: true });
    return requestAdapter.apply(this, given);
  };
}

/**
 * The page ends each of the worker's turns by sending it the time. The worker answers once it has nothing left to do.
 * @param {WorkerStart} start
 */
export function prepareWorker({ seed, stream, date }) {
  const maxResults = 1000; // for one turn, since a worker may go on asking for more
  const queue = createQueue();
  const [realFrame, realTimeout] = [self.requestAnimationFrame.bind(self), setTimeout.bind(self)];
  const runTimers = installWorkerClock(date);
  const post = self.postMessage.bind(self);
  seedRandomness(seed, stream);
  queuePromises(queue);

  // What a worker has drawn reaches the page's canvas with the browser's next real frame, if there is one.
  async function showCanvases() {
    const { lookmeterRecorder } = /** @type {any} */ (self);
    if (!lookmeterRecorder?.canvases().length) return;
    await new Promise((resolve) => {
      realFrame(() => realFrame(resolve));
      realTimeout(resolve, 1000);
    });
    lookmeterRecorder.endFrame();
  }

  self.addEventListener('message', async (event) => {
    if (event.data?.lookmeterDate === undefined) return;
    event.stopImmediatePropagation();
    for (let i = 0; i < maxResults; i++) {
      if (await queue.count() > 0) await queue.deliver();
      else if (!runTimers(event.data.lookmeterDate)) break;
    }
    await showCanvases();
    post({ lookmeterTurnEnded: true });
  }, true);
  const close = self.close.bind(self);
  self.close = () => {
    post({ lookmeterTurnEnded: true, hasClosed: true });
    close();
  };
}
