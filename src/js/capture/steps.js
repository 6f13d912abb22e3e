/** The clicks, keys and waits that get past a start screen. */
import { advance, deliverResults } from './clock.js';
import { BAD_INPUT, Failure, causeOf, misuse } from './failure.js';
import { CALM_FRAMES, PATIENCE_FRAMES, PATIENCE_SECONDS, settle } from './ready.js';

/** @import { Page } from 'playwright-core' */
/** @import { Options } from './options.js' */
/** @import { Visit } from './visit.js' */

/** @typedef {{click?: string, key?: string, frames?: number}} Step */

/**
 * The middle of the first element that can be clicked, or else why none can. It runs in the page.
 * @param {Element[]} elements
 * @returns {number[] | string}
 */
function findClickable(elements) {
  const outcomes = elements.map((element) => {
    if (!element.checkVisibility({ visibilityProperty: true })) return 'it is hidden';
    if (element.matches(':disabled')) return 'it is disabled';
    element.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
    const box = element.getClientRects()[0] ?? element.getBoundingClientRect();
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
    const hit = /** @type {Document} */ (element.getRootNode()).elementFromPoint(x, y);
    if (!hit) return 'it is outside the window, which --size can enlarge';
    return element.contains(hit) ? [x, y] : `it is under ${hit.localName}${hit.id ? `#${hit.id}` : ''}`;
  });
  return outcomes.find(Array.isArray) ?? outcomes[0] ?? 'nothing matches it';
}

/**
 * @param {Page} page
 * @param {string} target
 * @param {Options} options
 * @returns {Promise<number[] | string>} where to click, or why not
 */
async function pointOf(page, target, { width, height }) {
  const point = target.match(/^(-?[\d.]+), *(-?[\d.]+)$/)?.slice(1).map(Number);
  if (point && !(point[0] >= 0 && point[0] < width && point[1] >= 0 && point[1] < height)) {
    throw misuse(`--click: ${target} is outside the window, which is ${width}x${height}`);
  }
  return point ?? page.locator(target).evaluateAll(findClickable).catch((error) => {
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
  const findLack = async () => {
    const found = await find();
    return typeof found === 'string' ? `--click: "${target}" (${found}) could not be clicked` : undefined;
  };
  const deadline = visit.frames + PATIENCE_FRAMES;
  await settle(visit, options, CALM_FRAMES, findLack);
  // A page with a hook does not settle.
  for (let lack = await findLack(); lack; lack = await findLack()) {
    if (visit.frames >= deadline) {
      throw new Failure(BAD_INPUT, `${lack} within ${PATIENCE_SECONDS} s of the page's clock`,
        '--click takes a CSS selector, text=WORDS, or X,Y for what is drawn on a canvas');
    }
    visit.delay = lack;
    await advance(visit, options, 1);
  }
  return /** @type {number[]} */ (await find());
}

/**
 * A game that polls its input must find the pointer in place in one frame, and the button down in the next.
 * @param {Visit} visit
 * @param {Options} options
 * @param {number[]} point
 */
async function clickAt(visit, options, [x, y]) {
  const { mouse } = visit.page;
  await mouse.move(x, y);
  await advance(visit, options, 1);
  await mouse.down();
  await advance(visit, options, 1);
  await mouse.up();
}

/**
 * The key too is down for a frame.
 * @param {Visit} visit
 * @param {Options} options
 * @param {string} key such as Enter or Shift+a
 */
async function press(visit, options, key) {
  const { keyboard } = visit.page;
  const keys = key.split(/\+(?=.)/);
  for (const one of keys) {
    await keyboard.down(one).catch((error) => {
      throw /Unknown key/.test(causeOf(error)) ? misuse(`--key: "${one}" is not a key such as Enter or a`) : error;
    });
  }
  await advance(visit, options, 1);
  for (const one of keys.reverse()) await keyboard.up(one);
}

/**
 * @param {Visit} visit
 * @param {Options} options
 */
export async function takeSteps(visit, options) {
  for (const { click, key, frames } of options.steps) {
    const point = await prepare(visit, options, click);
    visit.delay = 'the clicks, keys and waits were not done';
    if (click !== undefined) await clickAt(visit, options, point);
    if (key !== undefined) await press(visit, options, key);
    await deliverResults(visit);
    await advance(visit, options, frames ?? 0);
  }
}
