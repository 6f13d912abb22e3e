/** Draws: all that one reads, and the images that it writes. */
import { coversRect } from './coverage.js';
import { writesAll } from './formats.js';
import { drawTarget } from './framebuffers.js';
import { INDEX_ARRAYS, geometrySignature, snapshotGeometry } from './geometry.js';
import { GL } from './gl.js';
import { COLOR, DEPTH, STENCIL, addWrite, counts, intersect, isEmpty, newCommand, rectOf } from './history.js';
import { currentNames } from './names/current.js';
import { linkOf } from './programs.js';
import { sampledAt } from './samplers.js';
import { noteRead, skipsWrite } from './skipping.js';
import { describeState } from './state.js';

/** @import { Call, Handlers } from './call.js' */
/** @import { Context } from './context.js' */
/** @import { Target } from './framebuffers.js' */
/** @import { Geometry } from './geometry.js' */
/** @import { Command, Image, Rect } from './history.js' */
/** @import { Names } from './names/current.js' */
/** @import { Link } from './programs.js' */
/** @import { Sampled } from './samplers.js' */
/** @import { DrawState } from './state.js' */

/**
 * @typedef {object} Draw
 * @property {Target} target
 * @property {DrawState} state
 * @property {Link} program
 * @property {number} mode
 * @property {Geometry} geometry
 * @property {number[][]} uniforms
 * @property {[number, Sampled][]} textures by unit
 * @property {[string, Uint8Array][]} blocks
 * @property {Names | undefined} names
 */

const MAX_BATCH_PARTS = 2000;
const MAX_UNITS = 32;
const OPAQUE = [GL.FUNC_ADD, GL.FUNC_ADD, GL.ONE, GL.ZERO, GL.ONE, GL.ZERO].join();

/**
 * Whether a draw has no more vertices than a quad.
 * @param {Draw} draw
 */
export const isQuad = ({ mode, geometry: { ranges } }) =>
  mode >= GL.TRIANGLES && ranges.length === 1 && ranges[0][1] * ranges[0][2] <= 6;

/**
 * @param {Context} context
 * @param {Link} link
 */
function findTextures(context, link) {
  /** @type {Map<number, Sampled>} */
  const textures = new Map();
  let signature = '';
  for (const { index, target } of link.samplers) {
    for (const unit of link.values[index]) {
      const sampled = sampledAt(context, unit, target);
      if (sampled) textures.set(unit, sampled);
      signature += ` ${unit}:${sampled?.signature}`;
    }
  }
  return { textures: [...textures], signature };
}

/**
 * The uniforms and textures of a draw. A browser has more units than the file, so high ones are numbered anew.
 * @param {Link} link
 * @param {Draw['textures']} textures
 * @returns {Pick<Draw, 'uniforms' | 'textures'> | undefined} none if they are too many
 */
function fitUnits({ values, samplers }, textures) {
  const uniforms = values.slice(), units = [...new Set(samplers.flatMap(({ index }) => values[index]))];
  if (units.every((unit) => unit < MAX_UNITS)) return { uniforms, textures };
  if (units.length > MAX_UNITS) return undefined;
  for (const { index } of samplers) uniforms[index] = values[index].map((unit) => units.indexOf(unit));
  return { uniforms, textures: textures.map(([unit, sampled]) => [units.indexOf(unit), sampled]) };
}

/**
 * @param {Context} context
 * @param {Link} link
 */
const blocksSignature = ({ uniformBuffers }, link) => link.blocks.map(({ binding, size }) => {
  const bound = uniformBuffers[binding];
  return bound && Math.min(bound.size || Infinity, bound.buffer.size - bound.offset) >= size &&
    bound.offset + bound.size <= bound.buffer.size;
});

/** @type {(context: Context, link: Link) => Draw['blocks']} */
const snapshotBlocks = ({ uniformBuffers }, link) => link.blocks.flatMap(({ name, binding, size }) => {
  const bound = uniformBuffers[binding];
  return bound ? [[name, bound.buffer.snapshot(bound.offset, bound.offset + size)]] : [];
});

/**
 * Adds the command to the images that it changes, and points it to the depth and stencil that it is tested against.
 * @param {Context} context
 * @param {Call | undefined} call
 * @param {Command} command
 */
