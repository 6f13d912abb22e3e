/** Watches objects' `onAfterRender`. One that only clears the stencil, as a section's caps do, can be saved. */
import { withSpy } from './spy.js';
import { replacesCallback } from './unsupported.js';

/** @import { Object3D, Renderer } from './types.js' */

const DOUBLE_SIDE = 2;

/**
 * Runs `work`, which draws a frame.
 * @param {Renderer} renderer
 * @param {Object3D} scene
 * @param {() => void} work
 * @returns {Set<Object3D>} those whose callback cleared the stencil, and drew nothing
 */
export function findStencilClearers(renderer, scene, work) {
  const gl = /** @type {WebGL2RenderingContext} */ (renderer.getContext());
  /** @type {Set<Object3D>} */
  const found = new Set();
  /** @type {[Object3D, PropertyDescriptor | undefined][]} */
  const watched = [];
  scene.traverse((/** @type {Object3D} */ object) => {
    const { material, onAfterRender } = object;
    // lookmeter would clear between the two sides.
    const isDrawnTwice = [material].flat()
      .some((one) => one?.transparent && one.side === DOUBLE_SIDE && !one.forceSinglePass);
    if (!material || isDrawnTwice || !('clear' in gl) || !replacesCallback(object, 'onAfterRender')) return;
    watched.push([object, Object.getOwnPropertyDescriptor(object, 'onAfterRender')]);
    object.onAfterRender = (...given) => {
      const { calls } = renderer.info.render;
      let cleared = 0;
      withSpy(gl, 'clear', (call, mask) => {
        cleared |= mask;
        return call();
      }, () => onAfterRender.apply(object, given));
      if (cleared === gl.STENCIL_BUFFER_BIT && renderer.info.render.calls === calls) found.add(object);
    };
  });
  try {
    work();
  } finally {
    for (const [object, own] of watched) {
      if (own) Object.defineProperty(object, 'onAfterRender', own);
      else Reflect.deleteProperty(object, 'onAfterRender');
    }
  }
  return found;
}
