/** The vertices and indices that a draw reads. */
import { GL } from './gl.js';
import { widthOf } from './vertex-arrays.js';

/** @import { BufferCopy } from './buffers.js' */
/** @import { Context } from './context.js' */
/** @import { Link } from './programs.js' */

/**
 * @typedef {object} Geometry
 * @property {Record<string, any>[]} attributes as in the file, with bytes for each `blob`
 * @property {Uint8Array | undefined} index
 * @property {number | undefined} indexType
 * @property {number[][]} ranges
 * @property {number} source the id of its first buffer, by which it is known from frame to frame
 */

const NO_CONSTANT = { type: GL.FLOAT, value: [0, 0, 0, 1] };
/** @type {Record<number, Uint8ArrayConstructor | Uint16ArrayConstructor | Uint32ArrayConstructor>} */
export const INDEX_ARRAYS =
  { [GL.UNSIGNED_BYTE]: Uint8Array, [GL.UNSIGNED_SHORT]: Uint16Array, [GL.UNSIGNED_INT]: Uint32Array };
/** @type {WeakMap<Uint8Array, Map<number, Uint8Array | undefined>>} */
const widened = new WeakMap();
/** @type {WeakMap<Uint8Array, Map<string, number>>} */
const counted = new WeakMap();

/**
 * @param {Uint8Array} bytes
 * @param {number} type
 */
function indicesOf(bytes, type) {
  const List = INDEX_ARRAYS[type];
  return new List(/** @type {ArrayBuffer} */ (bytes.buffer), 0, Math.floor(bytes.length / List.BYTES_PER_ELEMENT));
}

/** @param {number} type */
const restartOf = (type) => 256 ** INDEX_ARRAYS[type].BYTES_PER_ELEMENT - 1;

/**
 * A replay restarts a primitive at the largest index, as WebGL 2 does. In WebGL 1 that is an ordinary vertex.
 * @param {Uint8Array} bytes
 * @param {number} type
 * @returns {Uint8Array | undefined} the indices in 32 bits, if they include it
 */
function widenIndices(bytes, type) {
  const byType = widened.get(bytes) ?? new Map();
  widened.set(bytes, byType);
  if (!byType.has(type)) {
    const indices = indicesOf(bytes, type);
    byType.set(type, indices.includes(restartOf(type)) ? new Uint8Array(Uint32Array.from(indices).buffer) : undefined);
  }
  return byType.get(type);
}

/** @type {(bytes: Uint8Array, type: number, first: number, count: number) => number} */
function countIndexed(bytes, type, first, count) {
  const known = counted.get(bytes) ?? new Map(), key = `${type} ${first} ${count}`, restart = restartOf(type);
  counted.set(bytes, known);
  if (known.has(key)) return known.get(key);
  let total = 0;
  for (const one of indicesOf(bytes, type).subarray(first, first + count)) {
    if (one >= total && one !== restart) total = one + 1;
  }
  known.set(key, total);
  return total;
}

/**
 * One more than the last vertex that is drawn.
 * @param {Geometry} geometry
 */
const countVertices = ({ index, indexType, ranges }) => ranges.reduce((most, [first, count, instances]) =>
  (count === 0 || instances === 0 ? most
    : Math.max(most, index && indexType ? countIndexed(index, indexType, first, count) : first + count)), 0);

/**
 * How many items of an attribute are read.
 * @param {Geometry} geometry
 * @param {number} divisor
 */
export const countItems = (geometry, divisor) => (divisor
  ? Math.ceil(geometry.ranges.reduce((most, range) => Math.max(most, range[2]), 0) / divisor)
  : countVertices(geometry));

/**
 * Of each buffer that is rewritten between draws, the bytes that this draw reads.
 * @param {Context} context
 * @param {Link} link
 * @param {Geometry} geometry
 */
function findStreamedSpans({ vertexArray }, link, geometry) {
  /** @type {Map<BufferCopy, number[]>} */
  const spans = new Map();
  for (const location of link.locations) {
    const { isOn, buffer, layout, divisor } = vertexArray.attributes[location] ?? {};
    if (!isOn || !buffer?.isStreamed || !layout) continue;
    const count = countItems(geometry, divisor);
    const [start, end] = spans.get(buffer) ?? [Infinity, 0];
    const last = layout.offset + layout.stride * Math.max(count - 1, 0);
    spans.set(buffer, [Math.min(start, layout.offset & ~3), Math.max(end, last + widthOf(layout))]);
  }
  return spans;
}

/**
 * @param {Context} context
 * @param {Link} link
 * @param {number | undefined} indexType
 * @param {number[][]} ranges
 */
export function snapshotGeometry(context, link, indexType, ranges) {
  const { attributes, index } = context.vertexArray;
  /** @type {Geometry} */
  const geometry = { attributes: [], index: undefined, indexType, ranges, source: 0 };
  if (indexType && index) {
    if (index.isStreamed && ranges.length === 1) {
      const [[first, count, instances]] = ranges, size = INDEX_ARRAYS[indexType].BYTES_PER_ELEMENT;
      geometry.index = index.snapshot(first * size, (first + count) * size);
      geometry.ranges = [[0, count, instances]];
    } else geometry.index = index.snapshot();
    const wide = !context.isWebGL2 && indexType !== GL.UNSIGNED_INT && widenIndices(geometry.index, indexType);
    if (wide) Object.assign(geometry, { index: wide, indexType: GL.UNSIGNED_INT });
  }
  const spans = findStreamedSpans(context, link, geometry);
  geometry.attributes = link.locations.map((location) => {
    const { isOn, buffer, layout, divisor } = attributes[location] ?? {};
    if (!isOn || !buffer || !layout) return { location, ...context.constants[location] ?? NO_CONSTANT };
    const [start, end] = spans.get(buffer) ?? [0, buffer.size];
    const { size, type, normalized, integer, stride, offset } = layout;
    geometry.source ||= buffer.id;
    const blob = buffer.snapshot(start, end);
    return { location, blob, size, type, normalized, integer, stride, offset: offset - start, divisor };
  });
  return geometry;
}

/**
 * All about the vertex array that can make WebGL refuse a draw.
 * @param {Context} context
 * @param {Link} link
 */
export function geometrySignature({ vertexArray: { attributes, index }, constants }, link) {
  let signature = `${index?.id}.${index?.revision}`;
  attributes.forEach(({ isOn, buffer, layout: l, divisor }, location) => {
    if (!isOn) return;
    signature += ` ${[location, buffer?.size, divisor, l?.size, l?.type, l?.integer, l?.stride, l?.offset]}`;
  });
  for (const location of link.locations) if (!attributes[location]?.isOn) signature += ` ${constants[location]?.type}`;
  return signature;
}
