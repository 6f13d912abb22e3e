/** Captures one phase. */
import { setTimeout as sleep } from 'node:timers/promises';
import { FRAME_MS, advance } from './clock.js';
import { exportScene, findCanvas } from './export.js';
import { BAD_INPUT, Failure } from './failure.js';
import { load, setPhase } from './hook.js';
import { shootBehind, shootPage } from './screenshots.js';
import { demandHealth, openVisit } from './visit.js';

/** @import { Browser } from 'playwright-core' */
/** @import { Options } from './options.js' */

/**
 * @typedef {object} Capture
 * @property {string} name
 * @property {string[]} phases all that the page has
 * @property {Record<string, string | Buffer>} files each file's content, by its suffix
 * @property {number} seconds on the page's clock
 */

/**
 * Loads the page afresh, so that no phase depends on those before it.
 * @param {Browser} browser
 * @param {Options} options
 * @param {string | undefined} wanted by default the page's first phase
 * @returns {Promise<Capture>}
 */
export async function capturePhase(browser, options, wanted) {
  const visit = await openVisit(browser, options);
  let delay = 'the page did not set window.lookmeter';

  async function work() {
    const phases = await load(visit, options);
    const unknown = options.phases?.find((name) => !phases.includes(name));
    if (unknown !== undefined) {
      throw new Failure(BAD_INPUT, `--phase: the page has no phase "${unknown}"`,
        phases.length > 0 ? `it has: ${phases.join(', ')}` : 'it has none: add them to window.lookmeter.phases');
    }
    const phase = wanted ?? phases[0];
    delay = `phase "${phase}" was not set`;
    if (phase !== undefined) await setPhase(visit, options, phase);
    delay = 'the frames were not drawn and saved';
    await advance(visit, options, options.frames);
    const canvas = await findCanvas(visit, options);
    const screenshots = await shootPage(visit.page, canvas, options);
    // The exporter draws a frame of its own, so it comes after every screenshot.
    const json = await exportScene(visit.page, canvas, await shootBehind(visit.page, canvas));
    demandHealth(visit);
    const files = { ...screenshots, '.json': json };
    return { name: phase ?? 'page', phases, files, seconds: visit.frames * FRAME_MS / 1000 };
  }

  async function giveUp() {
    await sleep(1000 * options.timeout, undefined, { ref: false });
    const [request] = visit.requests;
    const awaited = request ? `; ${request.url()} is still loading` : '';
    throw new Failure(BAD_INPUT, `${delay} within ${options.timeout} s${awaited}`,
      'set window.lookmeter once the scene has loaded; a slow page needs a longer --timeout or a smaller --size');
  }

  const capture = await Promise.race([work(), /** @type {Promise<never>} */ (giveUp())]);
  await visit.page.context().close();
  return capture;
}
