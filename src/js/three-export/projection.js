/** Turns a camera's projection matrix back into its fields. */
import { withOverrides } from './overrides.js';

/** @import { Matrix4 } from 'three' */
/** @import { Json, Object3D } from './types.js' */

/**
 * three.js draws with a camera's projection matrix, which may be stale or the app's own. If it does not follow from
 * the camera's fields, this returns fields from which it does, or else the `skew` that takes theirs to it.
 * @param {Object3D} camera
 * @returns {Json}
 */
export function projectionInUse(camera) {
  if (!camera.updateProjectionMatrix) return {};
  /** @type {Matrix4} */
  const inUse = camera.projectionMatrix;
  const fresh = withOverrides(camera, { projectionMatrix: inUse.clone(), projectionMatrixInverse: inUse.clone() });
  fresh.updateProjectionMatrix();
  if (fresh.projectionMatrix.equals(inUse)) return {};

  const e = inUse.elements;
  const zeros = camera.isPerspectiveCamera ? [1, 2, 3, 4, 6, 7, 12, 13, 15] : [1, 2, 3, 4, 6, 7, 8, 9, 11];
  const isOrdinary = camera.isPerspectiveCamera ? e[0] > 0 && e[5] > 0 && e[10] < -1 : e[10] < 0;
  if (!isOrdinary || zeros.some((i) => e[i] !== 0)) {
    return { skew: fresh.projectionMatrix.invert().multiply(inUse).toArray() };
  }
  if (camera.isOrthographicCamera) {
    return {
      zoom: 1, view: undefined,
      left: (-1 - e[12]) / e[0], right: (1 - e[12]) / e[0], bottom: (-1 - e[13]) / e[5], top: (1 - e[13]) / e[5],
      near: (e[14] + 1) / e[10], far: (e[14] - 1) / e[10],
    };
  }
  const view = { enabled: true, fullWidth: 2, fullHeight: 2, offsetX: e[8], offsetY: -e[9], width: 2, height: 2 };
  return {
    zoom: 1, filmOffset: 0, view: e[8] || e[9] ? view : undefined,
    fov: (360 / Math.PI) * Math.atan(1 / e[5]), aspect: e[5] / e[0],
    near: e[14] / (e[10] - 1), far: e[14] / (e[10] + 1),
  };
}
