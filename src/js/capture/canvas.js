/** Choosing the canvas to capture, and checking it. The functions given to `evaluate` run in the page. */
import { BAD_INPUT, Failure, misuse, warn } from './failure.js';

/** @import { JSHandle, Page } from 'playwright-core' */
/** @import { Options } from './options.js' */
/** @import { PreparedWindow } from './page/prepare.js' */

const START_HINT = 'get past a start screen with --click or --key, or give the page longer with --wait';

/**
 * @param {Page} page
 * @param {Options} options
 * @returns {Promise<{fault?: string, names: string[], index: number}>} the canvases, and which of them was chosen
 */
export const inspectCanvases = (page, { canvas }) => page.evaluate(async (wanted) => {
  const { chooseCanvas, faultOfCanvas } = /** @type {PreparedWindow} */ (window).lookmeterCapture;
  const { chosen, shown } = chooseCanvas(wanted);
  const names = shown.map(({ element: { id, clientWidth, clientHeight } }, i) =>
    `${i + 1} (${id ? `#${id}, ` : ''}${clientWidth}x${clientHeight})`);
  return { fault: chosen ? await faultOfCanvas(chosen) : 'none', names, index: chosen ? shown.indexOf(chosen) : -1 };
}, canvas);

/**
 * @param {Page} page
 * @param {Options} options
 */
export async function demandSelector(page, { canvas }) {
  if (canvas === undefined || /^\d+$/.test(canvas)) return;
  await page.evaluate((selector) => void document.querySelector(selector), canvas).catch(() => {
    throw misuse(`--canvas: "${canvas}" is not a CSS selector or a number`);
  });
}

/**
 * The canvas of a page that does not name one.
 * @param {Page} page
 * @param {Options} options
 * @returns {Promise<JSHandle<HTMLCanvasElement>>}
 */
export async function findCanvas(page, options) {
  const { fault, names, index } = await inspectCanvases(page, options);
  if (fault === 'none' && names.length > 0) {
    throw new Failure(BAD_INPUT, `--canvas: no WebGL canvas matches "${options.canvas}"`,
      `there are: ${names.join(', ')}`);
  }
  if (fault === 'none') {
    throw new Failure(BAD_INPUT, 'the page shows no WebGL canvas',
      page.frames().length > 1 ? `if it is in an iframe, capture that page; or ${START_HINT}` : START_HINT);
  }
  if (names.length > 1 && options.canvas === undefined) {
    warn('several-canvases', `the page has ${names.length} canvases, and the largest was captured: ${names[index]}`,
      `choose with --canvas, from: ${names.join(', ')}`);
  }
  if (fault === 'lost') {
    throw new Failure(BAD_INPUT, 'the WebGL context was lost', 'unless the page ended it, try a smaller --size');
  }
  if (fault === 'undrawn') {
    throw new Failure(BAD_INPUT, 'the canvas is blank: nothing has been drawn on it', START_HINT);
  }
  if (fault === 'blank') {
    const text = 'the canvas is blank: it has one colour all over';
    if (options['allow-errors']) warn('blank-canvas', text);
    else throw new Failure(BAD_INPUT, text, `${START_HINT}; --allow-errors captures it as it is`);
  }
  return page.evaluateHandle((wanted) => /** @type {HTMLCanvasElement} */ (
    /** @type {PreparedWindow} */ (window).lookmeterCapture.chooseCanvas(wanted).chosen?.element), options.canvas);
}
