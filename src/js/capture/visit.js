/** One load of the page: opening it, and watching its requests and errors. */
import { BAD_INPUT, Failure, warn } from './failure.js';
import { demandDriver } from './browser.js';
import { demandHosts, isBlocked, routeHosts } from './hosts.js';
import { addPageScripts, addWorkerScripts } from './inject.js';
import { watchTimeouts } from './page/timers.js';
import { FILES_ORIGIN, serveFolder } from './serve.js';

/** @import { Browser, Page, Request } from 'playwright-core' */
/** @import { Hosts } from './hosts.js' */
/** @import { Options } from './options.js' */

/**
 * @typedef {object} Visit
 * @property {Page} page
 * @property {number} frames how many the clock has run for
 * @property {number} skippedFrames how many of them the browser did not draw in full
 * @property {number} rounds how many times the page's queue has been emptied since the last frame or download
 * @property {Set<Request>} requests those in flight
 * @property {number} quietSince when the last of them ended
 * @property {Set<string>} addresses all that it has asked for
 * @property {Set<string>} blocked those of them on hosts that it may not reach
 * @property {Hosts} hosts
 * @property {Promise<unknown>[]} readings one for each document and script, until it has been searched for the hook
 * @property {boolean} mentionsHook whether any of them has the word "lookmeter"
 * @property {Set<string>} errors
 * @property {string} delay what to say if the time runs out now
 */

const LONGEST_TIMEOUT_MS = 3000;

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
  await addPageScripts(context, options); // first, to find the real timers
  await context.clock.pauseAt(options.date);
  await context.addInitScript(watchTimeouts, LONGEST_TIMEOUT_MS);
  if (options.root) await serveFolder(context, options.root, options.base);
  await routeHosts(context, options.hosts);
  await addWorkerScripts(context, options);
  const page = await context.newPage();
  /** @type {Visit} */
  const visit = {
    page, frames: 0, skippedFrames: 0, rounds: 0, requests: new Set(), quietSince: 0, addresses: new Set(),
    blocked: new Set(), hosts: options.hosts, readings: [], mentionsHook: false, errors: new Set(),
    delay: 'the page did not load',
  };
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
    (isError && !options['allow-errors'] ? errors.add(text) : warn('page-error', text));
  const miss = (/** @type {string} */ url, /** @type {string} */ cause) => {
    const { origin, pathname } = new URL(url);
    if (pathname === '/favicon.ico' || visit.blocked.has(url)) return;
    report(origin === new URL(options.url).origin, `${url.replace(FILES_ORIGIN, '')} did not load: ${cause}`);
  };
  const end = (/** @type {Request} */ request) => requests.delete(request) && (visit.quietSince = performance.now());
  page.on('pageerror', (error) => report(true, `the page threw ${error.name}: ${error.message}`));
  page.on('console', (message) => {
    const text = message.text();
    if (message.type() !== 'error' || text.startsWith('Failed to load resource')) return;
    report(text.startsWith('THREE.'), `the page logged: ${text}`);
  });
  const note = (/** @type {string} */ url) => isBlocked(options.hosts, new URL(url)) && visit.blocked.add(url);
  page.on('websocket', (socket) => note(socket.url()));
  page.on('request', (request) => {
    note(request.url());
    // Not its query, which changes when a page polls, nor an address that the page made.
    if (/^http/.test(request.url())) visit.addresses.add(request.url().split('?')[0]);
    if (!['eventsource', 'media'].includes(request.resourceType())) requests.add(request); // a stream may never end
  });
  page.on('response', (response) => {
    if (response.status() >= 400) miss(response.url(), `status ${response.status()}`);
    else if (['document', 'script'].includes(response.request().resourceType())) {
      if (response.url().includes('lookmeter-worker=')) return;
      const search = (/** @type {Buffer} */ body) => (visit.mentionsHook ||= body.includes('lookmeter'));
      visit.readings.push(response.body().then(search, () => {}));
    }
  });
  page.on('requestfinished', end);
  page.on('requestfailed', (request) => {
    end(request);
    const cause = request.failure()?.errorText ?? '';
    if (cause !== 'net::ERR_ABORTED' && !request.isNavigationRequest()) miss(request.url(), cause);
  });
}

/** @param {Visit} visit */
export function demandHealth(visit) {
  const { errors } = visit;
  demandHosts(visit);
  if (errors.size === 0) return;
  throw new Failure(BAD_INPUT, [...errors].join('\n'), 'mend the page, or capture it as it is with --allow-errors');
}
