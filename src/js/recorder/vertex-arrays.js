/** Where each attribute comes from. */
import { GL } from './gl.js';

/** @import { BufferCopy } from './buffers.js' */
/** @import { Call, Handlers } from './call.js' */
/** @import { Context } from './context.js' */

/**
 * @typedef {object} Layout
 * @property {number} size
 * @property {number} type
 * @property {boolean} normalized
 * @property {boolean} integer
 * @property {number} stride never 0
 * @property {number} offset
 */
/** @typedef {{isOn: boolean, divisor: number, buffer?: BufferCopy, layout?: Layout}} Attribute */
/** @typedef {{attributes: Attribute[], index: BufferCopy | undefined}} VertexArray */

/** @returns {VertexArray} */
export const newVertexArray = () => ({ attributes: [], index: undefined });

/**
 * The bytes of one vertex's attribute.
 * @param {{size: number, type: number}} layout
 */
export function widthOf({ size, type }) {
  if (type === GL.INT_2_10_10_10_REV || type === GL.UNSIGNED_INT_2_10_10_10_REV) return 4;
  if (type === GL.BYTE || type === GL.UNSIGNED_BYTE) return size;
  return type === GL.SHORT || type === GL.UNSIGNED_SHORT || type === GL.HALF_FLOAT ? 2 * size : 4 * size;
}

/** @type {(context: Context, location: number) => Attribute} */
const attributeAt = (context, location) =>
  (context.vertexArray.attributes[location | 0] ??= { isOn: false, divisor: 0 });

/** @type {(context: Context, call: Call, location: number, layout: Layout) => void} */
function point(context, call, location, layout) {
  const buffer = context.buffers.get(GL.ARRAY_BUFFER);
  const { size, type, stride, offset } = layout;
  if (!call.isAccepted(`${location} ${size} ${type} ${stride} ${Math.sign(offset)} ${offset % 4} ${!buffer}`)) return;
  layout.stride ||= widthOf(layout);
  Object.assign(attributeAt(context, location), { buffer, layout });
}

/** @type {Handlers} */
export const vertexArrayCalls = {
  createVertexArray: (context, call) => context.add(call.run(), newVertexArray()),
  deleteVertexArray(context, _, handle) {
    if (context.remove(handle) === context.vertexArray) context.vertexArray = context.defaultVertexArray;
  },
  bindVertexArray(context, _, handle) {
    if (!context.isStale(handle)) context.vertexArray = context.records.get(handle) ?? context.defaultVertexArray;
  },
  enableVertexAttribArray(context, call, location) {
    if (call.hasValidArguments()) attributeAt(context, location).isOn = true;
  },
  disableVertexAttribArray(context, call, location) {
    if (call.hasValidArguments()) attributeAt(context, location).isOn = false;
  },
  vertexAttribDivisor(context, call, location, divisor) {
    if (call.hasValidArguments()) attributeAt(context, location).divisor = divisor >>> 0;
  },
  vertexAttribPointer: (context, call, location, size, type, normalized, stride, offset) =>
    point(context, call, location, {
      size: size | 0, type, normalized: Boolean(normalized), integer: false, stride: stride | 0, offset: offset | 0,
    }),
  vertexAttribIPointer: (context, call, location, size, type, stride, offset) =>
    point(context, call, location,
      { size: size | 0, type, normalized: false, integer: true, stride: stride | 0, offset: offset | 0 }),
};

/** @type {[string, number, number, (value: number) => number][]} */
const CONSTANTS = [
  ['1f', 1, GL.FLOAT, Math.fround], ['2f', 2, GL.FLOAT, Math.fround], ['3f', 3, GL.FLOAT, Math.fround],
  ['4f', 4, GL.FLOAT, Math.fround], ['I4i', 4, GL.INT, (value) => value | 0],
  ['I4ui', 4, GL.UNSIGNED_INT, (value) => value >>> 0],
];
for (const [suffix, size, type, convert] of CONSTANTS) {
  /** @type {Handlers[string]} */
  const set = (context, _, location, list) => {
    if (!(list?.length >= size && location >= 0 && location < 64)) return;
    context.constants[location] = { type, value: [0, 0, 0, 1].map((rest, i) => (i < size ? convert(list[i]) : rest)) };
  };
  vertexArrayCalls[`vertexAttrib${suffix}v`] = set;
  vertexArrayCalls[`vertexAttrib${suffix}`] = (context, call, location, ...list) => set(context, call, location, list);
}
