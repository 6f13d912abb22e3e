/** Saves a BatchedMesh as instanced meshes inside an empty object. */
import { saveRange } from './geometry.js';
import { saveMaterials } from './material.js';
import { addUnsupported } from './unsupported.js';

/** @import { Job, Json, Object3D } from './types.js' */

/** @typedef {{id: number, start: number, count: number}} Instance */

const NORMAL_BLENDING = 1;

/**
 * The visible ones. Before r166 each geometry was its own one instance, and up to r169 the lists had other names.
 * @param {Object3D} batch
 * @returns {Instance[]}
 */
function listInstances(batch) {
  const ranges = batch._geometryInfo ?? batch._drawRanges;
  /** @type {Json[]} */
  const all = batch._instanceInfo ?? batch._drawInfo ?? batch._visibility.map(
    (/** @type {boolean} */ visible, /** @type {number} */ id) =>
      ({ visible, active: batch._active[id], geometryIndex: id }));
  return all.flatMap(({ visible, active, geometryIndex }, id) => {
    const { start, count } = ranges[geometryIndex] ?? {};
    return visible && active ? [{ id, start, count }] : [];
  });
}

/**
 * Runs of one geometry. Where order matters, as when they blend, it is the last frame's.
 * @param {Object3D} batch
 * @returns {Instance[][]}
 */
function groupInstances(batch) {
  const drawn = Array.from(batch._indirectTexture?.image.data.subarray(0, batch._multiDrawCount) ?? []);
  const places = new Map(drawn.map((id, place) => [id, place]));
  const { transparent, blending, stencilWrite, depthTest, depthWrite } = batch.material;
  const isOrdered = transparent || blending > NORMAL_BLENDING || stencilWrite || !depthTest || !depthWrite;
  const keyOf = (/** @type {Instance} */ { id, start }) => (isOrdered ? places.get(id) ?? drawn.length : start);
  /** @type {Instance[][]} */
  const runs = [];
  for (const instance of listInstances(batch).sort((a, b) => keyOf(a) - keyOf(b))) {
    if (runs.at(-1)?.[0].start === instance.start) runs.at(-1)?.push(instance);
    else runs.push([instance]);
  }
  return runs;
}

/**
 * @param {Job} job
 * @param {Object3D} batch
 * @param {string[]} unsupported
 * @returns {Json[]}
 */
export function saveBatches(job, batch, unsupported) {
  const [material] = [saveMaterials(job, batch.material, unsupported)].flat();
  const matrices = batch._matricesTexture.image.data;
  const colors = batch._colorsTexture?.image.data;
  const sphere = batch.boundingSphere;
  addUnsupported(unsupported, {
    'a BatchedMesh with a shader material': material.isShaderMaterial,
    'the alpha of a BatchedMesh\'s instances': colors && material.transparent
      && listInstances(batch).some(({ id }) => colors[4 * id + 3] !== 1),
  });
  return groupInstances(batch).map((run) => {
    /** @type {(data: Float32Array, stride: number, itemSize: number) => Json} */
    const gather = (data, stride, itemSize) => ({
      itemSize, type: 'Float32Array',
      array: run.flatMap(({ id }) => [...data.subarray(stride * id, stride * id + itemSize)]),
    });
    return {
      type: 'InstancedMesh', geometry: saveRange(job, batch.geometry, run[0].start, run[0].count),
      material: material.uuid,
      count: run.length, instanceMatrix: gather(matrices, 16, 16), instanceColor: colors && gather(colors, 4, 3),
      castShadow: batch.castShadow, receiveShadow: batch.receiveShadow, renderOrder: batch.renderOrder,
      frustumCulled: batch.frustumCulled, layers: batch.layers.mask, creationOrder: job.order.get(batch),
      cullingSphere: sphere ? { center: sphere.center.toArray(), radius: sphere.radius } : undefined,
    };
  });
}
