/** The screenshots of a phase. They restyle the page and do not put it back, so their order matters. */
import { misuse, warn } from './failure.js';
import { hideText } from './page/hide-text.js';
import { isSeeThrough, showOnlyBehind } from './page/picture.js';
import { withPixelRatio } from './png.js';

/** @import { JSHandle, Page } from 'playwright-core' */
/** @import { Options } from './options.js' */

const CANVAS_MARK = 'data-lookmeter-canvas';
const ONLY_CANVAS = `* { text-shadow: none !important }
  :not([${CANVAS_MARK}]), ::before, ::after, ::backdrop { visibility: hidden !important }
  [${CANVAS_MARK}] { visibility: visible !important }`;

/**
 * @param {Page} page
 * @param {string} [style] holds for this screenshot only
 */
const shoot = (page, style = '') => page.screenshot({ animations: 'disabled', style });

/**
 * @param {Page} page
 * @param {string} hud a CSS selector
 */
async function shootWithout(page, hud) {
  if (!await page.evaluate((selector) => Boolean(document.querySelector(selector)), hud).catch(() => {
    throw misuse(`--hud: "${hud}" is not a CSS selector`);
  })) warn('no-hud', `--hud: nothing matches "${hud}" in this phase`);
  return shoot(page, `:is(${hud}), :is(${hud}) * { visibility: hidden !important }`);
}

/**
 * @param {Page} page
 * @param {JSHandle<HTMLCanvasElement>} canvas
 */
async function shootOnly(page, canvas) {
  await canvas.evaluate((element, mark) => {
    for (let at = /** @type {any} */ (element); at; at = at.parentElement ?? at.parentNode?.host) {
      at.setAttribute(mark, '');
    }
  }, CANVAS_MARK);
  return shoot(page, ONLY_CANVAS);
}

/**
 * @param {Page} page
 * @param {JSHandle<HTMLCanvasElement>} canvas
 * @param {Options} options
 * @returns {Promise<Record<string, Buffer>>} each picture, by its suffix
 */
export async function shootPage(page, canvas, { hud, pixelRatio }) {
  const whole = await shoot(page);
  const withoutChosenHud = hud === undefined ? undefined : await shootWithout(page, hud);
  // An iframe that has not loaded, as a lazy one may never, has no text and would not answer.
  for (const frame of page.frames().filter((one) => one.url())) await frame.evaluate(hideText);
  const noText = await shoot(page);
  const noHud = withoutChosenHud ?? await shootOnly(page, canvas);
  const stamp = (/** @type {Buffer} */ png) => withPixelRatio(png, pixelRatio);
  return { '.png': stamp(whole), '.notext.png': stamp(noText), '.nohud.png': stamp(noHud) };
}

/**
 * What the page shows through the canvas, if it does in any of these frames.
 * @param {Page} page
 * @param {JSHandle<HTMLCanvasElement>} canvas
 * @param {JSHandle<ImageBitmap | undefined>[]} frames
 */
export async function shootBehind(page, canvas, frames) {
  if (!(await Promise.all(frames.map((frame) => frame.evaluate(isSeeThrough)))).includes(true)) return undefined;
  await canvas.evaluate(showOnlyBehind);
  return shoot(page);
}
