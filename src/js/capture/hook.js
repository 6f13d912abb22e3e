/** Talks to the app's `window.lookmeter`. The functions given to `evaluate` run in the page. */
import { waitFor } from './clock.js';
import { BAD_INPUT, Failure, causeOf } from './failure.js';

/** @import { Options } from './options.js' */
/** @import { Visit } from './visit.js' */

/** @typedef {{source?: () => any, phases?: Record<string, () => unknown>}} Hook */
/** @typedef {{lookmeterPhase?: {error?: string}, lookmeterSource: {source?: any, error?: unknown}}} Outcomes */
/** @typedef {Window & Outcomes & {lookmeter: Hook}} HookedWindow */

/**
 * @param {Visit} visit
 * @param {Options} options
 * @returns {Promise<string[]>} the page's phases
 */
export async function load(visit, options) {
  await visit.page.goto(options.url).catch((error) => {
    throw new Failure(BAD_INPUT, causeOf(error), 'start the server first, or give the folder that your build writes');
  });
  // An element whose id is "lookmeter" is a property of the window too, but not its own.
  await waitFor(visit, options, () => Object.hasOwn(window, 'lookmeter'));
  const phases = await visit.page.evaluate(() => {
    const { source, phases: setters = {} } = /** @type {HookedWindow} */ (/** @type {any} */ (window)).lookmeter ?? {};
    const areFunctions = setters && !Array.isArray(setters) &&
      [source, ...Object.values(setters)].every((value) => typeof value === 'function');
    return areFunctions ? Object.keys(setters) : null;
  });
  if (phases) return phases;
  throw new Failure(BAD_INPUT, 'window.lookmeter needs a function as `source`, and one for each name in `phases`',
    'write: window.lookmeter = { source: () => ({ renderer, scene, camera }), phases: { end() { ... } } }');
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
