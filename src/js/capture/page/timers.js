/** @import { PreparedWindow } from './prepare.js' */

/**
 * Notes the timeouts that loading may be waiting for, such as a splash screen's, or the one with which React delays
 * what was suspended. Each place in the code counts once, so that a timeout that sets itself again does not hold the
 * page for ever. Call it after the timers are replaced.
 * @param {number} longestMs a longer one is not waited for
 */
export function watchTimeouts(longestMs) {
  const { setTimeout: set, clearTimeout: clear } = window;
  /** @type {Map<unknown, number>} when each is due */
  const pending = new Map();
  const places = new Set();
  Object.assign(window, {
    setTimeout(/** @type {TimerHandler} */ run, /** @type {number} */ delay, /** @type {unknown[]} */ ...given) {
      const id = set(run, delay, ...given);
      // With its callers, since one `sleep` function may serve both a loop and the loading.
      const place = delay > 0 && delay <= longestMs && new Error().stack;
      if (place && !places.has(place)) pending.set(id, Date.now() + Number(delay));
      places.add(place);
      return id;
    },
    clearTimeout(/** @type {number} */ id) {
      pending.delete(id);
      clear(id);
    },
  });
  /** @type {PreparedWindow} */ (window).lookmeterCapture.timeouts = {
    isWaiting() {
      // Those that have run since it was last asked count too: the page has not drawn since.
      const isWaiting = pending.size > 0;
      for (const [id, due] of pending) if (due <= Date.now()) pending.delete(id);
      return isWaiting;
    },
    countAgain: () => places.clear(),
  };
}
