/** Saves an InstancedMesh whose instances have their own morph weights, as an empty object with one mesh for each. */
import { addUnsupported } from './unsupported.js';

/** @import { Job, Json, Object3D } from './types.js' */

const OF_THE_WHOLE = ['uuid', 'name', 'matrix', 'matrixAutoUpdate', 'visible', 'layers'];

/**
 * @param {Job} job
 * @param {Object3D} mesh
 * @param {Json} saved the mesh, as if all its instances had the same weights
 * @returns {Json}
 */
export function saveMorphedInstances(job, mesh, saved) {
  const { unsupported = [], ...rest } = saved;
  const { data, width } = mesh.morphTexture.image;
  const shared = Object.entries(rest).filter(([key]) => key === 'layers' || !OF_THE_WHOLE.includes(key));
  /** @type {(attribute: Json | undefined, index: number) => Json | undefined} */
  const itemOf = (attribute, index) => attribute && {
    ...attribute, array: attribute.array.slice(attribute.itemSize * index, attribute.itemSize * (index + 1)),
  };
  const children = Array.from({ length: mesh.count ?? 0 }, (_, index) => ({
    ...Object.fromEntries(shared),
    count: 1,
    creationOrder: job.order.get(mesh),
    instanceMatrix: itemOf(saved.instanceMatrix, index),
    instanceColor: itemOf(saved.instanceColor, index),
    // Each row starts with the weight of the plain shape.
    morphTargetInfluences: Array.from(data.subarray(width * index + 1, width * (index + 1)), Number),
  }));
  addUnsupported(unsupported, {
    'instanced attributes beside the morph weights of instances':
      Object.values(mesh.geometry.attributes).some((attribute) => attribute.meshPerAttribute),
  });
  const whole = Object.fromEntries(OF_THE_WHOLE.map((key) => [key, saved[key]]));
  return { ...whole, type: 'Object3D', children, unsupported: unsupported.length > 0 ? unsupported : undefined };
}
