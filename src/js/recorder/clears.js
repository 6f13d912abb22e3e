/** Clears. */
import { writesAll } from './formats.js';
import { drawTarget } from './framebuffers.js';
import { GL } from './gl.js';
import { COLOR, DEPTH, STENCIL, addWrite, newCommand, rectOf } from './history.js';
import { skipsWrite } from './skipping.js';
import { scissorOf } from './state.js';

/** @import { Call, Handlers } from './call.js' */
/** @import { Context } from './context.js' */
/** @import { Target } from './framebuffers.js' */

/**
 * @typedef {object} Clear
 * @property {Target} target
 * @property {number[]} [scissor]
 * @property {(number[] | undefined)[]} [colors]
 * @property {boolean[]} [colorMask]
 * @property {number} [depth]
 * @property {number[]} [stencil]
 */

/** @param {Clear} clear which may name images that the target lacks */
export function addClear({ target, scissor, colors = [], colorMask = [], depth, stencil }, isSkipped = false) {
  const used = target.color.map((image, i) => (image && colorMask.includes(true) ? colors[i] : undefined));
  const data = {
    target, scissor, ...used.some(Boolean) && { colors: used, colorMask }, depth: target.depth && depth,
    stencil: target.stencil && stencil?.[1] ? stencil : undefined,
  };
  const command = newCommand('clear', data, scissor ? rectOf(scissor) : target.rect, isSkipped);
  target.color.forEach((image, i) =>
    image && used[i] && addWrite(command, image, COLOR, writesAll(colorMask, image.storage.format)));
  if (target.depth && depth !== undefined) addWrite(command, target.depth, DEPTH, true);
  if (target.stencil && data.stencil) addWrite(command, target.stencil, STENCIL, data.stencil[1] === 255);
}

/**
 * @param {Context} context
 * @param {Call} call
 * @param {string} signature of its arguments
 * @param {{colorOf?: (buffer: number) => number[] | undefined, depth?: number, stencil?: number}} values
 */
function clear(context, call, signature, { colorOf, depth, stencil }) {
  const { state } = context;
  if (!context.drawFramebuffer) context.drawingBuffer.prepare();
  const target = drawTarget(context), scissor = scissorOf(state);
  const whole = `${signature} ${target.signature}`;
  if (!(skipsWrite(call, whole, target) || call.isAccepted(whole)) || state.enabled.has(GL.RASTERIZER_DISCARD)) return;
  /** @type {Clear} */
  let rest = {
    target, scissor, depth: state.depthMask ? depth : undefined,
    stencil: stencil === undefined ? undefined : [stencil & 255, state.stencil[0].writeMask],
  };
  // With OES_draw_buffers_indexed, each buffer may have its own mask.
  const masks = target.color.map((_, i) => state.outputs[i].mask);
  for (const [key, colorMask] of new Map(masks.map((mask) => [mask.join(), mask]))) {
    const colors = masks.map((mask, i) => (mask.join() === key ? colorOf?.(i) : undefined));
    addClear({ ...rest, colorMask, colors }, call.isSkipped);
    rest = { target, scissor };
  }
  if (masks.length === 0) addClear(rest, call.isSkipped);
}

/** @type {(convert: (value: number) => number) => Handlers[string]} */
const clearBuffer = (convert) => (context, call, buffer, index, list, offset = 0) => {
  const values = Array.from(list).slice(offset, offset + 4).map(convert);
  clear(context, call, `${buffer} ${index} ${values.length}`, {
    colorOf: (i) => (buffer === GL.COLOR && i === (index | 0) ? values : undefined),
    depth: buffer === GL.DEPTH ? clampDepth(values[0]) : undefined,
    stencil: buffer === GL.STENCIL ? values[0] : undefined,
  });
};

/** @param {number} depth */
const clampDepth = (depth) => Math.min(Math.max(Math.fround(depth) || 0, 0), 1);

/** @type {Handlers} */
export const clearCalls = {
  clear(context, call, mask) {
    const { clearColor, clearDepth, clearStencil } = context.state;
    clear(context, call, `${mask}`, {
      colorOf: () => (mask & GL.COLOR_BUFFER_BIT ? clearColor : undefined),
      depth: mask & GL.DEPTH_BUFFER_BIT ? clearDepth : undefined,
      stencil: mask & GL.STENCIL_BUFFER_BIT ? clearStencil : undefined,
    });
  },
  clearBufferfv: clearBuffer(Math.fround),
  clearBufferiv: clearBuffer((value) => value | 0),
  clearBufferuiv: clearBuffer((value) => value >>> 0),
  clearBufferfi: (context, call, buffer, index, depth, stencil) =>
    clear(context, call, `${buffer} ${index}`, { depth: clampDepth(depth), stencil: stencil | 0 }),
};
