/**
 * Texture objects, and the storage behind their levels. WebGL lets each level have any size, while the file's textures
 * have whole chains, so a level that does not fit the others gets storage of its own.
 */
import { moveLevel } from './copies.js';
import { detach } from './framebuffers.js';
import { GL } from './gl.js';
import { DEPTH_FORMATS, sizedFormat } from './formats.js';
import { Storage } from './history.js';
import { DEFAULT_PARAMETERS } from './samplers.js';

/** @import { Handlers } from './call.js' */
/** @import { Context } from './context.js' */
/** @import { Image } from './history.js' */
/** @import { Parameters, Sampled } from './samplers.js' */

/**
 * @typedef {object} Texture
 * @property {WebGLTexture} handle
 * @property {number} target 0 until it is bound
 * @property {Map<number, Storage>} levels that of each level and face that is defined, by levelKey
 * @property {number} format as the app last gave it
 * @property {boolean} isImmutable
 * @property {Parameters} parameters
 * @property {{parameters: Parameters, extensions: number, sampled: Sampled | undefined} | undefined} cache
 */

/** @type {(level: number, face: number) => number} */
export const levelKey = (level, face) => level * 6 + face;

/** @param {number} target */
export const isFace = (target) => target >= GL.TEXTURE_CUBE_MAP_POSITIVE_X && target <= GL.TEXTURE_CUBE_MAP_NEGATIVE_Z;

/** @param {number} target */
export const faceOf = (target) => (isFace(target) ? target - GL.TEXTURE_CUBE_MAP_POSITIVE_X : 0);

/** @param {Texture} texture */
export const facesOf = (texture) => (texture.target === GL.TEXTURE_CUBE_MAP ? [0, 1, 2, 3, 4, 5] : [0]);

/** @type {(context: Context, target: number) => Texture | undefined} */
export const boundTexture = (context, target) =>
  context.textures[context.unit]?.get(isFace(target) ? GL.TEXTURE_CUBE_MAP : target);

/**
 * @param {Texture} texture
 * @param {number} level
 * @param {number} layer a face or a slice
 * @returns {Image | undefined}
 */
export function imageOf(texture, level, layer) {
  const storage = texture.levels.get(levelKey(level, texture.target === GL.TEXTURE_CUBE_MAP ? layer : 0));
  return storage && { storage, level, layer };
}

/**
 * The last level of a whole chain.
 * @param {Storage} storage
 */
export const lastLevelOf = ({ target, width, height, depth }) =>
  31 - Math.clz32(Math.max(width, height, target === GL.TEXTURE_3D ? depth : 1));

/** @type {(context: Context, texture: Texture, level: number, face: number, storage: Storage) => void} */
export function setLevel(context, texture, level, face, storage) {
  texture.levels.set(levelKey(level, face), storage);
  storage.levels = Math.max(storage.levels, level + 1);
  texture.cache = context.target = undefined;
}

/** @type {(storage: Storage, level: number, format: number, size: number[]) => boolean} */
const fits = (storage, level, format, size) => storage.format === format && level <= lastLevelOf(storage) &&
  storage.sizeAt(level).every((side, i) => side === size[i]);

/**
 * Moves the texture's other levels into new storage where they fit it, as when mipmaps come before their base level.
 * @param {Context} context
 * @param {Texture} texture
 * @param {Storage} storage
 */
function gatherLevels(context, texture, storage) {
  for (const [key, old] of texture.levels) {
    const level = Math.floor(key / 6), face = key % 6;
    if (old === storage || !fits(storage, level, old.format, old.sizeAt(level))) continue;
    const layers = texture.target === GL.TEXTURE_CUBE_MAP ? [face] : [...Array(old.layersAt(level)).keys()];
    moveLevel(old, storage, level, layers);
    setLevel(context, texture, level, face, storage);
  }
}

/**
 * What texImage2D and its kin do before they write.
 * @param {Context} context
 * @param {Texture} texture
 * @param {{level: number, face: number, format: number, size: number[]}} wanted with a sized format
 * @returns {Image | undefined} none if it has no pixels. It may hold what was there before.
 */
export function defineLevel(context, texture, { level, face, format, size }) {
  if (size.includes(0)) {
    texture.levels.delete(levelKey(level, face));
    return (texture.cache = context.target = undefined);
  }
  const [width, height, depth] = size;
  const known = [texture.levels.get(levelKey(0, 0)), ...texture.levels.values()]
    .find((one) => one && fits(one, level, format, size));
  const storage = known ?? new Storage(texture.target, format, width << level, height << level,
    texture.target === GL.TEXTURE_3D ? depth << level : depth);
  setLevel(context, texture, level, face, storage);
  if (!known && !DEPTH_FORMATS.has(format)) gatherLevels(context, texture, storage);
  return { storage, level, layer: face };
}

/** @type {Handlers} */
export const textureCalls = {
  createTexture: (context, call) => context.add(call.run(), {
    handle: call.run(), target: 0, levels: new Map(), format: 0, isImmutable: false, parameters: DEFAULT_PARAMETERS,
  }),

  deleteTexture(context, _, handle) {
    const texture = context.remove(handle);
    if (!texture) return;
    context.textures.forEach((bound) => bound.get(texture.target) === texture && bound.delete(texture.target));
    detach(context, texture);
  },

  activeTexture(context, call, unit) {
    if (call.hasValidArguments()) context.unit = unit - GL.TEXTURE0;
  },

  bindTexture(context, call, target, handle) {
    const texture = context.records.get(handle);
    if (context.isStale(handle) || !call.isAccepted(`${target} ${texture?.target}`)) return;
    if (texture) texture.target = target;
    (context.textures[context.unit] ??= new Map()).set(target, texture);
  },

  texStorage2D: (context, call, ...given) => textureCalls.texStorage3D(context, call, ...given.slice(0, 5), 1),

  texStorage3D(context, call, target, levels, format, width, height, depth) {
    const texture = boundTexture(context, target);
    if (!texture || !call.isAccepted()) return;
    const storage = new Storage(target, sizedFormat(format), width | 0, height | 0, depth | 0);
    Object.assign(texture, { levels: new Map(), format, isImmutable: true });
    for (let level = 0; level < (levels | 0); level++) {
      for (const face of facesOf(texture)) setLevel(context, texture, level, face, storage);
    }
  },
};
