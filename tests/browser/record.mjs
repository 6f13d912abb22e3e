/**
 * Records pages with the recorder alone, in one browser: node record.mjs JOBS.json
 * The clock is a plain queue of animation frames, so that hundreds of them take little time.
 */
import { readFile, writeFile } from 'node:fs/promises';
import { launch } from '../../src/js/capture/browser.js';
import { addRecorder, saveRecording } from '../../src/js/capture/recording.js';

/** @import { Browser } from 'playwright-core' */

/**
 * @typedef {object} Job
 * @property {string} root the site's folder
 * @property {string} page the address within it. If the page sets `window.ready`, that is waited for.
 * @property {number[]} frames the counts of frames after which a moment is kept
 * @property {number[]} size
 * @property {string} output gets the recording; beside it, `.json` gets the errors and the page's `window.seen`
 */

function installClock() {
  /** @type {FrameRequestCallback[]} */
  let callbacks = [];
  let now = 0, seed = 1;
  Math.random = () => (seed = seed * 16807 % 2147483647) / 2147483647;
  performance.now = Date.now = () => now;
  window.requestAnimationFrame = (callback) => callbacks.push(callback);
  /** @type {any} */ (window).tick = () => {
    const due = callbacks;
    callbacks = [];
    now += 16;
    for (const callback of due) callback(now);
    /** @type {any} */ (window).lookmeterRecorder.endFrame();
  };
}

/**
 * @param {Browser} browser
 * @param {Job} job
 */
async function record(browser, { root, page: address, frames, size: [width, height], output }) {
  const context = await browser.newContext({ viewport: { width, height } });
  await addRecorder(context);
  await context.addInitScript(installClock);
  await context.route('**/*', (route) => {
    const url = new URL(route.request().url());
    if (url.host !== 'page.invalid') return route.abort();
    return route.fulfill({ path: root + url.pathname }).catch(() => route.fulfill({ status: 404 }));
  });
  const page = await context.newPage();
  /** @type {string[]} */
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.stack ?? error.message));
  await page.goto(`https://page.invalid/${address}`);
  await page.evaluate(() => /** @type {any} */ (window).ready);
  const pictures = [];
  let canvas, done = 0;
  for (const count of frames) {
    canvas = await page.evaluateHandle(async ([ticks, time]) => {
      const { tick, lookmeterRecorder } = /** @type {any} */ (window);
      for (let i = 0; i < ticks; i++) await tick();
      const shown = lookmeterRecorder.canvases().findLast((/** @type {any} */ one) => one.canvas.isConnected).canvas;
      lookmeterRecorder.keep(shown, time);
      return shown;
    }, [count - done, 0.016 * count]);
    pictures.push({ picture: await page.screenshot() });
    done = count;
  }
  if (canvas) await writeFile(output, await saveRecording(page, canvas, pictures));
  const seen = await page.evaluate(() => /** @type {any} */ (window).seen);
  await writeFile(`${output}.json`, JSON.stringify({ errors, seen }));
  await context.close();
}

const browser = await launch(/** @type {any} */ ({ driver: 'mesa' }));
try {
  for (const job of JSON.parse(await readFile(process.argv[2], 'utf8'))) {
    await record(browser, job).catch((error) => writeFile(`${job.output}.json`, JSON.stringify({ errors: [error.stack] })));
  }
} finally {
  await browser.close();
}
