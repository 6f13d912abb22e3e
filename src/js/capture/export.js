/** Exports the app's scene with three-export.js. The functions given to `evaluate` run in the page. */
import fs from 'node:fs';
import { waitFor } from './clock.js';
import { BAD_INPUT, BAD_MACHINE, Failure, causeOf } from './failure.js';
import { composePicture } from './page/picture.js';

/** @import { JSHandle, Page } from 'playwright-core' */
/** @import { HookedWindow } from './hook.js' */
/** @import { Options } from './options.js' */
/** @import { Visit } from './visit.js' */

/**
 * @param {Error} error
 * @returns {never}
 */
function blameSource(error) {
  if (/crashed|closed/.test(error.message)) throw error;
  throw new Failure(BAD_INPUT, `the scene could not be exported: ${causeOf(error)}`,
    'window.lookmeter.source must return the renderer, scene and camera that draw the page');
}

/**
 * Asks the app for its source, once, and checks that the renderer has drawn on the page.
 * @param {Visit} visit
 * @param {Options} options
 * @returns {Promise<JSHandle<HTMLCanvasElement>>}
 */
export async function findCanvas(visit, options) {
  await visit.page.evaluate(() => {
    const host = /** @type {HookedWindow} */ (/** @type {any} */ (window));
    Promise.resolve().then(() => host.lookmeter.source?.())
      .then((source) => (host.lookmeterSource = { source }), (error) => (host.lookmeterSource = { error }));
  });
  await waitFor(visit, options, () => 'lookmeterSource' in window);
  return visit.page.evaluateHandle(() => {
    const { source, error } = /** @type {HookedWindow} */ (/** @type {any} */ (window)).lookmeterSource;
    if (error) throw error;
    const renderer = source?.renderer ?? source?.gl;
    if (!renderer?.domElement) throw new Error('its source has no renderer');
    if (renderer.getContext()?.isContextLost?.()) throw new Error('the WebGL context was lost');
    if (!renderer.domElement.isConnected) throw new Error('the renderer\'s canvas is not in the page');
    if (renderer.info.render.frame === 0) throw new Error('the renderer has not drawn a frame');
    return /** @type {HTMLCanvasElement} */ (renderer.domElement);
  }).catch(blameSource);
}

/**
 * The export carries the app's own frame, not one that the exporter draws, so that whatever the app does beyond its
 * source shows as a mismatch.
 * @param {Page} page
 * @param {JSHandle<HTMLCanvasElement>} canvas
 * @param {Buffer | undefined} behind a screenshot of what shows through the canvas
 */
export async function exportScene(page, canvas, behind) {
  const exporter = await fs.promises.readFile(new URL('three-export.js', import.meta.url), 'utf8').catch((error) => {
    throw new Failure(BAD_MACHINE, causeOf(error), 'copy three-export.js into the folder that holds this script');
  });
  const backdrop = await page.evaluateHandle((screenshot) => {
    const { source } = /** @type {HookedWindow} */ (/** @type {any} */ (window)).lookmeterSource;
    return { screenshot, behind: source.behind };
  }, behind?.toString('base64'));
  const frame = await canvas.evaluateHandle(composePicture, backdrop).catch(blameSource);
  return frame.evaluate(async (shown, text) => {
    const { source } = /** @type {HookedWindow} */ (/** @type {any} */ (window)).lookmeterSource;
    const module = await import(URL.createObjectURL(new Blob([text], { type: 'text/javascript' })));
    // The source may be an instance of a class, whose getters a copy would lose.
    const given = new Proxy(source, { get: (_, key) => Reflect.get(shown, key) ?? source[key] });
    return JSON.stringify(module.exportScene(given));
  }, exporter).catch(blameSource);
}
