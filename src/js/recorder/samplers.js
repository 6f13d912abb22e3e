/** How a texture is sampled, and whether it is complete. */
import { DEPTH_FORMATS, FLOAT16_FORMATS, FLOAT32_FORMATS, INTEGER_FORMATS } from './formats.js';
import { EXT, GL } from './gl.js';
import { facesOf, lastLevelOf, levelKey } from './textures.js';

/** @import { Call, Handlers } from './call.js' */
/** @import { Context } from './context.js' */
/** @import { Storage } from './history.js' */
/** @import { Texture } from './textures.js' */

/** @typedef {Readonly<Record<number, number>>} Parameters by WebGL's name; replaced and never changed */
/** @typedef {{parameters: Parameters}} Sampler */

/**
 * @typedef {object} Sampled
 * @property {Storage} storage
 * @property {{levels: number[]} & Record<string, any>} sampler as in the file
 * @property {string} signature
 * @property {string} [unsupported]
 */

/** @type {Parameters} */
export const DEFAULT_PARAMETERS = {
  [GL.TEXTURE_MIN_FILTER]: GL.NEAREST_MIPMAP_LINEAR, [GL.TEXTURE_MAG_FILTER]: GL.LINEAR, [GL.TEXTURE_WRAP_S]: GL.REPEAT,
  [GL.TEXTURE_WRAP_T]: GL.REPEAT, [GL.TEXTURE_WRAP_R]: GL.REPEAT, [GL.TEXTURE_MIN_LOD]: -1000,
  [GL.TEXTURE_MAX_LOD]: 1000, [GL.TEXTURE_BASE_LEVEL]: 0, [GL.TEXTURE_MAX_LEVEL]: 1000,
  [GL.TEXTURE_COMPARE_MODE]: GL.NONE, [GL.TEXTURE_COMPARE_FUNC]: GL.LEQUAL, [EXT.MAX_ANISOTROPY]: 1,
};
const FLOAT_PARAMETERS = [GL.TEXTURE_MIN_LOD, GL.TEXTURE_MAX_LOD, EXT.MAX_ANISOTROPY];
/** @type {Record<number, string>} WebGL 1 reads depth as luminance too. */
const SWIZZLES = { [GL.LUMINANCE]: 'rrr1', [GL.ALPHA]: '000a', [GL.LUMINANCE_ALPHA]: 'rrra' };

/**
 * The base level's storage, and the levels of a whole chain from there.
 * @param {Texture} texture
 */
export function chainOf(texture) {
  const last = texture.isImmutable ? (texture.levels.get(0)?.levels ?? 1) - 1 : Infinity;
  const base = Math.min(texture.parameters[GL.TEXTURE_BASE_LEVEL], last);
  const storage = texture.levels.get(levelKey(base, 0));
  const max = Math.min(texture.parameters[GL.TEXTURE_MAX_LEVEL], last, storage ? lastLevelOf(storage) : 0);
  return { storage, base, max: texture.isImmutable ? Math.max(base, max) : max };
}

/**
 * @param {Context} context
 * @param {Texture} texture
 * @param {number} format
 * @param {boolean} isCompared
 */
function canFilter({ extensions, isWebGL2 }, texture, format, isCompared) {
  if (FLOAT32_FORMATS.has(format)) return extensions.has('oes_texture_float_linear');
  if (FLOAT16_FORMATS.has(format)) return isWebGL2 || extensions.has('oes_texture_half_float_linear');
  if (DEPTH_FORMATS.has(format)) return isCompared || !isWebGL2 || texture.format !== format;
  return !INTEGER_FORMATS.has(format);
}

/**
 * @param {Context} context
 * @param {Texture} texture
 * @param {Parameters} parameters
 * @returns {Sampled | undefined}
 */
