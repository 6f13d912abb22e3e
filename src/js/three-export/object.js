/** Saves the tree of objects. */
import { saveBatches } from './batched.js';
import { saveGeometry } from './geometry.js';
import { saveMaterials, saveShadowMaterial } from './material.js';
import { hasManualWorldMatrix, localMatrixOf, worldMatrixOf } from './matrices.js';
import { saveMorphedInstances } from './morphed-instances.js';
import { withOverrides } from './overrides.js';
import { projectionInUse } from './projection.js';
import { saveTexture } from './texture.js';
import { addUnsupported, replacesCallback } from './unsupported.js';
import { keepColors, parseNumbers } from './values.js';

/** @import { Matrix4 } from 'three' */
/** @import { Job, Json, Object3D } from './types.js' */

/* A subclass, such as GridHelper, is saved as the first of these that it extends. */
const OBJECT_TYPES = [
  'Scene', 'Group', 'Bone', 'LOD', 'InstancedMesh', 'SkinnedMesh', 'Mesh', 'Sprite', 'Points', 'LineSegments',
  'LineLoop', 'Line', 'PerspectiveCamera', 'OrthographicCamera', 'AmbientLight', 'HemisphereLight',
  'DirectionalLight', 'PointLight', 'SpotLight', 'RectAreaLight', 'LightProbe', 'Object3D',
];

/** @param {Object3D} scene */
export function rankByCreation(scene) {
  /** @type {Object3D[]} */
  const objects = [];
  scene.traverse((object) => objects.push(object));
  return new Map(objects.sort((a, b) => a.id - b.id).map((object, rank) => [object, rank]));
}

/**
 * @param {Job} job
 * @param {Object3D} object
 * @param {Object3D | null} parent
 * @returns {Json}
 */
export function saveTree(job, object, parent) {
  let matrix = parent ? localMatrixOf(object) : worldMatrixOf(job, object);
  if (parent && hasManualWorldMatrix(job, object)) {
    matrix = worldMatrixOf(job, parent).invert().multiply(object.matrixWorld);
  }
  const saved = saveObject(job, object, matrix);
  saved.creationOrder = job.order.get(object);
  const children = [...saved.children ?? [], ...object.children.map((child) => saveTree(job, child, object))];
  if (children.length > 0) saved.children = children;
  return saved;
}

/**
 * One object, without its children.
 * @param {Job} job
 * @param {Object3D} object
 * @param {Matrix4} matrix
 * @returns {Json}
 */
export function saveObject(job, object, matrix) {
  /** @type {string[]} */
  const unsupported = [];
  const isDrawn = (object.isMesh || object.isLine || object.isPoints || object.isSprite) && !object.isBatchedMesh;
  /** @type {Json} */
  const changes = {
    matrix, matrixAutoUpdate: false, pivot: null, children: [], animations: [], userData: {},
    background: null, environment: null, map: null,
    material: isDrawn ? saveMaterials(job, object.material, unsupported) : undefined,
  };
  if (object.isBatchedMesh) Object.assign(changes, { isBatchedMesh: false, isMesh: false });
  else if (isDrawn && !object.isSprite) changes.geometry = saveGeometry(job, object.geometry);
  const copy = withOverrides(object, changes);
  const saved = parseNumbers(keepColors(object, copy.toJSON(/** @type {any} */ (job.library)).object));
  saved.type = OBJECT_TYPES.find((type) => copy[`is${type}`]);

  if (object.isBatchedMesh) saved.children = saveBatches(job, object, unsupported);
  // Only recent releases' toJSON writes these.
  if (object.morphTargetInfluences) saved.morphTargetInfluences = Array.from(object.morphTargetInfluences, Number);
  if (job.frame?.stencilClearers?.has(object)) saved.clearsStencil = true;
  if (object.isSprite) saved.center = object.center.toArray();
  if (object.isInstancedMesh || object.isSkinnedMesh) saveCulling(object, saved);
  if (object.isCamera) Object.assign(saved, projectionInUse(object));
  for (const key of object.castShadow ? ['customDepthMaterial', 'customDistanceMaterial'] : []) {
    const uuid = saveShadowMaterial(job, object[key], unsupported);
    for (const caster of uuid ? saved.children ?? [saved] : []) caster[key] = uuid;
  }
  if (object.isLight) saveLight(job, object, saved, unsupported);
  addUnsupported(unsupported, {
    onBeforeRender: (isDrawn || object.isScene) && replacesCallback(object, 'onBeforeRender'),
    onAfterRender: (isDrawn || object.isScene) && replacesCallback(object, 'onAfterRender') && !saved.clearsStencil,
  });
  if (unsupported.length > 0) saved.unsupported = unsupported;
  return object.isInstancedMesh && object.morphTexture ? saveMorphedInstances(job, object, saved) : saved;
}

/**
 * three.js culls by the sphere that it first worked out, or before r151 by the geometry's, whatever has moved since.
 * @param {Object3D} mesh
 * @param {Json} saved
 */
function saveCulling(mesh, saved) {
  const sphere = mesh.boundingSphere === undefined ? mesh.geometry.boundingSphere : mesh.boundingSphere;
  const isUsable = sphere && [...sphere.center.toArray(), sphere.radius].every(isFinite);
  if (isUsable) saved.cullingSphere = { center: sphere.center.toArray(), radius: sphere.radius };
  else if (sphere) saved.frustumCulled = false;
  // An instance whose matrix has NaN is not drawn, and nor is one of zeros.
  const numbers = saved.instanceMatrix?.array ?? [];
  for (let at = 0; at < numbers.length; at += 16) {
    if (!numbers.slice(at, at + 16).every(isFinite)) numbers.fill(0, at, at + 16);
  }
}

/**
 * @param {Job} job
 * @param {Object3D} light
 * @param {Json} saved
 * @param {string[]} unsupported
 */
function saveLight(job, light, saved, unsupported) {
  const { target, shadow } = light;
  if (target) {
    saved.target = target.uuid;
    const position = worldMatrixOf(job, target).elements.slice(12, 15);
    if (position.every(isFinite)) saved.targetPosition = position;
    else addUnsupported(unsupported, { 'a light whose target is at NaN': true });
  }
  if (light.isSpotLight) saved.shadow.focus = shadow.focus;
  if (light.isSpotLight && light.map && saveTexture(job, light.map, unsupported)) saved.map = light.map.uuid;
  if (light.isLightProbe) saved.sh = light.sh.toArray();
  if (shadow?.blurSamples && shadow.blurSamples !== 8) saved.shadow.blurSamples = Math.ceil(shadow.blurSamples);
  // The first shadow pass updates the projection; later changes wait for the app to do it.
  if (light.isDirectionalLight && shadow.map) {
    const { skew, ...fields } = projectionInUse(shadow.camera);
    Object.assign(saved.shadow.camera, fields);
    addUnsupported(unsupported, { 'a shadow camera with a custom projection matrix': skew });
  }
}
