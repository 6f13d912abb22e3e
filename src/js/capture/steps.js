/** The clicks, keys and waits that get past a start screen. */
import { advance, deliverResults } from './clock.js';
import { BAD_INPUT, Failure, causeOf, misuse } from './failure.js';
import { CALM_FRAMES, PATIENCE_FRAMES, PATIENCE_SECONDS, hasHook, settle } from './ready.js';

/** @import { Page } from 'playwright-core' */
/** @import { Options } from './options.js' */
/** @import { Visit } from './visit.js' */

/** @typedef {{click?: string, key?: string, frames?: number}} Step */

/**
 * Where to click: a point, or the middle of the first element that shows and that nothing covers.
 * @param {Page} page
 * @param {string} target
 * @param {Options} options
 * @returns {Promise<number[] | undefined>}
 */
async function pointOf(page, target, { width, height }) {
  const point = target.match(/^(-?[\d.]+), *(-?[\d.]+)$/)?.slice(1).map(Number);
  if (point && !(point[0] >= 0 && point[0] < width && point[1] >= 0 && point[1] < height)) {
    throw misuse(`--click: ${target} is outside the window, which is ${width}x${height}`);
  }
  return point ?? page.locator(target).evaluateAll((elements) => elements.flatMap((element) => {
    if (!element.checkVisibility({ visibilityProperty: true }) || element.matches(':disabled')) return [];
    element.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
    const box = element.getClientRects()[0] ?? element.getBoundingClientRect();
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
    const hit = /** @type {Document} */ (element.getRootNode()).elementFromPoint(x, y);
    return element.contains(hit) ? [[x, y]] : [];
  })[0]).catch((error) => {
    throw /selector/.test(error.message) ? misuse(`--click: "${target}" is not a selector, text=WORDS or X,Y`) : error;
  });
}

/**
 * CSS animations run in real time. At their end, what can be clicked does not depend on the machine's speed.
 * @param {Page} page
 */
const endAnimations = (page) => page.evaluate(() => {
  for (const animation of document.getAnimations()) {
    if (animation.playbackRate && Number.isFinite(animation.effect?.getComputedTiming().endTime)) animation.finish();
  }
});

/**
 * Runs the clock until the page has settled and, if there is a target, shows it.
 * @param {Visit} visit
 * @param {Options} options
 * @param {string | undefined} target
 */
async function prepare(visit, options, target) {
  const find = async () => {
    await endAnimations(visit.page);
    return target === undefined ? [] : pointOf(visit.page, target, options);
  };
  const deadline = visit.frames + PATIENCE_FRAMES;
  await settle(visit, options, CALM_FRAMES, async () => Boolean(await find()));
  // A page with a hook does not settle.
  while (!await find() && await visit.page.evaluate(hasHook) && visit.frames < deadline) await advance(visit, options, 1);
  const point = await find();
  if (point) return point;
  throw new Failure(BAD_INPUT, `--click: nothing that matches "${target}" could be clicked within ${PATIENCE_SECONDS} s`,
    'it must be visible, enabled and not covered; --click also takes text=WORDS or X,Y');
}

/**
 * @param {Visit} visit
 * @param {Options} options
 */
export async function takeSteps(visit, options) {
  const { mouse, keyboard } = visit.page;
  for (const { click, key, frames } of options.steps) {
    const [x, y] = await prepare(visit, options, click);
    if (click !== undefined) await mouse.click(x, y);
    if (key !== undefined) {
      // A game that polls its keys must find this one down in a frame.
      const keys = key.split(/\+(?=.)/);
      for (const one of keys) {
        await keyboard.down(one).catch((error) => {
          throw /Unknown key/.test(causeOf(error)) ? misuse(`--key: "${one}" is not a key such as Enter or a`) : error;
        });
      }
      await advance(visit, options, 1);
      for (const one of keys.reverse()) await keyboard.up(one);
    }
    await deliverResults(visit);
    await advance(visit, options, frames ?? 0);
  }
}
