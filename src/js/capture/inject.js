/**
 * Puts the code of page/ into the page and its workers, ahead of their own. It travels as text, so each function there
 * may use only its arguments, the browser's globals, and the functions that are listed with it here.
 */
import { chooseCanvas, faultOfCanvas, watchCanvases } from './page/canvases.js';
import { queueEvents, queueObservers } from './page/events.js';
import { keepLastFrames } from './page/last-frame.js';
import { hideWebgpu, maskDriver } from './page/mask.js';
import { portableShader } from './page/portable-shader.js';
import { preparePage, prepareWorker } from './page/prepare.js';
import { queuePromises } from './page/promises.js';
import { createIdleWait, createQueue } from './page/queue.js';
import { seedRandomness } from './page/random.js';
import { watchThree } from './page/three.js';
import { queueVideos } from './page/videos.js';
import { installWorkerClock } from './page/worker-clock.js';
import { queueWorkers, workerScript } from './page/workers.js';
import { WORKER_RECORDER, addRecorder } from './recording.js';

/** @import { BrowserContext } from 'playwright-core' */
/** @import { Options } from './options.js' */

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
export const textOf = (entry, helpers) => `((...given) => {\n${helpers.join('\n')}\nreturn (${entry})(...given);\n})`;

export const MASK_TEXT = `${textOf(maskDriver, [portableShader])}();`;
export const NO_WEBGPU_TEXT = `(${hideWebgpu})();`;

/**
 * In the same order as in a page.
 * @param {Options} options
 */
const workerSetup = ({ withWebgpu, unmasked }) => ['((start) => {', withWebgpu ? '' : NO_WEBGPU_TEXT,
  `${textOf(prepareWorker, IN_WORKER)}(start);`, WORKER_RECORDER, unmasked ? '' : MASK_TEXT, '})'].join('\n');

/**
 * @param {BrowserContext} context
 * @param {Options} options
 */
export async function addPageScripts(context, options) {
  const { seed, withWebgpu, unmasked } = options;
  if (!withWebgpu) await context.addInitScript(NO_WEBGPU_TEXT);
  await context.addInitScript(`${textOf(preparePage, IN_PAGE)}(${seed}, ${JSON.stringify(workerSetup(options))});`);
  await addRecorder(context);
  if (!unmasked) await context.addInitScript(MASK_TEXT);
}

/**
 * A worker resolves addresses against its own, so one that comes from a server is started from that address with a
 * query added, which is answered here.
 * @param {BrowserContext} context
 * @param {Options} options
 */
export async function addWorkerScripts(context, options) {
  await context.route(/[?&]lookmeter-worker=/, (route) => {
    const start = JSON.parse(new URL(route.request().url()).searchParams.get('lookmeter-worker') ?? '');
    const body = workerScript(workerSetup(options), start);
    return route.fulfill({ contentType: 'text/javascript', body }).catch(() => {}); // the page may have closed
  });
}
