/** One load of the page: opening it, and watching its requests and errors. */
import { BAD_INPUT, Failure, complain } from './failure.js';
import { demandDriver } from './browser.js';
import { addPageScript, addWorkerScripts } from './inject.js';
import { FILES_ORIGIN, serveFile } from './serve.js';

/** @import { Browser, Page, Request } from 'playwright-core' */
/** @import { Options } from './options.js' */

/**
 * @typedef {object} Visit
 * @property {Page} page
 * @property {number} frames how many the clock has run for
 * @property {number} rounds how many times the page's queue has been emptied since the last frame or download
 * @property {Set<Request>} requests those in flight
 * @property {number} quietSince when the last of them ended
 * @property {Set<string>} errors
 */

/**
 * A blank page with empty storage, a stopped clock and seeded random numbers.
 * @param {Browser} browser
 * @param {Options} options
 * @returns {Promise<Visit>}
 */
export async function openVisit(browser, options) {
  const context = await browser.newContext({
    viewport: { width: options.width, height: options.height }, deviceScaleFactor: options.pixelRatio,
    locale: 'en-US', timezoneId: 'UTC', serviceWorkers: 'block', bypassCSP: true,
  });
  context.setDefaultTimeout(0);
  await addPageScript(context, options.seed); // first, to find the real timers
  await context.clock.pauseAt(options.date);
  const { root } = options;
  if (root) await context.route(`${FILES_ORIGIN}/**`, (route) => serveFile(route, root));
  await addWorkerScripts(context);
  const page = await context.newPage();
  /** @type {Visit} */
  const visit = { page, frames: 0, rounds: 0, requests: new Set(), quietSince: 0, errors: new Set() };
  await demandDriver(page, options);
  watch(visit, options);
  return visit;
}

/**
 * What is surely wrong with the picture is an error. Trouble with other hosts, such as analytics, is a warning.
 * @param {Visit} visit
 * @param {Options} options
 */
function watch(visit, options) {
  const { page, requests, errors } = visit;
  const report = (/** @type {boolean} */ isError, /** @type {string} */ text) =>
    (isError && !options['allow-errors'] ? errors.add(text) : complain(`warning: ${text}`));
  const miss = (/** @type {string} */ url, /** @type {string} */ cause) => {
    const { origin, pathname } = new URL(url);
    if (pathname === '/favicon.ico') return;
    report(origin === new URL(options.url).origin, `${url.replace(FILES_ORIGIN, '')} did not load: ${cause}`);
  };
  const end = (/** @type {Request} */ request) => requests.delete(request) && (visit.quietSince = performance.now());
  page.on('pageerror', (error) => report(true, `the page threw ${error.name}: ${error.message}`));
  page.on('console', (message) => {
    const text = message.text();
    if (message.type() !== 'error' || text.startsWith('Failed to load resource')) return;
    report(text.startsWith('THREE.'), `the page logged: ${text}`);
  });
  // A stream may never end.
  page.on('request', (request) => ['eventsource', 'media'].includes(request.resourceType()) || requests.add(request));
  page.on('response', (response) => response.status() >= 400 && miss(response.url(), `status ${response.status()}`));
  page.on('requestfinished', end);
  page.on('requestfailed', (request) => {
    end(request);
    const cause = request.failure()?.errorText ?? '';
    if (cause !== 'net::ERR_ABORTED' && !request.isNavigationRequest()) miss(request.url(), cause);
  });
}

/** @param {Visit} visit */
export function demandHealth({ errors }) {
  if (errors.size === 0) return;
  throw new Failure(BAD_INPUT, [...errors].join('\n'), 'mend the page, or capture it as it is with --allow-errors');
}
