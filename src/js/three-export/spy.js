/** Watches the app's own calls while the exporter draws a frame. */

/** @import { Json } from './types.js' */

/**
 * Runs `work` while each call of one method goes through `watch`, which must make it.
 * @param {Json} owner
 * @param {string} method
 * @param {(call: () => unknown, ...given: any[]) => any} watch
 * @param {() => void} work
 */
export function withSpy(owner, method, watch, work) {
  const own = Object.getOwnPropertyDescriptor(owner, method);
  const original = owner[method];
  owner[method] = (/** @type {any[]} */ ...given) => watch(() => original.apply(owner, given), ...given);
  try {
    work();
  } finally {
    if (own) Object.defineProperty(owner, method, own);
    else delete owner[method];
  }
}
