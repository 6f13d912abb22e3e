/** Saves the scene's background and fog. */
import { saveSurroundings } from './environment.js';
import { keepColors } from './values.js';

/** @import { Job, Json } from './types.js' */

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
  } else if (background?.isTexture) {
    saved.background = saveSurroundings(job, background, job.scene.backgroundBlurriness > 0, unsupported)?.uuid;
  }
}
