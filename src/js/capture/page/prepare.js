/** What runs first in a page and in a worker. */
import { queueEvents, queueObservers } from './events.js';
import { keepLastFrames } from './last-frame.js';
import { queuePromises } from './promises.js';
import { createQueue } from './queue.js';
import { seedRandomness } from './random.js';
import { installWorkerClock } from './worker-clock.js';
import { queueWorkers } from './workers.js';

/** @import { LastFrames } from './last-frame.js' */
/** @import { Queue } from './queue.js' */
/** @import { WorkerStart } from './workers.js' */

/**
 * @typedef {object} Controls
 * @property {Queue} queue
 * @property {() => void} wakeWorkers queues a turn for each worker, to run its timers
 * @property {WeakMap<Element, ShadowRoot>} shadowRoots the closed ones too
 * @property {LastFrames} lastFrames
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
  const controls = { shadowRoots, lastFrames: keepLastFrames() };
  Object.defineProperty(window, 'lookmeterCapture', { value: controls });
  if (window !== window.top) return; // nothing would empty an iframe's queue

  const queue = createQueue();
  const wakeWorkers = queueWorkers(queue, seed, workerSetup);
  queuePromises(queue);
  queueEvents(queue);
  queueObservers(queue);
  Object.assign(controls, { queue, wakeWorkers });
}

/**
 * The page ends each of the worker's turns by sending it the time. The worker answers once it has nothing left to do.
 * @param {WorkerStart} start
 */
export function prepareWorker({ seed, stream, date }) {
  const maxResults = 1000; // for one turn, since a worker may go on asking for more
  const queue = createQueue();
  const runTimers = installWorkerClock(date);
  const post = self.postMessage.bind(self);
  seedRandomness(seed, stream);
  queuePromises(queue);
  self.addEventListener('message', async (event) => {
    if (event.data?.lookmeterDate === undefined) return;
    event.stopImmediatePropagation();
    for (let i = 0; i < maxResults; i++) {
      if (await queue.count() > 0) await queue.deliver();
      else if (!runTimers(event.data.lookmeterDate)) break;
    }
    post({ lookmeterTurnEnded: true });
  }, true);
  const close = self.close.bind(self);
  self.close = () => {
    post({ lookmeterTurnEnded: true, hasClosed: true });
    close();
  };
}
