/** Runs the page's clock frame by frame, and between frames hands the page what it has been waiting for. */
import { setTimeout as sleep } from 'node:timers/promises';
import { causeOf, warn } from './failure.js';
import { demandHealth } from './visit.js';

/** @import { RecordedWindow } from '../recorder/main.js' */
/** @import { Options } from './options.js' */
/** @import { PreparedWindow } from './page/prepare.js' */
/** @import { Visit } from './visit.js' */

export const FRAME_MS = 16; // as Playwright's clock spaces animation frames
const QUIET_MS = 500;
// A page that answers each message of a worker with another would otherwise never see its next frame.
const MAX_ROUNDS = 100;

/** The page has shown or read something that the browser left out. It has to be loaded again. */
export class DrawsNeeded extends Error {}

/**
 * @param {Visit} visit
 * @param {boolean} isSeen whether the canvases count, as well as what the page has read
 */
export async function demandDraws({ page }, isSeen) {
  if (await page.evaluate((seen) => /** @type {RecordedWindow} */ (window).lookmeterRecorder.isSpoiled(seen), isSeen)) {
    throw new DrawsNeeded();
  }
}

/**
 * Delivers the results in the page's queue, and then those that they led it to ask for.
 * @param {Visit} visit
 * @returns {Promise<boolean>} whether there were any
 */
export async function deliverResults(visit) {
  const { page, requests } = visit;
  const isScriptLoading = () => [...requests].some((request) => request.resourceType() === 'script');
  let hasResults = false;
  for (; visit.rounds < MAX_ROUNDS; visit.rounds++) {
    let count = await page.evaluate(() => /** @type {PreparedWindow} */ (window).lookmeterCapture.queue.count());
    if (count === 0) break;
    hasResults = true;
    while (count-- > 0) {
      // The page cannot queue an import(), so that goes first.
      while (isScriptLoading() && !page.isClosed()) await sleep(1);
      const { name, isDownload, isLate } =
        await page.evaluate(() => /** @type {PreparedWindow} */ (window).lookmeterCapture.queue.deliver());
      if (isLate) warn('not-repeatable', `${name} took too long and was not waited for, so two captures may differ`);
      if (isDownload) visit.rounds = 0; // files that load one after another all come before the next frame
    }
  }
  return hasResults;
}

/**
 * @param {Visit} visit
 * @param {Options} options
 * @param {number} frames
 * @param {boolean} endsSeen whether anything will look at the last of them
 */
export async function advance(visit, options, frames, endsSeen = true) {
  const { page, requests } = visit;
  for (let i = 0; i < frames; i++, visit.frames++) {
    const isSeen = Boolean(options['draw-all']) || (endsSeen && i === frames - 1);
    await page.evaluate((seen) => /** @type {RecordedWindow} */ (window).lookmeterRecorder.beginFrame(seen), isSeen);
    // The clock hands us what a timer or an animation frame throws.
    await page.clock.runFor(FRAME_MS).catch((error) => {
      if (page.isClosed() || /crashed/.test(error.message)) throw error;
      const text = `the page threw ${causeOf(error)}`;
      if (options['allow-errors']) warn('page-error', text);
      else visit.errors.add(text);
    });
    const { hasSkipped, isSpoiled, results } = await page.evaluate(async ({ seconds, seen }) => {
      const { queue, wakeWorkers, stepVideos } = /** @type {PreparedWindow} */ (window).lookmeterCapture;
      const recorder = /** @type {RecordedWindow} */ (window).lookmeterRecorder;
      const skipped = recorder.endFrame();
      wakeWorkers();
      stepVideos(seconds);
      return { hasSkipped: skipped, isSpoiled: recorder.isSpoiled(seen), results: await queue.count() };
    }, { seconds: FRAME_MS / 1000, seen: isSeen });
    if (isSpoiled) throw new DrawsNeeded();
    visit.skippedFrames += Number(hasSkipped);
    visit.rounds = 0;
    if (results > 0) await deliverResults(visit);
    await sleep(1);
    while (requests.size > 0) {
      await deliverResults(visit);
      await sleep(1);
    }
    demandHealth(visit);
  }
}

/**
 * Holds the clock until the page is done, or has gone quiet: the browser does some work that we cannot see.
 * @param {Visit} visit
 * @param {() => boolean} isDone runs in the page
 * @returns {Promise<boolean>} whether it is done
 */
export async function holdClock(visit, isDone) {
  visit.quietSince = performance.now();
  for (;;) {
    const hasResults = await deliverResults(visit);
    const asked = performance.now();
    const done = await visit.page.evaluate(isDone);
    demandHealth(visit);
    if (done && visit.requests.size === 0) return true;
    const wasBusy = performance.now() - asked > 100;
    if (wasBusy || hasResults || visit.requests.size > 0) visit.quietSince = performance.now();
    if (performance.now() - visit.quietSince > QUIET_MS) return false;
    await sleep(20);
  }
}

/**
 * Holds the clock while the page loads things, so that a slow machine sees the same frames as a fast one. Only a page
 * that has gone quiet and is still not done must be waiting for the clock, which then runs for ever longer spells.
 * @param {Visit} visit
 * @param {Options} options
 * @param {() => boolean} isDone runs in the page
 */
export async function waitFor(visit, options, isDone) {
  for (let frames = 1; !await holdClock(visit, isDone); frames = Math.min(2 * frames, 128)) {
    await advance(visit, options, frames);
  }
}
