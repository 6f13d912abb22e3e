/** Saves geometries and their attributes. */
import { withOverrides } from './overrides.js';

/** @import { Geometry, Job, Json } from './types.js' */

/**
 * Every geometry is saved by its vertices, since the app may have edited those of a parametric one.
 * @param {Job} job
 * @param {Geometry} geometry
 * @returns {{uuid: string}} what stands for it in its object
 */
export function saveGeometry(job, geometry) {
  const { uuid, index, drawRange } = geometry;
  job.library.geometries[uuid] ??= {
    uuid,
    type: geometry.isInstancedBufferGeometry ? 'InstancedBufferGeometry' : 'BufferGeometry',
    isInstancedBufferGeometry: geometry.isInstancedBufferGeometry,
    instanceCount: geometry.instanceCount,
    data: {
      attributes: mapValues(geometry.attributes, saveAttribute),
      index: index ? { type: index.array.constructor.name, array: Array.from(index.array) } : undefined,
      morphAttributes: mapValues(geometry.morphAttributes, (targets) => targets.map(saveAttribute)),
      morphTargetsRelative: geometry.morphTargetsRelative,
      groups: geometry.groups.map((group) => ({ ...group })),
      drawRange: { ...drawRange },
      boundingSphere: geometry.boundingSphere
        ? { center: geometry.boundingSphere.center.toArray(), radius: geometry.boundingSphere.radius }
        : undefined,
    },
  };
  return { uuid };
}

/**
 * One run of a geometry's indices, or of its vertices if it has none, with only the vertices that it uses.
 * @param {Job} job
 * @param {Geometry} geometry
 * @param {number} start
 * @param {number} count
 * @returns {string} its uuid
 */
export function saveRange(job, geometry, start, count) {
  const uuid = geometry.uuid.slice(0, -8) + start.toString(16).padStart(8, '0');
  if (job.library.geometries[uuid]) return uuid;
  const indices = geometry.index ? Array.from(geometry.index.array.subarray(start, start + count))
    : [start, start + count - 1];
  const first = indices.reduce((a, b) => Math.min(a, b), Infinity);
  const used = count > 0 ? indices.reduce((a, b) => Math.max(a, b)) + 1 - first : 0;
  const attributes = mapValues(geometry.attributes, (attribute) => saveAttribute(withOverrides(attribute, {
    array: attribute.array.subarray(first * attribute.itemSize), count: used,
  })));
  const index = geometry.index ? { type: 'Uint32Array', array: indices.map((each) => each - first) } : undefined;
  job.library.geometries[uuid] = { uuid, type: 'BufferGeometry', data: { attributes, index } };
  return uuid;
}

/**
 * @param {Json} record
 * @param {(value: any) => unknown} change
 */
function mapValues(record, change) {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));
}

/**
 * As the floats that a shader receives, however they are packed.
 * @param {Json} attribute
 */
function saveAttribute(attribute) {
  if (attribute.isGLBufferAttribute) throw new TypeError('a GLBufferAttribute cannot be read back from the GPU');
  const { itemSize, count } = attribute;
  const getters = ['getX', 'getY', 'getZ', 'getW'];
  // Only later releases' getters normalize, so a copy that does not is read, and it is done here.
  const packing = attribute.array.constructor.name.match(/^(Ui|I)nt(\d+)/);
  const isPacked = attribute.normalized && packing && !attribute.isFloat16BufferAttribute;
  const largest = isPacked ? 2 ** (packing[2] - Number(packing[1] === 'I')) - 1 : 1;
  const raw = isPacked ? withOverrides(attribute, { normalized: false }) : attribute;
  const array = Array.from({ length: count * itemSize }, (_, at) => {
    const item = Math.floor(at / itemSize);
    const part = at % itemSize;
    // Only these four decode half floats. Nine digits tell every 32-bit float apart.
    const value = part < 4 ? raw[getters[part]](item) : raw.getComponent?.(item, part) ?? raw.array[at];
    return Number((isPacked ? Math.max(value / largest, -1) : value).toPrecision(9));
  });
  const { meshPerAttribute } = attribute.isInterleavedBufferAttribute ? attribute.data : attribute;
  const instancing = meshPerAttribute ? { isInstancedBufferAttribute: true, meshPerAttribute } : {};
  return { itemSize, type: 'Float32Array', normalized: false, ...instancing, array };
}
