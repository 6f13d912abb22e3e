/**
 * Puts a worker's Date, performance.now, timers and animation frames on the page's clock. Playwright's clock does not
 * reach workers.
 * @param {number} origin what Date says as the worker starts
 * @returns {(date: number) => boolean} runs the first timer that is due by that date; false if there was none
 */
export function installWorkerClock(origin) {
  const [frameMs, readsPerMs] = [16, 10_000];
  /** @type {Map<number, {at: number, run: () => void, period?: number}>} */
  const timers = new Map();
  let [now, reads, lastId, isInTimer] = [0, 0, 0, false];
  // Reading takes a little time, so that a loop that waits for the clock ends.
  const read = () => (++reads % readsPerMs === 0 ? ++now : now);

  /**
   * @param {() => void} run
   * @param {unknown} delay
   * @param {boolean} repeats
   */
  function add(run, delay, repeats) {
    // A timer that sets itself again must let time pass.
    const wait = Math.max(Number(delay) || 0, isInTimer || repeats ? 1 : 0);
    timers.set(++lastId, { at: now + wait, run, period: repeats ? wait : undefined });
    return lastId;
  }
  const setTimer = (/** @type {boolean} */ repeats) =>
    (/** @type {Function} */ callback, /** @type {unknown} */ delay, /** @type {unknown[]} */ ...given) =>
      add(() => callback(...given), delay, repeats);
  const clear = (/** @type {number} */ id) => void timers.delete(id);

  const RealDate = Date;
  RealDate.now = () => origin + read();
  performance.now = read;
  Object.assign(self, {
    Date: new Proxy(RealDate, {
      construct: (_, given, kind) => Reflect.construct(RealDate, given.length > 0 ? given : [RealDate.now()], kind),
      apply: () => new RealDate(RealDate.now()).toString(),
    }),
    setTimeout: setTimer(false),
    setInterval: setTimer(true),
    requestAnimationFrame: (/** @type {Function} */ draw) => add(() => draw(now), frameMs - now % frameMs, false),
    clearTimeout: clear, clearInterval: clear, cancelAnimationFrame: clear,
  });

  return (date) => {
    const until = Math.max(now, date - origin);
    const [due] = [...timers].filter(([, { at }]) => at <= until).sort(([, a], [, b]) => a.at - b.at);
    now = due ? Math.max(now, due[1].at) : until;
    if (!due) return false;
    const [id, timer] = due;
    if (timer.period) timer.at = now + timer.period;
    else timers.delete(id);
    isInTimer = true;
    try {
      timer.run();
    } catch (error) {
      reportError(error);
    }
    isInTimer = false;
    return true;
  };
}