function addWrites(context, call, command) {
  /** @type {Draw} */
  const draw = command.data;
  const { target, state: { entry, unsupported } } = draw;
  /** @type {[Image, number, boolean][]} each with its aspect, and whether a fragment replaces what was there */
  const written = [];
  target.color.forEach((image, i) => {
    const { colorMask, blend } = entry.outputs?.[i].colorMask ? entry.outputs[i] : entry;
    const isOpaque = (!blend || blend.join() === OPAQUE) && unsupported.length === 0;
    if (!image || !colorMask.includes(true)) return;
    written.push([image, COLOR, isOpaque && writesAll(colorMask, image.storage.format)]);
  });
  const test = (/** @type {Image} */ image, /** @type {number} */ aspect) => {
    const last = image.storage.get(image, aspect);
    if (last) command.tests.push(last);
  };
  if (target.depth && entry.depth) {
    if (entry.depth !== GL.ALWAYS) test(target.depth, DEPTH);
    if (entry.depthMask) written.push([target.depth, DEPTH, true]);
  }
  if (target.stencil && entry.stencil) {
    /** @type {number[][]} */
    const faces = entry.stencil;
    if (faces.some(([passes]) => passes !== GL.ALWAYS)) test(target.stencil, STENCIL);
    if (faces.some((face) => face[6] && face.slice(3, 6).some((operation) => operation !== GL.KEEP))) {
      written.push([target.stencil, STENCIL, false]);
    }
  }
  // Covering matters only where it lets go of an earlier frame.
  const mayEndChain = written.some(([image, aspect, replaces]) => {
    const last = replaces ? image.storage.get(image, aspect) : undefined;
    return last && last.since < counts.frame && (last.command.frame < counts.frame || isQuad(draw));
  });
  const covers = mayEndChain && call !== undefined && coversRect(context, call, command);
  for (const [image, aspect, replaces] of written) addWrite(command, image, aspect, covers && replaces);
}

/**
 * @param {Context} context
 * @param {Call | undefined} call none if the draw is only a part of it
 * @param {Draw} draw
 * @param {Rect} rect
 * @param {boolean} isSkipped
 */
function addDraw(context, call, draw, rect, isSkipped) {
  const command = newCommand('draw', draw, rect, isSkipped);
  command.unsupported.push(...draw.state.unsupported);
  if (context.state.isFirstProvoking && /\bflat\b/.test(draw.program.fragment)) {
    command.unsupported.push('WEBGL_provoking_vertex');
  }
  for (const [, { storage, sampler, unsupported }] of draw.textures) {
    for (const write of storage.writesIn(sampler.levels[0], sampler.levels[1])) command.reads.push(write);
    if (unsupported) command.unsupported.push(unsupported);
  }
  addWrites(context, call, command);
}

/**
 * Whether what a query counts of a draw, or what it gives to transform feedback, may be wrong.
 * @param {Target} target
 * @param {Draw['textures']} textures
 */
const readsMissing = ({ depth, stencil }, textures) =>
  [depth?.storage.get(depth, DEPTH), stencil?.storage.get(stencil, STENCIL),
    ...textures.flatMap(([, { storage, sampler: { levels } }]) => storage.writesIn(levels[0], levels[1]))]
    .some((write) => write?.isMissing);

/**
 * The objects of a batch, if drawing them one by one is the same as this draw.
 * @param {Names | undefined} names
 * @param {number[][]} ranges
 */
function splitBatch(names, [[start, size, instances], ...others]) {
  const parts = names?.parts;
  if (!parts || parts.length > MAX_BATCH_PARTS || instances !== 1 || others.length > 0) return undefined;
  let end = start;
  const isWhole = parts.every(({ first, count }) => count % 3 === 0 && first + count === (end += count));
  return isWhole && end === start + size ? parts : undefined;
}

/**
 * @param {Context} context
 * @param {Call} call
 * @param {number} mode
 * @param {number | undefined} indexType
 * @param {number[][]} parts first (for indices, in bytes), count and instances
 */
