/** Saves a BatchedMesh as instanced meshes inside an empty object. */
import { saveRange } from './geometry.js';
import { saveMaterials } from './material.js';
import { withOverrides } from './overrides.js';
import { addUnsupported } from './unsupported.js';

/** @import { Job, Json, Material, Object3D } from './types.js' */

/** @typedef {{id: number, start: number, count: number, alpha: number}} Instance */

const NORMAL_BLENDING = 1;
const [FRONT_SIDE, BACK_SIDE, DOUBLE_SIDE] = [0, 1, 2];
const LESS_EQUAL_DEPTH = 3;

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
    const alpha = batch._colorsTexture?.image.data[4 * id + 3] ?? 1;
    return visible && active ? [{ id, start, count, alpha }] : [];
  });
}

/**
 * Runs of one geometry and one alpha. Where order matters, as when they blend, it is the last frame's.
 * @param {Object3D} batch
 * @returns {Instance[][]}
 */
function groupInstances(batch) {
  const drawn = Array.from(batch._indirectTexture?.image.data.subarray(0, batch._multiDrawCount) ?? []);
  const places = new Map(drawn.map((id, place) => [id, place]));
  const { transparent, blending, stencilWrite, depthTest, depthWrite, depthFunc } = batch.material;
  const isNearestKept = depthTest && depthWrite && depthFunc === LESS_EQUAL_DEPTH;
  const isOrdered = transparent || blending > NORMAL_BLENDING || stencilWrite || !isNearestKept;
  const keyOf = (/** @type {Instance} */ { id, start }) => (isOrdered ? places.get(id) ?? drawn.length : start);
  /** @type {Instance[][]} */
  const runs = [];
  for (const instance of listInstances(batch).sort((a, b) => keyOf(a) - keyOf(b))) {
    const last = runs.at(-1)?.[0];
    if (last?.start === instance.start && last.alpha === instance.alpha) runs.at(-1)?.push(instance);
    else runs.push([instance]);
  }
  return runs;
}

/**
 * three.js draws the backs of a whole transparent batch before any of its fronts.
 * @param {Material} material
 * @returns {Json[]} what each of those draws changes
 */
function splitSides({ transparent, side, forceSinglePass, shadowSide }) {
  if (!transparent || side !== DOUBLE_SIDE || forceSinglePass) return [{}];
  return [BACK_SIDE, FRONT_SIDE].map((each) => ({ side: each, shadowSide: shadowSide ?? DOUBLE_SIDE }));
}

/**
 * Saves a variant of a saved material, beside it in the order of drawing.
 * @param {Job} job
 * @param {Material} material
 * @param {Json} changes
 * @returns {string} its uuid
 */
function saveVariant(job, material, changes) {
  const uuid = `00000000-0000-4000-a000-${String(job.materials.size).padStart(12, '0')}`;
  job.library.materials[uuid] = { ...job.library.materials[material.uuid], ...changes, uuid };
  job.materials.set(withOverrides(material, { uuid }), []);
  return uuid;
}

/**
 * A shader finds its instance's matrix under another name in a batch.
 * @param {Material} material
 */
function asInstanced({ vertexShader }) {
  const renamed = vertexShader?.replace(/\bbatchingMatrix\b/g, 'instanceMatrix');
  return renamed ? { vertexShader: renamed.replace(/\bUSE_BATCHING(_COLOR)?\b/g, 'USE_INSTANCING$1') } : {};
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
  const drawIndex = /\bgl_DrawID\b|\bgetIndirectIndex\b|\bgetBatching/;
  addUnsupported(unsupported, { 'a shader that reads a batch\'s own textures': drawIndex.test(material.vertexShader) });
  const groups = groupInstances(batch);
  const runs = groups.map((run) => {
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
  return splitSides(material).flatMap((side) => {
    const changes = { ...side, ...asInstanced(material) };
    let uuid = Object.keys(changes).length > 0 ? saveVariant(job, material, changes) : material.uuid;
    let alpha = 1;
    return runs.map((run, index) => {
      // Opaque draws are sorted by their material, so each change of alpha takes a new one.
      if (groups[index][0].alpha !== alpha) {
        alpha = groups[index][0].alpha;
        uuid = saveVariant(job, material, { ...changes, opacity: material.opacity * alpha });
      }
      return { ...run, material: uuid };
    });
  });
}
