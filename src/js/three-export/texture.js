/** Saves textures and their sampling settings. */
import { hasFaces, hasLayers } from './gpu.js';
import { isReadBack, saveImage } from './image.js';
import { withOverrides } from './overrides.js';
import { addUnsupported } from './unsupported.js';

/** @import { Job, Json, Texture } from './types.js' */

const NEAREST_FILTER = 1003;
const LINEAR_FILTER = 1006;

/**
 * @param {Job} job
 * @param {Texture} texture
 * @param {string[]} lost
 * @returns {boolean} whether it could be saved
 */
export function saveTexture(job, texture, lost) {
  const faces = [texture.image].flat();
  const obstacles = {
    'a depth texture': texture.isDepthTexture,
    'a texture that had not loaded': faces.length !== (hasFaces(texture) ? 6 : 1)
      || faces.some((face) => !face || face.complete === false || face.readyState < 2)
      || (texture.version === 0 && !texture.isRenderTargetTexture),
  };
  // Before r138 an image has no source, and toJSON would write a uuid onto it.
  const uuid = texture.source?.uuid ?? texture.uuid.replace(/^./, (digit) => (digit === '0' ? '1' : '0'));
  const obstacle = Object.entries(obstacles).find(([, holds]) => holds)?.[0] ?? saveImage(job, texture, uuid);
  if (obstacle) {
    addUnsupported(lost, { [obstacle]: true });
    return false;
  }
  // WebGL neither flips nor premultiplies an ImageBitmap, which is how glTF's images arrive. What is read back
  // from the GPU has had both done.
  const isAsStored = faces[0] instanceof ImageBitmap || isReadBack(texture);
  const asStored = isAsStored ? { flipY: false, premultiplyAlpha: false } : {};
  const named = texture.source ? {} : { image: { uuid } };
  const copy = withOverrides(texture, { userData: {}, matrix: texture.matrix.clone(), ...asStored, ...named });
  const saved = /** @type {Json} */ (copy.toJSON(/** @type {any} */ (job.library)));
  saved.generateMipmaps = texture.generateMipmaps && !texture.isCompressedTexture;
  // three.js mirrors only a CubeTexture that was not drawn.
  if (hasFaces(texture) && (texture.isRenderTargetTexture || !texture.isCubeTexture)) {
    saved.isRenderTargetTexture = true;
  }
  if (texture.magFilter !== NEAREST_FILTER) saved.magFilter = LINEAR_FILTER; // WebGL refuses the rest
  saved.wrap = [texture.wrapS, texture.wrapT].map((wrap) => Number(wrap) || 0);
  if (hasLayers(texture)) saved.wrapR = texture.wrapR;
  copy.updateMatrix();
  if (!texture.matrixAutoUpdate && !copy.matrix.equals(texture.matrix)) saved.matrix = texture.matrix.toArray();
  return true;
}
