/** A copy of each buffer, and snapshots of it for the draws that read it. */
import { areEqual, bytesOf } from './bytes.js';
import { runUnseen } from './call.js';
import { readImage } from './framebuffers.js';
import { GL } from './gl.js';
import { counts } from './history.js';
import { isMissing, noteRead } from './skipping.js';

/** @import { Handlers } from './call.js' */
/** @import { Context } from './context.js' */

/** @typedef {{buffer: BufferCopy, offset: number, size: number}} BufferBinding a size of 0 is the rest */

export class BufferCopy {
  id = ++counts.id;
  /** Rises whenever the content may have changed. */
  revision = 0;
  /** @type {boolean | undefined} WebGL lets a buffer hold indices or other data, and never both */
  holdsIndices;
  /** @type {Uint8Array} */
  #bytes = new Uint8Array(0);
  /** Whether a snapshot is #bytes itself, which must then be copied before it changes. */
  #isShared = false;
  /** Whether the GPU has written to the buffer since it was last read back. */
  #isBehind = false;
  /** @type {Map<string, Uint8Array>} */
  #parts = new Map();
  #readFrame = -1;
  /** Whether it has been rewritten between the draws of one frame. Whole snapshots of it would then be many. */
  isStreamed = false;

  /**
   * @param {Context} context
   * @param {WebGLBuffer} handle
   */
  constructor(context, handle) {
    this.context = context;
    this.handle = handle;
  }

  get size() {
    return this.#bytes.length;
  }

  #change() {
    this.revision++;
    this.#parts.clear();
    if (this.#readFrame === counts.frame) this.isStreamed = true;
  }

