/**
 * Moves the page's clock by what the test does, and not by how long that takes, so that each run sees the same frames.
 * A test that waits for the page to get somewhere does nothing. So a page that is left alone is moved on by a step,
 * about as long as it has stood. It then stands for longer than Playwright takes to see that the wait is over.
 */
import { createIdleWait } from '../../capture/page/queue.js';
import { installClock } from './clock.js';
import { watchLoading } from './loading.js';

/** @import { RecordedWindow } from '../../recorder/main.js' */
/** @import { Activity } from '../activity.js' */

/** @typedef {{clock: 'stepped' | 'real', date?: number}} Settings */
/** @typedef {RecordedWindow & {lookmeterTest: ReturnType<typeof drivePage>}} DrivenWindow */

/**
 * Tells the recorder where frames end when the clock is not ours: after the browser paints, or when Playwright's moves.
 * @param {() => boolean} isOurs
 * @param {() => void} endFrame
 * @returns {() => void} call it in each real frame
 */
export function followFrames(isOurs, endFrame) {
  let [isChecked, last] = [false, NaN];
  for (const methods of /** @type {any[]} */ ([WebGLRenderingContext.prototype, WebGL2RenderingContext.prototype])) {
    for (const name of Object.keys(methods).filter((key) => /^(draw(Arrays|Elements|Range)|clear$|blit)/.test(key))) {
      const method = methods[name];
      methods[name] = function (/** @type {unknown[]} */ ...given) {
        if (!isChecked && '__pwClock' in window) {
          isChecked = true;
          queueMicrotask(() => (isChecked = false));
          if (last !== (last = performance.now())) endFrame();
        }
        return method.apply(this, given);
      };
    }
  }
  const { port1, port2 } = new MessageChannel(), post = port2.postMessage.bind(port2);
  port1.onmessage = () => isOurs() || '__pwClock' in window || endFrame();
  return () => post(null);
}

/** @param {Settings} settings */
export function drivePage({ clock: kind, date }) {
  const [frameMs, longestFrameMs, mostShortFrames, stepMs, longestLoadingMs] = [16, 100, 30, 700, 3000];
  // Playwright looks again at least every half second, and expect.poll every second. Then it takes some frames and
  // messages to go on, which a busy machine makes slow. So those are counted, and not timed.
  const [waitMs, pollMs, messages] = [550, 1050, 12];
  const host = /** @type {RecordedWindow & {lookmeterActivity: () => Promise<Activity>}} */ (window);
  const { endFrame } = host.lookmeterRecorder;
  const [now, realFrame] = [performance.now.bind(performance), requestAnimationFrame.bind(window)];
  const clock = kind === 'stepped' && window === window.top ? installClock(date, endFrame) : undefined;
  const isStepped = () => clock?.isReal() === false;
  const noteFrame = followFrames(isStepped, endFrame), idle = createIdleWait(), lastBusy = watchLoading(now);
  let [holds, stoodSince, turn] = [0, now(), Promise.resolve()];

  /** @param {number} change */
  function hold(change) {
    [holds, stoodSince] = [Math.max(0, holds + change), now()];
  }

  /** @type {(ms: number, count: number, yieldToPage: () => Promise<unknown>) => Promise<void>} */
  function run(ms, count, yieldToPage) {
    hold(1);
    return (turn = turn.then(async () => {
      for (let i = 0; i < count && clock; i++) {
        for (const frame = clock.runFrame(ms / count); !frame.next().done;) await yieldToPage();
      }
      hold(-1);
    }));
  }

  // These stay within one task, so that the test cannot act in the middle of a step.
  async function runMicrotasks() {
    for (let i = 0; i < 16; i++) await undefined;
  }

  async function isLeftAlone() {
    const hasStood = (/** @type {number} */ ms) => {
      const isLoading = document.readyState !== 'complete' || now() - lastBusy() < waitMs;
      return holds === 0 && now() - stoodSince >= ms + (isLoading ? longestLoadingMs : 0);
    };
    if (!hasStood(waitMs)) return false;
    const { idleMs, isPolling } = await host.lookmeterActivity();
    stoodSince = Math.max(stoodSince, now() - idleMs);
    return hasStood(isPolling ? pollMs : waitMs);
  }

  (function watch() {
    realFrame(watch);
    noteFrame();
  })();

  (async () => {
    for (let count = 0; isStepped(); await new Promise(realFrame)) {
      count = await isLeftAlone() ? count + 1 : 0;
      if (count >= messages) await run(stepMs, stepMs / longestFrameMs, runMicrotasks);
    }
  })().catch(() => {}); // the test has ended

  // A game that polls its input must see each state for a frame, and a click must find a scene that has been drawn.
  for (const type of ['pointermove', 'pointerdown', 'pointerup', 'keydown', 'keyup', 'wheel']) {
    addEventListener(type, (event) => {
      if (!event.isTrusted || !clock) return;
      stoodSince = now();
      const target = /** @type {HTMLElement} */ (event.composedPath()[0]);
      const isTyping = type.startsWith('key') && target.matches?.(':read-write');
      if (type !== 'pointermove' && !isTyping) Array.from(clock.runFrame(frameMs));
    }, { capture: true, passive: true });
  }

  return {
    isStepped,
    hold,

    /** @param {number} ms a long time is run in long frames, since each is drawn */
    advance: (ms) =>
      run(ms, Math.min(Math.ceil(ms / frameMs), Math.max(mostShortFrames, Math.ceil(ms / longestFrameMs))), idle),

    /**
     * Waits, in real time, until the page has loaded nothing for a while.
     * @param {number} ms
     */
    async pause(ms) {
      const start = now();
      await turn;
      const isLoading = () => now() - lastBusy() < ms && now() - start < longestLoadingMs;
      for (let i = 0; i < 2 || now() - start < ms || isLoading(); i++) await new Promise(realFrame);
    },

    lastBusy,
  };
}
