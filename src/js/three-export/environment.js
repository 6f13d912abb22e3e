/** Saves the textures that lie round a scene: its background, its environment and a material's `envMap`. */
import { saveTexture } from './texture.js';
import { addUnsupported } from './unsupported.js';

/** @import { Job, Json, Texture } from './types.js' */

const UV_MAPPING = 300;
const PREFILTERED_MAPPING = 306;
const FIRST_WITH_TODAYS_ATLAS = 139;

/**
 * three.js's own blur of a texture, if it has drawn a material with it. That is exact for any release.
 * @param {Job} job
 * @param {Texture} texture
 * @returns {Texture | undefined}
 */
function findPrefiltered({ renderer, order }, texture) {
  for (const material of [...order.keys()].flatMap((object) => object.material ?? [])) {
    const { envMap, environment } = /** @type {Json} */ (renderer.properties?.get(material) ?? {});
    if (envMap?.mapping === PREFILTERED_MAPPING && (material.envMap ?? environment) === texture) return envMap;
  }
  return undefined;
}

/**
 * @param {Job} job
 * @param {Texture} texture
 * @param {boolean} isBlurred
 * @param {string[]} lost
 * @returns {Texture | null} what was saved for it
 */
export function saveSurroundings(job, texture, isBlurred, lost) {
  const isAtlas = texture.mapping === PREFILTERED_MAPPING || (isBlurred && texture.mapping !== UV_MAPPING);
  if (isAtlas && (job.revision ?? Infinity) < FIRST_WITH_TODAYS_ATLAS) {
    addUnsupported(lost, { 'a blurred environment map before r139': true });
    return null;
  }
  const used = (isAtlas && findPrefiltered(job, texture)) || texture;
  return saveTexture(job, used, lost) ? used : null;
}

/**
 * @param {Job} job
 * @param {Json} saved the root object
 * @param {string[]} unsupported
 */
export function saveEnvironment(job, saved, unsupported) {
  const { scene } = job;
  const takesIt = (/** @type {Json} */ material) => !material.envMap
    && (material.isMeshStandardMaterial || material.isMeshLambertMaterial || material.isMeshPhongMaterial);
  if (scene.environment && [...job.materials.keys()].some(takesIt)) {
    saved.environment = saveSurroundings(job, scene.environment, true, unsupported)?.uuid;
  }
}