  /** @param {Uint8Array} bytes */
  replace(bytes) {
    this.#change();
    [this.#bytes, this.#isShared, this.#isBehind] = [bytes, false, false];
  }

  /**
   * @param {number} offset
   * @param {Uint8Array} bytes
   */
  update(offset, bytes) {
    if (!this.#isBehind && areEqual(bytes, this.#bytes.subarray(offset, offset + bytes.length))) return;
    this.#change();
    if (this.#isShared) [this.#bytes, this.#isShared] = [this.#bytes.slice(), false];
    this.#bytes.set(bytes, offset);
  }

  /** Transform feedback or readPixels has written to it. */
  expire() {
    this.#change();
    this.#isBehind = true;
  }

  /** The content, which may change after the app's next call. */
  peek() {
    if (!this.#isBehind) return this.#bytes;
    const { gl, buffers } = this.context;
    const bytes = new Uint8Array(this.size);
    const isRead = runUnseen(this.context, () => {
      gl.bindBuffer(GL.COPY_READ_BUFFER, this.handle);
      gl.getBufferSubData(GL.COPY_READ_BUFFER, 0, bytes);
      gl.bindBuffer(GL.COPY_READ_BUFFER, buffers.get(GL.COPY_READ_BUFFER)?.handle ?? null);
    });
    if (isRead) [this.#bytes, this.#isShared, this.#isBehind] = [bytes, false, false];
    else this.context.unsupported.add('a buffer that could not be read back');
    return this.#bytes;
  }

  /** The content as it is now, for good. */
  snapshot(start = 0, end = this.size) {
    const bytes = this.peek();
    this.#readFrame = counts.frame;
    if (start === 0 && end >= bytes.length) {
      this.#isShared = true;
      return bytes;
    }
    const key = `${start} ${end}`;
    const part = this.#parts.get(key) ?? bytes.slice(start, end);
    this.#parts.set(key, part);
    return part;
  }
}

/** @type {(context: Context, target: number) => BufferCopy | undefined} */
export const boundBuffer = (context, target) =>
  (target === GL.ELEMENT_ARRAY_BUFFER ? context.vertexArray.index : context.buffers.get(target));

/** @type {Handlers} */
export const bufferCalls = {
  createBuffer: (context, call) => context.add(call.run(), new BufferCopy(context, call.run())),

  deleteBuffer(context, _, handle) {
    const buffer = context.remove(handle);
    if (!buffer) return;
    const { buffers, vertexArray, feedback } = context;
    for (const [target, bound] of buffers) if (bound === buffer) buffers.delete(target);
    if (vertexArray.index === buffer) vertexArray.index = undefined;
    for (const one of vertexArray.attributes) if (one && one.buffer === buffer) delete one.buffer;
    context.uniformBuffers = context.uniformBuffers.map((bound) => (bound?.buffer === buffer ? undefined : bound));
    feedback.forEach((bound, i) => bound === buffer && (feedback[i] = undefined));
  },

  bindBuffer(context, call, target, handle) {
    const buffer = context.records.get(handle);
    if (context.isStale(handle) || !call.isAccepted(`${target} ${buffer?.holdsIndices}`)) return;
    if (buffer) buffer.holdsIndices ??= target === GL.ELEMENT_ARRAY_BUFFER;
    if (target === GL.ELEMENT_ARRAY_BUFFER) context.vertexArray.index = buffer;
    else context.buffers.set(target, buffer);
  },

  bindBufferBase: (context, call, target, index, handle) =>
    bufferCalls.bindBufferRange(context, call, target, index, handle, 0, undefined),

  bindBufferRange(context, call, target, index, handle, offset, size) {
    const buffer = context.records.get(handle);
    const signature = [target, index, buffer?.holdsIndices, offset % 256, offset < 0, size, context.isFeedbackActive];
    if (context.isStale(handle) || !call.isAccepted(signature.join())) return;
    if (buffer) buffer.holdsIndices ??= false;
    context.buffers.set(target, buffer);
    if (target === GL.UNIFORM_BUFFER) context.uniformBuffers[index] = buffer && { buffer, offset, size: size ?? 0 };
    else context.feedback[index] = buffer;
  },

  bufferData(context, call, target, data, usage, offset, length) {
    const buffer = boundBuffer(context, target);
    const isSize = typeof data !== 'object';
    const isPlain = data && !offset && !length && !context.hasUsedFeedback;
    if (!buffer || !call.isAccepted(isPlain ? `${usage} ${isSize && data}` : undefined)) return;
    buffer.replace(isSize ? new Uint8Array(Math.trunc(data) || 0) : bytesOf(data, offset, length).slice());
  },

  bufferSubData(context, call, target, start, data, offset = 0, length = 0) {
    const buffer = boundBuffer(context, target);
    // A buffer that is bound for transform feedback is refused. Nothing else needs WebGL to be asked.
    if (!buffer || (context.hasUsedFeedback && !call.isAccepted())) return;
    if (offset + length > (data.length ?? data.byteLength)) return;
    const bytes = bytesOf(data, offset, length);
    if (start >= 0 && start + bytes.length <= buffer.size) buffer.update(Math.trunc(start), bytes);
  },

  copyBufferSubData(context, call, from, to, fromOffset, toOffset, size) {
    if (!call.isAccepted()) return;
    const bytes = boundBuffer(context, from)?.peek().slice(fromOffset, fromOffset + size);
    if (bytes) boundBuffer(context, to)?.update(toOffset, bytes);
  },

  readPixels(context) {
    noteRead(isMissing(readImage(context)));
    context.buffers.get(GL.PIXEL_PACK_BUFFER)?.expire();
  },

  createTransformFeedback: (context, call) => context.add(call.run(), []),
  deleteTransformFeedback(context, call, handle) {
    if (call.isAccepted() && context.remove(handle) === context.feedback) context.feedback = context.defaultFeedback;
  },
  bindTransformFeedback(context, call, target, handle) {
    if (context.isStale(handle) || !call.isAccepted(`${target} ${context.isFeedbackActive}`)) return;
    context.feedback = context.records.get(handle) ?? context.defaultFeedback;
  },
};
for (const [step, isActive] of Object.entries({ begin: true, resume: true, pause: false, end: false })) {
  bufferCalls[`${step}TransformFeedback`] = (context, call) => {
    if (call.isAccepted()) Object.assign(context, { isFeedbackActive: isActive, hasUsedFeedback: true });
  };
}
