/** The renderer's release of three.js, and the settings whose names depend on it. */

/** @import { Job, Json, Renderer } from './types.js' */

const LINEAR_ENCODING = 3000;
const SRGB_ENCODING = 3001;

/**
 * A renderer marks its canvas with its release. Older ones leave only a global.
 * @param {Renderer} renderer
 */
export function revisionOf(renderer) {
  const mark = renderer.domElement.dataset?.engine?.match(/three\.js r(\d+)/)?.[1];
  return parseInt(mark ?? /** @type {Json} */ (globalThis).__THREE__, 10) || undefined;
}

/**
 * The switch has had three names, and an app may set one that its release ignores.
 * @param {Job} job
 */
export function hasLegacyLights({ renderer, revision = Infinity }) {
  if (revision < 150) return !renderer.physicallyCorrectLights;
  return Boolean(revision < 155 ? renderer.useLegacyLights : renderer._useLegacyLights);
}

/**
 * @param {Job} job
 * @returns {string} the colour space of the canvas
 */
export function outputColorSpaceOf({ renderer, revision = Infinity }) {
  if (revision >= 152) return renderer.outputColorSpace;
  return { [LINEAR_ENCODING]: 'srgb-linear', [SRGB_ENCODING]: 'srgb' }[+renderer.outputEncoding] ?? 'other';
}
