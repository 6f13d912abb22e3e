/** Knowing when a page that does not say so is ready. The functions given to `evaluate` run in the page. */
import { FRAME_MS, advance, holdClock } from './clock.js';
import { warn } from './failure.js';

/** @import { Options } from './options.js' */
/** @import { PreparedWindow } from './page/prepare.js' */
/** @import { Visit } from './visit.js' */

export const PATIENCE_SECONDS = 10;
export const PATIENCE_FRAMES = 1000 * PATIENCE_SECONDS / FRAME_MS;
export const CALM_FRAMES = 6;
const STILL_LOADING = 'the page did not finish loading';

// An element whose id is "lookmeter" is a property of the window too, but not its own.
export const hasHook = () => Object.hasOwn(window, 'lookmeter');

/**
 * Whether the page is loading, or was in the last frame.
 * @param {Visit} visit
 * @param {boolean} hasNewFiles
 */
const isLoading = (visit, hasNewFiles) => visit.page.evaluate(async (isNew) => {
  const { timeouts } = /** @type {PreparedWindow} */ (window).lookmeterCapture;
  document.body?.getBoundingClientRect(); // a font is asked for when its text is laid out
  const hasNewFonts = document.fonts.status === 'loading';
  await document.fonts.ready;
  if (isNew) timeouts.countAgain();
  return timeouts.isWaiting() || isNew || hasNewFonts;
}, hasNewFiles);

/**
 * Runs the clock until some frames in a row have passed in which the page asked for no new file, waited for no short
 * timeout and had what is needed. It stops early for `window.lookmeter`, and after PATIENCE_SECONDS.
 * @param {Visit} visit
 * @param {Options} options
 * @param {number} calmFrames
 * @param {() => Promise<string | undefined>} findLack says what is still missing, if anything
 * @returns {Promise<number>} the frame after which it was calm
 */
export async function settle(visit, options, calmFrames, findLack) {
  const first = visit.frames;
  visit.delay = STILL_LOADING;
  if (await holdClock(visit, hasHook)) return first;
  let [start, files, isBusy] = [first, visit.addresses.size, false];
  /** @type {string | undefined} */
  let lack = STILL_LOADING;
  const hasNewFiles = () => files < (files = visit.addresses.size);
  while (visit.frames - start < calmFrames) {
    if (visit.frames - first >= PATIENCE_FRAMES + calmFrames) {
      if (isBusy && !lack) {
        warn('still-loading', `the page was still loading after ${PATIENCE_SECONDS} s`, 'give it longer with --wait');
      }
      return visit.frames;
    }
    await advance(visit, options, 1, Boolean(lack) || visit.frames + 1 - start >= calmFrames);
    const isNew = hasNewFiles();
    if (isNew ? await holdClock(visit, hasHook) : await visit.page.evaluate(hasHook)) return visit.frames;
    isBusy = await isLoading(visit, hasNewFiles() || isNew);
    // Looking costs a read of the canvas, so once it is there it is looked at again only in the last frame.
    if (lack || visit.frames - start >= calmFrames) lack = await findLack();
    if (isBusy || lack) start = visit.frames;
    visit.delay = lack ?? (isBusy ? STILL_LOADING : 'the first frames were not drawn');
  }
  return start;
}
