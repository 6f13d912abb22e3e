/** Saves a BatchedMesh as instanced meshes inside an empty object. */
import { saveRange } from './geometry.js';
import { saveMaterials } from './material.js';
import { withOverrides } from './overrides.js';
import { addUnsupported } from './unsupported.js';

/** @import { Job, Json, Material, Object3D } from './types.js' */

/** @typedef {{id: number, start: number, count: number}} Instance */

const NORMAL_BLENDING = 1;
const [FRONT_SIDE, BACK_SIDE, DOUBLE_SIDE] = [0, 1, 2];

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
 * three.js draws the backs of a whole transparent batch before any of its fronts.
 * @param {Material} material
 * @returns {Material[]}
 */
function splitSides(material) {
  const { transparent, side, forceSinglePass, shadowSide, uuid } = material;
  if (!transparent || side !== DOUBLE_SIDE || forceSinglePass) return [material];
  // three.js's own UUIDs have a 4 there, so these are new.
  return [BACK_SIDE, FRONT_SIDE].map((each) => withOverrides(material, {
    side: each, shadowSide: shadowSide ?? DOUBLE_SIDE, uuid: `${uuid.slice(0, 14)}${each}${uuid.slice(15)}`,
  }));
}

/**
 * @param {Job} job
 * @param {Object3D} batch
 * @param {string[]} unsupported
 * @returns {Json[]}
 */
export function saveBatches(job, batch, unsupported) {
  const [material] = [saveMaterials(job, batch.material, unsupported)].flat();
  const sides = splitSides(material);
  if (sides.length > 1) saveMaterials(job, sides, unsupported);
  const matrices = batch._matricesTexture.image.data;
  const colors = batch._colorsTexture?.image.data;
  const sphere = batch.boundingSphere;
  addUnsupported(unsupported, {
    'a BatchedMesh with a shader material': material.isShaderMaterial,
    'the alpha of a BatchedMesh\'s instances': colors && material.transparent
      && listInstances(batch).some(({ id }) => colors[4 * id + 3] !== 1),
  });
  const runs = groupInstances(batch).map((run) => {
    /** @type {(data: Float32Array, stride: number, itemSize: number) => Json} */
    const gather = (data, stride, itemSize) => ({
      itemSize, type: 'Float32Array',
      array: run.flatMap(({ id }) => [...data.subarray(stride * id, stride * id + itemSize)]),
    });
    return {
      type: 'InstancedMesh', geometry: saveRange(job, batch.geometry, run[0].start, run[0].count),
      count: run.length, instanceMatrix: gather(matrices, 16, 16), instanceColor: colors && gather(colors, 4, 3),
      castShadow: batch.castShadow, receiveShadow: batch.receiveShadow, renderOrder: batch.renderOrder,
      frustumCulled: batch.frustumCulled, layers: batch.layers.mask, creationOrder: job.order.get(batch),
      cullingSphere: sphere ? { center: sphere.center.toArray(), radius: sphere.radius } : undefined,
    };
  });
  return sides.flatMap(({ uuid }) => runs.map((run) => ({ ...run, material: uuid })));
}