function describe(context, texture, parameters) {
  const { storage, base, max } = chainOf(texture);
  if (!storage) return undefined;
  if (texture.parameters[EXT.DEPTH_STENCIL_MODE] === EXT.STENCIL_INDEX || storage.format === GL.STENCIL_INDEX8) {
    context.unsupported.add('WEBGL_stencil_texturing');
    return undefined;
  }
  const min = parameters[GL.TEXTURE_MIN_FILTER], mag = parameters[GL.TEXTURE_MAG_FILTER];
  const wrap = [GL.TEXTURE_WRAP_S, GL.TEXTURE_WRAP_T, GL.TEXTURE_WRAP_R].map((name) => parameters[name]);
  const hasMipmaps = min !== GL.NEAREST && min !== GL.LINEAR;
  const isCompared = parameters[GL.TEXTURE_COMPARE_MODE] !== GL.NONE && DEPTH_FORMATS.has(storage.format);
  const isFiltered = mag !== GL.NEAREST || (min !== GL.NEAREST && min !== GL.NEAREST_MIPMAP_NEAREST);
  if ((isFiltered && !canFilter(context, texture, storage.format, isCompared)) || (hasMipmaps && max < base)) {
    return undefined;
  }
  const isPowerOfTwo = [storage.width, storage.height].every((side) => (side & (side - 1)) === 0);
  const isClamped = wrap[0] === GL.CLAMP_TO_EDGE && wrap[1] === GL.CLAMP_TO_EDGE;
  if (!context.isWebGL2 && !isPowerOfTwo && (hasMipmaps || !isClamped)) return undefined;

  let unsupported;
  for (let level = base; level <= (hasMipmaps ? max : base); level++) {
    for (const face of facesOf(texture)) {
      const other = texture.levels.get(levelKey(level, face));
      if (other?.format !== storage.format || `${other.sizeAt(level)}` !== `${storage.sizeAt(level)}`) return undefined;
      if (other !== storage) unsupported = 'mipmaps of depth that were given before their base level';
    }
  }
  const levels = [base, Math.max(base, Math.min(max, storage.levels - 1))];
  const sampler = {
    min, mag, wrap, lod: [parameters[GL.TEXTURE_MIN_LOD], parameters[GL.TEXTURE_MAX_LOD]], levels,
    anisotropy: Math.min(parameters[EXT.MAX_ANISOTROPY], 16),
    compare: isCompared ? parameters[GL.TEXTURE_COMPARE_FUNC] : undefined,
    swizzle: SWIZZLES[!context.isWebGL2 && DEPTH_FORMATS.has(storage.format) ? GL.LUMINANCE : texture.format],
  };
  return { storage, sampler, unsupported, signature: `${storage.id},${levels},${min},${isCompared}` };
}

/**
 * What a shader reads from a unit. None if the texture is missing or incomplete, and so reads as opaque black.
 * @param {Context} context
 * @param {number} unit
 * @param {number} target
 */
export function sampledAt(context, unit, target) {
  const texture = context.textures[unit]?.get(target);
  if (!texture) return undefined;
  const { parameters } = context.samplers[unit] ?? texture, extensions = context.extensions.size;
  if (texture.cache?.parameters !== parameters || texture.cache.extensions !== extensions) {
    texture.cache = { parameters, extensions, sampled: describe(context, texture, parameters) };
  }
  return texture.cache.sampled;
}

/** @type {(owner: Sampler | Texture | undefined, call: Call, name: number, value: number) => void} */
function setParameter(owner, call, name, value) {
  if (!owner || !call.isAccepted(`${name} ${value}`)) return;
  const isFloat = call.name.endsWith('f');
  const number = !isFloat ? value | 0 : FLOAT_PARAMETERS.includes(name) ? Math.fround(value) : Math.round(value);
  if (owner.parameters[name] === number) return;
  Object.assign(owner, { parameters: { ...owner.parameters, [name]: number }, cache: undefined });
}

/** @type {Handlers} */
export const samplerCalls = {
  createSampler: (context, call) => context.add(call.run(), { parameters: DEFAULT_PARAMETERS }),
  deleteSampler(context, _, handle) {
    const sampler = context.remove(handle);
    context.samplers = context.samplers.map((bound) => (bound === sampler ? undefined : bound));
  },
  bindSampler(context, call, unit, handle) {
    if (!context.isStale(handle) && call.isAccepted(`${unit}`)) context.samplers[unit] = context.records.get(handle);
  },
};
for (const suffix of ['i', 'f']) {
  samplerCalls[`texParameter${suffix}`] = (context, call, target, name, value) =>
    setParameter(context.textures[context.unit]?.get(target), call, name, value);
  samplerCalls[`samplerParameter${suffix}`] = (context, call, handle, name, value) =>
    setParameter(context.records.get(handle), call, name, value);
}
