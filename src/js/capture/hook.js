/** Talks to the app's `window.lookmeter`. The functions given to `evaluate` run in the page. */
import { setTimeout as sleep } from 'node:timers/promises';
import { deliverResults, waitFor } from './clock.js';
import { BAD_INPUT, Failure } from './failure.js';
import { hasHook } from './ready.js';

/** @import { Options } from './options.js' */
/** @import { PreparedWindow } from './page/prepare.js' */
/** @import { Visit } from './visit.js' */

/** @typedef {{source?: () => any, phases?: Record<string, () => unknown>}} Hook */
/** @typedef {{lookmeterPhase?: {error?: string}, lookmeterSource: {source?: any, error?: unknown}}} Outcomes */
/** @typedef {Window & Outcomes & {lookmeter: Hook}} HookedWindow */

const LOOK_AHEAD_SECONDS = 5;

/**
 * @param {Visit} visit
 * @returns {Promise<{phases: string[], hasSource: boolean}>}
 */
export async function readHook(visit) {
  const hook = await visit.page.evaluate(() => {
    const { source, phases = {} } = /** @type {HookedWindow} */ (/** @type {any} */ (window)).lookmeter ?? {};
    const functions = [...source === undefined ? [] : [source], ...Object.values(phases ?? {})];
    const isValid = phases && !Array.isArray(phases) && functions.length > 0 &&
      functions.every((value) => typeof value === 'function');
    return isValid ? { phases: Object.keys(phases), hasSource: source !== undefined } : null;
  });
  if (hook) return hook;
  throw new Failure(BAD_INPUT, 'window.lookmeter needs a function as `source`, or one for each name in `phases`',
    'write: window.lookmeter = { source: () => ({ renderer, scene, camera }), phases: { end() { ... } } }');
}

/**
 * Whether the page has set the hook, or would if it ran on. That spoils the visit: so that it costs little, the page
 * draws no more, and after some seconds its clock jumps.
 * @param {Visit} visit
 */
export async function setsHookLater(visit) {
  const { page, requests } = visit;
  if (await page.evaluate(hasHook)) return true;
  await Promise.all(visit.readings);
  if (!visit.mentionsHook) return false;
  await page.evaluate(() => {
    for (const methods of /** @type {any[]} */ ([WebGLRenderingContext.prototype, WebGL2RenderingContext.prototype])) {
      const draws = Object.keys(methods).filter((name) => /^(draw(Arrays|Elements|Range)|clear$|blit)/.test(name));
      for (const name of draws) methods[name] = () => {};
    }
  });
  for (let step = 0; step < 4 * LOOK_AHEAD_SECONDS + 10; step++) {
    const jump = step - 4 * LOOK_AHEAD_SECONDS;
    await (jump < 0 ? page.clock.runFor(250) : page.clock.fastForward(250 * 2 ** jump)).catch(() => {});
    await page.evaluate(() => /** @type {PreparedWindow} */ (window).lookmeterCapture.wakeWorkers());
    visit.rounds = 0;
    do {
      await deliverResults(visit);
      await sleep(1);
    } while (requests.size > 0);
    if (await page.evaluate(hasHook)) return true;
  }
  return false;
}

/**
 * @param {Visit} visit
 * @param {Options} options
 * @param {string} phase
 */
export async function setPhase(visit, options, phase) {
  await visit.page.evaluate((name) => {
    const host = /** @type {HookedWindow} */ (/** @type {any} */ (window));
    Promise.resolve().then(() => host.lookmeter.phases?.[name]())
      .then(() => (host.lookmeterPhase = {}), (error) => (host.lookmeterPhase = { error: String(error) }));
  }, phase);
  await waitFor(visit, options, () => 'lookmeterPhase' in window);
  const error = await visit.page.evaluate(() => /** @type {any} */ (window).lookmeterPhase.error);
  if (error) throw new Failure(BAD_INPUT, `phase "${phase}" threw ${error}`, 'mend it in window.lookmeter.phases');
}
