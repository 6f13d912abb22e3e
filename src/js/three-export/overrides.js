/** Lets three.js's own methods run on changed values, without changing the app's objects. */

/** @import { Json } from './types.js' */

/**
 * Reads as `original` does, but for `changes`, so that three.js's own methods can run without touching the original.
 * @template {object} T
 * @param {T} original
 * @param {Json} changes
 * @returns {T & Json}
 */
export function withOverrides(original, changes) {
  return Object.create(original, Object.getOwnPropertyDescriptors(changes));
}
