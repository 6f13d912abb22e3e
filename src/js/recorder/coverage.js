/**
 * Whether a draw replaces every pixel of its rectangle, as a post-processing pass does. Only its shaders know, so it is
 * drawn once more, into a spare target.
 */
import { hashOf } from './bytes.js';
import { runUnseen } from './call.js';
import { restoreFramebuffers } from './framebuffers.js';
import { GL } from './gl.js';
import { DEPTH, contains, counts } from './history.js';
import { readTightly } from './readback.js';
import { noteRead } from './skipping.js';
import { restoreOutputs } from './state.js';

/** @import { Call } from './call.js' */
/** @import { Context } from './context.js' */
/** @import { Draw } from './draws.js' */
/** @import { Command, Rect } from './history.js' */
/** @import { Link } from './programs.js' */

// An app that paints over its earlier frames would otherwise have each stroke drawn twice.
const MAX_MISSES_IN_FRAME = 8;
const MAX_REMEMBERED = 4096;
const misses = { frame: 0, count: 0 };
/** @type {WeakMap<Link, {uniforms: number[], isPredictable: boolean}>} */
const vertexInputs = new WeakMap();

/** @param {Link} link */
function inputsOf(link) {
  let inputs = vertexInputs.get(link);
  if (inputs) return inputs;
  /** @type {Map<string, number>} */
  const mentions = new Map();
  const [vertex, fragment] = link.recorded;
  for (const word of vertex.match(/\w+/g) ?? []) mentions.set(word, (mentions.get(word) ?? 0) + 1);
  // The first mention declares it.
  const uniforms = link.uniforms.flatMap(([name], i) => ((mentions.get(name.split(/\W/)[0]) ?? 0) > 1 ? [i] : []));
  const readsTextures = link.samplers.some(({ index }) => uniforms.includes(index));
  const isPredictable = !/\bdiscard\b/.test(fragment) && !readsTextures;
  vertexInputs.set(link, inputs = { uniforms, isPredictable });
  return inputs;
}

/**
 * All that decides which pixels a draw reaches. None if textures or the fragment shader have a say.
 * @param {Draw} draw
 */
function signatureOf({ program, geometry, state, target, mode, uniforms, blocks }) {
  const inputs = inputsOf(program);
  if (!inputs.isPredictable) return undefined;
  const read = [inputs.uniforms.map((i) => uniforms[i]),
    blocks.filter(([name]) => program.vertex.includes(name.split('[')[0]))];
  return JSON.stringify([program.id, state.key, target.rect, mode, geometry, read],
    (_, value) => (value instanceof Uint8Array ? hashOf(value) : value));
}

/**
 * Blends the draw into a white target so that whatever it reaches turns black.
 * @param {Context} context
 * @param {Call} call
 * @param {Rect} whole
 * @param {Rect} rect
 */
function tryDraw(context, call, whole, [x0, y0, x1, y1]) {
  const { gl, state } = context, pixels = new Uint32Array((x1 - x0) * (y1 - y0));
  const isDrawn = runUnseen(context, () => {
    const framebuffer = gl.createFramebuffer(), renderbuffer = gl.createRenderbuffer();
    gl.bindRenderbuffer(GL.RENDERBUFFER, renderbuffer);
    gl.renderbufferStorage(GL.RENDERBUFFER, context.isWebGL2 ? GL.RGBA8 : GL.RGBA4, whole[2], whole[3]);
    gl.bindFramebuffer(GL.FRAMEBUFFER, framebuffer);
    gl.framebufferRenderbuffer(GL.FRAMEBUFFER, GL.COLOR_ATTACHMENT0, GL.RENDERBUFFER, renderbuffer);
    gl.colorMask(true, true, true, true);
    gl.clearColor(1, 1, 1, 1);
    gl.clear(GL.COLOR_BUFFER_BIT);
    gl.enable(GL.BLEND);
    gl.blendEquation(GL.FUNC_ADD);
    gl.blendFunc(GL.ZERO, GL.ZERO);
    call.method.apply(call.owner, call.given);
    readTightly(context, [x0, y0, x1 - x0, y1 - y0], new Uint8Array(pixels.buffer));
    restoreOutputs(context);
    Reflect.apply(gl.clearColor, gl, state.clearColor);
    restoreFramebuffers(context);
    gl.bindRenderbuffer(GL.RENDERBUFFER, context.renderbuffer?.handle ?? null);
    gl.deleteFramebuffer(framebuffer);
    gl.deleteRenderbuffer(renderbuffer);
  });
  return isDrawn && !pixels.includes(0xFFFFFFFF);
}

/**
 * Whether every fragment passes the tests. Call it before the draw's writes are added.
 * @param {Draw} draw
 * @param {Rect} rect
 */
function passesTests({ state: { entry }, target }, rect) {
  if (entry.alphaToCoverage || entry.sampleCoverage) return false;
  if (target.stencil && entry.stencil?.some((/** @type {number[]} */ [test]) => test !== GL.ALWAYS)) return false;
  if (!target.depth || !entry.depth || entry.depth === GL.ALWAYS) return true;
  const last = target.depth.storage.get(target.depth, DEPTH);
  const isFar = !last || (last.command.op === 'clear' && last.command.data.depth === 1 && contains(last.rect, rect));
  return entry.depth === GL.LEQUAL && isFar;
}

/**
 * It may say no when it is not worth finding out, which only keeps more commands.
 * @param {Context} context
 * @param {Call} call which has been accepted
 * @param {Command} command
 */
export function coversRect(context, call, { data: draw, rect, reads }) {
  if (draw.mode < GL.TRIANGLES || context.isFeedbackActive || context.queries.size > 0) return false;
  if (!passesTests(draw, rect)) return false;
  const signature = signatureOf(draw), known = signature && context.coverage.get(signature);
  if (typeof known === 'boolean') return known;
  if (misses.frame !== counts.frame) Object.assign(misses, { frame: counts.frame, count: 0 });
  if (misses.count >= MAX_MISSES_IN_FRAME) return false;
  if (!signature) noteRead(reads.some((write) => write.isMissing));
  const covers = tryDraw(context, call, draw.target.rect, rect);
  if (!covers) misses.count++;
  if (context.coverage.size > MAX_REMEMBERED) context.coverage.clear();
  if (signature) context.coverage.set(signature, covers);
  return covers;
}
