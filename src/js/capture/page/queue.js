/**
 * Downloads, decoders and workers finish in a different order on every run. That order decides which random numbers
 * and ids each thing gets, and with them three.js's uuids and its order of drawing. So the work still runs at once, but
 * its results wait in a queue, and are delivered one at a time in the order they were asked for.
 */

/**
 * @typedef {object} Entry
 * @property {string} name for a warning
 * @property {() => Promise<unknown>} ready resolves once the result is there
 * @property {() => unknown} deliver
 * @property {boolean} [isDownload]
 * @property {boolean} [isSureToEnd] then only the phase's timeout ends the wait
 * @property {() => void} [onLate] called if the queue goes on without it
 */
/** @typedef {ReturnType<typeof createQueue>} Queue */

/** Returns a function that waits until the page stops posting tasks to itself, which is how React runs its work. */
export function createIdleWait() {
  const [quietTasks, maxTasks] = [3, 200];
  const { port1, port2 } = new MessageChannel();
  const { postMessage } = MessagePort.prototype;
  let quiet = 0;
  MessagePort.prototype.postMessage = function (/** @type {any[]} */ ...given) {
    quiet = 0;
    Reflect.apply(postMessage, this, given);
  };
  /** @type {((value: unknown) => void)[]} */
  const waiting = [];
  port1.onmessage = (event) => waiting.shift()?.(event);
  return async () => {
    quiet = 0;
    for (let i = 0; quiet++ < quietTasks && i < maxTasks; i++) {
      await new Promise((resolve) => {
        waiting.push(resolve);
        postMessage.call(port2, null);
      });
    }
  };
}

/** Call it before the timers are replaced. */
export function createQueue() {
  const patienceMs = 30_000;
  const [realTimeout, clearRealTimeout] = [setTimeout.bind(self), clearTimeout.bind(self)];
  const idle = createIdleWait();
  /** @type {Entry[]} */
  const entries = [];
  return {
    idle,

    /** @param {Entry} entry */
    add(entry) {
      entries.push(entry);
    },

    async count() {
      await idle();
      return entries.length;
    },

    /**
     * Waits for the oldest result, and lets the page act on it.
     * @returns {Promise<{name: string, isDownload?: boolean, isLate: boolean}>} a late one is delivered when it comes
     */
    async deliver() {
      const entry = /** @type {Entry} */ (entries.shift());
      const ready = entry.ready();
      const isLate = await new Promise((resolve) => {
        const timer = entry.isSureToEnd ? undefined : realTimeout(resolve, patienceMs, true);
        ready.then(() => resolve(clearRealTimeout(timer)));
      });
      if (isLate) {
        entry.onLate?.();
        ready.then(entry.deliver);
      } else {
        await entry.deliver();
        await idle();
      }
      return { name: entry.name, isDownload: entry.isDownload, isLate: Boolean(isLate) };
    },
  };
}
