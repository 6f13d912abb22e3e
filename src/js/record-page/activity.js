/** Whether the test is getting on, or is waiting for something. */

/** @import { BrowserContext } from 'playwright-core' */

/** @typedef {{idleMs: number, isPolling: boolean}} Activity */

// A call from one of the last few places in the test is a poll, which is a way of waiting.
const POLL_PLACES = 3;

/**
 * Playwright has no public way to hear of its calls. Without this one, only the page's own input counts.
 * @param {BrowserContext} context
 * @returns {() => Activity}
 */
export function watchActivity(context) {
  const instrumentation = /** @type {any} */ (context)._instrumentation;
  /** @type {string[]} */
  let places = [];
  let [activeAt, isPolling] = [-Infinity, false];
  const polls = new WeakSet();
  const listener = {
    /** @param {any} call */
    onApiCallBegin(call) {
      const place = JSON.stringify([call.apiName, call.frames]);
      isPolling = places.includes(place);
      if (isPolling) polls.add(call);
      else [activeAt, places] = [performance.now(), [...places, place].slice(-POLL_PLACES)];
    },
    /** @param {any} call */
    onApiCallEnd(call) {
      if (call.reported !== false && !polls.has(call)) activeAt = performance.now();
    },
  };
  instrumentation?.addListener(listener);
  context.on('close', () => instrumentation?.removeListener(listener));
  return () => ({ idleMs: performance.now() - activeAt, isPolling });
}
