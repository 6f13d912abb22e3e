/** Exports the app's scene with three-export.js. The functions given to `evaluate` run in the page. */
import fs from 'node:fs';
import { waitFor } from './clock.js';
import { BAD_INPUT, BAD_MACHINE, Failure, causeOf, warn } from './failure.js';
import { demandHealth } from './visit.js';

/** @import { JSHandle } from 'playwright-core' */
/** @import { HookedWindow } from './hook.js' */
/** @import { Options } from './options.js' */
/** @import { PreparedWindow } from './page/prepare.js' */
/** @import { Visit } from './visit.js' */

// About 100 MB of JSON. More would take most of the capture's time and memory, for a file that nobody asked for.
const MAX_FOUND_NUMBERS = 8e6;

/**
 * @param {Error} error
 * @returns {never}
 */
export function blameSource(error) {
  if (error instanceof Failure || /crashed|closed/.test(error.message)) throw error;
  throw new Failure(BAD_INPUT, `the scene could not be exported: ${causeOf(error)}`,
    'window.lookmeter.source must return the renderer, scene and camera that draw the page');
}

/**
 * Asks the app for its source, once, and checks that the renderer has drawn on the page.
 * @param {Visit} visit
 * @param {Options} options
 * @returns {Promise<JSHandle<HTMLCanvasElement>>}
 */
export async function findSourceCanvas(visit, options) {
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
 * @param {JSHandle<any>} source
 * @param {JSHandle<object>} picture from composePicture
 */
async function runExporter(source, picture) {
  const exporter = await fs.promises.readFile(new URL('three-export.js', import.meta.url), 'utf8').catch((error) => {
    throw new Failure(BAD_MACHINE, causeOf(error), 'copy three-export.js into the folder that holds this script');
  });
  return source.evaluate(async (own, { shown, text }) => {
    const module = await import(URL.createObjectURL(new Blob([text], { type: 'text/javascript' })));
    // The source may be an instance of a class, whose getters a copy would lose.
    const given = new Proxy(own, { get: (_, key) => Reflect.get(shown, key) ?? own[key] });
    return JSON.stringify(module.exportScene(given));
  }, { shown: picture, text: exporter });
}

/**
 * Exports the source that the app gave.
 * @param {Visit} visit
 * @param {JSHandle<object>} picture
 */
export async function exportGivenScene(visit, picture) {
  const source = await visit.page.evaluateHandle(() =>
    /** @type {HookedWindow} */ (/** @type {any} */ (window)).lookmeterSource.source);
  const json = await runExporter(source, picture).catch(blameSource);
  demandHealth(visit);
  return json;
}

/**
 * How many numbers an export would spell out. It runs in the page.
 * @param {any} source
 */
function countNumbers({ scene }) {
  const arrays = new Set();
  scene.traverse((/** @type {any} */ { geometry, instanceMatrix, instanceColor }) => {
    const morphs = Object.values(geometry?.morphAttributes ?? {}).flat();
    const attributes = [...Object.values(geometry?.attributes ?? {}), ...morphs, geometry?.index];
    for (const attribute of [...attributes, instanceMatrix, instanceColor]) arrays.add(attribute?.array);
  });
  return [...arrays].reduce((sum, array) => sum + (array?.length ?? 0), 0);
}

/**
 * Exports what three.js last drew on the canvas, if it drew there. The app did not ask for this, so it cannot fail.
 * @param {Visit} visit
 * @param {JSHandle<HTMLCanvasElement>} canvas
 * @param {JSHandle<object>} picture
 */
export async function exportFoundScene(visit, canvas, picture) {
  const source = await canvas.evaluateHandle((element) =>
    /** @type {PreparedWindow} */ (window).lookmeterCapture.findSource(element));
  if (!await source.evaluate((found) => Boolean(found))) return undefined;
  try {
    const numbers = await source.evaluate(countNumbers);
    if (numbers > MAX_FOUND_NUMBERS) {
      warn('no-export',
        `there is no export, since the scene's geometry has ${Math.round(numbers / 1e6)} million numbers`,
        'the recording serves without it; window.lookmeter.source asks for one of any size');
      return undefined;
    }
    const json = await runExporter(source, picture);
    demandHealth(visit);
    return json;
  } catch (error) {
    warn('no-export', `there is no export, since the scene could not be exported: ${causeOf(error)}`);
    return undefined;
  }
}
