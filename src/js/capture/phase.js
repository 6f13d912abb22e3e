/** Captures one phase. */
import { setTimeout as sleep } from 'node:timers/promises';
import { demandSelector, findCanvas, inspectCanvases } from './canvas.js';
import { DrawsNeeded, FRAME_MS, advance, demandDraws, waitFor } from './clock.js';
import { findSourceCanvas } from './export.js';
import { BAD_INPUT, Failure, causeOf, misuse } from './failure.js';
import { readHook, setPhase, setsHookLater } from './hook.js';
import { demandHosts, reportBlocked } from './hosts.js';
import { makeFiles } from './moments.js';
import { showProgress } from './progress.js';
import { CALM_FRAMES, hasHook, settle } from './ready.js';
import { takeSteps } from './steps.js';
import { openVisit } from './visit.js';

/** @import { Browser } from 'playwright-core' */
/** @import { Options } from './options.js' */
/** @import { PreparedWindow } from './page/prepare.js' */
/** @import { Visit } from './visit.js' */

/**
 * @typedef {object} Capture
 * @property {string} name
 * @property {string[]} phases all that the page has
 * @property {Record<string, string | Buffer>} files each file's content, by its suffix
 * @property {boolean} hasSource whether the app asked for the export
 * @property {number} seconds on the page's clock
 * @property {number} skippedFrames
 */

/** The page failed after it had asked for WebGPU, which the browser may not have had. */
export class WebgpuFailure extends Failure {}

/** @param {Visit} visit */
const secondsOf = (visit) => visit.frames * FRAME_MS / 1000;

/** @param {Visit} visit */
const timesOf = (visit) => ({ seconds: secondsOf(visit), skippedFrames: visit.skippedFrames });

/**
 * @param {Visit} visit
 * @param {Options} options
 * @param {string | undefined} wanted
 * @returns {Promise<Capture>}
 */
async function captureWithHook(visit, options, wanted) {
  visit.delay = 'the page did not set window.lookmeter';
  await waitFor(visit, options, hasHook);
  const { phases, hasSource } = await readHook(visit);
  const unknown = options.phases?.find((name) => !phases.includes(name));
  if (unknown !== undefined) {
    throw new Failure(BAD_INPUT, `--phase: the page has no phase "${unknown}"`,
      phases.length > 0 ? `it has: ${phases.join(', ')}` : 'it has none: add them to window.lookmeter.phases');
  }
  if (hasSource && options.canvas !== undefined) throw misuse('--canvas: window.lookmeter.source chooses the canvas');
  const phase = wanted ?? phases[0];
  visit.delay = `phase "${phase}" was not set`;
  if (phase !== undefined) await setPhase(visit, options, phase);
  visit.delay = 'the frames were not drawn and saved';
  await advance(visit, options, options.moments[0].frames);
  const canvas = await (hasSource ? findSourceCanvas(visit, options) : findCanvas(visit.page, options));
  const files = await makeFiles(visit, options, canvas, hasSource);
  return { name: phase ?? 'page', phases, files, hasSource, ...timesOf(visit) };
}

/**
 * @param {Visit} visit
 * @param {Options} options
 * @returns {Promise<Capture | undefined>} none if the page sets the hook too late for this visit
 */
async function captureFirst(visit, options) {
  const { page, frames: before } = visit;
  const [{ frames }] = options.moments;
  // A context that is lost will not draw, so there is no use in waiting for it.
  const start = await settle(visit, options, Math.min(frames, CALM_FRAMES), async () => {
    const { fault } = await inspectCanvases(page, options);
    if (fault === 'none') return 'the page showed no WebGL canvas';
    return fault === 'undrawn' || fault === 'blank' ? 'the page drew no picture on its canvas' : undefined;
  });
  if (await page.evaluate(hasHook)) {
    // Waiting for a hook starts with one frame too, and then moves the clock in other steps.
    return visit.frames - before <= 1 ? captureWithHook(visit, options, undefined) : undefined;
  }
  visit.delay = 'the frames were not drawn and saved';
  try {
    await advance(visit, options, start + frames - visit.frames);
    const files = await makeFiles(visit, options, await findCanvas(page, options), false);
    const capture = { name: 'page', phases: [], files, hasSource: false, ...timesOf(visit) };
    return await setsHookLater(visit) ? undefined : capture;
  } catch (error) {
    if (error instanceof Failure && visit.errors.size === 0 && await setsHookLater(visit)) return undefined;
    throw error;
  }
}

/**
 * Loads the page afresh, so that no phase depends on those before it.
 * @param {Browser} browser
 * @param {Options} options
 * @param {string | undefined} wanted by default the page's first phase
 * @param {boolean} needsHook whether the page is known to set window.lookmeter
 * @returns {Promise<Capture>}
 */
export async function capturePhase(browser, options, wanted, needsHook) {
  const visit = await openVisit(browser, options);
  const { page } = visit;
  showProgress(() => `${wanted ?? options.page} is at ${secondsOf(visit).toFixed(2)} s on the page's clock` +
    (visit.requests.size > 0 ? `, with ${visit.requests.size} of ${visit.addresses.size} files to come` : ''));

  async function work() {
    await demandSelector(page, options);
    await page.goto(options.url).catch((error) => {
      throw new Failure(BAD_INPUT, causeOf(error), 'start the server first, or give the folder that your build writes');
    });
    try {
      await takeSteps(visit, options);
      return await (needsHook ? captureWithHook(visit, options, wanted) : captureFirst(visit, options));
    } catch (error) {
      if (error instanceof Failure) await demandDraws(visit, false);
      const wantsWebgpu = error instanceof Failure && await page.evaluate(() =>
        /** @type {PreparedWindow} */ (window).lookmeterCapture.wantsWebgpu).catch(() => false);
      throw wantsWebgpu ? new WebgpuFailure(error.status, error.message, error.hint) : error;
    }
  }

  async function giveUp() {
    await sleep(1000 * options.timeout, undefined, { ref: false });
    const [request] = visit.requests;
    const awaited = request ? `; ${request.url()} is still loading` : '';
    throw new Failure(BAD_INPUT, `${visit.delay} within ${options.timeout} s${awaited}`,
      `it ran ${visit.frames} frames in that time; a slow page needs a longer --timeout or a smaller --size`);
  }

  const capture = await Promise.race([work(), /** @type {Promise<never>} */ (giveUp())]).catch((error) => {
    if (error instanceof DrawsNeeded) return error;
    throw error;
  }).finally(async () => {
    // A page that has hung may never hand over a script.
    await Promise.race([Promise.all(visit.readings), sleep(5000, undefined, { ref: false })]);
    demandHosts(visit);
    reportBlocked(visit.blocked);
  });
  await page.context().close();
  if (capture instanceof DrawsNeeded) return capturePhase(browser, { ...options, 'draw-all': true }, wanted, needsHook);
  return capture ?? capturePhase(browser, options, wanted, true);
}
