/** What the engine is drawing at this instant, as its hooks have seen it. */

/** @import { Context } from '../context.js' */
/** @import { Material } from './materials.js' */
/** @import { View } from './views.js' */

/**
 * How to walk one engine's scene graph.
 * @typedef {object} Engine
 * @property {string} name
 * @property {string} version
 * @property {(node: any) => any[]} childrenOf
 * @property {(node: any) => Description} describe
 * @property {(scene: any, view: View, drawn: Set<unknown>) => Map<object, number[]>} [findCulled]
 */

/**
 * @typedef {object} Description
 * @property {string} name
 * @property {string} type
 * @property {boolean} hidden
 * @property {number[]} [matrix] within its parent
 * @property {boolean} [castShadow]
 * @property {number} [renderOrder]
 */

/**
 * @typedef {object} Names
 * @property {Engine} engine
 * @property {object} [scene] the root of what is being drawn
 * @property {object} [node] what is drawn; none in a post-processing pass
 * @property {string} [label] for a node that the engine made, and that is in no scene
 * @property {Material} [material]
 * @property {View} [view]
 * @property {number[]} [world]
 * @property {number[]} [bounds]
 * @property {string} [pass] if the engine has said
 * @property {boolean} [isPost] if it is known whether this is a full-screen pass
 * @property {{node: object, first: number, count: number}[]} [parts] the objects in a batch, by their indices
 */

/** @type {((context: Context) => Names) | undefined} */
let describe;

/** @param {Context} context */
export function currentNames(context) {
  try {
    return describe?.(context);
  } catch {
    return undefined; // a release that is laid out differently still has its pixels recorded, under stable names
  }
}

/**
 * Has the draws that a method makes named.
 * @param {any} owner
 * @param {string} name of the method
 * @param {(context: Context, given: any[], self: any) => Names} namesOf runs at each draw
 */
export function nameDrawsOf(owner, name, namesOf) {
  const method = owner?.[name];
  if (typeof method !== 'function') return;
  owner[name] = function (/** @type {any[]} */ ...given) {
    const outer = describe;
    describe = (context) => namesOf(context, given, this);
    try {
      return method.apply(this, given);
    } finally {
      describe = outer;
    }
  };
}

/**
 * Loaders name things by their addresses, which may hold secrets or local paths. Only the file's name is kept.
 * @param {unknown} name
 */
export function withoutAddress(name) {
  if (typeof name !== 'string' || /^(data|blob):/i.test(name)) return '';
  const isAddress = /^(\w+:\/\/|\w:[\\/]|\.*[\\/])|\?.*=|[\\/].*\.\w{2,5}([?#]|$)/.test(name);
  return isAddress ? name.replace(/[?#].*/s, '').replace(/^\w+:\/\/[^/]*/, '').replace(/.*[\\/]/s, '') : name;
}
