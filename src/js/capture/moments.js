/** Keeps each moment of a phase, and makes its files. The functions given to `evaluate` run in the page. */
import { advance, demandDraws } from './clock.js';
import { blameSource, exportFoundScene, exportGivenScene } from './export.js';
import { BAD_INPUT, Failure, causeOf, warn } from './failure.js';
import { composePicture, copyFrame } from './page/picture.js';
import { bytesOfUri, fromAnotherDriver } from './png.js';
import { findInWorkers, saveRecording } from './recording.js';
import { shootBehind, shootPage } from './screenshots.js';
import { demandHealth } from './visit.js';

/** @import { JSHandle } from 'playwright-core' */
/** @import { RecordedWindow } from '../recorder/main.js' */
/** @import { Options } from './options.js' */
/** @import { PreparedWindow } from './page/prepare.js' */
/** @import { Visit } from './visit.js' */

/** @type {Record<string, string>} */
const NOT_RECORDED = {
  webgpu: 'the canvas is drawn with WebGPU, and only WebGL can be recorded',
  worker: 'the canvas is drawn by a worker, in which no one WebGL canvas of its size was found',
  iframe: 'the canvas is in an iframe',
};

/**
 * Runs the clock to each moment, from the first, at which it stands.
 * @param {Visit} visit
 * @param {Options} options
 * @param {JSHandle<HTMLCanvasElement>} canvas
 * @param {JSHandle<any> | undefined} surface the canvas, or its OffscreenCanvas in a worker, if it is recorded
 */
async function keepMoments(visit, options, canvas, surface) {
  const frames = [];
  for (const [i, { time, frames: count }] of options.moments.entries()) {
    await advance(visit, options, i > 0 ? count - options.moments[i - 1].frames : 0);
    await demandDraws(visit, true);
    const size = await canvas.evaluate(({ clientWidth, clientHeight }) => ({ clientWidth, clientHeight }));
    const isLost = await surface?.evaluate((recorded, moment) => {
      const recorder = /** @type {RecordedWindow} */ (self).lookmeterRecorder;
      if (recorder.canvases().find((one) => one.canvas === recorded)?.isLost) return true;
      recorder.keep(recorded, moment.time, moment.size);
      return false;
    }, { time, size });
    if (isLost) throw new Failure(BAD_INPUT, `the WebGL context was lost before ${time} s`, 'end --time before that');
    frames.push(await canvas.evaluateHandle(copyFrame));
  }
  return frames;
}

/**
 * A recording that cannot be made leaves the screenshots, which are good.
 * @param {Visit} visit
 * @param {JSHandle<any>} surface
 * @param {JSHandle<{picture?: string, behindPicture?: string}>[]} pictures
 * @param {Options} options
 */
async function record(visit, surface, pictures, { isExact }) {
  try {
    const moments = [];
    for (const shown of pictures) {
      const [picture, behind] = await shown.evaluate((one) => [one.picture, one.behindPicture]);
      if (!picture) throw new Error('nothing had been drawn on the canvas at one of its moments');
      moments.push({ picture: bytesOfUri(picture), behind: behind ? bytesOfUri(behind) : undefined });
    }
    return await saveRecording(visit.page, surface, moments, isExact);
  } catch (error) {
    if (/crashed|closed/.test(causeOf(error))) throw error;
    warn('no-recording', `there is no recording: ${causeOf(error)}`, 'gate its screenshots');
    return undefined;
  }
}

/**
 * The screenshots restyle the page and the exporter draws a frame of its own, so both show the last moment.
 * @param {Visit} visit at the first moment
 * @param {Options} options
 * @param {JSHandle<HTMLCanvasElement>} canvas
 * @param {boolean} hasSource whether the app gave one
 * @returns {Promise<Record<string, string | Buffer>>} each file's content, by its suffix
 */
export async function makeFiles(visit, options, canvas, hasSource) {
  const { page } = visit;
  const kind = await canvas.evaluate((element) => /** @type {PreparedWindow} */ (window).lookmeterCapture.canvases
    .find((one) => one.element === element)?.kind ?? 'iframe');
  const surface = kind === 'webgl' ? canvas : kind === 'worker' ? await findInWorkers(page, canvas) : undefined;
  if (!surface) warn('no-recording', `there is no recording: ${NOT_RECORDED[kind]}`, 'gate its screenshots');

  const frames = await keepMoments(visit, options, canvas, surface);
  const screenshots = await shootPage(page, canvas, options);
  const screenshot = (await shootBehind(page, canvas, frames))?.toString('base64');
  const behind = await page.evaluateHandle(() => /** @type {any} */ (window).lookmeterSource?.source?.behind);
  const pictures = [];
  for (const frame of frames) {
    pictures.push(await canvas.evaluateHandle(composePicture, { frame, screenshot, behind }).catch(blameSource));
  }
  const recording = surface && await record(visit, surface, pictures, options);
  demandHealth(visit);

  const last = pictures[pictures.length - 1];
  const uri = options.isExact ? undefined : await last.evaluate((one) => one.picture);
  if (uri) {
    await last.evaluate((one, base64) => void (one.picture = `data:image/png;base64,${base64}`),
      fromAnotherDriver(bytesOfUri(uri)).toString('base64'));
  }
  const json = hasSource ? await exportGivenScene(visit, last) : surface && await exportFoundScene(visit, canvas, last);
  await demandDraws(visit, false); // the exporter reads textures
  return { ...recording && { '.frame': recording }, ...screenshots, ...json && { '.json': json } };
}