function record(context, call, mode, indexType, parts) {
  const link = linkOf(context, context.program);
  if (!link) return;
  if (!context.drawFramebuffer) context.drawingBuffer.prepare();
  const target = drawTarget(context), state = describeState(context.state, target);
  const { textures, signature: sampling } = findTextures(context, link);
  // Which buffers transform feedback holds is not part of a signature.
  const signature = context.hasUsedFeedback ? undefined : [link.id, mode, indexType, parts, target.signature, state.key,
    geometrySignature(context, link), sampling, blocksSignature(context, link)].join(' ');
  if (context.isFeedbackActive || context.queries.size > 0) noteRead(readsMissing(target, textures));
  if (!skipsWrite(call, signature, target) && !call.isAccepted(signature)) return;
  if (context.isFeedbackActive) context.feedback.forEach((buffer) => buffer?.expire());
  if (context.state.enabled.has(GL.RASTERIZER_DISCARD)) return;

  const indexSize = indexType ? INDEX_ARRAYS[indexType].BYTES_PER_ELEMENT : 1;
  const ranges = parts.map(([first, count, instances]) => [(first | 0) / indexSize, count | 0, instances | 0]);
  const { viewport, scissor } = state.entry;
  let rect = scissor ? intersect(target.rect, rectOf(scissor)) : target.rect;
  if (mode >= GL.TRIANGLES) rect = intersect(rect, rectOf(viewport)); // points and lines can be wider
  if (isEmpty(rect) || !ranges.some(([, count, instances]) => count > 0 && instances > 0)) return;

  const names = currentNames(context), batched = mode === GL.TRIANGLES && splitBatch(names, ranges);
  const inputs = fitUnits(link, textures);
  if (!inputs) return void context.unsupported.add(`a draw with more than ${MAX_UNITS} textures`);
  const shared = { target, state, program: link, mode: mode | 0, ...inputs, blocks: snapshotBlocks(context, link) };
  const geometry = snapshotGeometry(context, link, indexType, ranges);
  if (!names || !batched) return addDraw(context, call, { ...shared, geometry, names }, rect, call.isSkipped);
  const shift = geometry.ranges[0][0] - ranges[0][0];
  for (const { node, first, count } of batched) {
    const part = { ...geometry, ranges: [[first + shift, count, 1]] };
    addDraw(context, undefined, { ...shared, geometry: part, names: { ...names, node } }, rect, call.isSkipped);
  }
}

/**
 * The parts of a multi-draw.
 * @param {number} count
 * @param {[Iterable<number>, number][]} lists each with its offset; that of the instances may be left out
 */
function partsOf(count, ...lists) {
  const [firsts, sizes, instances] = lists.map(([list, offset]) => [...list].slice(offset, offset + count));
  // With a count that WebGL refuses, there is a part that no accepted call has.
  if (firsts.length !== count) return [[-1, -1, -1]];
  return firsts.map((first, i) => [first, sizes[i], instances ? instances[i] : 1]);
}

/** @type {Handlers} */
export const drawCalls = {
  drawArrays: (context, call, mode, first, count) => record(context, call, mode, undefined, [[first, count, 1]]),
  drawArraysInstanced: (context, call, mode, first, count, instances) =>
    record(context, call, mode, undefined, [[first, count, instances]]),
  drawElements: (context, call, mode, count, type, offset) => record(context, call, mode, type, [[offset, count, 1]]),
  drawElementsInstanced: (context, call, mode, count, type, offset, instances) =>
    record(context, call, mode, type, [[offset, count, instances]]),
  drawRangeElements(context, call, mode, start, end, count, type, offset) {
    if (end >>> 0 >= start >>> 0) record(context, call, mode, type, [[offset, count, 1]]);
  },
  multiDrawArrays: (context, call, mode, firsts, a, sizes, b, count) =>
    record(context, call, mode, undefined, partsOf(count, [firsts, a], [sizes, b])),
  multiDrawArraysInstanced: (context, call, mode, firsts, a, sizes, b, instances, c, count) =>
    record(context, call, mode, undefined, partsOf(count, [firsts, a], [sizes, b], [instances, c])),
  multiDrawElements: (context, call, mode, sizes, a, type, offsets, b, count) =>
    record(context, call, mode, type, partsOf(count, [offsets, b], [sizes, a])),
  multiDrawElementsInstanced: (context, call, mode, sizes, a, type, offsets, b, instances, c, count) =>
    record(context, call, mode, type, partsOf(count, [offsets, b], [sizes, a], [instances, c])),

  // A query that counts samples would count the recorder's own draws too. One that measures time does no harm.
  beginQuery(context, _, target) {
    if (target === GL.ANY_SAMPLES_PASSED || target === GL.ANY_SAMPLES_PASSED_CONSERVATIVE) context.queries.add(target);
  },
  endQuery: (context, _, target) => context.queries.delete(target),
};
