/** Captures every phase in one browser, and starts another if the page or the machine turns out to need it. */
import { WrongDriver, launch, mesaOfBrowser } from './browser.js';
import { BAD_MACHINE } from './failure.js';
import { HostsNeeded } from './hosts.js';
import { WebgpuFailure, capturePhase } from './phase.js';
import { canDraw, mesaOfProgram } from './program.js';
import { showProgress } from './progress.js';

/** @import { Browser } from 'playwright-core' */
/** @import { Options } from './options.js' */
/** @import { Capture } from './phase.js' */

/** @typedef {{browser: {file: string, version: string, driver: string}, captures: Capture[]}} Run */

/**
 * Whether lookmeter will draw the very pixels that this browser does.
 * @param {Browser} browser
 * @param {Options} options
 */
async function drawsAsLookmeter(browser, { driver, timeout }) {
  if (driver !== 'mesa' || !canDraw()) return false;
  const [theirs, ours] = await Promise.all([mesaOfBrowser(browser), mesaOfProgram(timeout)]);
  return theirs !== undefined && (ours === undefined || ours.match(/^[\d.]+/)?.[0] === theirs);
}

/**
 * @param {Options} given
 * @param {boolean} mustBeExact
 * @returns {Promise<Run>}
 */
async function captureInBrowser(given, mustBeExact) {
  showProgress(() => 'starting the browser');
  const browser = await launch(given, given.withWebgpu);
  try {
    const options = { ...given, isExact: await drawsAsLookmeter(browser, given) };
    if (mustBeExact && !options.isExact) throw new WrongDriver(BAD_MACHINE, 'the browser has another Mesa', '');
    const captures = [await capturePhase(browser, options, options.phases?.[0], options.needsHook)];
    for (const phase of [...new Set(options.phases ?? captures[0].phases)].slice(1)) {
      captures.push(await capturePhase(browser, options, phase, true));
    }
    return { browser: { file: browser.file, version: browser.version(), driver: options.driver }, captures };
  } finally {
    await browser.close();
  }
}

/**
 * @param {Options} options
 * @param {boolean} mustBeExact
 * @returns {Promise<Run>}
 */
const captureOnDriver = (options, mustBeExact) => captureInBrowser(options, mustBeExact).catch((error) => {
  if (error instanceof HostsNeeded) {
    return captureOnDriver({ ...options, hosts: { ...options.hosts, allowed: undefined } }, mustBeExact);
  }
  if (error instanceof WebgpuFailure && !options.withWebgpu) {
    return captureOnDriver({ ...options, withWebgpu: true }, mustBeExact);
  }
  throw error;
});

/**
 * Mesa is worth having only if it is lookmeter's own, since a replay can then be held to every pixel. Otherwise
 * SwiftShader is best: it comes with the browser, and so is the same on every system.
 * @param {Options} options
 */
export async function captureAll(options) {
  if (options.driver !== 'auto') return captureOnDriver(options, false);
  const drivers = [...process.platform === 'linux' && canDraw() ? ['mesa'] : [], 'swiftshader'];
  for (const driver of drivers) {
    try {
      return await captureOnDriver({ ...options, driver }, driver === 'mesa');
    } catch (error) {
      if (!(error instanceof WrongDriver)) throw error;
    }
  }
  return captureOnDriver({ ...options, driver: 'gpu' }, false).catch((error) => {
    if (!(error instanceof WrongDriver)) throw error;
    throw new WrongDriver(BAD_MACHINE, 'the browser has no WebGL 2, on SwiftShader or on a graphics card',
      'run: npx playwright-core install chromium');
  });
}
