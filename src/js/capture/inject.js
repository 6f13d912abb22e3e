/**
 * Puts the code of page/ into the page and its workers, ahead of their own. It travels as text, so each function there
 * may use only its arguments, the browser's globals, and the functions that are listed with it here.
 */
import { chooseCanvas, faultOfCanvas, watchCanvases } from './page/canvases.js';
import { queueEvents, queueObservers } from './page/events.js';
import { keepLastFrames } from './page/last-frame.js';
import { preparePage, prepareWorker } from './page/prepare.js';
import { queuePromises } from './page/promises.js';
import { createIdleWait, createQueue } from './page/queue.js';
import { seedRandomness } from './page/random.js';
import { watchThree } from './page/three.js';
import { queueVideos } from './page/videos.js';
import { installWorkerClock } from './page/worker-clock.js';
import { queueWorkers, workerScript } from './page/workers.js';
import { WORKER_RECORDER } from './recording.js';

/** @import { BrowserContext } from 'playwright-core' */

const SHARED = [createIdleWait, createQueue, queuePromises, seedRandomness];
const IN_PAGE = [
  ...SHARED, chooseCanvas, faultOfCanvas, keepLastFrames, queueEvents, queueObservers, queueVideos, queueWorkers,
  watchCanvases, watchThree, workerScript,
];
const IN_WORKER = [...SHARED, installWorkerClock];

/**
 * The text of a function that calls `entry`.
 * @param {Function} entry
 * @param {Function[]} helpers
 */
const textOf = (entry, helpers) => `((...given) => {\n${helpers.join('\n')}\n(${entry})(...given);\n})`;

// The recorder comes last, as in a page.
const workerSetup = () => `((start) => {\n${textOf(prepareWorker, IN_WORKER)}(start);\n${WORKER_RECORDER}\n})`;

/**
 * @param {BrowserContext} context
 * @param {number} seed
 */
export async function addPageScript(context, seed) {
  await context.addInitScript(`${textOf(preparePage, IN_PAGE)}(${seed}, ${JSON.stringify(workerSetup())});`);
}

/**
 * A worker resolves addresses against its own, so one that comes from a server is started from that address with a
 * query added, which is answered here.
 * @param {BrowserContext} context
 */
export async function addWorkerScripts(context) {
  await context.route(/[?&]lookmeter-worker=/, (route) => {
    const start = JSON.parse(new URL(route.request().url()).searchParams.get('lookmeter-worker') ?? '');
    const body = workerScript(workerSetup(), start);
    return route.fulfill({ contentType: 'text/javascript', body }).catch(() => {}); // the page may have closed
  });
}
