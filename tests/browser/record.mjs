/**
 * Records pages with the recorder alone, in one browser. Each line of its input is a Job, as JSON, and is answered with
 * a line that lists the page's errors. The clock is a plain queue of animation frames, so hundreds take little time.
 */
import { readFile, writeFile } from 'node:fs/promises';
import { createInterface } from 'node:readline';
import { launch } from '../../src/js/capture/browser.js';
import { readHosts } from '../../src/js/capture/hosts.js';
import { addRecorder, saveRecording } from '../../src/js/capture/recording.js';
import { FILES_ORIGIN, serveFolder } from '../../src/js/capture/serve.js';

/** @import { BrowserContext, Page } from 'playwright-core' */

/**
 * @typedef {object} Job
 * @property {string} root the site's folder, in which behind.png is a picture of the pages' background
 * @property {string} page the address within it. `window.ready` is waited for, and `window.check` is called at the end.
 * @property {number[]} frames the counts of frames after which a moment is kept
 * @property {number[]} size
 * @property {string} output gets the recording, and with `.COUNT.png` added, each moment's screenshot. With
 *   `.json` added, it gets the export of a page that sets `window.lookmeter`.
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

/** @param {Page} page */
async function exportPage(page) {
  return page.evaluate(async (text) => {
    const { exportScene } = await import(URL.createObjectURL(new Blob([text], { type: 'text/javascript' })));
    return JSON.stringify(exportScene(/** @type {any} */ (window).lookmeter.source()));
  }, await readFile(new URL('../../scripts/three-export.js', import.meta.url), 'utf8'));
}

/**
 * @param {BrowserContext} context
 * @param {Job} job
 * @param {string[]} errors
 */
async function record(context, { root, page: address, frames, output }, errors) {
  await addRecorder(context);
  await context.addInitScript(installClock);
  await serveFolder(context, root, '/');
  const page = await context.newPage();
  page.on('pageerror', (error) => errors.push(error.stack ?? error.message));
  await page.goto(`${FILES_ORIGIN}/${address}`);
  await page.evaluate(() => /** @type {any} */ (window).ready);
  await page.waitForSelector('canvas', { state: 'attached' });
  const pictures = [], behind = await readFile(`${root}/behind.png`);
  let canvas, done = 0;
  for (const count of frames) {
    canvas = await page.evaluateHandle(async ([ticks, time]) => {
      const { tick, lookmeterRecorder } = /** @type {any} */ (window);
      for (let i = 0; i < ticks; i++) await tick();
      const shown = document.querySelector('canvas');
      lookmeterRecorder.keep(shown, time);
      return shown;
    }, [count - done, 0.016 * count]);
    pictures.push({ picture: await page.screenshot({ path: `${output}.${count}.png` }), behind });
    done = count;
  }
  await page.evaluate(() => /** @type {any} */ (window).check?.());
  if (canvas) await writeFile(output, await saveRecording(page, canvas, pictures));
  if (await page.evaluate(() => 'lookmeter' in window)) await writeFile(`${output}.json`, await exportPage(page));
}

const browser = await launch(/** @type {any} */ ({ driver: 'mesa', hosts: readHosts(FILES_ORIGIN) }), false);
try {
  for await (const line of createInterface(process.stdin)) {
    const job = JSON.parse(line), [width, height] = job.size;
    const context = await browser.newContext({ viewport: { width, height } });
    /** @type {string[]} */
    const errors = [];
    await record(context, job, errors).catch((error) => errors.push(error.stack));
    await context.close();
    console.log(JSON.stringify(errors));
  }
} finally {
  await browser.close();
}
