/**
 * The page's clock, as something that moves in whole steps: timers, animation frames, `performance.now` and `Date`.
 * Call it before the app starts. It steps aside for Playwright's own clock, which is installed over it.
 * @param {number | undefined} date what `Date` says at the start
 * @param {() => void} endFrame
 */
export function installClock(date, endFrame) {
  // Such a timeout only yields, as schedulers and loaders do.
  const longestYieldMs = 10;
  const real = {
    Date, now: performance.now.bind(performance), setTimeout: setTimeout.bind(window),
    clearTimeout: clearTimeout.bind(window), requestFrame: requestAnimationFrame.bind(window),
  };
  /** @typedef {{run: () => void, due: number, every?: number, handle?: any}} Timer */
  /** @type {Map<number, Timer>} */
  const timers = new Map();
  /** @type {Map<number, FrameRequestCallback>} */
  const frames = new Map();
  let [time, lastId, isInFrame, isFrameAsked] = [0, 0, false, false];
  /** @type {number | undefined} how far the real clock is ahead, once it is followed */
  let lag;

  /** @param {() => void} run */
  function guard(run) {
    try {
      run();
    } catch (error) {
      reportError(error);
    }
  }

  /** @type {(id: number, timer: Timer, delay: number) => void} */
  function startReally(id, timer, delay) {
    timer.handle = real.setTimeout(() => fire(id, timer), delay);
  }

  /** @type {(id: number, timer: Timer) => void} */
  function fire(id, timer) {
    if (timer.every === undefined) timers.delete(id);
    else if (isReal()) startReally(id, timer, timer.every);
    else timer.due = time + timer.every;
    guard(timer.run);
  }

  /** @param {number} at */
  function runCallbacks(at) {
    isInFrame = true;
    for (const [id, callback] of [...frames]) if (frames.delete(id)) guard(() => callback(at));
    isInFrame = false;
  }

  function askRealFrame() {
    if (isFrameAsked) return;
    isFrameAsked = true;
    real.requestFrame(() => {
      isFrameAsked = false;
      runCallbacks(now());
    });
  }

  function isReal() {
    if (lag !== undefined || !('__pwClock' in window)) return lag !== undefined;
    lag = real.now() - time;
    for (const [id, timer] of timers) if (!timer.handle) startReally(id, timer, timer.due - time);
    askRealFrame();
    return true;
  }

  const now = () => (isReal() ? real.now() - Number(lag) : time);

  /** @type {(repeats: boolean) => (handler: any, ms: unknown, ...given: any[]) => number} */
  const starter = (repeats) => (handler, ms, ...given) => {
    const delay = Math.max(0, Number(ms) | 0), id = ++lastId;
    const run = () => (typeof handler === 'function' ? handler.apply(window, given) : (0, eval)(String(handler)));
    const timer = { run, due: now() + delay, every: repeats ? Math.max(1, delay) : undefined };
    timers.set(id, timer);
    if (isReal() || (!repeats && delay <= longestYieldMs)) startReally(id, timer, delay);
    return id;
  };

  /** @param {unknown} id */
  function stop(id) {
    real.clearTimeout(timers.get(Number(id))?.handle);
    timers.delete(Number(id));
  }

  // A page that first reads the date in a frame animates by it, and gets the same one on every run. Any other may set
  // a cookie by it, and gets today's.
  const start = real.Date.now();
  const today = () => (date ??= isInFrame ? real.Date.UTC(2000, 0, 1, 12) : start) + Math.floor(now());
  const ownNow = () => (isReal() ? real.Date.now() : today());
  performance.now = now;
  Object.assign(window, {
    setTimeout: starter(false), setInterval: starter(true), clearTimeout: stop, clearInterval: stop,
    requestAnimationFrame(/** @type {FrameRequestCallback} */ callback) {
      frames.set(++lastId, callback);
      if (isReal()) askRealFrame();
      return lastId;
    },
    cancelAnimationFrame: (/** @type {number} */ id) => void frames.delete(id),
    Date: new Proxy(real.Date, {
      get: (kind, key) => (key === 'now' ? ownNow : Reflect.get(kind, key)),
      apply: () => String(new real.Date(ownNow())),
      construct: (kind, given, target) => Reflect.construct(kind, given.length > 0 ? given : [ownNow()], target),
    }),
  });

  const nextTimer = (/** @type {number} */ end) => [...timers].filter(([, one]) => !one.handle && one.due <= end)
    .sort(([, a], [, b]) => a.due - b.due)[0];

  return {
    isReal,

    /**
     * Runs the timers that are due, and then one animation frame. It pauses after each timer, for what awaits it.
     * @param {number} ms
     */
    * runFrame(ms) {
      const end = time + ms;
      for (let next; (next = nextTimer(end)) && !isReal();) {
        time = Math.max(time, next[1].due);
        fire(...next);
        yield;
      }
      if (isReal()) return;
      runCallbacks(time = Math.max(time, end));
      yield;
      endFrame();
    },
  };
}
