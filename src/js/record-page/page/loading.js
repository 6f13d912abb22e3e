import { queuePromises } from '../../capture/page/promises.js';

/**
 * Notes what the page loads and decodes.
 * @param {() => number} now the real time
 * @returns {() => number} when it was last busy with that
 */
export function watchLoading(now) {
  // A request may be held open for good, and a worker may never answer.
  const patienceMs = 3000;
  /** @type {Map<object, number>} when each began */
  const pending = new Map();
  let endedAt = 0;
  const begin = (/** @type {object} */ work) => pending.has(work) || pending.set(work, now());
  const end = (/** @type {object} */ work) => pending.delete(work) && (endedAt = now());

  queuePromises(/** @type {any} */ ({
    /** @param {import('../../capture/page/queue.js').Entry} entry */
    add(entry) {
      begin(entry);
      entry.ready().then(() => end(entry));
      entry.deliver();
    },
  }));
  for (const [methods, name, event] of /** @type {[any, string, string][]} */ (
    [[XMLHttpRequest.prototype, 'send', 'loadend'], [Worker.prototype, 'postMessage', 'message']])) {
    const method = methods[name];
    methods[name] = function (/** @type {unknown[]} */ ...given) {
      if (!pending.has(this)) this.addEventListener(event, () => end(this), { once: true });
      begin(this);
      return method.apply(this, given);
    };
  }
  // Images and scripts tell only of their end.
  new PerformanceObserver(() => (endedAt = now())).observe({ type: 'resource' });
  return () => ([...pending.values()].some((began) => now() - began < patienceMs) ? now() : endedAt);
}
