/** Puts the recorder and the clock into the pages of a browser context. */
import { setTimeout as sleep } from 'node:timers/promises';
import { MASK_TEXT, NO_WEBGPU_TEXT, textOf } from '../capture/inject.js';
import { queuePromises } from '../capture/page/promises.js';
import { createIdleWait } from '../capture/page/queue.js';
import { seedRandomness } from '../capture/page/random.js';
import { addRecorder } from '../capture/recording.js';
import { watchActivity } from './activity.js';
import { installClock } from './page/clock.js';
import { drivePage, followFrames } from './page/drive.js';
import { watchLoading } from './page/loading.js';

/** @import { BrowserContext, Page, Request } from 'playwright-core' */
/** @import { DrivenWindow, Settings } from './page/drive.js' */

const [QUIET_MS, LONGEST_LOADING_MS] = [250, 3000];

/** @type {WeakMap<Page, Set<Request>>} those in flight */
const requests = new WeakMap();

/** @param {Page} page */
export const requestsOf = (page) => requests.get(page) ?? new Set();

/**
 * Keeps the page's clock from moving by itself.
 * @template T
 * @param {Page} page
 * @param {() => Promise<T>} work
 */
export async function withClockHeld(page, work) {
  // The page may be on its way to another.
  const hold = (/** @type {number} */ change) =>
    page.evaluate((by) => /** @type {DrivenWindow} */ (window).lookmeterTest?.hold(by), change).catch(() => {});
  await hold(1);
  try {
    return await work();
  } finally {
    await hold(-1);
  }
}

/**
 * @param {Page} page
 * @param {number} ms
 */
export const advance = (page, ms) =>
  page.evaluate((time) => /** @type {DrivenWindow} */ (window).lookmeterTest?.advance(time), ms);

/**
 * @param {Page} page
 * @param {number} ms
 */
export const pause = (page, ms) =>
  page.evaluate((time) => /** @type {DrivenWindow} */ (window).lookmeterTest?.pause(time), ms);

/**
 * @param {Page} page
 * @param {number} deadline
 */
export async function finishLoading(page, deadline) {
  const isLoading = () => requestsOf(page).size > 0 && performance.now() < deadline;
  do {
    while (isLoading()) await sleep(10);
    await pause(page, QUIET_MS);
  } while (isLoading());
}

/**
 * @param {Page} page
 * @param {Settings} settings
 */
function watchPage(page, { clock }) {
  const pending = new Set();
  requests.set(page, pending);
  page.on('request', (request) => ['eventsource', 'media'].includes(request.resourceType()) || pending.add(request));
  page.on('requestfinished', (request) => pending.delete(request));
  page.on('requestfailed', (request) => pending.delete(request));
  if (clock !== 'stepped') return;
  const [waitForTimeout, screenshot] = [page.waitForTimeout.bind(page), page.screenshot.bind(page)];
  // The page may be on its way to another, or have closed, which the test's own call will find.
  const loadAndRun = (/** @type {number} */ ms) =>
    finishLoading(page, performance.now() + LONGEST_LOADING_MS).then(() => advance(page, ms)).catch(() => {});
  page.waitForTimeout = (ms) => withClockHeld(page, async () => {
    await waitForTimeout(ms);
    await loadAndRun(ms);
  });
  page.screenshot = (options) => withClockHeld(page, async () => {
    await loadAndRun(16);
    return screenshot(options);
  });
}

/**
 * @param {BrowserContext} context
 * @param {Settings & {seed?: number | null, unmasked?: boolean}} settings
 */
export async function prepareContext(context, settings) {
  const { clock, date, seed, unmasked } = settings;
  const drive = textOf(drivePage, [createIdleWait, followFrames, installClock, queuePromises, watchLoading]);
  if (clock === 'stepped') await context.exposeFunction('lookmeterActivity', watchActivity(context));
  await addRecorder(context);
  await context.addInitScript(`if (!('lookmeterTest' in window)) {
    ${unmasked ? '' : MASK_TEXT}
    ${unmasked || clock !== 'stepped' ? '' : NO_WEBGPU_TEXT}
    ${typeof seed === 'number' ? `(${seedRandomness})(${seed}, 0);` : ''}
    // A server may count on these being new.
    delete crypto.getRandomValues;
    delete crypto.randomUUID;
    Object.defineProperty(window, 'lookmeterTest', { value: ${drive}(${JSON.stringify({ clock, date })}) });
  }`);
  context.on('page', (page) => watchPage(page, settings));
  for (const page of context.pages()) watchPage(page, settings);
}
