/** Objects' matrices as the next frame would compute them. */
import { withOverrides } from './overrides.js';
import { replacesCallback } from './unsupported.js';

/** @import { Matrix4 } from 'three' */
/** @import { Job, Object3D } from './types.js' */

/**
 * The local matrix that the next frame would compose.
 * @param {Object3D} object
 * @returns {Matrix4}
 */
export function localMatrixOf(object) {
  const copy = withOverrides(object, { matrix: object.matrix.clone() });
  if (object.matrixAutoUpdate) copy.updateMatrix();
  return copy.matrix;
}

/**
 * Helpers set their world matrices, and their children's, in an `updateMatrixWorld` of their own.
 * @param {Job} job
 * @param {Object3D} object
 */
function isPlacedByCode(job, object) {
  const { parent } = object;
  // Without a new frame, any other object that differs has only moved since the last.
  const mayBe = (/** @type {Object3D} */ one) =>
    !one.isCamera && !one.isSkinnedMesh && replacesCallback(one, 'updateMatrixWorld');
  if (!parent || !(job.frame || mayBe(object) || mayBe(parent))) return false;
  const usual = parent.matrixWorld.clone().multiply(object.matrix).elements;
  return object.matrixWorld.elements.some((value, i) => Math.abs(value - usual[i]) > 1e-9 * (1 + Math.abs(value)));
}

/**
 * Whether the renderer leaves the object's world matrix as the app set it.
 * @param {Job} job
 * @param {Object3D} object
 */
export function hasManualWorldMatrix(job, object) {
  const sceneKey = 'matrixWorldAutoUpdate' in job.scene ? 'matrixWorldAutoUpdate' : 'autoUpdate';
  return object.matrixWorldAutoUpdate === false || job.scene[sceneKey] === false || isPlacedByCode(job, object);
}

/**
 * @param {Job} job
 * @param {Object3D} object one that is in the scene, or above it
 * @returns {Matrix4}
 */
export function worldMatrixOf(job, object) {
  if (hasManualWorldMatrix(job, object) || !job.order.has(object)) return object.matrixWorld.clone();
  return object.parent ? worldMatrixOf(job, object.parent).multiply(localMatrixOf(object)) : localMatrixOf(object);
}

/**
 * @param {Job} job
 * @param {Object3D} camera
 */
export function cameraMatrixOf(job, camera) {
  if (!camera.parent && camera.matrixWorldAutoUpdate !== false) return localMatrixOf(camera);
  return worldMatrixOf(job, camera);
}
