/** Saves the browser's image of the frame, and what lies behind it. */
import { paintPage } from './page-color.js';
import { addUnsupported } from './unsupported.js';

/** @import { Source } from './main.js' */
/** @import { Job } from './types.js' */

/**
 * @param {number} width
 * @param {number} height
 */
function newContext2D(width, height) {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d', { willReadFrequently: true }));
}

/**
 * What lies behind the canvas, and the frame over it. A canvas that is on no page is over black.
 * @param {Job} job
 * @param {Source} source
 * @param {string[]} unsupported
 */
export function savePicture({ renderer, frame }, source, unsupported) {
  const canvas = renderer.domElement;
  const pixels = frame?.pixels;
  const { width, height } = pixels ?? canvas;
  if (!width || !height) return { picture: source.picture };
  const context = newContext2D(width, height);
  context.fillRect(0, 0, width, height);
  const isKnown = !canvas.isConnected || paintPage(context, canvas) || source.behind;
  context.globalAlpha = 1;
  if (typeof source.behind === 'string') {
    if (!CSS.supports('color', source.behind)) throw new TypeError(`behind is no CSS colour: ${source.behind}`);
    Object.assign(context, { fillStyle: source.behind }).fillRect(0, 0, width, height);
  } else if (source.behind) {
    context.drawImage(source.behind, 0, 0, width, height);
  }
  const shown = context.getImageData(0, 0, width, height);
  const { data } = shown;
  const { alpha = true, premultipliedAlpha = true } = renderer.getContextAttributes?.() ?? {};
  const showsThrough = !pixels || pixels.data.some((byte, i) => i % 4 === 3 && byte < 255);
  const isOneColor = !showsThrough || data.every((byte, i) => byte === data[i % 4]);
  const behind = isOneColor ? (data[0] << 16) | (data[1] << 8) | data[2] : context.canvas.toDataURL('image/png');
  addUnsupported(unsupported, {
    'the picture or gradient behind a transparent canvas': pixels && showsThrough && !isKnown,
  });
  const page = alpha ? { behind, premultipliedAlpha } : {};
  if (source.picture || !pixels) return { ...page, picture: source.picture };
  for (let at = 0; at < data.length; at += 4) {
    const cover = pixels.data[at + 3] / 255;
    const weight = premultipliedAlpha ? 1 : cover;
    for (let i = at; i < at + 3; i++) data[i] = pixels.data[i] * weight + data[i] * (1 - cover);
  }
  context.putImageData(shown, 0, 0);
  return { ...page, picture: context.canvas.toDataURL('image/png') };
}
