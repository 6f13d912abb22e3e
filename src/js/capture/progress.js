/**
 * What capture is doing, on standard error, at the program's own pace. A terminal gets one line that is redrawn and
 * then erased, and a log a plain line now and then. A short run prints nothing.
 */

const ERASE_LINE = '\r\x1b[K';
const [FIRST_REDRAW_MS, BETWEEN_REDRAWS_MS, BETWEEN_LINES_MS] = [500, 100, 15_000];

let describe = () => 'starting';
let isDrawn = false;

/** @param {() => string} what is asked whenever the line is shown */
export function showProgress(what) {
  describe = what;
}

export function eraseProgress() {
  if (isDrawn) process.stderr.write(ERASE_LINE);
  isDrawn = false;
}

/** @returns {() => void} ends it */
export function startProgress() {
  const { stderr } = process, started = performance.now();
  const isLive = stderr.isTTY && process.env.TERM !== 'dumb';
  const timer = setInterval(() => {
    const elapsed = performance.now() - started;
    if (elapsed < FIRST_REDRAW_MS) return;
    const line = `capture, ${Math.floor(elapsed / 1000)} s: ${describe()}`.replace(/\p{Cc}/gu, ' ');
    if (!isLive) return void stderr.write(`${line}\n`);
    // Wrapping is off meanwhile, since only the last row of a long line could be erased.
    stderr.write(`${ERASE_LINE}\x1b[?7l${line}\x1b[?7h`);
    isDrawn = true;
  }, isLive ? BETWEEN_REDRAWS_MS : BETWEEN_LINES_MS).unref();
  return () => {
    clearInterval(timer);
    eraseProgress();
  };
}
