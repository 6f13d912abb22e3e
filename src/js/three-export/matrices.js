/** Objects' matrices as the next frame would compute them. */
import { withOverrides } from './overrides.js';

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
 * Whether the renderer leaves the object's world matrix as the app set it.
 * @param {Job} job
 * @param {Object3D} object
 */
export function hasManualWorldMatrix(job, object) {
  const sceneKey = 'matrixWorldAutoUpdate' in job.scene ? 'matrixWorldAutoUpdate' : 'autoUpdate';
  return object.matrixWorldAutoUpdate === false || job.scene[sceneKey] === false;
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
