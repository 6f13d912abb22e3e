/** Saves the scene's background and fog. */
import { saveTexture } from './texture.js';
import { addUnsupported } from './unsupported.js';
import { keepColors } from './values.js';

/** @import { Job, Json } from './types.js' */

const UV_MAPPING = 300;

/**
 * @param {Job} job
 * @param {Json} saved the root object
 * @param {string[]} unsupported
 */
export function saveBackground(job, saved, unsupported) {
  const { background, fog } = job.scene;
  if (fog) saved.fog = keepColors(fog, fog.toJSON());
  if (background?.isColor) {
    saved.background = background.getHex();
    keepColors(job.scene, saved);
  } else if (background?.isTexture && background.mapping !== UV_MAPPING) {
    addUnsupported(unsupported, { 'a cube or equirectangular background': true });
  } else if (background?.isTexture && saveTexture(job, background, unsupported)) {
    saved.background = background.uuid;
  }
}
