/** Records what a page's canvas shows, and leaves the page as it was. */
import { composePicture, isSeeThrough, showOnlyBehind } from '../capture/page/picture.js';
import { bytesOfUri } from '../capture/png.js';
import { saveRecording } from '../capture/recording.js';
import { findCanvas, keepIfStill } from './page/look.js';
import { advance, finishLoading, pause, requestsOf } from './prepare.js';

/** @import { ElementHandle, Frame, JSHandle, Locator, Page } from 'playwright-core' */
/** @import { DrivenWindow } from './page/drive.js' */

/** @typedef {{time: number, timeout: number, mayBeBlank: boolean}} Wanted `time` and `timeout` are in milliseconds */
/** @typedef {'unprepared' | 'none' | 'lost' | 'undrawn' | 'blank' | 'moving'} Fault */

const [BETWEEN_LOOKS_MS, FRAME_MS] = [100, 16];
// A frame that leads to a download is followed by another, but a page that polls never stops asking.
const MOST_LOADS = 5;
// How far a stepped clock is run for a canvas that has no picture yet.
const [PATIENCE_STEP_MS, PATIENCE_STEPS] = [250, 40];

/**
 * Runs a stepped clock until a frame asks for nothing more.
 * @param {Page} page
 * @param {number} ms
 * @param {number} deadline
 */
async function runAndLoad(page, ms, deadline) {
  const lastBusy = () => page.evaluate(() => /** @type {DrivenWindow} */ (window).lookmeterTest.lastBusy());
  for (let i = 0; i < MOST_LOADS; i++) {
    const before = await lastBusy();
    await advance(page, i === 0 ? ms : FRAME_MS);
    await pause(page, 0);
    if (await lastBusy() === before && requestsOf(page).size === 0) return;
    await finishLoading(page, deadline);
  }
}

/**
 * @param {Page | Locator} subject
 */
const holderOf = async (subject) => /** @type {ElementHandle<Element> | null} */ ('mainFrame' in subject
  ? await subject.evaluateHandle(() => document.documentElement)
  : await subject.count() > 0 ? await subject.elementHandle() : null);

/**
 * Has the recorder keep the frame once it is there and stands still.
 * @param {Page} page
 * @param {Page | Locator} subject
 * @param {Wanted} wanted
 * @param {boolean} isStepped
 * @returns {Promise<Fault | {canvas: ElementHandle<HTMLCanvasElement>, frame: JSHandle<ImageBitmap | undefined>}>}
 */
async function keepFrame(page, subject, { time, timeout, mayBeBlank }, isStepped) {
  let deadline = performance.now() + timeout, before, steps = 0, moves = 0;
  await finishLoading(page, deadline);
  if (isStepped) await runAndLoad(page, Math.max(time, FRAME_MS), deadline);
  else await pause(page, time);
  deadline = performance.now() + timeout;
  for (;;) {
    const found = await (await holderOf(subject))?.evaluateHandle(findCanvas);
    const canvas = /** @type {ElementHandle<HTMLCanvasElement> | null | undefined} */ (found?.asElement());
    /** @type {JSHandle<ReturnType<typeof keepIfStill>> | undefined} */
    const look = await canvas?.evaluateHandle(keepIfStill, { before, mayBeBlank });
    /** @type {{hash: number, fault?: Fault} | undefined} */
    const seen = await look?.evaluate(({ hash, fault }) => ({ hash, fault }));
    if (canvas && look && !seen?.fault) return { canvas, frame: await look.evaluateHandle(({ frame }) => frame) };
    const fault = seen?.fault ?? /** @type {Fault} */ (await found?.jsonValue() ?? 'none');
    before = seen?.hash;
    const isLate = performance.now() > deadline;
    // The first look has nothing to be compared with, and may itself take all the time.
    const givesUp = fault === 'moving' ? ++moves > 2 && isLate : isLate && (!isStepped || steps >= PATIENCE_STEPS);
    if (fault === 'lost' || givesUp) return fault;
    if (isStepped && fault !== 'moving' && steps++ < PATIENCE_STEPS) await runAndLoad(page, PATIENCE_STEP_MS, deadline);
    else await pause(page, BETWEEN_LOOKS_MS);
  }
}

/**
 * @param {Page} page
 * @param {ElementHandle<HTMLCanvasElement>} canvas
 */
async function shootBehind(page, canvas) {
  const owner = /** @type {Frame} */ (await canvas.ownerFrame());
  const undo = await canvas.evaluateHandle(showOnlyBehind);
  try {
    // The page's own method would run a frame.
    const shoot = owner === page.mainFrame() ? Object.getPrototypeOf(page).screenshot.bind(page)
      : async (/** @type {object} */ options) => (await owner.frameElement()).screenshot(options);
    return (await shoot({ animations: 'disabled' })).toString('base64');
  } finally {
    await undo.evaluate((restore) => restore());
  }
}

/**
 * @param {Page} page
 * @param {Page | Locator} subject the page, or a locator in it
 * @param {Wanted} wanted
 * @returns {Promise<{clock: 'stepped' | 'playwright' | 'real', fault?: Fault, recording?: Buffer, awaited?: string}>}
 *   `awaited` is an address that had not loaded
 */
export async function recordLook(page, subject, wanted) {
  const clock = await page.evaluate(() => {
    const isStepped = /** @type {DrivenWindow} */ (window).lookmeterTest?.isStepped();
    return isStepped === undefined ? undefined : isStepped ? 'stepped' : '__pwClock' in window ? 'playwright' : 'real';
  });
  if (!clock) return { clock: 'real', fault: 'unprepared' };
  const kept = await keepFrame(page, subject, wanted, clock === 'stepped');
  if (typeof kept === 'string') return { clock, fault: kept };
  const { canvas, frame } = kept, [request] = requestsOf(page);
  const screenshot = await frame.evaluate(isSeeThrough) ? await shootBehind(page, canvas) : undefined;
  const composed = await canvas.evaluateHandle(composePicture, { frame, screenshot });
  const [picture, behind] = (await composed.evaluate((one) => [one.picture, one.behindPicture]))
    .map((uri) => (uri ? bytesOfUri(uri) : undefined));
  await Promise.all([frame.dispose(), composed.dispose()]);
  const pictures = [{ picture: /** @type {Buffer} */ (picture), behind }];
  // With no query, which may hold a key.
  const awaited = request?.url().split('?')[0];
  return { clock, awaited, recording: await saveRecording(page, canvas, pictures, false) };
}
